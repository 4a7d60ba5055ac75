use edu_text_core::{ExerciseError, OutOfRange, SharedError, TooLong};

use crate::TextLanguage;

/// The most gaps in one test.
pub const MAX_GAPS: usize = 500;

/// The most letters in a word that is a gap.
pub const MAX_WORD_LETTERS: usize = 64;

/// Why a test could not be made, rated or marked. Gaps count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input is over its size limit.
    #[error(transparent)]
    TooLong(#[from] TooLong),
    /// The text has too few words that may be gaps.
    #[error(
        "the text is too short: {gaps} gaps need {} usable words between its first and last \
         sentences, and it has {found}; give a longer text or ask for fewer gaps",
        2 * gaps
    )]
    TooShort {
        /// How many gaps were wanted.
        gaps: usize,
        /// How many words may be gaps.
        found: usize,
    },
    /// A book has too few passages that are long enough.
    #[error("the text has room for {found} of the {wanted} tests; ask for fewer tests or gaps")]
    TooFewPassages {
        /// How many tests could be made.
        found: usize,
        /// How many were wanted.
        wanted: usize,
    },
    /// A difficulty is needed, and the model does not know the language.
    #[error(
        "the model cannot predict difficulty in {0}; make the standard test, or train a model \
         for the language"
    )]
    UnknownLanguage(TextLanguage),
    /// A test to train on is not in the trainer's language.
    #[error("the test does not seem to be in {0}; name its language")]
    OtherLanguage(TextLanguage),
    /// A setting or a value is outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A gap that the caller gave is not a word.
    #[error(
        "gap {0} must cover one whole word of up to {MAX_WORD_LETTERS} letters; offsets count UTF-8 bytes"
    )]
    NotAWord(usize),
    /// A [`DifficultyModel`](crate::DifficultyModel) or [`Strategy`](crate::Strategy) broke its
    /// contract, or the parts of a test or its marks do not belong together.
    #[error("{0}")]
    Mismatch(&'static str),
    /// There is too little to estimate from.
    #[error("{0}")]
    TooLittleData(&'static str),
    /// The context model could not be asked.
    #[error(transparent)]
    Model(#[from] edu_lm::Error),
    /// Gaps or answers do not suit an exercise.
    #[error(transparent)]
    Exercise(#[from] ExerciseError),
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
