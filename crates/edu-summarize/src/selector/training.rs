//! Trains a selector on texts and their titles or summaries.

use std::collections::BTreeMap;

use edu_text_core::model::{Card, ModelFile, WordTable};
use edu_text_core::{Document, Passage, lookup_key};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::features::{self, FEATURES};
use super::{BIAS_STEP, FIRST, HIDDEN, SENTENCE, USED, WEIGHTS, WordSelector, forward};
use crate::error::Error;
use crate::gradients::{adam, affine_backward, randomise, scheduled};
use crate::kernels::{LANES, sigmoid};
use crate::quantised::{BLOCK, quantise};
use crate::style::Style;
use crate::tagged_prose::TaggedProse;
use crate::tagged_prose::stem;

const BATCH: usize = 256;
const EPOCHS: usize = 12;
const FEWEST_STEPS: usize = 300;
/// A summary counts for less the longer it is than this, as titles are what is asked for most.
const TITLE_WORDS: f32 = 6.0;
/// How much evidence halves the shrinking of a word's own log-odds.
const SHRINKAGE: f32 = 3.0;

/// Gathers texts with their titles or summaries, and trains a [`WordSelector`] on them.
///
/// ```
/// use edu_summarize::{SelectorTrainer, Style, Summarizer};
/// use edu_text_core::model::Card;
///
/// let mut trainer = SelectorTrainer::new();
/// trainer.add("Cooks bake bread in ovens.", "Ovens", Style::Phrase)?;
/// trainer.add("Farmers keep hay in barns.", "Barns", Style::Phrase)?;
/// let selector = trainer.train(&Card::named("Places"))?;
///
/// let summarizer = Summarizer { selector: &selector, ..Summarizer::default() };
/// assert_eq!(summarizer.titles("Sailors store rope in lockers.")?[0].title, "Lockers");
/// # Ok::<(), edu_summarize::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SelectorTrainer {
    rows: Vec<f32>,
    labels: Vec<Label>,
    seed: u64,
}

#[derive(Clone, Debug)]
struct Label {
    word: Box<str>,
    is_used: bool,
    weight: f32,
    style: Style,
}

impl SelectorTrainer {
    /// A trainer with no pairs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fixes the first weights and the order of the words.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Adds a text and its title or summary. `style` is the kind of title that suits such a text;
    /// [`Style::Auto`] teaches nothing about that, and a selector taught nothing picks phrases.
    ///
    /// # Errors
    ///
    /// If a text is too long.
    pub fn add(&mut self, text: &str, summary: &str, style: Style) -> Result<(), Error> {
        let (document, summary) = (Document::new(text)?, Document::new(summary)?);
        if Passage::from(&document).prose_word_count() == 0 || summary.words().is_empty() {
            return Ok(());
        }
        let used: FxHashSet<_> = summary.words().iter().map(|word| stem(&summary, word)).collect();
        let tagged = document.tag();
        let passage = TaggedProse::new(&tagged, tagged.passage());
        let (rows, firsts) = features::rows(&passage);
        self.rows.extend(rows);
        self.labels.extend(firsts.into_iter().map(|first| Label {
            word: lookup_key(passage.text(first)).into(),
            is_used: used.contains(&stem(&document, &passage.words()[first])),
            weight: (TITLE_WORDS / summary.words().len() as f32).min(1.0).powi(2),
            style,
        }));
        Ok(())
    }

    /// Trains in a few seconds, on one thread.
    ///
    /// # Errors
    ///
    /// If no short form shares a word with its text.
    pub fn train(&self, card: &Card) -> Result<WordSelector, Error> {
        if !self.labels.iter().any(|label| label.is_used) {
            return Err(Error::TooLittleData("give texts and short forms that share some words"));
        }
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let mut weights = vec![0.0; WEIGHTS.next_multiple_of(BLOCK)];
        randomise(&mut weights[..FIRST], 0.1, &mut random);
        weights[WEIGHTS - LANES + USED] = -3.0;
        weights[WEIGHTS - LANES + SENTENCE] = -1.0;

        let mut optimiser = adam(WEIGHTS, 0.1);
        let mut order: Vec<usize> = (0..self.labels.len()).collect();
        let batches = order.len().div_ceil(BATCH);
        let epochs = EPOCHS.max(FEWEST_STEPS / batches);
        for epoch in 0..epochs {
            order.shuffle(&mut random);
            for (at, batch) in order.chunks(BATCH).enumerate() {
                let mut gradient = vec![0.0; WEIGHTS];
                self.add_gradient(batch, &weights, &mut gradient);
                let done = (epoch * batches + at) as f32 / (epochs * batches) as f32;
                optimiser.sparse_step(0, scheduled(0.003, done), &mut weights, &gradient);
            }
        }
        let (biases, weights) = (self.biases(&weights), quantise(&weights));
        let sections = [&[("weights", &weights[..])][..], &biases.sections()].concat();
        let file = ModelFile::write(WordSelector::FORMAT, card, &sections);
        Ok(WordSelector::from_file(file).expect("the sections were just written"))
    }

    fn add_gradient(&self, batch: &[usize], weights: &[f32], gradient: &mut [f32]) {
        let table = self.rows.as_chunks::<FEATURES>().0;
        let rows = batch.iter().map(|&row| table[row]).collect::<Vec<_>>().into_flattened();
        let (hidden, output) = forward(weights, &rows);
        let mut of_output = vec![0.0; output.len()];
        for ((of, scores), &row) in of_output.chunks_mut(LANES).zip(output.chunks(LANES)).zip(batch)
        {
            let Label { is_used, weight, style, .. } = self.labels[row];
            of[USED] = weight * (sigmoid(scores[USED]) - f32::from(is_used));
            if style != Style::Auto {
                of[SENTENCE] =
                    0.02 * (sigmoid(scores[SENTENCE]) - f32::from(style == Style::Sentence));
            }
        }
        let (of_first, of_second) = gradient.split_at_mut(FIRST);
        let mut of_hidden = vec![0.0; hidden.len()];
        let second = (&weights[FIRST..WEIGHTS], of_second);
        affine_backward((&hidden, &mut of_hidden), second, &of_output, LANES);
        of_hidden.iter_mut().zip(&hidden).for_each(|(of, &unit)| *of *= f32::from(unit > 0.0));
        let unused = &mut vec![0.0; rows.len()];
        affine_backward((&rows, unused), (&weights[..FIRST], of_first), &of_hidden, HIDDEN);
    }

    /// One Newton step for each word, on what the network leaves unexplained.
    fn biases(&self, weights: &[f32]) -> WordTable<1> {
        let mut evidence = BTreeMap::<&str, (f32, f32)>::new();
        for (rows, labels) in self.rows.chunks(BATCH * FEATURES).zip(self.labels.chunks(BATCH)) {
            for (scores, label) in forward(weights, rows).1.chunks(LANES).zip(labels) {
                let (excess, variance) = evidence.entry(&label.word).or_default();
                let expected = sigmoid(scores[USED]);
                *excess += label.weight * (f32::from(label.is_used) - expected);
                *variance += label.weight * expected * (1.0 - expected);
            }
        }
        let steps = evidence.into_iter().map(|(word, (excess, variance))| {
            (word, (excess / (variance + SHRINKAGE) / BIAS_STEP).round() as i8)
        });
        let telling = steps.filter(|(_, steps)| steps.unsigned_abs() > 1);
        WordTable::new(telling.map(|(word, steps)| (word, [steps.cast_unsigned()])))
    }
}
