//! The English difficulty model that edu-ctest embeds. Use it through `edu_ctest`.

#![no_std]

/// A model file of kind `ctest`.
pub static DIFFICULTY: &[u8] = include_bytes!("../models/difficulty.model");

/// The credits and notices that must go with this data.
pub static NOTICE: &str = include_str!("../NOTICE");
