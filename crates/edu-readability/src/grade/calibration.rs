//! Puts the heads' scores on the labels' scale, and measures how wide the interval must be.

use super::curve::Curve;
use super::heads::Linear;
use crate::Scale;
use crate::model::INTERVAL_DEVIATIONS;

/// The shares of texts at which scores are matched to labels.
const LINK_SHARES: [f64; 7] = [0.01, 0.1, 0.3, 0.5, 0.7, 0.85, 0.97];
/// How far above the scale's top a grade may go, as a share of its length.
const HEADROOM: f64 = 5.0 / 12.0;
/// Errors are grouped by the passage's words, with these upper bounds.
const LENGTH_BANDS: [usize; 6] = [6, 15, 40, 90, 400, usize::MAX];
const FEWEST_IN_BAND: usize = 10;

/// How a [`GradeTrainer`](crate::GradeTrainer) maps scores to levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Calibration {
    /// The smallest squared error. Answers lean towards the middle of the scale.
    #[default]
    LeastError,
    /// Answers spread as widely as the labels do, so the easiest and hardest texts reach the
    /// ends of the scale. The embedded model is calibrated so.
    WholeScale,
}

impl Calibration {
    /// Stretches and shifts a head to fit `examples`: features and their level.
    pub(super) fn fit_head(self, head: &mut Linear, examples: &[(&[f64], f64)]) {
        let scores: Vec<f64> = examples.iter().map(|(features, _)| head.score(features)).collect();
        let levels: Vec<f64> = examples.iter().map(|&(_, level)| level).collect();
        let variance = covariance(&scores, &scores);
        let slope = match self {
            Self::LeastError => covariance(&scores, &levels) / variance,
            Self::WholeScale => (covariance(&levels, &levels) / variance).sqrt(),
        };
        let slope = if variance > 1e-12 { slope } else { 0.0 };
        head.stretch(slope, mean(&scores), mean(&levels));
    }

    /// The curve from a calibrated head's score to the level.
    pub(super) fn link(
        self,
        mut scores: Vec<f64>,
        mut levels: Vec<f64>,
        scale: Scale,
    ) -> Option<Curve> {
        let (floor, top) = (scale.lowest(), scale.highest());
        let ceiling = top + HEADROOM * (top - floor);
        if self == Self::LeastError {
            return Curve::new(vec![[floor, floor], [ceiling, ceiling]]);
        }
        // A label stands for a band of difficulty, so equal labels are spread evenly across it.
        levels.sort_by(f64::total_cmp);
        for run in levels.chunk_by_mut(|a, b| a == b) {
            let count = run.len() as f64;
            for (i, level) in run.iter_mut().enumerate() {
                *level += scale.step() * ((i as f64 + 0.5) / count - 0.5);
            }
        }
        let mut knots = LINK_SHARES
            .map(|share| [quantile(&mut scores, share), quantile(&mut levels, share).max(floor)])
            .to_vec();
        let ([x0, y0], [x1, y1]) = (*knots.first()?, *knots.last()?);
        knots.insert(0, [x0 - (y0 - floor), floor]);
        knots.push([x1 + 2.0 * (ceiling - y1).max(0.0), ceiling.max(y1)]);
        Curve::new(knots)
    }
}

/// A guess for a text that training did not see.
pub(crate) struct HeldOut {
    pub words: usize,
    pub guess: f64,
    pub level: f64,
}

/// The curve from the logarithm of a passage's words to the deviation that makes an 80% interval
/// hold. It never rises with length.
pub(crate) fn deviation(held_out: &[HeldOut], scale: Scale) -> Option<Curve> {
    let (mut knots, mut errors, mut lengths) = (Vec::<[f64; 2]>::new(), Vec::new(), Vec::new());
    let mut shortest = 0;
    for longest in LENGTH_BANDS {
        for each in held_out.iter().filter(|each| (shortest..=longest).contains(&each.words)) {
            // The top level means "this or harder".
            let is_beyond = each.level >= scale.highest() && each.guess > each.level;
            errors.push(if is_beyond { 0.0 } else { (each.guess - each.level).abs() });
            lengths.push((each.words.max(1) as f64).ln());
        }
        shortest = longest.saturating_add(1);
        if errors.len() >= FEWEST_IN_BAND {
            let deviation =
                quantile(&mut errors, 0.8).max(0.1 * scale.step()) / INTERVAL_DEVIATIONS;
            knots.push([mean(&lengths), deviation]);
            errors.clear();
            lengths.clear();
        }
    }
    for i in (1..knots.len()).rev() {
        knots[i - 1][1] = knots[i - 1][1].max(knots[i][1]);
    }
    Curve::new(knots)
}

pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

pub(super) fn covariance(xs: &[f64], ys: &[f64]) -> f64 {
    let (x_mean, y_mean) = (mean(xs), mean(ys));
    let products = xs.iter().zip(ys).map(|(x, y)| (x - x_mean) * (y - y_mean));
    products.sum::<f64>() / xs.len().max(1) as f64
}

fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get((share * values.len() as f64) as usize).or(values.last()).copied().unwrap_or(0.0)
}
