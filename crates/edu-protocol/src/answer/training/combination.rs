//! Fits the combination of an adapter with the fast tier's score.

use edu_text_core::OutOfRange;
use edu_text_core::model::{Card, ModelFile};

use crate::answer::combination::Evidence;
use crate::answer::question::shortlist;
use crate::weights::{Example, fit_logistic, section};
use crate::{AnswerAdapter, AnswerKind, Combination, Error, Question};

const PENALTY: f64 = 1.0;
/// Few sets mark the answers that are parts, so each counts for more.
const PART_WEIGHT: f64 = 2.5;

/// Learns a [`Combination`] from responses to questions that its adapter was not trained on.
///
/// ```no_run
/// use edu_protocol::{AnswerAdapter, AnswerKind, CombinationTrainer, Question};
/// use edu_text_core::model::Card;
///
/// let (adapter, question) = (AnswerAdapter::english(), Question::new("", &["Heat and light."])?);
/// let mut trainer = CombinationTrainer::new(adapter);
/// trainer.add(&question, "light and warmth", &[AnswerKind::Right], 1.0)?;
/// trainer.add(&question, "light", &[AnswerKind::Partial], 1.0)?;
/// trainer.add(&question, "it is cold", &[AnswerKind::Contradictory], 1.0)?;
/// let question = question.with_adapter(adapter, &trainer.train(&Card::named("Energy"))?);
/// # Ok::<(), edu_protocol::Error>(())
/// ```
#[derive(Debug)]
pub struct CombinationTrainer {
    adapter: AnswerAdapter,
    right: Vec<Example>,
    partly: Vec<Example>,
}

impl CombinationTrainer {
    /// A trainer with no responses.
    pub fn new(adapter: &AnswerAdapter) -> Self {
        Self { adapter: adapter.clone(), right: Vec::new(), partly: Vec::new() }
    }

    /// Adds a response that is one of `kinds`, and counts `weight` times.
    ///
    /// # Errors
    ///
    /// If `kinds` is empty, `weight` is outside 0 to a million, or the response is too long.
    pub fn add(
        &mut self,
        question: &Question,
        response: &str,
        kinds: &[AnswerKind],
        weight: f64,
    ) -> Result<(), Error> {
        OutOfRange::unless(!kinds.is_empty(), "the kinds", "one or more")?;
        OutOfRange::check("a weight", weight, 0.0..=1e6)?;
        let closest = shortlist(question.fits(response)?).next();
        let Some(fit) = closest.filter(|fit| fit.certainty.is_none()) else { return Ok(()) };
        let evidence =
            Evidence::new(&question.asked, &fit, &self.adapter.read(&question.part, &fit)?);
        let example = |features: &[f32], kind| Example {
            features: features.iter().copied().map(f64::from).collect(),
            target: f64::from(kinds.contains(&kind)) / kinds.len() as f64,
            weight,
        };
        self.right.push(example(&evidence.of_right, AnswerKind::Right));
        // One that may or may not be a part teaches nothing of parts.
        let is_open =
            kinds.iter().any(|kind| matches!(kind, AnswerKind::Right | AnswerKind::Partial));
        if kinds == [AnswerKind::Partial] || !is_open {
            let part = example(&evidence.of_part, AnswerKind::Partial);
            let weight = weight * if part.target > 0.0 { PART_WEIGHT } else { 1.0 };
            self.partly.push(Example { weight, ..part });
        }
        Ok(())
    }

    /// Fits the weights.
    ///
    /// # Errors
    ///
    /// Unless there are both right answers and others.
    pub fn train(&self, card: &Card) -> Result<Combination, Error> {
        let too_few = || Error::TooLittleData("there must be answers that are right, and others");
        let fit = |examples| fit_logistic(examples, PENALTY).map(section).ok_or_else(too_few);
        let sections = [("right", &fit(&self.right)?[..]), ("partly", &fit(&self.partly)?)];
        let file = ModelFile::write(Combination::FORMAT, card, &sections);
        Combination::from_file(file).map_err(|_| too_few())
    }
}
