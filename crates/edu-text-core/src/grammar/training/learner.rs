//! Trains a [`Network`](crate::grammar::network::Network) by AdaGrad, with dropout.

use edu_lm_runtime::classifier::EMBEDDING_OFFSET;
use edu_lm_runtime::optimiser::AdaGrad;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::grammar::network::ClassSet;
use crate::support::as_chunks;

/// The share of features hidden in each step, so that the model can do without any one of them.
const FEATURE_DROPOUT: f32 = 0.25;
/// Damps a row's first steps.
const FIRST_SQUARES: f32 = 0.02;
const LARGEST_OUTPUT_WEIGHT: f32 = 1000.0;

/// Weights, with the sum of their squared gradients.
#[derive(Clone)]
struct Row<const HIDDEN: usize> {
    weights: [f32; HIDDEN],
    squares: AdaGrad,
}

impl<const HIDDEN: usize> Row<HIDDEN> {
    fn step(&mut self, direction: &[f32; HIDDEN], size: f32, mean_square: f32, rate: f32) {
        let step = self.squares.scale(rate * size, size * size * mean_square);
        for (weight, change) in self.weights.iter_mut().zip(direction) {
            *weight += step * change;
        }
    }
}

pub(super) struct Learner<const HIDDEN: usize> {
    input: Vec<Row<HIDDEN>>,
    output: Vec<(Row<HIDDEN>, f32)>,
    /// The learning rate, which the caller lowers as training goes on.
    pub rate: f32,
    active: Vec<u32>,
    hidden: [f32; HIDDEN],
    chances: Vec<f32>,
}

impl<const HIDDEN: usize> Learner<HIDDEN> {
    pub fn new(rows: usize, classes: usize, random: &mut ChaCha8Rng) -> Self {
        let mut row = |reach: f32| Row {
            weights: std::array::from_fn(|_| random.random_range(-reach..reach)),
            squares: AdaGrad(FIRST_SQUARES),
        };
        Self {
            input: (0..rows).map(|_| row(0.003)).collect(),
            output: (0..classes).map(|_| (row(0.2), 0.0)).collect(),
            rate: 0.0,
            active: Vec::new(),
            hidden: [0.0; HIDDEN],
            chances: vec![0.0; classes],
        }
    }

    /// The likeliest allowed class, with some features hidden.
    pub fn guess(&mut self, rows: &[u32], allowed: ClassSet, random: &mut ChaCha8Rng) -> usize {
        self.active.clear();
        self.active.extend(rows.iter().filter(|_| random.random::<f32>() >= FEATURE_DROPOUT));
        self.hidden = [0.0; HIDDEN];
        for &row in &self.active {
            for (sum, weight) in self.hidden.iter_mut().zip(&self.input[row as usize].weights) {
                *sum += weight;
            }
        }
        self.hidden = self.hidden.map(|sum| sum.max(0.0) / (1.0 - FEATURE_DROPOUT));

        let mut best = (0, f32::NEG_INFINITY);
        for (class, ((row, bias), chance)) in self.output.iter().zip(&mut self.chances).enumerate()
        {
            *chance = if allowed.contains(class) {
                bias + dot(&row.weights, &self.hidden)
            } else {
                f32::NEG_INFINITY
            };
            best = if *chance > best.1 { (class, *chance) } else { best };
        }
        // Classes far behind the best are left at zero, and cost nothing in the update.
        self.chances.iter_mut().for_each(|score| {
            *score = if *score > best.1 - 9.0 { (*score - best.1).exp() } else { 0.0 }
        });
        let total: f32 = self.chances.iter().sum();
        self.chances.iter_mut().for_each(|chance| *chance /= total);
        best.0
    }

    /// Raises the total chance of the right classes for the last guess. Gives the likeliest of
    /// them, or `None` if no class is right.
    pub fn correct(&mut self, is_right: impl Fn(usize) -> bool) -> Option<usize> {
        let right = || (0..self.chances.len()).filter(|&class| is_right(class));
        let likeliest = right().max_by(|&a, &b| self.chances[a].total_cmp(&self.chances[b]))?;
        let right_chance: f32 = right().map(|class| self.chances[class]).sum();
        if right_chance > 0.999 {
            return Some(likeliest);
        }

        let mut back = [0.0; HIDDEN];
        let hidden_square = dot(&self.hidden, &self.hidden) / HIDDEN as f32;
        for (class, (row, bias)) in self.output.iter_mut().enumerate() {
            let wanted = match self.chances[class] {
                _ if right_chance == 0.0 => f32::from(class == likeliest),
                chance if chance > 0.0 && is_right(class) => chance / right_chance,
                _ => 0.0,
            };
            let error = wanted - self.chances[class];
            if error != 0.0 {
                back.iter_mut()
                    .zip(&row.weights)
                    .for_each(|(back, weight)| *back += error * weight);
                row.step(&self.hidden, error, hidden_square, self.rate);
                *bias += 0.1 * self.rate * error;
            }
        }
        back.iter_mut()
            .zip(&self.hidden)
            .for_each(|(back, &hidden)| *back *= f32::from(hidden > 0.0));
        let mean_square = dot(&back, &back) / HIDDEN as f32;
        for &row in &self.active {
            self.input[row as usize].step(&back, 1.0, mean_square, self.rate);
        }
        Some(likeliest)
    }

    /// The input and output sections that `Network::read` takes.
    pub fn quantise(&self) -> [Vec<u8>; 2] {
        let largest = |rows: &mut dyn Iterator<Item = &Row<HIDDEN>>| {
            rows.flat_map(|row| row.weights)
                .fold(1e-6, |largest: f32, weight| largest.max(weight.abs()))
        };
        let input_scale = 127.0 / largest(&mut self.input.iter());
        let output_scale =
            LARGEST_OUTPUT_WEIGHT / largest(&mut self.output.iter().map(|(row, _)| row));
        let input = self
            .input
            .iter()
            .flat_map(|row| row.weights)
            .map(|w| ((w * input_scale).round() as i16 + EMBEDDING_OFFSET) as u8);
        let mut output = Vec::new();
        for (row, bias) in &self.output {
            output.extend(
                row.weights.iter().flat_map(|w| ((w * output_scale).round() as i16).to_le_bytes()),
            );
            output.extend(((bias * input_scale * output_scale) as i32).to_le_bytes());
        }
        [input.collect(), output]
    }
}

/// Summed in eight lanes, which the compiler can run side by side.
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in as_chunks::<8, _>(a).0.iter().zip(as_chunks::<8, _>(b).0) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.iter().sum()
}
