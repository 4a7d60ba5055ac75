//! The places where a sentence may stop early.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Relation, Upos};
use edu_text_core::support::is_one_of;

use super::asides::day_at;
use super::clause::{
    is_aside, is_event, is_finite, is_in_address, is_passive, opens_clause, opens_subject,
    predicate_of,
};
use super::guards::{
    has_amount, has_measure, is_authority, is_instruction, is_limited, negates, qualifies,
};
use super::{Cuts, Need, Purpose};
use crate::lexicon::Class;

/// Nouns that a following phrase completes: *a role in*, *the decision to*.
const RELATIONAL: &str = "interest role increase decrease rise fall drop change place position \
    seat stake share lead success victory win faith confidence involvement participation presence \
    life time day plan decision right chance attempt effort ability permission power bid order";

/// What the rest of a sentence is to the part before it.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    /// ", police said"
    Source,
    /// A statement of its own: ", which…", ", and…", "because…".
    Statement,
    /// ", but…"
    Contrast,
    /// "such as…", ", a town in Peru"
    Illustration,
    /// When or where.
    Circumstance,
    /// What for, by what means, or more about *a* thing.
    Detail,
    /// Any other phrase or clause of an event, which only a title that is too long loses.
    Surplus,
}

impl Cuts<'_> {
    pub(super) fn add_endings(&mut self) {
        let (tree, clause) = (self.tree, self.clause.clone());
        for at in clause.predicate + 1..clause.end {
            let (claim, rest) = (clause.opening.end..at, at..clause.end);
            let Some(ending) = self.ending_at(at) else { continue };
            // A verb that nothing in the rest accounts for belongs to the claim.
            let is_clause = matches!(ending, Ending::Source | Ending::Statement | Ending::Contrast);
            let has_stray_verb = !is_clause
                && !is_aside(tree, at..tree.between_commas(at + 1).end)
                && !tree[at + usize::from(!tree[at].is_word())].is(Class::OCCASION)
                || tree[clause.predicate].is(Class::SPEECH)
                    && !(clause.predicate + 1..at).any(|it| is_finite(tree, it))
                    && rest.clone().any(|it| is_finite(tree, it));
            if has_stray_verb || qualifies(tree, rest.clone()) || !self.may_stop_at(at) {
                continue;
            }
            let is_title = self.purpose == Purpose::Title;
            let has_clause = |verb: usize| {
                (verb + 1..at).any(|it| {
                    matches!(tree[it].upos, Upos::Verb | Upos::Aux)
                        && tree[it].relation != Relation::Amod
                })
            };
            let is_supposed = claim.clone().any(|it| {
                tree[it].is(Class::CONDITION)
                    || tree[it].is(Class::ATTITUDE)
                        && (it + 1..at).any(|verb| is_finite(tree, verb))
            });
            let is_circumstance = self.is_all_events(at) && self.may_lose_details(claim.clone());
            let is_sound = match ending {
                Ending::Source => true,
                Ending::Statement => !is_supposed && (is_title || self.is_all_events(at)),
                Ending::Contrast => is_title && !is_supposed,
                Ending::Illustration if is_title => {
                    !claim.clone().any(|it| tree[it].is(Class::NEGATOR))
                        && !is_instruction(tree, claim.clone())
                }
                Ending::Illustration => !is_limited(tree, claim.clone()),
                Ending::Detail if is_title => {
                    !is_limited(tree, claim.clone())
                        && !has_measure(tree, claim.clone())
                        && !is_instruction(tree, claim.clone())
                }
                Ending::Circumstance | Ending::Detail => is_circumstance,
                Ending::Surplus => false,
            };
            // What was rejected or proposed is a thing, and not a claim with limits.
            let is_limit = |it: usize| {
                let is_plain = tree[it].is(Class::DENIAL | Class::ATTITUDE) && !has_clause(it);
                is_limited(tree, it..it + 1) && !is_plain
            };
            let is_surplus = is_title
                && self.is_all_events(at)
                && !claim.clone().any(is_limit)
                && !has_measure(tree, clause.verb..at);
            let turns = rest.clone().any(|it| matches!(tree.key(it), "but" | "yet" | "although"));
            let is_wanted = !is_title && (has_amount(tree, rest.clone()) || turns)
                || turns && negates(tree, rest.clone())
                || ending == Ending::Circumstance && is_instruction(tree, rest.clone());
            let need = match (is_sound, tree[at].is_word()) {
                _ if is_wanted => continue,
                (true, false) => Need::None,
                (true, true) => Need::Weak,
                (false, _) if is_surplus => Need::Strong,
                (false, _) => continue,
            };
            self.allow(rest, need);
        }
    }

    /// Whether each verb before a token tells of an event or reports one.
    fn is_all_events(&self, end: usize) -> bool {
        let tree = self.tree;
        let mut verbs = (self.clause.verb..end).filter(|&at| is_finite(tree, at));
        let is_under_way = |verb: usize| {
            let predicate = predicate_of(tree, verb);
            let is_ongoing = tree[predicate].penn == Penn::Vbg && tree[verb].penn != Penn::Md;
            self.purpose == Purpose::Title && predicate > verb && is_ongoing
        };
        verbs.all(|verb| is_event(tree, verb) || is_under_way(verb))
    }

    fn ending_at(&self, token: usize) -> Option<Ending> {
        let (tree, end) = (self.tree, self.clause.end);
        let has_comma = tree.key(token) == "," || tree.is_dash(token);
        let first = token + usize::from(has_comma);
        let (word, next) = (tree.nodes[..end].get(first)?, tree.key(first + 1));
        let own = first..tree.between_commas(first).end;
        let has_verb = own.clone().any(|at| is_finite(tree, at));
        let is_negated = negates(tree, self.clause.opening.end..token);
        let is_source = word.key == "according"
            || own.clone().any(|at| is_finite(tree, at) && tree[at].is(Class::SPEECH))
                && own.clone().filter(|&at| tree[at].upos == Upos::Verb).count() == 1
                && word.penn != Penn::Cc;
        if has_comma && is_source && is_authority(tree, own.clone()) {
            return (own.end >= end).then_some(Ending::Source);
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
            ("but" | "yet", _) if self.joins_clauses(first) => Ending::Contrast,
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
                && before.penn != Penn::Rp
                && ending == Ending::Circumstance
                || before.is(Class::SPAN | Class::UNIT) && word.penn != Penn::Cc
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

    /// Whether the second of "A came, B went and C stayed", or of "A came, saw and left", begins here.
    fn continues_series(&self, first: usize) -> bool {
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
        let is_year = |at: usize| tree.key(at).len() == 4 && tree[at].upos == Upos::Num;
        name.is_some_and(|at| tree[at].upos == Upos::Propn || is_year(at))
            && tree[preposition].penn != Penn::Rp
            && self.is_complete_before(preposition)
    }

    /// Whether a phrase or a relative clause begins at `first`, after a noun that can do without it.
    fn is_surplus(&self, token: usize, first: usize) -> bool {
        let (tree, word) = (self.tree, &self.tree[first]);
        let is_phrase =
            is_one_of(&word.key, "in at on near outside across for against over with from");
        let is_clause = matches!(word.penn, Penn::Wdt | Penn::Wp)
            || word.penn == Penn::Vbn && word.relation == Relation::Acl;
        let is_name = tree[token - 1].upos == Upos::Propn && word.key == "for";
        let is_aside = token < first
            && tree[first].upos == Upos::Adv
            && !(first..self.clause.end).take(8).any(|at| tree[at].penn == Penn::Cc);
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

    /// Whether the sentence is whole up to a token: no list, clause or phrase is left open, and what
    /// follows holds no verb of an earlier subject.
    fn may_stop_at(&self, end: usize) -> bool {
        let (tree, clause) = (self.tree, &self.clause);
        let dated = (clause.predicate + 1..end).find(|&at| day_at(tree, at) == Some(end));
        let last = dated.unwrap_or(end) - 1;
        let is_bare_verb = tree[last].upos == Upos::Verb && tree[end].is_word() && {
            !tree[last].is(Class::COMPLETE) || matches!(tree.key(last), "began" | "ended" | "begun")
        };
        let is_particle = tree[last].penn == Penn::Rp
            || last == clause.predicate + 1
                && matches!(tree.key(last), "in" | "out" | "up" | "down")
                && matches!(tree.key(end), "," | "while" | "when");
        let dangles = matches!(
            tree[last].upos,
            Upos::Adp | Upos::Det | Upos::Cconj | Upos::Sconj | Upos::Aux | Upos::Part
        ) && !is_particle
            || opens_clause(tree, last)
            || tree[last].upos == Upos::Verb && tree[last].is(Class::SPEECH | Class::INCOMPLETE)
            || tree[last].upos == Upos::Adj && tree[last].head.is_some_and(|head| head > last)
            || matches!(tree.key(last), "," | ";" | ":" | "both" | "either");
        let (mut open_clauses, mut has_open_list) = (0, false);
        for at in predicate_of(tree, clause.verb) + 1..end {
            let is_address =
                || tree[at - 1].upos == tree[at + 1].upos && tree[at + 1].upos != Upos::Noun;
            let opens_phrase = || !opens_subject(tree, at + 1) && !is_finite(tree, at + 1);
            has_open_list |= tree.key(at) == "," && !is_address() && !opens_phrase();
            has_open_list &= tree[at].penn != Penn::Cc;
            open_clauses += usize::from(opens_clause(tree, at) && tree.key(at + 1) != "to");
            open_clauses = open_clauses.saturating_sub(usize::from(is_finite(tree, at)));
        }
        let resumes = (end + 1..clause.end).any(|at| {
            let is_inverted = tree.nodes.get(at + 1).is_some_and(|it| it.is(Class::SPEECH));
            tree.key(at) == "," && is_finite(tree, at + 1) && !is_inverted
        }) && !(tree.key(end) == "," && self.continues_series(end + 1));
        let is_between = (clause.verb..end)
            .rev()
            .take_while(|&at| tree.key(at) != "and")
            .any(|at| tree.key(at) == "between");
        !(is_bare_verb || dangles || has_open_list || open_clauses > 0 || resumes || is_between)
    }
}
