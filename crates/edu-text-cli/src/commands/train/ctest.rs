use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use edu_text::ctest::{Observation, PredictorTrainer, TextLanguage};
use edu_text::lookup_key;
use serde::Deserialize;

use crate::input::{Input, Source};
use crate::output::Output;
use crate::{batch, corpus, models};

/// Train a model of how hard C-test gaps are, for your own learners or another language
///
/// Reads JSON Lines, one test a row: `text`, and `gaps` with `start`, `end`, `hint`, `error_rate`
/// and, if known, `takers`. Rows with different `cohort` or `study` were taken by different groups.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  edu-text train ctest taken.jsonl --language de --corpus books/ -o german.model"
)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Where to write the model
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// en, de, fr, es, it, pt, nl or other
    #[arg(long, value_name = "CODE", default_value = "en")]
    language: TextLanguage,
    /// Documents, a folder or JSON Lines to count word frequencies in; needed but for English
    #[arg(long, value_name = "PATH")]
    corpus: Vec<PathBuf>,
    /// The takers could not see how many letters were missing
    #[arg(long)]
    hide_length: bool,
    #[command(flatten)]
    models: models::Files,
}

#[derive(Deserialize)]
struct Taken {
    text: String,
    gaps: Vec<Observation>,
    cohort: Option<serde_json::Value>,
    study: Option<serde_json::Value>,
    language: Option<String>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut models = self.models.open()?;
        let context = models.given_gap_model()?;
        models.finish()?;
        let mut files = self.input.sources()?;
        let tests = files.len();
        let corpus = self.corpus.iter().map(|path| self.input.source(path)).collect();
        files.extend(self.input.open_folders(corpus)?);
        let output = Output::for_model(&self.output, &files)?;

        let mut trainer = self.trainer(&files[tests..])?;
        if let Some(context) = context {
            trainer = trainer.with_context(context);
        }
        if self.hide_length {
            trainer = trainer.with_hidden_lengths();
        }
        for file in &files[..tests] {
            batch::for_each_row(file, |row| self.add(row, &mut trainer))?;
        }
        let model = trainer.train(&super::card("C-test gaps", "ctest"))?;
        output.write(|out| out.write_all(model.file().as_bytes()))
    }

    fn add(&self, row: &batch::Row<'_>, trainer: &mut PredictorTrainer) -> Result<()> {
        let Taken { text, gaps, cohort, study, language } = row.fields()?;
        ensure!(
            language.is_none_or(|code| self
                .language
                .covers(code.parse().unwrap_or(TextLanguage::Other))),
            "the row's language is not that of --language"
        );
        Ok(trainer.add(&text, &gaps, &cohort.or(study).unwrap_or_default().to_string())?)
    }

    fn trainer(&self, corpus: &[Source]) -> Result<PredictorTrainer> {
        if corpus.is_empty() {
            ensure!(
                self.language == TextLanguage::English,
                "give --corpus, to count the words of {}",
                self.language
            );
            return Ok(PredictorTrainer::english());
        }
        let mut counts = HashMap::<String, u64>::new();
        let mut total = 0_u64;
        corpus::for_each_text(corpus, false, |row| {
            let text = row.text()?;
            for word in self.language.document(text)?.words() {
                for part in lookup_key(&text[word.range()]).split(['\'', '-']) {
                    *counts.entry(part.into()).or_default() += 1;
                    total += 1;
                }
            }
            Ok(())
        })?;
        ensure!(total > 0, "the corpus has no words");
        let zipfs = counts
            .into_iter()
            .map(|(word, count)| (word, (count as f32 * 1e9 / total as f32).log10()));
        Ok(PredictorTrainer::new(self.language, zipfs))
    }
}
