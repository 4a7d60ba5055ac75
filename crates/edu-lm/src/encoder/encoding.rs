//! A text or a pair of texts as word pieces.

use std::ops::Range;

use edu_lm_runtime::{Branch, Sequence};
use edu_text_core::Document;

use super::tokenizer::Tokenizer;
use crate::Error;

/// A word piece: a word, part of one, a mark, or a special token such as `[CLS]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Its id in the model's vocabulary.
    pub id: u32,
    /// 0 in the first text, and 1 in the second of a pair.
    pub segment: usize,
    /// Its bytes in that text. A special token or a lone space has none.
    pub range: Range<usize>,
}

/// The input of an [`Encoder`](crate::Encoder): a text or a pair of texts, as word pieces.
///
/// ```
/// # #[cfg(feature = "english-encoder")] {
/// let encoding = edu_lm::Encoder::english().tokenize("An aardvark dug.")?;
/// // `[CLS]` and "An" come first, and the rare word is several pieces.
/// let rows = encoding.rows(0, 3..11);
/// assert!(rows.start == 2 && rows.len() > 1);
/// # }
/// # Ok::<(), edu_lm::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Encoding {
    pieces: Vec<Piece>,
    branches: Vec<Branch>,
}

impl Encoding {
    pub(super) fn new(
        tokenizer: &Tokenizer,
        first: &str,
        second: Option<&str>,
    ) -> Result<Self, Error> {
        let split = |text: &str| -> Result<(Vec<_>, Vec<_>), Error> {
            Ok(tokenizer.pieces(&Document::new(text)?, 0..text.len(), true)?.into_iter().unzip())
        };
        let (first, second) = (split(first)?, second.map(split).transpose()?);
        let Sequence { ids, first_segment, .. } =
            tokenizer.sequence(&first.0, second.as_ref().map(|(ids, _)| ids.as_slice()));
        let piece = |(at, id)| Piece { id, segment: usize::from(at >= first_segment), range: 0..0 };
        let mut pieces: Vec<_> = ids.into_iter().enumerate().map(piece).collect();
        let second = second.unwrap_or_default().1;
        for (start, ranges) in [(1, first.1), (pieces.len() - 1 - second.len(), second)] {
            pieces[start..].iter_mut().zip(ranges).for_each(|(piece, range)| piece.range = range);
        }
        Ok(Self { pieces, branches: Vec::new() })
    }

    /// Adds a branch in place of some rows, or else as a second text, and gives its rows. It adds
    /// none of more than `most` pieces.
    #[cfg(feature = "english-encoder")]
    pub(super) fn add_branch(
        &mut self,
        tokenizer: &Tokenizer,
        text: &str,
        replaces: Option<Range<usize>>,
        most: usize,
    ) -> Option<Range<usize>> {
        let length = self.branches.first().map_or(self.pieces.len(), |it| it.tokens.start);
        let mut ids = tokenizer.ids(&Document::new(text).ok()?, 0..text.len(), true).ok()?;
        ids.extend(replaces.is_none().then_some(tokenizer.special.separator));
        let replaces = (ids.len() <= most).then_some(replaces.unwrap_or(length..length))?;
        let tokens = self.pieces.len()..self.pieces.len() + ids.len();
        self.pieces.extend(ids.into_iter().map(|id| Piece { id, segment: 1, range: 0..0 }));
        self.branches.push(Branch { tokens: tokens.clone(), replaces });
        Some(tokens)
    }

    /// The pieces, with the special ones. Each has a row of the token vectors.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The pieces that overlap some bytes of the first text (segment 0) or of the second.
    pub fn rows(&self, segment: usize, bytes: Range<usize>) -> Range<usize> {
        let overlaps = |Piece { segment: own, range, .. }: &Piece| {
            *own == segment && range.start.max(bytes.start) < range.end.min(bytes.end)
        };
        let first = self.pieces.iter().position(overlaps).unwrap_or(0);
        first..self.pieces.iter().rposition(overlaps).map_or(0, |last| last + 1)
    }

    pub(super) fn sequence(&self) -> Sequence {
        Sequence {
            ids: self.pieces.iter().map(|piece| piece.id).collect(),
            first_segment: self.pieces.partition_point(|piece| piece.segment == 0),
            wanted: (0..self.pieces.len()).collect(),
            branches: self.branches.clone(),
        }
    }
}
