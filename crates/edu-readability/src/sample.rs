//! Finds repeated words within samples of fixed size, so that the share of them does not grow
//! with the length of the text.

use edu_text_core::Word;

/// The sample size that Spache's formula was made for.
pub(crate) const SAMPLE_WORDS: usize = 100;

const SLOTS: usize = 256;
/// Fingerprints are made odd, so none is this.
const EMPTY: u64 = 0;

/// The distinct words of one sample, which has at most [`SAMPLE_WORDS`].
pub(crate) struct SeenWords([u64; SLOTS]);

impl SeenWords {
    pub(crate) fn new() -> Self {
        Self([EMPTY; SLOTS])
    }

    /// Adds a word, and says whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, word: &Word) -> bool {
        let fingerprint = word.entry().fingerprint() | 1;
        let mut slot = (fingerprint >> 56) as usize;
        while self.0[slot] != EMPTY && self.0[slot] != fingerprint {
            slot = (slot + 1) % SLOTS;
        }
        std::mem::replace(&mut self.0[slot], fingerprint) == EMPTY
    }
}
