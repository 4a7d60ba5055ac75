#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! A [`Summarizer`] holds the options, and also gives summaries and key phrases. [`study`]
//! measures what titles do for readers, and [`scores`] compares them with a person's.
#![cfg_attr(all(doc, not(doctest), feature = "manual"), doc = edu_text_manual::guide!("titles"))]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod compressor;
mod crf;
mod drafts;
mod error;
mod faithful;
#[cfg(feature = "train")]
mod gradients;
mod kernels;
mod lexicon;
mod prose;
mod quantised;
mod rerank;
pub mod scores;
mod sections;
mod selector;
mod shortener;
pub mod study;
mod style;
mod summarizer;
mod tagged_prose;
mod title_model;
mod tree;

pub use compressor::{Candidate, Compressor, MAX_SENTENCE_TOKENS};
#[cfg(feature = "train")]
pub use crf::{CompressorOptions, CompressorTrainer};
pub use crf::{CrfCompressor, Segment};
pub use edu_text_core::Passage;
pub use error::Error;
pub use rerank::Reranker;
#[cfg(feature = "train")]
pub use selector::SelectorTrainer;
pub use selector::{Saliency, Selector, WordSelector};
pub use style::Style;
pub use summarizer::{Compression, KeyPhrase, KeySentence, Section, Summarizer, TitleKind};
pub use title_model::{TitleAdapter, TitleJudge, TitleModel, TitleRanker};
#[cfg(feature = "train-adapters")]
pub use title_model::{TitleAdapterTrainer, TitleJudgeTrainer};
#[cfg(feature = "train")]
pub use title_model::{TitleGenre, TitleRankerTrainer};

/// Cuts a text into sections, and gives each a title.
///
/// # Errors
///
/// If the text is too long.
pub fn titles(text: &str) -> Result<Vec<Section>, Error> {
    Summarizer::default().titles(text)
}

/// Shortens a sentence, or each sentence of a text, without changing what it claims.
///
/// ```
/// let short = edu_summarize::compress("A storm closed the harbour on Monday, officials said.")?;
/// assert_eq!(short.compressed, "A storm closed the harbour.");
/// # Ok::<(), edu_summarize::Error>(())
/// ```
///
/// # Errors
///
/// If the text is too long.
#[cfg(feature = "compressor")]
pub fn compress(text: &str) -> Result<Compression, Error> {
    Summarizer::default().compress(text)
}

/// The terms and credits of all the data that this crate embeds, for a program to ship or show.
pub fn notices() -> std::collections::BTreeSet<&'static str> {
    let mut notices = edu_lm::notices();
    notices.insert(edu_summarize_english::NOTICE);
    #[cfg(feature = "compressor")]
    notices.insert(edu_summarize_compressor::NOTICE);
    notices
}
