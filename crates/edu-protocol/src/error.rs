use edu_text_core::{OutOfRange, SharedError, TooLong, Unreadable};

/// The longest text that students respond to: 2 MiB, about 350,000 words.
pub const MAX_PASSAGE_BYTES: usize = 2 << 20;

/// The longest response or question, and the most that a question's references come to: 32 KiB,
/// about 5,000 words.
pub const MAX_RESPONSE_BYTES: usize = 32 << 10;

/// The most reference answers to one question.
pub const MAX_REFERENCES: usize = 200;

/// Why a response could not be scored, or a model fitted.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is empty, or is not English.
    #[error("{0}; strategies are found in responses to English prose")]
    Unreadable(Unreadable),
    /// An input is over its size limit.
    #[error(transparent)]
    TooLong(#[from] TooLong),
    /// A setting or a value is outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The target is past the end of the text.
    #[error("there is no sentence {target}: the text has {sentences}, counted from 0")]
    NoSuchSentence {
        /// The index that was given.
        target: usize,
        /// How many sentences there are.
        sentences: usize,
    },
    /// A name is not that of a [`Reduction`](crate::Reduction).
    #[error("this is no reduction; try R2, R3T4, P25T4, duplicates or projection")]
    Reduction,
    /// Some levels have no cut points for the method in use.
    #[error("the levels are for `{fitted}`, not `{wanted}`")]
    OtherMethod {
        /// The name of the method in use.
        wanted: String,
        /// The names of those that the levels were fitted to.
        fitted: String,
    },
    /// There is too little to learn from.
    #[error("there is too little to learn from: {0}")]
    TooLittleData(&'static str),
    /// The embeddings failed.
    #[error(transparent)]
    Model(#[from] edu_lm::Error),
    /// Your own implementation of a trait failed, with this message.
    #[error("{0}")]
    Custom(String),
    /// Your own implementation of a trait failed, with this error as the source.
    #[error("a custom model failed")]
    External(#[source] SharedError),
    /// Your own implementation of a trait returned NaN or a wrong length, in place of this.
    #[error("the model must return {0}")]
    InvalidOutput(&'static str),
}

impl Error {
    /// Wraps an error of your own, which [`source`](std::error::Error::source) gives back.
    pub fn external(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::External(SharedError::new(error))
    }
}

impl From<Unreadable> for Error {
    fn from(why: Unreadable) -> Self {
        Self::Unreadable(why)
    }
}
