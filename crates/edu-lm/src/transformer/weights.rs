//! Finds a model's tensors under one set of names, whatever its family calls them.

use std::collections::HashMap;
use std::path::Path;

use candle_core::{DType, Device, Result, Tensor, bail};

use super::config::Config;
use super::kernels::{LayerNorm, Linear};
use super::unreadable;
use crate::Error;

/// Parts of the names in the files of the three families, and what they become, in this order.
const RENAMES: [(&str, &str); 28] = [
    ("distilbert.", ""),
    ("roberta.", ""),
    ("bert.", ""),
    (".gamma", ".weight"),
    (".beta", ".bias"),
    ("encoder.layer.", "layer."),
    ("transformer.layer.", "layer."),
    ("attention.self.", ""),
    ("attention.q_lin", "query"),
    ("attention.k_lin", "key"),
    ("attention.v_lin", "value"),
    ("attention.out_lin", "attention.output.dense"),
    ("sa_layer_norm", "attention.output.LayerNorm"),
    ("ffn.lin1", "intermediate.dense"),
    ("ffn.lin2", "output.dense"),
    ("output_layer_norm", "output.LayerNorm"),
    ("cls.predictions.transform.", "head."),
    ("cls.predictions.bias", "head.decoder.bias"),
    ("cls.predictions.decoder.", "head.decoder."),
    ("vocab_transform", "head.dense"),
    ("vocab_layer_norm", "head.LayerNorm"),
    ("vocab_projector", "head.decoder"),
    ("lm_head.layer_norm", "head.LayerNorm"),
    ("lm_head.bias", "head.decoder.bias"),
    ("lm_head.", "head."),
    ("embeddings.word_embeddings", "pieces"),
    ("embeddings.position_embeddings", "positions"),
    ("embeddings.token_type_embeddings", "segments"),
];

pub(super) struct Weights {
    pub(super) config: Config,
    tensors: HashMap<String, Tensor>,
}

impl Weights {
    pub(super) fn read(path: &Path, config: Config) -> std::result::Result<Self, Error> {
        let found = candle_core::safetensors::load(path, &Device::Cpu)
            .map_err(|error| unreadable(path, error))?;
        let rename = |name| RENAMES.iter().fold(name, |name: String, (a, b)| name.replace(a, b));
        let mut tensors: HashMap<_, _> =
            found.into_iter().map(|(name, tensor)| (rename(name), tensor)).collect();
        // A decoder that is tied to the input vectors is left out of the file.
        if let Some(pieces) = tensors.get("pieces.weight").cloned() {
            tensors.entry("head.decoder.weight".into()).or_insert(pieces);
        }
        Ok(Self { config, tensors })
    }

    /// The vector that is added to every piece of a first segment. DistilBERT has none.
    pub(super) fn first_segment(&self) -> Result<Option<Tensor>> {
        (self.tensors.get("segments.weight").map(|all| all.get(0)?.to_dtype(DType::F32)))
            .transpose()
    }

    pub(super) fn tensor(&self, name: &str, shape: &[usize]) -> Result<Tensor> {
        match self.tensors.get(name) {
            Some(tensor) if tensor.dims() == shape => tensor.to_dtype(DType::F32),
            _ => bail!("the weights lack a tensor `{name}` of shape {shape:?}"),
        }
    }

    /// One layer that gives the `outputs` of each named layer in turn.
    pub(super) fn linear(&self, names: &[&str], inputs: usize, outputs: usize) -> Result<Linear> {
        let joined = |part: &str, shape: &[usize]| {
            let tensors = names.iter().map(|name| self.tensor(&format!("{name}.{part}"), shape));
            Tensor::cat(&tensors.collect::<Result<Vec<_>>>()?, 0)
        };
        Linear::new(&joined("weight", &[outputs, inputs])?, joined("bias", &[outputs])?.to_vec1()?)
    }

    pub(super) fn layer_norm(&self, name: &str) -> Result<LayerNorm> {
        let vector = |part| self.tensor(&format!("{name}.{part}"), &[self.config.hidden_size]);
        Ok(LayerNorm {
            gain: vector("weight")?.to_vec1()?,
            bias: vector("bias")?.to_vec1()?,
            epsilon: self.config.layer_norm_eps.unwrap_or(1e-12),
        })
    }
}
