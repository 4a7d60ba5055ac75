//! Logistic regression, by Newton's method with an L2 penalty.

use super::ridge::Ridge;
use super::statistics::{dot, logistic, softmax};

const MAX_STEPS: usize = 50;
const MIN_VARIANCE: f64 = 1e-6;

/// A row of training data.
#[derive(Clone, Debug)]
pub struct Example {
    /// Include a constant among them for an intercept.
    pub features: Vec<f64>,
    /// From 0 to 1.
    pub target: f64,
    /// How many observations it counts as.
    pub weight: f64,
}

/// A weight for each feature, with `penalty(i)` on the square of weight `i`. `None` if the examples
/// do not determine them. The iterator is cloned for each step, so rows can be made on demand.
pub fn fit_logistic<E: std::borrow::Borrow<Example>>(
    examples: impl Iterator<Item = E> + Clone,
    penalty: impl Fn(usize) -> f64,
) -> Option<Vec<f64>> {
    let size = examples.clone().next()?.borrow().features.len();
    newton(size, 0, penalty, |weights, ridge| {
        for example in examples.clone() {
            let Example { features, target, weight } = example.borrow();
            let log_odds = dot(weights, features);
            let expected = logistic(log_odds);
            let variance = (expected * (1.0 - expected)).max(MIN_VARIANCE);
            ridge.add(features, log_odds + (target - expected) / variance, weight * variance);
        }
    })
}

/// Candidates, each with its features and how often it was chosen.
pub type Choice<const N: usize> = Vec<([f32; N], f32)>;

/// Conditional logistic regression: the weights under which a softmax over each set of candidates
/// makes the choices likeliest. `None` if the choices do not determine them.
pub fn fit_choices<const N: usize>(choices: &[Choice<N>], penalty: f64) -> Option<[f32; N]> {
    choices.first()?;
    let add = |weights: &[f64], ridge: &mut Ridge| {
        for choice in choices {
            let rows = Vec::from_iter(choice.iter().map(|(row, _)| row.map(f64::from)));
            let shares = softmax(rows.iter().map(|row| dot(weights, row) as f32).collect());
            let total: f32 = choice.iter().map(|(_, times)| times).sum();
            let mean: [f64; N] = std::array::from_fn(|at| {
                rows.iter().zip(&shares).map(|(row, &share)| row[at] * f64::from(share)).sum()
            });
            for ((row, &(_, times)), share) in rows.iter().zip(choice).zip(shares) {
                let centred: [f64; N] = std::array::from_fn(|at| row[at] - mean[at]);
                let expected = f64::from(share * total).max(MIN_VARIANCE);
                let residual = (f64::from(times) - expected) / expected;
                ridge.add(&centred, dot(weights, &centred) + residual, expected);
            }
        }
    };
    let weights = newton(N, 3, |_| penalty, add)?;
    Some(std::array::from_fn(|at| weights[at] as f32))
}

/// Iteratively reweighted least squares. The first `damped` steps are halved, against overshoot.
fn newton(
    size: usize,
    damped: usize,
    penalty: impl Fn(usize) -> f64,
    add_rows: impl Fn(&[f64], &mut Ridge),
) -> Option<Vec<f64>> {
    let mut weights = vec![0.0; size];
    for step in 0..MAX_STEPS {
        let mut ridge = Ridge::new(size);
        add_rows(&weights, &mut ridge);
        let (rate, mut moved) = (if step < damped { 0.5 } else { 1.0 }, 0.0_f64);
        for (weight, next) in weights.iter_mut().zip(ridge.solve(&penalty)?) {
            moved = moved.max((next - *weight).abs());
            *weight += rate * (next - *weight);
        }
        if moved < 1e-5 {
            break;
        }
    }
    Some(weights)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_fits_recover_the_log_odds() {
        let example = |x: f64| Example {
            features: vec![x, 1.0],
            target: logistic(2.0 * x - 1.0),
            weight: 1.0,
        };
        let weights = fit_logistic([-1.0, 0.0, 2.0].into_iter().map(example), |_| 0.0).unwrap();
        assert!((weights[0] - 2.0).abs() < 1e-6 && (weights[1] + 1.0).abs() < 1e-6);

        let [weight] = fit_choices(&[vec![([1.0], 3.0), ([0.0], 1.0)]], 0.0).unwrap();
        assert!((weight - 3.0_f32.ln()).abs() < 1e-5);
        assert_eq!(fit_choices::<1>(&[], 1.0), None);
    }
}
