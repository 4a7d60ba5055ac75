//! The bytes of the English dictionary. Use them through `edu_dictionary::Dictionary::english`.

#![no_std]

/// A model file of kind `dictionary`.
pub static MODEL: &[u8] = include_bytes!("../models/dictionary.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
