//! Layer normalisation, GELU and softmax.

use crate::simd::{LANES, at_least, exp, for_each_in_lanes, map_all, vectorised};

/// Folds the lanes in halves, which takes four steps.
#[inline(always)]
fn fold(lanes: [f32; LANES], join: impl Fn(f32, f32) -> f32) -> f32 {
    let eight: [f32; 8] = std::array::from_fn(|at| join(lanes[at], lanes[at + 8]));
    let [a, b, c, d] = std::array::from_fn(|at| join(eight[at], eight[at + 4]));
    join(join(a, c), join(b, d))
}

#[inline(always)]
pub(super) fn sum(values: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    let mut sums = [0.0; LANES];
    for_each_in_lanes(values, |lane, value| sums[lane] += term(value));
    fold(sums, |a, b| a + b)
}

/// Layer normalisation.
#[derive(Clone, Debug)]
pub struct LayerNorm {
    /// Multiplies each normalised column.
    pub gain: Vec<f32>,
    /// Is then added.
    pub bias: Vec<f32>,
    /// Is added to the variance.
    pub epsilon: f32,
}

impl LayerNorm {
    /// Normalises each row.
    pub fn apply(&self, values: &mut [f32]) {
        let width = self.gain.len();
        vectorised(
            #[inline(always)]
            || {
                for row in values.chunks_exact_mut(width) {
                    let (mean, scale) = self.mean_and_scale(row);
                    for ((x, gain), bias) in row.iter_mut().zip(&self.gain).zip(&self.bias) {
                        *x = (*x - mean) * scale * gain + bias;
                    }
                }
            },
        );
    }

    /// Turns the gradient for the output into that for `input`.
    pub fn back_propagate(&self, input: &[f32], gradient: &mut [f32]) {
        let width = self.gain.len();
        let mut products = vec![0.0; width];
        vectorised(
            #[inline(always)]
            || {
                for (row, slopes) in input.chunks_exact(width).zip(gradient.chunks_exact_mut(width))
                {
                    let (mean, scale) = self.mean_and_scale(row);
                    slopes.iter_mut().zip(&self.gain).for_each(|(slope, gain)| *slope *= gain);
                    for ((product, slope), x) in products.iter_mut().zip(&*slopes).zip(row) {
                        *product = slope * (x - mean) * scale;
                    }
                    let shift = sum(slopes, |x| x) / width as f32;
                    let stretch = sum(&products, |x| x) / width as f32;
                    for (slope, x) in slopes.iter_mut().zip(row) {
                        *slope = scale * (*slope - shift - (x - mean) * scale * stretch);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn mean_and_scale(&self, row: &[f32]) -> (f32, f32) {
        let mean = sum(row, |x| x) / row.len() as f32;
        let variance = sum(row, |x| (x - mean) * (x - mean)) / row.len() as f32;
        (mean, (variance + self.epsilon).sqrt().recip())
    }
}

/// Adds `more` to `values`.
pub(super) fn add(values: &mut [f32], more: &[f32]) {
    vectorised(
        #[inline(always)]
        || values.iter_mut().zip(more).for_each(|(x, more)| *x += more),
    );
}

/// GELU's tanh form is `x · sigmoid(x · (LINEAR + CUBIC · x²))`.
const LINEAR: f32 = 1.595_769_2;
const CUBIC: f32 = LINEAR * 0.044_715;

/// The reciprocal of that sigmoid.
#[inline(always)]
fn gate_divisor(x: f32) -> f32 {
    let x = at_least(x, -8.0);
    1.0 + exp(x * (-LINEAR - CUBIC * x * x))
}

/// Applies GELU in its tanh form, as ALBERT does. That is within 0.0005 of BERT's exact form,
/// which is far less than one 8-bit step.
pub fn gelu(values: &mut [f32]) {
    map_all(
        values,
        #[inline(always)]
        |x| x / gate_divisor(x),
    );
}

/// Replaces each value by the derivative of [`gelu`] there.
pub fn gelu_slope(values: &mut [f32]) {
    map_all(
        values,
        #[inline(always)]
        |x| {
            let gate = gate_divisor(x).recip();
            gate + x * gate * (1.0 - gate) * (LINEAR + 3.0 * CUBIC * x * x)
        },
    );
}

/// Replaces each row by the numerators of the softmax of `scale` times it, and writes the
/// reciprocals of their sums.
pub(super) fn softmax(scores: &mut [f32], width: usize, scale: f32, reciprocals: &mut [f32]) {
    vectorised(
        #[inline(always)]
        || {
            for row in scores.chunks_exact_mut(width) {
                let mut most = [f32::MIN; LANES];
                for_each_in_lanes(row, |lane, score| most[lane] = at_least(score, most[lane]));
                let most = fold(most, at_least);
                row.iter_mut().for_each(|score| *score -= most);
            }
            // Over all rows at once, since a short one would not fill a vector.
            for score in scores.iter_mut() {
                *score = exp(*score * scale);
            }
            for (row, reciprocal) in scores.chunks_exact(width).zip(reciprocals) {
                *reciprocal = sum(row, |x| x).recip();
            }
        },
    );
}

#[cfg(test)]
mod tests {
    use super::super::tests::{noise, slope};
    use super::*;

    #[test]
    fn the_gradient_of_layer_norm_is_the_slope_of_its_output() {
        let norm = LayerNorm { gain: noise(20, 1), bias: noise(20, 2), epsilon: 1e-12 };
        let (input, outer) = (noise(40, 3), noise(40, 4));
        let mut gradient = outer.clone();
        norm.back_propagate(&input, &mut gradient);
        for (at, found) in gradient.into_iter().enumerate() {
            let expected = slope(&outer, |nudge| {
                let mut values = input.clone();
                values[at] += nudge;
                norm.apply(&mut values);
                values
            });
            assert!((found - expected).abs() < 2e-3, "{found} against {expected}");
        }
    }

    #[test]
    fn gelu_and_its_slope_have_the_values_of_the_normal_distribution() {
        let at = [-100.0, -1.0, 0.0, 0.5, 2.0, 100.0];
        let (mut values, mut slopes) = (at, at);
        gelu(&mut values);
        gelu_slope(&mut slopes);
        let expected = [
            [0.0, -0.158_66, 0.0, 0.345_73, 1.954_5, 100.0],
            [0.0, -0.083_32, 0.5, 0.867_5, 1.085_23, 1.0],
        ];
        for (found, expected) in [values, slopes].concat().iter().zip(expected.concat()) {
            assert!((found - expected).abs() < 1e-3, "{found} against {expected}");
        }
    }
}
