use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::input::Input;
use crate::printing::without_controls;

/// Print the prose of documents, as every other command reads it
///
/// The offsets in other commands' results are bytes of this text.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  edu-text extract chapter.pdf > chapter.txt")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (mut out, mut separator) = (io::stdout().lock(), "");
        for source in self.input.documents()? {
            match source.read_text().with_context(|| source.to_string()) {
                Ok(text) if io::IsTerminal::is_terminal(&out) => {
                    write!(out, "{separator}{}", without_controls(&text))?
                }
                Ok(text) => write!(out, "{separator}{text}")?,
                Err(error) => crate::report(&error),
            }
            separator = "\n\n";
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}
