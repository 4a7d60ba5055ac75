mod builder;
mod entry;

use std::fmt;

pub use builder::{VocabularyBuilder, VocabularyError};
use bytes::Bytes;
pub(crate) use entry::PackedFacts;
pub use entry::{Cefr, Entry, WordFacts, WordFlags};
use fst::automaton::{Automaton, Str};
use fst::{IntoStreamer, Streamer};

use crate::lookup_key;
use crate::model::{Format, ModelError, ModelFile};
use crate::table::{Table, fingerprint, packed_fingerprint};

/// Words and what is known about them, read in place from a model file. An fst holds the
/// spellings, for prefix search, and a perfect hash table holds each word's [`Entry`].
///
/// ```
/// use edu_text_core::{Cefr, Vocabulary};
///
/// let english = Vocabulary::english();
/// let banana = english.get("Banana").unwrap();
/// assert_eq!((banana.syllables(), banana.cefr()), (3, Some(Cefr::A1)));
/// assert!(english.starting_with("banan").any(|(word, _)| word == "bananas"));
/// ```
#[derive(Clone)]
pub struct Vocabulary {
    file: ModelFile,
    words: fst::Set<Bytes>,
    pilots: Bytes,
    slots: Bytes,
}

impl Vocabulary {
    /// The kind and version of a vocabulary's model file.
    pub const FORMAT: Format = Format { kind: "vocabulary", version: 1 };

    /// The embedded English vocabulary.
    #[cfg(feature = "english")]
    pub fn english() -> &'static Self {
        crate::embedded!(Vocabulary, edu_text_english::VOCABULARY)
    }

    crate::file_methods!(|file| {
        let vocabulary = Self::from_file(file)?;
        vocabulary.words.as_fst().verify().map_err(|_| ModelError::Malformed("words"))?;
        Ok(vocabulary)
    });

    /// How many words are listed.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether no word is listed.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Finds a word by its [`lookup_key`], so in any letter case.
    pub fn get(&self, word: &str) -> Option<Entry> {
        self.get_key(&lookup_key(word))
    }

    /// The words that begin with `prefix`, as lookup keys in byte order.
    pub fn starting_with(&self, prefix: &str) -> impl Iterator<Item = (String, Entry)> + use<> {
        let prefix = lookup_key(prefix);
        let mut stream = self.words.search(Str::new(&prefix).starts_with()).into_stream();
        let mut found = Vec::new();
        while let Some(word) = stream.next() {
            let word = String::from_utf8_lossy(word);
            found.extend(self.get_key(&word).map(|entry| (word.into_owned(), entry)));
        }
        found.into_iter()
    }

    /// Finds a word that is a lookup key already.
    #[doc(hidden)]
    #[inline]
    pub fn get_key(&self, key: &str) -> Option<Entry> {
        let fingerprint = fingerprint(key);
        self.table().get(fingerprint).map(|it| Entry::new(fingerprint, PackedFacts::from_bytes(it)))
    }

    /// Finds lookup keys of 1 to 16 bytes, each given as a little-endian number.
    #[doc(hidden)]
    #[inline]
    pub fn packed_reader(&self) -> impl Fn(u128) -> Option<Entry> {
        let table = self.table();
        move |key| {
            let fingerprint = packed_fingerprint(key);
            table.get(fingerprint).map(|it| Entry::new(fingerprint, PackedFacts::from_bytes(it)))
        }
    }

    #[inline]
    pub(crate) fn table(&self) -> Table<'_, { PackedFacts::BYTES }> {
        Table::new(&self.pilots, &self.slots).expect("the table was checked when it was loaded")
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let words =
            fst::Set::new(file.section("words")?).map_err(|_| ModelError::Malformed("words"))?;
        let (pilots, slots) = (file.section("pilots")?, file.section("slots")?);
        Table::<{ PackedFacts::BYTES }>::new(&pilots, &slots)
            .ok_or(ModelError::Malformed("slots"))?;
        Ok(Self { file, words, pilots, slots })
    }
}

impl fmt::Debug for Vocabulary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Vocabulary").field("len", &self.len()).finish_non_exhaustive()
    }
}
