#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! | To | Use |
//! |---|---|
//! | Make a test | [`generate`], [`generate_at`], or a [`Designer`] with a [`Strategy`] |
//! | Rate your own gaps | [`Designer::predict`], with a [`DifficultyModel`] |
//! | Find passages in a book | [`Designer::battery`] |
//! | Mark answers | [`Marker`] |
//! | Follow learners | [`Ability`] for one, and [`Calibration`] for a class |
#![cfg_attr(all(doc, not(doctest), feature = "manual"), doc = edu_text_manual::guide!("ctest"))]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod book;
mod class;
mod designer;
mod error;
mod language;
mod learner;
mod marking;
mod model;
mod rules;
mod spelling;
mod strategy;
mod test;

pub use class::Calibration;
pub use designer::{Designer, generate, generate_at};
#[doc(no_inline)]
pub use edu_text_core::{Feedback, Report, Verdict};
pub use error::{Error, MAX_GAPS, MAX_WORD_LETTERS};
pub use language::TextLanguage;
pub use learner::{Ability, cronbach_alpha};
pub use marking::Marker;
pub use model::{Candidate, DifficultyModel, Predictor, Reason, Reasons, Scope};
#[cfg(feature = "train")]
pub use model::{Observation, PredictorTrainer};
pub use rules::Rules;
pub use strategy::{Choice, Joint, Menu, Selection, Size, Strategy};
pub use test::{CTest, Caution, Placement, RatedGap};

/// The terms and credits of all the data that this crate embeds, for a program to ship or show.
pub fn notices() -> std::collections::BTreeSet<&'static str> {
    let mut notices = edu_lm::notices();
    notices.insert(edu_ctest_english::NOTICE);
    notices
}
