//! Writes exercises for paper and for teaching systems.

mod anki;
mod gift;
mod h5p;
mod moodle;
mod package;
pub(crate) mod parts;
mod plain;
mod qti;

use std::fmt;

use edu_text_core::{English, Exercise, ExerciseError, split_sentences};
use serde::{Deserialize, Serialize};

use crate::html;

/// A format that exercises are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ExportFormat {
    /// A worksheet and its key, as plain text.
    Text,
    /// The stored form, to edit and export again. Several exercises are a list.
    Json,
    /// One page that marks itself, and prints with its key on a page apart.
    Html,
    /// Moodle XML, with an embedded-answers question for each exercise.
    Moodle,
    /// Moodle's GIFT, which has one gap in a question: see [`one_gap_each`].
    Gift,
    /// A QTI 2.1 content package, with an item for each exercise.
    Qti,
    /// H5P Fill in the Blanks, which has no multiple choice.
    H5p,
    /// Anki cloze notes, as a text file to import.
    Anki,
}

impl ExportFormat {
    /// Every format.
    pub const ALL: [Self; 8] = [
        Self::Text,
        Self::Json,
        Self::Html,
        Self::Moodle,
        Self::Gift,
        Self::Qti,
        Self::H5p,
        Self::Anki,
    ];
}

impl fmt::Display for ExportFormat {
    /// Its name in lower case, as it is stored.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Whom a copy is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Audience {
    /// It holds the answers.
    Teacher,
    /// It holds no answers anywhere, so it does not mark itself.
    Student,
}

/// Why exercises could not be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// There are none.
    #[error("there are no exercises to write")]
    Empty,
    /// The format cannot carry them as they are.
    #[error(
        "{format} cannot carry this: {problem}. These can: {}",
        .able.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    )]
    CannotCarry {
        /// The format that was asked for.
        format: ExportFormat,
        /// What stands in the way, and in which exercise and gap.
        problem: String,
        /// The formats that can.
        able: Vec<ExportFormat>,
    },
}

/// What stands in the way of a format.
type Refusal = String;

/// The bytes of a file that holds some exercises. No answer is ever changed to suit a format.
///
/// ```
/// use edu_formats::{Audience, ExportFormat, export};
/// use edu_text_core::{Exercise, Gap};
///
/// let exercise = Exercise::new("Owls lay eggs.", vec![Gap::new(5..8).with_options(["lie", "lay"])])?;
/// let gift = export(&[exercise.clone()], ExportFormat::Gift, Audience::Teacher)?;
/// assert!(String::from_utf8(gift)?.contains("Owls {~lie =lay} eggs."));
///
/// let refused = export(&[exercise], ExportFormat::H5p, Audience::Teacher).unwrap_err();
/// assert!(refused.to_string().ends_with("These can: text, json, html, moodle, gift, qti, anki"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn export(
    exercises: &[Exercise],
    format: ExportFormat,
    audience: Audience,
) -> Result<Vec<u8>, ExportError> {
    if exercises.is_empty() {
        return Err(ExportError::Empty);
    }
    write(exercises, format, audience).map_err(|problem| {
        let able = ExportFormat::ALL
            .into_iter()
            .filter(|&other| write(exercises, other, audience).is_ok());
        ExportError::CannotCarry { format, problem, able: able.collect() }
    })
}

fn write(
    exercises: &[Exercise],
    format: ExportFormat,
    audience: Audience,
) -> Result<Vec<u8>, Refusal> {
    match format {
        ExportFormat::Text => Ok(plain::text(exercises, audience).into()),
        ExportFormat::Json => Ok(plain::json(exercises, audience).into()),
        ExportFormat::Html => Ok(html::worksheet(exercises, audience).into()),
        _ if audience == Audience::Student => {
            Err("it needs the answers, and a student copy has none".into())
        }
        ExportFormat::Moodle => moodle::write(exercises).map(Into::into),
        ExportFormat::Gift => gift::write(exercises).map(Into::into),
        ExportFormat::Qti => qti::write(exercises),
        ExportFormat::H5p => h5p::write(exercises),
        ExportFormat::Anki => anki::write(exercises).map(Into::into),
    }
}

/// Writes each exercise, given with its number from 1, and says which one is refused.
fn each<T>(
    exercises: &[Exercise],
    write: impl Fn(&Exercise, usize) -> Result<T, Refusal>,
) -> Result<Vec<T>, Refusal> {
    let one = |(exercise, number): (&Exercise, usize)| {
        let written = parts::check(exercise).and_then(|()| write(exercise, number));
        written.map_err(|problem| match exercises.len() {
            1 => problem,
            _ => format!("in exercise {number}, {problem}"),
        })
    };
    exercises.iter().zip(1..).map(one).collect()
}

/// An exercise for each gap, on the gap's own sentence. Other gaps in it stay hidden, as `…`.
///
/// ```
/// use edu_text_core::{Exercise, Gap};
///
/// let exercise = Exercise::new("Owls hunt. Mice hide.", vec![Gap::new(5..9), Gap::new(16..20)])?;
/// assert_eq!(edu_formats::one_gap_each(&exercise)?[1].text(), "Mice hide.");
/// # Ok::<(), edu_text_core::ExerciseError>(())
/// ```
pub fn one_gap_each(exercise: &Exercise) -> Result<Vec<Exercise>, ExerciseError> {
    /// How much of a very long sentence is kept on each side, in bytes.
    const REACH: usize = 500;
    let text = exercise.text();
    let sentences = split_sentences(text, English::embedded());
    let alone = |(gap, number): (&edu_text_core::Gap, usize)| {
        let (mut gap, std::ops::Range { start, end }) = (gap.clone(), gap.range.clone());
        let around = |byte| sentences.get(sentences.partition_point(|it| it.end <= byte));
        let from = around(start).map_or(start, |it| {
            it.start.clamp(text.floor_char_boundary(start.saturating_sub(REACH)), start)
        });
        let to = around(end - 1)
            .map_or(end, |it| it.end.clamp(end, text.floor_char_boundary(end + REACH)));
        let mut sentence = without_answers(exercise, from..start);
        gap.range = sentence.len()..sentence.len() + end - start;
        sentence.extend([&text[start..end], &without_answers(exercise, end..to)]);
        let title = format!("{} {number}", exercise.title().unwrap_or("Gap"));
        Ok(Exercise::new(sentence, vec![gap])?
            .with_title(title)
            .with_instructions(exercise.instructions()))
    };
    exercise.gaps().iter().zip(1..).map(alone).collect()
}

/// Some of an exercise's text, with `…` in place of each answer.
fn without_answers(exercise: &Exercise, bytes: std::ops::Range<usize>) -> String {
    let gaps =
        &exercise.gaps()[exercise.gaps().partition_point(|gap| gap.range.end <= bytes.start)..];
    let (mut text, mut at) = (String::new(), bytes.start);
    for gap in gaps.iter().take_while(|gap| gap.range.start < bytes.end) {
        text.extend([&exercise.text()[at..gap.range.start.max(at)], "…"]);
        at = gap.range.end.min(bytes.end);
    }
    text + &exercise.text()[at..bytes.end]
}
