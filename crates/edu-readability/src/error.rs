use edu_text_core::{OutOfRange, SharedError, TooLong, Unreadable};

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
    /// [`Self::Unreadable`], for a text that was analysed as another language than English.
    #[error("there is no {language} to grade: {reason}")]
    UnreadableIn {
        /// The name of that language.
        language: &'static str,
        /// Why the text has none.
        reason: Unreadable,
    },
    /// A model was given a text in another language than its own.
    #[error("the model is for the language `{model}`, and the text is taken to be `{text}`")]
    WrongLanguage {
        /// The code of the model's language.
        model: String,
        /// The code of the language that the text was analysed as.
        text: &'static str,
    },
    /// English formulas were asked for in another language, of this name.
    #[error("these formulas are for English; the `languages` module has those for {0}")]
    EnglishFormulas(&'static str),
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
        "the level {level} is far from the others, which run from {lowest} to {highest}; fix or remove it"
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

impl Error {
    /// Why the text has nothing to grade, in whichever language, if that is what is wrong.
    pub fn unreadable(&self) -> Option<Unreadable> {
        match self {
            Self::Unreadable(reason) | Self::UnreadableIn { reason, .. } => Some(*reason),
            _ => None,
        }
    }

    #[cfg(feature = "grade")]
    pub(crate) fn unreadable_in(
        language: &dyn edu_text_core::Language,
        reason: Unreadable,
    ) -> Self {
        match language.code() {
            "en" => Self::Unreadable(reason),
            _ => Self::UnreadableIn { language: language.name(), reason },
        }
    }
}

impl From<Unreadable> for Error {
    fn from(reason: Unreadable) -> Self {
        Self::Unreadable(reason)
    }
}

#[cfg(feature = "embeddings")]
impl From<edu_lm::Error> for Error {
    fn from(error: edu_lm::Error) -> Self {
        match error {
            edu_lm::Error::External(source) => Self::External(source),
            edu_lm::Error::InvalidOutput(expected) => Self::InvalidOutput(expected),
            other => Self::Model(other.to_string()),
        }
    }
}
