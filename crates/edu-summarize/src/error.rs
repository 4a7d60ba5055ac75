use edu_text_core::{OutOfRange, TooLong};

/// Why a text could not be titled, a model trained or a study analysed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input is over its size limit.
    #[error(transparent)]
    TooLong(#[from] TooLong),
    /// A setting or a value is outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// Sentences cannot be shortened without a compressor.
    #[error("there is no compressor; turn on the `compressor` feature, or give one of your own")]
    NoCompressor,
    /// A training pair's short form cannot be made by deleting words.
    #[error(
        "the compression has `{0}`, which is not in the text at that place; it may only delete"
    )]
    NotADeletion(String),
    /// The encoder failed.
    #[error(transparent)]
    Model(#[from] edu_lm::Error),
    /// There is too little to learn from.
    #[error("there is too little to learn from: {0}")]
    TooLittleData(&'static str),
    /// A study has results with titles, and none without to compare them with.
    #[error(
        "the {task} task has no `{measure}` from reading with no titles, which is the baseline"
    )]
    NoBaseline {
        /// The task.
        task: &'static str,
        /// The measure.
        measure: &'static str,
    },
}
