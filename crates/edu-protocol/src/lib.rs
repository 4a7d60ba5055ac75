#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! | To | Use |
//! |---|---|
//! | Score many responses to one text | [`Text`] |
//! | Choose where to ask | [`bridging_points`] |
//! | Sum up a reader or a class | [`Profile`] |
//! | Score as R-SAT does, or with your own benchmarks | [`Rsat`] |
//! | Compare answers with references | [`Question`] |
//! | Mark an exercise's typed answers | [`Judge`] |
//! | Fit to your own codes or grades (feature `train`) | `Calibration`, `StrategyTrainer`, `AnswerTrainer` |
#![cfg_attr(all(doc, not(doctest), feature = "manual"), doc = edu_text_manual::guide!("protocol"))]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod align;
mod answer;
mod assessment;
mod bridges;
#[cfg(feature = "train")]
mod calibration;
mod error;
mod levels;
mod method;
mod prepared;
mod profile;
mod rsat;
mod screen;
mod strategy;
#[cfg(feature = "train")]
mod strategy_trainer;
mod text;
mod weights;
mod words;

pub use align::StrategyModel;
#[cfg(feature = "train-adapters")]
pub use answer::AnswerAdapterTrainer;
pub use answer::{
    AnswerAdapter, AnswerKind, AnswerModel, Combination, Comparison, Judge, Question, compare,
};
#[cfg(feature = "train")]
pub use answer::{AnswerTrainer, CombinationTrainer, HeldOut};
pub use assessment::{Assessment, Evidence, Flag, Link, Rating, Source};
pub use bridges::{BridgingPoint, bridging_points};
#[cfg(feature = "train")]
pub use calibration::{Agreement, Calibration, CalibrationReport, Split};
pub use error::{Error, MAX_PASSAGE_BYTES, MAX_REFERENCES, MAX_RESPONSE_BYTES};
pub use levels::{CutPoints, Levels};
pub use method::{MatcherKind, Method};
pub use profile::{Profile, Usage};
pub use rsat::{
    Bag, Benchmark, Benchmarks, CombinedMatcher, Match, Matcher, Measure, Reduction, Rsat,
    VectorMatcher, WordMatcher,
};
pub use strategy::Strategy;
#[cfg(feature = "train")]
pub use strategy_trainer::StrategyTrainer;
pub use text::{Text, assess};

/// The terms and credits of all the data that this crate embeds, for a program to ship or show.
pub fn notices() -> std::collections::BTreeSet<&'static str> {
    let mut notices = edu_lm::notices();
    notices.insert(edu_protocol_english::NOTICE);
    notices
}
