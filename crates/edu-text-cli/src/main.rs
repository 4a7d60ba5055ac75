//! The `edu-text` command: arguments, files and progress around the libraries.

mod answers;
mod batch;
mod commands;
mod corpus;
mod input;
mod models;
mod output;
mod printing;
mod progress;
mod task;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Grades and analyses English text, offline.
#[derive(Parser)]
#[command(name = "edu-text", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Readability(commands::readability::Arguments),
    Analyze(commands::analyze::Arguments),
    Cloze(commands::cloze::Arguments),
    Ctest(commands::ctest::Arguments),
    #[command(flatten)]
    Titles(commands::titles::Command),
    #[command(flatten)]
    Protocol(commands::protocol::Command),
    #[command(flatten)]
    Search(commands::search::Command),
    Mark(commands::mark::Arguments),
    #[command(subcommand)]
    Train(commands::train::Command),
    Labels(commands::labels::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Readability(arguments) => arguments.run(),
        Command::Analyze(arguments) => arguments.run(),
        Command::Cloze(arguments) => arguments.run(),
        Command::Ctest(arguments) => arguments.run(),
        Command::Titles(command) => command.run(),
        Command::Protocol(command) => command.run(),
        Command::Search(command) => command.run(),
        Command::Mark(arguments) => arguments.run(),
        Command::Train(command) => command.run(),
        Command::Labels(arguments) => arguments.run(),
    };
    outcome.unwrap_or_else(|error| {
        let cause = error.downcast_ref::<io::Error>().map(io::Error::kind);
        if cause == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        report(&error);
        ExitCode::FAILURE
    })
}

fn report(error: &anyhow::Error) {
    eprintln!("edu-text: {error:#}");
}
