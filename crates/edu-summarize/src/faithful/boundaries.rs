//! What kind of ending, if any, begins at a token.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Relation, Upos};
use edu_text_core::support::is_one_of;

use super::asides::day_at;
use super::clause::{is_event, is_finite, is_in_address, is_passive, opens_clause, opens_subject};
use super::guards::{is_authority, negates};
use super::{Cuts, Purpose};
use crate::lexicon::Class;

/// Nouns that a following phrase completes: *a role in*, *the decision to*.
const RELATIONAL: &str = "interest role increase decrease rise fall drop change place position \
    seat stake share lead success victory win faith confidence involvement participation presence \
    life time day plan decision right chance attempt effort ability permission power bid order";

/// What the rest of a sentence is to the part before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    /// ", police said"
    Source,
    /// A statement of its own: ", which…", ", and…", "because…".
    Statement,
    /// ", but…"
    Contrast,
    /// "such as…", ", a town in Peru"
    Illustration,
    /// An earlier event: "after cracks were found".
    Background,
    /// When or where.
    Circumstance,
    /// What for, by what means, or more about *a* thing.
    Detail,
    /// Any other phrase or clause of an event, which only a title that is too long loses.
    Surplus,
}

impl Cuts<'_> {
    pub(super) fn ending_at(&self, token: usize) -> Option<Ending> {
        let (tree, end) = (self.tree, self.clause.end);
        let has_comma = tree.key(token) == "," || tree.is_dash(token);
        let first = token + usize::from(has_comma);
        let (word, next) = (tree.nodes[..end].get(first)?, tree.key(first + 1));
        let own = first..tree.between_commas(first).end;
        let has_verb = own.clone().any(|at| is_finite(tree, at));
        let is_negated = negates(tree, self.clause.opening.end..token);
        let is_source = word.key == "according"
            || own.clone().find(|&at| tree[at].upos == Upos::Verb).is_some_and(|verb| {
                tree[verb].is(Class::SPEECH)
                    && tree[verb].penn != Penn::Vbg
                    && tree.key(verb + 1) != "that"
            }) && word.penn != Penn::Cc
                && !opens_clause(tree, first);
        if has_comma && is_source && is_authority(tree, own.clone()) {
            let is_all = own.end >= end
                && own.clone().filter(|&at| tree[at].upos == Upos::Verb).count() <= 1;
            return (is_all || self.purpose == Purpose::Title).then_some(Ending::Source);
        }
        let is_plain_clause = matches!(&*word.key, "after" | "because" | "when") && has_verb;
        if !has_comma
            && word.key != ";"
            && !(tree.opens_word(token) && (is_plain_clause || self.is_detachable(token)))
        {
            return None;
        }
        let ending = match (&*word.key, has_comma) {
            (";", _) if next != "however" && (first + 1..end).any(|at| is_finite(tree, at)) => {
                Ending::Statement
            }
            ("and", _) if self.joins_clauses(first) && (has_comma || !is_negated) => {
                Ending::Statement
            }
            ("but" | "yet", _) if self.joins_clauses(first) && !is_finite(tree, first + 1) => {
                Ending::Contrast
            }
            ("although" | "though" | "while" | "whereas", true) if first + 1 < end => {
                Ending::Contrast
            }
            ("as", true) if has_verb && !is_negated && self.purpose == Purpose::Title => {
                Ending::Statement
            }
            (_, true) if self.continues_series(first) => Ending::Statement,
            ("for", true) if matches!(next, "example" | "instance") && first + 2 == end => {
                Ending::Statement
            }
            ("however" | "though" | "too", true)
                if first + 1 == end && self.purpose == Purpose::Title =>
            {
                Ending::Statement
            }
            ("so", true) if has_verb => Ending::Statement,
            ("so", false) if next == "that" && !is_negated => Ending::Statement,
            ("because", _) if !is_negated => Ending::Statement,
            ("which" | "who" | "whose" | "where", true) => Ending::Illustration,
            ("such", _) if next == "as" && has_comma => Ending::Illustration,
            ("including" | "especially" | "particularly", true) => Ending::Illustration,
            ("a" | "an" | "the" | "one", true) if self.renames(own.clone()) => Ending::Illustration,
            ("known" | "called" | "also", true) if !has_verb => Ending::Illustration,
            ("after" | "as", _) if self.tells_of_event(own.clone()) => Ending::Background,
            ("shortly" | "just" | "only", _)
                if matches!(next, "before" | "after") && self.is_complete_before(token) =>
            {
                Ending::Surplus
            }
            ("as" | "with", true)
            | ("after" | "following" | "amid" | "despite" | "during", _)
            | ("when" | "while", _) => Ending::Circumstance,
            ("as", false) if word.upos == Upos::Sconj && has_verb => Ending::Circumstance,
            (_, true) if word.penn == Penn::Vbg && tree[token - 1].penn != Penn::Vbg => {
                if is_negated {
                    Ending::Circumstance
                } else {
                    Ending::Statement
                }
            }
            ("at", _) if matches!(next, "least" | "most") => return None,
            ("in" | "at" | "near" | "outside" | "across", false) if self.names_place(first) => {
                Ending::Circumstance
            }
            ("to", false) if self.gives_purpose(first) => Ending::Detail,
            ("in", _) if next == "order" => Ending::Detail,
            ("by", false)
                if tree.nodes.get(first + 1)?.penn == Penn::Vbg && tree[token - 1].is_noun() =>
            {
                Ending::Detail
            }
            ("such", false) if next == "as" && tree[token - 1].penn == Penn::Nns => Ending::Detail,
            (_, false) if self.describes_a_thing(first) => Ending::Detail,
            (_, true)
                if word.key == "aged" || word.penn == Penn::Vbn && is_passive(tree, first) =>
            {
                Ending::Surplus
            }
            (_, true) if is_in_address(tree, first) && word.relation != Relation::Conj => {
                Ending::Illustration
            }
            ("due" | "as", false)
                if matches!((next, tree.key(first + 2)), ("to", _) | ("a", "result" | "part")) =>
            {
                Ending::Surplus
            }
            _ if self.is_surplus(token, first) => Ending::Surplus,
            _ => return None,
        };
        // "Three days after", "shortly before" and "even when" belong to what follows.
        let before = &tree[token - 1];
        let is_measured = !has_comma
            && (before.upos == Upos::Adv
                && matches!(ending, Ending::Circumstance | Ending::Background)
                || before.is(Class::SPAN | Class::UNIT)
                    && word.penn != Penn::Cc
                    && !(word.key == "after"
                        && has_verb
                        && (token.saturating_sub(5)..token)
                            .any(|at| matches!(tree.key(at), "for" | "in")))
                || before.is(Class::HEDGE));
        (!is_measured).then_some(ending)
    }

    /// Whether the parse has whole subtrees from a token to the next comma.
    fn is_detachable(&self, token: usize) -> bool {
        let tree = self.tree;
        let rest = token..tree.between_commas(token + 1).end;
        let is_held =
            |at: usize| tree[at].is_word() && tree[at].head.is_some_and(|it| rest.contains(&it));
        !(self.clause.verb..token).any(is_held)
    }

    /// Whether a conjunction is followed by a clause, or by a verb like the main one.
    fn joins_clauses(&self, conjunction: usize) -> bool {
        let tree = self.tree;
        let own = conjunction + 1..tree.between_commas(conjunction).end;
        // After a lone comma, it ends no list.
        let commas = (self.clause.verb..conjunction).filter(|&at| tree.key(at) == ",");
        if commas.eq([conjunction - 1]) && own.clone().any(|at| is_finite(tree, at)) {
            return true;
        }
        let Some(start) = own.clone().find(|&at| tree[at].upos != Upos::Adv) else { return false };
        let mut subject = (start..own.end).take_while(|&at| !opens_clause(tree, at));
        let Some(verb) = subject.find(|&at| is_finite(tree, at)) else { return false };
        let is_parsed = tree[conjunction].head == Some(tree.clause_of(verb));
        if verb == start {
            !(self.clause.verb..conjunction).any(|at| opens_clause(tree, at))
                && tree[conjunction - 1].upos != Upos::Verb
                && tree[verb].penn == tree[self.clause.verb].penn
        } else {
            is_parsed || tree.key(conjunction - 1) == "," && tree[start].penn == Penn::Prp
        }
    }

    /// Whether some tokens are a conjunction and then a clause in the past tense.
    fn tells_of_event(&self, clause: Range<usize>) -> bool {
        let tree = self.tree;
        let verb = clause.clone().find(|&at| is_finite(tree, at));
        let compares = (self.clause.verb..clause.start)
            .any(|at| matches!(tree.key(at), "as" | "same" | "so" | "such"));
        verb.is_some_and(|verb| is_event(tree, verb) && !tree[verb].is(Class::ATTITUDE))
            && opens_subject(tree, clause.start + 1)
            && !compares
    }

    /// Whether the second of "A came, B went and C stayed", or of "A came, saw and left", begins here.
    pub(super) fn continues_series(&self, first: usize) -> bool {
        let (tree, clause) = (self.tree, &self.clause);
        let own = (first..tree.between_commas(first).end)
            .take_while(|&at| !opens_clause(tree, at) && tree[at].penn != Penn::Cc);
        let Some(verb) = own.clone().find(|&at| is_finite(tree, at)) else { return false };
        (verb == first || opens_subject(tree, first))
            && tree[verb].penn == tree[clause.verb].penn
            && !tree[verb].is(Class::SPEECH | Class::ATTITUDE)
            && !(clause.predicate + 1..first - 1)
                .any(|at| tree.key(at) == "," || is_finite(tree, at))
            && (verb..clause.end)
                .any(|at| tree.key(at) == "and" && (at..clause.end).any(|it| is_finite(tree, it)))
    }

    /// Whether a phrase after a comma describes the noun before it, and is no item of a list.
    fn renames(&self, phrase: Range<usize>) -> bool {
        let tree = self.tree;
        let count = |test: &dyn Fn(usize) -> bool| phrase.clone().filter(|&at| test(at)).count();
        tree[phrase.start - 2].is_noun()
            && count(&|at| is_finite(tree, at)) <= count(&|at| opens_clause(tree, at))
            && !(phrase.start..self.clause.end).any(|at| tree[at].penn == Penn::Cc)
    }

    /// Whether a preposition gives the name of a place, or a year.
    fn names_place(&self, preposition: usize) -> bool {
        let tree = self.tree;
        let name = (preposition + 1..self.clause.end)
            .find(|&at| !matches!(tree[at].upos, Upos::Det | Upos::Adj));
        name.is_some_and(|at| tree[at].upos == Upos::Propn || tree[at].is_year())
            && tree[preposition].penn != Penn::Rp
            && self.is_complete_before(preposition)
    }

    /// Whether a phrase or a relative clause begins at `first`, after a noun that can do without it.
    fn is_surplus(&self, token: usize, first: usize) -> bool {
        let (tree, word) = (self.tree, &self.tree[first]);
        let is_phrase =
            is_one_of(&word.key, "in at on near outside across for against over with from")
                || (&*word.key, tree.key(first + 1)) == ("by", "a");
        let is_clause = matches!(word.penn, Penn::Wdt | Penn::Wp)
            || word.penn == Penn::Vbn && word.relation == Relation::Acl;
        let is_name = tree[token - 1].upos == Upos::Propn && word.key == "for";
        let next_parts = first
            ..tree.between_commas((tree.between_commas(first).end + 1).min(self.clause.end)).end;
        let is_aside = token < first
            && (!opens_subject(tree, first)
                || tree.key(first) == "all"
                || !next_parts.clone().any(|at| tree[at].penn == Penn::Cc))
            && word.penn != Penn::Cc
            && !is_finite(tree, first);
        (is_aside || is_phrase && !is_name && word.penn != Penn::Rp || is_clause)
            && self.is_complete_before(token)
    }

    /// Whether a clause says more of *a* thing that the subject is, or that an event involved.
    fn describes_a_thing(&self, opener: usize) -> bool {
        let (tree, noun) = (self.tree, &self.tree[opener - 1]);
        let is_clause = matches!(tree[opener].penn, Penn::Wdt | Penn::Wp)
            || tree.key(opener) == "where"
            || (tree.key(opener), tree.key(opener + 1)) == ("in", "which")
            || tree[opener].penn == Penn::Vbn && tree[opener].relation == Relation::Acl;
        let mut phrase = (self.clause.predicate + 1..opener).rev().take_while(|&at| {
            tree[at].upos != Upos::Verb && (tree[at].upos != Upos::Adp || tree.key(at) == "of")
        });
        let is_copular = tree[self.clause.verb].relation == Relation::Cop;
        is_clause
            && noun.upos == Upos::Noun
            && !noun.is(Class::EMPTY | Class::TIME | Class::SPAN)
            && phrase.any(|at| matches!(tree.key(at), "a" | "an"))
            && (is_copular || self.is_all_events(opener))
            && self.is_complete_before(opener) | is_copular
    }

    fn gives_purpose(&self, to: usize) -> bool {
        let tree = self.tree;
        let Some(verb) = tree[to].head.filter(|&verb| verb == to + 1) else { return false };
        tree[verb].relation == Relation::Advcl
            && tree[verb].penn == Penn::Vb
            && tree[to - 1].is_noun()
            && !(self.clause.verb..to).any(|at| tree[at].is(Class::URGING))
            && self.is_complete_before(to)
    }

    /// Whether the last verb and noun before a phrase can do without it.
    fn is_complete_before(&self, phrase: usize) -> bool {
        let tree = self.tree;
        let Some(verb) = (self.clause.verb..phrase).rfind(|&at| tree[at].upos == Upos::Verb) else {
            return false;
        };
        let phrase =
            (verb + 1..phrase).find(|&at| day_at(tree, at) == Some(phrase)).unwrap_or(phrase);
        let (last, key) = (&tree[phrase - 1], tree.key(phrase - 1).trim_end_matches('s'));
        let is_whole_noun = last.is_noun() && !last.is(Class::EMPTY) && !is_one_of(key, RELATIONAL);
        !tree[verb].is(Class::PLACING)
            && (is_whole_noun || verb + 1 == phrase && last.is(Class::COMPLETE))
    }
}
