//! What a search for fillers needs that is quicker to work out than to store.

use std::sync::OnceLock;

use edu_text_core::lookup_key;

use super::level::Level;
use super::trie::{Trie, with_trie};
use super::{NgramModel, UNKNOWN};
use crate::math::{Mass, max};

#[derive(Clone, Copy, Default)]
pub(super) struct Bigram {
    pub(super) first: u32,
    node: u32,
    pub(super) weight: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Trigram {
    pub(super) first: u32,
    pub(super) node: u32,
    third: u32,
}

pub(super) struct FillerIndex {
    /// Each token's own weight, or minus infinity if it is not a word.
    pub(super) own: Vec<f32>,
    /// Worked out when first asked for.
    unigrams: OnceLock<Unigrams>,
    /// Grouped by their second word.
    bigrams: Vec<Bigram>,
    bigram_starts: Vec<usize>,
    /// For each second word, sorted by their third. They are gathered when first asked for.
    trigrams: Vec<OnceLock<Vec<Trigram>>>,
}

/// How words stand by their own weights alone.
pub(super) struct Unigrams {
    /// The words, by falling weight.
    pub(super) ranked: Vec<u32>,
    /// The highest weight.
    shift: f32,
    /// Each token's part in the total and the moment of a [`Mass`] with that shift.
    parts: Vec<[f64; 2]>,
    all_parts: [f64; 2],
}

impl Unigrams {
    fn new(own: &[f32]) -> Self {
        let mut ranked: Vec<u32> =
            (0..own.len() as u32).filter(|&id| own[id as usize].is_finite()).collect();
        radsort::sort_by_key(&mut ranked, |&id| -own[id as usize]);
        let shift = max(own);
        let part = |&weight: &f32| {
            let shifted = f64::from(weight - shift).max(-500.0);
            [shifted.exp(), shifted * shifted.exp()]
        };
        let parts: Vec<_> = own.iter().map(part).collect();
        let all_parts = [0, 1].map(|i| parts.iter().map(|part| part[i]).sum());
        Self { ranked, shift, parts, all_parts }
    }

    /// The mass of all words, when those in `touched` have these `scores` and the rest their own.
    #[inline(never)]
    pub(super) fn mass(&self, touched: &[u32], scores: &[f32]) -> Mass {
        let less = |[total, moment]: [f64; 2], &id: &u32| {
            let [its_total, its_moment] = self.parts[id as usize];
            [total - its_total, moment - its_moment]
        };
        let [total, moment] = touched.iter().fold(self.all_parts, less);
        Mass::of(scores).join(Mass { shift: self.shift, total: total.max(0.0), moment })
    }
}

impl FillerIndex {
    pub(super) fn new(model: &NgramModel) -> Self {
        let is_word =
            |token: &str| token.starts_with(char::is_alphabetic) && lookup_key(token) == token;
        let own: Vec<f32> = ((0..).zip(model.tokens()).zip(model.trie.unigrams()))
            .map(
                |((id, token), weight)| {
                    if id == UNKNOWN || is_word(token) { weight.get() } else { f32::NEG_INFINITY }
                },
            )
            .collect();
        let (bigrams, bigram_starts) = with_trie!(model.trie, |trie| transpose(&trie, own.len()));
        let trigrams = vec![OnceLock::new(); own.len()];
        Self { own, unigrams: OnceLock::new(), bigrams, bigram_starts, trigrams }
    }

    pub(super) fn unigrams(&self) -> &Unigrams {
        self.unigrams.get_or_init(|| Unigrams::new(&self.own))
    }

    pub(super) fn bigrams_ending_in(&self, word: u32) -> &[Bigram] {
        match self.bigram_starts.get(word as usize..) {
            Some(&[start, end, ..]) => &self.bigrams[start..end],
            _ => &[],
        }
    }

    /// The trigrams of `level` that end in these two words.
    pub(super) fn trigrams_ending_in<const WIDTH: usize>(
        &self,
        level: &Level<'_, WIDTH>,
        second: u32,
        third: u32,
    ) -> &[Trigram] {
        let gather = || {
            let mut all = Vec::new();
            for &Bigram { first, node, .. } in self.bigrams_ending_in(second) {
                // Only a damaged file has families that overlap, and so more than this in all.
                let family =
                    level.nodes(level.branches.family(node as usize)).take(level.len() - all.len());
                all.extend(family.map(|(node, third)| Trigram { first, node: node as u32, third }));
            }
            radsort::sort_by_key(&mut all, |trigram| trigram.third);
            all.shrink_to_fit();
            all
        };
        let Some(all) = self.trigrams.get(second as usize).map(|all| all.get_or_init(gather))
        else {
            return &[];
        };
        let from = &all[all.partition_point(|trigram| trigram.third < third)..];
        &from[..from.partition_point(|trigram| trigram.third == third)]
    }
}

/// Sorts the bigrams by their second word, and gives where each word's start.
fn transpose<const WIDTH: usize>(
    trie: &Trie<'_, WIDTH>,
    words: usize,
) -> (Vec<Bigram>, Vec<usize>) {
    let Some(level) = trie.levels().first() else { return Default::default() };
    let all = || level.nodes(0..level.len()).filter(|&(_, second)| (second as usize) < words);
    let mut starts = vec![0; words + 2];
    all().for_each(|(_, second)| starts[second as usize + 2] += 1);
    for word in 1..starts.len() {
        starts[word] += starts[word - 1];
    }

    let mut bigrams = vec![Bigram::default(); starts[words + 1]];
    let (mut first, mut family_end) = (0, level.branches.start(1));
    for (node, second) in all() {
        while node >= family_end && first + 1 < words {
            first += 1;
            family_end = level.branches.start(first + 1);
        }
        let place = &mut starts[second as usize + 1];
        bigrams[*place] =
            Bigram { first: first as u32, node: node as u32, weight: level.weight(node) };
        *place += 1;
    }
    (bigrams, starts)
}
