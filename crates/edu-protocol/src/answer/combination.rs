//! Weighs the adapter's reading with the fast tier's score.

use edu_text_core::model::{Format, ModelError, ModelFile};

use super::comparison::Chances;
use super::fit::Fit;
use super::meaning::Reading;
use super::statement::Statement;
use crate::AnswerKind;
use crate::weights::Weights;
use crate::words::ramp;

const OF_RIGHT: usize = 10;
const OF_PART: usize = 4;
/// The words over which a response comes to be long. The adapter is best on short ones.
const LONG_RESPONSE: [f32; 2] = [8.0, 24.0];
/// The same for a question, of which the adapter sees only the end.
const LONG_QUESTION: [f32; 2] = [15.0, 35.0];
/// What a response that leaves out a whole point keeps of its chance of being right, and the
/// share of the rest that goes to its being partly right. Few marked answers are of this kind.
const KEPT_BY_PART: f32 = 0.3;
const SURELY_PART: f32 = 0.9;
/// The same for two things that have changed places around the same words.
const KEPT_BY_SWAP: f32 = 0.3;
/// The quick score's own share in the chance of being right. It steadies that on new subjects.
const QUICK_SHARE: f32 = 0.2;

/// Logistic regressions from an [`AnswerAdapter`](crate::AnswerAdapter)'s reading and the fast
/// tier's score to the chances that a response is right, and partly right.
///
/// ```
/// let card = edu_protocol::Combination::english().file().card()?;
/// assert!(card.sources[0].credit.contains("SemEval"));
/// # Ok::<(), edu_text_core::model::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Combination {
    file: ModelFile,
    right: Weights<OF_RIGHT>,
    /// Among responses that are not right.
    partly: Weights<OF_PART>,
}

impl Combination {
    /// The kind and version of the model file.
    pub const FORMAT: Format = Format { kind: "answer-combination", version: 1 };

    /// The embedded weights, fitted to questions that the embedded adapter never saw.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(Combination, edu_protocol_english::ANSWER_COMBINATION)
    }

    edu_text_core::file_methods!();

    pub(super) fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        Ok(Self {
            right: Weights::read(&file, "right")?,
            partly: Weights::read(&file, "partly")?,
            file,
        })
    }

    pub(super) fn chances(&self, asked: &Statement, fit: &Fit<'_>, reading: &Reading) -> Chances {
        let Evidence { of_right, of_part, quick_score } = Evidence::new(asked, fit, reading);
        let right = (1.0 - QUICK_SHARE) * self.right.chance(&of_right) + QUICK_SHARE * quick_score;
        let right = right * if fit.is_swapped { KEPT_BY_SWAP } else { 1.0 };
        let (right, of_rest) = match fit.is_part {
            true => (KEPT_BY_PART * right, SURELY_PART),
            false => (right, self.partly.chance(&of_part)),
        };
        let partly = (1.0 - right) * of_rest;
        Chances { right, partly, wrong: 1.0 - right - partly }
    }
}

/// What the combination weighs. Their order and meaning are part of its format.
pub(super) struct Evidence {
    pub of_right: [f32; OF_RIGHT],
    pub of_part: [f32; OF_PART],
    quick_score: f32,
}

impl Evidence {
    pub fn new(asked: &Statement, fit: &Fit<'_>, reading: &Reading) -> Self {
        let log_odds = |chance: f32| {
            let chance = chance.clamp(0.003, 0.997);
            (chance / (1.0 - chance)).ln() / 4.0
        };
        let right = reading.chance(AnswerKind::Right);
        let part = reading.chance(AnswerKind::Partial) / (1.0 - right).max(1e-6);
        let against =
            reading.chance(AnswerKind::Contradictory) + reading.chance(AnswerKind::WordHeap);
        let worst_piece = reading.faults[1].iter().map(|it| it.1).fold(0.0, f32::max);
        let meaning = log_odds(right);
        let quick_score = fit.quick_score();
        let quick = log_odds(quick_score);
        let words = |statement: &Statement| statement.sequence.len() as f32;
        let (said, wanted) = (words(&fit.response.statement), words(&fit.reference.statement));
        let (long, unseen) = (ramp(said, LONG_RESPONSE), ramp(words(asked), LONG_QUESTION));
        let (short, [coverage, overlap, ..]) = (1.0 - long, fit.measures);
        Self {
            of_right: [
                short * meaning,
                long * meaning,
                unseen * meaning,
                short * quick,
                long * quick,
                unseen * quick,
                long,
                ramp(against, [0.8, 1.0]),
                short * worst_piece,
                coverage,
            ],
            of_part: [log_odds(part), overlap, (said / wanted).ln().clamp(-2.0, 1.0), worst_piece],
            quick_score,
        }
    }
}
