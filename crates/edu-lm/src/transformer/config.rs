//! The settings that come with a Hugging Face model.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{failure, unreadable};
use crate::Error;

pub(super) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let bytes = std::fs::read(path).map_err(|error| unreadable(path, error))?;
    serde_json::from_slice(&bytes).map_err(|error| unreadable(path, error))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Family {
    Bert,
    Distilbert,
    Roberta,
}

/// `config.json`. The aliases are DistilBERT's names.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Config {
    pub(super) model_type: Family,
    #[serde(default)]
    architectures: Vec<String>,
    pub(super) vocab_size: usize,
    #[serde(alias = "dim")]
    pub(super) hidden_size: usize,
    #[serde(alias = "hidden_dim")]
    pub(super) intermediate_size: usize,
    #[serde(alias = "n_layers")]
    pub(super) num_hidden_layers: usize,
    #[serde(alias = "n_heads")]
    pub(super) num_attention_heads: usize,
    #[serde(alias = "activation")]
    hidden_act: String,
    pub(super) max_position_embeddings: usize,
    pub(super) layer_norm_eps: Option<f32>,
    position_embedding_type: Option<String>,
}

impl Config {
    pub(super) fn check(&self) -> Result<(), Error> {
        let is_absolute = self.position_embedding_type.as_deref().is_none_or(|t| t == "absolute");
        let sizes = [self.hidden_size, self.intermediate_size, self.num_hidden_layers];
        if self.hidden_act != "gelu" || !is_absolute {
            Err(failure("only GELU activations and absolute positions are supported"))
        } else if sizes.contains(&0)
            || !self.hidden_size.is_multiple_of(self.num_attention_heads)
            || self.max_position_embeddings < 16
        {
            Err(failure("the sizes in config.json make no sense"))
        } else {
            Ok(())
        }
    }

    pub(super) fn is_masked(&self) -> bool {
        self.architectures.iter().any(|name| name.ends_with("ForMaskedLM"))
    }

    /// RoBERTa counts positions from the one after its padding token's id.
    pub(super) fn first_position(&self) -> usize {
        if self.model_type == Family::Roberta { 2 } else { 0 }
    }

    /// The most word pieces in a sequence, besides the two that open and close it.
    pub(super) fn capacity(&self) -> usize {
        self.max_position_embeddings - self.first_position() - 2
    }
}

/// How a sentence encoder makes one vector of a text's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pooling {
    Mean,
    First,
}

impl Pooling {
    pub(super) fn read(
        file: &mut impl FnMut(&str) -> Result<PathBuf, Error>,
    ) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Modes {
            pooling_mode_mean_tokens: bool,
            pooling_mode_cls_token: bool,
        }
        let modes: Modes = read_json(&file("1_Pooling/config.json")?)?;
        match (modes.pooling_mode_mean_tokens, modes.pooling_mode_cls_token) {
            (true, false) => Ok(Self::Mean),
            (false, true) => Ok(Self::First),
            _ => Err(failure("only pooling by the mean or by the first token is supported")),
        }
    }
}
