use std::fmt;
use std::ops::Range;

use crate::segment::{self, Names, WordScanner};
use crate::{English, Language, TooLong, Word, lookup_key};

/// The longest text that is analysed: 256 MiB, about 45 million words.
pub const MAX_TEXT_BYTES: usize = 256 << 20;

pub(crate) fn check_length(text: &str) -> Result<(), TooLong> {
    TooLong::check("a text", text.len(), MAX_TEXT_BYTES)
}

/// The part that a paragraph plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParagraphKind {
    /// Running text.
    Prose,
    /// A line marked with `#`, or a short unpunctuated one with more text after it.
    Heading,
    /// An item with a bullet, number or letter. The marker is in no sentence.
    ListItem,
}

/// A run of one or more sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paragraph {
    bytes: Range<u32>,
    sentences: Range<u32>,
    kind: ParagraphKind,
}

impl Paragraph {
    /// Its bytes in the text.
    pub fn range(&self) -> Range<usize> {
        widen(&self.bytes)
    }

    /// Its part of [`Document::sentences`].
    pub fn sentences(&self) -> Range<usize> {
        widen(&self.sentences)
    }

    /// The part that it plays.
    pub fn kind(&self) -> ParagraphKind {
        self.kind
    }
}

/// A run of one or more words, with its punctuation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    bytes: Range<u32>,
    words: Range<u32>,
}

impl Sentence {
    /// Its bytes in the text.
    #[inline]
    pub fn range(&self) -> Range<usize> {
        widen(&self.bytes)
    }

    /// Its part of [`Document::words`].
    #[inline]
    pub fn words(&self) -> Range<usize> {
        widen(&self.words)
    }
}

/// A text, cut into paragraphs, sentences and words. All ranges are UTF-8 bytes of the text.
///
/// ```
/// use edu_text_core::{Document, ParagraphKind};
///
/// let text = "Tides\n\nThe moon pulls on the\nsea. The water rises.";
/// let document = Document::new(text)?;
/// assert_eq!(document.paragraphs()[0].kind(), ParagraphKind::Heading);
///
/// let last = &document.sentences()[2];
/// assert_eq!(&text[last.range()], "The water rises.");
/// let stems: Vec<_> = document.words()[last.words()].iter().map(|w| document.stem(w)).collect();
/// assert_eq!(stems, ["the", "water", "rise"]);
/// # Ok::<(), edu_text_core::TooLong>(())
/// ```
#[derive(Clone)]
pub struct Document<'a> {
    text: &'a str,
    language: &'a dyn Language,
    paragraphs: Vec<Paragraph>,
    sentences: Vec<Sentence>,
    words: Vec<Word>,
}

impl<'a> Document<'a> {
    /// Analyses English text.
    pub fn new(text: &'a str) -> Result<Self, TooLong> {
        Self::with_language(text, English::embedded())
    }

    /// Analyses text in another language, or English with your own words or abbreviations.
    pub fn with_language(text: &'a str, language: &'a dyn Language) -> Result<Self, TooLong> {
        check_length(text)?;
        let mut paragraphs = Vec::new();
        let mut sentences = Vec::with_capacity(text.len() / 64);
        let mut words = Vec::with_capacity(text.len() / 5 + 4);
        let (mut scanner, mut names) = (WordScanner::new(text, language), Names::default());
        segment::paragraphs(text, language, |block| {
            let first_sentence = sentences.len();
            segment::sentences(text, block.body..block.range.end, language, |range| {
                let first_word = words.len();
                scanner.scan_sentence(range.clone(), &mut words);
                names.mark_sentence(text, &mut words, first_word);
                if words.len() > first_word {
                    let words = narrow(first_word..words.len());
                    sentences.push(Sentence { bytes: narrow(range), words });
                }
            });
            if sentences.len() > first_sentence {
                let sentences = narrow(first_sentence..sentences.len());
                paragraphs.push(Paragraph {
                    bytes: narrow(block.range),
                    sentences,
                    kind: block.kind,
                });
            }
        });
        names.settle(&mut words);
        Ok(Self { text, language, paragraphs, sentences, words })
    }

    /// The text, unchanged.
    #[inline]
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The language that it was analysed as.
    pub fn language(&self) -> &'a dyn Language {
        self.language
    }

    /// Its paragraphs, in order.
    #[inline]
    pub fn paragraphs(&self) -> &[Paragraph] {
        &self.paragraphs
    }

    /// Its sentences, in order.
    #[inline]
    pub fn sentences(&self) -> &[Sentence] {
        &self.sentences
    }

    /// Its words, in order.
    #[inline]
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// The lower-case stem of one of this document's words.
    pub fn stem(&self, word: &Word) -> String {
        let key = lookup_key(self.text.get(word.range()).unwrap_or_default());
        self.language.stem(&key).into_owned()
    }
}

impl fmt::Debug for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentences = self.sentences.iter().map(|sentence| &self.text[sentence.range()]);
        f.write_str("Document ")?;
        f.debug_list().entries(sentences).finish()
    }
}

fn narrow(range: Range<usize>) -> Range<u32> {
    range.start as u32..range.end as u32
}

#[inline]
fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
