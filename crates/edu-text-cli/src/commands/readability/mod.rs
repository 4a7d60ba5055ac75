mod explanation;
mod formulas;
mod profile;
mod report;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use edu_text::model::ModelFile;
use edu_text::readability::{
    AcquisitionModel, Distribution, EncoderModel, Explanation, GradeModel, ReadabilityModel, Scale,
    UnigramModel, WordProfile, word_profile_in,
};
use formulas::OnlyFormulas;
use report::{Assessed, Report};
use serde::Serialize;

use crate::batch::Row;
use crate::languages::{self, Languages};
use crate::models;
use crate::task::{self, Task};

/// Tell how hard a text is: a school grade, and the classic formulas
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  edu-text readability story.txt\n  \
    edu-text readability --explain --grade 5 story.txt\n  \
    edu-text readability --profile story.txt\n  \
    edu-text readability --language de geschichte.txt\n  \
    edu-text readability --model unigram story.txt\n  \
    edu-text readability --jsonl --only flesch_kincaid texts.jsonl > scores.jsonl")]
pub struct Arguments {
    #[command(flatten)]
    options: task::Options,
    /// Compute only this formula, such as flesch_kincaid, and no grade; may be repeated
    #[arg(long, value_name = "FORMULA", value_delimiter = ',', conflicts_with = "explain", value_parser = formulas::name)]
    only: Vec<&'static str>,
    #[command(flatten)]
    explain: explanation::Options,
    /// Also show the share of the words, and which ones, at each CEFR level
    #[arg(long, conflicts_with = "only")]
    profile: bool,
    /// With an acquisition model: the share of readers who must know a word (r)
    #[arg(long, value_name = "R", conflicts_with = "only")]
    familiarity: Option<f64>,
    /// With an acquisition model: the share of the words that must be familiar (s)
    #[arg(long, value_name = "S", conflicts_with = "only")]
    coverage: Option<f64>,
    #[command(flatten)]
    language: languages::Options,
    #[command(flatten)]
    models: models::Options,
}

/// The embedded models that `--model` can name.
fn embedded(name: &str) -> Option<&'static ModelFile> {
    match name {
        "unigram" => Some(UnigramModel::english().file()),
        "acquisition" => Some(AcquisitionModel::english().file()),
        _ => None,
    }
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (english, mut models) = self.models.open_with(embedded)?;
        let languages = self.language.open(english, &self.models, &models)?;
        if !self.only.is_empty() {
            models.finish()?;
            return self.options.run(&OnlyFormulas::new(self.only, languages)?);
        }
        let mut acquisition =
            models.take(AcquisitionModel::FORMAT, AcquisitionModel::from_bytes)?;
        if self.familiarity.is_some() || self.coverage.is_some() {
            let model =
                acquisition.context("--familiarity and --coverage need --model acquisition")?;
            let (r, s) = model.thresholds();
            acquisition = Some(
                model.with_thresholds(self.familiarity.unwrap_or(r), self.coverage.unwrap_or(s))?,
            );
        }
        let encoder;
        let model: Option<Box<dyn ReadabilityModel>> = if let Some(bytes) =
            models.take(EncoderModel::FORMAT, Ok)?
        {
            encoder =
                models.embeddings()?.context("give the encoder of training as a second --model")?;
            Some(Box::new(EncoderModel::from_bytes(bytes, encoder.as_ref())?))
        } else if let Some(model) = models.take(GradeModel::FORMAT, GradeModel::from_bytes)? {
            Some(Box::new(model))
        } else if let Some(model) = models.take(UnigramModel::FORMAT, UnigramModel::from_bytes)? {
            Some(Box::new(model))
        } else {
            acquisition.clone().map(|model| Box::new(model) as _)
        };
        models.finish()?;
        let words = acquisition.as_ref().unwrap_or_else(|| AcquisitionModel::english());
        let (model, explain, profile) = (model.as_deref(), &self.explain, self.profile);
        self.options.run(&Grade { languages, model, words, explain, profile })
    }
}

struct Grade<'m> {
    languages: Languages,
    /// `None` for the embedded model of each text's language.
    model: Option<&'m dyn ReadabilityModel>,
    words: &'m AcquisitionModel,
    explain: &'m explanation::Options,
    profile: bool,
}

#[derive(Serialize)]
struct Graded {
    #[serde(flatten)]
    assessment: Assessed,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<Explanation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<WordProfile>,
}

/// Whether the model answers in school grades, and not on a scale of the user's own.
fn is_in_grades(levels: &Distribution) -> bool {
    levels.iter().map(|(level, _)| level).eq(Scale::GRADES.levels())
}

/// A level as a person reads it.
fn level_label(level: f64, levels: &Distribution) -> String {
    if is_in_grades(levels) && level >= 12.95 { "13+".into() } else { format!("{level:.1}") }
}

impl Task for Grade<'_> {
    type Output = Report<Graded>;

    fn run(&self, row: &Row<'_>) -> Result<Self::Output> {
        Report::new(row, &self.languages, |language| {
            let document = row.document(language)?;
            let assessed = self.explain.run(&document, self.model, self.words);
            Ok(assessed.and_then(|(assessment, explanation)| {
                let profile = self.profile.then(|| word_profile_in(&document)).transpose()?;
                Ok(Graded { assessment, explanation, profile })
            }))
        })
    }

    fn describe(&self, text: &str, report: &Self::Output, out: &mut dyn Write) -> io::Result<()> {
        report.describe(out, |Graded { assessment, explanation, profile }, out| {
            let (grade, [low, high], cefr, levels) = assessment.estimate();
            let level = |level| level_label(level, levels);
            let noun = if is_in_grades(levels) { "Grade" } else { "Level" };
            let is_borrowed = self.model.is_none() && matches!(assessment, Assessed::Other(_));
            let sure = if is_borrowed { "probably" } else { "80% sure:" };
            match [low, high].map(level) {
                [low, high] if low == high => writeln!(out, "  {noun} {}", level(grade))?,
                [low, high] => writeln!(out, "  {noun} {} ({sure} {low} to {high})", level(grade))?,
            }
            if is_borrowed {
                writeln!(
                    out,
                    "  The scale is that of US grades in English: trust the order of texts more."
                )?;
            }
            if let Some(cefr) = cefr {
                writeln!(out, "  CEFR level {cefr}")?;
            }
            assessment.scores().describe(out)?;
            explanation
                .iter()
                .try_for_each(|it| explanation::describe(text, it, grade, levels, out))?;
            let is_estimated = matches!(assessment, Assessed::Other(_));
            profile.iter().try_for_each(|profile| profile::describe(profile, is_estimated, out))
        })
    }
}
