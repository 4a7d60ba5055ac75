//! The English models that edu-cloze embeds. Use it through `edu_cloze`.

#![no_std]

/// A model file of kind `word-classes`.
pub static WORD_CLASSES: &[u8] = include_bytes!("../models/word-classes.model");

/// The credits and notices that must go with this data.
pub static NOTICE: &str = include_str!("../NOTICE");
