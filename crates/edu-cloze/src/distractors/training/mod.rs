//! Rebuilds the embedded contrast lists, item scores and judges. It may change in any release.

#[cfg(feature = "train-adapters")]
mod judge;
mod lists;
mod scores;

#[cfg(feature = "train-adapters")]
pub use judge::OptionJudgeTrainer;
pub use lists::{ContrastList, pack_contrasts};
pub use scores::{ItemTrainer, Label, LabelledGap};

#[cfg(feature = "train-adapters")]
pub use crate::questions::judge::training::{QuestionGrade, QuestionJudgeTrainer};
