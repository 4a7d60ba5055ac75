//! Gradients of an affine layer, and the training schedule of both networks.

use edu_text_core::support::optimiser::Adam;
use rand::Rng;

use crate::kernels::{LANES, add, add_product};

pub(crate) fn transposed(matrix: &[f32], width: usize) -> Vec<f32> {
    let (rows, mut turned) = (matrix.len() / width, vec![0.0; matrix.len()]);
    for (band, values) in matrix.chunks(LANES * width).enumerate() {
        for column in 0..width {
            let slots = &mut turned[column * rows + band * LANES..];
            for (slot, row) in slots.iter_mut().zip(values.chunks_exact(width)) {
                *slot = row[column];
            }
        }
    }
    turned
}

/// Given the gradient of `affine(input, weights, width)`, adds to those of its arguments.
pub(crate) fn affine_backward(
    (input, of_input): (&[f32], &mut [f32]),
    (weights, of_weights): (&[f32], &mut [f32]),
    of_output: &[f32],
    width: usize,
) {
    let depth = weights.len() / width - 1;
    let (of_matrix, of_bias) = of_weights.split_at_mut(depth * width);
    of_output.chunks_exact(width).for_each(|row| add(of_bias, row));
    add_product(of_matrix, &transposed(input, depth), of_output, width);
    add_product(of_input, of_output, &transposed(&weights[..depth * width], width), depth);
}

pub(crate) fn randomise(values: &mut [f32], limit: f32, random: &mut impl Rng) {
    values.iter_mut().for_each(|value| *value = random.random_range(-limit..limit));
}

/// A rate that rises for the first 3% of training and then falls to nothing.
pub(crate) fn scheduled(peak: f32, done: f32) -> f32 {
    peak * (0.02 + done / 0.03).min(1.0) * (1.0 - done)
}

/// The optimiser of both models.
pub(crate) fn adam(len: usize, weight_decay: f32) -> Adam {
    Adam::new(len, weight_decay).with_betas(0.9, 0.99)
}
