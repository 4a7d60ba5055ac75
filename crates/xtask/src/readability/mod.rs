//! Trains and scores the readability models.

mod evaluation;
mod retraining;
mod training;
mod words;

use anyhow::Result;
use edu_readability::LabelledText;
pub use evaluation::evaluate;
pub use retraining::evaluate_retraining;
use serde::Deserialize;
pub use training::train;

use crate::data::Data;

/// The sets labelled with school grades.
const GRADED_SETS: [&str; 3] = ["readers", "textbooks", "storybooks"];

#[derive(Deserialize)]
struct Row {
    text: String,
    level: f64,
    group: String,
    source: Option<String>,
}

#[derive(Deserialize)]
struct PairRow {
    easier: String,
    harder: String,
    easier_level: f64,
    harder_level: f64,
}

/// A set's texts, grouped by the book they come from.
fn texts(data: &Data, set: &str, split: &str) -> Result<Vec<LabelledText>> {
    let labelled = |Row { text, level, group, source }| {
        let group = source.map_or(group, |source| format!("{source} {level}"));
        LabelledText { text, level, group: Some(group) }
    };
    Ok(data.rows(&format!("readability/{set}.{split}"))?.into_iter().map(labelled).collect())
}
