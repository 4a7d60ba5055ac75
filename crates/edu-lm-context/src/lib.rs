//! The weights of the English context model that edu-lm embeds. Use it through `edu_lm`.

#![no_std]

/// A model file of kind `context-weights`.
pub static CONTEXT: &[u8] = include_bytes!("../models/context.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
