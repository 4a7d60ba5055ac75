use edu_text_core::{
    Document, ExerciseError, OutOfRange, Passage, SharedError, TooLong, Unreadable,
};

/// The longest text that an exercise or questions are made from: 2 MiB, about 350,000 words.
pub const MAX_PASSAGE_BYTES: usize = 2 << 20;

/// Why an exercise could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is empty, or is not English.
    #[error("{0}; exercises are made from English prose")]
    Unreadable(Unreadable),
    /// An input is over its size limit.
    #[error(transparent)]
    TooLong(#[from] TooLong),
    /// A corpus has nothing to index.
    #[error("the corpus has no English sentences of 4 to 40 words")]
    EmptyCorpus,
    /// No word of the text meets the settings.
    #[error(
        "no word of the text makes a safe gap with these settings; try a longer text, other words or open gaps"
    )]
    NoGaps,
    /// A setting or a value is outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A target is not a single word.
    #[error("the target must be one word, in letters")]
    NotAWord,
    /// A target is a word that is not proposed to children.
    #[error("the target is on the list of words that are kept from children")]
    UnfitWord,
    /// A corpus has too few usable sentences with a word.
    #[error(
        "only {found} of the {wanted} sentences needed were found; each must stand alone, hold the word once and keep to the length limit"
    )]
    TooFewSentences {
        /// How many could be used.
        found: usize,
        /// How many were needed.
        wanted: usize,
    },
    /// Another word fits the best bundle nearly as well as its target.
    #[error(
        "“{rival}” also fits the best bundle (disambiguation {disambiguation:.1}, under {threshold}); try a larger bundle or corpus"
    )]
    Ambiguous {
        /// The word that comes closest.
        rival: String,
        /// The natural log of how much likelier the target is.
        disambiguation: f32,
        /// The least that was allowed.
        threshold: f32,
    },
    /// A fixation or dwell time does not belong to the text.
    #[error("record {number} of the reading {problem}")]
    BadRecord {
        /// Its place in the list, from 1.
        number: usize,
        /// What is wrong with it.
        problem: &'static str,
    },
    /// A model could not be asked.
    #[error(transparent)]
    Model(#[from] edu_lm::Error),
    /// Gaps or answers do not suit an exercise.
    #[error(transparent)]
    Exercise(#[from] ExerciseError),
    /// There is too little to learn from.
    #[error("there is too little to learn from: {0}")]
    TooLittleData(&'static str),
    /// Your own implementation of a trait failed, with this message.
    #[error("{0}")]
    Custom(String),
    /// Your own implementation of a trait failed, with this error as the source.
    #[error("a custom selector or source failed")]
    External(#[source] SharedError),
    /// A slot, such as one from your own selector, is not of the text.
    #[error("a slot does not belong to the text that it was given with")]
    ForeignSlot,
}

impl Error {
    /// Wraps an error of your own, which [`source`](std::error::Error::source) gives back.
    pub fn external(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::External(SharedError::new(error))
    }
}

/// Refuses a text that is too long before it is analysed.
pub(crate) fn passage(text: &str) -> Result<Document<'_>, TooLong> {
    check_length(text)?;
    Document::new(text)
}

fn check_length(text: &str) -> Result<(), TooLong> {
    TooLong::check("one exercise", text.len(), MAX_PASSAGE_BYTES)
}

/// Checks that a text is English and within the limit.
pub(crate) fn check_passage(passage: Passage<'_>) -> Result<(), Error> {
    check_length(passage.text())?;
    passage.check_language().map_err(Error::Unreadable)
}
