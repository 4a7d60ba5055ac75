#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! A [`GapModel`] says which words fit a gap, and [`Embeddings`] which mean alike.
#![cfg_attr(all(doc, not(doctest), feature = "manual"), doc = edu_text_manual::guide!("gaps"))]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod checked;
mod context;
mod embeddings;
#[cfg(feature = "encoder")]
mod encoder;
mod error;
mod gap;
mod lexicon;
#[cfg(feature = "train")]
mod lsa;
mod math;
mod ngram;
mod proposal;
mod token;
#[cfg(feature = "transformer")]
mod transformer;
mod vectors;

#[doc(hidden)]
pub use checked::Checked;
#[cfg(feature = "train")]
pub use context::ContextTrainer;
pub use context::{ContextModel, ContextWeights};
pub use embeddings::{Embeddings, Neighbour, cosine};
#[cfg(feature = "encoder")]
pub use encoder::{Adapter, Encoder, Encoding, MaskedModel, Piece, Pooling};
#[cfg(feature = "train-adapters")]
pub use encoder::{AdapterOptions, AdapterTrainer, Class, Step, Target, Values};
#[cfg(feature = "english-encoder")]
#[doc(hidden)]
pub use encoder::{Case, Judge};
#[cfg(all(feature = "english-encoder", feature = "train-adapters"))]
#[doc(hidden)]
pub use encoder::{Chance, JudgeTrainer, Watcher};
pub use error::Error;
pub use gap::{Filler, Gap, GapModel, GapProblem, Prediction};
#[cfg(feature = "train")]
pub use lsa::{LsaOptions, LsaTrainer, SparseMatrix, Svd};
pub use ndarray;
pub use ngram::{BackoffModel, NgramModel};
#[cfg(feature = "train")]
pub use ngram::{NgramOptions, NgramTrainer};
#[doc(hidden)]
pub use token::{Token, TokenKind, for_each_token};
#[cfg(feature = "transformer")]
pub use transformer::{Hub, Progress, SentenceEncoder, Transformer};
pub use vectors::WordVectors;

/// The terms and credits of all the data that this crate embeds, for a program to ship or show.
pub fn notices() -> std::collections::BTreeSet<&'static str> {
    let own: &[&str] = &[
        #[cfg(feature = "english-encoder")]
        edu_lm_albert_layers::NOTICE,
        #[cfg(feature = "english-encoder")]
        edu_lm_albert_pieces::NOTICE,
        #[cfg(feature = "english-vectors")]
        edu_lm_context::NOTICE,
        #[cfg(feature = "english-ngrams")]
        edu_lm_ngrams::NOTICE,
        #[cfg(feature = "english-vectors")]
        edu_lm_vectors::NOTICE,
    ];
    edu_text_core::notices().into_iter().chain(own.iter().copied()).collect()
}
