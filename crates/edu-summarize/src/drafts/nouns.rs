//! Whole noun phrases. The parse proposes each, and the tags at its edges must agree.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Relation, Upos};
use edu_text_core::support::is_one_of;

use super::LONGEST_PHRASE;
use crate::lexicon::Class;
use crate::tree::{LONGEST_WORD, Tree};

/// Nouns that are part of a preposition or an adverb: *in front of*, *at home*.
const PREPOSITIONAL: &str = "front top spite behalf terms charge favour favor place search need \
    return response regard respect relation view light means account danger sight home hand \
    accordance addition contrast connection comparison exchange case order balance average purpose principle";

/// Verbs whose object may be followed by a verb with no *to*.
const TAKE_BARE_VERB: &str = "see sees saw seen hear hears heard watch watched let lets help helps";

#[derive(Clone, Debug)]
pub(super) struct NounPhrase {
    pub head: usize,
    /// What stands in for a determiner that needs the text, as *the* does for *this*.
    pub article: Option<&'static str>,
    pub tokens: Range<usize>,
    /// Whether it ends at its head, with no phrase after it.
    pub is_simple: bool,
    /// Whether it is a name and what that name is.
    pub is_described: bool,
    pub is_narrowed: bool,
    pub is_doubtful: bool,
}

impl NounPhrase {
    /// The *his*, *her*, *its* or *their* that its article stands in for.
    pub fn possessive(&self, tree: &Tree<'_>) -> Option<usize> {
        self.tokens
            .start
            .checked_sub(1)
            .filter(|&at| self.article.is_some() && tree[at].is_pronoun())
    }
}

/// Adds the phrases that a token heads, shortest first.
pub(super) fn add_phrases(tree: &Tree<'_>, head: usize, phrases: &mut Vec<NounPhrase>) {
    use Relation::*;
    let is_modifier = matches!(tree[head].relation, Compound | Flat | Amod | Vocative | Discourse)
        || tree.key(head + 1) == "-" && tree.is_joined(head + 1);
    if !tree[head].is_noun() || is_modifier {
        return;
    }
    let Some((article, start)) = start_of(tree, head).and_then(|at| opening(tree, at, head)) else {
        return;
    };
    let continues = |at: &usize| {
        let is_part = matches!(tree[*at].relation, Flat | Nummod | Appos | Compound);
        is_part && tree[*at].is_word() && matches!(tree[*at].upos, Upos::Propn | Upos::Num)
    };
    let limit = tree[head].subtree.end.min(start + LONGEST_PHRASE);
    let core = head + 1 + (head + 1..limit).take_while(continues).count();
    if !(start..core).all(|at| may_open(tree, at)) {
        return;
    }
    for end in core..=limit {
        if !is_printable(tree, end - 1) {
            break;
        }
        let tokens = start..end;
        if may_end(tree, head, &tokens)
            && names_something(tree, head, &tokens)
            && let Some(is_described) = describes(tree, head, &tokens)
        {
            phrases.push(NounPhrase {
                head,
                article,
                is_simple: end == core,
                is_described,
                is_narrowed: tree.children(head).chain(tree.children(end - 1)).any(|child| {
                    child >= end
                        && matches!(tree[child].relation, Nmod | Acl | Conj)
                        && !tree.is_set_off(child)
                }),
                is_doubtful: may_hide_verb(tree, &tokens)
                    || start == 0 && tree.key(0) == "no" && tree[head].relation == Nsubj
                    || tree[head].penn == Penn::Nns
                        && matches!(tree.key(start), "a" | "an")
                        && tree.key(start + 1) != "few",
                tokens,
            });
        }
    }
}

/// Where the words before a noun begin.
fn start_of(tree: &Tree<'_>, head: usize) -> Option<usize> {
    use Relation::*;
    let leads = |&child: &usize| match tree[child].relation {
        Det | Amod | Compound | Nummod => true,
        Nmod => {
            tree[child].penn == Penn::PrpPossessive
                || tree.children(child).any(|mark| tree[mark].penn == Penn::Pos)
        }
        _ => false,
    };
    let first = tree.children(head).take_while(|&child| child < head).find(leads);
    let mut start = first.map_or(head, |child| tree[child].subtree.start);
    let is_modifier = |at: usize| {
        matches!(tree[at].upos, Upos::Det | Upos::Adj | Upos::Num)
            || tree[at].penn == Penn::PrpPossessive
    };
    while start > 0 && tree[start].upos != Upos::Det && is_modifier(start - 1) {
        start -= 1;
    }
    // "One day Max woke" has two phrases.
    let is_time = |at: usize| tree[at].is(Class::TIME | Class::SPAN);
    if let Some(time) = (start..head).rfind(|&at| is_time(at) && tree[at + 1].upos == Upos::Propn) {
        return Some(time + 1);
    }
    // So has "In 2006 Honda bought".
    if start > 0
        && tree[start - 1].upos == Upos::Adp
        && tree[start].is_year()
        && tree[head].relation == Nsubj
    {
        return Some(start + 1);
    }
    if start == 0 && head == 1 && tree[0].is(Class::RANKING) && tree[1].upos == Upos::Propn {
        return Some(1);
    }
    if start == 1 && tree[0].penn == Penn::Nn && tree[1].penn == Penn::Nn {
        return Some(0);
    }
    // "One in three teenagers" is not three of them, nor has "at last the van" a *last van*.
    let is_ratio = tree[start].upos == Upos::Num
        && matches!(tree.key(start.wrapping_sub(1)), "in" | "of" | "to" | "every")
        && (start.saturating_sub(3)..start)
            .any(|at| tree[at].upos == Upos::Num || tree.key(at) == "one");
    if is_ratio {
        return None;
    } else if start + 1 < head
        && tree[start].is(Class::RANKING)
        && tree[start + 1].upos == Upos::Det
    {
        return Some(start + 1);
    }
    let follows_own_word = start.checked_sub(1).is_some_and(|before| {
        let is_noun = tree[before].is_noun() && !is_time(before) && tree[before].relation != Iobj;
        let shares_noun = tree[before].penn == Penn::Cc && before > 0 && is_modifier(before - 1);
        tree[before].penn == Penn::Pos
            || !tree.opens_word(start)
            || tree.key(before) == "–" && tree.is_joined(start) && tree.is_joined(before)
            || tree[before].penn == Penn::Currency
            || (is_noun || shares_noun) && tree[start].upos != Upos::Det
    });
    (!follows_own_word).then_some(start)
}

/// Drops the determiners that lean on the text, and gives the article that takes their place.
fn opening(
    tree: &Tree<'_>,
    mut start: usize,
    head: usize,
) -> Option<(Option<&'static str>, usize)> {
    let mut article = None;
    while start < head {
        match tree.key(start) {
            "this" | "that" | "his" | "her" | "its" | "their" => {
                article = Some("the");
            }
            "any" | "both" if tree.key(head + 1) == "of" => return None,
            "these" | "those" | "some" | "many" | "most" | "much" | "all" | "several" | "any"
            | "both" | "various" | "certain" | "more" | "enough" | "even" | "just" | "so"
                if !matches!(tree[start].penn, Penn::Rbs | Penn::Rbr) => {}
            _ => break,
        }
        start += 1;
    }
    let leans = |at: usize| {
        matches!(
            tree.key(at),
            "such"
                | "another"
                | "other"
                | "same"
                | "own"
                | "latter"
                | "following"
                | "next"
                | "each"
                | "every"
                | "resulting"
                | "adjacent"
                | "either"
                | "neither"
                | "than"
                | "one"
                | "whole"
                | "entire"
        ) && tree[at].upos != Upos::Propn
            || matches!(tree[at].penn, Penn::Wdt | Penn::Wp | Penn::WpPossessive | Penn::Wrb)
    };
    let opens_well = tree.opens_word(start) && !matches!(tree[start].upos, Upos::Adp | Upos::Cconj);
    let is_named = [start, head].iter().all(|&at| tree[at].text.starts_with(char::is_uppercase));
    (opens_well && !(start..head).any(leans)).then_some((article.filter(|_| !is_named), start))
}

/// Whether a token may stand before a noun in its phrase.
fn may_open(tree: &Tree<'_>, token: usize) -> bool {
    let is_in_word = tree.is_joined(token) || tree.key(token + 1) == "-";
    is_printable(tree, token)
        && (is_in_word || !tree[token].penn.is_finite() && tree[token].upos != Upos::Adp)
}

/// Whether a phrase that is read alone may hold a token.
pub(super) fn is_printable(tree: &Tree<'_>, token: usize) -> bool {
    let node = &tree[token];
    if !node.is_word() {
        return matches!(node.text, "," | "&" | "%" | "$" | "£" | "€" | "°")
            || node.penn == Penn::Pos
            || matches!(node.text, "-" | "–")
                && tree.is_joined(token)
                && tree.is_joined(token + 1);
    }
    node.text.len() <= LONGEST_WORD
        && node.penn != Penn::Add
        && !node.text.contains(['<', '>', '=', '*', '_', '[', ']', '(', ')', '@', '\\'])
}

/// Whether a phrase is whole if it stops here.
fn may_end(tree: &Tree<'_>, head: usize, tokens: &Range<usize>) -> bool {
    use Relation::*;
    let (last, next) = (tokens.end - 1, tree.nodes.get(tokens.end));
    let has_clause = (head + 1..tokens.end).any(|at| tree[at].upos == Upos::Verb);
    let ends_clause = has_clause && next.is_none_or(|next| next.upos == Upos::Punct);
    let is_last_word = tree[last].is_noun()
        || tree[last].upos == Upos::Num && last > head
        || ends_clause && matches!(tree[last].upos, Upos::Verb | Upos::Adj);
    let runs_on = next.is_some_and(|next| {
        matches!(&*next.key, "of" | "than" | "between" | "per" | "ago" | "&")
            || next.penn == Penn::Pos
            || tree[last].upos == Upos::Num && next.class.contains(Class::TIME)
            || next.key == "for"
                && [last, tokens.end + 1]
                    .iter()
                    .all(|&at| tree.nodes.get(at).is_some_and(|it| it.upos == Upos::Propn))
            || tree.is_joined(tokens.end)
                && (next.is_word() || matches!(next.text, "-" | "–" | "/"))
            || (next.is_noun() || next.upos == Upos::Num) && !next.class.contains(Class::TIME)
    });
    let leans = |at: usize| {
        at > head
            && (tree[at].penn == Penn::Prp
                || matches!(tree.key(at), "than" | "except")
                || has_clause && tree[at].is(Class::OCCASION) && tree.key(at) != "as"
                || tree[at].is(Class::SPAN) && tree.opener(at) == "for"
                || tree[at].is(Class::POINTER) && tree[at].penn != Penn::PrpPossessive
                || tree[at].penn == Penn::Dt && tree.key(at) == "that")
    };
    // A gerund, or a phrase such as "into starch", often belongs to the verb, and a name goes back past its *of*.
    let has_gerund =
        (head + 1..tokens.end).any(|at| tree[at].penn == Penn::Vbg && tree[at - 1].is_noun());
    let is_title = matches!(tree.key(last).trim_end_matches('.'), "mr" | "mrs" | "ms" | "dr");
    let ends_name = tokens.start > 1
        && tree.key(tokens.start - 1) == "of"
        && [tokens.start - 2, tokens.start].iter().all(|&at| tree[at].upos == Upos::Propn)
        && tokens.len() > 1;
    let has_verb_s_phrase = tree[head].relation == Obj
        && (head + 1..tokens.end).any(|at| {
            is_one_of(tree.key(at), "into onto before after like during")
                || tree.key(at) == "with"
                    && (tree.nodes.get(at + 1).is_some_and(|it| it.penn == Penn::PrpPossessive)
                        || tokens.start == head)
                || tree.key(at) == "to" && tree[last].upos == Upos::Num
        });
    // "It was Ana who saw it", and "Inside a cloud, ice and hail collide".
    let is_cleft = (head + 1..tokens.end).any(|at| {
        let follows_it = tree.key(tokens.start.wrapping_sub(2)) == "it";
        tree.key(at) == "who" && (tree[at - 1].upos == Upos::Propn || follows_it)
    });
    let leaves_opening = tree[0].upos == Upos::Adp
        && tokens.start == 1
        && tokens.clone().any(|at| tree.key(at) == ",");
    if is_cleft
        || leaves_opening
        || has_gerund
        || has_verb_s_phrase
        || is_title
        || ends_name
        || !is_last_word
        || runs_on
        || tokens.clone().any(leans)
    {
        return false;
    }

    // "The longest river" is only that "in Africa".
    let ranks = tokens.clone().any(|at| {
        matches!(tree[at].penn, Penn::Jjs | Penn::Rbs | Penn::Jjr) || tree[at].is(Class::RANKING)
    });
    if ranks && next.is_some_and(|next| matches!(next.upos, Upos::Adp | Upos::Part)) {
        return false;
    }
    let is_needed = |above: usize, child: usize| {
        let is_bare = above == head && last == head;
        let is_thin = tree[above].is(Class::EMPTY | Class::QUANTITY) || ranks;
        match tree[child].relation {
            Punct | Parataxis | Appos => false,
            Conj => tree[child].is_noun() && tree.subject(child).is_none() && !is_bare,
            _ if tree.is_set_off(child) => false,
            Nmod => is_thin || matches!(tree.opener(child), "of" | "between" | "to" | "about"),
            Acl => is_thin || !is_bare || matches!(tree.opener(child), "to" | "of" | "that"),
            _ => above != head && !tree[above].is_noun(),
        }
    };
    let has = |key: &str| tokens.clone().any(|at| tree.key(at) == key);
    if has("between") && !has("and") && tree[last].penn != Penn::Nns {
        return false;
    }
    let is_closed = |above: usize| {
        above >= tokens.start
            && above < tokens.end
            && !tree.children(above).any(|child| child >= tokens.end && is_needed(above, child))
    };
    // What hangs from a predicate's noun may belong to its clause.
    let is_own = |at: usize| {
        tree[at].head != Some(head)
            || matches!(tree[at].relation, Acl | Appos | Flat | Nummod | Punct | Compound)
            || tree[at].relation == Nmod && !tree.opener(at).is_empty()
            || tree[at].relation == Conj
                && tree[at].is_noun()
                && tree.subject(at).is_none()
                && tree.opener(at).is_empty()
    };
    let has_own_subject = |at: usize| {
        tree[at].penn.is_finite() && !matches!(tree.key(at - 1), "who" | "that" | "which")
    };
    tree.path_up(last).take_while(|&above| above != head).chain([head]).all(is_closed)
        && (head + 1..tokens.end).all(|at| is_own(at) && !has_own_subject(at))
}

/// Whether a phrase is a topic, and not just an amount, a time or an empty noun.
fn names_something(tree: &Tree<'_>, head: usize, tokens: &Range<usize>) -> bool {
    let (node, has_phrase) = (&tree[head], tokens.end > head + 1);
    let before = || tokens.start..head;
    let is_counted =
        before().any(|at| tree[at].upos == Upos::Num || tree[at].is(Class::QUANTIFIER));
    let has_modifier =
        before().any(|at| tree[at].upos.is_content() && !tree[at].is(Class::RANKING));
    let is_idiom = tokens.start == head
        && head > 0
        && tree[head - 1].upos == Upos::Adp
        && is_one_of(&node.key, PREPOSITIONAL);
    if is_idiom {
        false
    } else if node.upos == Upos::Propn {
        let is_date = node.class.contains(Class::TIME) && !has_modifier;
        !is_date && node.text.chars().nth(1).is_some() || has_modifier
    } else if node.is(Class::QUANTITY | Class::QUANTIFIER | Class::UNIT) {
        tree.key(head + 1) != "of" && !is_counted && has_modifier
    } else if node.is(Class::TIME | Class::SPAN) {
        let has_article = matches!(tree[tokens.start].penn, Penn::Dt | Penn::PrpPossessive);
        has_phrase && has_article && !is_counted
    } else if node.is(Class::EMPTY) {
        let is_vague = matches!(tree.key(tokens.start), "a" | "an") && tree.key(head + 1) == "of";
        has_phrase && !is_vague || has_modifier && !has_phrase
    } else {
        node.text.chars().nth(1).is_some() || has_modifier
    }
}

/// Whether a phrase is a name with its description; `None` if its commas make it neither that
/// nor a list.
fn describes(tree: &Tree<'_>, head: usize, tokens: &Range<usize>) -> Option<bool> {
    let mut commas = (head..tokens.end).filter(|&at| tree.key(at) == ",");
    let Some(first) = commas.next() else { return Some(false) };
    let (last, within) = (commas.next_back().unwrap_or(first), |at: &usize| tokens.contains(at));
    if let Some(other) = tree.child(head, Relation::Appos).filter(within) {
        let is_named = (tree[head].upos == Upos::Propn) != (tree[other].upos == Upos::Propn);
        let is_closed = tree.nodes.get(tokens.end).is_none_or(|next| next.upos == Upos::Punct);
        let is_list = tree.key(tokens.end + 1) == "and" || tree.key(tokens.end + 2) == "and";
        let is_nested = tree[head].relation == Relation::Nmod;
        return (is_named && !is_nested && first == last && is_closed && !is_list).then_some(true);
    }
    let has_verb = (first..tokens.end).any(|at| tree[at].upos == Upos::Verb);
    let is_item = |at: usize| tree[at].relation == Relation::Conj;
    let is_list = (last..tokens.end).any(|at| tree[at].penn == Penn::Cc)
        && (first..tokens.end).filter(|&at| is_item(at)).count() > 1;
    (is_list && !has_verb).then_some(false)
}

/// Whether a run of nouns may hold a verb that was tagged as one: *Australia love sharks*.
fn may_hide_verb(tree: &Tree<'_>, tokens: &Range<usize>) -> bool {
    let penn = |at: usize| tokens.contains(&at).then(|| tree[at].penn);
    // "Saw a duck swim".
    let takes_verb = is_one_of(tree.key(tokens.start.wrapping_sub(1)), TAKE_BARE_VERB);
    let ends_in_two =
        tokens.len() > 1 && tokens.clone().rev().take(2).all(|at| penn(at) == Some(Penn::Nn));
    // "Until the water returns" has no other verb.
    let opens =
        |at: usize| is_one_of(tree.key(at), "until when if as because while where before after ,");
    let mut clause =
        (tokens.end..tree.len()).take_while(|&at| !opens(at) && tree[at].penn != Penn::Cc);
    let lacks_verb = tokens.len() > 1
        && (penn(tokens.end - 2), penn(tokens.end - 1)) == (Some(Penn::Nn), Some(Penn::Nns))
        && (tokens.start == 0 || opens(tokens.start - 1))
        && tree[tokens.start].upos == Upos::Det
        && !clause.any(|at| tree[at].penn.is_finite());
    takes_verb && ends_in_two
        || lacks_verb
        || tree.key(tokens.end - 1) == "upside"
        || tokens.clone().any(|at| {
            matches!(
                (penn(at), penn(at + 1), penn(at + 2)),
                (Some(Penn::Nnp), Some(Penn::Nn), Some(Penn::Nns))
                    | (Some(Penn::Nns), Some(Penn::Nn | Penn::Nns | Penn::Jj), _)
            )
        })
}
