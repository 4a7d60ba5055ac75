//! The ages and CEFR levels that the embedded vocabulary gave words when models were of version 1.
//!
//! Such a model's weights mean nothing on other ages, so it reads words through this frozen table.

use std::sync::LazyLock;

use edu_text_core::support::as_chunks;
use edu_text_core::{Cefr, Document, Entry, Vocabulary, Word};

/// The age of a word that had none.
const UNKNOWN_AGE: f32 = 13.0;

#[derive(Clone, Copy)]
pub(crate) struct FormerFacts {
    pub age: f32,
    pub cefr: Option<Cefr>,
}

/// Sorted, big-endian records of 40 bits: the top 29 of a word's fingerprint, 8 for its age in
/// tenths of a year, and 3 for the number of its CEFR level or 0.
pub(crate) struct FormerWords(&'static [[u8; 5]]);

impl std::fmt::Debug for FormerWords {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FormerWords").finish_non_exhaustive()
    }
}

impl FormerWords {
    /// Only the loaders of stored models call this, so other programs do not link the table.
    pub fn embedded() -> &'static Self {
        static WORDS: LazyLock<FormerWords> =
            LazyLock::new(|| FormerWords(as_chunks(edu_readability_english::WORD_FACTS_1).0));
        &WORDS
    }

    /// The facts of a word of `document`. Those that the user's own vocabulary gave it stand.
    pub fn of(&self, word: &Word, document: &Document<'_>) -> FormerFacts {
        let (entry, embedded) = (word.entry(), Vocabulary::english());
        let spelling = &document.text()[word.range()];
        let is_embedded = std::ptr::eq(
            document.language().vocabulary().file().as_bytes(),
            embedded.file().as_bytes(),
        );
        let former = |entry: Option<Entry>, spelling| match entry {
            Some(entry) if !is_embedded && embedded.get(spelling) != Some(entry) => FormerFacts {
                age: entry.age_of_acquisition().unwrap_or(UNKNOWN_AGE),
                cefr: entry.cefr(),
            },
            _ => self.of_embedded(entry),
        };
        if entry.is_listed() {
            return former(Some(entry), spelling);
        }
        // A compound is as hard as its hardest part, and a possessive as its base.
        let parts = spelling.split(['-', '‐', '‑', '/']).map(|part| {
            let base = part.split(['\'', '’']).next().unwrap_or(part);
            former(document.language().vocabulary().get(base), base)
        });
        let harder = |a: FormerFacts, b: FormerFacts| FormerFacts {
            age: a.age.max(b.age),
            cefr: a.cefr.zip(b.cefr).map(|(a, b)| a.max(b)),
        };
        parts.reduce(harder).unwrap_or(self.of_embedded(None))
    }

    /// The facts of a word with this entry in the embedded vocabulary, or with none.
    pub fn of_embedded(&self, entry: Option<Entry>) -> FormerFacts {
        let number = |&[a, b, c, d, e]: &[u8; 5]| u64::from_be_bytes([0, 0, 0, a, b, c, d, e]);
        let find = |entry: Entry| {
            self.0.binary_search_by_key(&(entry.fingerprint() >> 35), |it| number(it) >> 11).ok()
        };
        match entry.and_then(find).map(|at| number(&self.0[at])) {
            Some(record) => FormerFacts {
                age: f32::from((record >> 3) as u8) * 0.1,
                cefr: Cefr::from_number(record as u8 & 7),
            },
            None => FormerFacts { age: UNKNOWN_AGE, cefr: None },
        }
    }
}
