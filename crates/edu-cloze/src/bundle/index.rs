//! An index from words to the sentences of a corpus.

use std::fmt;

use edu_text_core::model::{Bytes, Card, Format, ModelError, ModelFile};
use edu_text_core::support::{one_line, without_ligatures};
use edu_text_core::{Document, Passage, TooLong, WordKind, lookup_key};
use rustc_hash::FxHashMap;

use crate::{Error, Slot};

/// The lengths of the sentences that are kept, in words.
pub(super) const SENTENCE_WORDS: std::ops::RangeInclusive<usize> = 4..=40;
const LONGEST_SENTENCE_BYTES: usize = 1000;
/// A very common word lists only its first sentences: at least 6,000 of them.
const LONGEST_LIST_BYTES: usize = 32 << 10;

/// A corpus's sentences, found by word. It holds their text, and can be saved.
///
/// ```
/// use edu_cloze::{SentenceFilter, SentenceIndex};
///
/// let index = SentenceIndex::new(["Otters live in the river. They swim in the river all day."])?;
/// let index = SentenceIndex::from_bytes(index.file().as_bytes().to_vec()).unwrap();
/// let found = index.contexts("river", &SentenceFilter::default())?;
/// assert_eq!((found.len(), &*found[0].text), (1, "Otters live in the river."));
/// # Ok::<(), edu_cloze::Error>(())
/// ```
#[derive(Clone)]
pub struct SentenceIndex {
    file: ModelFile,
    /// The sentences, each ending in a line break.
    text: Bytes,
    /// Each word's place in `postings`.
    words: fst::Map<Bytes>,
    /// For each word: the steps from the end of one of its sentences to the end of the next, as
    /// LEB128, and then a zero.
    postings: Bytes,
}

impl SentenceIndex {
    /// The kind and version of a saved index.
    pub const FORMAT: Format = Format { kind: "sentence-index", version: 1 };

    /// Indexes some texts. [`IndexBuilder`] takes them one at a time.
    ///
    /// # Errors
    ///
    /// If the texts have no usable sentence, or are over the size limits.
    pub fn new(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let mut builder = IndexBuilder::default();
        for text in texts {
            builder.add(&Document::new(text.as_ref())?)?;
        }
        builder.build()
    }

    /// Loads a saved index, with the checks of [`ModelFile::open`].
    ///
    /// # Errors
    ///
    /// If the file is damaged, holds something else or comes from a later release.
    pub fn from_bytes(bytes: impl Into<Bytes>) -> Result<Self, ModelError> {
        let index = Self::from_file(ModelFile::open(bytes, Self::FORMAT)?)?;
        index.words.as_fst().verify().map_err(|_| ModelError::Malformed("words"))?;
        Ok(index)
    }

    /// The index's file, for saving.
    pub fn file(&self) -> &ModelFile {
        &self.file
    }

    /// Where each sentence with this key ends.
    pub(super) fn ends(&self, key: &str) -> Vec<u32> {
        let postings =
            self.words.get(key).and_then(|at| self.postings.get(usize::try_from(at).ok()?..));
        let (mut ends, mut end, mut shift) = (Vec::new(), 0_u32, 0);
        for &byte in postings.unwrap_or_default().iter().take_while(|&&byte| byte != 0) {
            end = end.wrapping_add(u32::from(byte & 0x7f).wrapping_shl(shift));
            shift = if byte < 0x80 { 0 } else { (shift + 7) % 35 };
            ends.extend((byte < 0x80).then_some(end));
        }
        ends
    }

    pub(super) fn sentence_ending(&self, end: u32) -> Option<&str> {
        str::from_utf8(self.text.get(..end as usize)?.rsplit(|&byte| byte == b'\n').next()?).ok()
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let words =
            fst::Map::new(file.section("words")?).map_err(|_| ModelError::Malformed("words"))?;
        Ok(Self { text: file.section("text")?, postings: file.section("postings")?, words, file })
    }
}

impl fmt::Debug for SentenceIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SentenceIndex").field("words", &self.words.len()).finish_non_exhaustive()
    }
}

/// Builds a [`SentenceIndex`] from a stream of texts, keeping English sentences of 4 to 40 words.
#[derive(Default)]
pub struct IndexBuilder {
    text: String,
    /// By the fingerprint of the word.
    lists: FxHashMap<u64, List>,
}

struct List {
    key: Box<str>,
    last_end: u32,
    steps: Vec<u8>,
}

impl IndexBuilder {
    /// The most text that one index holds.
    pub const MAX_BYTES: usize = 2 << 30;

    /// Adds the sentences of a text's prose.
    ///
    /// # Errors
    ///
    /// If the index would be over [`Self::MAX_BYTES`].
    pub fn add<'d>(&mut self, passage: impl Into<Passage<'d>>) -> Result<(), Error> {
        for sentence in Slot::gappable_sentences(passage.into()) {
            let (document, written) = (sentence.document(), sentence.text());
            if !SENTENCE_WORDS.contains(&sentence.words().len())
                || written.len() > LONGEST_SENTENCE_BYTES
            {
                continue;
            }
            TooLong::check("one index", self.text.len() + written.len(), Self::MAX_BYTES)?;
            if written.bytes().all(|byte| (b' '..0x80).contains(&byte)) && !written.contains("  ") {
                self.text += written;
            } else {
                self.text += &one_line(&without_ligatures(written));
            }
            let end = self.text.len() as u32;
            self.text.push('\n');
            let words = sentence.words().iter();
            for word in words.filter(|word| word.kind() == WordKind::Letters && !word.is_name()) {
                let list = self.lists.entry(word.entry().fingerprint()).or_insert_with(|| List {
                    key: lookup_key(&document.text()[word.range()]).into(),
                    last_end: 0,
                    steps: Vec::new(),
                });
                if list.steps.len() >= LONGEST_LIST_BYTES {
                    continue;
                }
                let mut step = end - std::mem::replace(&mut list.last_end, end);
                while step > 0 {
                    list.steps.push(step as u8 & 0x7f | if step > 0x7f { 0x80 } else { 0 });
                    step >>= 7;
                }
            }
        }
        Ok(())
    }

    /// The finished index.
    ///
    /// # Errors
    ///
    /// If no usable sentence was added.
    pub fn build(self) -> Result<SentenceIndex, Error> {
        if self.text.is_empty() {
            return Err(Error::EmptyCorpus);
        }
        let mut lists: Vec<_> = self.lists.into_values().collect();
        lists.sort_unstable_by(|a, b| (&a.key, b.steps.len()).cmp(&(&b.key, a.steps.len())));
        lists.dedup_by(|a, b| a.key == b.key);
        let mut postings = Vec::with_capacity(lists.iter().map(|list| list.steps.len() + 1).sum());
        let places = lists.into_iter().map(|List { key, steps, .. }| {
            let at = postings.len() as u64;
            postings.extend(steps.into_iter().chain([0]));
            (key.into_boxed_bytes(), at)
        });
        let words = fst::Map::from_iter(places).expect("the keys are sorted and distinct");
        let sections = [
            ("text", self.text.as_bytes()),
            ("words", words.as_fst().as_bytes()),
            ("postings", &postings),
        ];
        let file =
            ModelFile::write(SentenceIndex::FORMAT, &Card::named("Sentence index"), &sections);
        Ok(SentenceIndex::from_file(file).expect("the sections were just written"))
    }
}

impl fmt::Debug for IndexBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IndexBuilder").field("words", &self.lists.len()).finish_non_exhaustive()
    }
}
