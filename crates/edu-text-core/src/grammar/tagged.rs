use std::borrow::Cow;
use std::ops::Range;

use super::{Morphology, Parse, Penn, Tagger, Upos, parser};
use crate::Document;

/// A syntactic word or a punctuation mark, with its tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    start: u32,
    end: u32,
    upos: Upos,
    penn: Penn,
    pub(super) word: parser::Word,
}

impl Token {
    pub(super) fn new(range: Range<usize>, upos: Upos, penn: Penn, word: parser::Word) -> Self {
        Self { start: range.start as u32, end: range.end as u32, upos, penn, word }
    }

    /// Its bytes in the text.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Its universal part of speech.
    pub fn upos(&self) -> Upos {
        self.upos
    }

    /// Its Penn Treebank tag.
    pub fn penn(&self) -> Penn {
        self.penn
    }
}

/// A document's tokens. Tokens are named by their index in [`Self::tokens`] throughout.
///
/// ```
/// use edu_text_core::Document;
///
/// let document = Document::new("Mice eat. They're hungry.")?;
/// let tagged = document.tag();
/// let lemmas: Vec<_> = tagged.sentence_tokens(1).map(|token| tagged.lemma(token)).collect();
/// assert_eq!(lemmas, ["they", "be", "hungry", "."]);
/// assert_eq!(tagged.tokens_in(0..4), 0..1);
/// # Ok::<(), edu_text_core::TooLong>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tagged<'d> {
    document: &'d Document<'d>,
    pub(super) tagger: &'d Tagger,
    tokens: Vec<Token>,
    sentences: Vec<Range<usize>>,
}

impl Document<'_> {
    /// Cuts the document into tokens and tags them, with the embedded [`Tagger`].
    pub fn tag(&self) -> Tagged<'_> {
        Tagger::english().tag(self)
    }
}

impl<'d> Tagged<'d> {
    pub(super) fn new(
        document: &'d Document<'d>,
        tagger: &'d Tagger,
        tokens: Vec<Token>,
        sentences: Vec<Range<usize>>,
    ) -> Self {
        Self { document, tagger, tokens, sentences }
    }

    /// The document that was tagged.
    pub fn document(&self) -> &'d Document<'d> {
        self.document
    }

    /// Every token in order, list markers included.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The tokens of one of the document's sentences; none if there is no such sentence.
    pub fn sentence_tokens(&self, sentence: usize) -> Range<usize> {
        self.sentences.get(sentence).cloned().unwrap_or_default()
    }

    /// The tokens that overlap some bytes of the text, such as a word's.
    pub fn tokens_in(&self, bytes: Range<usize>) -> Range<usize> {
        let first = self.tokens.partition_point(|token| token.range().end <= bytes.start);
        first..first + self.tokens[first..].partition_point(|token| token.range().start < bytes.end)
    }

    /// The bytes that a run of tokens covers; none if it is empty or out of range.
    pub fn bytes_of(&self, tokens: Range<usize>) -> Range<usize> {
        let tokens = self.tokens.get(tokens).unwrap_or_default();
        tokens.first().zip(tokens.last()).map_or(0..0, |(a, z)| a.range().start..z.range().end)
    }

    /// The text that a run of tokens covers.
    pub fn text_of(&self, tokens: Range<usize>) -> &'d str {
        &self.document.text()[self.bytes_of(tokens)]
    }

    /// The text of one token; empty if there is no such token.
    pub fn word(&self, token: usize) -> &'d str {
        self.text_of(token..token.saturating_add(1))
    }

    /// A token's dictionary form, from the embedded [`Morphology`].
    pub fn lemma(&self, token: usize) -> Cow<'d, str> {
        Morphology::english().lemma_in(self, token)
    }

    /// Works out the structure of one of the document's sentences, if there is such a sentence.
    pub fn parse(&self, sentence: usize) -> Option<Parse<'_>> {
        Some(Parse::new(self, self.sentences.get(sentence)?.clone()))
    }
}
