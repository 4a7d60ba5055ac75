use edu_text_core::support::{Version, serde_struct};
use edu_text_core::{OutOfRange, Passage, lookup_key};
use serde::{Deserialize, Serialize};

use super::exposures::ExposureCounter;
use super::level::{self, SLIP};
use super::topic::parts;
use super::words::{Belief, Beliefs, Words};
use super::{Attempt, Topic};
use crate::search::{Level, UserLevel};
use crate::{AcquisitionModel, Error};

const USUAL_RATE: f64 = 0.15;
/// The pupils of one class read about two grades either side of it.
const CLASS_VARIANCE: f64 = 4.0;
const HIGHEST_GRADE: f64 = 19.0;
/// In an exercise, the most chance of missing a known word, and the least of finding an unknown one.
const MOST_SLIP: f64 = 0.3;
const LEAST_GUESS: f64 = 0.05;
/// No word is surely known or unknown, so that an answer can always change the belief.
const DOUBT: f64 = 0.01;
/// The norms describe a typical child. Before this one's first answer they are trusted only so far.
const TRUSTED_NORMS: (f64, f64) = (0.2, 0.8);

/// What one person knows of words, and the grade that they read at. Store it through serde.
///
/// ```
/// let mut learner = edu_readability::learning::Learner::of_grade(5.0)?;
/// assert!(learner.knows("river") > 0.9 && learner.knows("alluvium") < 0.5);
///
/// // A right answer to a question with four options, and a wrong one.
/// learner.answer("alluvium", true, 0.25)?;
/// learner.answer("rivers", false, 0.25)?;
/// assert!(learner.knows("alluvium") > learner.knows("river"));
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Learner {
    level: Level,
    rate: f64,
    words: Words,
}

const VERSION: u32 = 2;

struct Stored {
    version: StoredVersion,
    grade: f64,
    variance: Option<f64>,
    rate: f64,
    words: Beliefs,
    stems: Beliefs,
}

serde_struct!(Stored {
    version,
    grade,
    variance,
    rate,
    words,
    #[optional]
    stems
});

impl From<Learner> for Stored {
    fn from(Learner { level, rate, words: Words { words, stems } }: Learner) -> Self {
        let (grade, variance) = (level.grade(), Some(level.variance()));
        Self { version: StoredVersion(VERSION), grade, variance, rate, words, stems }
    }
}

/// Which version was stored, if it is one that this release reads.
#[derive(Serialize)]
#[serde(transparent)]
struct StoredVersion(u32);

impl<'de> Deserialize<'de> for StoredVersion {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u32::deserialize(deserializer)?;
        Version::<VERSION>::deserialize(serde::de::value::U32Deserializer::<D::Error>::new(
            number,
        ))?;
        Ok(Self(number))
    }
}

impl TryFrom<Stored> for Learner {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self, Error> {
        let Stored { version, grade, variance, rate, words, stems } = stored;
        words.values().chain(stems.values()).try_for_each(|belief| check_chance(belief.known))?;
        let words = if version.0 < 2 { Words::from_stems(words) } else { Words { words, stems } };
        let level = Level::new(grade, variance.unwrap_or(CLASS_VARIANCE))?;
        Self { level, rate, words }.with_rate(rate)
    }
}

fn check_chance(known: f64) -> Result<(), Error> {
    Ok(OutOfRange::check("known", known, 0.0..=1.0)?)
}

impl Learner {
    /// Someone who knows words as a typical reader of this grade does, and reads within about two
    /// grades of it.
    ///
    /// # Errors
    ///
    /// If `grade` is not a school grade.
    pub fn of_grade(grade: f64) -> Result<Self, Error> {
        let level = Level::new(grade, CLASS_VARIANCE)?;
        Ok(Self { level, rate: USUAL_RATE, words: Words::default() })
    }

    /// The same learner in another grade, with all that has been recorded of their words.
    ///
    /// # Errors
    ///
    /// If `grade` is not a school grade.
    pub fn with_grade(self, grade: f64) -> Result<Self, Error> {
        Ok(Self { level: Level::new(grade, CLASS_VARIANCE)?, ..self })
    }

    /// The same learner, with this chance of learning a word from one exposure. The default is 0.15.
    ///
    /// # Errors
    ///
    /// If `rate` is outside 0.01 to 0.99.
    pub fn with_rate(self, rate: f64) -> Result<Self, Error> {
        OutOfRange::check("rate", rate, 0.01..=0.99)?;
        Ok(Self { rate, ..self })
    }

    /// The grade that the learner is expected to read at.
    pub fn grade(&self) -> f64 {
        self.level.grade()
    }

    /// The grade and how sure it is, as [search](crate::search::rerank) takes them.
    pub fn level(&self) -> UserLevel {
        self.level.into()
    }

    /// Weighs in a level that was found another way, such as from a
    /// [`ClickLog`](crate::search::ClickLog). Give each piece of evidence only once.
    ///
    /// # Errors
    ///
    /// If the combined level is not a valid [`Level`].
    pub fn observe(&mut self, seen: &UserLevel) -> Result<(), Error> {
        let Some((grade, variance)) = seen.grade().zip(seen.variance()) else { return Ok(()) };
        let own = self.level.variance();
        let share = if variance > 0.0 { own / (own + variance) } else { 1.0 };
        let grade = self.grade() + share * (grade - self.grade());
        self.level = Level::new(grade.clamp(0.0, HIGHEST_GRADE), share * variance)?;
        Ok(())
    }

    /// The lemmas that reading or answers have said something of, each with its chance of being known.
    pub fn words(&self) -> impl Iterator<Item = (&str, f64)> {
        self.words.iter().map(|(word, belief)| (word, belief.known))
    }

    /// The chance that the learner knows a word. A phrase that has no record needs all its words.
    pub fn knows(&self, word: &str) -> f64 {
        self.belief(word).known
    }

    /// Records what you know yourself: 1 for a word that the learner knows, and 0 for a new one.
    ///
    /// # Errors
    ///
    /// If `known` is outside 0 to 1.
    pub fn set_known(&mut self, word: &str, known: f64) -> Result<(), Error> {
        check_chance(known)?;
        self.words.set(word, Belief { known, tested: true });
        Ok(())
    }

    /// Records an answer in a quiz. `guess` is the chance of being right without knowing the word:
    /// 0.25 with four options, and near 0 with none.
    ///
    /// # Errors
    ///
    /// If `guess` is outside 0 to 0.5.
    pub fn answer(&mut self, word: &str, is_right: bool, guess: f64) -> Result<(), Error> {
        OutOfRange::check("guess", guess, 0.0..=0.5)?;
        self.weigh(word, is_right, guess, SLIP)
    }

    /// Records the items of one exercise, which move the level and the words that they test.
    /// `edu_text::tutor::record` makes them from any marked exercise.
    ///
    /// ```
    /// use edu_readability::learning::{Attempt, Learner};
    ///
    /// let mut learner = Learner::of_grade(4.0)?;
    /// let attempt = |word: &str| Attempt { word: Some(word.into()), grade: 7.0, guess: 0.25, is_right: true };
    /// learner.record(&["viscous", "accumulate", "rupture"].map(attempt))?;
    /// assert!(learner.grade() > 4.5 && learner.knows("ruptured") > 0.4);
    /// # Ok::<(), edu_readability::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an attempt's `guess` or `grade` is out of range.
    pub fn record(&mut self, attempts: &[Attempt]) -> Result<(), Error> {
        for attempt in attempts {
            OutOfRange::check("guess", attempt.guess, 0.0..=0.5)?;
            OutOfRange::check("an item's grade", attempt.grade, -100.0..=100.0)?;
        }
        if attempts.is_empty() {
            return Ok(());
        }
        for attempt in attempts {
            let Some(word) = &attempt.word else { continue };
            // In a hard text, a learner misses words that they know.
            let slip = ((1.0 - attempt.within_reach(self.grade())) / 2.0).clamp(SLIP, MOST_SLIP);
            self.weigh(word, attempt.is_right, attempt.guess.max(LEAST_GUESS), slip)?;
        }
        let (grade, variance) = level::after(self.grade(), self.level.variance(), attempts);
        self.level = Level::new(
            grade.clamp(0.0, HIGHEST_GRADE),
            variance.min(self.level.variance().max(CLASS_VARIANCE)),
        )?;
        Ok(())
    }

    fn weigh(&mut self, word: &str, is_right: bool, guess: f64, slip: f64) -> Result<(), Error> {
        let Belief { known, tested } = self.belief(word);
        let (least, most) = if tested { (DOUBT, 1.0 - DOUBT) } else { TRUSTED_NORMS };
        let prior = known.clamp(least, most);
        let (if_known, if_not) = if is_right { (1.0 - slip, guess) } else { (slip, 1.0 - guess) };
        let posterior = prior * if_known / (prior * if_known + (1.0 - prior) * if_not);
        self.set_known(word, if is_right { posterior.max(known) } else { posterior.min(known) })
    }

    /// Records the reading of a text, for the topic's words.
    pub fn read<'d>(&mut self, topic: &Topic, passage: impl Into<Passage<'d>>) {
        let counts = ExposureCounter::new(topic).count(passage.into());
        for (term, count) in topic.terms().iter().zip(counts).filter(|&(_, count)| count > 0) {
            let belief = self.belief(&term.word);
            let known = self.after(belief.known, count);
            self.words.set(&term.word, Belief { known, ..belief });
        }
    }

    /// The chance of knowing a word after more exposures.
    pub(super) fn after(&self, known: f64, exposures: u32) -> f64 {
        1.0 - (1.0 - known) * (1.0 - self.rate).powf(exposures.into())
    }

    /// The fewest exposures that bring the chance of not knowing a word down to `unknown`.
    pub(super) fn exposures_until(&self, known: f64, unknown: f64) -> u32 {
        ((unknown / (1.0 - known)).ln() / (1.0 - self.rate).ln() - 1e-9).ceil() as u32
    }

    pub(super) fn belief(&self, word: &str) -> Belief {
        self.words.get(word).unwrap_or_else(|| {
            let known = |part: &str| AcquisitionModel::english().word(part).known_at(self.grade());
            Belief { known: parts(&lookup_key(word)).map(known).product(), tested: false }
        })
    }
}
