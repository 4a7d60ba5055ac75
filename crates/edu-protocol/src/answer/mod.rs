//! Compares a short answer with reference answers.

mod combination;
mod comparison;
mod figures;
mod fit;
mod judge;
mod meaning;
mod model;
mod pair;
mod quantity;
mod question;
mod rewritten;
mod roles;
mod statement;
#[cfg(feature = "train")]
mod training;

pub use combination::Combination;
pub use comparison::Comparison;
pub use judge::Judge;
pub use meaning::{AnswerAdapter, AnswerKind};
pub use model::AnswerModel;
pub use question::{Question, compare};
#[cfg(feature = "train-adapters")]
pub use training::AnswerAdapterTrainer;
#[cfg(feature = "train")]
pub use training::{AnswerTrainer, CombinationTrainer, HeldOut};
