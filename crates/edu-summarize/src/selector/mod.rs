//! Which words of a passage a title or summary would use.

mod features;
#[cfg(feature = "train")]
mod training;

use std::fmt;
use std::sync::LazyLock;

use edu_text_core::model::{Bytes, Format, ModelError, ModelFile, WordTable};
use features::FEATURES;
use serde::{Deserialize, Serialize};
#[cfg(feature = "train")]
pub use training::SelectorTrainer;

use crate::kernels::{LANES, affine, sigmoid};
use crate::quantised::Quantised;
use crate::{Passage, TaggedProse, TitleAdapter, TitleRanker};

const HIDDEN: usize = 48;
/// The weights of the hidden layer, which those of the output follow.
const FIRST: usize = (FEATURES + 1) * HIDDEN;
const WEIGHTS: usize = FIRST + (HIDDEN + 1) * LANES;
/// The columns of the output: whether the word is used, and whether a sentence suits the passage.
const USED: usize = 0;
const SENTENCE: usize = 1;
/// The log-odds at which a sentence is chosen. A phrase is the safer mistake.
const SURE: f32 = 1.0;
/// A word's own log-odds are stored in steps of this.
const BIAS_STEP: f32 = 1.0 / 32.0;

/// What matters in a passage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Saliency {
    /// For each of the passage's words, the probability that its title uses that word.
    pub words: Vec<f32>,
    /// Whether a sentence suits it better than a phrase, as it does news.
    pub suits_sentence: bool,
}

impl Saliency {
    /// The saliency of some of the words together, which is their mean.
    pub(crate) fn mean(&self, words: std::ops::Range<usize>) -> f32 {
        self.words[words.clone()].iter().sum::<f32>() / words.len() as f32
    }
}

/// Scores the words of a passage. Sentences and phrases are chosen by their words' scores.
///
/// ```
/// use edu_summarize::{Passage, Saliency, Selector, Summarizer};
///
/// struct LongWords;
///
/// impl Selector for LongWords {
///     fn saliency(&self, passage: &Passage<'_>) -> Saliency {
///         let words = passage.words().iter().map(|word| f32::from(word.syllables() > 3));
///         Saliency { words: words.collect(), suits_sentence: false }
///     }
/// }
///
/// let summarizer = Summarizer { selector: &LongWords, ..Summarizer::default() };
/// let sections = summarizer.titles("Plants live by photosynthesis.")?;
/// assert_eq!(sections[0].title, "Photosynthesis");
/// # Ok::<(), edu_summarize::Error>(())
/// ```
pub trait Selector: Send + Sync {
    /// The saliency of a passage's words. Only that of its prose is used.
    fn saliency(&self, passage: &Passage<'_>) -> Saliency;

    /// The saliency of the prose alone, from what the summarizer has worked out already.
    #[doc(hidden)]
    fn prose_saliency(&self, prose: &TaggedProse<'_>) -> Saliency {
        let mut saliency = self.saliency(&prose.passage());
        let mut places = prose.places();
        saliency.words.retain(|_| places.next().flatten().is_some());
        saliency
    }

    /// The models that score whole titles, in place of the saliency of their words.
    #[doc(hidden)]
    fn title_models(&self) -> Option<(&TitleAdapter, &TitleRanker)> {
        None
    }
}

/// The quick selector: a small network over each word's frequency, place, tags and neighbours.
///
/// ```
/// let card = edu_summarize::WordSelector::english().file().card()?;
/// assert_eq!(card.command, "cargo xtask train selector");
/// # Ok::<(), edu_text_core::model::ModelError>(())
/// ```
#[derive(Clone)]
pub struct WordSelector {
    file: ModelFile,
    weights: Vec<f32>,
    biases: WordTable<1>,
}

impl WordSelector {
    /// The kind and version of a selector's file.
    pub const FORMAT: Format = Format { kind: "selector", version: 1 };

    /// The embedded model, trained on textbooks, news and abstracts.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<WordSelector> = LazyLock::new(|| {
            let file =
                ModelFile::open_embedded(edu_summarize_english::SELECTOR, WordSelector::FORMAT);
            file.and_then(WordSelector::from_file).expect("a test opens the embedded selector")
        });
        &ENGLISH
    }

    /// Loads a saved selector, with the checks of [`ModelFile::open`].
    pub fn from_bytes(bytes: impl Into<Bytes>) -> Result<Self, ModelError> {
        Self::from_file(ModelFile::open(bytes, Self::FORMAT)?)
    }

    /// The model file, for saving or for its card.
    pub fn file(&self) -> &ModelFile {
        &self.file
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let weights = Quantised::read(&file, "weights", WEIGHTS)?.to_vec();
        Ok(Self { weights, biases: WordTable::read(&file)?, file })
    }
}

/// The hidden units and the output for some rows of features.
fn forward(weights: &[f32], rows: &[f32]) -> (Vec<f32>, Vec<f32>) {
    let mut hidden = affine(rows, &weights[..FIRST], HIDDEN);
    hidden.iter_mut().for_each(|unit| *unit = unit.max(0.0));
    let output = affine(&hidden, &weights[FIRST..WEIGHTS], LANES);
    (hidden, output)
}

impl Selector for WordSelector {
    fn saliency(&self, passage: &Passage<'_>) -> Saliency {
        let tagged = passage.tag();
        let prose = TaggedProse::new(&tagged, *passage);
        let own = self.prose_saliency(&prose);
        let words = prose.places().map(|place| place.map_or(0.0, |at| own.words[at])).collect();
        Saliency { words, ..own }
    }

    fn prose_saliency(&self, passage: &TaggedProse<'_>) -> Saliency {
        if passage.words().is_empty() {
            return Saliency::default();
        }
        let (rows, firsts) = features::rows(passage);
        let (_, output) = forward(&self.weights, &rows);
        let probability = |(scores, &first): (&[f32], &usize)| {
            let [bias] = self.biases.get(passage.words()[first].entry()).unwrap_or_default();
            sigmoid(scores[USED] + BIAS_STEP * f32::from(bias.cast_signed()))
        };
        let of_stem: Vec<f32> = output.chunks(LANES).zip(&firsts).map(probability).collect();
        Saliency {
            words: passage.stems.of_word.iter().map(|&stem| of_stem[stem]).collect(),
            suits_sentence: output.chunks(LANES).map(|scores| scores[SENTENCE]).sum::<f32>()
                > SURE * firsts.len() as f32,
        }
    }
}

impl fmt::Debug for WordSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WordSelector").finish_non_exhaustive()
    }
}
