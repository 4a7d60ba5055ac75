//! Which words of a passage a title or summary would use.

mod features;
#[cfg(feature = "train")]
mod training;

use std::fmt;

use edu_text_core::model::{Format, ModelError, ModelFile, WordTable};
use edu_text_core::{OutOfRange, Passage};
use features::FEATURES;
use serde::{Deserialize, Serialize};
#[cfg(feature = "train")]
pub use training::SelectorTrainer;

use crate::drafts::{Drafter, Scored};
use crate::error::Error;
use crate::kernels::{LANES, affine, sigmoid};
use crate::quantised::Quantised;
use crate::tagged_prose::TaggedProse;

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

/// A shorter sentence is ranked as if it had this many words, so that a fragment does not win.
const FEWEST_WORDS: usize = 8;
/// News is told in its first sentence, whose length would otherwise thin out its mean.
const LEAD: f32 = 3.0;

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

    /// Each sentence with its saliency, best first.
    pub(crate) fn ranked_sentences(&self, prose: &TaggedProse<'_>) -> Vec<(usize, f32)> {
        let scored = |sentence: usize| {
            let words = prose.words_in(sentence);
            let fullness = words.len().min(FEWEST_WORDS) as f32 / FEWEST_WORDS as f32;
            let is_lead = self.suits_sentence && sentence == prose.sentences()[0];
            (sentence, self.mean(words) * fullness * if is_lead { LEAD } else { 1.0 })
        };
        let mut ranked: Vec<_> = prose.sentences().iter().copied().map(scored).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }

    /// The sentences, by the saliency of their best three words in a row, which a phrase may hold.
    pub(crate) fn by_best_words(&self, prose: &TaggedProse<'_>) -> Vec<usize> {
        let best = |sentence: usize| {
            let words = &self.words[prose.words_in(sentence)];
            let runs = words.windows(words.len().clamp(1, 3));
            runs.map(|run| run.iter().sum()).fold(0.0, f32::max)
        };
        let mut ranked: Vec<_> = prose.sentences().iter().map(|&it| (it, best(it))).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked.into_iter().map(|(sentence, _)| sentence).collect()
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
    /// The saliency of a passage's words. Only that of its prose is used. NaN, or too few or too
    /// many numbers, gives the caller an [`Error::OutOfRange`].
    fn saliency(&self, passage: &Passage<'_>) -> Saliency;

    /// The saliency of the prose alone, from what the summarizer has worked out already.
    #[doc(hidden)]
    fn prose_saliency(&self, prose: &TaggedProse<'_>) -> Result<Saliency, Error> {
        let mut saliency = self.saliency(&prose.passage());
        let is_sound = saliency.words.len() == prose.passage().words().len()
            && saliency.words.iter().all(|word| word.is_finite());
        OutOfRange::unless(is_sound, "a selector's answer", "one finite number for each word")?;
        let mut places = prose.places();
        saliency.words.retain(|_| places.next().flatten().is_some());
        Ok(saliency)
    }

    /// A section's candidate titles, if the selector scores those in place of their words.
    #[doc(hidden)]
    fn scored_titles(
        &self,
        _: &TaggedProse<'_>,
        _: &Drafter<'_>,
    ) -> Option<Result<Vec<Scored>, Error>> {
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
        edu_text_core::embedded!(WordSelector, edu_summarize_english::SELECTOR)
    }

    edu_text_core::file_methods!();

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
        let own = self.of_prose(&prose);
        let words = prose.places().map(|place| place.map_or(0.0, |at| own.words[at])).collect();
        Saliency { words, ..own }
    }

    fn prose_saliency(&self, prose: &TaggedProse<'_>) -> Result<Saliency, Error> {
        Ok(self.of_prose(prose))
    }
}

impl WordSelector {
    pub(crate) fn of_prose(&self, passage: &TaggedProse<'_>) -> Saliency {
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
