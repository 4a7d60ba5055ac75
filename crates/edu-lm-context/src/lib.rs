//! The weights of the English context model that edu-lm embeds. Use it through `edu_lm`.

#![no_std]

/// A model file of kind `context-weights`.
pub static CONTEXT: &[u8] = include_bytes!("../models/context.model");

/// The credits and notices that must go with this data.
pub static NOTICE: &str = include_str!("../NOTICE");
