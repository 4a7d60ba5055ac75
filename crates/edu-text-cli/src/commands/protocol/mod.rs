//! `edu-text protocol` and its subcommands.

pub mod answers;
mod assess;
mod cache;
pub mod coded;
mod inspect;
pub mod method;
mod profile;
pub mod responses;
mod rows;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Protocol(Arguments),
}

/// Tell which reading strategies a student used, and show the evidence
///
/// Each FILE is a table with the columns `sentence` (its number from 1, or its words), `response`
/// and perhaps `student`. Rows of --jsonl have `sentences`, `target` (from 0) and `response`.
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:\n  edu-text protocol --text otters.txt responses.csv\n  \
        edu-text protocol --text otters.txt --sentence 4 --response 'so the kelp is safe'"
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Subcommand>,
    #[command(flatten)]
    assess: assess::Arguments,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    Match(answers::Arguments),
    Profile(profile::Arguments),
    Prompts(inspect::Prompts),
    Benchmarks(inspect::Benchmarks),
    Evaluate(coded::Arguments),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        let Self::Protocol(Arguments { command, assess }) = self;
        match command {
            None => assess.run(),
            Some(Subcommand::Match(arguments)) => arguments.run(),
            Some(Subcommand::Profile(arguments)) => arguments.run(),
            Some(Subcommand::Prompts(arguments)) => arguments.run(),
            Some(Subcommand::Benchmarks(arguments)) => arguments.run(),
            Some(Subcommand::Evaluate(arguments)) => arguments.run(),
        }
    }
}
