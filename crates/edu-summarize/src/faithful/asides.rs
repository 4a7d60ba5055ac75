//! The cuts at the start and in the middle of a sentence.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Relation, Upos};
use edu_text_core::support::is_one_of;

use super::clause::{MainClause, is_finite, is_passive, opens_subject};
use super::guards::{has_amount, has_measure, is_authority, is_limited, negates, qualifies};
use super::{Cuts, Need, Purpose};
use crate::lexicon::Class;
use crate::tree::Tree;

/// Phrases that only tie a sentence to the one before.
const LINKS: &str = "for example|for instance|in fact|in addition|in contrast|by contrast|as a \
    result|of course|in turn|in other words|on the other hand|for this reason|at last|in the end|\
    and|but|so|yet|now|soon|suddenly|still|next|first|second|third|though|luckily|sadly|even so";
/// Adjectives and adverbs that describe a thing or an event, and never make it another.
const DESCRIPTIVE: &str = "new old big little small large huge tiny great tall young beautiful \
    pretty lovely famous popular local major red blue green yellow brown bright shiny";
const MANNER: &str = "quietly quickly slowly suddenly gently carefully happily eagerly proudly \
    really simply actually recently";

/// The clause that a sentence reports as plain fact: "Police said that *a lorry hit the bridge*".
pub(super) fn reported_clause(tree: &Tree<'_>, whole: &MainClause) -> Option<MainClause> {
    let said = whole.predicate;
    let is_own_news = ["announc", "confirm"].iter().any(|stem| tree.key(said).starts_with(stem));
    let after = day_at(tree, said + 1).unwrap_or(said + 1);
    let start = after + usize::from(tree.key(after) == "that");
    let is_plain = tree[said].is(Class::SPEECH)
        && (is_authority(tree, 0..said) || is_own_news && !negates(tree, 0..said))
        && !(0..said)
            .any(|at| tree[at].penn == Penn::Md || is_finite(tree, at) && at != whole.verb)
        && !qualifies(tree, 0..tree.len())
        && !(start..whole.end).any(|at| matches!(tree.key(at), "but" | "yet" | "would" | "had"));
    let clause = MainClause::find(tree, start).filter(|_| is_plain)?;
    let leans = (start..whole.end).any(|at| tree[at].is_pronoun() && at <= clause.predicate + 1);
    // That something is needed or is so is an opinion, whoever says it.
    let is_news = clause.is_event(tree) || tree.key(clause.verb) == "will";
    (clause.opening.is_empty() && is_news && !leans).then_some(clause)
}

/// The end of the day that a token begins: "on Monday", "late yesterday", "on 3 May 2020".
pub(super) fn day_at(tree: &Tree<'_>, start: usize) -> Option<usize> {
    let is_time = |at: usize| tree.nodes.get(at).is_some_and(|it| it.class.contains(Class::TIME));
    let is_number = |at: usize| tree.key(at).starts_with(char::is_numeric);
    let on = start + usize::from(matches!(tree.key(start), "early" | "late" | "earlier" | "later"));
    let day = on + usize::from(matches!(tree.key(on), "on" | "last" | "this"));
    let is_day = is_time(day) && (day > on || tree.key(day).ends_with("day"))
        || tree.key(on) == "on" && is_number(day) && is_time(day + 1);
    let is_part = |at: usize| {
        let is_year = is_number(at + 1) && tree[at + 1].is_year() && is_number(at - 1);
        let is_date = is_number(at) && tree.nodes.get(at + 1).is_none_or(|it| it.penn != Penn::Nns);
        is_time(at) || is_date || tree.key(at) == "," && (is_year || is_time(at + 1))
    };
    let end = (day + 1..tree.len()).find(|&at| !is_part(at)).filter(|_| is_day)?;
    let is_governed = start > 0
        && (matches!(tree[start - 1].upos, Upos::Adp | Upos::Det | Upos::Cconj | Upos::Adj)
            && tree[start - 1].penn != Penn::Rp
            || tree[start - 1].is(Class::SPAN));
    let runs_on = tree[end].penn == Penn::Pos
        || matches!(tree.key(end), "and" | "or" | "-" | "to") && is_time(end + 1)
        || tree[end].upos == Upos::Noun && start > 0
        || tree.key(end) == "of"
        || tree[end - 1].penn == Penn::Nns;
    (!is_governed && !runs_on).then_some(end)
}

impl Cuts<'_> {
    pub(super) fn add_asides(&mut self) {
        let (tree, clause) = (self.tree, self.clause.clone());
        self.add_opening();
        if let Some(aside) = clause.aside.filter(|it| self.may_lose(it.start + 1..it.end - 1)) {
            self.allow(aside, Need::None);
        }
        self.add_subject_detail();
        let all = clause.opening.end..clause.end;
        let is_dated = self.clause.is_event(tree) && self.may_lose_details(self.claim());
        for at in all {
            if let Some(closer) = tree.closing_bracket(at) {
                let is_apart = !tree.is_joined(at) && tree.key(at + 1) != "or";
                if is_apart && self.may_lose(at + 1..closer) {
                    self.allow(at..closer + 1, Need::None);
                }
            } else if let Some(end) =
                day_at(tree, at).filter(|_| self.may_lose_day() && at > clause.opening.end)
            {
                let has_commas = tree.key(at - 1) == "," && tree.key(end) == ",";
                let closes_date = tree.key(end) == ","
                    && (at..end).any(|it| tree.key(it) == ",")
                    && tree[end + 1].upos == Upos::Adp;
                let is_of_event = (at > clause.verb || end == clause.verb)
                    && (clause.verb + 1..at).all(|it| !matches!(tree.key(it), "to" | "will"));
                if is_of_event && (tree.key(at - 1) != "," || has_commas) {
                    self.allow(
                        at - usize::from(has_commas)..end + usize::from(has_commas || closes_date),
                        Need::None,
                    );
                }
            } else if at > clause.opening.end
                && at < clause.predicate + 2
                && self.is_link(at..at + 1)
            {
                if tree[at].upos == Upos::Adv
                    && tree.key(at - 1) != ","
                    && tree[at + 1].penn != Penn::Cc
                    && self.purpose == Purpose::Title
                {
                    self.allow(at..at + 1, Need::None);
                }
            } else if is_dated && self.purpose == Purpose::Compression && self.is_ornament(at) {
                self.allow(at..at + 1, Need::Weak);
            }
        }
    }

    /// What describes the subject of an event that is new to the reader: "Workers *digging a road* have found…".
    fn add_subject_detail(&mut self) {
        let (tree, clause) = (self.tree, &self.clause);
        let (subject, head) = (clause.subject(tree), clause.head(tree));
        let detail = head + 1..subject.end;
        let is_new = matches!(tree.key(subject.start), "a" | "an")
            || tree[head].penn == Penn::Nns
                && matches!(tree[subject.start].upos, Upos::Noun | Upos::Adj);
        let is_free = self.purpose == Purpose::Title
            && (clause.is_event(tree) || tree[clause.predicate].penn == Penn::Vbg)
            && is_new
            && detail.len() > 2
            && tree[head].upos == Upos::Noun
            && !tree[head].is(Class::EMPTY | Class::QUANTITY)
            && tree.key(head + 1) != "of"
            && !detail
                .clone()
                .any(|at| tree[at].is(Class::FALSITY | Class::CONDITION | Class::SETTING))
            && !negates(tree, clause.verb..clause.predicate + 1)
            && !is_limited(tree, subject.start..head);
        if is_free {
            self.allow(detail, Need::Strong);
        }
    }

    /// Linking words, a concession or a cause, or the time and place of an event.
    fn add_opening(&mut self) {
        let (tree, Range { start, end }) = (self.tree, self.clause.opening.clone());
        let is_closed = |at: usize| tree.key(at) == "," || at == end || at == start + 1;
        let linked = (start + 1..=end.min(start + 4))
            .rfind(|&at| is_closed(at) && self.is_link(start..at))
            .map_or(start, |at| at + usize::from(tree.key(at) == ","));
        let runs_on = |at: usize| {
            tree.key(at - 1) != ","
                && !matches!(tree[at].upos, Upos::Adp | Upos::Sconj)
                && tree[start].penn != Penn::Cc
                || matches!(tree.key(at), "of" | "that" | "and")
        };
        let dates_state = matches!(tree.key(start), "now" | "soon" | "then" | "later")
            && tree[self.clause.verb].relation == Relation::Cop;
        if linked > start && !dates_state && (linked == end || !runs_on(linked)) {
            self.allow(start..linked, Need::None);
        }
        if linked >= end || qualifies(tree, linked..end) {
            return;
        }
        let rest = end..self.clause.end;
        let is_comment = is_one_of(tree.key(linked), "although though despite because unlike like");
        let is_source = tree.key(linked) == "according";
        let is_circumstance = self.clause.is_event(tree)
            && end > linked + 1
            && self.may_lose_details(self.claim())
            && !negates(tree, linked..end)
            && !(linked..end).any(|at| tree[at].is(Class::HEDGE) && tree.key(at) != "once")
            && !matches!(tree.key(linked), "to" | "for" | "among" | "of" | "had" | "were")
            && (!opens_subject(tree, linked)
                || (linked..end).any(|at| tree[at].class.intersects(Class::TIME | Class::SPAN)));
        let is_referred_to = self.purpose == Purpose::Compression
            && rest.clone().any(|at| tree[at].is_pronoun())
            && (linked..end).any(|at| tree[at].is_noun() && !tree[at].class.contains(Class::TIME));
        let has_figure = self.purpose == Purpose::Compression && has_amount(tree, linked..end);
        let is_day = day_at(tree, linked).is_some_and(|it| it + 1 >= end) && self.may_lose_day();
        if (is_comment || is_source || is_day || is_circumstance) && !is_referred_to && !has_figure
        {
            self.allow(start..end, Need::None);
        }
    }

    fn may_lose_day(&self) -> bool {
        let (tree, claim) = (self.tree, self.claim());
        let is_plain = match self.purpose {
            Purpose::Compression => self.may_lose_details(claim),
            Purpose::Title => !claim
                .clone()
                .any(|at| tree[at].is(Class::NEGATOR) || tree[at].penn == Penn::Currency),
        };
        self.clause.is_event(tree) && is_plain
    }

    /// The main clause. A title ends at its first comma, or says nothing that rests on the rest.
    fn claim(&self) -> Range<usize> {
        let clause = &self.clause;
        clause.opening.end..match self.purpose {
            Purpose::Compression => clause.end,
            Purpose::Title => self.tree.between_commas(clause.verb).end.min(clause.end),
        }
    }

    fn is_link(&self, tokens: Range<usize>) -> bool {
        let (tree, first) = (self.tree, tokens.start);
        let is_connective = tokens.len() == 1
            && tree[first].is(Class::CONNECTIVE)
            && (self.purpose == Purpose::Title
                || !matches!(tree.key(first), "instead" | "later" | "again" | "here"));
        let is_listed = |link: &str| link.split(' ').eq(tokens.clone().map(|at| tree.key(at)));
        is_connective || first == self.clause.opening.start && LINKS.split('|').any(is_listed)
    }

    /// Whether an aside only adds to its sentence.
    fn may_lose(&self, aside: Range<usize>) -> bool {
        let tree = self.tree;
        let Some(first) = aside.clone().next() else { return false };
        let describes = matches!(tree[first].penn, Penn::Wdt | Penn::Wp | Penn::WpPossessive)
            || matches!(tree[first].upos, Upos::Det | Upos::Noun | Upos::Propn | Upos::Num)
            || tree[first].upos == Upos::Adj && tree[aside.end - 1].is_noun()
            || is_one_of(
                tree.key(first),
                "such including known called also aged born based from of",
            )
            || is_passive(tree, first + usize::from(tree[first].upos == Upos::Adv))
                && (self.purpose == Purpose::Title || self.clause.is_event(tree))
            || is_one_of(tree.key(first), "however though therefore like")
            || (tree.key(first), tree.key(first + 1)) == ("for", "example");
        let is_age =
            aside.len() == 1 && tree[first].upos == Upos::Num && tree.key(aside.end) == ","
                || tree.key(first + 5) == "old"
                    && !has_amount(tree, first + 6..aside.end.max(first + 6));
        let has_doubt = aside.clone().any(|at| {
            tree[at].is(Class::HEDGE) || tree[at].is(Class::ALTERING) && tree.key(at) != "former"
        });
        describes
            && !qualifies(tree, aside.clone())
            && (tree[first].upos == Upos::Pron || !has_doubt && !negates(tree, aside.clone()))
            && (self.purpose == Purpose::Title || is_age || !has_amount(tree, aside))
    }

    /// Whether what some tokens say of an event holds without its time and place.
    pub(super) fn may_lose_details(&self, claim: Range<usize>) -> bool {
        let tree = self.tree;
        let is_aside = |at: usize| self.clause.aside.as_ref().is_some_and(|it| it.contains(&at));
        claim.filter(|&at| !is_aside(at)).all(|at| {
            let has_figure = match self.purpose {
                Purpose::Compression => has_amount(tree, at..at + 1),
                Purpose::Title => has_measure(tree, at..at + 1),
            };
            !has_figure && !is_limited(tree, at..at + 1)
        })
    }

    /// An adjective whose noun is not told from another by it, or an adverb of manner.
    fn is_ornament(&self, token: usize) -> bool {
        let (tree, node) = (self.tree, &self.tree[token]);
        let Some(next) = tree.nodes.get(token + 1).filter(|_| token > 0) else { return false };
        if node.head != Some(token + 1) || node.subtree.len() > 1 {
            return false;
        }
        match node.relation {
            Relation::Amod => {
                is_one_of(node.text, DESCRIPTIVE)
                    && matches!(tree[token - 1].penn, Penn::Dt | Penn::PrpPossessive)
                    && next.upos == Upos::Noun
                    && !next.is(Class::EMPTY | Class::QUANTITY | Class::TIME | Class::SPAN)
                    && tree.nodes.iter().filter(|it| it.key == next.key).count() == 1
            }
            Relation::Advmod => is_one_of(node.text, MANNER) && next.upos == Upos::Verb,
            _ => false,
        }
    }
}
