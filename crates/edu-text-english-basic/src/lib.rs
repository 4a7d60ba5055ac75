//! The English data behind edu-text's counts and classic formulas, none of it share-alike.
//! Use it through `edu_text_core`.

#![no_std]

/// A model file of kind `syllables`.
pub static SYLLABLES: &[u8] = include_bytes!("../models/syllables.model");

/// The credits and notices that must go with this data.
pub static NOTICE: &str = include_str!("../NOTICE");
