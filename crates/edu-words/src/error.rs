use edu_text_core::{OutOfRange, TooLong, Unreadable};

/// Why words could not be explained, or a model trained.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not English prose.
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    /// The text is over the size limit.
    #[error(transparent)]
    TooLong(#[from] TooLong),
    /// A setting is not what it must be.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A range is not whole words of the text, or a language model failed.
    #[error(transparent)]
    Model(#[from] edu_lm::Error),
    /// The examples do not determine a model.
    #[error("there are too few examples to learn from")]
    TooLittleData,
}
