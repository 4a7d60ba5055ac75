//! The English data behind edu-text's counts and classic formulas, none of it share-alike.
//! Use it through `edu_text_core`.

#![no_std]

/// A model file of kind `basic-english`, which holds a vocabulary and a syllable model.
pub static MODEL: &[u8] = include_bytes!("../models/basic.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
