//! Finds repeated words within samples of fixed size, so that the share of them does not grow
//! with the length of the text.

use edu_text_core::Word;

/// The sample size that Spache's formula was made for.
pub(crate) const SAMPLE_WORDS: usize = 100;

const SLOTS: usize = 256;

/// The distinct words of one sample, which has at most [`SAMPLE_WORDS`].
pub(crate) struct SeenWords([Option<u32>; SLOTS]);

impl SeenWords {
    pub(crate) fn new() -> Self {
        Self([None; SLOTS])
    }

    /// Adds a word, and says whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, word: &Word) -> bool {
        let fingerprint = word.entry().fingerprint();
        let mut slot = (fingerprint.wrapping_mul(0x9e37_79b1) >> 24) as usize;
        while self.0[slot].is_some_and(|other| other != fingerprint) {
            slot = (slot + 1) % SLOTS;
        }
        self.0[slot].replace(fingerprint).is_none()
    }
}
