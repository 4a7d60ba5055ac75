//! Trains the judge on ratings of the ranker's best candidates.

use edu_lm::{AdapterOptions, Chance, JudgeTrainer};
use edu_text_core::model::{Card, ModelFile};
use edu_text_core::{Document, OutOfRange};

use super::{FAULTY, JUDGED, OUTPUTS, PRINTABLE, TitleJudge, best_first, case_of};
use crate::error::Error;
use crate::title_model::shortlist::to_train_on;
use crate::title_model::{TitleAdapter, TitleRanker};

/// The layers that are run, of the encoder's twelve.
const DEPTH: usize = 8;
const ON_THE_POINT: usize = 2;
/// How many times more it matters whether a title is printable than the other outputs do.
const PRINTABLE_WEIGHT: f32 = 3.0;

/// Gathers sections with rated titles, and trains a [`TitleJudge`]. It needs some thousands.
///
/// ```no_run
/// use edu_summarize::{TitleAdapter, TitleJudgeTrainer, TitleRanker};
/// use edu_text_core::model::Card;
///
/// let mut trainer = TitleJudgeTrainer::new(TitleAdapter::english(), TitleRanker::english())?;
/// trainer.add_rated("Bees make honey in hives.", Some("How bees make honey"), |title| match title {
///     "Bees make honey in hives" => Some(1.0),
///     "Hives" => Some(0.0),
///     _ => None,
/// })?;
/// let judge = trainer.train(&Card::named("Ours"), |_done, _loss, _so_far| {})?;
/// # Ok::<(), edu_summarize::Error>(())
/// ```
#[derive(Debug)]
pub struct TitleJudgeTrainer<'a> {
    adapter: &'a TitleAdapter,
    ranker: &'a TitleRanker,
    trainer: JudgeTrainer,
}

impl<'a> TitleJudgeTrainer<'a> {
    /// A trainer with no sections, for the candidates that these two shortlist.
    ///
    /// # Errors
    ///
    /// If the encoder cannot be adapted.
    pub fn new(adapter: &'a TitleAdapter, ranker: &'a TitleRanker) -> Result<Self, Error> {
        let options = AdapterOptions { outputs: OUTPUTS, batch_size: 4, ..Default::default() };
        Ok(Self { adapter, ranker, trainer: JudgeTrainer::new(DEPTH, options)? })
    }

    /// Adds a section with any title of your own, and asks `rate` about each candidate: 1 is one to
    /// print, 0 is beside the point, less is misleading or no whole phrase, and `None` is not rated.
    ///
    /// # Errors
    ///
    /// If the text is too long, or a rating is not finite.
    pub fn add_rated(
        &mut self,
        text: &str,
        title: Option<&str>,
        rate: impl Fn(&str) -> Option<f32>,
    ) -> Result<(), Error> {
        let document = Document::new(text)?;
        let tagged = document.tag();
        let Some((prose, reading, drafts)) = to_train_on(self.adapter, &tagged)? else {
            return Ok(());
        };
        let mut rated = Vec::new();
        let titled = best_first(&prose, self.ranker.score(&prose, &reading, drafts));
        for (nth, (own, _)) in titled.iter().enumerate() {
            let rating = rate(own).filter(|&it| nth < JUDGED || it >= 1.0 || !it.is_finite());
            rated.extend(rating.map(|rating| (&**own, rating, 1.0)));
        }
        OutOfRange::unless(rated.iter().all(|it| it.1.is_finite()), "a rating", "finite")?;
        let is_new = |title: &&str| rated.iter().all(|it| it.0 != *title);
        rated.extend(title.filter(is_new).map(|title| (title, 1.0, 0.5)));
        let Some(mut case) = case_of(&prose).filter(|_| rated.len() > 1) else { return Ok(()) };
        let mut labels = Vec::new();
        for (rival, (title, rating, weight)) in rated.into_iter().enumerate() {
            case.add_reply(title);
            let chance = |(output, wanted, own): (usize, f32, f32)| Chance {
                rival,
                output,
                wanted,
                weight: own * weight,
            };
            labels.extend(
                [
                    (PRINTABLE, rating.clamp(0.0, 1.0).powi(2), PRINTABLE_WEIGHT),
                    (FAULTY, f32::from(rating < 0.0), 1.0),
                    (ON_THE_POINT, f32::from(rating > 0.5), 1.0),
                ]
                .map(chance),
            );
        }
        Ok(self.trainer.add(case, &labels)?)
    }

    /// Trains. After each step, `progress` is told the share that is done and the step's loss, and
    /// is given a way to make the judge's file as it stands.
    ///
    /// # Errors
    ///
    /// If no section had two rated titles.
    pub fn train(
        &self,
        card: &Card,
        mut progress: impl FnMut(f32, f32, &dyn Fn() -> Result<ModelFile, edu_lm::Error>),
    ) -> Result<TitleJudge, Error> {
        let file = self.trainer.train(TitleJudge::FORMAT, card, &mut progress)?;
        Ok(TitleJudge::from_file(file).map_err(edu_lm::Error::from)?)
    }
}
