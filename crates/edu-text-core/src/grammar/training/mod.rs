//! Training of the tagger, the parser and the morphology.

mod clusters;
mod learner;
mod lexicon;
mod morphology;
mod parser;
mod tagger;

pub use tagger::TaggerTrainer;

use super::{Penn, Relation, Upos};

/// A token of a treebank sentence, with its annotation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TreebankToken {
    /// The token as it is written.
    pub word: String,
    /// Its lemma.
    pub lemma: String,
    /// Its universal part of speech.
    pub upos: Upos,
    /// Its Penn Treebank tag.
    pub penn: Penn,
    /// The index in the sentence of its head, from 0; `None` for the root.
    pub head: Option<usize>,
    /// What it is to its head.
    pub relation: Relation,
}

/// One cell of an inflection table, such as *goose*, `NNS`, *geese*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inflection {
    /// The dictionary form.
    pub lemma: String,
    /// The form's tag.
    pub tag: Penn,
    /// The inflected word.
    pub word: String,
}

/// Why a treebank cannot be trained on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TreebankError {
    /// It has no tokens.
    #[error("the treebank has no tokens")]
    Empty,
    /// A head is outside its sentence.
    #[error("a token of sentence {0} (from 0) has a head outside the sentence")]
    BadHead(usize),
}
