//! The bytes of edu-lm's English n-gram model. Use them through `edu_lm::NgramModel::english`.

#![no_std]

/// A model file of kind `ngrams`.
pub static MODEL: &[u8] = include_bytes!("../models/ngrams.model");

/// The credits and notices that must go with this data.
pub static NOTICE: &str = include_str!("../NOTICE");
