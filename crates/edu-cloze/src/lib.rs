#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! | To | Use |
//! |---|---|
//! | Make an exercise from a text | [`generate`], or [`Cloze`] with a [`GapSelector`] |
//! | Find wrong options for your own gaps | [`Distractors`], with a [`DistractorSource`] |
//! | Find sentences for a word in a corpus | [`SentenceIndex`], [`rank_contexts`] |
//! | Make several sentences share one gap | [`Bundler`] |
//! | Mark answers, with feedback | [`Marker`] |
//! | Ask questions on a text | [`questions()`], or [`Questioner`] with any [`Attention`] |
#![cfg_attr(all(doc, not(doctest), feature = "manual"), doc = edu_text_manual::guide!("cloze"))]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod alternatives;
mod bundle;
mod choices;
mod clarity;
mod classes;
mod distractors;
mod error;
mod generator;
mod giveaway;
mod marking;
mod meaning;
mod models;
mod placement;
mod questions;
mod select;
mod sheet;
mod slot;
mod spelling;
mod words;

pub use bundle::{Bundle, Bundler, Context, IndexBuilder, SentenceFilter, SentenceIndex};
pub use clarity::{Clarity, RankedContext, Reason, clarity, rank_contexts};
pub use classes::{WordClassTrainer, WordClasses};
#[cfg(feature = "train")]
#[doc(hidden)]
pub use distractors::training;
pub use distractors::{
    Candidates, Challenging, DistractorSource, Distractors, Grammar, Mixed, PlainVocabulary,
    Request,
};
pub use edu_text_core::{Feedback, QuestionKind, Report, Verdict};
pub use error::{Error, MAX_PASSAGE_BYTES};
pub use generator::{Cloze, Format, generate};
pub use marking::Marker;
pub use models::Models;
pub use questions::{
    Attention, Difficulty, Dwell, Fixation, Movement, PassageAttention, Question, QuestionFormat,
    Questioner, Reading, questions, quiz,
};
pub use select::{
    EveryNth, GapSelector, Goal, KeyTerms, LeastAmbiguous, Plan, WordClass, WordList, WorthLearning,
};
pub use slot::Slot;

/// The terms and credits of all the data that this crate embeds, for a program to ship or show.
pub fn notices() -> std::collections::BTreeSet<&'static str> {
    let mut notices = edu_lm::notices();
    notices.extend(edu_dictionary::notices());
    notices.insert(edu_cloze_english::NOTICE);
    notices
}
