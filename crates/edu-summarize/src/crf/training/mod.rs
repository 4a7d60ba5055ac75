//! Trains a compressor on sentences and their short forms.

mod gradient;
mod learner;
mod pairs;

use std::ops::Range;

use edu_lm::{Embeddings, WordVectors};
use edu_text_core::model::Card;
use edu_text_core::{Document, OutOfRange};
use learner::{BATCH, Example, Learner};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::network::Layout;
use super::{CrfCompressor, features};
use crate::compressor::MAX_SENTENCE_TOKENS;
use crate::error::Error;
use crate::gradients::scheduled;
use crate::tree::Tree;

const MOST_WORDS: usize = 30_000;
/// The uses that earn a word its own row, if it has a vector to start from and if it has none.
const LEAST_USES: usize = 4;
const LEAST_USES_ALONE: usize = 12;

/// How a [`CompressorTrainer`] trains.
#[derive(Clone, Debug)]
pub struct CompressorOptions<'a> {
    /// Passes over the pairs. 10 by default.
    pub epochs: usize,
    /// The units in each direction of each layer: a multiple of 16, up to 512. 96 by default.
    pub hidden: usize,
    /// A model to adapt gently, in place of random weights. Its words and size are kept.
    pub start: Option<&'a CrfCompressor>,
    /// Vectors for the words to start from, which also cover words that the pairs lack.
    pub vectors: Option<&'a WordVectors>,
    /// Fixes the first weights, the order of the pairs and the dropout.
    pub seed: u64,
}

impl Default for CompressorOptions<'_> {
    fn default() -> Self {
        Self { epochs: 10, hidden: 96, start: None, vectors: None, seed: 0 }
    }
}

/// Gathers sentences with their short forms, and trains a [`CrfCompressor`] on them.
///
/// ```
/// use edu_summarize::{CompressorOptions, CompressorTrainer, Summarizer};
/// use edu_text_core::model::Card;
///
/// let options = CompressorOptions { hidden: 16, epochs: 40, ..CompressorOptions::default() };
/// let mut trainer = CompressorTrainer::new(options)?;
/// trainer.add("The old bridge fell on Monday.", "The bridge fell.")?;
/// trainer.add("A young farmer won on Friday.", "A farmer won.")?;
/// let model = trainer.train(&Card::named("Ours"), |_done| {})?;
///
/// let summarizer = Summarizer { compressor: Some(&model), ..Summarizer::default() };
/// let short = summarizer.compress("The old school opened on Sunday.")?;
/// assert_eq!(short.compressed, "The school opened.");
/// # Ok::<(), edu_summarize::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CompressorTrainer<'a> {
    options: CompressorOptions<'a>,
    /// Each text, and the bytes of it that are kept.
    sentences: Vec<(String, Vec<Range<usize>>)>,
    uses: FxHashMap<String, usize>,
}

impl<'a> CompressorTrainer<'a> {
    /// A trainer with no pairs.
    ///
    /// # Errors
    ///
    /// If a setting is out of range.
    pub fn new(options: CompressorOptions<'a>) -> Result<Self, Error> {
        OutOfRange::unless(
            Layout::allows(options.hidden),
            "hidden",
            "a multiple of 16, up to 512",
        )?;
        OutOfRange::unless(options.epochs > 0, "epochs", "at least 1")?;
        Ok(Self { options, ..Self::default() })
    }

    /// Adds a sentence and what is left of it after deleting words. Letter case is ignored.
    ///
    /// # Errors
    ///
    /// If a text is too long, or the compression does more than delete.
    pub fn add(&mut self, text: &str, compression: &str) -> Result<(), Error> {
        let fits = text.split_whitespace().nth(MAX_SENTENCE_TOKENS).is_none();
        OutOfRange::unless(
            fits && text.len() < 10_000,
            "text",
            "one sentence, of up to 256 words",
        )?;
        self.add_ranges(text, &pairs::kept_ranges(text, compression)?)
    }

    /// Adds a sentence and the bytes of it that are kept.
    ///
    /// # Errors
    ///
    /// If the text is too long.
    #[doc(hidden)]
    pub fn add_ranges(&mut self, text: &str, kept: &[Range<usize>]) -> Result<(), Error> {
        for_each_sentence(text, kept, |tree, _| {
            for node in &tree.nodes {
                *self.uses.entry(features::spelling(node).into()).or_default() += 1;
            }
        })?;
        self.sentences.push((text.into(), kept.into()));
        Ok(())
    }

    /// Trains on one thread, and tells `progress` the share that is done.
    ///
    /// # Errors
    ///
    /// If there are no pairs.
    pub fn train(
        &self,
        card: &Card,
        mut progress: impl FnMut(f32),
    ) -> Result<CrfCompressor, Error> {
        let options = &self.options;
        let mut random = ChaCha8Rng::seed_from_u64(options.seed);
        let mut learner = match options.start {
            Some(model) => Learner::adapting(model),
            None => Learner::new(self.words(options.vectors), options, &mut random),
        };
        let mut examples = Vec::new();
        for (text, kept) in &self.sentences {
            for_each_sentence(text, kept, |tree, keep| {
                let rows = features::rows(tree, |word| features::rank_in(&learner.words, word));
                examples.push(Example { rows, keep });
            })?;
        }
        if examples.is_empty() {
            return Err(Error::TooLittleData("give texts and short forms that share some words"));
        }

        // Few pairs are soon learned by heart, so they get more dropout and move the words less.
        let scarcity = ((5.0 - (examples.len() as f32).log10()) / 2.0).clamp(0.0, 1.0);
        let (rate, scarcity) =
            if options.start.is_some() { (0.0004, 0.0) } else { (0.003, scarcity) };
        let epochs = options.epochs;
        for epoch in 0..epochs {
            examples.shuffle(&mut random);
            examples.sort_by_key(|example| example.keep.len());
            let alike = examples.chunk_by(|a, b| a.keep.len() == b.keep.len());
            let mut batches: Vec<_> = alike.flat_map(|alike| alike.chunks(BATCH)).collect();
            batches.shuffle(&mut random);
            for (at, batch) in batches.iter().enumerate() {
                let done = (epoch as f32 + at as f32 / batches.len() as f32) / epochs as f32;
                learner.learn(batch, scheduled(rate, done), scarcity, &mut random);
                progress(done);
            }
        }
        Ok(learner.finish(card))
    }

    /// The words that get a row of their own, commonest first.
    fn words<'w>(&'w self, vectors: Option<&'w WordVectors>) -> Vec<&'w str> {
        let mut words: Vec<_> = self.uses.iter().filter(|(_, uses)| **uses >= LEAST_USES).collect();
        words.sort_by_key(|&(word, uses)| (std::cmp::Reverse(uses), word));
        let is_rare = |word: &&str| self.uses.get(*word).is_none_or(|&uses| uses < LEAST_USES);
        let others = vectors.into_iter().flat_map(WordVectors::words).filter(is_rare);
        let has_vector =
            |word: &str| vectors.is_some_and(|v| v.word_vector(word).is_ok_and(|v| v.is_some()));
        let own =
            words.into_iter().filter(|(word, uses)| **uses >= LEAST_USES_ALONE || has_vector(word));
        own.map(|(word, _)| word.as_str()).chain(others).take(MOST_WORDS).collect()
    }
}

/// Calls `each` with the sentences that keep a word, and the label of each token.
fn for_each_sentence(
    text: &str,
    kept: &[Range<usize>],
    mut each: impl FnMut(&Tree<'_>, Vec<bool>),
) -> Result<(), Error> {
    let document = Document::new(text)?;
    let tagged = document.tag();
    for parse in (0..document.sentences().len()).filter_map(|sentence| tagged.parse(sentence)) {
        let tree = Tree::new(&tagged, &parse);
        let is_kept = |start: usize| kept.iter().any(|range| range.contains(&start));
        let keep: Vec<bool> = tree.nodes.iter().map(|node| is_kept(node.bytes.start)).collect();
        let keeps_word = tree.nodes.iter().zip(&keep).any(|(node, &kept)| kept && node.is_word());
        if keeps_word && tree.len() <= MAX_SENTENCE_TOKENS {
            each(&tree, keep);
        }
    }
    Ok(())
}
