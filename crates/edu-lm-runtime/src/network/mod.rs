//! The transformer encoder that ALBERT, BERT, DistilBERT and RoBERTa share.
//!
//! Each row is quantised by itself, and integer products are exact, so a sequence's vectors do
//! not depend on its batch or on the number of threads.

mod attention;
mod elementwise;
mod layer;
mod linear;
mod quantize;
mod rotation;
mod sequence;
mod threads;

use std::sync::Arc;

pub use attention::Attention;
use elementwise::add;
pub use elementwise::{LayerNorm, gelu, gelu_slope};
pub use layer::Layer;
use layer::{Scratch, Span};
pub use linear::Linear;
pub use quantize::QuantizedMatrix;
pub use rotation::padded_width;
pub use sequence::{Branch, Sequence};
pub use threads::{in_pool, map_in_pool};

/// How many rows are multiplied at a time, so that their products stay in the cache.
const BLOCK_ROWS: usize = 64;

/// A batch is closed when it has this many tokens.
const BATCH_TOKENS: usize = 384;

const SHAPES_AGREE: &str = "the shapes were checked when the model was loaded";

/// What turns tokens into the first layer's input.
#[derive(Debug)]
pub struct TokenEmbeddings {
    /// A row for each id.
    pub tokens: QuantizedMatrix,
    /// A row for each position, from the first in use.
    pub positions: Vec<f32>,
    /// A row for each segment that the model tells apart, if any.
    pub segments: Vec<f32>,
    /// Normalises the sum of the three.
    pub norm: LayerNorm,
    /// ALBERT's map from the embeddings' width to the layers'.
    pub projection: Option<Linear>,
}

impl TokenEmbeddings {
    fn apply(&self, batch: &[Sequence]) -> Vec<f32> {
        let (width, mut rows) = (self.tokens.width(), Vec::new());
        for sequence in batch {
            for (position, &id) in sequence.positions().zip(&sequence.ids) {
                let start = rows.len();
                rows.resize(start + width, 0.0);
                let row = &mut rows[start..];
                self.tokens.read_row(id as usize, row);
                add(row, &self.positions[position * width..][..width]);
                let segments = if position < sequence.first_segment { 1 } else { 2 };
                add(row, self.segments.chunks(width).take(segments).next_back().unwrap_or(&[]));
            }
        }
        self.norm.apply(&mut rows);
        match &self.projection {
            Some(projection) => projection.apply(&rows),
            None => rows,
        }
    }
}

/// Embeddings and a stack of layers. Clones share the weights.
#[derive(Clone, Debug)]
pub struct Network {
    /// The input.
    pub embeddings: Arc<TokenEmbeddings>,
    /// The distinct layers, which are applied in turn and then again. ALBERT has one.
    pub layers: Arc<[Layer]>,
    /// How many times a layer is applied, which is at least once.
    pub depth: usize,
}

impl Network {
    /// The length of a token's vector.
    pub fn width(&self) -> usize {
        self.layers[0].ffn_norm.gain.len()
    }

    /// The first layer's input for every token of a batch.
    pub fn embed(&self, batch: Vec<Sequence>) -> Vec<f32> {
        let embeddings = self.embeddings.clone();
        in_pool(move || embeddings.apply(&batch))
    }

    /// The vectors of the wanted tokens of each sequence, one after another.
    pub fn forward(&self, sequences: Vec<Sequence>) -> Vec<f32> {
        let network = self.clone();
        in_pool(move || {
            let mut tokens = 0;
            let batches = sequences.split_inclusive(|sequence| {
                tokens = if tokens < BATCH_TOKENS { tokens } else { 0 } + sequence.ids.len();
                tokens >= BATCH_TOKENS
            });
            map_in_pool(&Vec::from_iter(batches), &|batch| network.apply(batch)).concat()
        })
    }

    /// The attention of some of a sequence's tokens to all of them.
    pub fn attention(&self, sequence: &Sequence, tokens: impl Iterator<Item = usize>) -> Attention {
        Attention { width: self.width(), heads: self.layers[0].heads, mask: sequence.mask(tokens) }
    }

    /// The sequences lie end to end, with no padding.
    fn apply(&self, batch: &[Sequence]) -> Vec<f32> {
        let (width, mut hidden) = (self.width(), self.embeddings.apply(batch));
        let (mut spans, mut start, mut scratch) = (Vec::new(), 0, Scratch::default());
        for sequence in batch {
            let keys = start..start + sequence.ids.len() * width;
            start = keys.end;
            let attention = self.attention(sequence, 0..sequence.ids.len());
            spans.push(Span { queries: keys.clone(), keys, attention });
        }
        let layer = |number: usize| &self.layers[number % self.layers.len()];
        for number in 0..self.depth - 1 {
            layer(number).apply(&mut hidden, None, &spans, &mut scratch);
        }

        let mut wanted = Vec::new();
        for (sequence, span) in batch.iter().zip(&mut spans) {
            let start = wanted.len();
            for position in &sequence.wanted {
                wanted.extend_from_slice(&hidden[span.keys.clone()][position * width..][..width]);
            }
            span.queries = start..wanted.len();
            span.attention = self.attention(sequence, sequence.wanted.iter().copied());
        }
        layer(self.depth - 1).apply(&mut wanted, Some(&hidden), &spans, &mut scratch);
        wanted
    }
}

/// The head of a masked language model.
#[derive(Clone, Debug)]
pub struct MaskedHead {
    /// Maps a token's vector to the embeddings' width, before GELU.
    pub transform: Linear,
    /// Follows GELU.
    pub norm: LayerNorm,
    /// Has an output for each id.
    pub decoder: Linear,
}

impl MaskedHead {
    /// A row of logits for each vector.
    pub fn logits(&self, vectors: &[f32]) -> Vec<f32> {
        let mut hidden = self.transform.forward(vectors.to_vec());
        gelu(&mut hidden);
        self.norm.apply(&mut hidden);
        self.decoder.forward(hidden)
    }
}

#[cfg(test)]
mod tests {
    /// Numbers from -1 to 1.
    pub(super) fn noise(count: usize, mut state: u32) -> Vec<f32> {
        let next = |_| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            state.cast_signed() as f32 / i32::MAX as f32
        };
        (0..count).map(next).collect()
    }

    /// How fast the product of an output and `outer` changes with a nudge to the input.
    pub(super) fn slope(outer: &[f32], output: impl Fn(f32) -> Vec<f32>) -> f32 {
        let product = |nudge| output(nudge).iter().zip(outer).map(|(a, b)| a * b).sum::<f32>();
        (product(0.01) - product(-0.01)) / 0.02
    }
}
