mod ctest;
mod labelled;
mod language;
mod lsa;
mod protocol;
mod readability;
mod titles;

use std::process::ExitCode;

use anyhow::Result;
use edu_text::model::Card;

/// Train a model on your own text, to give to --model
#[derive(clap::Subcommand)]
pub enum Command {
    Readability(readability::Arguments),
    Language(language::Arguments),
    Lsa(lsa::Arguments),
    Ctest(ctest::Arguments),
    #[command(flatten)]
    Protocol(protocol::Command),
    #[command(flatten)]
    Titles(titles::Command),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Readability(arguments) => arguments.run(),
            Self::Language(arguments) => arguments.run(),
            Self::Lsa(arguments) => arguments.run(),
            Self::Ctest(arguments) => arguments.run(),
            Self::Titles(command) => command.run(),
            Self::Protocol(command) => command.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

/// A card that names no file, since the model may be passed on.
fn card(name: &str, subcommand: &str) -> Card {
    Card { command: format!("edu-text train {subcommand}"), ..Card::named(name) }
}
