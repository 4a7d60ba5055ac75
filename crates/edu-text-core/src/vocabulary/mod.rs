mod builder;
mod common;
mod entry;

use std::fmt;
use std::sync::LazyLock;

use bytes::Bytes;
use fst::automaton::{Automaton, Str};
use fst::{IntoStreamer, Streamer};
use zerocopy::FromBytes;

pub use builder::{VocabularyBuilder, VocabularyError};
pub(crate) use common::CommonWords;
pub use entry::{Cefr, Entry, WordFacts, WordFlags};

use crate::lookup_key;
use crate::model::{Format, ModelError, ModelFile};

/// Words and what is known about them, read in place from a model file.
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
    ids: fst::Map<Bytes>,
    entries: Bytes,
    pilots: Bytes,
    slots: Bytes,
}

impl Vocabulary {
    /// The kind and version of a vocabulary's model file.
    pub const FORMAT: Format = Format { kind: "vocabulary", version: 1 };

    /// The embedded English vocabulary.
    pub fn english() -> &'static Self {
        static BYTES: &[u8] = include_bytes!("../../models/vocabulary.model");
        static ENGLISH: LazyLock<Vocabulary> = LazyLock::new(|| {
            ModelFile::open_embedded(BYTES, Vocabulary::FORMAT)
                .and_then(Vocabulary::from_file)
                .expect("the embedded vocabulary is checked by a test")
        });
        &ENGLISH
    }

    /// Loads a saved vocabulary, with the checks of [`ModelFile::open`].
    pub fn from_bytes(bytes: impl Into<Bytes>) -> Result<Self, ModelError> {
        let vocabulary = Self::from_file(ModelFile::open(bytes, Self::FORMAT)?)?;
        vocabulary.ids.as_fst().verify().map_err(|_| ModelError::Malformed("words"))?;
        Ok(vocabulary)
    }

    /// The model file, for saving or for its card.
    pub fn file(&self) -> &ModelFile {
        &self.file
    }

    /// How many words are listed.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether no word is listed.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// Finds a word by its [`lookup_key`], so in any letter case.
    pub fn get(&self, word: &str) -> Option<Entry> {
        self.get_key(&lookup_key(word))
    }

    /// The words that begin with `prefix`, as lookup keys in byte order.
    pub fn starting_with(&self, prefix: &str) -> impl Iterator<Item = (String, Entry)> + use<> {
        let prefix = lookup_key(prefix);
        let mut stream = self.ids.search(Str::new(&prefix).starts_with()).into_stream();
        let mut found = Vec::new();
        while let Some((word, id)) = stream.next() {
            found.extend(self.entry(id).map(|entry| (String::from_utf8_lossy(word).into(), entry)));
        }
        found.into_iter()
    }

    /// Finds a word that is a lookup key already.
    #[inline]
    pub(crate) fn get_key(&self, key: &str) -> Option<Entry> {
        common::pack(key)
            .and_then(|packed| self.common_words().get(packed))
            .or_else(|| self.entry(self.ids.get(key)?))
    }

    #[inline]
    pub(crate) fn common_words(&self) -> CommonWords<'_> {
        CommonWords::new(&self.pilots, &self.slots)
    }

    fn entry(&self, id: u64) -> Option<Entry> {
        let entries = <[Entry]>::ref_from_bytes(&self.entries).ok()?;
        entries.get(usize::try_from(id).ok()?).copied()
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let ids =
            fst::Map::new(file.section("words")?).map_err(|_| ModelError::Malformed("words"))?;
        let entries = file.section("entries")?;
        if ids.len().checked_mul(size_of::<Entry>()) != Some(entries.len()) {
            return Err(ModelError::Malformed("entries"));
        }
        let (pilots, slots) = (file.section("pilots")?, file.section("slots")?);
        Ok(Self { file, ids, entries, pilots, slots })
    }
}

impl fmt::Debug for Vocabulary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Vocabulary").field("len", &self.len()).finish_non_exhaustive()
    }
}
