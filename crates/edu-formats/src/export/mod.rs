//! Writes exercises for paper and for teaching systems.

mod anki;
mod canvas;
mod docx;
mod gift;
mod glossary;
mod h5p;
mod item;
mod key_words;
mod moodle;
mod package;
pub(crate) mod parts;
mod passage;
mod plain;
mod qti;
mod split;

use std::fmt;

use edu_text_core::Exercise;
pub use glossary::{GlossaryEntry, glossary_to_anki};
pub use package::is_unedited_export;
use serde::{Deserialize, Serialize};
pub use split::one_gap_each;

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
    /// H5P Fill in the Blanks, or a Question Set if there are options or questions.
    H5p,
    /// Anki cloze notes, as a text file to import.
    Anki,
    /// A Canvas quiz, as QTI 1.2, with a point for each gap.
    Canvas,
    /// A Word worksheet to edit and print, with its key on a page apart.
    Docx,
}

impl ExportFormat {
    /// Every format.
    pub const ALL: [Self; 10] = [
        Self::Text,
        Self::Json,
        Self::Html,
        Self::Moodle,
        Self::Gift,
        Self::Qti,
        Self::H5p,
        Self::Anki,
        Self::Canvas,
        Self::Docx,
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
/// assert!(String::from_utf8(gift)?.contains("{~lie =lay}"));
///
/// let refused = export(&[exercise], ExportFormat::H5p, Audience::Student).unwrap_err();
/// assert!(refused.to_string().ends_with("These can: text, json, html, docx"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If there are no exercises, or the format cannot carry one of them.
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
        ExportFormat::Docx => docx::write(exercises, audience),
        _ if audience == Audience::Student => {
            Err("it needs the answers, and a student copy has none".into())
        }
        ExportFormat::Moodle => moodle::write(exercises).map(Into::into),
        ExportFormat::Gift => gift::write(exercises).map(Into::into),
        ExportFormat::Qti => qti::write(exercises),
        ExportFormat::Canvas => canvas::write(exercises),
        ExportFormat::H5p => h5p::write(exercises),
        ExportFormat::Anki => anki::write(exercises).map(Into::into),
    }
}
