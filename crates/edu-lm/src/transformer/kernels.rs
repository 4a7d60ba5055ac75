//! The network's steps as fused candle operations.
//!
//! Candle's own start thread pools, and need sequences padded to one length. These run on the
//! caller's thread, on matrices that hold the pieces of many sequences one after another.

use std::ops::Range;

use candle_core::{CpuStorage, CustomOp2, Layout, Result, Shape, Tensor, bail};
use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};

use crate::math::{at_least, exp, map_all, max};

/// An operation on two matrices that gives `columns` numbers for each row of the first.
struct Kernel<F> {
    columns: usize,
    compute: F,
}

impl<F: Fn(&[f32], &[f32]) -> Vec<f32>> CustomOp2 for Kernel<F> {
    fn name(&self) -> &'static str {
        "edu-lm kernel"
    }

    fn cpu_fwd(
        &self,
        first: &CpuStorage,
        first_layout: &Layout,
        second: &CpuStorage,
        second_layout: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let output = (self.compute)(numbers(first, first_layout)?, numbers(second, second_layout)?);
        Ok((CpuStorage::F32(output), (first_layout.dim(0)?, self.columns).into()))
    }
}

fn numbers<'s>(storage: &'s CpuStorage, layout: &Layout) -> Result<&'s [f32]> {
    let Some((start, end)) = layout.contiguous_offsets() else { bail!("a tensor has gaps") };
    Ok(&storage.as_slice()?[start..end])
}

fn matrix(numbers: &[f32], columns: usize) -> MatRef<'_, f32> {
    MatRef::from_row_major_slice(numbers, numbers.len() / columns, columns)
}

fn matrix_mut(numbers: &mut [f32], columns: usize) -> MatMut<'_, f32> {
    MatMut::from_row_major_slice_mut(numbers, numbers.len() / columns, columns)
}

/// How many outputs' weights are interleaved.
const PANEL: usize = 96;

pub(super) struct Linear {
    /// The weights of each [`PANEL`] of outputs, input by input. Multiplication would otherwise
    /// put them in this order each time, which for one sentence costs as much as the arithmetic.
    panels: Tensor,
    bias: Vec<f32>,
}

impl Linear {
    /// `weight` has a row for each output.
    pub(super) fn new(weight: &Tensor, bias: Vec<f32>) -> Result<Self> {
        let inputs = weight.dim(1)?;
        let compute = |weight: &[f32], _: &[f32]| {
            let mut panels = vec![0.0; weight.len()];
            for (panel, rows) in
                panels.chunks_mut(PANEL * inputs).zip(weight.chunks(PANEL * inputs))
            {
                matrix_mut(panel, rows.len() / inputs).copy_from(matrix(rows, inputs).transpose());
            }
            panels
        };
        Ok(Self {
            panels: weight.apply_op2_no_bwd(weight, &Kernel { columns: inputs, compute })?,
            bias,
        })
    }

    pub(super) fn apply(&self, input: &Tensor) -> Result<Tensor> {
        self.apply_then(input, |_| {})
    }

    pub(super) fn apply_with_gelu(&self, input: &Tensor) -> Result<Tensor> {
        self.apply_then(input, |output| map_all(output, gelu))
    }

    fn apply_then(&self, input: &Tensor, finish: impl Fn(&mut [f32])) -> Result<Tensor> {
        let ((rows, inputs), columns) = (input.dims2()?, self.bias.len());
        let compute = |input: &[f32], panels: &[f32]| {
            let mut output = self.bias.repeat(rows);
            for (first, panel) in (0..).step_by(PANEL).zip(panels.chunks(PANEL * inputs)) {
                let panel = matrix(panel, panel.len() / inputs);
                let part = matrix_mut(&mut output, columns).subcols_mut(first, panel.ncols());
                matmul(part, Accum::Add, matrix(input, inputs), panel, 1.0, Par::Seq);
            }
            finish(&mut output);
            output
        };
        input.apply_op2_no_bwd(&self.panels, &Kernel { columns, compute })
    }
}

pub(super) struct LayerNorm {
    pub(super) gain: Vec<f32>,
    pub(super) bias: Vec<f32>,
    pub(super) epsilon: f32,
}

impl LayerNorm {
    /// Normalises each row of the sum of two matrices.
    pub(super) fn apply_to_sum(&self, first: &Tensor, second: &Tensor) -> Result<Tensor> {
        let columns = self.gain.len();
        let compute = |first: &[f32], second: &[f32]| {
            let mut output: Vec<f32> = first.iter().zip(second).map(|(a, b)| a + b).collect();
            for row in output.chunks_exact_mut(columns) {
                let mut centred = ndarray::aview_mut1(row);
                centred -= centred.sum() / columns as f32;
                let scale = (centred.dot(&centred) / columns as f32 + self.epsilon).sqrt().recip();
                for ((x, gain), bias) in row.iter_mut().zip(&self.gain).zip(&self.bias) {
                    *x = *x * scale * gain + bias;
                }
            }
            output
        };
        first.apply_op2_no_bwd(second, &Kernel { columns, compute })
    }
}

/// The rows of one sequence: those that ask, and those that they attend to.
pub(super) struct Span {
    pub(super) queries: Range<usize>,
    pub(super) memory: Range<usize>,
}

/// Scaled dot-product attention. Each row of `memory` is a piece's keys and then its values.
pub(super) fn attend(
    queries: &Tensor,
    memory: &Tensor,
    spans: &[Span],
    heads: usize,
) -> Result<Tensor> {
    let columns = queries.dim(1)?;
    let width = columns / heads;
    let scale = (width as f32).sqrt().recip();
    let compute = |queries: &[f32], memory: &[f32]| {
        let (mut output, mut shares) = (vec![0.0; queries.len()], Vec::new());
        for span in spans {
            let (asking, length) = (span.queries.len(), span.memory.len());
            shares.resize(asking * length, 0.0);
            let recall =
                |at| matrix(memory, 2 * columns).submatrix(span.memory.start, at, length, width);
            for at in (0..columns).step_by(width) {
                let query =
                    matrix(queries, columns).submatrix(span.queries.start, at, asking, width);
                let keys = recall(at).transpose();
                matmul(
                    matrix_mut(&mut shares, length),
                    Accum::Replace,
                    query,
                    keys,
                    scale,
                    Par::Seq,
                );
                shares.chunks_exact_mut(length).for_each(softmax);
                let mixed = matrix_mut(&mut output, columns).submatrix_mut(
                    span.queries.start,
                    at,
                    asking,
                    width,
                );
                let (shares, values) = (matrix(&shares, length), recall(columns + at));
                matmul(mixed, Accum::Replace, shares, values, 1.0, Par::Seq);
            }
        }
        output
    };
    queries.apply_op2_no_bwd(memory, &Kernel { columns, compute })
}

fn softmax(row: &mut [f32]) {
    let most = max(row);
    map_all(row, |score| exp(score - most));
    let mut row = ndarray::aview_mut1(row);
    row *= row.sum().recip();
}

/// `x * Φ(x)`, with the error function of Abramowitz and Stegun's formula 7.1.26.
#[inline(always)]
fn gelu(x: f32) -> f32 {
    const POLYNOMIAL: [f32; 5] = [1.061_405_4, -1.453_152, 1.421_413_7, -0.284_496_74, 0.254_829_6];
    let z = x.abs() * std::f32::consts::FRAC_1_SQRT_2;
    let (t, mut sum) = (1.0 / (1.0 + 0.327_591_1 * z), 0.0);
    for coefficient in POLYNOMIAL {
        sum = (sum + coefficient) * t;
    }
    at_least(x, 0.0) - 0.5 * x.abs() * sum * exp(-z * z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gelu_matches_candles() {
        let mut values: Vec<f32> = (-50..=50).map(|i| i as f32 / 5.0).collect();
        let tensor = Tensor::new(values.as_slice(), &candle_core::Device::Cpu).unwrap();
        map_all(&mut values, gelu);
        for (found, expected) in
            values.iter().zip(tensor.gelu_erf().unwrap().to_vec1::<f32>().unwrap())
        {
            assert!((found - expected).abs() < 1e-5, "{found} against {expected}");
        }
    }
}
