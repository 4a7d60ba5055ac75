//! The English sentence compressor that edu-summarize embeds. Use it through `edu_summarize`.

#![no_std]

/// A model file of kind `compressor`.
pub static COMPRESSOR: &[u8] = include_bytes!("../models/compressor.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
