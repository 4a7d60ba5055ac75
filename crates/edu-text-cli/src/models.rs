//! The `--model` and `--abbreviation` options, which replace what is embedded.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use edu_text::lm::{
    ContextModel, ContextWeights, Embeddings, GapModel, MaskedModel, NgramModel, WordVectors,
};
use edu_text::model::{Bytes, Format, ModelError, ModelFile};
use edu_text::readability::{AcquisitionModel, GradeModel, UnigramModel};
use edu_text::{Abbreviation, English, SyllableModel, Vocabulary};

#[derive(clap::Args)]
#[group(skip)]
pub struct Files {
    /// A trained file, or a transformer's folder or Hugging Face name, which replaces the embedded
    /// model of its kind; may be repeated
    #[arg(long = "model", value_name = "NAME_OR_PATH")]
    models: Vec<PathBuf>,
}

impl Files {
    pub fn open(&self) -> Result<Models> {
        self.open_with(|_| None)
    }

    fn open_with(&self, embedded: fn(&str) -> Option<&'static ModelFile>) -> Result<Models> {
        let open = |path: &PathBuf| {
            let model = Model::open(path, embedded).with_context(|| path.display().to_string())?;
            Ok((path.clone(), model))
        };
        Ok(Models { left: self.models.iter().map(open).collect::<Result<_>>()?, taken: Vec::new() })
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    files: Files,
    /// An abbreviation whose full stop never ends a sentence, such as "Cllr"; may be repeated
    #[arg(long = "abbreviation", value_name = "WORD")]
    abbreviations: Vec<String>,
}

impl Options {
    pub fn abbreviations(&self) -> &[String] {
        &self.abbreviations
    }

    /// English as the options change it, and the models that are left for the command.
    pub fn open(&self) -> Result<(English, Models)> {
        self.open_with(|_| None)
    }

    /// [`Self::open`], for a command that has embedded models to choose by name.
    pub fn open_with(
        &self,
        embedded: fn(&str) -> Option<&'static ModelFile>,
    ) -> Result<(English, Models)> {
        let mut models = self.files.open_with(embedded)?;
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

enum Model {
    File {
        kind: String,
        bytes: Bytes,
    },
    #[cfg(feature = "transformer")]
    Transformer(edu_text::lm::Transformer),
}

impl Model {
    fn open(path: &Path, embedded: fn(&str) -> Option<&'static ModelFile>) -> Result<Self> {
        let name = path.to_string_lossy();
        // Only `owner/model` is ever fetched, so that a mistyped path does not go to the network.
        let is_hub_name = !path.exists()
            && path.extension().is_none_or(|extension| extension != "model")
            && name.split_once('/').is_some_and(|(owner, model)| {
                owner.starts_with(char::is_alphanumeric)
                    && !model.contains('/')
                    && !Path::new(owner).exists()
            });
        let bytes: Bytes = match embedded(&name).filter(|_| !path.is_file()) {
            Some(file) => file.as_bytes().into(),
            None if path.is_dir() || is_hub_name => return Self::transformer(path),
            None => fs::read(path)?.into(),
        };
        Ok(Self::File { kind: ModelFile::kind_of(&bytes)?, bytes })
    }

    #[cfg(feature = "transformer")]
    fn transformer(name_or_folder: &Path) -> Result<Self> {
        let mut bar = indicatif::ProgressBar::hidden();
        let report = |progress: edu_text::lm::Progress<'_>| {
            if progress.done == 0 {
                bar = crate::progress::bytes(progress.total)
                    .with_message(format!("{} ", progress.file));
            }
            bar.set_position(progress.done);
        };
        Ok(Self::Transformer(if name_or_folder.is_dir() {
            edu_text::lm::Transformer::load(name_or_folder, report)?
        } else {
            edu_text::lm::Hub::from_env()?.load(&name_or_folder.to_string_lossy(), report)?
        }))
    }

    #[cfg(not(feature = "transformer"))]
    fn transformer(_: &Path) -> Result<Self> {
        bail!(
            "this is no model file; for a published transformer, build edu-text with `--features transformer`"
        )
    }
}

/// The models that no part of the command has taken yet.
pub struct Models {
    left: Vec<(PathBuf, Model)>,
    taken: Vec<Format>,
}

impl Models {
    /// Loads the first file of this format, if there is one.
    pub fn take<M>(
        &mut self,
        format: Format,
        load: impl FnOnce(Bytes) -> Result<M, ModelError>,
    ) -> Result<Option<M>> {
        match self.remove(|model| matches!(model, Model::File { kind, .. } if kind == format.kind))
        {
            Some((path, Model::File { bytes, .. })) => {
                self.taken.push(format);
                load(bytes).map(Some).with_context(|| path.display().to_string())
            }
            _ => Ok(None),
        }
    }

    /// Whether a file of this format has been taken.
    pub fn gave(&self, format: Format) -> bool {
        self.taken.contains(&format)
    }

    /// The name and language of the first readability model, if there is one.
    pub fn language(&self) -> Result<Option<(String, String)>> {
        for (path, model) in &self.left {
            let (kind, bytes) = match model {
                Model::File { kind, bytes } => (kind.as_str(), bytes.clone()),
                #[cfg(feature = "transformer")]
                Model::Transformer(_) => continue,
            };
            let code = if kind == GradeModel::FORMAT.kind {
                GradeModel::from_bytes(bytes).map(|it| it.language().into())
            } else if kind == UnigramModel::FORMAT.kind {
                UnigramModel::from_bytes(bytes).map(|it| it.language().into())
            } else if kind == AcquisitionModel::FORMAT.kind {
                AcquisitionModel::from_bytes(bytes).map(|it| it.language().into())
            } else {
                continue;
            };
            let name = path.display().to_string();
            return Ok(Some((name.clone(), code.context(name)?)));
        }
        Ok(None)
    }

    /// A masked language model, or n-grams with or without context weights, or else the quick one.
    pub fn gap_model(&mut self) -> Result<Box<dyn GapModel>> {
        Ok(self.given_gap_model()?.unwrap_or_else(|| Box::new(ContextModel::english().clone())))
    }

    /// [`Self::gap_model`], with the embedded encoder as the default.
    pub fn encoder_gap_model(&mut self, draws_progress: bool) -> Result<Box<dyn GapModel>> {
        let model = match self.masked_model() {
            Some(model) => model,
            None => match self.given_gap_model()? {
                Some(model) => return Ok(model),
                None => MaskedModel::english().clone(),
            },
        };
        Ok(Box::new(if draws_progress {
            model.with_progress(crate::progress::of_encoder())
        } else {
            model
        }))
    }

    fn masked_model(&mut self) -> Option<MaskedModel> {
        #[cfg(feature = "transformer")]
        if let Some((_, Model::Transformer(edu_text::lm::Transformer::Masked(model)))) = self
            .remove(|model| {
                matches!(model, Model::Transformer(edu_text::lm::Transformer::Masked(_)))
            })
        {
            return Some(*model);
        }
        None
    }

    /// [`Self::gap_model`], with no default.
    pub fn given_gap_model(&mut self) -> Result<Option<Box<dyn GapModel>>> {
        if let Some(model) = self.masked_model() {
            return Ok(Some(Box::new(model)));
        }
        let ngrams = self.take(NgramModel::FORMAT, NgramModel::from_bytes)?;
        Ok(Some(match (ngrams, self.take(ContextWeights::FORMAT, ContextWeights::from_bytes)?) {
            (None, None) => return Ok(None),
            // The embedded context is English, and these n-grams may not be.
            (Some(ngrams), None) => Box::new(ngrams),
            (ngrams, Some(weights)) => {
                let vectors = self.take(WordVectors::FORMAT, WordVectors::from_bytes)?;
                let ngrams = ngrams.unwrap_or_else(|| NgramModel::english().clone());
                Box::new(ContextModel::new(
                    ngrams,
                    vectors.unwrap_or_else(|| WordVectors::english().clone()),
                    weights,
                )?)
            }
        }))
    }

    /// A transformer as a text encoder, or word vectors, if either was given.
    pub fn embeddings(&mut self) -> Result<Option<Box<dyn Embeddings>>> {
        #[cfg(feature = "transformer")]
        if let Some((_, Model::Transformer(model))) =
            self.remove(|model| matches!(model, Model::Transformer(_)))
        {
            return Ok(Some(Box::new(model.into_encoder())));
        }
        Ok(self
            .take(WordVectors::FORMAT, WordVectors::from_bytes)?
            .map(|vectors| Box::new(vectors) as _))
    }

    /// Refuses any model that would go unused.
    pub fn finish(self) -> Result<()> {
        if let Some((path, model)) = self.left.first() {
            let kind = match model {
                Model::File { kind, .. } => kind.as_str(),
                #[cfg(feature = "transformer")]
                Model::Transformer(_) => "transformer",
            };
            bail!(
                "{}: this command would not use this `{kind}` model; leave it out",
                path.display()
            );
        }
        Ok(())
    }

    fn remove(&mut self, is_wanted: impl Fn(&Model) -> bool) -> Option<(PathBuf, Model)> {
        let at = self.left.iter().position(|(_, model)| is_wanted(model))?;
        Some(self.left.remove(at))
    }
}
