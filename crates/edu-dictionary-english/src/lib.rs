//! The bytes of the English dictionary. Use them through `edu_dictionary::Dictionary::english`.

#![no_std]

/// A model file of kind `dictionary`.
pub static MODEL: &[u8] = include_bytes!("../models/dictionary.model");

/// The credits and notices that must go with this data.
pub static NOTICE: &str = include_str!("../NOTICE");
