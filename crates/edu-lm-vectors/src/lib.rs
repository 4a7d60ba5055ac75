//! The bytes of edu-lm's English word vectors. Use them through `edu_lm::WordVectors::english`.

#![no_std]

/// A model file of kind `word-vectors`.
pub static MODEL: &[u8] = include_bytes!("../models/vectors.model");

/// The credits and notices that must go with this data.
pub static NOTICE: &str = include_str!("../NOTICE");
