//! The English models that edu-protocol embeds. Use them through `edu_protocol`.

#![no_std]

/// A model file of kind `answer-adapter`.
pub static ANSWER_ADAPTER: &[u8] = include_bytes!("../models/answer-adapter.model");

/// A model file of kind `answer-combination`.
pub static ANSWER_COMBINATION: &[u8] = include_bytes!("../models/answer-combination.model");

/// A model file of kind `answer-weights`.
pub static ANSWERS: &[u8] = include_bytes!("../models/answers.model");

/// A model file of kind `protocol-levels`.
pub static LEVELS: &[u8] = include_bytes!("../models/levels.model");

/// A model file of kind `strategy-weights`.
pub static STRATEGIES: &[u8] = include_bytes!("../models/strategies.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
