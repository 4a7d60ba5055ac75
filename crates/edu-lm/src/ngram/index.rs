//! What a search for fillers needs that is quicker to work out than to store.

use edu_text_core::lookup_key;

use super::trie::{Trie, with_trie};
use super::{NgramModel, UNKNOWN};
use crate::math::{Mass, max};

#[derive(Clone, Copy, Default)]
pub(super) struct Bigram {
    pub(super) first: u32,
    pub(super) node: u32,
    /// The [`signature`]s of the words that follow it in a trigram, joined.
    pub(super) followers: u32,
}

/// One bit for a word, which it shares with a thirty-second of the others.
pub(super) fn signature(word: u32) -> u32 {
    1 << (word % u32::BITS)
}

pub(super) struct FillerIndex {
    /// Each token's own weight, or minus infinity if it is not a word.
    pub(super) own: Vec<f32>,
    /// The words, by falling own weight.
    pub(super) ranked: Vec<u32>,
    /// The highest own weight.
    shift: f32,
    /// Each token's part in the total and the moment of a [`Mass`] with that shift.
    parts: Vec<[f64; 2]>,
    all_parts: [f64; 2],
    /// Grouped by their second word.
    bigrams: Vec<Bigram>,
    bigram_starts: Vec<usize>,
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
        let mut ranked: Vec<u32> =
            (0..own.len() as u32).filter(|&id| own[id as usize].is_finite()).collect();
        ranked.sort_by(|&a, &b| own[b as usize].total_cmp(&own[a as usize]));
        let shift = max(&own);
        let part = |&weight: &f32| {
            let shifted = f64::from(weight - shift).max(-500.0);
            [shifted.exp(), shifted * shifted.exp()]
        };
        let parts: Vec<_> = own.iter().map(part).collect();
        let all_parts = [0, 1].map(|i| parts.iter().map(|part| part[i]).sum());
        let (bigrams, bigram_starts) = with_trie!(model.trie, |trie| transpose(&trie, own.len()));
        Self { own, ranked, shift, parts, all_parts, bigrams, bigram_starts }
    }

    pub(super) fn bigrams_ending_in(&self, word: u32) -> &[Bigram] {
        match self.bigram_starts.get(word as usize..) {
            Some(&[start, end, ..]) => &self.bigrams[start..end],
            _ => &[],
        }
    }

    /// The mass of all words, when those in `touched` have these `scores` and the rest their own.
    pub(super) fn mass(&self, touched: &[u32], scores: &[f32]) -> Mass {
        let [mut total, mut moment] = self.all_parts;
        for &id in touched {
            let [its_total, its_moment] = self.parts[id as usize];
            total -= its_total;
            moment -= its_moment;
        }
        Mass::of(scores).join(Mass { shift: self.shift, total: total.max(0.0), moment })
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
    let trigrams = trie.levels().get(1).copied().unwrap_or_default();
    let (mut first, mut family_end, mut next_trigram) = (0, level.branches.start(1), 0);
    for (node, second) in all() {
        while node >= family_end && first + 1 < words {
            first += 1;
            family_end = level.branches.start(first + 1);
        }
        let family = next_trigram..trigrams.branches.start(node + 1).max(next_trigram);
        next_trigram = family.end;
        let followers = trigrams.nodes(family).fold(0, |bits, (_, word)| bits | signature(word));
        let place = &mut starts[second as usize + 1];
        bigrams[*place] = Bigram { first: first as u32, node: node as u32, followers };
        *place += 1;
    }
    (bigrams, starts)
}
