//! The commands that fit search and reading to a reader.

mod pages;
mod profile;
mod rank;
mod reading_list;

use std::process::ExitCode;
use std::sync::Once;

use anyhow::Result;
use edu_text::readability::GradeModel;
use edu_text::readability::search::Level;
use edu_text::{Document, Language, Unreadable};

use crate::languages::{self, Languages};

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

/// The languages and the grade model that the options ask for.
struct Grader {
    languages: Languages,
    /// `None` for the embedded model of each text's language.
    model: Option<GradeModel>,
    warned: Once,
}

impl Grader {
    fn open(language: &languages::Options, options: &crate::models::Options) -> Result<Self> {
        let (english, mut models) = options.open()?;
        let languages = language.open(english, options, &models)?;
        let model = models.take(GradeModel::FORMAT, GradeModel::from_bytes)?;
        models.finish()?;
        Ok(Self { languages, model, warned: Once::new() })
    }

    /// A text in its language, and the model for that. `None` if the language is not built in.
    fn analyse<'a>(&'a self, text: &'a str) -> Result<Option<(Document<'a>, &'a GradeModel)>> {
        let Ok(language) = self.languages.of(text, None) else { return Ok(None) };
        Ok(Some((Document::with_language(text, language)?, self.model(language)?)))
    }

    fn model(&self, language: &dyn Language) -> Result<&GradeModel> {
        languages::grade_model(self.model.as_ref(), language)
    }

    /// `None` if there is nothing to grade. The first text in another language gets a warning.
    fn level(&self, text: &str) -> Result<Option<Level>> {
        let warn = |refusal: &dyn Fn() -> String| {
            self.warned.call_once(|| crate::warn(format_args!("{}", refusal())))
        };
        let language = match self.languages.of(text, None) {
            Ok(language) => language,
            Err(refusal) => {
                warn(&|| refusal.message.clone());
                return Ok(None);
            }
        };
        let document = Document::with_language(text, language)?;
        match document.check_language() {
            Ok(()) => return Ok(Some(Level::with_model(&document, self.model(language)?)?)),
            Err(reason @ Unreadable::OtherLanguage) => {
                warn(&|| self.languages.refusal(language, reason, text, None).message)
            }
            Err(_) => {}
        }
        Ok(None)
    }
}

/// Reads a grade as teachers write it: 4, 4.5, K, Grade 4 or 3-5.
fn grade(text: &str) -> Result<f64, &'static str> {
    edu_text::formats::parse_level(text)
        .filter(|&grade| !edu_text::formats::is_cefr(text) && Level::new(grade, 0.0).is_ok())
        .ok_or("give a school grade from 0 to 19, such as 4, 4.5 or K")
}
