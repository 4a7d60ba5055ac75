//! Gradients of an affine layer, and the descent that both models train with.

use rand::Rng;

use crate::kernels::{LANES, add, add_product, widest};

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

/// Adam (Kingma and Ba 2015), with weight decay.
pub(crate) struct Adam {
    /// The sum of the gradients since each value's last step.
    pub gradient: Vec<f32>,
    mean: Vec<f32>,
    square: Vec<f32>,
    decay: f32,
}

impl Adam {
    pub fn new(size: usize, decay: f32) -> Self {
        Self { gradient: vec![0.0; size], mean: vec![0.0; size], square: vec![0.0; size], decay }
    }

    /// Moves one part of the values, and clears its gradient.
    pub fn step(&mut self, values: &mut [f32], part: std::ops::Range<usize>, rate: f32) {
        let (values, gradient) = (&mut values[part.clone()], &mut self.gradient[part.clone()]);
        let (mean, square) = (&mut self.mean[part.clone()], &mut self.square[part]);
        let shrink = 1.0 - rate * self.decay;
        widest(
            #[inline(always)]
            || {
                for (((value, gradient), mean), square) in
                    values.iter_mut().zip(gradient).zip(mean).zip(square)
                {
                    // The small terms keep both averages clear of slow subnormal numbers.
                    *mean = 0.9 * *mean + 0.1 * *gradient + 1e-20;
                    *square = 0.99 * *square + 0.01 * *gradient * *gradient + 1e-12;
                    *value = shrink * *value - rate * *mean / square.sqrt();
                    *gradient = 0.0;
                }
            },
        );
    }
}
