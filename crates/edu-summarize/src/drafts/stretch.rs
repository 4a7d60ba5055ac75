//! Where a run of a sentence's words may stop, and still be a whole phrase.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Relation, Upos};
use edu_text_core::support::is_one_of;

use super::LONGEST_PHRASE;
use super::nouns::is_printable;
use crate::faithful::{has_amount, is_limited};
use crate::lexicon::Class;
use crate::tree::Tree;

/// The whole stretches that begin at `start` and are governed by `head`, shortest first.
pub(super) fn stretches<'t>(
    tree: &'t Tree<'t>,
    start: usize,
    head: usize,
) -> impl Iterator<Item = Range<usize>> + 't {
    let last = tree.len().min(start + LONGEST_PHRASE);
    let ends = (start + 1..=last).take_while(move |&end| {
        let has_referent = tree[end - 1].relation == Relation::Nsubj
            && tree[end - 1].is_pronoun()
            && (head + 1..end - 1).any(|at| tree[at].is_noun());
        (has_referent || may_hold(tree, end - 1))
            && (end <= head + 1 || !opens_next_clause(tree, end - 1))
    });
    ends.map(move |end| start..end).filter(move |it| it.end > head && is_whole(tree, it, head))
}

/// Whether a token makes sense with no sentence before it.
pub(super) fn may_hold(tree: &Tree<'_>, token: usize) -> bool {
    let node = &tree[token];
    let leans = match &*node.key {
        "," | "such" | "another" | "same" | "so" => true,
        "there" => node.penn == Penn::Rb,
        "that" => node.penn == Penn::Dt,
        "well" => tree.key(token.wrapping_sub(1)) == "as" && tree.key(token + 1) != "as",
        "too" => tree.nodes.get(token + 1).is_none_or(|next| !next.is_word()),
        "own" => false,
        key if node.is_pronoun() => node.penn == Penn::Prp && !key.contains("sel"),
        _ => node.is(Class::POINTER | Class::CONNECTIVE),
    };
    is_printable(tree, token) && !leans
}

/// Whether nothing more of its clause follows a stretch that ends here.
pub(super) fn is_closed(tree: &Tree<'_>, end: usize) -> bool {
    let Some(next) = tree.nodes.get(end) else { return true };
    match &*next.key {
        "," => end + 1 == tree.len() || !continues_list(tree, end),
        "." | "!" | ";" | ":" => true,
        _ => tree.is_dash(end) || opens_next_clause(tree, end),
    }
}

fn continues_list(tree: &Tree<'_>, comma: usize) -> bool {
    let item = tree[comma].head.filter(|&head| head > comma);
    let is_item = |at: usize| tree[at].relation == Relation::Conj && tree.finite_verb(at).is_none();
    item.is_some_and(is_item)
        || tree[comma - 1].upos == Upos::Adj && tree[comma + 1].upos == Upos::Adj
}

/// The *and* before another verb.
fn opens_next_clause(tree: &Tree<'_>, token: usize) -> bool {
    let joined = tree[token].head.filter(|&head| head > token && tree[token].penn == Penn::Cc);
    joined.is_some_and(|head| tree.finite_verb(head).is_some() || tree[head].upos == Upos::Verb)
        && tree.key(token) != "or"
}

fn is_whole(tree: &Tree<'_>, tokens: &Range<usize>, head: usize) -> bool {
    use Relation::{Ccomp, Compound, Fixed, Flat, Iobj, Obj, Xcomp};
    let (end, last) = (tokens.end, &tree[tokens.end - 1]);
    let is_closed = is_closed(tree, end);
    let is_last_word = match last.upos {
        Upos::Noun | Upos::Propn => is_closed || !last.is(Class::EMPTY | Class::QUANTITY),
        Upos::Adj => is_closed && !is_one_of(tree.key(end.wrapping_sub(2)), "a an the"),
        Upos::Num | Upos::Sym => is_closed,
        Upos::Adv => !last.is(Class::NEGATOR | Class::HEDGE) && (is_closed || end == head + 2),
        Upos::Verb => is_closed || last.is(Class::COMPLETE),
        Upos::Pron => last.penn != Penn::PrpPossessive && last.relation != Relation::Nsubj,
        _ => last.penn == Penn::Rp,
    };
    let leads_on = (head + 1..end).any(|at| tree[at].head.is_some_and(|own| own >= end));
    let lacks_complement = (head..end).flat_map(|at| tree.children(at)).any(|child| {
        child >= end
            && matches!(tree[child].relation, Obj | Iobj | Xcomp | Ccomp | Flat | Fixed | Compound)
    });
    is_last_word && !leads_on && !lacks_complement && (is_closed || may_stop(tree, tokens, head))
}

/// Whether a stretch can do without the phrase or clause that follows it.
fn may_stop(tree: &Tree<'_>, tokens: &Range<usize>, head: usize) -> bool {
    let next = &tree[tokens.end];
    let opens_part = matches!(next.upos, Upos::Adp | Upos::Sconj | Upos::Adv | Upos::Verb)
        || matches!(next.penn, Penn::To | Penn::Wdt | Penn::Wp | Penn::Wrb)
        || next.upos == Upos::Det
            && tree.nodes.get(tokens.end + 1).is_some_and(|it| it.is(Class::TIME));
    let has_place = (head..tokens.end).any(|at| tree[at].upos == Upos::Adp);
    opens_part
        && !is_one_of(&next.key, "of than per if unless except ago away apart only")
        && next.penn != Penn::Rp
        && !next.penn.is_finite()
        && (has_place || !tree[head].is(Class::INCOMPLETE | Class::PLACING))
        && !has_amount(tree, tokens.clone())
        && !is_limited(tree, tokens.clone())
}
