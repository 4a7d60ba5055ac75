use std::ops::Range;

use edu_text_core::{Document, Sentence, Unreadable, Word};

/// A run of whole sentences in a [`Document`]: what a model grades.
///
/// ```
/// use edu_readability::{Document, Passage};
///
/// let document = Document::new("It rained. The river rose. We left.")?;
/// assert_eq!(Passage::new(&document, 1..3).text(), "The river rose. We left.");
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Passage<'d> {
    document: &'d Document<'d>,
    first: usize,
    end: usize,
}

impl<'d> Passage<'d> {
    /// The sentences with these indices, as far as the document has them.
    pub fn new(document: &'d Document<'d>, sentences: Range<usize>) -> Self {
        let end = sentences.end.min(document.sentences().len());
        Self { document, first: sentences.start.min(end), end }
    }

    /// The document that it is part of.
    pub fn document(self) -> &'d Document<'d> {
        self.document
    }

    /// The indices of its sentences in the document.
    pub(crate) fn sentence_indices(self) -> Range<usize> {
        self.first..self.end
    }

    /// Its sentences.
    pub fn sentences(self) -> &'d [Sentence] {
        &self.document.sentences()[self.sentence_indices()]
    }

    /// Its words.
    pub fn words(self) -> &'d [Word] {
        &self.document.words()[self.span(Sentence::words)]
    }

    /// Checks that there is English in it to grade.
    pub fn check_language(self) -> Result<(), Unreadable> {
        self.document.check_language_of(self.span(Sentence::words))
    }

    /// Its bytes in the document's text.
    pub fn range(self) -> Range<usize> {
        self.span(Sentence::range)
    }

    /// Its part of the document's text.
    pub fn text(self) -> &'d str {
        &self.document.text()[self.range()]
    }

    fn span(self, of: fn(&Sentence) -> Range<usize>) -> Range<usize> {
        let sentences = self.sentences();
        sentences.first().zip(sentences.last()).map_or(0..0, |(a, z)| of(a).start..of(z).end)
    }
}

impl<'d> From<&'d Document<'d>> for Passage<'d> {
    fn from(document: &'d Document<'d>) -> Self {
        Self::new(document, 0..usize::MAX)
    }
}
