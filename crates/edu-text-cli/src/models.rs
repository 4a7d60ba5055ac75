//! The `--model` and `--abbreviation` options, which replace what is embedded.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use edu_text::model::{Bytes, Format, ModelError, ModelFile};
use edu_text::{Abbreviation, English, SyllableModel, Vocabulary};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// A trained model file, which replaces the embedded model of its kind; may be repeated
    #[arg(long = "model", value_name = "PATH")]
    models: Vec<PathBuf>,
    /// An abbreviation whose full stop never ends a sentence, such as "Cllr"; may be repeated
    #[arg(long = "abbreviation", value_name = "WORD")]
    abbreviations: Vec<String>,
}

impl Options {
    /// English as the options change it, and the models that are left for the command.
    pub fn open(&self) -> Result<(English, Models)> {
        let mut files = Vec::new();
        for path in &self.models {
            let read = || -> Result<_> {
                let bytes = fs::read(path)?;
                Ok((path.clone(), ModelFile::kind_of(&bytes)?, bytes.into()))
            };
            files.push(read().with_context(|| path.display().to_string())?);
        }
        let mut models = Models(files);

        let mut english = English::new();
        for word in &self.abbreviations {
            english = english.with_abbreviation(word, Abbreviation::Leading);
        }
        if let Some(vocabulary) = models.take(Vocabulary::FORMAT, Vocabulary::from_bytes)? {
            english = english.with_vocabulary(vocabulary);
        }
        if let Some(model) = models.take(SyllableModel::FORMAT, SyllableModel::from_bytes)? {
            english = english.with_syllable_model(model);
        }
        Ok((english, models))
    }
}

/// Model files that no part of the command has taken yet: path, kind and bytes.
pub struct Models(Vec<(PathBuf, String, Bytes)>);

impl Models {
    /// Loads the first file of this format, if there is one.
    pub fn take<M>(
        &mut self,
        format: Format,
        load: impl FnOnce(Bytes) -> Result<M, ModelError>,
    ) -> Result<Option<M>> {
        let Some(at) = self.0.iter().position(|(_, kind, _)| kind == format.kind) else {
            return Ok(None);
        };
        let (path, _, bytes) = self.0.remove(at);
        load(bytes).map(Some).with_context(|| path.display().to_string())
    }

    /// Refuses any model that would go unused.
    pub fn finish(self) -> Result<()> {
        if let Some((path, kind, _)) = self.0.first() {
            bail!(
                "{}: this command has no use for this `{kind}` model, or has one already",
                path.display()
            );
        }
        Ok(())
    }
}
