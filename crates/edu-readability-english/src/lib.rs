//! The English models that edu-readability embeds. Use them through `edu_readability`.

#![no_std]

/// A model file of kind `readability-acquisition`.
pub static ACQUISITION: &[u8] = include_bytes!("../models/acquisition.model");

/// A model file of kind `readability-grade`.
pub static GRADE: &[u8] = include_bytes!("../models/grade.model");

/// A model file of kind `readability-unigram`.
pub static UNIGRAM: &[u8] = include_bytes!("../models/unigram.model");

/// The ages and CEFR levels of words that models of format version 1 were trained with.
pub static WORD_FACTS_1: &[u8] = include_bytes!("../data/word-facts-1.bin");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
