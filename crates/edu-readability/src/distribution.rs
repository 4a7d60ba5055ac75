use std::f64::consts::{SQRT_2, TAU};

use serde::{Deserialize, Serialize};

/// The share of a standard normal distribution below `z`.
pub(crate) fn normal_below(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}

/// The inverse of [`normal_below`], by Newton's method, for a share from 1e-9 to 1 - 1e-9.
pub(crate) fn normal_quantile(share: f64) -> f64 {
    let (tail, mut z) = (share.min(1.0 - share), 0.0_f64);
    for _ in 0..40 {
        let step = (normal_below(z) - tail) * TAU.sqrt() * (z * z / 2.0).exp();
        z -= step;
        if step.abs() < 1e-8 {
            break;
        }
    }
    if share > 0.5 { -z } else { z }
}

/// The evenly spaced levels that a model answers in.
///
/// ```
/// use edu_readability::Scale;
///
/// assert_eq!(Scale::GRADES.levels().last(), Some(13.0));
/// assert_eq!(Scale::new(0.0, 1.0, 3).unwrap().levels().collect::<Vec<_>>(), [0.0, 0.5, 1.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    lowest: f64,
    step: f64,
    count: usize,
}

impl Scale {
    /// School grades 1 to 13, where 13 stands for college and beyond.
    pub const GRADES: Self = Self { lowest: 1.0, step: 1.0, count: 13 };

    /// The most levels that a scale may have.
    pub const MOST_LEVELS: usize = 64;

    /// `count` levels from `lowest` to `highest`. `None` unless they rise, and number from 2 to
    /// [`Self::MOST_LEVELS`].
    pub fn new(lowest: f64, highest: f64, count: usize) -> Option<Self> {
        let step = (highest - lowest) / (count as f64 - 1.0);
        let is_sound = (2..=Self::MOST_LEVELS).contains(&count) && step.is_finite() && step > 0.0;
        is_sound.then_some(Self { lowest, step, count })
    }

    /// The easiest level.
    pub fn lowest(self) -> f64 {
        self.lowest
    }

    /// The hardest level.
    pub fn highest(self) -> f64 {
        self.lowest + self.step * (self.count - 1) as f64
    }

    /// The highest answer that a model gives: 18 for school grades. Text that is harder than the
    /// hardest level goes on up to this, so that it can still be sorted.
    pub fn ceiling(self) -> f64 {
        self.highest() + self.length() * 5.0 / 12.0
    }

    pub(crate) fn length(self) -> f64 {
        self.highest() - self.lowest
    }

    /// The distance from one level to the next.
    pub fn step(self) -> f64 {
        self.step
    }

    /// The levels, easiest first.
    pub fn levels(self) -> impl ExactSizeIterator<Item = f64> + Clone {
        (0..self.count).map(move |i| self.lowest + self.step * i as f64)
    }
}

/// The chance of each level of a [`Scale`].
///
/// ```
/// use edu_readability::{Distribution, Scale};
///
/// let distribution = Distribution::normal(6.0, 1.5, Scale::GRADES);
/// assert_eq!(distribution.mode(), 6.0);
/// assert!((distribution.mean() - 6.0).abs() < 0.01);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Distribution {
    /// The level that the first probability belongs to.
    pub lowest: f64,
    /// The distance from one level to the next.
    pub step: f64,
    /// One for each level, easiest first. They sum to one.
    pub probabilities: Vec<f64>,
}

impl Distribution {
    /// A normal curve, cut halfway between levels. The end levels take its tails.
    pub fn normal(mean: f64, deviation: f64, scale: Scale) -> Self {
        let deviation = deviation.max(1e-9);
        let mut below = 0.0;
        let probabilities = scale.levels().enumerate().map(|(i, level)| {
            let is_last = i + 1 == scale.count;
            let edge = level + scale.step / 2.0;
            let up_to =
                if is_last { 1.0 } else { normal_below((edge - mean) / deviation).max(below) };
            up_to - std::mem::replace(&mut below, up_to)
        });
        Self { lowest: scale.lowest, step: scale.step, probabilities: probabilities.collect() }
    }

    /// Chances in proportion to `exp(score)`, from one score for each level.
    pub(crate) fn from_scores(scores: &[f64], scale: Scale) -> Self {
        let top = scores.iter().copied().fold(f64::MIN, f64::max);
        let mut probabilities: Vec<f64> = scores.iter().map(|score| (score - top).exp()).collect();
        let total: f64 = probabilities.iter().sum();
        probabilities.iter_mut().for_each(|p| *p /= total);
        Self { lowest: scale.lowest, step: scale.step, probabilities }
    }

    /// The point with `share` of the chance below it, each level's being spread over its step.
    pub fn quantile(&self, share: f64) -> f64 {
        let (mut left, mut point) = (share.clamp(0.0, 1.0), self.lowest);
        for (level, p) in self.iter().filter(|&(_, p)| p > 0.0) {
            point = level + self.step * ((left / p).min(1.0) - 0.5);
            left -= p;
            if left <= 0.0 {
                break;
            }
        }
        point
    }

    /// The chance that a draw from this is above one from `other`, with a tie counting half.
    pub fn chance_above(&self, other: &Self) -> f64 {
        let credit = |a: f64, b: f64| f64::from(a.total_cmp(&b) as i8 + 1) / 2.0;
        self.iter().flat_map(|(a, p)| other.iter().map(move |(b, q)| p * q * credit(a, b))).sum()
    }

    /// Each level with its chance, easiest first.
    pub fn iter(&self) -> impl Iterator<Item = (f64, f64)> + '_ {
        self.probabilities.iter().enumerate().map(|(i, &p)| (self.lowest + self.step * i as f64, p))
    }

    /// The likeliest level.
    pub fn mode(&self) -> f64 {
        self.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(self.lowest, |(level, _)| level)
    }

    /// The expected level.
    pub fn mean(&self) -> f64 {
        self.iter().map(|(level, p)| level * p).sum()
    }

    /// The expected squared distance from the mean.
    pub fn variance(&self) -> f64 {
        let mean = self.mean();
        self.iter().map(|(level, p)| (level - mean).powi(2) * p).sum()
    }

    /// The uncertainty, in bits.
    pub fn entropy(&self) -> f64 {
        self.probabilities.iter().filter(|&&p| p > 0.0).map(|p| -p * p.log2()).sum()
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, Normal};

    #[test]
    fn the_quantile_agrees_with_statrs() {
        for share in [1e-9, 0.01, 0.3, 0.5, 0.8, 0.999, 1.0 - 1e-9] {
            let expected = Normal::standard().inverse_cdf(share);
            assert!((super::normal_quantile(share) - expected).abs() < 1e-7, "{share}");
        }
    }
}
