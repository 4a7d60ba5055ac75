use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use edu_text::lm::WordVectors;
use edu_text::model::ModelFile;
use edu_text::readability::{
    AcquisitionTrainer, Calibration, EncoderModel, Error, GradeTrainer, HELD_OUT_ERROR,
    LabelledText, UnigramTrainer, WordFeatures,
};
use edu_text::{Document, Language, Unreadable};

use super::labelled::{self, Found};
use crate::input::Input;
use crate::languages;
use crate::models::{self, Models};
use crate::output::Output;
use crate::progress;
use crate::task::counted;

/// Train a readability model on texts that you have labelled
///
/// Reads tables (CSV, tab-separated or JSON Lines) with the columns `text`, `level` and perhaps
/// `group`, or a folder that holds a folder of texts for each level. A grade model also learns from
/// word vectors: for English the embedded ones, or yours if --model gives some.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  edu-text train readability passages.csv -o school.model\n  \
    edu-text readability --model school.model story.txt")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Where to write the model
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// The kind of model
    #[arg(long, value_enum, default_value_t = Kind::Grade)]
    kind: Kind,
    /// For a grade model: reach the ends of the scale, at some cost in error
    #[arg(long)]
    whole_scale: bool,
    /// For an acquisition model: the levels are not school grades, so do not start from norms
    #[arg(long)]
    no_norms: bool,
    #[command(flatten)]
    language: languages::Options,
    #[command(flatten)]
    models: models::Options,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// Vocabulary and grammar, like the default model
    Grade,
    /// A grade model corrected by the transformer that --model names; the most accurate
    Encoder,
    /// A word distribution for each level
    Unigram,
    /// The level at which each word is learned
    Acquisition,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        ensure!(!self.whole_scale || self.kind == Kind::Grade, "--whole-scale is for --kind grade");
        ensure!(
            !self.no_norms || self.kind == Kind::Acquisition,
            "--no-norms is for --kind acquisition"
        );
        let (english, models) = self.models.open()?;
        let languages = self.language.open(english, &self.models, &models)?;
        let language = languages.one()?;
        ensure!(
            self.kind != Kind::Encoder || language.code() == "en",
            "--kind encoder is for English"
        );
        let sources = self.input.sources()?;
        let output = Output::for_model(&self.output, &sources)?;

        let (mut texts, mut places, mut first_is_cefr) = (Vec::new(), Vec::new(), None);
        for source in &sources {
            for Found { text, place, is_cefr } in labelled::read(&self.input, source)? {
                ensure!(
                    *first_is_cefr.get_or_insert(is_cefr) == is_cefr,
                    "{place}: CEFR levels are mixed with other levels; use one scale"
                );
                match Document::with_language(&text.text, language)?.check_language() {
                    Ok(()) => {
                        texts.push(text);
                        places.push(place);
                    }
                    Err(reason @ Unreadable::OtherLanguage) => {
                        let refusal = languages.refusal(language, reason, &text.text, None);
                        crate::warn(format_args!("{place}: left out. {}", refusal.message));
                    }
                    Err(reason) => crate::warn(format_args!("{place}: left out, as {reason}")),
                }
            }
        }
        let file = self.train(&texts, language, models).map_err(|error| {
            let Some(&Error::StrayLevel { level, .. }) = error.downcast_ref() else {
                return error;
            };
            let found = texts.iter().zip(places).find(|(text, _)| text.level == level);
            error.context(found.map(|(_, place)| place).unwrap_or_default())
        })?;
        let levels = texts.iter().map(|text| text.level);
        let (lowest, highest) =
            (levels.clone().fold(f64::MAX, f64::min), levels.fold(f64::MIN, f64::max));
        let error = file.card()?.scores.get(HELD_OUT_ERROR).copied().unwrap_or(f64::NAN);
        output.write(|out| out.write_all(file.as_bytes()))?;
        Ok(writeln!(
            io::stdout(),
            "Trained on {} of levels {lowest} to {highest}. RMSE on held-out texts: {error:.2}.",
            counted(texts.len(), "text")
        )?)
    }

    fn train(
        &self,
        texts: &[LabelledText],
        language: &dyn Language,
        mut models: Models,
    ) -> Result<ModelFile> {
        let card = |name| super::card(name, "readability");
        if self.kind == Kind::Unigram {
            models.finish()?;
            return Ok(UnigramTrainer::new(texts)
                .with_language(language)
                .train(&card("Unigram grade models"))?
                .file()
                .clone());
        }
        if self.kind == Kind::Acquisition {
            models.finish()?;
            let trainer = AcquisitionTrainer::new(texts).with_language(language);
            return Ok(if self.no_norms { trainer.without_norms() } else { trainer }
                .train(&card("Word acquisition"))?
                .file()
                .clone());
        }

        let missing = "--kind encoder needs a transformer, such as --model FacebookAI/roberta-base";
        let encoder = (self.kind == Kind::Encoder)
            .then(|| models.embeddings()?.context(missing))
            .transpose()?;
        let vectors = models.take(WordVectors::FORMAT, WordVectors::from_bytes)?;
        models.finish()?;
        // The embedded vectors are English.
        let embedded = (language.code() == "en").then(WordVectors::english);
        let vectors = vectors.as_ref().or(embedded).map(|it| WordFeatures::from_embeddings(it));
        let calibration =
            if self.whole_scale { Calibration::WholeScale } else { Calibration::LeastError };
        let trainer = GradeTrainer::new().with_texts(texts).with_calibration(calibration);
        let trainer = vectors.iter().fold(trainer, GradeTrainer::with_word_features);
        let model = trainer.with_language(language).train(&card("Readability grade"))?;
        let Some(encoder) = encoder else { return Ok(model.file().clone()) };
        let progress = progress::items(texts.len());
        Ok(EncoderModel::train(model, encoder.as_ref(), texts, || progress.inc(1))?.file().clone())
    }
}
