//! Turns the fit of a response and a reference into a score.

use edu_text_core::model::{Format, ModelError, ModelFile};

use super::comparison::{Chances, Judged};
use super::fit::Fit;
use super::pair::FEATURES;
use crate::AnswerKind;
use crate::weights::Weights;
use crate::words::ramp;

/// What a plain contradiction takes from the score. Graded answers hold too few to learn it from.
const CONTRADICTION: f32 = 0.6;

/// A logistic regression that tells how well a response does what a reference does.
///
/// It weighs the fast tier's measures. One that is fitted to a teacher's marks also weighs the
/// default score, unless it came from `AnswerTrainer::quick`.
///
/// ```
/// let card = edu_protocol::AnswerModel::english().file().card()?;
/// assert!(card.sources[0].credit.contains("SemEval"));
/// # Ok::<(), edu_text_core::model::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnswerModel {
    file: ModelFile,
    weights: Tier,
}

#[derive(Clone, Debug)]
enum Tier {
    Quick(Weights<FEATURES>),
    /// The last feature is the default score.
    Meaning(Weights<{ FEATURES + 1 }>),
}

impl AnswerModel {
    /// The kind and version of the model file.
    pub const FORMAT: Format = Format { kind: "answer-weights", version: 2 };

    /// The embedded quick model, learned from school science and electronics answers.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(AnswerModel, edu_protocol_english::ANSWERS)
    }

    edu_text_core::file_methods!();

    /// Whether it scores without the encoder.
    pub fn is_quick(&self) -> bool {
        matches!(self.weights, Tier::Quick(_))
    }

    pub(super) fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let weights = match file.section("with-meaning") {
            Ok(_) => Tier::Meaning(Weights::read(&file, "with-meaning")?),
            Err(_) => Tier::Quick(Weights::read(&file, "weights")?),
        };
        Ok(Self { weights, file })
    }

    pub(super) fn chances(&self, measured: &Measured) -> Chances {
        let Measured { measures, contradiction, chances, is_certain } = *measured;
        let kept = 1.0 - CONTRADICTION * contradiction;
        match &self.weights {
            _ if is_certain => chances,
            Tier::Quick(weights) => {
                let right = weights.chance(&measures) * kept;
                // Words that differ from the reference's may still mean the same.
                let seen = contradiction.max(0.5);
                Chances { right, partly: 0.0, wrong: (1.0 - right) * seen }
            }
            Tier::Meaning(weights) => {
                chances.with_score(weights.chance(&measured.features()) * kept)
            }
        }
    }
}

/// What an [`AnswerModel`] needs of a response against one reference.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measured {
    measures: [f32; FEATURES],
    contradiction: f32,
    /// By the default models.
    pub chances: Chances,
    is_certain: bool,
}

impl Measured {
    pub fn new(Judged { fit, reading, chances }: &Judged<'_>) -> Self {
        let contradiction = reading.as_ref().map_or(fit.contradiction, |reading| {
            let kinds = [AnswerKind::Contradictory, AnswerKind::WordHeap];
            ramp(kinds.map(|kind| reading.chance(kind)).iter().sum(), [0.6, 1.0])
        });
        let is_certain = fit.certainty.is_some();
        Self { measures: fit.measures, contradiction, chances: *chances, is_certain }
    }

    pub fn features(&self) -> [f32; FEATURES + 1] {
        std::array::from_fn(|at| self.measures.get(at).copied().unwrap_or(self.chances.score()))
    }
}

impl Fit<'_> {
    /// Its score by the embedded quick model, without what is certain.
    pub fn quick_score(&self) -> f32 {
        let Self { measures, contradiction, .. } = *self;
        let unread = Measured {
            measures,
            contradiction,
            chances: Chances::of_right(0.5),
            is_certain: false,
        };
        AnswerModel::english().chances(&unread).score()
    }
}
