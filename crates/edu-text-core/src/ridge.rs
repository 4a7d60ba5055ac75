//! Ridge regression, which several edu-text models are trained with.

use ndarray::{Array1, Array2, ArrayView1, s};

/// A weighted least-squares problem, gathered one row at a time in constant memory.
///
/// There is no intercept: add a constant feature, or one for each group of rows, and give it no
/// penalty.
///
/// ```
/// use edu_text_core::ridge::Ridge;
///
/// let mut ridge = Ridge::new(2);
/// for x in [0.0, 1.0, 2.0] {
///     ridge.add(&[x, 1.0], 3.0 * x + 5.0, 1.0);
/// }
/// let weights = ridge.solve(|_| 0.0).unwrap();
/// assert!((weights[0] - 3.0).abs() < 1e-6 && (weights[1] - 5.0).abs() < 1e-6);
/// ```
#[derive(Clone, Debug)]
pub struct Ridge {
    /// Only the lower triangle is filled.
    gram: Array2<f64>,
    moments: Array1<f64>,
}

impl Ridge {
    /// A problem with this many features and no rows.
    pub fn new(features: usize) -> Self {
        Self { gram: Array2::zeros((features, features)), moments: Array1::zeros(features) }
    }

    /// Adds a row. Features past the end of a short row are zero.
    pub fn add(&mut self, row: &[f64], target: f64, weight: f64) {
        let row = ArrayView1::from(&row[..row.len().min(self.moments.len())]);
        for (i, &value) in row.iter().enumerate().filter(|(_, value)| **value != 0.0) {
            self.gram.slice_mut(s![i, ..=i]).scaled_add(weight * value, &row.slice(s![..=i]));
            self.moments[i] += weight * value * target;
        }
    }

    /// The weights that minimise squared error plus `penalty(i)` times the square of weight `i`.
    /// `None` if the rows do not determine them.
    pub fn solve(&self, penalty: impl Fn(usize) -> f64) -> Option<Vec<f64>> {
        // Cholesky factorisation, then substitution forwards and backwards.
        let size = self.moments.len();
        let mut lower = self.gram.clone();
        for i in 0..size {
            lower[[i, i]] += penalty(i);
            for j in 0..=i {
                let rest = lower[[i, j]] - lower.slice(s![i, ..j]).dot(&lower.slice(s![j, ..j]));
                lower[[i, j]] = if i == j { rest.sqrt() } else { rest / lower[[j, j]] };
            }
        }
        let mut weights = self.moments.clone();
        for i in 0..size {
            let known = lower.slice(s![i, ..i]).dot(&weights.slice(s![..i]));
            weights[i] = (weights[i] - known) / lower[[i, i]];
        }
        for i in (0..size).rev() {
            let known = lower.slice(s![i + 1.., i]).dot(&weights.slice(s![i + 1..]));
            weights[i] = (weights[i] - known) / lower[[i, i]];
        }
        weights.iter().all(|weight| weight.is_finite()).then(|| weights.to_vec())
    }
}
