//! Difficulty along a text.

use std::ops::Range;

use edu_text_core::OutOfRange;
use edu_text_core::support::serde_struct;
use serde::{Deserialize, Serialize};

use crate::model::checked_survey;
use crate::{Error, Passage, ReadabilityModel};

/// Shorter sentences are not offered as the hardest: one rare word would decide it.
const SHORTEST_HARD_SENTENCE: usize = 6;
/// A window moves on by at least this share of its length, which keeps the work linear.
const MOST_OVERLAPS: usize = 20;

/// What a text is cut into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unit {
    /// Each sentence of the prose.
    Sentence,
    /// Each paragraph, stanza and list item of the prose.
    Paragraph,
    /// A sliding run of whole sentences.
    Window {
        /// The fewest words in a window.
        words: usize,
        /// The fewest words from one window's start to the next: from `words / 20` to `words`.
        step: usize,
    },
}

/// A part of a text, and how hard it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stretch {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// Its grade.
    pub grade: f64,
    /// Its 80% interval.
    pub interval: [f64; 2],
}

serde_struct!(Stretch { range: Range { start, end }, grade, interval });

impl Stretch {
    /// A part with this grade and 80% interval.
    pub fn new(part: Passage<'_>, grade: f64, interval: [f64; 2]) -> Self {
        Self { range: part.range(), grade, interval }
    }
}

/// Grades a text part by part, in order, each on its own. Parts with no English are left out.
///
/// ```
/// use edu_readability::{Document, GradeModel, Unit, along};
///
/// let document = Document::new("We saw a frog.\n\nAmphibian respiration is partly cutaneous.")?;
/// let paragraphs = along(&document, GradeModel::english(), Unit::Paragraph)?;
/// assert!(paragraphs[0].grade + 5.0 < paragraphs[1].grade);
/// # Ok::<(), edu_readability::Error>(())
/// ```
///
/// # Errors
///
/// If a window is out of range, or the model fails or returns NaN.
pub fn along<'d>(
    passage: impl Into<Passage<'d>>,
    model: &dyn ReadabilityModel,
    unit: Unit,
) -> Result<Vec<Stretch>, Error> {
    let passage = passage.into();
    Ok(checked_survey(model, passage, &parts(passage, unit)?)?.parts)
}

/// The parts of a passage that have English in them.
pub(crate) fn parts(passage: Passage<'_>, unit: Unit) -> Result<Vec<Passage<'_>>, Error> {
    let mut parts: Vec<_> = match unit {
        Unit::Sentence => sentences(passage).collect(),
        Unit::Paragraph => passage.prose_paragraphs().collect(),
        Unit::Window { words, step } => {
            let is_sound = (words.div_ceil(MOST_OVERLAPS).max(1)..=words).contains(&step);
            OutOfRange::unless(
                is_sound,
                "step",
                "from a twentieth of the window to all of it, and at least 1",
            )?;
            windows(passage, words, step)
        }
    };
    parts.retain(|part| part.check_language().is_ok());
    Ok(parts)
}

/// The `count` hardest sentences of six words or more, hardest first.
///
/// ```
/// use edu_readability::{Document, GradeModel, hardest_sentences};
///
/// let text = "We all went to the park. Municipal ordinances prohibit unauthorised gatherings there.";
/// let hardest = hardest_sentences(&Document::new(text)?, GradeModel::english(), 1)?;
/// assert!(text[hardest[0].range.clone()].starts_with("Municipal"));
/// # Ok::<(), edu_readability::Error>(())
/// ```
///
/// # Errors
///
/// If the passage has no English prose, or the model fails or returns NaN.
pub fn hardest_sentences<'d>(
    passage: impl Into<Passage<'d>>,
    model: &dyn ReadabilityModel,
    count: usize,
) -> Result<Vec<Stretch>, Error> {
    let passage = passage.into();
    let graded =
        checked_survey(model, passage, &long_sentences(passage).collect::<Vec<_>>())?.parts;
    Ok(hardest(graded, passage, count))
}

/// The sentences that may be offered as the hardest.
pub(crate) fn long_sentences(passage: Passage<'_>) -> impl Iterator<Item = Passage<'_>> {
    sentences(passage).filter(|sentence| sentence.words().len() >= SHORTEST_HARD_SENTENCE)
}

/// The `count` hardest of a passage's graded sentences that have English in them.
pub(crate) fn hardest(
    mut graded: Vec<Stretch>,
    passage: Passage<'_>,
    count: usize,
) -> Vec<Stretch> {
    graded.sort_by(|a, b| b.grade.total_cmp(&a.grade));
    let has_english = |it: &Stretch| {
        Passage::covering(passage.document(), it.range.clone()).check_language().is_ok()
    };
    graded.into_iter().filter(has_english).take(count).collect()
}

fn sentences(passage: Passage<'_>) -> impl Iterator<Item = Passage<'_>> {
    passage.prose_sentences().map(move |at| Passage::new(passage.document(), at..at + 1))
}

fn windows(passage: Passage<'_>, words: usize, step: usize) -> Vec<Passage<'_>> {
    // Each sentence of the prose, and how many of the prose's words come before it.
    let (document, mut total) = (passage.document(), 0);
    let starts: Vec<(usize, usize)> = passage
        .prose_sentences()
        .map(|at| {
            let length = document.sentences()[at].words().len();
            total += length;
            (at, total - length)
        })
        .collect();
    let starting_from = |word: usize| starts.partition_point(|&(_, before)| before < word);
    // The last window reaches back, so that it is as long as the others.
    let last_first = starting_from(total.saturating_sub(words) + 1).saturating_sub(1);
    let (mut found, mut first) = (Vec::new(), 0);
    while let Some(&(sentence, start)) = starts.get(first) {
        let end = if first < last_first { starting_from(start + words) } else { starts.len() };
        found.push(Passage::new(document, sentence..starts[end - 1].0 + 1));
        if end == starts.len() {
            break;
        }
        first = starting_from(start + step).min(last_first);
    }
    found
}
