use edu_text_core::TextTooLong;

/// Why a text could not be titled, a model trained or a study analysed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is over the size limit.
    #[error(transparent)]
    TextTooLong(#[from] TextTooLong),
    /// An option is outside its range.
    #[error("`{name}` must be {range}")]
    OutOfRange {
        /// The option.
        name: &'static str,
        /// The values that it may take.
        range: &'static str,
    },
    /// Sentences cannot be shortened without a compressor.
    #[error("there is no compressor; turn on the `compressor` feature, or give one of your own")]
    NoCompressor,
    /// A training pair's short form cannot be made by deleting words.
    #[error(
        "the compression has `{0}`, which is not in the text at that place; it may only delete"
    )]
    NotADeletion(String),
    /// No training pair had anything to learn from.
    #[error("there is nothing to learn from: give texts and short forms that share some words")]
    NothingToLearn,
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

impl Error {
    pub(crate) fn unless(holds: bool, name: &'static str, range: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::OutOfRange { name, range }) }
    }
}
