//! Rebuilds the embedded contrast lists and item scores. It may change in any release.

mod lists;
mod scores;

pub use lists::{ContrastList, pack_contrasts};
pub use scores::{ItemTrainer, Label, LabelledGap};
