//! `cargo xtask train` rebuilds the embedded models, and `cargo xtask evaluate` scores them.

#[cfg(feature = "transformer")]
mod checkpoints;
mod child_filter;
mod cloze;
mod ctest;
mod data;
mod dictionary;
mod grammar;
mod languages;
mod lm;
mod metrics;
mod pages;
mod protocol;
mod published;
mod readability;
mod rebuild;
mod search;
mod sensitive_words;
mod sentences;
mod syllables;
mod texts;
mod titles;
mod vocabulary;
mod words;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Parser, Subcommand};
use data::Data;

/// A subject, and the function that prints its scores.
type Evaluation = (&'static str, fn(&Data) -> Result<()>);

const EVALUATIONS: &[Evaluation] = &[
    ("sentences", sentences::evaluate),
    ("syllables", syllables::evaluate),
    ("basic", vocabulary::basic::evaluate),
    ("grammar", grammar::evaluate),
    ("dictionary", dictionary::evaluate),
    ("readability", readability::evaluate),
    ("retraining", readability::evaluate_retraining),
    ("languages", languages::evaluate),
    ("vectors", lm::evaluate_vectors),
    ("gaps", lm::evaluate_gaps),
    ("encoder", lm::evaluate_encoder),
    ("cloze", cloze::evaluate_worksheets),
    ("distractors", cloze::evaluate_distractors),
    ("bundles", cloze::evaluate_bundles),
    ("ctest", ctest::evaluate),
    ("compressor", titles::evaluate_compressor),
    ("titles", titles::evaluate),
    ("answers", protocol::evaluate_answers),
    ("protocol", protocol::evaluate),
    ("reductions", protocol::evaluate_reductions),
    ("senses", words::evaluate_senses),
    ("simpler", words::evaluate_simpler),
    ("search", search::evaluate),
    ("pages", pages::evaluate),
];

/// Rebuilds and scores the embedded models.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Arguments {
    /// The folder of data sets, laid out as docs/models.md describes
    #[arg(long, global = true, value_name = "FOLDER", default_value = "../shared/data")]
    data: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Train on the `train` files, each model from those made before it
    Train {
        /// The models to train [default: all]
        #[arg(value_parser = stage_names())]
        models: Vec<String>,
        /// Write the models here, and not into their crates
        #[arg(long, value_name = "FOLDER")]
        output: Option<PathBuf>,
    },
    /// Score the models on the `dev` files
    Evaluate {
        /// What to score [default: all]
        #[arg(value_parser = PossibleValuesParser::new(EVALUATIONS.iter().map(|(name, _)| name)))]
        subjects: Vec<String>,
        /// Score the models that `train --output` wrote here, with the crates' own for the rest
        #[arg(long, value_name = "FOLDER")]
        models: Option<PathBuf>,
        /// Also download and score published transformers, for comparison
        #[arg(long)]
        published: bool,
    },
    /// Run one stage of `train`, which starts this process itself
    #[command(hide = true)]
    Stage(rebuild::Assignment),
}

fn stage_names() -> PossibleValuesParser {
    PossibleValuesParser::new(rebuild::STAGES.iter().filter(|it| !it.is_draft).map(|it| it.name))
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut data = Data::open(arguments.data)?;
    match arguments.command {
        Command::Train { models, output } => {
            rebuild::train(&data, &models, output.as_deref().unwrap_or(rebuild::crates()))
        }
        Command::Stage(assignment) => rebuild::run_stage(&data, assignment),
        Command::Evaluate { subjects, models, published } => {
            ensure!(!published || cfg!(feature = "transformer"), published::NO_FEATURE);
            data.scores_published = published;
            rebuild::use_models_in(models.as_deref().unwrap_or(rebuild::crates()))?;
            for (name, evaluate) in EVALUATIONS {
                if subjects.is_empty() || subjects.iter().any(|subject| subject == name) {
                    println!("\n## {name}\n");
                    evaluate(&data)?;
                }
            }
            Ok(())
        }
    }
}
