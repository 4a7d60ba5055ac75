mod fillers;

use std::process::ExitCode;

use anyhow::Result;

/// Work with gaps in a text
#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Fillers(fillers::Arguments),
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        match self.command {
            Command::Fillers(arguments) => arguments.run(),
        }
    }
}
