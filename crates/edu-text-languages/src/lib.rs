#![doc = include_str!("../README.md")]
#![cfg_attr(all(doc, not(doctest), feature = "manual"), doc = edu_text_manual::guide!("languages"))]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod built_in;
#[cfg(feature = "detect")]
mod detect;
mod formula;
mod names;
mod numbers;
mod pack;
pub mod rules;
mod sentences;
mod syllables;
mod words;

pub use built_in::{UnknownLanguage, notices};
#[cfg(feature = "detect")]
pub use detect::{Detected, detect};
pub use formula::{Formula, Measure};
pub use pack::LanguagePack;
