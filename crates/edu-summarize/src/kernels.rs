//! The arithmetic of the networks. No step is fused, so every processor gives the same sums.

use pulp::{Arch, Simd, WithSimd};

/// The width of every matrix product is a multiple of this.
pub(crate) const LANES: usize = 16;

/// Runs `work`, which must be `#[inline(always)]`, with the widest instructions there are.
#[inline]
pub(crate) fn widest<T>(work: impl FnOnce() -> T) -> T {
    Arch::new().dispatch(work)
}

/// Adds `left` times `right` to `sum`. All are row-major, and `right` is `width` wide.
pub(crate) fn add_product(sum: &mut [f32], left: &[f32], right: &[f32], width: usize) {
    if !right.is_empty() {
        Arch::new().dispatch(Product { sum, left, right, width });
    }
}

struct Product<'a> {
    sum: &'a mut [f32],
    left: &'a [f32],
    right: &'a [f32],
    width: usize,
}

impl WithSimd for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let (vectors, mut column) = (self.width / S::F32_LANES, 0);
        while column + 4 <= vectors {
            self.panel::<S, 4>(simd, column);
            column += 4;
        }
        while column + 2 <= vectors {
            self.panel::<S, 2>(simd, column);
            column += 2;
        }
        if column < vectors {
            self.panel::<S, 1>(simd, column);
        }
    }
}

impl Product<'_> {
    #[inline(always)]
    fn panel<S: Simd, const VECTORS: usize>(&mut self, simd: S, column: usize) {
        let rows = self.sum.len() / self.width;
        for row in (0..rows - rows % 4).step_by(4) {
            self.tile::<S, 4, VECTORS>(simd, row, column);
        }
        for row in rows - rows % 4..rows {
            self.tile::<S, 1, VECTORS>(simd, row, column);
        }
    }

    /// One block of the product, which is summed in registers.
    #[inline(always)]
    fn tile<S: Simd, const ROWS: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        row: usize,
        column: usize,
    ) {
        let (depth, vectors) = (self.right.len() / self.width, self.width / S::F32_LANES);
        let (sum, right) = (S::as_mut_simd_f32s(self.sum).0, S::as_simd_f32s(self.right).0);
        let left: [&[f32]; ROWS] =
            std::array::from_fn(|r| &self.left[(row + r) * depth..][..depth]);
        let mut block = [[simd.splat_f32s(0.0); VECTORS]; ROWS];
        for (r, block) in block.iter_mut().enumerate() {
            block.copy_from_slice(&sum[(row + r) * vectors + column..][..VECTORS]);
        }
        for (k, right) in (0..depth).zip(right.chunks_exact(vectors)) {
            let right = &right[column..column + VECTORS];
            for r in 0..ROWS {
                let factor = simd.splat_f32s(left[r][k]);
                for v in 0..VECTORS {
                    block[r][v] = simd.add_f32s(block[r][v], simd.mul_f32s(factor, right[v]));
                }
            }
        }
        for (r, block) in block.iter().enumerate() {
            sum[(row + r) * vectors + column..][..VECTORS].copy_from_slice(block);
        }
    }
}

/// `input` times the rows of `weights` but the last, which is added as a bias.
pub(crate) fn affine(input: &[f32], weights: &[f32], width: usize) -> Vec<f32> {
    let (matrix, bias) = weights.split_at(weights.len() - width);
    let mut output = bias.repeat(input.len() / (matrix.len() / width));
    add_product(&mut output, input, matrix, width);
    output
}

#[inline(always)]
pub(crate) fn add(sum: &mut [f32], values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

/// Lambert's continued fraction, which is within 0.0001 of the hyperbolic tangent.
#[inline(always)]
pub(crate) fn tanh(x: f32) -> f32 {
    let x = x.clamp(-4.97, 4.97);
    let square = x * x;
    x * (135_135.0 + square * (17_325.0 + square * (378.0 + square)))
        / (135_135.0 + square * (62_370.0 + square * (3150.0 + square * 28.0)))
}

#[inline(always)]
pub(crate) fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_of_any_shape_is_the_plain_sum() {
        for (rows, depth, width) in [(1, 3, 16), (6, 5, 112), (4, 1, 64)] {
            let left: Vec<f32> = (0..rows * depth).map(|i| (i % 7) as f32).collect();
            let right: Vec<f32> = (0..depth * width).map(|i| (i % 11) as f32 - 4.0).collect();
            let mut sum = vec![1.0; rows * width];
            add_product(&mut sum, &left, &right, width);
            for (at, found) in sum.into_iter().enumerate() {
                let term = |k| left[at / width * depth + k] * right[k * width + at % width];
                assert_eq!(found, 1.0 + (0..depth).map(term).sum::<f32>());
            }
        }
    }

    #[test]
    fn tanh_is_close_to_the_standard_one() {
        for x in (-900..900).map(|i| i as f32 / 100.0) {
            assert!((tanh(x) - x.tanh()).abs() < 1e-4, "at {x}");
        }
    }
}
