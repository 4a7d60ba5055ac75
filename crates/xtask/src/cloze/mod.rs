//! Trains the word classes, contrast lists and item scores, and scores worksheets, distractors and bundles.

mod bundles;
pub mod classes;
mod distractors;
pub mod items;
#[cfg(feature = "transformer")]
mod questions;
mod worksheets;

use anyhow::Result;
use edu_cloze::Models;
use edu_lm::{MaskedModel, WordVectors};
#[cfg(feature = "transformer")]
pub use questions::train_judge as train_question_judge;
use serde::Deserialize;

use crate::data::Data;

/// The corpus that bundles are drawn from. No embedded gap model has seen it.
const BUNDLE_CORPUS: [&str; 8] = [
    "corpus/corpus.dev",
    "text/gum.dev",
    "cloze/cloth.dev",
    "readability/clear.dev",
    "readability/onestop.dev",
    "readability/readers.dev",
    "summarize/cnn.dev",
    "summarize/google.dev",
];
const GAP_SETS: [&str; 2] = ["peelle.dev", "swords.dev"];

#[derive(Deserialize)]
struct Row {
    text: String,
}

#[cfg(not(feature = "transformer"))]
pub fn train_question_judge(_: &Data) -> Result<()> {
    anyhow::bail!(crate::published::NO_FEATURE)
}

fn tiers() -> [(&'static str, Models<'static>); 2] {
    [("default", Models::default()), ("quick", Models::quick())]
}

/// The model that solves exercises. Without `--published` the embedded encoder stands in, which
/// made them, and so flatters the results.
#[cfg_attr(not(feature = "transformer"), allow(unused_variables))]
fn solver(data: &Data) -> Result<(&'static str, MaskedModel)> {
    #[cfg(feature = "transformer")]
    if data.scores_published {
        return match crate::published::load("google-bert/bert-base-uncased")? {
            edu_lm::Transformer::Masked(solver) => Ok(("BERT-base", *solver)),
            _ => anyhow::bail!("BERT-base is not a masked language model"),
        };
    }
    println!("For BERT-base as the solver, add `--published`.\n");
    Ok(("the embedded encoder", MaskedModel::english().clone()))
}

pub fn evaluate_worksheets(data: &Data) -> Result<()> {
    let (name, solver) = solver(data)?;
    worksheets::evaluate(data, "readability/clear.dev", (name, &solver))
}

pub fn evaluate_distractors(data: &Data) -> Result<()> {
    distractors::evaluate(data, &GAP_SETS, ("Vectors'", WordVectors::english()))
}

pub fn evaluate_bundles(data: &Data) -> Result<()> {
    let (name, solver) = solver(data)?;
    bundles::evaluate(data, &BUNDLE_CORPUS, (name, &solver))
}
