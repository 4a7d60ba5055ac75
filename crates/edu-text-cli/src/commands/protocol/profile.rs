//! `edu-text protocol profile`.

use std::collections::HashMap;
use std::io::Write;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use edu_text::protocol::{Profile, Strategy};
use edu_text::support::one_line;
use serde::Serialize;

use super::rows::print;
use super::{method, responses};
use crate::input::Input;
use crate::task::write_json_line;

/// The widest that the column of names grows.
const NAME_WIDTH: usize = 40;

/// Sum up each reader and the class, and name the strategies that are under-used
///
/// Each FILE is a table with the columns `student`, `sentence` and `response`.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  edu-text protocol profile --text otters.txt responses.csv")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The mean level, from 0 to 2, below which a strategy is under-used
    #[arg(long, value_name = "LEVEL", default_value_t = Profile::UNDER_USED)]
    below: f64,
    /// Print one JSON object for each student, and one with a null `student` for the class
    #[arg(long, alias = "jsonl")]
    json: bool,
    #[command(flatten)]
    method: method::Options,
}

#[derive(Serialize)]
struct Line<'a> {
    student: Option<&'a str>,
    responses: u64,
    #[serde(flatten)]
    profile: &'a Profile,
    under_used: Vec<Strategy>,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        ensure!((0.0..=2.0).contains(&self.below), "--below must be from 0 to 2");
        let method = self.method.open(&self.input)?;
        let responses = responses::read(&self.input.sources()?, &method)?;
        let has_names = responses.iter().any(|response| !response.student.is_empty());
        let (mut readers, mut places, mut class) = (Vec::new(), HashMap::new(), Profile::default());
        for response in &responses {
            let (student, found) = (response.student.as_str(), response.assess(&method)?);
            class.add(&found);
            if has_names {
                ensure!(!student.is_empty(), "{}: `student` is empty", response.place);
                let at = *places.entry(one_line(student).to_lowercase()).or_insert_with(|| {
                    readers.push((Some(student), Profile::default()));
                    readers.len() - 1
                });
                readers[at].1.add(&found);
            }
        }
        readers.push((None, class));
        let lines = readers.iter().map(|(student, profile)| Line {
            student: *student,
            responses: profile.responses(),
            under_used: profile.below(self.below),
            profile,
        });
        let lines: Vec<_> = lines.collect();
        print(|out| match self.json {
            true => Ok(lines.iter().try_for_each(|line| write_json_line(out, line))?),
            false => describe(&lines, out),
        })
    }
}

fn describe(lines: &[Line<'_>], out: &mut impl Write) -> Result<()> {
    let name = |line: &Line<'_>| one_line(line.student.unwrap_or("Everyone"));
    let width = lines.iter().map(|line| name(line).chars().count()).max().unwrap_or(0);
    let width = width.min(NAME_WIDTH);
    writeln!(out, "Mean levels, from 0 to 2\n")?;
    let headings = "Responses  Flagged  Paraphrase  Local  Distal  Elaboration  Under-used";
    writeln!(out, "{:width$}  {headings}", "Student")?;
    for line in lines {
        let flagged: u32 = line.profile.flags().values().sum();
        let mut row = format!("{:width$}  {:9}  {flagged:7}", name(line), line.responses);
        for (strategy, width) in Strategy::ALL.into_iter().zip([10, 5, 6, 11]) {
            let mean = line.profile[strategy].mean_level().map(|mean| format!("{mean:.2}"));
            row += &format!("  {:>width$}", mean.as_deref().unwrap_or("-"));
        }
        let under_used: Vec<_> = line.under_used.iter().map(Strategy::to_string).collect();
        writeln!(out, "{}", format!("{row}  {}", under_used.join(", ")).trim_end())?;
    }
    Ok(())
}
