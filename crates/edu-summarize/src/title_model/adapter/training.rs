//! Trains the adapter on sections and their titles.

use std::fmt;
use std::ops::Range;

use edu_lm::ndarray::{Array2, ArrayView2};
use edu_lm::{AdapterOptions, AdapterTrainer, Encoder, Target};
use edu_text_core::grammar::Penn;
use edu_text_core::model::{Card, ModelFile};
use edu_text_core::support::statistics::softmax;
use edu_text_core::{Document, Passage};

use super::{
    FIRST, INSIDE, INSIDE_SHARE, Input, LAST, NEWS, OUTPUTS, PRIOR, SENTENCE, STORY, TOPIC,
    TitleAdapter, USED, stretch_score, stretches,
};
use crate::error::Error;
use crate::kernels::sigmoid;
use crate::tagged_prose::TaggedProse;
use crate::tagged_prose::{is_content, stem};
use crate::title_model::genre::TitleGenre;

/// The layers that are run, of the encoder's twelve.
const DEPTH: usize = 6;
/// A stretch whose F1 against the title is this much lower is wanted 1/e as often.
const TEMPERATURE: f32 = 0.07;
/// The weights in the loss of a content word, a function word and a label of the whole section.
const CONTENT_WORD: f32 = 0.15;
const FUNCTION_WORD: f32 = 0.04;
const SECTION: f32 = 0.3;

/// Gathers sections with their titles, and trains a [`TitleAdapter`] on them. It makes one pass,
/// and needs some thousands of them.
///
/// ```no_run
/// use edu_summarize::{TitleAdapterTrainer, TitleGenre};
/// use edu_text_core::model::Card;
///
/// let mut trainer = TitleAdapterTrainer::new()?;
/// trainer.add("Cooks bake bread in ovens.", "Baking bread", TitleGenre::General)?;
/// let adapter = trainer.train(&Card::named("Recipes"), |_done, _loss, _so_far| {})?;
/// # Ok::<(), edu_summarize::Error>(())
/// ```
pub struct TitleAdapterTrainer(AdapterTrainer);

impl TitleAdapterTrainer {
    /// A trainer with no sections.
    ///
    /// # Errors
    ///
    /// If the encoder cannot be adapted.
    pub fn new() -> Result<Self, Error> {
        let encoder = Encoder::english().clone();
        let depth = DEPTH.min(encoder.depth());
        let encoder = encoder.with_depth(depth)?;
        let options = AdapterOptions {
            outputs: OUTPUTS,
            pooling: None,
            epochs: 1,
            batch_size: 4,
            learning_rate: 8e-4,
            ..AdapterOptions::default()
        };
        Ok(Self(AdapterTrainer::new(&encoder, options)?))
    }

    /// Adds a section and its title. Only its first 512 word pieces are read.
    ///
    /// # Errors
    ///
    /// If a text is too long.
    pub fn add(&mut self, text: &str, title: &str, genre: TitleGenre) -> Result<(), Error> {
        let (document, title) = (Document::new(text)?, Document::new(title)?);
        if Passage::from(&document).prose_word_count() == 0 || title.words().is_empty() {
            return Ok(());
        }
        let tagged = document.tag();
        let prose = TaggedProse::new(&tagged, tagged.passage());
        let Input { encoding, words, sentences } =
            Input::new(Encoder::english(), &prose, prose.sentences())?;
        let wanted: Vec<_> = title.words().iter().map(|word| stem(&title, word)).collect();
        let label = |&(word, row): &(usize, usize)| {
            let (word, own) = (&prose.words()[word], stem(&document, &prose.words()[word]));
            let weight = if is_content(word) { CONTENT_WORD } else { FUNCTION_WORD };
            Word { row, weight, in_title: wanted.iter().position(|stem| *stem == own) }
        };
        let title_tags = title.tag();
        let labels = Labels {
            words: words.iter().map(label).collect(),
            sentences,
            title_words: wanted.len(),
            is_sentence: title_tags.tokens().iter().any(|token| token.penn().is_finite())
                && title_tags.tokens()[0].penn() != Penn::Wrb,
            genre,
        };
        Ok(self.0.add(encoding, labels)?)
    }

    /// Trains. After each step, `progress` is told the share that is done and the step's loss, and
    /// is given a way to make the adapter's file as it stands.
    ///
    /// # Errors
    ///
    /// If there are no sections.
    pub fn train(
        &self,
        card: &Card,
        mut progress: impl FnMut(f32, f32, &dyn Fn() -> Result<ModelFile, Error>),
    ) -> Result<TitleAdapter, Error> {
        let wrapped = |adapter: Result<edu_lm::Adapter, edu_lm::Error>| {
            let adapter = adapter?;
            let sections = [("adapter", adapter.file().as_bytes())];
            let file = ModelFile::write(TitleAdapter::FORMAT, card, &sections);
            Ok::<_, Error>(TitleAdapter { file, adapter })
        };
        wrapped(self.0.train_with_progress(&Card::default(), |step| {
            let so_far = || Ok(wrapped(step.adapter(&Card::default()))?.file);
            progress(step.done as f32 / step.total as f32, step.loss, &so_far);
        }))
    }
}

impl fmt::Debug for TitleAdapterTrainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TitleAdapterTrainer").finish_non_exhaustive()
    }
}

struct Word {
    row: usize,
    weight: f32,
    /// The first place of its stem in the title.
    in_title: Option<usize>,
}

struct Labels {
    words: Vec<Word>,
    sentences: Vec<Range<usize>>,
    title_words: usize,
    is_sentence: bool,
    genre: TitleGenre,
}

impl Labels {
    fn f1(&self, stretch: Range<usize>) -> f32 {
        let places = self.words[stretch.clone()].iter().filter_map(|word| word.in_title);
        let shared = places.fold(0_u64, |seen, place| seen | 1 << place.min(63)).count_ones();
        2.0 * shared as f32 / (stretch.len() + self.title_words) as f32
    }

    /// Cross-entropy over the stretches, of which those most like the title are wanted.
    fn stretch_loss(&self, outputs: ArrayView2<'_, f32>, slopes: &mut Array2<f32>) -> f32 {
        let all: Vec<_> = stretches(&self.sentences).collect();
        let row = |word: usize| self.words[word].row;
        let output = |word: usize, column: usize| outputs[[row(word), column]];
        let found = softmax(all.iter().map(|it| stretch_score(it.clone(), output)).collect());
        let wanted = softmax(all.iter().map(|it| self.f1(it.clone()) / TEMPERATURE).collect());
        let mut loss = 0.0;
        for ((stretch, found), wanted) in all.into_iter().zip(found).zip(wanted) {
            loss -= wanted * found.max(1e-30).ln();
            slopes[[row(stretch.start), FIRST]] += found - wanted;
            slopes[[row(stretch.end - 1), LAST]] += found - wanted;
            stretch.for_each(|word| slopes[[row(word), INSIDE]] += INSIDE_SHARE * (found - wanted));
        }
        loss
    }
}

impl Target for Labels {
    fn loss(&self, outputs: ArrayView2<'_, f32>) -> Result<(f32, Array2<f32>), edu_lm::Error> {
        let (mut loss, mut slopes) = (0.0, Array2::zeros(outputs.dim()));
        let mut logistic = |at: [usize; 2], prior: f32, is_so: bool, weight: f32| {
            let error = sigmoid(outputs[at] + prior) - f32::from(is_so);
            loss -= weight * (1.0 - error.abs()).max(1e-6).ln();
            slopes[at] += weight * error;
        };
        let is_topic = self.genre == TitleGenre::Topic;
        for word in &self.words {
            let column = if is_topic { TOPIC } else { USED };
            logistic([word.row, column], PRIOR, word.in_title.is_some(), word.weight);
        }
        logistic([0, STORY], 0.0, self.genre == TitleGenre::Story, SECTION);
        logistic([0, NEWS], 0.0, self.genre == TitleGenre::News, SECTION);
        if !is_topic {
            logistic([0, SENTENCE], 0.0, self.is_sentence, SECTION);
            loss += self.stretch_loss(outputs, &mut slopes);
        }
        Ok((loss, slopes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let word = |row: usize| Word { row, weight: 0.2, in_title: (row > 2).then_some(row) };
        let labels = Labels {
            words: (1..6).map(word).collect(),
            sentences: vec![0..2, 2..5],
            title_words: 4,
            is_sentence: true,
            genre: TitleGenre::Story,
        };
        let outputs = Array2::from_shape_fn((6, OUTPUTS), |(a, b)| ((a * 7 + b) % 5) as f32 / 4.0);
        for (at, slope) in labels.loss(outputs.view()).unwrap().1.indexed_iter() {
            let loss = |nudge: f32| {
                let mut outputs = outputs.clone();
                outputs[at] += nudge;
                labels.loss(outputs.view()).unwrap().0
            };
            assert!(((loss(0.02) - loss(-0.02)) / 0.04 - slope).abs() < 3e-3, "at {at:?}");
        }
    }
}
