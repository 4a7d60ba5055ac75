//! The English vocabulary, tagger and word filters that edu-text-core embeds.
//! Use them through `edu_text_core`.

#![no_std]

/// A model file of kind `vocabulary`.
pub static VOCABULARY: &[u8] = include_bytes!("../models/vocabulary.model");

/// A model file of kind `syllables`.
pub static SYLLABLES: &[u8] = include_bytes!("../models/syllables.model");

/// A model file of kind `tagger`.
pub static TAGGER: &[u8] = include_bytes!("../models/tagger.model");

/// A model file of kind `morphology`.
pub static MORPHOLOGY: &[u8] = include_bytes!("../models/morphology.model");

/// A model file of kind `child-filter`.
pub static CHILD_FILTER: &[u8] = include_bytes!("../models/child-filter.model");

/// A model file of kind `sensitive-words`.
pub static SENSITIVE_WORDS: &[u8] = include_bytes!("../models/sensitive-words.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
