use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use edu_text::Exercise;
use edu_text::cloze::{Marker, Report, Verdict};
use edu_text::support::one_line;
use serde::Serialize;
use serde_json::Value;

use crate::answers::{self, Paper};
use crate::input::Input;
use crate::task::write_json_line;

/// Mark a class's answers to an exercise
///
/// Each FILE is a table with a `student` column and a column for each gap, headed 1, 2, 3 or Q1,
/// Q2, Q3. For multiple choice, an answer may be the option or its letter.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  edu-text cloze story.txt --json > story.json\n  edu-text mark story.json answers.csv"
)]
pub struct Arguments {
    /// An exercise that was saved with --json
    exercise: PathBuf,
    #[command(flatten)]
    input: Input,
    /// Give the point for a misspelling that is not another word
    #[arg(long)]
    accept_misspellings: bool,
    /// Print one JSON object for each student
    #[arg(long, alias = "jsonl")]
    json: bool,
}

#[derive(Serialize)]
struct Marked {
    student: String,
    #[serde(flatten)]
    report: Report,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let exercise = self.exercise().with_context(|| self.exercise.display().to_string())?;
        let (marker, mut class) =
            (Marker { accept_misspellings: self.accept_misspellings }, Vec::new());
        for source in self.input.sources()? {
            for Paper { student, answers } in answers::read(&source, exercise.gaps().len())? {
                class.push(Marked { student, report: marker.mark(&exercise, &answers)? });
            }
        }
        let mut out = BufWriter::new(io::stdout().lock());
        match self.json {
            true => class.iter().try_for_each(|marked| write_json_line(&mut out, marked))?,
            false => describe(&class, &mut out)?,
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }

    fn exercise(&self) -> Result<Exercise> {
        let mut saved: Value =
            serde_json::from_str(&self.input.source(&self.exercise).read_text()?)
                .context("this is not one exercise; save one with `edu-text cloze FILE --json`")?;
        ensure!(
            saved.get("chapters").is_none(),
            "this is a lesson; save one of its exercises with `edu-text export FILE --only 1 --to json`"
        );
        let is_bundle = saved.get("disambiguation").is_some();
        // Bundles and questions are saved with their exercise inside them.
        let exercise: Exercise =
            serde_json::from_value(saved.get_mut("exercise").map(Value::take).unwrap_or(saved))?;
        // A bundle asks for one word, however many gaps it shows.
        let asked = if is_bundle { 1 } else { usize::MAX };
        Ok(Exercise::new(exercise.text(), exercise.gaps().iter().take(asked).cloned().collect())?)
    }
}

fn describe(class: &[Marked], out: &mut impl Write) -> io::Result<()> {
    for Marked { student, report } in class {
        writeln!(
            out,
            "{}: {}/{} ({:.0}%)",
            one_line(student),
            report.correct,
            report.gaps.len(),
            100.0 * report.score
        )?;
        for (gap, number) in
            report.gaps.iter().zip(1..).filter(|(gap, _)| gap.verdict != Verdict::Correct)
        {
            let given = if gap.given.is_empty() {
                String::new()
            } else {
                format!("“{}”: ", one_line(&gap.given))
            };
            let point = if gap.accepted { " The point is given." } else { "" };
            writeln!(out, "  {number}. {given}{} ({}){point}", gap.verdict, one_line(&gap.answer))?;
        }
    }
    writeln!(out, "\nRight answers for each gap")?;
    for (index, gap) in class.iter().take(1).flat_map(|first| first.report.gaps.iter().enumerate())
    {
        let right = class.iter().filter(|marked| marked.report.gaps[index].accepted).count();
        writeln!(out, "  {}. {}: {right}/{}", index + 1, one_line(&gap.answer), class.len())?;
    }
    Ok(())
}
