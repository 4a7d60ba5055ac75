use edu_text_core::{TextTooLong, Unreadable};

/// The longest text that students respond to: 2 MiB, about 350,000 words.
pub const MAX_PASSAGE_BYTES: usize = 2 << 20;

/// The longest response or question, and the most that a question's references come to: 32 KiB,
/// about 5,000 words.
pub const MAX_RESPONSE_BYTES: usize = 32 << 10;

/// The most reference answers to one question.
pub const MAX_REFERENCES: usize = 200;

/// Why a response could not be scored, or a model fitted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is empty, or is not English.
    #[error("{0}; strategies are found in responses to English prose")]
    Unreadable(Unreadable),
    /// An input is longer than [`MAX_PASSAGE_BYTES`] or [`MAX_RESPONSE_BYTES`].
    #[error("the limit for {what} is {} KiB; split it into parts", .limit >> 10)]
    TooLong {
        /// The input.
        what: &'static str,
        /// Its most bytes.
        limit: usize,
    },
    /// The target is past the end of the text.
    #[error("there is no sentence {target}: the text has {sentences}, counted from 0")]
    NoSuchSentence {
        /// The index that was given.
        target: usize,
        /// How many sentences there are.
        sentences: usize,
    },
    /// No reference has a word in it, or there are more than [`MAX_REFERENCES`].
    #[error("give from 1 to {MAX_REFERENCES} reference answers with words in them")]
    References,
    /// A name is not that of a [`Reduction`](crate::Reduction).
    #[error("this is no reduction; try R2, R3T4, P25T4, duplicates or projection")]
    Reduction,
    /// Cut points are out of order or range.
    #[error("each pair of cut points must be in order and above 0")]
    CutPoints,
    /// Codes or grades cannot be learned from.
    #[error("cannot fit a model: {0}")]
    Training(&'static str),
    /// The embeddings failed.
    #[error(transparent)]
    Model(#[from] edu_lm::Error),
}

impl From<Unreadable> for Error {
    fn from(why: Unreadable) -> Self {
        Self::Unreadable(why)
    }
}

impl From<TextTooLong> for Error {
    fn from(_: TextTooLong) -> Self {
        Self::TooLong { what: "a text", limit: MAX_PASSAGE_BYTES }
    }
}

pub(crate) fn check_length(what: &'static str, bytes: usize, limit: usize) -> Result<(), Error> {
    if bytes <= limit { Ok(()) } else { Err(Error::TooLong { what, limit }) }
}
