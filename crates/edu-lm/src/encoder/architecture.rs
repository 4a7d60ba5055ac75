//! The shape of an encoder, and its assembly from named tensors.

use std::sync::Arc;

use edu_lm_runtime::{
    Layer, LayerNorm, Linear, MaskedHead, Network, QuantizedMatrix, TokenEmbeddings,
};
use serde::{Deserialize, Serialize};

/// The name of the token embeddings.
pub(crate) const TOKENS: &str = "embeddings.tokens.weight";

/// A source of weights. Stored models give theirs in the order in which they are asked for.
pub(crate) trait Tensors {
    type Error;

    fn numbers(&mut self, name: &str, shape: &[usize]) -> Result<Vec<f32>, Self::Error>;

    fn matrix(&mut self, name: &str, shape: [usize; 2]) -> Result<QuantizedMatrix, Self::Error>;
}

/// The sizes of an encoder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Architecture {
    pub(crate) vocabulary: usize,
    /// ALBERT's embeddings have a width of their own, and are projected to the layers'.
    pub(crate) embedding_width: Option<usize>,
    pub(crate) width: usize,
    pub(crate) ffn_width: usize,
    pub(crate) heads: usize,
    pub(crate) depth: usize,
    /// Whether one layer is applied `depth` times.
    pub(crate) shares_layer: bool,
    pub(crate) positions: usize,
    /// RoBERTa counts positions from the one after its padding token's id.
    pub(crate) first_position: usize,
    pub(crate) segments: usize,
    pub(crate) epsilon: f32,
    /// Whether the token embeddings are also the decoder's weights.
    pub(crate) ties_decoder: bool,
}

impl Architecture {
    /// Whether the runtime can take these sizes.
    pub(crate) fn is_sound(&self) -> bool {
        let is_width = |width: usize| (1..=1 << 15).contains(&width);
        [self.embedding_width(), self.width, self.ffn_width].into_iter().all(is_width)
            && self.width.is_multiple_of(self.heads)
            && (1..=64).contains(&self.depth)
            && (1..=1 << 20).contains(&self.vocabulary)
            && (self.first_position.saturating_add(16)..=1 << 15).contains(&self.positions)
            && self.segments <= 16
    }

    fn embedding_width(&self) -> usize {
        self.embedding_width.unwrap_or(self.width)
    }

    pub(crate) fn network<T: Tensors>(&self, tensors: &mut T) -> Result<Network, T::Error> {
        let embedding_width = self.embedding_width();
        let embeddings = TokenEmbeddings {
            tokens: tensors.matrix(TOKENS, [self.vocabulary, embedding_width])?,
            positions: (tensors
                .numbers("embeddings.positions.weight", &[self.positions, embedding_width])?)
            .split_off(self.first_position * embedding_width),
            segments: match self.segments {
                0 => Vec::new(),
                count => {
                    tensors.numbers("embeddings.segments.weight", &[count, embedding_width])?
                }
            },
            norm: self.norm(tensors, "embeddings.norm", embedding_width)?,
            projection: (self.embedding_width)
                .map(|_| linear(tensors, "embeddings.projection", embedding_width, self.width))
                .transpose()?,
        };
        let distinct = if self.shares_layer { 1 } else { self.depth };
        let layers = (0..distinct).map(|at| self.layer(tensors, at)).collect::<Result<_, _>>()?;
        Ok(Network { embeddings: Arc::new(embeddings), layers, depth: self.depth })
    }

    fn layer<T: Tensors>(&self, tensors: &mut T, number: usize) -> Result<Layer, T::Error> {
        let (width, wide) = (self.width, self.ffn_width);
        let name = |part| format!("layer.{number}.{part}");
        let mut dense = |part, inputs, outputs| linear(tensors, &name(part), inputs, outputs);
        Ok(Layer {
            linears: [
                dense("query", width, width)?,
                dense("key", width, width)?,
                dense("value", width, width)?,
                dense("attention_output", width, width)?,
                dense("ffn_up", width, wide)?,
                dense("ffn_down", wide, width)?,
            ],
            attention_norm: self.norm(tensors, &name("attention_norm"), width)?,
            ffn_norm: self.norm(tensors, &name("ffn_norm"), width)?,
            heads: self.heads,
        })
    }

    pub(crate) fn masked_head<T: Tensors>(
        &self,
        tensors: &mut T,
        network: &Network,
    ) -> Result<MaskedHead, T::Error> {
        let embedding_width = self.embedding_width();
        let decoder = if self.ties_decoder {
            network.embeddings.tokens.clone()
        } else {
            tensors.matrix("head.decoder.weight", [self.vocabulary, embedding_width])?
        };
        Ok(MaskedHead {
            transform: linear(tensors, "head.dense", self.width, embedding_width)?,
            norm: self.norm(tensors, "head.norm", embedding_width)?,
            decoder: Linear::new(decoder, tensors.numbers("head.bias", &[self.vocabulary])?),
        })
    }

    fn norm<T: Tensors>(
        &self,
        tensors: &mut T,
        name: &str,
        width: usize,
    ) -> Result<LayerNorm, T::Error> {
        Ok(LayerNorm {
            gain: tensors.numbers(&format!("{name}.weight"), &[width])?,
            bias: tensors.numbers(&format!("{name}.bias"), &[width])?,
            epsilon: self.epsilon,
        })
    }
}

fn linear<T: Tensors>(
    tensors: &mut T,
    name: &str,
    inputs: usize,
    outputs: usize,
) -> Result<Linear, T::Error> {
    let weights = tensors.matrix(&format!("{name}.weight"), [outputs, inputs])?;
    Ok(Linear::new(weights, tensors.numbers(&format!("{name}.bias"), &[outputs])?))
}
