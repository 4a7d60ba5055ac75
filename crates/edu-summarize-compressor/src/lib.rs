//! The English sentence compressor that edu-summarize embeds. Use it through `edu_summarize`.

#![no_std]

/// A model file of kind `compressor`.
pub static COMPRESSOR: &[u8] = include_bytes!("../models/compressor.model");

/// The credits and notices that must go with this data.
pub static NOTICE: &str = include_str!("../NOTICE");
