use edu_text_core::Cefr;
use serde::{Deserialize, Serialize};

use crate::{Distribution, Error, Passage, Reason, Scale};

/// An 80% interval reaches this many standard deviations to each side.
pub(crate) const INTERVAL_DEVIATIONS: f64 = 1.281_551_565_544_6;

/// Anything that can say how hard a passage is.
///
/// ```
/// use edu_readability::{Document, Error, Estimate, Passage, ReadabilityModel, Scale, assess_with};
///
/// struct ByLongestWord;
///
/// impl ReadabilityModel for ByLongestWord {
///     fn estimate(&self, passage: Passage<'_>) -> Result<Estimate, Error> {
///         let longest = passage.words().iter().map(|word| word.characters()).max();
///         Ok(Estimate::normal(longest.unwrap_or(1).into(), 2.0, Scale::GRADES))
///     }
/// }
///
/// assert_eq!(assess_with(&Document::new("I see an otter.")?, &ByLongestWord)?.grade, 5.0);
/// # Ok::<(), edu_readability::Error>(())
/// ```
pub trait ReadabilityModel: Send + Sync {
    /// Grades a passage, which may be as short as one word, or empty.
    fn estimate(&self, passage: Passage<'_>) -> Result<Estimate, Error>;

    /// What moved the passage's grade, with what raised it most first. None, by default.
    fn reasons(&self, _passage: Passage<'_>) -> Vec<Reason> {
        Vec::new()
    }

    /// The probability that `first` is harder than `second`. By default, the chance that a grade
    /// drawn from its distribution is the higher, with a tie counting half.
    fn chance_harder(&self, first: Passage<'_>, second: Passage<'_>) -> Result<f64, Error> {
        Ok(self.estimate(first)?.distribution.chance_above(&self.estimate(second)?.distribution))
    }
}

/// A model's answer. A model trained on labels other than school grades answers on their scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The school grade.
    pub grade: f64,
    /// The grades between which the true one lies four times in five.
    pub interval: [f64; 2],
    /// The level for a second-language reader, if the model gives one.
    pub cefr: Option<Cefr>,
    /// The chance of each grade.
    pub distribution: Distribution,
}

impl Estimate {
    /// The mean of a distribution, with the levels that cut off a tenth of it at each end.
    pub fn from_distribution(distribution: Distribution) -> Self {
        let grade = distribution.mean();
        let low = distribution.quantile(0.1).max(distribution.lowest).min(grade);
        Self {
            grade,
            interval: [low, distribution.quantile(0.9).max(grade)],
            cefr: None,
            distribution,
        }
    }

    /// A grade whose error is normal, with this standard deviation. Neither the grade nor its
    /// interval goes below the scale; the top of the scale is open.
    pub fn normal(grade: f64, deviation: f64, scale: Scale) -> Self {
        let grade = grade.max(scale.lowest());
        let reach = INTERVAL_DEVIATIONS * deviation.max(0.0);
        Self {
            grade,
            interval: [(grade - reach).max(scale.lowest()), grade + reach],
            cefr: None,
            distribution: Distribution::normal(grade, deviation, scale),
        }
    }
}
