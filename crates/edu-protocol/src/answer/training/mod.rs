//! Fits the weights that score answers.

#[cfg(feature = "train-adapters")]
mod adapter;
mod combination;
mod grades;

#[cfg(feature = "train-adapters")]
pub use adapter::AnswerAdapterTrainer;
pub use combination::CombinationTrainer;
pub use grades::{AnswerTrainer, HeldOut};
