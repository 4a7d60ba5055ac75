//! BERT, DistilBERT and RoBERTa on candle.

mod config;
mod hub;
mod kernels;
mod masked;
mod network;
mod pieces;
mod sentence;
mod weights;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use config::{Config, Pooling, read_json};
pub use hub::{Hub, Progress};
pub use masked::MaskedModel;
use pieces::Pieces;
pub use sentence::SentenceEncoder;
use weights::Weights;

use crate::Error;

/// A pretrained transformer, of whichever kind its files describe.
///
/// ```no_run
/// use edu_lm::{Embeddings, Transformer};
///
/// let report = |progress: edu_lm::Progress<'_>| eprintln!("{progress:?}");
/// match Transformer::load("sentence-transformers/all-MiniLM-L6-v2", report)? {
///     Transformer::Encoder(encoder) => println!("{} dimensions", encoder.dimensions()),
///     Transformer::Masked(_) => println!("a gap model"),
/// }
/// # Ok::<(), edu_lm::Error>(())
/// ```
#[derive(Debug)]
pub enum Transformer {
    /// A masked language model, which is a [`GapModel`](crate::GapModel).
    Masked(Box<MaskedModel>),
    /// A sentence-transformers model, which gives [`Embeddings`](crate::Embeddings).
    Encoder(Box<SentenceEncoder>),
}

impl Transformer {
    /// Loads a folder, or else the model of that name on Hugging Face, such as
    /// `distilbert/distilbert-base-uncased`. Its files are downloaded once, as [`Hub::new`]
    /// says, with calls to `progress`.
    pub fn load(
        name_or_folder: impl AsRef<Path>,
        progress: impl FnMut(Progress<'_>),
    ) -> Result<Self, Error> {
        let path = name_or_folder.as_ref();
        if path.is_dir() {
            Self::assemble(|file| Ok(path.join(file)))
        } else {
            Hub::new()?.load(&path.to_string_lossy(), progress)
        }
    }

    /// The model as an encoder of texts, whichever kind it is.
    ///
    /// A masked model gives the mean of its pieces' vectors two thirds of the way up its layers.
    /// That describes wording and grammar well, and likeness of meaning poorly.
    pub fn into_encoder(self) -> SentenceEncoder {
        match self {
            Self::Masked(model) => model.into_encoder(),
            Self::Encoder(encoder) => *encoder,
        }
    }

    /// Asks for the small files first, so that an unsupported model is refused before its
    /// weights are fetched.
    fn assemble(mut file: impl FnMut(&str) -> Result<PathBuf, Error>) -> Result<Self, Error> {
        let config: Config = read_json(&file("config.json")?)?;
        config.check()?;
        let pooling = if config.is_masked() {
            None
        } else {
            let explain = |error| {
                failure(format!("it is no masked language model, nor a sentence encoder ({error})"))
            };
            Some(Pooling::read(&mut file).map_err(explain)?)
        };
        let pieces = Pieces::read(&file("tokenizer.json")?, &config)?;
        let weights = Weights::read(&file("model.safetensors")?, config)?;
        Ok(match pooling {
            None => Self::Masked(MaskedModel::new(pieces, &weights)?.into()),
            Some(pooling) => Self::Encoder(SentenceEncoder::new(pieces, &weights, pooling)?.into()),
        })
    }
}

fn failure(reason: impl Display) -> Error {
    Error::Transformer(reason.to_string())
}

fn unreadable(path: &Path, reason: impl Display) -> Error {
    failure(format!("cannot read {}: {reason}", path.display()))
}
