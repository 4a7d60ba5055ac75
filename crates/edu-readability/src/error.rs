use edu_text_core::{OutOfRange, TooLong, Unreadable};

/// Why a text has no grade, or a model could not be trained.
///
/// ```
/// use edu_readability::{Error, Unreadable, assess};
///
/// let spanish = assess("El perro duerme en la cocina.");
/// assert_eq!(spanish, Err(Error::Unreadable(Unreadable::OtherLanguage)));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is empty, holds only numbers, or is in another language.
    #[error("there is no English to grade: {0}")]
    Unreadable(Unreadable),
    /// An input is over its size limit.
    #[error(transparent)]
    TooLong(#[from] TooLong),
    /// A setting or a value is outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// There is too little to learn from.
    #[error("there is too little to learn from: {0}")]
    TooLittleData(&'static str),
    /// A level that was given for training lies far from all the others.
    #[error(
        "the level {level} is far from the others, which run from {lowest} to {highest}; mend or remove it"
    )]
    StrayLevel {
        /// The level.
        level: f64,
        /// The lowest of the others.
        lowest: f64,
        /// The highest of the others.
        highest: f64,
    },
    /// A model that stands on another, such as a transformer, could not be loaded or run.
    #[error("the model cannot be used: {0}")]
    Model(String),
    /// Your own implementation of a trait failed, for this reason.
    #[error("{0}")]
    Custom(String),
}

impl From<Unreadable> for Error {
    fn from(reason: Unreadable) -> Self {
        Self::Unreadable(reason)
    }
}
