//! A generative model of a reader, after Collins-Thompson, Bennett, White, de la Chica and Sontag
//! (2011): pages of every grade come by, and the reader stays on those at or below their level.

use serde::{Deserialize, Serialize};

use super::Level;
use crate::model::INTERVAL_DEVIATIONS;
use crate::{Error, Scale};

/// Liking falls off above a reader's level as a bell curve with this deviation, in grades.
const HARD_REACH: f64 = 1.0;
/// Below it, some readers tire of easy pages and others never do. The clicks decide which kind.
const EASY_REACHES: [f64; 2] = [2.0, f64::INFINITY];
/// The chances of staying on a page that is not liked at all, and on one that is liked most.
const STAYS: (f64, f64) = (0.05, 0.9);
/// The share of visits that end in giving up, on a page that says nothing of the reader.
const GIVES_UP: f64 = 0.2;
/// About the variance of a reader's grade before any click.
const PRIOR_VARIANCE: f64 = 16.0;
/// No number of clicks tells whether a reader likes a stretch or plays safe.
const HABIT_VARIANCE: f64 = 0.3;
/// The variance that fit allows for the error in a page's grade.
const GRADING_VARIANCE: f64 = 4.0;
/// The fit of a page far below the reader, who can at least read it.
const EASY_FIT: f64 = 0.3;

/// What a click showed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reaction {
    Stayed,
    /// It counts as satisfied only for being the last of its visit.
    Ended,
    Left,
}

fn bell(distance: f64, variance: f64) -> f64 {
    (-distance * distance / (2.0 * variance)).exp()
}

/// The chance that a reader stays on a page this many grades above them.
fn stays(above: f64, easy_reach: f64) -> f64 {
    let reach = if above > 0.0 { HARD_REACH } else { easy_reach };
    STAYS.0 + (STAYS.1 - STAYS.0) * bell(above, reach * reach)
}

/// The grade that a user reads at, and how sure that is. By default nothing is known.
///
/// ```
/// use edu_readability::search::{Level, UserLevel};
///
/// let (child, essay) = (UserLevel::of_grade(3.0)?, Level::new(12.0, 0.0)?);
/// assert!(child.fit(essay) < Some(0.1));
/// assert_eq!(UserLevel::default().fit(essay), None);
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UserLevel {
    level: Option<Level>,
    satisfied_clicks: usize,
}

impl From<Level> for UserLevel {
    /// A user whose grade was measured another way.
    fn from(level: Level) -> Self {
        Self { level: Some(level), satisfied_clicks: 0 }
    }
}

impl UserLevel {
    /// A user whose grade you know.
    ///
    /// # Errors
    ///
    /// If `grade` is not a school grade.
    pub fn of_grade(grade: f64) -> Result<Self, Error> {
        Ok(Level::new(grade, 0.0)?.into())
    }

    /// The posterior, from each click's page grade, reaction and weight.
    pub(super) fn infer(clicks: &[(f64, Reaction, f64)]) -> Self {
        let satisfied_clicks = clicks.iter().filter(|click| click.1 != Reaction::Left).count();
        if satisfied_clicks == 0 {
            return Self::default();
        }
        let log_posterior = |grade: f64, easy_reach: f64| {
            let stays_on = |page: f64| stays(page - grade, easy_reach);
            // A reader who likes more pages is less likely to have chosen any one of them.
            let usually = (1..=18).map(|page| stays_on(page.into())).sum::<f64>() / 18.0;
            let evidence = clicks.iter().map(|&(page, reaction, weight)| {
                let likelihood = match reaction {
                    Reaction::Stayed => stays_on(page) / usually,
                    Reaction::Ended => GIVES_UP + (1.0 - GIVES_UP) * stays_on(page) / usually,
                    Reaction::Left => (1.0 - stays_on(page)) / (1.0 - usually),
                };
                weight * likelihood.ln()
            });
            // Every school grade is as likely, and those past school ever less so.
            evidence.sum::<f64>() - (grade - Scale::GRADES.highest()).max(0.0) / 2.0
        };
        let grades = (2..=32).map(|half| f64::from(half) / 2.0);
        let scores: Vec<(f64, f64)> = grades
            .flat_map(|grade| EASY_REACHES.map(|reach| (grade, log_posterior(grade, reach))))
            .collect();
        let top = scores.iter().map(|score| score.1).fold(f64::MIN, f64::max);
        let moment = |power| -> f64 {
            scores.iter().map(|(grade, score)| grade.powi(power) * (score - top).exp()).sum()
        };
        let mean = moment(1) / moment(0);
        let variance = moment(2) / moment(0) - mean * mean + HABIT_VARIANCE;
        Self { level: Level::new(mean, variance).ok(), satisfied_clicks }
    }

    /// The expected grade, if there is any evidence.
    pub fn grade(&self) -> Option<f64> {
        self.level.map(Level::grade)
    }

    /// The variance of the grade.
    pub fn variance(&self) -> Option<f64> {
        self.level.map(Level::variance)
    }

    /// The grades between which the true one lies about four times in five.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let (grade, reach) = (self.grade()?, INTERVAL_DEVIATIONS * self.variance()?.sqrt());
        Some([(grade - reach).max(grade.min(1.0)), grade + reach])
    }

    /// The share of the first doubt that evidence has removed: 0 with none, and 1 for a known grade.
    pub fn confidence(&self) -> f64 {
        self.variance().map_or(0.0, |variance| (1.0 - variance / PRIOR_VARIANCE).max(0.0))
    }

    /// How many satisfied clicks the grade rests on.
    pub fn satisfied_clicks(&self) -> usize {
        self.satisfied_clicks
    }

    /// How well a page suits the user: 1 at their level, falling to 0 above it and to 0.3 below.
    pub fn fit(&self, page: Level) -> Option<f64> {
        let (above, doubt) = (page.grade() - self.grade()?, self.variance()? + GRADING_VARIANCE);
        Some(if above > 0.0 {
            bell(above, HARD_REACH.powi(2) + doubt)
        } else {
            EASY_FIT + (1.0 - EASY_FIT) * bell(above, EASY_REACHES[0].powi(2) + doubt)
        })
    }
}
