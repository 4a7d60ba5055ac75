//! The `edu-text` command: arguments, files and progress around the libraries.

mod answers;
mod batch;
mod commands;
mod corpus;
mod input;
mod languages;
mod models;
mod output;
mod printing;
mod progress;
mod saved;
mod task;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// Whether anything has been reported. The rest of the work goes on, and the exit status tells.
static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// Grades text in seven languages, and makes lessons and exercises from English, offline
#[derive(Parser)]
#[command(
    name = "edu-text",
    version,
    after_help = "Example:\n  edu-text lesson story.docx --grade 6 -o lesson.html"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Lesson(commands::lesson::Arguments),
    Readability(commands::readability::Arguments),
    Check(commands::check::Arguments),
    Analyze(commands::analyze::Arguments),
    Cloze(commands::cloze::Arguments),
    Ctest(commands::ctest::Arguments),
    #[command(flatten)]
    Titles(commands::titles::Command),
    #[command(flatten)]
    Protocol(commands::protocol::Command),
    #[command(flatten)]
    Search(commands::search::Command),
    #[command(subcommand)]
    Words(commands::words::Command),
    Mark(commands::mark::Arguments),
    #[command(subcommand)]
    Train(commands::train::Command),
    Labels(commands::labels::Arguments),
    Export(commands::export::Arguments),
    Extract(commands::extract::Arguments),
    /// Print the licence, and the terms and credits of the embedded data
    #[command(after_help = "Example:\n  edu-text notices > NOTICES.txt")]
    Notices,
    /// Print a script that completes edu-text's commands and options in a shell
    #[command(
        after_help = "Example:\n  edu-text completions bash > ~/.local/share/bash-completion/completions/edu-text"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let matches = Arguments::command().get_matches();
    if let Err(error) = printing::check_student_copy(&matches) {
        report(&error);
        return ExitCode::FAILURE;
    }
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = match arguments.command {
        Command::Readability(arguments) => arguments.run(),
        Command::Check(arguments) => arguments.run(),
        Command::Analyze(arguments) => arguments.run(),
        Command::Cloze(arguments) => arguments.run(),
        Command::Ctest(arguments) => arguments.run(),
        Command::Titles(command) => command.run(),
        Command::Protocol(command) => command.run(),
        Command::Search(command) => command.run(),
        Command::Words(command) => command.run(),
        Command::Mark(arguments) => arguments.run(),
        Command::Train(command) => command.run(),
        Command::Labels(arguments) => arguments.run(),
        Command::Lesson(arguments) => arguments.run(),
        Command::Export(arguments) => arguments.run(),
        Command::Extract(arguments) => arguments.run(),
        Command::Notices => notices(),
        Command::Completions { shell } => completions(shell),
    };
    let is_closed_pipe = |error: &anyhow::Error| {
        error.downcast_ref::<io::Error>().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
    };
    match outcome {
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            report(&error);
            ExitCode::FAILURE
        }
        Ok(_) if HAS_FAILED.load(Ordering::Relaxed) => ExitCode::FAILURE,
        Ok(status) => status,
    }
}

fn notices() -> anyhow::Result<ExitCode> {
    io::stdout().write_all(Vec::from_iter(edu_text::notices()).join("\n\n").as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "edu-text", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

fn report(error: &anyhow::Error) {
    HAS_FAILED.store(true, Ordering::Relaxed);
    warn(format_args!("{error:#}"));
}

/// Says what was passed over, without failing.
fn warn(message: std::fmt::Arguments<'_>) {
    _ = writeln!(io::stderr(), "edu-text: {}", printing::without_controls(&message.to_string()));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lacking_examples(command: &clap::Command) -> Vec<String> {
        let has_example =
            command.get_after_help().is_some_and(|help| help.to_string().contains("edu-text "));
        let own = (!has_example).then(|| command.get_name().to_owned());
        own.into_iter().chain(command.get_subcommands().flat_map(lacking_examples)).collect()
    }

    #[test]
    fn every_command_is_sound_and_has_an_example() {
        assert_eq!(lacking_examples(&Arguments::command()), [""; 0]);
        Arguments::command().debug_assert();
    }
}
