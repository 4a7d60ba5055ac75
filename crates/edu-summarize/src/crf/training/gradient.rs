//! The loss of a batch, and its gradient by back-propagation.

use rand::RngCore;

use crate::crf::lattice::{CLOSES, KEPT, Lattice, OPENS, length_weight, segments};
use crate::crf::network::{Cell, LAYERS, Layout, OUTPUT, Trace};
use crate::gradients::{affine_backward, transposed};
use crate::kernels::{add, add_product, affine, tanh, widest};

/// A column that learns each token's label alone, which steadies the encoder.
const ALONE: usize = 5;
const ALONE_WEIGHT: f32 = 0.5;

pub(super) struct Pass<'a> {
    pub layout: &'a Layout,
    pub weights: &'a [f32],
    pub of_weights: &'a mut [f32],
    /// The labels of each sentence.
    pub keeps: &'a [&'a [bool]],
}

impl Pass<'_> {
    /// The loss and its gradient for `input`. That for the weights is added to `of_weights`.
    pub fn run(
        &mut self,
        mut input: Vec<f32>,
        dropout: f32,
        random: &mut impl RngCore,
    ) -> (f64, Vec<f32>) {
        let (layout, weights, batch) = (self.layout, self.weights, self.keeps.len());
        let mut layers = Vec::new();
        for layer in 0..LAYERS {
            let mask = Mask::new(input.len(), dropout, random);
            mask.apply(&mut input);
            let (output, traces) = layout.layer(layer, weights, &input, batch);
            layers.push((std::mem::replace(&mut input, output), mask, traces));
        }
        let mask = Mask::new(input.len(), dropout, random);
        mask.apply(&mut input);
        let output = layout.output.clone();
        let (loss, of_scores) = self.loss(&affine(&input, &weights[output.clone()], OUTPUT));

        let mut above = vec![0.0; input.len()];
        let pair = (&weights[output.clone()], &mut self.of_weights[output]);
        affine_backward((&input, &mut above), pair, &of_scores, OUTPUT);
        mask.apply(&mut above);
        for ((input, mask, traces), cells) in layers.iter().zip(&layout.layers).rev() {
            let mut below = vec![0.0; input.len()];
            for (cell, trace) in cells.iter().zip(traces) {
                let of_gates = self.through_time(cell, trace, &above);
                let pair = (&weights[cell.input.clone()], &mut self.of_weights[cell.input.clone()]);
                affine_backward((input, &mut below), pair, &of_gates, 4 * layout.hidden);
            }
            mask.apply(&mut below);
            above = below;
        }
        (loss, above)
    }

    /// The negative log-likelihood of the labels, and its gradient for the scores.
    fn loss(&mut self, scores: &[f32]) -> (f64, Vec<f32>) {
        let (batch, lengths) = (self.keeps.len(), self.layout.lengths.clone());
        let (mut loss, mut of_scores) = (0.0, vec![0.0; scores.len()]);
        for (sentence, keep) in self.keeps.iter().enumerate() {
            let at = |token: usize| (token * batch + sentence) * OUTPUT;
            let own: Vec<f32> =
                scores.chunks(OUTPUT).skip(sentence).step_by(batch).flatten().copied().collect();
            let lattice = Lattice::new(&own, &self.weights[lengths.clone()]);
            let mut changes = vec![0.0; keep.len() + 1];
            let mut count = |tokens: std::ops::Range<usize>, kept: bool, times: f64| {
                // Smaller terms change nothing, and would end as slow subnormal numbers.
                let times = if times.abs() < 1e-9 { 0.0 } else { times as f32 };
                of_scores[at(tokens.start) + OPENS + usize::from(kept)] += times;
                of_scores[at(tokens.end - 1) + CLOSES + usize::from(kept)] += times;
                self.of_weights[lengths.start + length_weight(&tokens, kept)] += times;
                changes[tokens.start] += times * f32::from(kept);
                changes[tokens.end] -= times * f32::from(kept);
            };
            lattice.for_each_segment(&mut count);
            loss += lattice.log_total;
            for (tokens, kept) in segments(keep) {
                loss -= lattice.score(&tokens, kept);
                count(tokens, kept, -1.0);
            }
            let mut excess = 0.0;
            for (token, &kept) in keep.iter().enumerate() {
                excess += changes[token];
                of_scores[at(token) + KEPT] = excess;
                let alone = 1.0 / (1.0 + (-scores[at(token) + ALONE].clamp(-15.0, 15.0)).exp());
                loss -= f64::from(ALONE_WEIGHT * if kept { alone } else { 1.0 - alone }.ln());
                of_scores[at(token) + ALONE] = ALONE_WEIGHT * (alone - f32::from(kept));
            }
        }
        (loss, of_scores)
    }

    /// The gradient for one direction's gates, from that for both directions' states.
    fn through_time(&mut self, cell: &Cell, trace: &Trace, of_states: &[f32]) -> Vec<f32> {
        let (hidden, batch) = (self.layout.hidden, self.keeps.len());
        let (step, length) = (batch * hidden, self.keeps[0].len());
        let recurrent = transposed(&self.weights[cell.recurrent.clone()], 4 * hidden);
        let mut of_gates = vec![0.0; trace.gates.len()];
        let (mut of_state, mut of_memory) = (vec![0.0; step], vec![0.0; step]);
        let nothing = vec![0.0; hidden];
        for time in cell.times(length).rev() {
            let earlier = if cell.is_backward { time + 1 } else { time.wrapping_sub(1) };
            for sentence in 0..batch {
                let (token, own) = (time * batch + sentence, sentence * hidden);
                let of_state = &mut of_state[own..][..hidden];
                add(of_state, &of_states[(2 * token + usize::from(cell.is_backward)) * hidden..]);
                let before =
                    if earlier < length { &trace.memory[earlier * step + own..] } else { &nothing };
                widest(
                    #[inline(always)]
                    || {
                        retreat(
                            &trace.gates[4 * token * hidden..],
                            [before, &trace.memory[token * hidden..]],
                            of_state,
                            &mut of_memory[own..],
                            &mut of_gates[4 * token * hidden..],
                        );
                    },
                );
            }
            of_state.fill(0.0);
            add_product(
                &mut of_state,
                &of_gates[4 * step * time..][..4 * step],
                &recurrent,
                hidden,
            );
        }
        let rest = (length - 1) * step;
        let (states, gates) = if cell.is_backward { (step, 0) } else { (0, 4 * step) };
        add_product(
            &mut self.of_weights[cell.recurrent.clone()],
            &transposed(&trace.states[states..][..rest], hidden),
            &of_gates[gates..][..4 * rest],
            4 * hidden,
        );
        of_gates
    }
}

/// Undoes one step of a cell: `of_memory` comes in for this step and leaves for the one before.
#[inline(always)]
fn retreat(
    gates: &[f32],
    [before, memory]: [&[f32]; 2],
    of_state: &[f32],
    of_memory: &mut [f32],
    of_gates: &mut [f32],
) {
    let hidden = of_state.len();
    let gate = |nth: usize| &gates[nth * hidden..][..hidden];
    let (input, forget, output, content) = (gate(0), gate(1), gate(2), gate(3));
    let (before, memory, of_memory) =
        (&before[..hidden], &memory[..hidden], &mut of_memory[..hidden]);
    let (of_input, rest) = of_gates.split_at_mut(hidden);
    let (of_forget, rest) = rest.split_at_mut(hidden);
    let (of_output, rest) = rest.split_at_mut(hidden);
    let of_content = &mut rest[..hidden];
    for unit in 0..hidden {
        let shown = tanh(memory[unit]);
        let total = of_memory[unit] + of_state[unit] * output[unit] * (1.0 - shown * shown);
        of_input[unit] = total * content[unit] * input[unit] * (1.0 - input[unit]);
        of_forget[unit] = total * before[unit] * forget[unit] * (1.0 - forget[unit]);
        of_output[unit] = of_state[unit] * shown * output[unit] * (1.0 - output[unit]);
        of_content[unit] = total * input[unit] * (1.0 - content[unit] * content[unit]);
        of_memory[unit] = total * forget[unit];
    }
}

/// Dropout: zeroes a share of the values, and scales up the rest.
struct Mask {
    draws: Vec<u8>,
    least: u8,
}

impl Mask {
    fn new(size: usize, share: f32, random: &mut impl RngCore) -> Self {
        let mut draws = vec![0; size];
        random.fill_bytes(&mut draws);
        Self { draws, least: (share * 256.0) as u8 }
    }

    fn apply(&self, values: &mut [f32]) {
        let scale = 256.0 / (256.0 - f32::from(self.least));
        for (value, &draw) in values.iter_mut().zip(&self.draws) {
            *value *= scale * f32::from(draw >= self.least);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::crf::network::INPUT;
    use crate::gradients::randomise;

    #[test]
    fn gradients_match_finite_differences() {
        let (layout, mut random) = (Layout::new(16), ChaCha8Rng::seed_from_u64(1));
        let keeps: [&[bool]; 2] = [&[true, true, false, true], &[false, false, false, true]];
        // The weights, and then the input.
        let mut values = vec![0.0; layout.size + 8 * INPUT];
        randomise(&mut values, 0.4, &mut random);
        let run = |values: &[f32]| {
            let (weights, input) = values.split_at(layout.size);
            let mut gradient = vec![0.0; layout.size];
            let mut pass =
                Pass { layout: &layout, weights, of_weights: &mut gradient, keeps: &keeps };
            let (loss, of_input) = pass.run(input.to_vec(), 0.2, &mut ChaCha8Rng::seed_from_u64(2));
            (loss, [gradient, of_input].concat())
        };
        let gradient = run(&values).1;

        let cells = layout.layers.iter().flatten();
        let parts = cells
            .flat_map(|cell| {
                [cell.input.clone(), cell.input.end - 64..cell.input.end, cell.recurrent.clone()]
            })
            .chain([layout.output.clone(), layout.lengths.clone(), layout.size..values.len()]);
        for part in parts.flat_map(|part| [part.clone(), part]) {
            let mut direction = vec![0.0; values.len()];
            randomise(&mut direction[part.clone()], 0.004, &mut random);
            let moved = |sign: f32| {
                run(&values.iter().zip(&direction).map(|(v, d)| v + sign * d).collect::<Vec<_>>()).0
            };
            let measured = (moved(1.0) - moved(-1.0)) / 2.0;
            let expected: f32 = gradient.iter().zip(&direction).map(|(g, d)| g * d).sum();
            let error = (measured - f64::from(expected)).abs();
            assert!(error < 0.01 * measured.abs() + 5e-6, "{part:?}: {measured} and {expected}");
        }
    }
}
