//! The places where a sentence may stop early.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Relation, Upos};

use super::asides::day_at;
use super::boundaries::Ending;
use super::clause::{is_aside, is_event, is_finite, opens_clause, opens_subject, predicate_of};
use super::guards::{has_amount, has_measure, is_instruction, is_limited, negates, qualifies};
use super::{Cuts, Need, Purpose};
use crate::lexicon::Class;

impl Cuts<'_> {
    pub(super) fn add_endings(&mut self) {
        for at in self.clause.predicate + 1..self.clause.end {
            let ending =
                self.ending_at(at).filter(|&it| self.may_stop_at(at) && self.may_lose_rest(at, it));
            let need = match ending {
                Some(ending) if self.holds_without(at, ending) => {
                    if self.tree[at].is_word() {
                        Need::Weak
                    } else {
                        Need::None
                    }
                }
                Some(_) if self.may_lose_surplus(at) => Need::Strong,
                _ => continue,
            };
            self.allow(at..self.clause.end, need);
        }
    }

    /// Whether the words from a token on hold nothing that the claim before them rests on.
    fn may_lose_rest(&self, at: usize, ending: Ending) -> bool {
        let (tree, rest, predicate) = (self.tree, at..self.clause.end, self.clause.predicate);
        let has_verb = |mut tokens: Range<usize>| tokens.any(|it| is_finite(tree, it));
        // A verb that nothing in the rest accounts for belongs to the claim.
        let is_clause = matches!(ending, Ending::Source | Ending::Statement | Ending::Contrast)
            || tree[at + usize::from(!tree[at].is_word())].is(Class::OCCASION);
        let is_reporting = tree[predicate].is(Class::SPEECH) && !has_verb(predicate + 1..at);
        let has_stray_verb = (!is_clause || is_reporting && ending != Ending::Source)
            && !is_aside(
                tree,
                at..if is_reporting { rest.end } else { tree.between_commas(at + 1).end },
            );
        let turns = rest.clone().any(|it| matches!(tree.key(it), "but" | "yet" | "although"));
        let is_wanted = self.purpose == Purpose::Compression
            && (has_amount(tree, rest.clone()) || turns)
            || turns && (negates(tree, rest.clone()) || !is_clause && tree[at].is_word())
            || ending == Ending::Circumstance && is_instruction(tree, rest.clone());
        !has_stray_verb && !is_wanted && !qualifies(tree, rest)
    }

    /// Whether the claim before a token is as true without an ending of this kind.
    fn holds_without(&self, at: usize, ending: Ending) -> bool {
        let (tree, claim) = (self.tree, self.clause.opening.end..at);
        let is_title = self.purpose == Purpose::Title;
        let is_supposed = claim.clone().any(|it| {
            tree[it].is(Class::CONDITION)
                || tree[it].is(Class::ATTITUDE) && (it + 1..at).any(|verb| is_finite(tree, verb))
        });
        let is_free = !claim.clone().any(|it| tree[it].is(Class::NEGATOR))
            && !is_instruction(tree, claim.clone());
        match ending {
            Ending::Source => true,
            Ending::Statement => !is_supposed && (is_title || self.is_all_events(at)),
            Ending::Contrast => is_title && !is_supposed,
            Ending::Illustration if is_title => is_free,
            Ending::Illustration => !is_limited(tree, claim),
            Ending::Detail if is_title => {
                is_free && !is_limited(tree, claim.clone()) && !has_measure(tree, claim)
            }
            Ending::Background if is_title && is_free && !is_supposed => true,
            Ending::Background | Ending::Circumstance | Ending::Detail => {
                self.is_all_events(at) && self.may_lose_details(claim)
            }
            Ending::Surplus => false,
        }
    }

    /// Whether a title that is too long may stop its event at a token.
    fn may_lose_surplus(&self, at: usize) -> bool {
        let (tree, clause) = (self.tree, &self.clause);
        // What was rejected or proposed is a thing, and not a claim with limits.
        let is_limit = |it: usize| {
            let is_verb = |it: usize| {
                matches!(tree[it].upos, Upos::Verb | Upos::Aux)
                    && tree[it].relation != Relation::Amod
            };
            let is_plain =
                tree[it].is(Class::DENIAL | Class::ATTITUDE) && !(it + 1..at).any(is_verb);
            is_limited(tree, it..it + 1) && !is_plain
        };
        // A title that is too long has lost these already.
        let is_aside =
            |it: usize| it < clause.verb && self.all.iter().any(|cut| cut.tokens.contains(&it));
        let is_planned = matches!(
            (tree.key(clause.verb), tree.key(clause.verb + 1)),
            ("will", _) | ("is" | "are", "to")
        );
        self.purpose == Purpose::Title
            && (self.is_all_events(at) || is_planned && tree.key(at) == ",")
            && !(clause.opening.end..at).any(|it| !is_aside(it) && is_limit(it))
            && !has_measure(tree, clause.verb..at)
    }

    /// Whether each verb before a token tells of an event or reports one.
    pub(super) fn is_all_events(&self, end: usize) -> bool {
        let tree = self.tree;
        let mut verbs = (self.clause.verb..end).filter(|&at| is_finite(tree, at));
        let is_under_way = |verb: usize| {
            let predicate = predicate_of(tree, verb);
            let is_ongoing = tree[predicate].penn == Penn::Vbg && tree[verb].penn != Penn::Md;
            self.purpose == Purpose::Title && predicate > verb && is_ongoing
        };
        verbs.all(|verb| is_event(tree, verb) || is_under_way(verb))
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
            open_clauses += usize::from(
                opens_clause(tree, at)
                    && tree.key(at + 1) != "to"
                    && tree[at].relation != Relation::Case,
            );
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
