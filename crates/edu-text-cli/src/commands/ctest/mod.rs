mod describe;
mod make;
mod mark;
mod predict;
mod settings;

use std::process::ExitCode;

use anyhow::Result;

/// Make a C-test and its key from a text, at any difficulty
///
/// The standard test hides the second half of every second word, between an intact first and last
/// sentence. With --difficulty, gaps and hints are moved until that share of answers is expected to
/// be wrong. Save a test with --json to mark it with `edu-text ctest mark`.
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:\n  edu-text ctest story.txt\n  edu-text ctest story.txt --difficulty 0.3 --ability -1.5 --explain"
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    make: make::Arguments,
}

#[derive(clap::Subcommand)]
enum Command {
    Predict(predict::Arguments),
    Book(make::BookArguments),
    Mark(mark::Arguments),
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        match self.command {
            None => self.make.run(),
            Some(Command::Predict(arguments)) => arguments.run(),
            Some(Command::Book(arguments)) => arguments.run(),
            Some(Command::Mark(arguments)) => arguments.run(),
        }
    }
}
