//! The English models that edu-words embeds. Use them through `edu_words`.

#![no_std]

/// A model file of kind `word-senses`.
pub static SENSES: &[u8] = include_bytes!("../models/senses.model");

/// A model file of kind `word-substitutes`.
pub static SUBSTITUTES: &[u8] = include_bytes!("../models/substitutes.model");

/// Model-written plain definitions and simpler words, as tab-separated rows.
pub static PLAIN_DEFINITIONS: &str = include_str!("../data/plain.tsv");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
