use edu_text_core::{TextTooLong, Unreadable};

/// Why a text has no grade.
///
/// ```
/// use edu_readability::{Error, Unreadable, assess};
///
/// let spanish = assess("El perro duerme en la cocina.");
/// assert_eq!(spanish, Err(Error::Unreadable(Unreadable::OtherLanguage)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is empty, holds only numbers, or is in another language.
    #[error("there is no English to grade: {0}")]
    Unreadable(Unreadable),
    /// It is over the size limit.
    #[error(transparent)]
    TextTooLong(#[from] TextTooLong),
    /// An option is outside its range.
    #[error("`{name}` must be {range}")]
    OutOfRange {
        /// The option.
        name: &'static str,
        /// What it may be.
        range: &'static str,
    },
    /// A model that stands on another, such as a transformer, could not be loaded or run.
    #[error("the model cannot be used: {0}")]
    Model(String),
}

/// `Ok` if the option is as `range` says that it must be.
pub(crate) fn require(holds: bool, name: &'static str, range: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::OutOfRange { name, range }) }
}

impl From<Unreadable> for Error {
    fn from(reason: Unreadable) -> Self {
        Self::Unreadable(reason)
    }
}
