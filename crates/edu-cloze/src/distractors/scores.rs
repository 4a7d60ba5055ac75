//! Logistic regressions for the faults that make an item unusable.

use edu_text_core::model::{Format, ModelError, ModelFile};
use edu_text_core::support::read_f32s;
use edu_text_core::support::statistics::logistic;

use super::features::Rows;
use super::item::Freedom;

/// How many times worse a second answer is than an implausible option: in a free gap, and in a
/// given one, which was not chosen for having one answer.
const RISK_WEIGHTS: [f32; 2] = [3.0, 12.0];
/// The most risk: where gaps are chosen freely, where a gap is given, and to make up its number.
const MOST_RISK: [f32; 3] = [0.1, 0.16, 0.4];
/// A vocabulary option within this many nats of the answer has at least this risk.
const LEAST_MARGIN: f32 = 4.0;
const CLOSE_RIVAL_RISK: f32 = 0.17;
/// A grammar option that is this many nats under the answer is as often right as wrong.
const EVEN_MARGIN: f32 = 3.3;
/// How much less tempting each later word of a list of confusions is.
const LATER_CONFUSION: f32 = 0.03;

/// The least chance that an option without the answer's patterns is implausible.
const UNGRAMMATICAL: f32 = 0.7;

/// The chances that a wrong option is faulty.
#[derive(Clone, Copy)]
pub(super) struct Faults {
    /// That it is right too.
    risk: f32,
    /// That it can be ruled out without understanding.
    implausibility: f32,
}

impl Faults {
    /// For a grammar option at some place in its list, which is `margin` nats under the answer.
    pub(super) fn of_confusion(place: usize, margin: f32) -> Self {
        let implausibility = (LATER_CONFUSION * place as f32).min(0.5);
        Self { risk: logistic(f64::from(EVEN_MARGIN - margin)) as f32, implausibility }
    }

    pub(super) fn is_safe(self) -> bool {
        self.risk <= MOST_RISK[1]
    }

    pub(super) fn is_tolerable(self, freedom: Freedom) -> bool {
        self.risk <= if freedom == Freedom::Free { MOST_RISK[0] } else { MOST_RISK[2] }
    }

    /// For an option that lacks a grammar pattern of the answer.
    pub(super) fn ungrammatical(self) -> Self {
        Self { implausibility: self.implausibility.max(UNGRAMMATICAL), ..self }
    }

    pub(super) fn risk_alone(self) -> Self {
        Self { implausibility: 0.0, ..self }
    }

    pub(super) fn cost(self, freedom: Freedom) -> f32 {
        RISK_WEIGHTS[usize::from(freedom == Freedom::Given)] * cost_of(self.risk)
            + cost_of(self.implausibility)
    }
}

/// The negative log of the chance of escaping a fault.
fn cost_of(chance: f32) -> f32 {
    -(1.0 - chance).max(1e-6).ln()
}

/// The embedded weights.
pub(super) struct Scores {
    /// For the fast models alone, and for them with the encoder: the weights for a trivial gap, a
    /// second answer and an implausible option.
    tiers: [[Vec<f32>; 3]; 2],
}

impl Scores {
    pub(super) const FORMAT: Format = Format { kind: "item-scores", version: 1 };
    pub(super) const SECTIONS: [[&'static str; 3]; 2] = [
        ["quick-trivial", "quick-risk", "quick-implausible"],
        ["full-trivial", "full-risk", "full-implausible"],
    ];

    pub(super) fn english() -> &'static Self {
        edu_text_core::embedded!(Scores, edu_cloze_english::ITEM_SCORES)
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let [quick, full] = Self::SECTIONS.map(|names| {
            let [trivial, risk, implausible] = names.map(|name| read_f32s(&file, name));
            Ok::<_, ModelError>([trivial?, risk?, implausible?])
        });
        Ok(Self { tiers: [quick?, full?] })
    }

    /// What a gap costs for its chance of being trivial, and the faults of each candidate.
    pub(super) fn rate(&self, rows: &Rows, has_encoder: bool) -> (f32, Vec<Faults>) {
        let [trivial, risk, implausible] = &self.tiers[usize::from(has_encoder)];
        let dot = |weights: &[f32], row: &[f32]| {
            f64::from(
                edu_lm::ndarray::aview1(&weights[..row.len()]).dot(&edu_lm::ndarray::aview1(row)),
            )
        };
        let chance = |weights: &[f32], row: &[f32]| {
            logistic(dot(weights, &rows.gap) + dot(&weights[rows.gap.len()..], row)) as f32
        };
        let faults = |(row, &margin): (&Vec<f32>, &f32)| {
            let least = if has_encoder && margin < LEAST_MARGIN { CLOSE_RIVAL_RISK } else { 0.0 };
            Faults { risk: chance(risk, row).max(least), implausibility: chance(implausible, row) }
        };
        let faults = rows.candidates.iter().zip(&rows.margins).map(faults);
        (cost_of(chance(trivial, &[])), faults.collect())
    }
}
