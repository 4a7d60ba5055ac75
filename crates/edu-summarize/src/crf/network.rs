//! The encoder: two bidirectional LSTM layers, and a linear layer that scores each token.
//!
//! A batch is sentences of one length. Its arrays hold every sentence's first token, then every
//! second token, and so on.

use std::ops::Range;

use super::features::{Rows, SPELLING_ROWS};
use super::lattice::LENGTH_WEIGHTS;
use crate::kernels::{LANES, add, add_product, affine, sigmoid, tanh, widest};

/// The width of a row of the embedding table.
pub(super) const EMBEDDING: usize = crate::quantised::BLOCK;
pub(super) const INPUT: usize = 2 * EMBEDDING;
pub(super) const OUTPUT: usize = LANES;
pub(super) const LAYERS: usize = 2;

/// Where one direction of one layer lies among the weights.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub input: Range<usize>,
    pub recurrent: Range<usize>,
    pub is_backward: bool,
}

/// Where everything lies among the weights.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub hidden: usize,
    pub layers: [[Cell; 2]; LAYERS],
    pub output: Range<usize>,
    pub lengths: Range<usize>,
    pub size: usize,
}

/// What one direction of one layer worked out.
pub(super) struct Trace {
    /// For each token: the input, forget and output gates, and the new content.
    #[cfg_attr(not(feature = "train"), expect(dead_code))]
    pub gates: Vec<f32>,
    #[cfg_attr(not(feature = "train"), expect(dead_code))]
    pub memory: Vec<f32>,
    pub states: Vec<f32>,
}

impl Layout {
    pub fn new(hidden: usize) -> Self {
        let mut end = 0;
        let mut take = |size: usize| {
            end += size;
            end - size..end
        };
        let layers = [INPUT, 2 * hidden].map(|width| {
            [false, true].map(|is_backward| Cell {
                input: take((width + 1) * 4 * hidden),
                recurrent: take(hidden * 4 * hidden),
                is_backward,
            })
        });
        let (output, lengths) = (take((2 * hidden + 1) * OUTPUT), take(LENGTH_WEIGHTS));
        Self { hidden, layers, output, lengths, size: end.next_multiple_of(EMBEDDING) }
    }

    /// Whether the kernels can run a layer of this size.
    pub fn allows(hidden: usize) -> bool {
        (LANES..=512).contains(&hidden) && hidden.is_multiple_of(LANES)
    }

    /// The scores of one sentence's tokens.
    pub fn scores(&self, weights: &[f32], mut input: Vec<f32>) -> Vec<f32> {
        for layer in 0..LAYERS {
            input = self.layer(layer, weights, &input, 1).0;
        }
        affine(&input, &weights[self.output.clone()], OUTPUT)
    }

    /// Each token's states in both directions, side by side.
    pub fn layer(
        &self,
        layer: usize,
        weights: &[f32],
        input: &[f32],
        batch: usize,
    ) -> (Vec<f32>, [Trace; 2]) {
        let traces =
            self.layers[layer].each_ref().map(|cell| self.run(cell, weights, input, batch));
        let [forward, backward] = traces.each_ref().map(|trace| trace.states.chunks(self.hidden));
        let mut joined = Vec::with_capacity(2 * traces[0].states.len());
        for (forward, backward) in forward.zip(backward) {
            joined.extend_from_slice(forward);
            joined.extend_from_slice(backward);
        }
        (joined, traces)
    }

    fn run(&self, cell: &Cell, weights: &[f32], input: &[f32], batch: usize) -> Trace {
        let (hidden, step) = (self.hidden, batch * self.hidden);
        let mut gates = affine(input, &weights[cell.input.clone()], 4 * hidden);
        let (mut memory, mut states) = (vec![0.0; gates.len() / 4], vec![0.0; gates.len() / 4]);
        let (mut last_memory, mut last_state) = (vec![0.0; step], vec![0.0; step]);
        for time in cell.times(states.len() / step) {
            let gates = &mut gates[4 * step * time..][..4 * step];
            add_product(gates, &last_state, &weights[cell.recurrent.clone()], 4 * hidden);
            let sentences = last_memory.chunks_mut(hidden).zip(last_state.chunks_mut(hidden));
            for (gates, (memory, state)) in gates.chunks_mut(4 * hidden).zip(sentences) {
                widest(
                    #[inline(always)]
                    || advance(gates, memory, state),
                );
            }
            memory[step * time..][..step].copy_from_slice(&last_memory);
            states[step * time..][..step].copy_from_slice(&last_state);
        }
        Trace { gates, memory, states }
    }
}

impl Cell {
    /// The tokens in the order that this direction reads them.
    pub fn times(&self, length: usize) -> impl DoubleEndedIterator<Item = usize> {
        (0..length).map(move |time| if self.is_backward { length - 1 - time } else { time })
    }
}

#[inline(always)]
fn advance(gates: &mut [f32], memory: &mut [f32], state: &mut [f32]) {
    let hidden = memory.len();
    let (gates, content) = gates.split_at_mut(3 * hidden);
    for gate in gates.iter_mut() {
        *gate = sigmoid(*gate);
    }
    let (input, forget, output) =
        (&gates[..hidden], &gates[hidden..][..hidden], &gates[2 * hidden..][..hidden]);
    let (content, state) = (&mut content[..hidden], &mut state[..hidden]);
    for unit in 0..hidden {
        content[unit] = tanh(content[unit]);
        memory[unit] = forget[unit] * memory[unit] + input[unit] * content[unit];
        state[unit] = output[unit] * tanh(memory[unit]);
    }
}

/// The part of a token's input that its `nth` row is added to.
pub(super) fn slot_of(nth: usize) -> Range<usize> {
    if nth < SPELLING_ROWS { 0..EMBEDDING } else { EMBEDDING..INPUT }
}

/// The input of the first layer, from the rows of an embedding table.
pub(super) fn embed(tokens: &[Rows], row: impl Fn(usize) -> [f32; EMBEDDING]) -> Vec<f32> {
    let mut input = vec![0.0; tokens.len() * INPUT];
    for (input, rows) in input.chunks_mut(INPUT).zip(tokens) {
        for (nth, &index) in rows.iter().enumerate() {
            add(&mut input[slot_of(nth)], &row(index as usize));
        }
    }
    input
}
