//! Where a text's blocks are, and what each is.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::document::{check_length, narrow, widen};
use crate::{Language, OutOfRange, TooLong, segment};

/// The part that a block of text plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ParagraphKind {
    /// Running text, callouts and sidebars included.
    Prose,
    /// A line marked with `#`, or a short unpunctuated one with sentences after it.
    Heading,
    /// An item of a list. Its bullet, number or letter is in no sentence.
    ListItem,
    /// A stanza, with a line break after each line.
    Verse,
    /// A table, with a row on each line.
    Table,
    /// The caption of a picture or table.
    Caption,
    /// A block of program code.
    Code,
    /// A displayed formula.
    Maths,
    /// A footnote, an endnote or an entry in a list of references.
    Note,
    /// Front or back matter: a byline, contents, a licence or an index.
    Matter,
}

impl ParagraphKind {
    /// Whether it is part of the body text: prose, a heading, a list item or verse.
    #[inline]
    pub fn is_body(self) -> bool {
        matches!(self, Self::Prose | Self::Heading | Self::ListItem | Self::Verse)
    }
}

/// A paragraph, stanza, table or other block of a text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    pub(crate) bytes: Range<u32>,
    pub(crate) body: u32,
    pub(crate) kind: ParagraphKind,
}

impl Block {
    /// A block of these bytes, with no marker.
    #[inline]
    pub fn new(kind: ParagraphKind, range: Range<usize>) -> Self {
        let bytes = narrow(range);
        Self { body: bytes.start, bytes, kind }
    }

    /// Says that its first `length` bytes are a marker, such as `## ` or `3. `.
    #[must_use]
    #[inline]
    pub fn with_marker(self, length: usize) -> Self {
        let body = narrow(0..self.range().start.saturating_add(length)).end;
        Self { body, ..self }
    }

    /// Its bytes in the text, marker included.
    #[inline]
    pub fn range(&self) -> Range<usize> {
        widen(&self.bytes)
    }

    /// Its bytes after the marker.
    #[inline]
    pub fn body(&self) -> Range<usize> {
        self.body as usize..self.bytes.end as usize
    }

    /// The part that it plays.
    #[inline]
    pub fn kind(&self) -> ParagraphKind {
        self.kind
    }
}

/// A text's blocks, and the inline code and maths in them. A file reader knows these from the
/// markup, and [`Layout::of`] infers them from plain text.
///
/// ```
/// use edu_text_core::{Block, Document, English, Layout, ParagraphKind, Passage};
///
/// let text = "Figure one. Otters swim.";
/// let mut layout = Layout::default();
/// layout.blocks.push(Block::new(ParagraphKind::Caption, 0..11));
/// layout.blocks.push(Block::new(ParagraphKind::Prose, 12..24));
/// let document = Document::with_layout(text, &layout, English::embedded())?;
/// assert_eq!(Passage::from(&document).prose_words().count(), 2);
/// # Ok::<(), edu_text_core::LayoutError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layout {
    /// The blocks, in order. Text outside them is not analysed.
    pub blocks: Vec<Block>,
    /// The bytes of each piece of inline code or maths, in order. Each is read as one word.
    pub literals: Vec<Range<usize>>,
}

/// Why a text and its [`Layout`] could not be analysed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// The text is over the limit.
    #[error(transparent)]
    TooLong(#[from] TooLong),
    /// The layout is not of this text.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
}

impl Layout {
    /// Infers the layout of plain text.
    ///
    /// # Errors
    ///
    /// If the text is over [`MAX_TEXT_BYTES`](crate::MAX_TEXT_BYTES).
    pub fn of(text: &str, language: &dyn Language) -> Result<Self, TooLong> {
        check_length(text)?;
        Ok(segment::layout(text, language))
    }

    /// Finds what markup often leaves as plain paragraphs: headings, verse, captions, bylines,
    /// lists of references, and Project Gutenberg's header and licence.
    ///
    /// # Errors
    ///
    /// If the text is too long, or the blocks overlap, are out of order or do not fit the text.
    pub fn infer_kinds(&mut self, text: &str, language: &dyn Language) -> Result<(), LayoutError> {
        self.check(text)?;
        segment::split_at_line_breaks(text, &mut self.blocks, language);
        segment::infer_kinds(text, &mut self.blocks, language);
        Ok(())
    }

    pub(crate) fn check(&self, text: &str) -> Result<(), LayoutError> {
        check_length(text)?;
        let are_cuts = |cuts: &mut dyn Iterator<Item = usize>| {
            let mut last = 0;
            cuts.fold(true, |holds, cut| {
                holds && text.is_char_boundary(cut) && std::mem::replace(&mut last, cut) <= cut
            })
        };
        let blocks = self.blocks.iter();
        let is_sound =
            are_cuts(&mut blocks.flat_map(|it| [it.range().start, it.body().start, it.body().end]))
                && are_cuts(&mut self.literals.iter().flat_map(|it| [it.start, it.end]));
        let rule = "ranges of whole characters of the text, in order and not overlapping";
        Ok(OutOfRange::unless(is_sound, "a layout", rule)?)
    }
}
