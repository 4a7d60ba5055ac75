use edu_text_core::{TextTooLong, Unreadable};

/// Why a text has no grade.
///
/// ```
/// use edu_readability::{Error, Unreadable, assess};
///
/// let spanish = assess("El perro duerme en la cocina.");
/// assert_eq!(spanish, Err(Error::NoEnglish(Unreadable::OtherLanguage)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is empty, holds only numbers, or is in another language.
    #[error("there is no English to grade: {0}")]
    NoEnglish(Unreadable),
    /// It is over the size limit.
    #[error(transparent)]
    TooLong(#[from] TextTooLong),
}

impl From<Unreadable> for Error {
    fn from(reason: Unreadable) -> Self {
        Self::NoEnglish(reason)
    }
}
