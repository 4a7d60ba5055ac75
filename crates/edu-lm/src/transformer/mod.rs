//! Loads published ALBERT, BERT, DistilBERT and RoBERTa models, and sentence encoders.

mod config;
mod hub;
mod sentence;
mod tokenizer;
mod weights;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use config::{Config, PoolingConfig, read_json};
use edu_text_core::model::{Card, ModelFile};
pub use hub::{Hub, Progress};
pub use sentence::SentenceEncoder;
use tokenizer::PublishedTokenizer;
use weights::Weights;

use crate::encoder::{self, Architecture, Tokenizer};
use crate::{Encoder, Error, MaskedModel, Pooling};

/// A pretrained transformer, of whichever kind its files describe. It runs in 8 bits.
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
    ///
    /// # Errors
    ///
    /// If the name is not a model's, a download fails, or the files are damaged or not supported.
    pub fn load(
        name_or_folder: impl AsRef<Path>,
        progress: impl FnMut(Progress<'_>),
    ) -> Result<Self, Error> {
        let path = name_or_folder.as_ref();
        if path.is_dir() {
            Published::read(&mut |file| Ok(path.join(file)))?.assemble()
        } else {
            Hub::new()?.load(&path.to_string_lossy(), progress)
        }
    }

    /// The model as an encoder of texts, whichever kind it is.
    ///
    /// A masked model gives the mean of its pieces' vectors two thirds of the way up its layers.
    /// That describes wording and grammar well, and similarity of meaning poorly.
    pub fn into_encoder(self) -> SentenceEncoder {
        match self {
            Self::Masked(model) => {
                let (encoder, words) = model.into_parts();
                let depth = encoder.depth() - encoder.depth() / 3;
                let lower = encoder.with_depth(depth).expect("at least one layer is left");
                SentenceEncoder::new(lower, words, Pooling::Mean)
            }
            Self::Encoder(encoder) => *encoder,
        }
    }
}

/// A model's files, with all but the weights checked.
struct Published {
    architecture: Architecture,
    /// A masked model has none.
    pooling: Option<Pooling>,
    tokenizer: PublishedTokenizer,
    weights: (PathBuf, Vec<u8>),
}

impl Published {
    /// Asks for the small files first, so that an unsupported model is refused before its
    /// weights are fetched.
    fn read(file: &mut dyn FnMut(&str) -> Result<PathBuf, Error>) -> Result<Self, Error> {
        let config: Config = read_json(&file("config.json")?)?;
        let architecture = config.architecture()?;
        let pooling = if config.is_masked() {
            None
        } else {
            let explain = |error| {
                failure(format!("it is no masked language model, nor a sentence encoder ({error})"))
            };
            let found =
                file("1_Pooling/config.json").and_then(|it| read_json::<PoolingConfig>(&it));
            Some(found.map_err(explain)?.pooling()?)
        };
        let path = file("tokenizer.json")?;
        let tokenizer =
            PublishedTokenizer::read(&path, config.model_type, architecture.vocabulary)?;
        let path = file("model.safetensors")?;
        let bytes = std::fs::read(&path).map_err(|error| unreadable(&path, error))?;
        Ok(Self { architecture, pooling, tokenizer, weights: (path, bytes) })
    }

    fn assemble(self) -> Result<Transformer, Error> {
        let Self { architecture, pooling, tokenizer, weights: (path, bytes) } = self;
        let mut weights = Weights::new(&path, &bytes)?;
        let (words, special) = (tokenizer.words(), tokenizer.special);
        let tokenizer = Tokenizer::new(Arc::new(tokenizer), special, &architecture);
        let network = architecture.network(&mut weights)?;
        let encoder = Encoder::new(tokenizer, network.clone());
        Ok(match pooling {
            Some(pooling) => {
                Transformer::Encoder(SentenceEncoder::new(encoder, words, pooling).into())
            }
            None => {
                let head = architecture.masked_head(&mut weights, &network)?;
                Transformer::Masked(MaskedModel::new(encoder, head, words).into())
            }
        })
    }

    fn convert(self, is_word: &dyn Fn(&str) -> bool, card: &Card) -> Result<[ModelFile; 2], Error> {
        let Self { architecture, tokenizer, weights: (path, bytes), .. } = self;
        let (weights, pieces) = (Weights::new(&path, &bytes)?, tokenizer.unigrams()?);
        encoder::write(&architecture, weights, &pieces, tokenizer.special, is_word, card)
    }
}

fn failure(reason: impl Display) -> Error {
    Error::Transformer(reason.to_string())
}

fn unreadable(path: &Path, reason: impl Display) -> Error {
    failure(format!("cannot read {}: {reason}", path.display()))
}
