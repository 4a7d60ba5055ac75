#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! The names are WordNet's. A [`Synset`] is one meaning, shared by a set of synonyms, and a
//! [`Sense`] is one lemma in one of its meanings.
#![cfg_attr(all(doc, not(doctest), feature = "manual"), doc = edu_text_manual::guide!("dictionary"))]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "train")]
mod builder;
mod dictionary;
mod id;
mod inflection;
mod records;
mod sense;
mod synset;

#[cfg(feature = "train")]
pub use builder::{BuildError, DictionaryBuilder, NewLemma, NewSense, NewSynset};
pub use dictionary::Dictionary;
pub use id::{PartOfSpeech, SynsetId};
pub use sense::Sense;
pub use synset::Synset;

/// The terms and credits of all the data that this crate embeds, for a program to ship or show.
pub fn notices() -> std::collections::BTreeSet<&'static str> {
    let mut notices = edu_text_core::notices();
    notices.insert(edu_dictionary_english::NOTICE);
    notices
}
