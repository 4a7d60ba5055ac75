//! The adapted encoder as a candle graph, for its gradients.
//!
//! The frozen matrices stay in the 8-bit runtime, in both directions. So training sees the
//! rounding that prediction will, and spends nothing on gradients for those matrices.

use std::sync::Arc;

use candle_core::{Device, Result, Tensor, Var};
use edu_lm_runtime::{Linear, Network, Sequence};

use super::operations::{Attend, Frozen, Gelu, Normalise};
use crate::{Encoder, Pooling};

pub(super) struct Graph {
    network: Network,
    /// Six for each layer.
    frozen: Vec<Frozen>,
    pooling: Option<Pooling>,
    /// Of the weights that are trained, in the order of the file: a down and an up matrix for
    /// each frozen one, then the head and its bias.
    pub(super) shapes: Vec<(usize, usize)>,
}

impl Graph {
    pub(super) fn new(encoder: &Encoder, layout: &crate::encoder::adapter::Layout) -> Self {
        let (mut frozen, mut shapes) = (Vec::new(), Vec::new());
        for linear in layout.layers(encoder).iter().flat_map(|layer| &layer.linears) {
            frozen.push(Frozen([linear.clone(), Linear::unbiased(linear.weights().transposed())]));
            shapes.extend([(layout.rank, linear.inputs()), (linear.outputs(), layout.rank)]);
        }
        shapes.extend([(layout.outputs, encoder.dimensions()), (1, layout.outputs)]);
        Self { network: encoder.network.clone(), frozen, pooling: layout.pooling, shapes }
    }

    pub(super) fn variables(&self, mut weights: &[f32]) -> Result<Vec<Var>> {
        let next = |&(rows, columns): &(usize, usize)| {
            let own = weights.split_off(..rows * columns).unwrap_or_default();
            Var::from_slice(own, (rows, columns), &Device::Cpu)
        };
        self.shapes.iter().map(next).collect()
    }

    /// What [`Adapter::outputs`](crate::Adapter::outputs) gives.
    pub(super) fn outputs(&self, variables: &[Var], sequence: &Sequence) -> Result<Tensor> {
        let shape = (sequence.ids.len(), self.network.width());
        let mut hidden =
            Tensor::from_vec(self.network.embed(vec![sequence.clone()]), shape, &Device::Cpu)?;
        let attention = Arc::new(self.network.attention(sequence, 0..shape.0));
        for number in (0..self.network.layers.len()).cycle().take(self.network.depth) {
            let layer = &self.network.layers[number];
            let [query, key, value, output, ffn_up, ffn_down] = std::array::from_fn(|which| {
                let at = 6 * number + which;
                move |input: &Tensor| {
                    let low = input.matmul(&variables[2 * at].t()?)?;
                    input.apply_op1(self.frozen[at].clone())?
                        + low.matmul(&variables[2 * at + 1].t()?)?
                }
            });
            let (keys, values) = (key(&hidden)?, value(&hidden)?);
            let attended = query(&hidden)?.apply_op3(&keys, &values, Attend(attention.clone()))?;
            let [first, second] = [&layer.attention_norm, &layer.ffn_norm].map(Clone::clone);
            hidden = (output(&attended)? + hidden)?.apply_op1(Normalise(first))?;
            let fed = ffn_down(&ffn_up(&hidden)?.apply_op1(Gelu)?)?;
            hidden = (fed + hidden)?.apply_op1(Normalise(second))?;
        }
        let pooled = match self.pooling {
            Some(Pooling::First) => hidden.narrow(0, 0, 1)?,
            Some(Pooling::Mean) => hidden.mean_keepdim(0)?,
            None => hidden,
        };
        let head = &variables[2 * self.frozen.len()..];
        pooled.matmul(&head[0].t()?)?.broadcast_add(&head[1])
    }
}
