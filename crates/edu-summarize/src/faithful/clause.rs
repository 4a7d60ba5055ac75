//! Finds a sentence's main clause from its tags and punctuation. The parse must agree.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Relation, Upos};
use edu_text_core::support::is_one_of;

use crate::lexicon::Class;
use crate::tree::Tree;

/// The places of a main clause's parts.
#[derive(Clone, Debug)]
pub(crate) struct MainClause {
    /// What comes before the subject.
    pub opening: Range<usize>,
    /// What two commas or dashes set off between the subject and the verb, with those marks.
    pub aside: Option<Range<usize>>,
    /// The verb that has the tense.
    pub verb: usize,
    /// The last verb of its group: *closed* in "has been closed".
    pub predicate: usize,
    /// The end of the sentence, before its stop.
    pub end: usize,
}

impl MainClause {
    /// The first main clause at or after a token.
    pub fn find(tree: &Tree<'_>, from: usize) -> Option<Self> {
        let end =
            (0..tree.len()).rfind(|&at| tree[at].penn != Penn::Stop || tree[at].is_word())? + 1;
        let parsed = tree.subject(tree.root).and_then(|noun| tree.words_under(noun).next());
        let has_own_subject = opens_subject(tree, from) && !opens_with_time(tree, from);
        let may_start = |&at: &usize| {
            let follows_link =
                at == from + 1 && (tree[from].penn == Penn::Cc || tree[from].is(Class::CONNECTIVE));
            let follows_time =
                (from + 1..from + 4).contains(&at) && tree[at - 1].class.contains(Class::TIME);
            (at == from
                || tree.key(at - 1) == ","
                || follows_link
                || follows_time
                || Some(at) == parsed)
                && opens_subject(tree, at)
                && (at == from || !has_own_subject && !is_in_address(tree, at))
                && !opens_with_time(tree, at)
                && !(from..at).any(|it| tree.key(it) == ":")
                && (at == from || !opens_clause(tree, at - 1) && tree[at - 1].upos != Upos::Adp)
                && !(from + 1..at).any(|it| tree.key(it - 1) == "," && tree[it].upos == Upos::Det)
                && (from..at).filter(|&it| is_finite(tree, it)).count()
                    <= (from..at).filter(|&it| opens_clause(tree, it)).count()
        };
        (from..end).filter(may_start).find_map(|start| {
            let (verb, aside) = verb_after(tree, start..end)?;
            let clause = tree.clause_of(verb);
            let has_subject = tree.subject(clause).is_some_and(|it| (start..verb).contains(&it))
                || tree[start].penn == Penn::Ex
                || aside.is_some()
                || matches!(tree[verb].penn, Penn::Vbd | Penn::Vbn)
                    && (tree[verb - 1].is_noun() || tree.key(verb - 1) == ")")
                    && is_aside(tree, verb + 1..end)
                || tree[verb].upos == Upos::Aux;
            let predicate = predicate_of(tree, verb);
            has_subject.then_some(Self { opening: from..start, aside, verb, predicate, end })
        })
    }

    /// The subject with all that describes it, up to an aside or an adverb.
    pub fn subject(&self, tree: &Tree<'_>) -> Range<usize> {
        let (start, end) = (self.opening.end, self.aside.as_ref().map_or(self.verb, |it| it.start));
        let is_adverb = |at: usize| {
            let ends_phrase = is_one_of(tree.key(at), "ago away there here earlier abroad nearby");
            tree[at].upos == Upos::Adv && !ends_phrase || tree.key(at) == "all"
        };
        start..(start..end).rfind(|&at| !is_adverb(at)).map_or(end, |last| last + 1)
    }

    /// The subject's last word before any phrase or clause that describes it.
    pub fn head(&self, tree: &Tree<'_>) -> usize {
        let subject = self.subject(tree);
        let goes_on = |&at: &usize| {
            let is_modifier = tree.is_joined(at)
                || tree.is_joined(at + 1)
                || !tree[at - 1].is_noun() && tree[at].upos == Upos::Verb;
            tree.key(at) != "("
                && (is_modifier
                    || !matches!(tree[at].upos, Upos::Adp | Upos::Verb | Upos::Pron | Upos::Sconj))
        };
        let words = (subject.start + 1..subject.end).take_while(goes_on);
        words
            .filter(|&at| tree[at].is_word() && !tree[at].class.contains(Class::TIME))
            .last()
            .unwrap_or(subject.start)
    }

    /// Whether it tells of something that happened. That is still true with fewer details, as a
    /// general statement or a state is not.
    pub fn is_event(&self, tree: &Tree<'_>) -> bool {
        is_event(tree, self.verb)
    }
}

pub(crate) fn is_event(tree: &Tree<'_>, verb: usize) -> bool {
    let predicate = predicate_of(tree, verb);
    let is_perfect = matches!(tree.key(verb), "has" | "have") && predicate > verb;
    let is_past = matches!(tree[verb].penn, Penn::Vbd | Penn::Vbn);
    (is_past || is_perfect)
        && tree[predicate].upos == Upos::Verb
        && !matches!(tree.key(predicate), "had" | "been" | "was" | "were")
}

pub(super) fn predicate_of(tree: &Tree<'_>, verb: usize) -> usize {
    let mut last = verb;
    while tree[last].upos == Upos::Aux || matches!(tree.key(last), "has" | "have" | "had") {
        let is_adverb = |at: usize| tree[at].upos == Upos::Adv || tree[at].is(Class::NEGATOR);
        match (last + 1..tree.len()).find(|&at| !is_adverb(at)) {
            Some(next) if matches!(tree[next].upos, Upos::Verb | Upos::Aux) => last = next,
            _ => break,
        }
    }
    last
}

/// Whether a token is a verb with a tense. One that follows an auxiliary is a participle.
pub(super) fn is_finite(tree: &Tree<'_>, token: usize) -> bool {
    let Some(node) = tree.nodes.get(token) else { return false };
    let follows_auxiliary = token > 0 && tree[token - 1].upos == Upos::Aux;
    node.penn.is_finite() && !(follows_auxiliary && node.upos == Upos::Verb)
        || token == tree.root && tree.finite_verb(token) == Some(token)
        // The tagger takes the past tense of "the school opened" for a participle.
        || node.penn == Penn::Vbn
            && !tree.nodes.iter().any(|it| it.penn.is_finite())
            && tree.key(tree.len() - 1) == "."
            && (1..tree.len()).filter(|&at| tree[at].penn == Penn::Vbn && tree[at - 1].is_noun()).eq([token])
}

/// Whether a token can open a subordinate clause.
pub(super) fn opens_clause(tree: &Tree<'_>, token: usize) -> bool {
    matches!(tree[token].penn, Penn::Wdt | Penn::Wp | Penn::WpPossessive | Penn::Wrb)
        || tree[token].upos == Upos::Sconj
            && tree.nodes.get(token + 1).is_some_and(|next| next.penn != Penn::Vbg)
}

pub(super) fn opens_subject(tree: &Tree<'_>, token: usize) -> bool {
    let Some(node) = tree.nodes.get(token) else { return false };
    let is_bound = node.upos == Upos::Sym
        || matches!(&*node.key, "about" | "over" | "around" | "nearly" | "almost" | "only")
            && tree.nodes.get(token + 1).is_some_and(|next| next.upos == Upos::Num)
        || matches!((&*node.key, tree.key(token + 1)), ("at", "least") | ("more", "than"));
    let is_nominal = matches!(
        node.upos,
        Upos::Det | Upos::Noun | Upos::Propn | Upos::Pron | Upos::Adj | Upos::Num
    );
    let is_gerund = node.upos == Upos::Verb
        && matches!(
            node.relation,
            Relation::Amod | Relation::Compound | Relation::Csubj | Relation::Nsubj
        );
    is_bound || is_gerund || is_nominal && !opens_clause(tree, token)
}

/// Whether a token is the *Peru* of "in Lima, Peru".
pub(super) fn is_in_address(tree: &Tree<'_>, token: usize) -> bool {
    let is_name = |at: usize| {
        tree.nodes
            .get(at)
            .is_some_and(|it| it.upos == Upos::Propn && !it.class.contains(Class::TIME))
    };
    let before = (0..token).rfind(|&at| !is_name(at) && tree.key(at) != ",");
    token > 1
        && tree.key(token - 1) == ","
        && is_name(token)
        && is_name(token - 2)
        && before.is_some_and(|at| at > 0 && matches!(tree.key(at), "in" | "near" | "from" | "at"))
}

/// "Made of…" or "led by…", whichever way its verb was tagged.
pub(super) fn is_passive(tree: &Tree<'_>, verb: usize) -> bool {
    matches!(tree[verb].penn, Penn::Vbn | Penn::Vbd)
        && tree.nodes.get(verb + 1).is_some_and(|next| next.upos == Upos::Adp)
}

/// "One day Max woke" and "Last week, the council met".
fn opens_with_time(tree: &Tree<'_>, start: usize) -> bool {
    let mut phrase = (start..tree.len() - 1).take(4).take_while(|&at| tree[at].upos != Upos::Adp);
    phrase.any(|at| {
        tree[at].class.intersects(Class::TIME | Class::SPAN)
            && (matches!(tree.key(at + 1), "," | "later" | "ago")
                || matches!(tree[at + 1].upos, Upos::Propn | Upos::Pron | Upos::Det))
    })
}

/// The verb of the subject that some tokens begin with, and any aside before it.
fn verb_after(tree: &Tree<'_>, tokens: Range<usize>) -> Option<(usize, Option<Range<usize>>)> {
    let (mut at, mut open_clauses) = (tokens.start + 1, 0);
    let verb_at = |at: usize| {
        (at..tokens.end).find(|&it| tree[it].upos != Upos::Adv).filter(|&it| is_finite(tree, it))
    };
    while at < tokens.end {
        if let Some(closer) = tree.closing_bracket(at) {
            at = closer;
        } else if tree.key(at) == "," || tree.is_dash(at) {
            let closes = |&it: &usize| tree.key(it) == tree.key(at) && verb_at(it + 1).is_some();
            if let Some(closer) = (at + 2..tokens.end).find(closes)
                && open_clauses == 0
                && tree[at + 1].penn != Penn::Cc
                && is_aside(tree, at + 1 + usize::from(is_passive(tree, at + 1))..closer)
            {
                return Some((verb_at(closer + 1)?, Some(at..closer + 1)));
            }
            let mut rest = (at..tokens.end).take_while(|&it| !is_finite(tree, it));
            let joins_adjectives = tree[at - 1].upos == Upos::Adj
                && tree.nodes.get(at + 1).is_some_and(|next| next.upos == Upos::Adj);
            let is_list = tree[at - 1].is_noun()
                && (opens_subject(tree, at + 1) || tree.key(at + 1) == "and")
                && rest.any(|it| tree[it].penn == Penn::Cc);
            if !joins_adjectives && !is_list && !is_in_address(tree, at + 1) {
                return None;
            }
        } else if matches!(tree.key(at), ";" | ":") {
            return None;
        } else if opens_clause(tree, at) {
            open_clauses += 1;
        } else if is_finite(tree, at) && (open_clauses > 0 || !is_reduced_relative(tree, at)) {
            if open_clauses == 0 {
                return Some((at, None));
            }
            open_clauses -= 1;
        }
        at += 1;
    }
    None
}

/// "A painting *bought* at a sale has…", whose first verb is tagged as a past tense.
fn is_reduced_relative(tree: &Tree<'_>, verb: usize) -> bool {
    let goes_on = |&at: &usize| {
        let opens_new = tree[at].penn == Penn::Cc
            && tree.nodes.get(at + 1).is_none_or(|it| it.upos != Upos::Verb);
        !opens_new
            && !opens_clause(tree, at)
            && tree[at].penn != Penn::Prp
            && !matches!(tree.key(at), "," | ";" | ":" | "after" | "before" | "as")
    };
    let mut rest = (verb + 1..tree.len()).take_while(goes_on);
    tree[verb].upos == Upos::Verb
        && is_passive(tree, verb)
        && rest.any(|at| {
            tree[at].upos == Upos::Aux
                && tree[at].penn.is_finite()
                && (tree[at - 1].is_noun() || tree[at - 1].upos == Upos::Num)
        })
}

/// Whether each verb among some tokens belongs to a clause that opens among them.
pub(super) fn is_aside(tree: &Tree<'_>, tokens: Range<usize>) -> bool {
    let mut open = 0;
    let is_explained = |at: usize| {
        open += i32::from(opens_clause(tree, at) || open == 0 && tree[at].penn == Penn::Cc);
        open -= i32::from(is_finite(tree, at));
        open >= 0
    };
    tokens.clone().all(is_explained)
}
