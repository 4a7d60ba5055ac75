use std::ops::Range;

use edu_text_core::TextTooLong;

use crate::GapProblem;

/// Why a model could not be made or asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A gap does not mark a place for a word.
    #[error("the gap at bytes {range:?} {problem}")]
    Gap {
        /// The gap's place in the list, from 0.
        index: usize,
        /// The range that was given.
        range: Range<usize>,
        /// What is wrong with it.
        problem: GapProblem,
    },
    /// A text is too long to analyse.
    #[error(transparent)]
    TextTooLong(#[from] TextTooLong),
    /// A setting or a size is outside its range.
    #[error("{name} must be from {least} to {most}, not {found}")]
    OutOfRange {
        /// What was measured.
        name: &'static str,
        /// The lowest value allowed.
        least: f64,
        /// The highest value allowed.
        most: f64,
        /// The value that was given.
        found: f64,
    },
    /// There is not enough to learn from.
    #[error("there is too little text to train on: {0}")]
    TooLittleText(&'static str),
    /// Vectors do not fit the words or the model that they were given with.
    #[error("the vectors cannot be used: {0}")]
    Vectors(&'static str),
    /// An ARPA file breaks the format.
    #[error("line {line} of the ARPA file: {problem}")]
    Arpa {
        /// The line's number, from 1.
        line: usize,
        /// What is wrong with it.
        problem: &'static str,
    },
    /// A name is neither a folder nor a model's name.
    #[error("`{0}` is neither a folder nor a Hugging Face name of the form owner/model")]
    NoSuchModel(String),
    /// A model's file could not be fetched.
    #[error("cannot download {url}: {reason}; check the name, or give a folder with the model")]
    Download {
        /// The address of the file.
        url: String,
        /// What went wrong.
        reason: String,
    },
    /// A transformer's files are missing, damaged or of a kind that is not supported.
    #[error("cannot use the transformer: {0}")]
    Transformer(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Checks that the count called `name` lies from `least` to `most`.
pub(crate) fn check_range(
    name: &'static str,
    found: usize,
    least: usize,
    most: usize,
) -> Result<(), Error> {
    if (least..=most).contains(&found) {
        return Ok(());
    }
    Err(Error::OutOfRange { name, least: least as f64, most: most as f64, found: found as f64 })
}
