//! The paper's measures of agreement with a human coder.

use edu_text_core::support::statistics::{mean, pearson, quadratic_kappa};
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal};

/// How well predicted levels agree with codes.
///
/// ```
/// let agreement = edu_protocol::Agreement::between(&[(0, 0), (1, 1), (2, 2), (1, 2)]);
/// assert_eq!(agreement.percent, 75.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Agreement {
    /// How many responses were compared.
    pub count: usize,
    /// Pearson's correlation of levels with codes.
    pub correlation: f64,
    /// The responses, in a hundred, whose level is their code.
    pub percent: f64,
    /// Cohen's kappa with quadratic weights.
    pub kappa: f64,
    /// z(hits) - z(false alarms) of each level against the others. None if no code has that level,
    /// or all do. A rate of 0 or 1 is moved inwards by half a response.
    pub d_prime: [Option<f64>; 3],
}

impl Agreement {
    /// Compares pairs of a predicted level and a code.
    pub fn between(pairs: &[(u8, u8)]) -> Self {
        let (levels, codes): (Vec<_>, Vec<_>) =
            pairs.iter().map(|&(level, code)| (f64::from(level), f64::from(code))).unzip();
        let z = |wanted: u8, is_coded_so: bool| {
            let cases = pairs.iter().filter(|(_, code)| (*code == wanted) == is_coded_so);
            let count = cases.clone().count() as f64;
            let said = cases.filter(|(level, _)| *level == wanted).count() as f64;
            (count > 0.0)
                .then(|| Normal::standard().inverse_cdf(said.clamp(0.5, count - 0.5) / count))
        };
        Self {
            count: pairs.len(),
            correlation: pearson(&levels, &codes),
            percent: 100.0 * mean(pairs.iter().map(|(level, code)| f64::from(level == code))),
            kappa: quadratic_kappa(&levels, &codes),
            d_prime: [0, 1, 2].map(|level| Some(z(level, true)? - z(level, false)?)),
        }
    }
}
