//! Prints exercises for a person.

use std::io::{self, Write};

use edu_text::Exercise;

/// The parts of an exercise to print.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Parts {
    Both,
    Worksheet,
    Key,
}

impl Parts {
    /// Writes them with nothing in the user's text that a terminal would obey.
    pub fn write(self, exercise: &Exercise, out: &mut dyn Write) -> io::Result<()> {
        let parts = [(Self::Key, exercise.worksheet()), (Self::Worksheet, exercise.key())];
        for (_, part) in parts.iter().filter(|(left_out_by, _)| *left_out_by != self) {
            let lines = part.replace("\r\n", "\n").replace('\r', "\n");
            write!(
                out,
                "\n{}",
                lines.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), " ")
            )?;
        }
        Ok(())
    }
}
