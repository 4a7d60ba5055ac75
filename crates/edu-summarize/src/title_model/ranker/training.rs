//! Trains the ranker on sections with their titles, or with ratings of their candidates.

use std::fmt;

use edu_text_core::model::{Card, ModelFile};
use edu_text_core::support::f32_bytes;
use edu_text_core::support::ridge::Ridge;
use edu_text_core::{Document, OutOfRange};

use super::features::{CROSSED, Context};
use super::{TitleRanker, feature_count};
use crate::error::Error;
use crate::scores::rouge_n;
use crate::title_model::adapter::TitleAdapter;
use crate::title_model::shortlist::to_train_on;

/// Only this many of a section's likeliest candidates are compared with a title.
const RIVALS: usize = 10;
/// The L2 penalties on the weights of the features, and on those of the encoder's vector.
const PENALTY: f64 = 20.0;
const VECTOR_PENALTY: f64 = 1500.0;

/// Gathers sections, and trains a [`TitleRanker`] for an adapter. It needs a thousand or more.
///
/// ```no_run
/// use edu_summarize::{TitleAdapter, TitleRankerTrainer};
/// use edu_text_core::model::Card;
///
/// let mut trainer = TitleRankerTrainer::new(TitleAdapter::english());
/// trainer.add("Cooks bake bread in hot ovens.", "Baking bread")?;
/// trainer.add_rated("Bees make honey in hives.", |title| match title {
///     "Bees make honey in hives" => Some(1.0),
///     "Hives" => Some(0.0),
///     _ => None,
/// })?;
/// let ranker = trainer.train(&Card::named("Ours"))?;
/// # Ok::<(), edu_summarize::Error>(())
/// ```
pub struct TitleRankerTrainer<'a> {
    adapter: &'a TitleAdapter,
    ridge: Ridge,
    sections: usize,
}

impl<'a> TitleRankerTrainer<'a> {
    /// A trainer with no sections.
    pub fn new(adapter: &'a TitleAdapter) -> Self {
        Self { adapter, ridge: Ridge::new(feature_count()), sections: 0 }
    }

    /// Adds a section and its title. Its candidates are rated by their ROUGE-1 against that.
    ///
    /// # Errors
    ///
    /// If the text is too long.
    pub fn add(&mut self, text: &str, title: &str) -> Result<(), Error> {
        self.add_best(text, RIVALS, |own| Some(rouge_n(own, title, 1).f1 as f32))
    }

    /// Adds a section, and asks `rate` about each title that
    /// [`title_choices`](crate::Summarizer::title_choices) can offer for it: 1 is one to print, 0 is
    /// beside the point, and `None` is not rated.
    ///
    /// # Errors
    ///
    /// If the text is too long, or a rating is not finite.
    pub fn add_rated(
        &mut self,
        text: &str,
        rate: impl Fn(&str) -> Option<f32>,
    ) -> Result<(), Error> {
        self.add_best(text, usize::MAX, rate)
    }

    fn add_best(
        &mut self,
        text: &str,
        count: usize,
        rate: impl Fn(&str) -> Option<f32>,
    ) -> Result<(), Error> {
        let document = Document::new(text)?;
        let tagged = document.tag();
        let Some((prose, reading, mut drafts)) = to_train_on(self.adapter, &tagged)? else {
            return Ok(());
        };
        let context = Context::new(&prose, &reading);
        drafts.retain(|draft| !draft.is_doubtful);
        drafts.sort_by_cached_key(|it| !context.expected_f1(it, &reading.used).to_bits());

        let (mut rows, mut ratings) = (Vec::new(), Vec::new());
        for draft in drafts.iter().take(count) {
            let Some(rating) = rate(&draft.render_title(&prose).text) else { continue };
            OutOfRange::unless(rating.is_finite(), "a rating", "finite")?;
            rows.push(context.features(draft));
            ratings.push(rating);
        }
        if rows.len() < 2 {
            return Ok(());
        }
        // Only differences within a section matter, so its mean row is taken from each.
        let mean =
            |at: usize| rows.iter().map(|row| f64::from(row[at])).sum::<f64>() / rows.len() as f64;
        let means = Vec::from_iter((0..feature_count()).map(mean));
        for (row, rating) in rows.iter().zip(ratings) {
            let centred = row.iter().zip(&means).map(|(&own, mean)| f64::from(own) - mean);
            self.ridge.add(&Vec::from_iter(centred), rating.into(), 1.0);
        }
        self.sections += 1;
        Ok(())
    }

    /// Trains, by ridge regression.
    ///
    /// # Errors
    ///
    /// If no section had two rated candidates.
    pub fn train(&self, card: &Card) -> Result<TitleRanker, Error> {
        let penalty = |at: usize| if at < CROSSED { PENALTY } else { VECTOR_PENALTY };
        let solved = (self.sections > 0).then(|| self.ridge.solve(penalty)).flatten();
        let solved =
            solved.ok_or(Error::TooLittleData("give sections with several phrases each"))?;
        let weights = Vec::from_iter(solved.into_iter().map(|weight| weight as f32));
        let sections = [("weights", &f32_bytes(weights.iter().copied())[..])];
        Ok(TitleRanker { file: ModelFile::write(TitleRanker::FORMAT, card, &sections), weights })
    }
}

impl fmt::Debug for TitleRankerTrainer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TitleRankerTrainer")
            .field("sections", &self.sections)
            .finish_non_exhaustive()
    }
}
