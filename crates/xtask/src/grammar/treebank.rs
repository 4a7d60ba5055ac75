//! Reads the treebanks.

use anyhow::Result;
use edu_text_core::grammar::{Penn, Relation, TreebankToken, Upos};
use serde::Deserialize;

use crate::data::Data;

pub const SETS: [&str; 2] = ["ewt", "gum"];

#[derive(Deserialize)]
pub struct Document {
    pub text: String,
    pub sentences: Vec<Sentence>,
    /// `ship` or `evaluate`.
    r#use: String,
}

#[derive(Deserialize)]
pub struct Sentence {
    pub tokens: Vec<Token>,
}

#[derive(Deserialize)]
pub struct Token {
    pub start: usize,
    pub end: usize,
    pub lemma: String,
    pub upos: Upos,
    pub xpos: Penn,
    /// From 1 within the sentence; 0 is the root.
    head: usize,
    deprel: String,
}

impl Token {
    pub fn head(&self) -> Option<usize> {
        self.head.checked_sub(1)
    }

    pub fn relation(&self) -> Relation {
        self.deprel.split(':').next().and_then(|name| name.parse().ok()).unwrap_or(Relation::Dep)
    }
}

pub fn documents(data: &Data, set: &str, split: &str) -> Result<Vec<Document>> {
    data.rows(&format!("text/{set}.{split}"))
}

/// The training sentences that a shipped model may learn from.
pub fn training_sentences(data: &Data) -> Result<Vec<Vec<TreebankToken>>> {
    let mut sentences = Vec::new();
    for set in SETS {
        for document in
            documents(data, set, "train")?.iter().filter(|document| document.r#use == "ship")
        {
            let convert = |token: &Token| TreebankToken {
                word: document.text[token.start..token.end].into(),
                lemma: token.lemma.clone(),
                upos: token.upos,
                penn: token.xpos,
                head: token.head(),
                relation: token.relation(),
            };
            sentences.extend(
                document
                    .sentences
                    .iter()
                    .map(|sentence| sentence.tokens.iter().map(convert).collect()),
            );
        }
    }
    Ok(sentences)
}
