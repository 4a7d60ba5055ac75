use std::ops::Range;

use edu_text_core::model::ModelError;
use edu_text_core::{OutOfRange, SharedError, TooLong};

use crate::GapProblem;

/// Why a model could not be made or asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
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
    /// An input is over its size limit.
    #[error(transparent)]
    TooLong(#[from] TooLong),
    /// A setting or a value is outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A model's file cannot be loaded.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// There is too little to learn from.
    #[error("there is too little to learn from: {0}")]
    TooLittleData(&'static str),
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
    /// A text, or a pair of texts, is more than the encoder reads at once.
    #[error("the text has {found} word pieces and the encoder reads {limit}; split it into parts")]
    TooManyPieces {
        /// The pieces in the text, with the special ones.
        found: usize,
        /// The most that the encoder takes.
        limit: usize,
    },
    /// Reading or writing failed.
    #[error("reading or writing failed")]
    Io {
        /// The kind of failure.
        kind: std::io::ErrorKind,
        /// The [`std::io::Error`].
        source: SharedError,
    },
    /// Your own implementation of a trait returned NaN or a wrong length, in place of this.
    #[error("the model must return {0}")]
    InvalidOutput(&'static str),
    /// Your own implementation of a trait failed, with this message.
    #[error("{0}")]
    Custom(String),
    /// Your own implementation of a trait failed, with this error as the source.
    #[error("a custom model failed")]
    External(#[source] SharedError),
}

impl Error {
    /// Wraps an error of your own, which [`source`](std::error::Error::source) gives back.
    pub fn external(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::External(SharedError::new(error))
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Io { kind: error.kind(), source: SharedError::new(error) }
    }
}
