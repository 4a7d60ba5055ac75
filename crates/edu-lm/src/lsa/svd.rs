//! The largest singular values and right singular vectors, by shifted subspace iteration.

use edu_text_core::OutOfRange;
use faer::{Mat, MatRef, Scale, Side};
use ndarray::{Array1, Array2};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::sparse::{PANEL, SparseMatrix};
use crate::Error;
use crate::vectors::MAX_DIMENSIONS;

/// At least this many more vectors are iterated than are wanted, for the sake of the last few.
const SPARE: usize = 16;
const ITERATIONS: usize = 4;
const MAX_COLUMNS: usize = 1 << 24;

/// Beside the largest eigenvalue of `AᵀA`, one below this is lost in rounding.
const RESOLUTION: f64 = 1e-6;

/// The leading part of a singular value decomposition `A = U Σ Vᵀ`.
#[derive(Clone, Debug, PartialEq)]
pub struct Svd {
    /// The singular values, largest first.
    pub values: Array1<f32>,
    /// `V`: a row for each column of `A`, and a column for each value.
    pub right: Array2<f32>,
}

impl SparseMatrix {
    /// Approximates the `rank` largest singular values, up to 4,096, and their right vectors.
    /// Values under a thousandth of the largest are left out.
    ///
    /// # Errors
    ///
    /// If `rank` or the number of columns is out of range, or a number is not finite.
    pub fn truncated_svd(&self, rank: usize, seed: u64) -> Result<Svd, Error> {
        OutOfRange::check("the rank", rank, 1..=MAX_DIMENSIONS)?;
        OutOfRange::check("the number of columns", self.columns(), 0..=MAX_COLUMNS)?;
        let sizes = || self.rows().flatten().map(|(_, value)| value.abs());
        if !sizes().all(f32::is_finite) {
            return Err(Error::Vectors("a number is infinite or not a number"));
        }
        let largest = sizes().fold(0.0, f32::max);
        if !largest.is_normal() {
            return Ok(Svd { values: Array1::zeros(0), right: Array2::zeros((self.columns(), 0)) });
        }

        let width = (rank + SPARE).next_multiple_of(PANEL).min(self.columns());
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut basis =
            Mat::from_fn(self.columns(), width, |_, _| random.random_range(-1.0..1.0_f32));
        let mut image = self.gram_times(largest.recip(), basis.as_ref());
        for iteration in 0..ITERATIONS {
            if iteration > 0 {
                // Centring the unwanted eigenvalues on zero makes them die out faster.
                let (values, _) = eigen((basis.transpose() * &image).as_ref())?;
                image -= Scale(
                    values[width - 1].max(0.0) as f32 / 2.0 * f32::from(width < self.columns()),
                ) * &basis;
            }
            basis = image.qr().compute_thin_Q();
            image = self.gram_times(largest.recip(), basis.as_ref());
        }

        // The last product gives the Nyström factor F, with AᵀA close to F Fᵀ.
        let factor = &image * whitener((basis.transpose() * &image).as_ref(), width)?.1;
        let (squares, rotation) = whitener((factor.transpose() * &factor).as_ref(), rank)?;
        let right = factor * rotation;
        Ok(Svd {
            values: squares.iter().map(|square| square.sqrt() as f32 * largest).collect(),
            right: Array2::from_shape_fn(right.shape(), |at| right[at]),
        })
    }
}

/// The eigenvalues of a symmetric matrix, largest first, and their vectors.
fn eigen(matrix: MatRef<'_, f32>) -> Result<(Vec<f64>, Mat<f64>), Error> {
    let precise = Mat::from_fn(matrix.nrows(), matrix.ncols(), |i, j| f64::from(matrix[(i, j)]));
    let found = (precise.self_adjoint_eigen(Side::Lower))
        .map_err(|_| Error::Vectors("the decomposition did not converge"))?;
    Ok((
        found.S().column_vector().iter().rev().copied().collect(),
        found.U().reverse_cols().to_owned(),
    ))
}

/// Up to `count` leading eigenvalues of `XᵀX`, and the matrix that makes `X`'s columns orthonormal.
fn whitener(gram: MatRef<'_, f32>, count: usize) -> Result<(Vec<f64>, Mat<f32>), Error> {
    let (all, vectors) = eigen(gram)?;
    let values: Vec<f64> =
        all.iter().copied().take(count).filter(|&value| value > RESOLUTION * all[0]).collect();
    let matrix = Mat::from_fn(gram.nrows(), values.len(), |i, j| {
        (vectors[(i, j)] / values[j].sqrt()) as f32
    });
    Ok((values, matrix))
}
