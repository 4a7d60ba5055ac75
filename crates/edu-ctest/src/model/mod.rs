//! How hard a gap is.

mod completions;
mod features;
mod predictor;
#[cfg(feature = "train")]
mod training;

use std::ops::Range;

use edu_text_core::{Document, OutOfRange};
pub(crate) use features::LATER_WORDS;
pub use predictor::Predictor;
use serde::{Deserialize, Serialize};
#[cfg(feature = "train")]
pub use training::{Observation, PredictorTrainer};

use crate::{Error, TextLanguage};

/// A word to rate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// The numbers of letters shown that it is to be rated at.
    pub hints: Range<usize>,
    /// The bytes of the text that the learner may see. Nothing outside them can help.
    pub visible: Range<usize>,
}

/// A fact about a gap, and what it adds to the log-odds of an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    /// The fact.
    #[serde(deserialize_with = "finite")]
    pub value: f32,
    /// Above 0 it makes the gap harder.
    #[serde(deserialize_with = "finite")]
    pub effect: f32,
}

/// The parts of a gap's log-odds of an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reasons {
    /// What the others are added to. A model that gives no reasons puts everything here.
    #[serde(deserialize_with = "finite")]
    pub base: f32,
    /// The word's Zipf frequency. A rare word is harder the more of it is missing.
    pub frequency: Reason,
    /// How many letters are missing.
    pub missing_letters: Reason,
    /// The word's share of the frequency of all the words that complete the hint.
    pub share: Reason,
    /// That share, weighted by how well each word fits the context.
    pub context: Reason,
    /// How many other times the word occurs nearby.
    pub occurrences: Reason,
    /// How many accents, doubled letters and pairs of vowels are in the missing part.
    pub spelling: Reason,
    /// How many of the two words beside it are gaps.
    pub neighbours: Reason,
}

/// Serde reads too large a number as infinite, which it would save as `null`.
fn finite<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    let number = f32::deserialize(deserializer)?;
    OutOfRange::unless(number.is_finite(), "a reason", "finite")
        .map_err(serde::de::Error::custom)?;
    Ok(number)
}

impl Reasons {
    /// The sum of the base and every effect.
    pub fn log_odds(&self) -> f64 {
        f64::from(self.base) + self.named().iter().map(|(_, it)| f64::from(it.effect)).sum::<f64>()
    }

    /// Each reason, with the name of its field.
    pub fn named(&self) -> [(&'static str, Reason); 7] {
        [
            ("frequency", self.frequency),
            ("missing_letters", self.missing_letters),
            ("share", self.share),
            ("context", self.context),
            ("occurrences", self.occurrences),
            ("spelling", self.spelling),
            ("neighbours", self.neighbours),
        ]
    }
}

/// What a model has learned from. Beyond it, a prediction is an extrapolation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    /// The one language that it predicts for.
    pub language: TextLanguage,
    /// The error rate above which it has seen almost no test.
    pub hardest: f64,
    /// Whether the blanks showed their length.
    pub shows_length: bool,
}

/// Predicts how hard gaps are. [`Predictor`] is built in.
///
/// ```
/// use edu_ctest::{Candidate, Designer, DifficultyModel, Error, Reasons, Scope, TextLanguage};
/// use edu_text_core::Document;
///
/// /// Each missing byte makes a gap harder.
/// struct ByLength;
///
/// impl DifficultyModel for ByLength {
///     fn scope(&self) -> Scope {
///         Scope { language: TextLanguage::English, hardest: 1.0, shows_length: true }
///     }
///     fn rate(&self, _: &Document, words: &[Candidate], _: bool) -> Result<Vec<Reasons>, Error> {
///         let missing = words.iter().flat_map(|w| w.hints.clone().map(|hint| w.range.len() - hint));
///         Ok(missing.map(|n| Reasons { base: n as f32 - 3.0, ..Reasons::default() }).collect())
///     }
/// }
///
/// # let text = include_str!("../../tests/ctest/harbour.txt");
/// let test = Designer { model: &ByLength, ..Designer::aiming_at(0.5) }.generate(text)?;
/// assert_eq!(test.reached, Some(true));
/// # Ok::<(), Error>(())
/// ```
pub trait DifficultyModel: Send + Sync {
    /// What it has learned from.
    fn scope(&self) -> Scope;

    /// Rates each hint of each word in turn, as the only gap of the text.
    ///
    /// # Errors
    ///
    /// If the model fails. Wrap an error of your own with [`Error::external`].
    fn rate(
        &self,
        document: &Document<'_>,
        words: &[Candidate],
        shows_length: bool,
    ) -> Result<Vec<Reasons>, Error>;

    /// What a gap's log-odds rise by for each word beside it that is a gap too.
    fn neighbour_effect(&self) -> f32 {
        0.0
    }
}

/// Asks a model, and checks its answer.
pub(crate) fn rate_checked(
    model: &dyn DifficultyModel,
    document: &Document<'_>,
    words: &[Candidate],
    shows_length: bool,
) -> Result<Vec<Reasons>, Error> {
    let ratings = model.rate(document, words, shows_length)?;
    let is_sound = ratings.len() == words.iter().map(|word| word.hints.len()).sum::<usize>()
        && ratings.iter().all(|reasons| reasons.log_odds().is_finite())
        && model.neighbour_effect().is_finite();
    let problem = "the difficulty model must give one finite rating for each hint of each word";
    if is_sound { Ok(ratings) } else { Err(Error::Mismatch(problem)) }
}

/// For each of some gaps in order, how many of the others are in the words beside it.
pub(crate) fn neighbours(words: &[usize]) -> impl Iterator<Item = f32> {
    let touches =
        |at: usize| at > 0 && words.get(at).is_some_and(|&word| word <= words[at - 1] + 1);
    (0..words.len()).map(move |at| f32::from(touches(at)) + f32::from(touches(at + 1)))
}

/// The place in [`Document::words`] of the word that a byte is in or before.
pub(crate) fn word_at(document: &Document<'_>, byte: usize) -> usize {
    document.words_in(byte..byte).start
}
