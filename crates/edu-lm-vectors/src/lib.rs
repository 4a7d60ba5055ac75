//! The bytes of edu-lm's English word vectors. Use them through `edu_lm::WordVectors::english`.

#![no_std]

/// A model file of kind `word-vectors`.
pub static MODEL: &[u8] = include_bytes!("../models/vectors.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
