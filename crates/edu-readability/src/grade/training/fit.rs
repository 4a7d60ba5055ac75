//! Fits the heads by ridge regression, and scores them on texts held out.

use edu_text_core::support::ridge::Ridge;

use super::GradeTrainer;
use super::dataset::{CUTS, Dataset, MeasuredText, rows};
use super::rows::{add_centred, means};
use crate::acquisition::USUAL_FAMILIARITY;
use crate::grade::features::LATE_AGE;
use crate::grade::heads::{Linear, onto_scale};
use crate::training::statistics::{mean, root_mean_square};
use crate::training::{Cut, HeldOut};
use crate::{Acquisition, Scale};

/// Each text is compared with this many others when no pairs are given.
const PARTNERS: usize = 3;

/// The regressions for all three heads, with one fold held out or none.
pub(super) struct Problem<'d> {
    trainer: &'d GradeTrainer<'d>,
    dataset: &'d Dataset<'d>,
    held_out: Option<usize>,
    ridges: [Ridge; 3],
    penalty_factors: Vec<f64>,
}

impl<'d> Problem<'d> {
    pub fn new(
        trainer: &'d GradeTrainer<'d>,
        dataset: &'d Dataset<'d>,
        held_out: Option<usize>,
    ) -> Self {
        let is_kept = |text: &&MeasuredText| held_out.is_none() || text.fold != held_out;
        let passages = rows(dataset.on_scale().filter(is_kept), Cut::Whole);
        let penalty_factors = dataset.descriptions.penalty_factors(&passages);
        let mut ridges = std::array::from_fn(|head| {
            let weights = dataset.texts.iter().map(|corpus| corpus.weights[head]);
            let total: f64 =
                weights.chain(dataset.pairs.iter().map(|pairs| pairs.weights[head])).sum();
            let share = |weights: [f64; 3]| weights[head] / total.max(f64::MIN_POSITIVE);

            let mut ridge = Ridge::new(penalty_factors.len());
            for corpus in &dataset.texts {
                add_centred(
                    &mut ridge,
                    &rows(corpus.items.iter().filter(is_kept), CUTS[head]),
                    share(corpus.weights),
                );
            }
            for pairs in dataset.pairs.iter().filter(|pairs| pairs.weights[head] > 0.0) {
                for pair in &pairs.items {
                    let difference =
                        pair.harder.features.iter().zip(&pair.easier.features).map(|(h, e)| h - e);
                    ridge.add(
                        &difference.collect::<Vec<_>>(),
                        pair.gap,
                        share(pairs.weights) / pairs.items.len() as f64,
                    );
                }
            }
            ridge
        });
        let [for_passages, ..]: &mut [Ridge; 3] = &mut ridges;
        add_centred(for_passages, &passages, trainer.pooling);
        Self { trainer, dataset, held_out, ridges, penalty_factors }
    }

    /// The three trained heads.
    pub fn solve(&self, penalty: f64) -> Option<Vec<Linear>> {
        let head = |(ridge, cut): (&Ridge, Cut)| {
            let rows = rows(self.dataset.on_scale().filter(|text| text.fold != self.held_out), cut);
            let weights = ridge.solve(|i| penalty * self.penalty_factors[i])?;
            let mut head = Linear { typical: 0.0, weights, means: means(&rows) };
            self.trainer.calibration.fit(&mut head, &rows, cut);
            Some(head)
        };
        self.ridges.iter().zip(CUTS).map(head).collect()
    }
}

/// Adds the head for a few words with no sentence around them, such as a query or a title.
///
/// Passages teach nothing about those: beside prose, any run of bare nouns looks like a textbook.
/// In school grades, they get the grade at which their hardest words are known.
pub(super) fn with_keyword_head(mut heads: Vec<Linear>, scale: Scale) -> Vec<Linear> {
    let mut head = heads[1].clone();
    if scale == Scale::GRADES {
        let known_at = |age| Acquisition::at_age(age).level(USUAL_FAMILIARITY);
        let per_year = known_at(1.0) - known_at(0.0);
        head.weights.fill(0.0);
        head.weights[LATE_AGE] = per_year;
        head.means[LATE_AGE] = (head.typical - known_at(0.0)) / per_year;
    }
    heads.push(head);
    heads
}

/// How one penalty did on held-out texts.
pub(super) struct Trial {
    pub penalty: f64,
    /// Root mean squared error on whole texts.
    pub error: f64,
    /// Guesses at every length.
    pub held_out: Vec<HeldOut>,
    /// The score and level of each whole text.
    wholes: Vec<[f64; 2]>,
}

pub(super) fn cross_validate(folds: &[Problem<'_>], penalty: f64, scale: Scale) -> Option<Trial> {
    let (mut held_out, mut wholes) = (Vec::new(), Vec::new());
    for fold in folds {
        let heads = with_keyword_head(fold.solve(penalty)?, scale);
        for text in fold.dataset.on_scale().filter(|text| text.fold == fold.held_out) {
            wholes.push([text.examples[0].score(&heads), text.level]);
            held_out.extend(text.examples.iter().map(|example| HeldOut {
                words: example.words,
                guess: onto_scale(example.score(&heads), scale),
                level: text.level,
            }));
        }
    }
    let error = root_mean_square(
        wholes.iter().map(|&[score, level]| onto_scale(score, scale).min(scale.highest()) - level),
    );
    Some(Trial { penalty, error, held_out, wholes })
}

/// The slope that makes a logistic curve of score differences the chance of being harder. It is
/// fitted to the pairs if there are any, and otherwise to held-out texts of different levels.
pub(super) fn odds_per_step(dataset: &Dataset<'_>, heads: &[Linear], trial: &Trial) -> f64 {
    let pairs = dataset.pairs.iter().flat_map(|pairs| &pairs.items).filter(|pair| pair.gap != 0.0);
    let mut margins: Vec<f64> = pairs
        .map(|pair| (pair.harder.score(heads) - pair.easier.score(heads)) * pair.gap.signum())
        .collect();
    if margins.is_empty() {
        for partner in 1..=PARTNERS {
            let others =
                trial.wholes.iter().cycle().skip(trial.wholes.len() * partner / (PARTNERS + 1) + 1);
            let differing = trial.wholes.iter().zip(others).filter(|(a, b)| a[1] != b[1]);
            margins.extend(differing.map(|(a, b)| (a[0] - b[0]) * (a[1] - b[1]).signum()));
        }
    }
    // One pair in the wrong order keeps the slope finite when all the others are right.
    let usual = mean(&margins.iter().map(|margin| margin.abs()).collect::<Vec<_>>()).max(1e-9);
    margins.push(-usual);
    let (mut low, mut high) = (0.0, 100.0 / usual);
    for _ in 0..40 {
        let slope = f64::midpoint(low, high);
        let gradient: f64 =
            margins.iter().map(|margin| margin / (1.0 + (slope * margin).exp())).sum();
        *(if gradient > 0.0 { &mut low } else { &mut high }) = slope;
    }
    low
}
