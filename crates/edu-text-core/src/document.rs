use std::fmt;
use std::ops::Range;

use crate::segment::{self, Names, WordScanner};
use crate::support::overlapping;
#[cfg(feature = "english")]
use crate::{English, FamiliarTerms};
use crate::{Language, Layout, LayoutError, ParagraphKind, TooLong, Word, lookup_key};

/// The longest text that is analysed: 256 MiB, about 45 million words.
pub const MAX_TEXT_BYTES: usize = 256 << 20;

pub(crate) fn check_length(text: &str) -> Result<(), TooLong> {
    TooLong::check("a text", text.len(), MAX_TEXT_BYTES)
}

/// A sentence's claim to be prose. A passage's prose is its sentences with the best claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Prose,
    /// A list item or verse that is not made of sentences.
    Fragment,
    Heading,
    /// Never prose.
    Apparatus,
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
    kind: ParagraphKind,
    pub(crate) standing: Standing,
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

    /// The kind of its paragraph.
    #[inline]
    pub fn kind(&self) -> ParagraphKind {
        self.kind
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
    literals: Vec<Range<usize>>,
    #[cfg(feature = "grammar")]
    pub(crate) grammar: crate::grammar::Cache<'a>,
}

impl<'a> Document<'a> {
    /// Analyses English text.
    ///
    /// # Errors
    ///
    /// If the text is over [`MAX_TEXT_BYTES`].
    #[cfg(feature = "english")]
    pub fn new(text: &'a str) -> Result<Self, TooLong> {
        Self::with_language(text, English::embedded())
    }

    /// Analyses text in another language, or English with your own words or abbreviations.
    ///
    /// # Errors
    ///
    /// If the text is over [`MAX_TEXT_BYTES`].
    pub fn with_language(text: &'a str, language: &'a dyn Language) -> Result<Self, TooLong> {
        Ok(Self::analyse(text, &Layout::of(text, language)?, language))
    }

    /// Analyses text whose blocks are known, as they are from a file's markup.
    ///
    /// # Errors
    ///
    /// If the text is too long, or the blocks overlap, are out of order or do not fit the text.
    pub fn with_layout(
        text: &'a str,
        layout: &Layout,
        language: &'a dyn Language,
    ) -> Result<Self, LayoutError> {
        layout.check(text)?;
        Ok(Self::analyse(text, layout, language))
    }

    pub(crate) fn analyse(text: &'a str, layout: &Layout, language: &'a dyn Language) -> Self {
        let Layout { blocks, literals } = layout;
        let mut paragraphs = Vec::with_capacity(blocks.len());
        let mut sentences = Vec::with_capacity(text.len() / 64);
        let mut words = Vec::with_capacity(text.len() / 5 + 4);
        let (mut scanner, mut names) =
            (WordScanner::new(text, literals, language), Names::default());
        for block in blocks {
            let (first_sentence, first_word, kind) = (sentences.len(), words.len(), block.kind());
            segment::sentences(text, block, literals, language, |range| {
                let first = words.len();
                scanner.scan_sentence(range.clone(), &mut words);
                names.mark_sentence(text, &mut words, first);
                if words.len() > first {
                    let (bytes, words) = (narrow(range), narrow(first..words.len()));
                    sentences.push(Sentence { bytes, words, kind, standing: Standing::Prose });
                }
            });
            let standing = segment::standing(text, block, words.len() - first_word);
            if standing != Standing::Prose {
                sentences[first_sentence..].iter_mut().for_each(|it| it.standing = standing);
                names.disregard(first_word..words.len());
            }
            if sentences.len() > first_sentence {
                let sentences = narrow(first_sentence..sentences.len());
                paragraphs.push(Paragraph { bytes: block.bytes.clone(), sentences, kind });
            }
        }
        names.settle(&mut words);
        language.revise_names(text, &mut words);
        Self {
            text,
            language,
            paragraphs,
            sentences,
            words,
            literals: literals.clone(),
            #[cfg(feature = "grammar")]
            grammar: Default::default(),
        }
    }

    /// Counts the uses of these terms as well-known names: they are never hard words, and add
    /// little to a grade.
    #[must_use]
    #[cfg(feature = "english")]
    pub fn with_familiar(mut self, terms: &FamiliarTerms) -> Self {
        self.sentences.iter().for_each(|sentence| terms.mark(&mut self.words[sentence.words()]));
        self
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

    /// The bytes of each piece of inline code or maths, in order.
    pub fn literals(&self) -> &[Range<usize>] {
        &self.literals
    }

    /// The indices of the sentences that overlap some bytes.
    pub fn sentences_in(&self, bytes: Range<usize>) -> Range<usize> {
        overlapping(&self.sentences, bytes, Sentence::range)
    }

    /// The indices of the words that overlap some bytes.
    pub fn words_in(&self, bytes: Range<usize>) -> Range<usize> {
        overlapping(&self.words, bytes, Word::range)
    }

    /// The index of the sentence that holds a byte, if one does.
    pub fn sentence_at(&self, byte: usize) -> Option<usize> {
        self.sentences_in(byte..byte.saturating_add(1)).next()
    }

    /// The index of the word that holds a byte, if one does.
    pub fn word_at(&self, byte: usize) -> Option<usize> {
        self.words_in(byte..byte.saturating_add(1)).next()
    }

    /// The index of the paragraph that holds the sentence of this index.
    pub fn paragraph_of(&self, sentence: usize) -> Option<usize> {
        overlapping(&self.paragraphs, sentence..sentence.saturating_add(1), Paragraph::sentences)
            .next()
    }

    /// The paragraph whose first sentence has this index, if there is one.
    pub fn paragraph_opened_by(&self, sentence: usize) -> Option<&Paragraph> {
        let paragraph = &self.paragraphs[self.paragraph_of(sentence)?];
        (paragraph.sentences().start == sentence).then_some(paragraph)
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

/// A place past every text stays past it.
#[inline]
pub(crate) fn narrow(range: Range<usize>) -> Range<u32> {
    let narrow = |at| u32::try_from(at).unwrap_or(u32::MAX);
    narrow(range.start)..narrow(range.end)
}

#[inline]
pub(crate) fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
