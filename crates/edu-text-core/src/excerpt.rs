//! The text that an exercise shows of a passage.

use std::ops::Range;

use crate::key::{is_ligature, without_ligatures};
use crate::{Exercise, ExerciseError, Gap, Passage};

/// A passage without its tables, code, notes and the like, and with its ligatures as letters.
///
/// ```
/// use edu_text_core::support::Excerpt;
/// use edu_text_core::{Document, Gap};
///
/// let document = Document::new("We lit a ﬁre.\n\nFigure 1. The camp\n\nIt grew.")?;
/// let exercise = Excerpt::of((&document).into()).exercise([Gap::new(9..14)])?;
/// assert_eq!(exercise.text(), "We lit a fire.\n\nIt grew.");
/// assert_eq!(exercise.gaps()[0].range, 9..13);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Excerpt {
    text: String,
    /// Where each copied run begins in the document, and here.
    runs: Vec<(usize, usize)>,
}

impl Excerpt {
    /// Copies a passage, with the marker that opens it.
    pub fn of(passage: Passage<'_>) -> Self {
        let (source, Range { mut start, end }) = (passage.document().text(), passage.outer_range());
        let mut excerpt = Self { text: String::with_capacity(end - start), runs: Vec::new() };
        let (mut body_end, mut is_cut) = (start, false);
        for paragraph in passage.paragraphs() {
            let own = paragraph.paragraph_range();
            if !paragraph.sentences()[0].kind().is_body() {
                is_cut = true;
                continue;
            }
            if std::mem::take(&mut is_cut) {
                excerpt.copy(source, start..body_end);
                excerpt.text += if excerpt.text.is_empty() { "" } else { "\n\n" };
                start = own.start;
            }
            body_end = own.end;
        }
        excerpt.copy(source, start..if is_cut { body_end } else { end });
        excerpt
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where some bytes of the document are in its text.
    pub fn place(&self, bytes: Range<usize>) -> Range<usize> {
        let place = |byte: usize| {
            let run = self.runs.partition_point(|&(from, _)| from <= byte).checked_sub(1);
            run.map_or(0, |run| self.runs[run].1 + byte - self.runs[run].0)
        };
        place(bytes.start)..place(bytes.end)
    }

    /// An exercise on it. The gaps' ranges are bytes of the document.
    ///
    /// # Errors
    ///
    /// As [`Exercise::new`].
    pub fn exercise(self, gaps: impl IntoIterator<Item = Gap>) -> Result<Exercise, ExerciseError> {
        let placed = |gap: Gap| Gap { range: self.place(gap.range), ..gap };
        let gaps = gaps.into_iter().map(placed).collect();
        Exercise::new(self.text, gaps)
    }

    fn copy(&mut self, source: &str, bytes: Range<usize>) {
        let mut start = bytes.start;
        for run in source[bytes].split_inclusive(is_ligature) {
            self.runs.push((start, self.text.len()));
            self.text += &without_ligatures(run);
            start += run.len();
        }
        self.runs.push((start, self.text.len()));
    }
}
