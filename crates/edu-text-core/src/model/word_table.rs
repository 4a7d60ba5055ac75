use bytes::Bytes;

use super::{ModelError, ModelFile};
use crate::table::{self, Table, fingerprint};
use crate::{Entry, lookup_key};

/// `N` bytes for each of some words, read in place. A document's words are found in it without
/// their text being read again.
///
/// ```
/// use edu_text_core::Document;
/// use edu_text_core::model::WordTable;
///
/// let table = WordTable::new([("red", [1]), ("Green", [2])]);
/// let document = Document::new("Green tea")?;
/// assert_eq!(table.get(document.words()[0].entry()), Some([2]));
/// assert_eq!(table.get_word("tea"), None);
/// # Ok::<(), edu_text_core::TooLong>(())
/// ```
#[derive(Clone)]
pub struct WordTable<const N: usize> {
    pilots: Bytes,
    slots: Bytes,
}

impl<const N: usize> WordTable<N> {
    /// A table of these words. Of several with one [`lookup_key`], the first is kept.
    pub fn new(words: impl IntoIterator<Item = (impl AsRef<str>, [u8; N])>) -> Self {
        let keyed: Vec<_> = words
            .into_iter()
            .map(|(word, bytes)| (lookup_key(word.as_ref()).into_owned(), bytes))
            .collect();
        let (pilots, slots) = table::build(keyed.iter().map(|(key, bytes)| (key.as_str(), *bytes)));
        Self { pilots: pilots.into(), slots: slots.into() }
    }

    /// Reads the table that [`Self::sections`] put in a file.
    ///
    /// # Errors
    ///
    /// If the table's sections are missing, or do not hold `N` bytes for each word.
    pub fn read(file: &ModelFile) -> Result<Self, ModelError> {
        let (pilots, slots) = (file.section("word-pilots")?, file.section("word-slots")?);
        Table::<N>::new(&pilots, &slots).ok_or(ModelError::Malformed("word-slots"))?;
        Ok(Self { pilots, slots })
    }

    /// The sections to give to [`ModelFile::write`].
    pub fn sections(&self) -> [(&'static str, &[u8]); 2] {
        [("word-pilots", &self.pilots), ("word-slots", &self.slots)]
    }

    /// The bytes of a word that has been looked up already.
    #[inline]
    pub fn get(&self, entry: Entry) -> Option<[u8; N]> {
        Table::new(&self.pilots, &self.slots)?.get(entry.fingerprint())
    }

    /// [`Self::get`] for many words of one text, with zeros for each that is not in the table.
    #[doc(hidden)]
    #[inline]
    pub fn reader(&self) -> impl Fn(Entry) -> [u8; N] {
        let table = Table::new(&self.pilots, &self.slots);
        move |entry| table.map_or([0; N], |table| table.get_or_zeros(entry.fingerprint()))
    }

    /// The bytes of a word, in any letter case.
    pub fn get_word(&self, word: &str) -> Option<[u8; N]> {
        Table::new(&self.pilots, &self.slots)?.get(fingerprint(&lookup_key(word)))
    }
}

impl<const N: usize> std::fmt::Debug for WordTable<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WordTable").finish_non_exhaustive()
    }
}
