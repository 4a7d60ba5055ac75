//! The Dutch models that edu-text-languages embeds. Use them through `edu_text_languages`.

#![no_std]

/// A model file of kind `words-nl`: a vocabulary and a syllable model.
pub static WORDS: &[u8] = include_bytes!("../models/words-nl.model");

/// A model file of kind `grade-nl`, which holds a grade model.
pub static GRADE: &[u8] = include_bytes!("../models/grade-nl.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
