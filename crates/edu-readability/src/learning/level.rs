//! A learner's level, by item response theory: the log-odds of success grow evenly with the grades
//! by which the learner is above an item.

use edu_text_core::support::statistics::logistic;
use serde::{Deserialize, Serialize};

/// How much the log-odds of success grow with each grade. It is an assumption: reading scales put
/// about five logits between the first and last years of school.
pub const LOGITS_PER_GRADE: f64 = 0.4;
/// The chance of a wrong answer to an item that the learner can do.
pub(super) const SLIP: f64 = 0.05;
/// The variance of the error that all the items of one exercise share, in grades.
const EXERCISE_VARIANCE: f64 = 1.5;
/// Learners change between exercises, so no amount of evidence fixes a level.
const DRIFT_VARIANCE: f64 = 0.05;
/// The posterior is summed at this many points on each side, out to `REACH` deviations.
const STEPS: i32 = 60;
const REACH: f64 = 6.0;

/// One marked item of an exercise, for [`Learner::record`](super::Learner::record).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// The word or phrase that it tests, if it tests one.
    pub word: Option<String>,
    /// The grade at which half of learners can do it. It may lie outside the school grades.
    pub grade: f64,
    /// The chance of being right by luck, up to 0.5: 0.25 with four options.
    pub guess: f64,
    /// Whether the answer was right.
    pub is_right: bool,
}

impl Attempt {
    /// The chance that a learner of some grade can do it without luck.
    pub(super) fn within_reach(&self, grade: f64) -> f64 {
        logistic(LOGITS_PER_GRADE * (grade - self.grade))
    }

    fn likelihood(&self, grade: f64) -> f64 {
        let can = self.within_reach(grade) * (1.0 - SLIP);
        let right = self.guess + (1.0 - self.guess) * can;
        if self.is_right { right } else { 1.0 - right }
    }
}

/// The mean and variance of a grade after the items of one exercise.
pub(super) fn after(grade: f64, variance: f64, attempts: &[Attempt]) -> (f64, f64) {
    // The answers measure the learner and the exercise's own offset together.
    let own = variance + DRIFT_VARIANCE;
    let together = own + EXERCISE_VARIANCE;
    let point = |step: i32| {
        let deviations = REACH * f64::from(step) / f64::from(STEPS);
        let shift = deviations * together.sqrt();
        let evidence: f64 = attempts.iter().map(|it| it.likelihood(grade + shift).ln()).sum();
        (shift, evidence - deviations * deviations / 2.0)
    };
    let points: Vec<_> = (-STEPS..=STEPS).map(point).collect();
    let top = points.iter().map(|point| point.1).fold(f64::MIN, f64::max);
    let moment = |power| -> f64 {
        points.iter().map(|(shift, score)| shift.powi(power) * (score - top).exp()).sum()
    };
    let shift = moment(1) / moment(0);
    let spread = (moment(2) / moment(0) - shift * shift).clamp(0.0, together);
    let share = own / together;
    (grade + share * shift, share * EXERCISE_VARIANCE + share * share * spread)
}
