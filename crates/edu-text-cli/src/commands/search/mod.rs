//! The commands that fit search and reading to a reader.

mod pages;
mod profile;
mod rank;
mod reading_list;

use std::process::ExitCode;

use anyhow::Result;
use edu_text::English;
use edu_text::readability::GradeModel;
use edu_text::readability::search::Level;

#[derive(clap::Subcommand)]
pub enum Command {
    Rank(rank::Arguments),
    ReadingList(reading_list::Arguments),
    Profile(profile::Arguments),
    MergeProfiles(profile::MergeArguments),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Rank(arguments) => arguments.run(),
            Self::ReadingList(arguments) => arguments.run(),
            Self::Profile(arguments) => arguments.run(),
            Self::MergeProfiles(arguments) => arguments.run(),
        }
    }
}

/// The language and the grade model that the options ask for.
struct Grader {
    english: English,
    model: GradeModel,
}

impl Grader {
    fn open(options: &crate::models::Options) -> Result<Self> {
        let (english, mut models) = options.open()?;
        let model = models.take(GradeModel::FORMAT, GradeModel::from_bytes)?;
        models.finish()?;
        Ok(Self { english, model: model.unwrap_or_else(|| GradeModel::english().clone()) })
    }

    fn analyse<'a>(&'a self, text: &'a str) -> Result<edu_text::Document<'a>> {
        Ok(edu_text::Document::with_language(text, &self.english)?)
    }

    /// `None` if there is no English to grade.
    fn level(&self, document: &edu_text::Document<'_>) -> Result<Option<Level>> {
        let has_english = document.check_language().is_ok();
        Ok(has_english.then(|| Level::with_model(document, &self.model)).transpose()?)
    }
}

/// Reads a grade as teachers write it: 4, 4.5, K, Grade 4 or 3-5.
fn grade(text: &str) -> Result<f64, &'static str> {
    edu_text::formats::parse_level(text)
        .filter(|&grade| !edu_text::formats::is_cefr(text) && Level::new(grade, 0.0).is_ok())
        .ok_or("give a school grade from 0 to 19, such as 4, 4.5 or K")
}
