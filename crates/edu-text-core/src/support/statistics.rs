//! Small statistics, and measures of agreement. None of them is ever NaN for finite input.
//!
//! ```
//! use edu_text_core::support::statistics::{pearson, rmse};
//!
//! assert!(pearson(&[1.0, 2.0, 3.0], &[2.0, 4.0, 6.5]) > 0.99);
//! assert_eq!(rmse(&[1.0, 2.0], &[3.0, 4.0]), 2.0);
//! ```

use std::iter::Sum;
use std::ops::Mul;

/// The mean, or 0 if there are no values.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0_usize), |(sum, count), x| (sum + x, count + 1));
    sum / count.max(1) as f64
}

/// The population covariance of paired values.
pub fn covariance(xs: &[f64], ys: &[f64]) -> f64 {
    let (x_mean, y_mean) = (mean(xs.iter().copied()), mean(ys.iter().copied()));
    mean(xs.iter().zip(ys).map(|(x, y)| (x - x_mean) * (y - y_mean)))
}

/// Pearson's correlation, or 0 if either side does not vary.
pub fn pearson(xs: &[f64], ys: &[f64]) -> f64 {
    let varies = |values: &[f64]| values.windows(2).any(|pair| pair[0] != pair[1]);
    let correlation = covariance(xs, ys) / (covariance(xs, xs) * covariance(ys, ys)).sqrt();
    if varies(xs) && varies(ys) && correlation.is_finite() { correlation } else { 0.0 }
}

/// The root of the mean squared difference of paired values.
pub fn rmse(xs: &[f64], ys: &[f64]) -> f64 {
    mean(xs.iter().zip(ys).map(|(x, y)| (x - y).powi(2))).sqrt()
}

/// Cohen's kappa with quadratic weights, for paired class numbers. It is 0 if all are one class.
pub fn quadratic_kappa(xs: &[f64], ys: &[f64]) -> f64 {
    let apart = mean(xs.iter().copied()) - mean(ys.iter().copied());
    let by_chance = covariance(xs, xs) + covariance(ys, ys) + apart * apart;
    if by_chance > 1e-12 { 2.0 * covariance(xs, ys) / by_chance } else { 0.0 }
}

/// The probability that has these log-odds.
pub fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Scores as probabilities that sum to 1.
pub fn softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - best).exp());
    let sum: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= sum);
    scores
}

/// The dot product of two short vectors, as far as the shorter goes.
#[inline]
pub fn dot<T: Copy + Mul<Output = T> + Sum>(first: &[T], second: &[T]) -> T {
    first.iter().zip(second).map(|(&a, &b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kappa_agrees_with_its_definition_by_a_table() {
        // The observed squared distance is 3/6.
        let (xs, ys) = ([0.0, 0.0, 1.0, 1.0, 2.0, 2.0], [0.0, 1.0, 1.0, 2.0, 2.0, 1.0]);
        let by_chance = mean(xs.iter().flat_map(|x| ys.map(|y: f64| (x - y).powi(2))));
        assert!((quadratic_kappa(&xs, &ys) - (1.0 - 0.5 / by_chance)).abs() < 1e-12);
    }

    #[test]
    fn values_that_do_not_vary_agree_with_nothing() {
        assert_eq!(pearson(&[0.1; 3], &[1.0, 2.0, 3.0]), 0.0);
        assert_eq!((pearson(&[], &[]), quadratic_kappa(&[1.0; 2], &[1.0; 2])), (0.0, 0.0));
    }
}
