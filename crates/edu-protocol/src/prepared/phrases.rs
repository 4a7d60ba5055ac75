//! Finds quotations from the text.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::words::Token;

/// So many words in a row from the text are a quotation.
const QUOTED_WORDS: usize = 5;

/// The runs of words that could be copied from a text, each with the first sentence to have it.
#[derive(Default)]
pub(crate) struct Phrases {
    runs: FxHashMap<u64, usize>,
    /// Bit n is set if a sentence has only n words.
    short_lengths: u32,
}

impl Phrases {
    pub fn add(&mut self, tokens: &[Token<'_>], sentence: usize) {
        let length = tokens.len().clamp(2, QUOTED_WORDS);
        self.short_lengths |= 1 << length;
        for run in stems(tokens).windows(length) {
            self.runs.entry(FxBuildHasher.hash_one(run)).or_insert(sentence);
        }
    }

    /// Whether each token is part of a run from the sentences up to `target`.
    pub fn quoted(&self, tokens: &[Token<'_>], target: usize) -> Vec<bool> {
        let (stems, mut quoted) = (stems(tokens), vec![false; tokens.len()]);
        for length in (2..=QUOTED_WORDS).filter(|length| self.short_lengths >> length & 1 == 1) {
            for (start, run) in stems.windows(length).enumerate() {
                if self.runs.get(&FxBuildHasher.hash_one(run)).is_some_and(|&at| at <= target) {
                    quoted[start..start + length].fill(true);
                }
            }
        }
        quoted
    }
}

fn stems(tokens: &[Token<'_>]) -> Vec<u64> {
    tokens.iter().map(|token| token.stem).collect()
}
