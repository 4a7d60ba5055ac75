//! Multi-head scaled dot-product attention, in f32.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_tensor::Matrix;
use rten_tensor::prelude::*;

use super::SHAPES_AGREE;
use super::elementwise::{add, softmax, sum};
use crate::simd::vectorised;

/// The attention within one sequence.
#[derive(Clone, Debug)]
pub struct Attention {
    /// The numbers in a row.
    pub width: usize,
    /// The number of heads, which share them.
    pub heads: usize,
    /// Is added to each query's score for each key, unless it is empty.
    pub mask: Vec<f32>,
}

impl Attention {
    /// Replaces each query by what it attends to.
    pub fn apply(&self, queries: &mut [f32], keys: &[f32], values: &[f32]) {
        if queries.is_empty() {
            return;
        }
        let mut head = Head::new(self, queries.len(), keys.len());
        let mut mixed = vec![0.0; head.rows * head.size];
        for first in (0..self.width).step_by(head.size) {
            let [query, key, value] = [&*queries, keys, values].map(|all| head.part(all, first));
            head.weigh(query, key);
            head.multiply(head.matrix(&head.weights), value, &mut mixed);
            head.write(&mixed, &head.reciprocals, &mut queries[first..]);
        }
    }

    /// The gradients for the queries, keys and values of a whole sequence, from that for its output.
    pub fn gradients(&self, inputs: [&[f32]; 3], gradient: &[f32]) -> [Vec<f32>; 3] {
        let mut head = Head::new(self, gradient.len(), gradient.len());
        let [mut queries, mut keys, mut values] = inputs.map(|it| vec![0.0; it.len()]);
        let (mut slopes, mut part) = (head.weights.clone(), vec![0.0; head.rows * head.size]);
        let [ones, scales] = [1.0, head.scale()].map(|it| vec![it; head.rows]);
        for first in (0..self.width).step_by(head.size) {
            let ([query, key, value], outer) =
                (inputs.map(|all| head.part(all, first)), head.part(gradient, first));
            head.weigh(query, key);
            head.multiply(outer, value.transposed(), &mut slopes);
            head.back_through_softmax(&mut slopes);
            let (weights, slopes) = (head.matrix(&head.weights), head.matrix(&slopes));
            for (a, b, factors, all) in [
                (slopes, key, &scales, &mut queries),
                (slopes.transposed(), query, &scales, &mut keys),
                (weights.transposed(), outer, &ones, &mut values),
            ] {
                head.multiply(a, b, &mut part);
                head.write(&part, factors, &mut all[first..]);
            }
        }
        [queries, keys, values]
    }
}

/// The buffers that the heads use in turn.
struct Head<'a> {
    attention: &'a Attention,
    gemm: GemmExecutor<f32>,
    /// The numbers of queries, of keys, and of a row's columns that one head has.
    rows: usize,
    length: usize,
    size: usize,
    /// The numerators of the softmax, and the reciprocal of each row's sum.
    weights: Vec<f32>,
    reciprocals: Vec<f32>,
}

impl<'a> Head<'a> {
    fn new(attention: &'a Attention, queries: usize, keys: usize) -> Self {
        let Attention { width, heads, .. } = *attention;
        let (rows, length, size) = (queries / width, keys / width, width / heads);
        let (weights, reciprocals) = (vec![0.0; rows * length], vec![0.0; rows]);
        Self { attention, gemm: GemmExecutor::new(), rows, length, size, weights, reciprocals }
    }

    fn scale(&self) -> f32 {
        (self.size as f32).sqrt().recip()
    }

    /// One head's columns, from the first.
    fn part<'m>(&self, all: &'m [f32], first: usize) -> Matrix<'m> {
        let width = self.attention.width;
        Matrix::from_slice_with_strides([all.len() / width, self.size], &all[first..], [width, 1])
            .expect(SHAPES_AGREE)
    }

    fn matrix<'m>(&self, scores: &'m [f32]) -> Matrix<'m> {
        Matrix::from_data([self.rows, self.length], scores)
    }

    fn multiply(&self, a: Matrix<'_>, b: Matrix<'_>, product: &mut [f32]) {
        // An unpacked single row takes another path, which adds in another order.
        let packed = (a.size(0) == 1).then(|| self.gemm.prepack_a(a));
        let a = packed.as_ref().map_or(GemmInputA::Unpacked(a), GemmInputA::Packed);
        (self.gemm.gemm(product, a, GemmInputB::Unpacked(b), GemmOptions::default()))
            .expect(SHAPES_AGREE);
    }

    fn weigh(&mut self, query: Matrix<'_>, key: Matrix<'_>) {
        let mut scores = std::mem::take(&mut self.weights);
        self.multiply(query, key.transposed(), &mut scores);
        add(&mut scores, &self.attention.mask);
        softmax(&mut scores, self.length, self.scale(), &mut self.reciprocals);
        self.weights = scores;
    }

    /// Normalises the weights, and turns their gradient into that of the scaled scores.
    fn back_through_softmax(&mut self, slopes: &mut [f32]) {
        let rows = self.weights.chunks_exact_mut(self.length).zip(&self.reciprocals);
        let rows = rows.zip(slopes.chunks_exact_mut(self.length));
        vectorised(
            #[inline(always)]
            || {
                for ((weights, reciprocal), slopes) in rows {
                    for (weight, slope) in weights.iter_mut().zip(&mut *slopes) {
                        // Products with a weight that is nearly nothing would be subnormal, and slow.
                        *weight = if *weight < 1e-12 { 0.0 } else { *weight * reciprocal };
                        *slope *= *weight;
                    }
                    let total = sum(slopes, |x| x);
                    slopes.iter_mut().zip(&*weights).for_each(|(x, weight)| *x -= weight * total);
                }
            },
        );
    }

    /// Writes one head's rows, each times its factor, into their columns of the whole rows.
    fn write(&self, part: &[f32], factors: &[f32], whole: &mut [f32]) {
        let rows = whole.chunks_mut(self.attention.width).zip(part.chunks_exact(self.size));
        vectorised(
            #[inline(always)]
            || {
                for ((row, part), factor) in rows.zip(factors) {
                    row.iter_mut().zip(part).for_each(|(to, x)| *to = x * factor);
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::{noise, slope};
    use super::*;

    #[test]
    fn the_gradients_are_the_slopes_of_the_output() {
        let mask = Vec::from_iter((0..25).map(|at| if at % 4 == 3 { -1e4 } else { 0.0 }));
        let attention = Attention { width: 8, heads: 2, mask };
        let (inputs, outer) = ([1, 2, 3].map(|seed| noise(40, seed)), noise(40, 4));
        let found = attention.gradients(inputs.each_ref().map(Vec::as_slice), &outer);
        for (which, at) in (0..3).flat_map(|which| (0..40).map(move |at| (which, at))) {
            let expected = slope(&outer, |nudge| {
                let mut inputs = inputs.clone();
                inputs[which][at] += nudge;
                let [mut queries, keys, values] = inputs;
                attention.apply(&mut queries, &keys, &values);
                queries
            });
            assert!((found[which][at] - expected).abs() < 2e-3, "input {which} at {at}");
        }
    }
}
