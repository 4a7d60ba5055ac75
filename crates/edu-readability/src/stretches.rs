//! Difficulty along a text.

use std::ops::Range;

use edu_text_core::{Document, OutOfRange, ParagraphKind};
use serde::{Deserialize, Serialize};

use crate::{Error, Estimate, Passage, ReadabilityModel};

/// Shorter sentences are not offered as the hardest: one rare word would decide it.
const SHORTEST_HARD_SENTENCE: usize = 6;
/// A window moves on by at least this share of its length, which keeps the work linear.
const MOST_OVERLAPS: usize = 20;

/// What a text is cut into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Each sentence.
    Sentence,
    /// Each paragraph and list item. Headings are left out.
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stretch {
    /// Its bytes in the text.
    #[serde(flatten)]
    pub range: Range<usize>,
    /// Its grade.
    pub grade: f64,
    /// Its 80% interval.
    pub interval: [f64; 2],
}

/// Grades a text part by part, in order, centred on the grade of the whole. Parts with no English
/// are left out.
///
/// ```
/// use edu_readability::{Document, GradeModel, Unit, along};
///
/// let document = Document::new("We saw a frog.\n\nAmphibian respiration is partly cutaneous.")?;
/// let paragraphs = along(&document, GradeModel::english(), Unit::Paragraph)?;
/// assert!(paragraphs[0].grade + 5.0 < paragraphs[1].grade);
/// # Ok::<(), edu_readability::Error>(())
/// ```
pub fn along(
    document: &Document<'_>,
    model: &dyn ReadabilityModel,
    unit: Unit,
) -> Result<Vec<Stretch>, Error> {
    match unit {
        Unit::Sentence => {
            grade_all(document, model, (0..document.sentences().len()).map(|i| i..i + 1))
        }
        Unit::Paragraph => grade_all(document, model, body(document)),
        Unit::Window { words, step } => {
            let is_sound = (words.div_ceil(MOST_OVERLAPS).max(1)..=words).contains(&step);
            OutOfRange::unless(
                is_sound,
                "step",
                "from a twentieth of the window to all of it, and at least 1",
            )?;
            grade_all(document, model, windows(document, words, step))
        }
    }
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
pub fn hardest_sentences(
    document: &Document<'_>,
    model: &dyn ReadabilityModel,
    count: usize,
) -> Result<Vec<Stretch>, Error> {
    let starts: Vec<usize> = body(document)
        .flatten()
        .filter(|&i| document.sentences()[i].words().len() >= SHORTEST_HARD_SENTENCE)
        .map(|i| Passage::new(document, i..i + 1).range().start)
        .collect();
    let mut sentences = along(document, model, Unit::Sentence)?;
    sentences.retain(|sentence| starts.binary_search(&sentence.range.start).is_ok());
    sentences.sort_by(|a, b| b.grade.total_cmp(&a.grade));
    sentences.truncate(count);
    Ok(sentences)
}

/// The sentences of each paragraph that is not a heading.
fn body<'d>(document: &'d Document<'_>) -> impl Iterator<Item = Range<usize>> + 'd {
    let paragraphs =
        document.paragraphs().iter().filter(|paragraph| paragraph.kind() != ParagraphKind::Heading);
    paragraphs.map(|paragraph| paragraph.sentences())
}

fn windows(document: &Document<'_>, words: usize, step: usize) -> Vec<Range<usize>> {
    let sentences = document.sentences();
    let starting_from =
        |word: usize| sentences.partition_point(|sentence| sentence.words().start < word);
    // The last window reaches back, so that it is as long as the others.
    let last_first =
        starting_from(document.words().len().saturating_sub(words) + 1).saturating_sub(1);
    let (mut found, mut first) = (Vec::new(), 0);
    while let Some(sentence) = sentences.get(first) {
        let start = sentence.words().start;
        let end = if first < last_first { starting_from(start + words) } else { sentences.len() };
        found.push(first..end);
        if end == sentences.len() {
            break;
        }
        first = starting_from(start + step).min(last_first);
    }
    found
}

fn grade_all(
    document: &Document<'_>,
    model: &dyn ReadabilityModel,
    runs: impl IntoIterator<Item = Range<usize>>,
) -> Result<Vec<Stretch>, Error> {
    let passages = runs.into_iter().map(|sentences| Passage::new(document, sentences));
    let (mut parts, mut words, mut sum) = (Vec::new(), 0.0, 0.0);
    for passage in passages.filter(|passage| passage.check_language().is_ok()) {
        let (Range { start, end }, estimate) = (passage.range(), model.estimate(passage)?);
        let length = passage.words().len() as f64;
        words += length;
        sum += length * estimate.grade;
        parts.push(Stretch {
            range: start..end,
            grade: estimate.grade,
            interval: estimate.interval,
        });
    }
    if !parts.is_empty() && document.check_language().is_ok() {
        centre(&mut parts, sum / words, &model.estimate(document.into())?);
    }
    Ok(parts)
}

/// Moves all parts alike, from their `mean` to the whole text's grade. Alone, a short part is drawn
/// towards the model's average text, so every page of a first reader would seem harder than the book.
fn centre(parts: &mut [Stretch], mean: f64, whole: &Estimate) {
    let moved = |grade: f64| (grade + whole.grade - mean).max(whole.distribution.lowest);
    for part in parts {
        (part.grade, part.interval) = (moved(part.grade), part.interval.map(moved));
    }
}
