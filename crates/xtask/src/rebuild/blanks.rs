//! Models that have learned nothing, which break the circles in the order of training.

use std::path::Path;

use anyhow::Result;
use edu_lm::WordVectors;
use edu_protocol::Levels;
use edu_text_core::VocabularyBuilder;
use edu_text_core::model::{Card, ModelFile};

use super::stages::model_path;
use super::store::Loaded;

pub fn vocabulary() -> Result<Loaded> {
    blank("edu-text-english", "vocabulary", VocabularyBuilder::new().build(&Card::default()).file())
}

/// Vectors must have a word and a dimension.
pub fn vectors() -> Result<Loaded> {
    let vectors = WordVectors::new(&["a"], ndarray::aview2(&[[1.0]]), 0.0, &Card::default())?;
    blank("edu-lm-vectors", "vectors", vectors.file())
}

pub fn levels() -> Result<Loaded> {
    blank("edu-protocol-english", "levels", Levels::new(&[], &Card::default()).file())
}

fn blank(package: &str, name: &str, file: &ModelFile) -> Result<Loaded> {
    Loaded::new(model_path(Path::new(""), package, name), file.as_bytes().into())
}
