use super::rows::Row;
use crate::grade::heads::Linear;
use crate::training::Cut;
use crate::training::statistics::{covariance, mean, spread};

/// With a weaker correlation than this, removing all bias would mostly magnify noise.
const WEAKEST_CORRELATION: f64 = 0.7;

/// How a [`GradeTrainer`](crate::GradeTrainer) maps scores to levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Calibration {
    /// The smallest squared error. Answers lean towards the middle of the scale.
    #[default]
    LeastError,
    /// Passages of each level get that level on average, so the easiest and hardest reach the ends
    /// of the scale. Short texts spread as widely as the labels. The embedded model is like this.
    WholeScale,
}

impl Calibration {
    /// Stretches and shifts the head for pieces of this `cut` to fit `rows`.
    pub(super) fn fit(self, head: &mut Linear, rows: &[Row<'_>], cut: Cut) {
        let (scores, levels): (Vec<f64>, Vec<f64>) = rows
            .iter()
            .map(|(features, level)| (head.score(features.iter().copied()), *level))
            .unzip();
        let correlation = covariance(&scores, &levels) / (spread(&scores) * spread(&levels));
        let stretch = match (self, cut) {
            (Self::LeastError, _) => correlation,
            (Self::WholeScale, Cut::Whole) => 1.0 / correlation.max(WEAKEST_CORRELATION),
            (Self::WholeScale, _) => 1.0,
        };
        head.stretch(stretch * spread(&levels) / spread(&scores), mean(&scores), mean(&levels));
    }
}

impl Linear {
    /// Multiplies the scores' distances from `from` by `factor`, and moves `from` to `to`.
    pub(super) fn stretch(&mut self, factor: f64, from: f64, to: f64) {
        self.weights.iter_mut().for_each(|weight| *weight *= factor);
        self.typical = to + factor * (self.typical - from);
    }
}
