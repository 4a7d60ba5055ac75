//! The gradient optimisers that every model trains with.

use crate::simd::vectorised;

/// Keeps the moving averages clear of subnormal numbers, which are slow.
const TINY: f32 = 1e-20;
const EPSILON: f32 = 1e-6;

/// Adam with decoupled weight decay (Loshchilov and Hutter 2019). With `beta1` at 0, it is RMSProp.
#[derive(Clone, Debug)]
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    betas: [f32; 2],
    weight_decay: f32,
    steps: usize,
}

impl Adam {
    /// An optimiser for `len` weights, with betas of 0.9 and 0.999.
    pub fn new(len: usize, weight_decay: f32) -> Self {
        let zeros = vec![0.0; len];
        Self { means: zeros.clone(), squares: zeros, betas: [0.9, 0.999], weight_decay, steps: 0 }
    }

    /// Sets the decay rates of the averages of the gradient and of its square.
    #[must_use]
    pub fn with_betas(self, beta1: f32, beta2: f32) -> Self {
        Self { betas: [beta1, beta2], ..self }
    }

    /// How many times [`Self::step`] has been called.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Updates all the weights.
    pub fn step(&mut self, rate: f32, weights: &mut [f32], gradients: &[f32]) {
        self.steps += 1;
        let [first, second] = self.betas.map(|beta| 1.0 - beta.powf(self.steps as f32));
        self.update(0, rate, second.sqrt() / first, weights, gradients);
    }

    /// Updates only `weights`, which start at `offset` among them all, with no bias correction.
    pub fn sparse_step(
        &mut self,
        offset: usize,
        rate: f32,
        weights: &mut [f32],
        gradients: &[f32],
    ) {
        self.update(offset, rate, 1.0, weights, gradients);
    }

    fn update(&mut self, at: usize, rate: f32, scale: f32, weights: &mut [f32], gradients: &[f32]) {
        let moments = self.means[at..].iter_mut().zip(&mut self.squares[at..]);
        let ([beta1, beta2], decay) = (self.betas, self.weight_decay);
        vectorised(
            #[inline(always)]
            || {
                for ((weight, gradient), (mean, square)) in
                    weights.iter_mut().zip(gradients).zip(moments)
                {
                    *mean = beta1 * *mean + (1.0 - beta1) * gradient + TINY;
                    *square = beta2 * *square + (1.0 - beta2) * gradient * gradient + TINY;
                    *weight -= rate * (scale * *mean / (square.sqrt() + EPSILON) + decay * *weight);
                }
            },
        );
    }
}

/// AdaGrad's sum of squared gradients, for one weight or one row of weights.
#[derive(Clone, Copy, Debug)]
pub struct AdaGrad(pub f32);

impl AdaGrad {
    /// Adds a squared gradient to the sum, and scales `step` by the result.
    #[inline]
    pub fn scale(&mut self, step: f32, squared_gradient: f32) -> f32 {
        self.0 += squared_gradient;
        step / self.0.sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_step_has_the_size_of_the_rate_and_later_ones_find_the_minimum() {
        for mut adam in [Adam::new(2, 0.0), Adam::new(2, 0.0).with_betas(0.0, 0.98)] {
            let mut weights = [0.0_f32; 2];
            for step in 0..500 {
                let gradients = [weights[0] - 3.0, 50.0 * (weights[1] + 1.0)];
                adam.step(0.1 * (1.0 - step as f32 / 500.0), &mut weights, &gradients);
                assert!(step > 0 || weights.iter().all(|it| (it.abs() - 0.1).abs() < 1e-4));
            }
            assert!((weights[0] - 3.0).abs() < 0.01 && (weights[1] + 1.0).abs() < 0.01);
        }
    }
}
