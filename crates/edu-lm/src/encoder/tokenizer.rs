//! Turns analysed text into a model's word pieces, and puts the special ones around them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use edu_lm_runtime::Sequence;
use edu_text_core::{Document, lookup_key};
use serde::{Deserialize, Serialize};

use super::architecture::Architecture;
use crate::Error;
use crate::token::{for_each_span, plain_mark, unwrapped};

/// A subword vocabulary.
pub(crate) trait Splitter: Send + Sync {
    /// The id and the bytes of each piece. Only a word that follows a space is marked as starting.
    fn split(&self, text: &str) -> Result<Vec<(u32, Range<usize>)>, Error>;
}

/// The ids of the special pieces.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Special {
    pub(crate) classifier: u32,
    pub(crate) separator: u32,
    pub(crate) mask: u32,
    /// RoBERTa has two separators between a pair of texts.
    pub(crate) doubles_separator: bool,
}

impl Special {
    pub(super) fn is_within(self, vocabulary: usize) -> bool {
        (self.classifier.max(self.separator).max(self.mask) as usize) < vocabulary
    }
}

#[derive(Clone)]
pub(crate) struct Tokenizer {
    splitter: Arc<dyn Splitter>,
    pub(crate) special: Special,
    /// The most pieces in a sequence, with the special ones.
    pub(crate) limit: usize,
    /// ALBERT was trained only on pairs. In a short text with no second segment, adjacent masks
    /// lose all sight of their context; an empty segment prevents that.
    pub(super) expects_pair: bool,
}

impl Tokenizer {
    pub(crate) fn new(splitter: Arc<dyn Splitter>, special: Special, sizes: &Architecture) -> Self {
        let limit = sizes.positions - sizes.first_position;
        Self { splitter, special, limit, expects_pair: sizes.shares_layer }
    }

    /// The pieces of some bytes, each with its source. They follow a space if `starts_word`, or if
    /// the bytes begin with one: punctuation that touches a gap does not.
    pub(crate) fn pieces(
        &self,
        document: &Document<'_>,
        bytes: Range<usize>,
        starts_word: bool,
    ) -> Result<Vec<(u32, Range<usize>)>, Error> {
        let mut plain = Plain::default();
        if starts_word {
            plain.push(' ', bytes.start..bytes.start);
        }
        plain.extend(document, bytes);
        let mut pieces = self.splitter.split(plain.text.trim_end())?;
        pieces.iter_mut().for_each(|(_, range)| *range = plain.source(range.clone()));
        Ok(pieces)
    }

    /// [`Self::pieces`], without their sources.
    pub(crate) fn ids(
        &self,
        document: &Document<'_>,
        bytes: Range<usize>,
        starts_word: bool,
    ) -> Result<Vec<u32>, Error> {
        Ok(self.pieces(document, bytes, starts_word)?.into_iter().map(|(id, _)| id).collect())
    }

    /// One text or a pair, with every position wanted.
    pub(crate) fn sequence(&self, first: &[u32], second: Option<&[u32]>) -> Sequence {
        let Special { classifier, separator, doubles_separator, .. } = self.special;
        let mut ids = [&[classifier], first, &[separator]].concat();
        let first_segment = ids.len();
        if let Some(second) = second {
            ids.extend(doubles_separator.then_some(separator).iter().chain(second));
            ids.push(separator);
        }
        Sequence { wanted: (0..ids.len()).collect(), ids, first_segment, branches: Vec::new() }
    }
}

/// Text on one line, with plain marks, and with its capitals.
#[derive(Default)]
struct Plain {
    text: String,
    /// For each byte, the character of the document that it came from.
    sources: Vec<Range<usize>>,
}

impl Plain {
    fn extend(&mut self, document: &Document<'_>, bytes: Range<usize>) {
        let mut start = bytes.start;
        for_each_span(document, bytes, |typed, kind| {
            match kind.map(|_| unwrapped(typed, document.language())) {
                Some(Cow::Owned(word)) => {
                    word.chars().for_each(|c| self.push(c, start..start + typed.len()));
                }
                _ => (typed.char_indices())
                    .for_each(|(at, c)| self.push(c, start + at..start + at + c.len_utf8())),
            }
            start += typed.len();
        });
    }

    fn push(&mut self, typed: char, mut source: Range<usize>) {
        match plain_mark(typed) {
            '…' => self.text.push_str("..."),
            '-' if self.text.ends_with('-') => {
                self.text.replace_range(self.text.len() - 1.., "—");
                source.start = self.sources.pop().map_or(source.start, |first| first.start);
            }
            c if c.is_whitespace() && self.text.ends_with(' ') => {}
            c if c.is_whitespace() => self.text.push(' '),
            // Invisible characters have no key.
            c if !c.is_ascii() && lookup_key(c.encode_utf8(&mut [0; 4])).is_empty() => {}
            c => self.text.push(c),
        }
        self.sources.resize(self.text.len(), source);
    }

    /// The source of some bytes, without the space before them. A lone space has an empty one.
    fn source(&self, bytes: Range<usize>) -> Range<usize> {
        let start = bytes.start + usize::from(self.text.as_bytes().get(bytes.start) == Some(&b' '));
        let start = self.sources.get(start).map_or(0, |first| first.start);
        let last = self.sources.get(bytes.end.wrapping_sub(1));
        start..last.map_or(start, |last| last.end.max(start))
    }
}
