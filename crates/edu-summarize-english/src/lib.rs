//! The English title models that edu-summarize embeds. Use them through `edu_summarize`.

#![no_std]

/// A model file of kind `selector`.
pub static SELECTOR: &[u8] = include_bytes!("../models/selector.model");

/// A model file of kind `title-adapter`.
pub static TITLE_ADAPTER: &[u8] = include_bytes!("../models/title-adapter.model");

/// A model file of kind `title-ranker`.
pub static TITLE_RANKER: &[u8] = include_bytes!("../models/title-ranker.model");

/// A model file of kind `title-judge`.
pub static TITLE_JUDGE: &[u8] = include_bytes!("../models/title-judge.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
