//! The English difficulty model that edu-ctest embeds. Use it through `edu_ctest`.

#![no_std]

/// A model file of kind `ctest`.
pub static DIFFICULTY: &[u8] = include_bytes!("../models/difficulty.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
