//! The tokenizer and token embeddings of edu-lm's encoder. Use them through `edu_lm::Encoder::english`.

#![no_std]

/// A model file of kind `encoder-pieces`.
pub static MODEL: &[u8] = include_bytes!("../models/pieces.model");

/// The credits and notices that must go with this data.
pub static NOTICE: &str = include_str!("../NOTICE");
