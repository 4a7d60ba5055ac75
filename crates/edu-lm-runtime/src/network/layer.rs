//! One encoder layer: self-attention and a feed-forward network, each followed by layer norm.

use std::ops::Range;

use super::BLOCK_ROWS;
use super::attention::Attention;
use super::elementwise::{LayerNorm, add, gelu};
use super::linear::{Activations, Linear};

/// An encoder layer.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The query, key, value and attention output projections, then the feed-forward network's
    /// up and down projections.
    pub linears: [Linear; 6],
    /// Follows the attention.
    pub attention_norm: LayerNorm,
    /// Follows the feed-forward network.
    pub ffn_norm: LayerNorm,
    /// The number of attention heads.
    pub heads: usize,
}

/// Where one sequence lies among the numbers of a batch.
pub(super) struct Span {
    pub(super) queries: Range<usize>,
    pub(super) keys: Range<usize>,
    pub(super) attention: Attention,
}

/// Buffers that the layers of one pass share.
#[derive(Default)]
pub(super) struct Scratch([Vec<f32>; 5]);

impl Layer {
    /// Updates `hidden`, whose rows attend to those of `context`, or else to each other.
    pub(super) fn apply(
        &self,
        hidden: &mut [f32],
        context: Option<&[f32]>,
        spans: &[Span],
        Scratch([queries, keys, values, projected, intermediate]): &mut Scratch,
    ) {
        let [query, key, value, output, ffn_up, ffn_down] = &self.linears;
        let (width, ffn_width) = (query.inputs(), ffn_up.outputs());
        let block = BLOCK_ROWS * width;
        let project = |input: &[f32], targets: &mut [(&Linear, &mut Vec<f32>)]| {
            targets.iter_mut().for_each(|(_, target)| target.resize(input.len(), 0.0));
            for (start, rows) in (0..).step_by(block).zip(input.chunks(block)) {
                let activations = Activations::new(rows, width);
                for (linear, target) in targets.iter_mut() {
                    linear.write(&activations, &mut target[start..start + rows.len()]);
                }
            }
        };
        match context {
            None => project(hidden, &mut [(query, queries), (key, keys), (value, values)]),
            Some(context) => {
                project(hidden, &mut [(query, queries)]);
                project(context, &mut [(key, keys), (value, values)]);
            }
        }
        for span in spans {
            let (keys, values) = (&keys[span.keys.clone()], &values[span.keys.clone()]);
            span.attention.apply(&mut queries[span.queries.clone()], keys, values);
        }

        projected.resize(hidden.len().min(block), 0.0);
        intermediate.resize(projected.len() / width * ffn_width, 0.0);
        for (hidden, attended) in hidden.chunks_mut(block).zip(queries.chunks(block)) {
            let projected = &mut projected[..hidden.len()];
            let intermediate = &mut intermediate[..hidden.len() / width * ffn_width];
            output.write(&Activations::new(attended, width), projected);
            add(hidden, projected);
            self.attention_norm.apply(hidden);

            ffn_up.write(&Activations::new(hidden, width), intermediate);
            gelu(intermediate);
            ffn_down.write(&Activations::new(intermediate, ffn_width), projected);
            add(hidden, projected);
            self.ffn_norm.apply(hidden);
        }
    }
}
