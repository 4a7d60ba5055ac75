use edu_text_core::{Document, OutOfRange, Passage};
use serde::{Deserialize, Serialize};

use crate::model::{INTERVAL_DEVIATIONS, checked_estimate};
use crate::model_language::check_readable;
use crate::{Error, GradeModel, ReadabilityModel};

/// The grade of a page, snippet or query, and how unsure it is: the two numbers to store in an index.
///
/// ```
/// use edu_readability::search::Level;
///
/// let level = Level::of("Frogs lay their eggs in ponds.")?;
/// assert_eq!(Level::new(level.grade(), level.variance())?, level);
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Level {
    grade: f64,
    variance: f64,
}

#[derive(Deserialize)]
struct Unchecked {
    grade: f64,
    #[serde(default)]
    variance: f64,
}

impl TryFrom<Unchecked> for Level {
    type Error = Error;

    fn try_from(level: Unchecked) -> Result<Self, Error> {
        Self::new(level.grade, level.variance)
    }
}

fn check_grade(grade: f64) -> Result<(), Error> {
    Ok(OutOfRange::unless((0.0..=19.0).contains(&grade), "grade", "a school grade, from 0 to 19")?)
}

impl Level {
    /// A level that was stored. The variance is 0 if only the grade was kept.
    ///
    /// # Errors
    ///
    /// If `grade` is outside 0 to 19, or `variance` outside 0 to 400.
    pub fn new(grade: f64, variance: f64) -> Result<Self, Error> {
        check_grade(grade)?;
        OutOfRange::check("variance", variance, 0.0..=400.0)?;
        Ok(Self { grade, variance })
    }

    /// Grades English text with the embedded model.
    ///
    /// # Errors
    ///
    /// If the text is too long, is empty or is not English.
    pub fn of(text: &str) -> Result<Self, Error> {
        Self::with_model(&Document::new(text)?, GradeModel::english())
    }

    /// Grades a text that is analysed already, with any model that answers in school grades.
    ///
    /// # Errors
    ///
    /// If the passage has no English prose, or the model fails or does not answer in school grades.
    pub fn with_model<'d>(
        passage: impl Into<Passage<'d>>,
        model: &dyn ReadabilityModel,
    ) -> Result<Self, Error> {
        let passage = passage.into();
        check_readable(passage)?;
        let estimate = checked_estimate(model, passage)?;
        let distribution = &estimate.distribution;
        OutOfRange::unless(
            distribution.iter().map(|(level, _)| level).eq(crate::Scale::GRADES.levels()),
            "model",
            "one that answers in school grades 1 to 13",
        )?;
        // One end of an interval may be cut off by the scale.
        let [low, high] = estimate.interval;
        let deviation = (high - estimate.grade).max(estimate.grade - low) / INTERVAL_DEVIATIONS;
        Self::new(estimate.grade.min(19.0), deviation.powi(2))
    }

    /// The school grade.
    pub fn grade(self) -> f64 {
        self.grade
    }

    /// The variance of the grade's error.
    pub fn variance(self) -> f64 {
        self.variance
    }
}
