use crate::linear::Linear;
use crate::training::rows::Row;

/// With a weaker correlation than this, removing all bias would mostly magnify noise.
const WEAKEST_CORRELATION: f64 = 0.7;

/// How a [`GradeTrainer`](crate::GradeTrainer) maps scores to levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Calibration {
    /// The smallest squared error. Answers lean towards the middle of the scale.
    #[default]
    LeastError,
    /// Texts of each level get that level on average, so the easiest and hardest reach the ends of
    /// the scale.
    WholeScale,
}

impl Calibration {
    /// Stretches and shifts `weights` to fit `rows`, which each have a weight of their own. The
    /// weights keep their signs.
    pub(crate) fn fit(self, weights: Vec<f64>, rows: &[(Row<'_>, f64)]) -> Linear {
        let total: f64 = rows.iter().map(|(_, weight)| weight).sum();
        let mut head = Linear { typical: 0.0, means: vec![0.0; weights.len()], weights };
        for &((features, level), weight) in rows {
            head.typical += level * weight / total;
            head.means.iter_mut().zip(features).for_each(|(mean, x)| *mean += x * weight / total);
        }
        let [mut scores, mut both, mut levels] = [1e-18, 0.0, 1e-18];
        for &((features, level), weight) in rows {
            let (x, y) =
                (head.effects(features.iter().copied()).sum::<f64>(), level - head.typical);
            scores += weight * x * x;
            both += weight * x * y;
            levels += weight * y * y;
        }
        let correlation = both / (scores * levels).sqrt();
        let spread = match self {
            Self::LeastError => correlation.max(0.0),
            Self::WholeScale => 1.0 / correlation.max(WEAKEST_CORRELATION),
        };
        head.weights.iter_mut().for_each(|weight| *weight *= spread * (levels / scores).sqrt());
        head
    }
}
