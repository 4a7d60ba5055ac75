//! What the encoder sees of each token: rows of its embedding table.

use edu_text_core::grammar::Relation;
use edu_text_core::model::WordTable;

use crate::tree::{Node, Tree};

/// The first rows of a token describe its spelling, and the rest its place in the sentence.
pub(super) const SPELLING_ROWS: usize = 2;
pub(super) type Rows = [u32; 15];

const ENDINGS: usize = 2048;
/// Only this many of the commonest words are told apart as heads and as prepositions.
const COMMON_WORDS: usize = 1500;
const TAGS: usize = 64;
const RELATIONS: usize = 40;
/// How many values each feature has, after the word itself.
const SIZES: [usize; 14] = [
    ENDINGS,
    TAGS,
    2 * RELATIONS,
    8,
    12,
    TAGS,
    RELATIONS,
    2 * RELATIONS,
    2 * RELATIONS,
    COMMON_WORDS,
    COMMON_WORDS,
    12,
    12,
    12,
];

/// The row of an unknown word. Known words follow it, commonest first.
pub(super) const UNKNOWN_WORD: u32 = {
    let (mut sum, mut at) = (0, 0);
    while at < SIZES.len() {
        sum += SIZES[at];
        at += 1;
    }
    sum as u32
};

/// All numbers are one word.
pub(super) fn spelling<'n>(node: &'n Node<'_>) -> &'n str {
    match &*node.key {
        "“" | "”" | "''" => "\"",
        "—" | "–" => "--",
        key if key.bytes().any(|byte| byte.is_ascii_digit()) => "0",
        key => key,
    }
}

/// Each token's rows. `rank` gives a spelling's place among the known words, from 1, or 0.
pub(super) fn rows(tree: &Tree<'_>, mut rank: impl FnMut(&str) -> usize) -> Vec<Rows> {
    let ranks: Vec<usize> = tree.nodes.iter().map(|node| rank(spelling(node))).collect();
    let common = |token: Option<usize>| {
        token.map(|token| ranks[token]).filter(|&rank| rank < COMMON_WORDS).unwrap_or(0)
    };
    let mut openers = vec![None; tree.len()];
    for (token, node) in tree.nodes.iter().enumerate().rev() {
        if let (Some(head), Relation::Case | Relation::Mark) = (node.head, node.relation) {
            openers[head] = Some(token);
        }
    }
    let sided = |token: usize| {
        2 * tree[token].relation as usize + usize::from(tree[token].head > Some(token))
    };
    let scale = |count: usize| (count * count + 1).ilog2() as usize;

    let token_rows = |(token, node): (usize, &Node<'_>)| {
        let path: Vec<usize> = tree.path_up(token).collect();
        let below_root = |steps: usize| path.len().checked_sub(steps + 1).map(|at| path[at]);
        let ending = spelling(node).bytes().rev().take(3);
        let values = [
            ending.fold(0, |hash, byte| hash * 131 + usize::from(byte)) % ENDINGS,
            node.penn as usize,
            sided(token),
            usize::from(node.text.starts_with(char::is_uppercase))
                + 2 * usize::from(node.is_word() && !tree.opens_word(token)),
            path.len(),
            node.head.map_or(TAGS, |head| tree[head].penn as usize),
            node.head.map_or(RELATIONS, |head| tree[head].relation as usize),
            below_root(1).map_or(0, sided),
            below_root(2).map_or(0, sided),
            common(node.head),
            common(path.iter().find_map(|&above| openers[above])),
            scale(node.subtree.len()),
            scale(token),
            scale(tree.len() - token),
        ];
        let (mut rows, mut first) = ([UNKNOWN_WORD + ranks[token] as u32; 15], 0);
        for ((row, value), size) in rows[1..].iter_mut().zip(values).zip(SIZES) {
            *row = (first + value.min(size - 1)) as u32;
            first += size;
        }
        rows
    };
    tree.nodes.iter().enumerate().map(token_rows).collect()
}

pub(super) fn rank_in(words: &WordTable<2>, spelling: &str) -> usize {
    words.get_word(spelling).map_or(0, |rank| u16::from_le_bytes(rank).into())
}
