//! Logistic regressions for the faults that make an item unusable.

use edu_lm::ndarray::aview1;
use edu_text_core::model::{Format, ModelError, ModelFile};
use edu_text_core::support::read_f32s;
use edu_text_core::support::statistics::logistic;

use super::features::Rows;
use super::item::Freedom;
use super::judge::Verdict;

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

/// The least chance that a doubted option is implausible.
const DOUBTED: f32 = 0.7;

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

    /// For an option that lacks a grammar pattern of the answer, or that the judge has not read.
    pub(super) fn doubted(self) -> Self {
        Self { implausibility: self.implausibility.max(DOUBTED), ..self }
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
    /// For each fault: a constant, and the weights of the full tier's log-odds and of the judge's.
    blends: [[f32; 3]; 3],
}

impl Scores {
    pub(super) const FORMAT: Format = Format { kind: "item-scores", version: 1 };
    pub(super) const SECTIONS: [[&'static str; 3]; 3] = [
        ["quick-trivial", "quick-risk", "quick-implausible"],
        ["full-trivial", "full-risk", "full-implausible"],
        ["blend-trivial", "blend-risk", "blend-implausible"],
    ];

    pub(super) fn english() -> &'static Self {
        edu_text_core::embedded!(Scores, edu_cloze_english::ITEM_SCORES)
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let [quick, full, blends] = Self::SECTIONS.map(|names| {
            let [trivial, risk, implausible] = names.map(|name| read_f32s(&file, name));
            Ok::<_, ModelError>([trivial?, risk?, implausible?])
        });
        let blends =
            blends?.map(|own| std::array::from_fn(|at| own.get(at).copied().unwrap_or(0.0)));
        Ok(Self { tiers: [quick?, full?], blends })
    }

    /// What a gap costs for its chance of being trivial, and the faults of each candidate. Those
    /// that a verdict leaves out come last.
    pub(super) fn rate(
        &self,
        rows: &Rows,
        has_encoder: bool,
        verdict: Option<&Verdict>,
    ) -> (f32, Vec<Faults>) {
        let chance = |fault: usize, row: &[f32], judged: Option<f32>| {
            let (of_gap, of_row) =
                self.tiers[usize::from(has_encoder)][fault].split_at(rows.gap.len());
            let own = aview1(of_gap).dot(&aview1(&rows.gap))
                + aview1(&of_row[..row.len()]).dot(&aview1(row));
            let [constant, own_weight, judged_weight] = self.blends[fault];
            let odds = judged.map_or(own, |it| constant + own_weight * own + judged_weight * it);
            logistic(odds.into()) as f32
        };
        let faults = |(at, (row, &margin)): (usize, (&Vec<f32>, &f32))| {
            let judged = verdict.and_then(|it| *it.options.get(at)?);
            let [risk, implausibility] =
                [0, 1].map(|nth| chance(1 + nth, row, judged.map(|it| it[nth])));
            let least = if has_encoder && margin < LEAST_MARGIN { CLOSE_RIVAL_RISK } else { 0.0 };
            let faults = Faults { risk: risk.max(least), implausibility };
            if verdict.is_some() && judged.is_none() { faults.doubted() } else { faults }
        };
        let faults = rows.candidates.iter().zip(&rows.margins).enumerate().map(faults);
        (cost_of(chance(0, &[], verdict.and_then(|it| it.trivial))), faults.collect())
    }
}
