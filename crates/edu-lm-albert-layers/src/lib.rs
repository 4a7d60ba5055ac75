//! The layer weights of edu-lm's encoder. Use them through `edu_lm::Encoder::english`.

#![no_std]

/// A model file of kind `encoder-layers`.
pub static MODEL: &[u8] = include_bytes!("../models/layers.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
