#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! [`define`] gives a word's meaning in its sentence, [`simpler()`] words to replace it, and
//! [`glossary()`] a text's words to learn.
#![cfg_attr(all(doc, not(doctest), feature = "manual"), doc = edu_text_manual::guide!("words"))]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod difficulty;
mod error;
mod glossary;
mod in_text;
mod linear;
mod meaning;
mod options;
mod plain;
mod senses;
mod simpler;
mod term;
mod wording;

pub use error::Error;
pub use glossary::{glossary, glossary_in, hard_words_in, technical_words_in};
pub use meaning::{Meaning, define, define_in};
pub use options::Options;
pub use senses::SenseModel;
#[cfg(feature = "train")]
pub use senses::SenseTrainer;
#[cfg(feature = "train")]
pub use simpler::SubstituteTrainer;
pub use simpler::{Substitute, SubstituteModel, simpler, simpler_in};

/// The terms and credits of all the data that this crate embeds, for a program to ship or show.
pub fn notices() -> std::collections::BTreeSet<&'static str> {
    let mut notices = edu_lm::notices();
    notices.extend(edu_dictionary::notices());
    notices.insert(edu_words_english::NOTICE);
    notices
}
