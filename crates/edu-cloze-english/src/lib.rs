//! The English models that edu-cloze embeds. Use it through `edu_cloze`.

#![no_std]

/// A model file of kind `word-classes`.
pub static WORD_CLASSES: &[u8] = include_bytes!("../models/word-classes.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
