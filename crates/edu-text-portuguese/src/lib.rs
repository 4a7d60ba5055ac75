//! The Portuguese models that edu-text-languages embeds. Use them through `edu_text_languages`.

#![no_std]

/// A model file of kind `words-pt`: a vocabulary and a syllable model.
pub static WORDS: &[u8] = include_bytes!("../models/words-pt.model");

/// A model file of kind `grade-pt`, which holds a grade model.
pub static GRADE: &[u8] = include_bytes!("../models/grade-pt.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
