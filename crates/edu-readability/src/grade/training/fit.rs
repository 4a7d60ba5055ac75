//! Fits a head by ridge regression, with no negative weight on any cue.

use edu_text_core::support::ridge::Ridge;
use edu_text_core::support::statistics::dot;

use super::Calibration;
use super::dataset::{Corpus, Dataset, Text};
use crate::grade::cues::{CUES, SEGMENTS, WORD_CUES};
use crate::grade::scorer::{CEFR, FRAGMENT, unfloored};
use crate::linear::Linear;
use crate::training::rows::{Row, add_centred};
use crate::training::statistics::spread;

/// The penalty under which pairs are sorted into those that are far enough apart and the rest.
const USUAL_PENALTY: f64 = 0.01;
const PAIR_ROUNDS: usize = 4;
/// A fragment's sentence is taken to have at least this many words.
const SHORTEST_FRAGMENT: u8 = 14;
/// A penalty that keeps a weight at zero.
const UNUSED: f64 = 1e15;

/// One head's regression, but for the texts on its scale, which change from fold to fold.
pub(super) struct Problem<'d> {
    dataset: &'d Dataset<'d>,
    head: usize,
    calibration: Calibration,
    on_scale: &'d [Corpus<Text<'d>>],
    /// The rows of the ranked texts and of the pairs.
    others: Ridge,
    penalty_factors: Vec<f64>,
}

/// A [`Problem`] with its texts on the scale, less those of one fold or none.
pub(super) struct Fold<'p> {
    problem: &'p Problem<'p>,
    ridge: Ridge,
    rows: Vec<(Row<'p>, f64)>,
}

impl<'d> Problem<'d> {
    pub fn new(dataset: &'d Dataset<'d>, head: usize, calibration: Calibration) -> Self {
        let on_scale = if head == CEFR { dataset.cefr.as_slice() } else { &dataset.on_scale };
        let texts = on_scale.iter().flat_map(|corpus| &corpus.items);
        let rows: Vec<Row> = texts.map(|text| (&text.features[..], text.labelled.level)).collect();
        let mut penalty_factors = dataset.measurer.descriptions.penalty_factors(&rows);
        if head == FRAGMENT {
            let factors = penalty_factors.iter_mut().rev().zip(seen_in_fragments().rev());
            factors.filter(|(_, is_seen)| !is_seen).for_each(|(factor, _)| *factor = UNUSED);
        }
        // Other corpora are labelled in steps of the grade's scale.
        let grades: Vec<f64> = dataset.texts().map(|text| text.labelled.level).collect();
        let step = spread(&rows.iter().map(|row| row.1).collect::<Vec<_>>()) / spread(&grades);

        let mut ranked = Ridge::new(penalty_factors.len());
        for corpus in &dataset.ranked {
            let row = |text: &'d Text| (&text.features[..], step * text.labelled.level);
            let rows: Vec<Row> = corpus.items.iter().map(row).collect();
            add_centred(&mut ranked, &rows, corpus.weights[head]);
        }
        let others = ranked.clone();
        let mut problem = Self { dataset, head, calibration, on_scale, others, penalty_factors };

        // A pair that is already its gap apart has nothing to teach: a squared hinge loss.
        let pairs = || dataset.pairs.iter().filter(|pairs| pairs.weights[head] > 0.0);
        let mut weights = vec![0.0; problem.penalty_factors.len()];
        for round in 0..pairs().count().min(1) * PAIR_ROUNDS {
            if round > 0 {
                weights = problem.fold(None).weights(USUAL_PENALTY).unwrap_or(weights);
            }
            let mut ridge = ranked.clone();
            for corpus in pairs() {
                let weight = corpus.weights[head] / corpus.items.len() as f64;
                for pair in &corpus.items {
                    if dot(&weights, &pair.difference) <= step * pair.gap {
                        ridge.add(&pair.difference, step * pair.gap, weight);
                    }
                }
            }
            problem.others = ridge;
        }
        problem
    }

    pub fn fold(&self, held_out: Option<usize>) -> Fold<'_> {
        let (mut ridge, mut weighted) = (self.others.clone(), Vec::new());
        for corpus in self.on_scale {
            let kept = corpus.items.iter().filter(|it| held_out.is_none() || it.fold != held_out);
            let rows: Vec<Row> = kept.map(|text| (&text.features[..], self.target(text))).collect();
            add_centred(&mut ridge, &rows, corpus.weights[self.head]);
            let weight = corpus.weights[self.head].max(1e-9) / rows.len() as f64;
            weighted.extend(rows.into_iter().map(|row| (row, weight)));
        }
        Fold { problem: self, ridge, rows: weighted }
    }

    fn target(&self, text: &Text<'_>) -> f64 {
        let level = text.labelled.level;
        if self.head == CEFR { level } else { unfloored(level, self.dataset.scale) }
    }
}

impl Fold<'_> {
    pub fn solve(&self, penalty: f64) -> Option<Linear> {
        Some(self.problem.calibration.fit(self.weights(penalty)?, &self.rows))
    }

    fn weights(&self, penalty: f64) -> Option<Vec<f64>> {
        let factors = &self.problem.penalty_factors;
        self.ridge.solve_with_nonnegative(SEGMENTS, |i| penalty * factors[i])
    }
}

/// For each segment, whether a fragment shows it. A fragment's length says only that its sentence
/// is no shorter, and its hardest word may be in the part that is missing.
fn seen_in_fragments() -> impl DoubleEndedIterator<Item = bool> {
    CUES.iter().enumerate().flat_map(|(at, cue)| {
        let starts = cue.knots[..cue.knots.len() - 1].iter();
        starts.map(move |&start| at < WORD_CUES || (at == WORD_CUES && start >= SHORTEST_FRAGMENT))
    })
}
