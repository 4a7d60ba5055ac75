//! What a model's answers on its texts say: the best penalty, the interval, the odds of a pair and
//! the CEFR cuts.

use std::collections::BTreeMap;

use edu_text_core::Document;
use edu_text_core::support::statistics::dot;

use super::dataset::{Dataset, Text};
use super::fit::Fold;
use crate::curve::Curve;
use crate::grade::Design;
use crate::grade::scorer::floored;
use crate::linear::Linear;
use crate::training::statistics::{mean, quantile, root_mean_square};
use crate::training::{Cut, HeldOut, ONE_LEVEL, for_each_piece};
use crate::{Error, GradeModel, Passage};

/// Each text is compared with this many others when no pairs are given.
const PARTNERS: usize = 3;
/// This many texts of one group and level are joined, to see how long texts fare.
const JOINED_TEXTS: usize = 5;
/// Pieces of texts stand in for short ones, unless this share of the texts have so few words.
const ENOUGH_SHORT: (f64, f64) = (0.02, 15.0);

/// How one penalty did.
pub(super) struct Trial {
    pub penalty: f64,
    /// The head of each fold.
    pub heads: Vec<Linear>,
    pub error: f64,
    /// The score and level of each text.
    scores: Vec<[f64; 2]>,
}

impl Trial {
    pub fn run(dataset: &Dataset<'_>, folds: &[Fold<'_>], penalty: f64) -> Option<Self> {
        let heads: Vec<Linear> = folds.iter().map(|it| it.solve(penalty)).collect::<Option<_>>()?;
        let score = |text: &Text<'_>| {
            [
                heads[text.fold.unwrap_or(0)].score(text.features.iter().copied()),
                text.labelled.level,
            ]
        };
        let (scores, scale) = (dataset.texts().map(score).collect::<Vec<_>>(), dataset.scale);
        let error = root_mean_square(scores.iter().map(|&[score, level]| {
            let on_scale = |level: f64| level.clamp(scale.lowest(), scale.highest());
            on_scale(floored(score, scale)) - on_scale(level)
        }));
        Some(Self { penalty, heads, error, scores })
    }

    /// The slope that makes a logistic curve of score differences the chance of being harder. It is
    /// fitted to the first corpus of pairs, or else to held-out texts of different levels.
    pub fn odds_per_step(&self, dataset: &Dataset<'_>, head: &Linear) -> f64 {
        let pairs = dataset.pairs.iter().take(1).flat_map(|pairs| &pairs.items);
        let mut margins: Vec<f64> = (pairs.filter(|pair| pair.gap > 0.0))
            .map(|pair| dot(&head.weights, &pair.difference))
            .collect();
        for partner in 1..=if margins.is_empty() { PARTNERS } else { 0 } {
            let skipped = self.scores.len() * partner / (PARTNERS + 1) + 1;
            let others = self.scores.iter().cycle().skip(skipped);
            let differing = self.scores.iter().zip(others).filter(|(a, b)| a[1] != b[1]);
            margins.extend(differing.map(|(a, b)| (a[0] - b[0]) * (a[1] - b[1]).signum()));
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
}

/// Each fold's model's guesses at its own texts, and at shorter and longer ones made from them.
pub(super) fn guesses(dataset: &Dataset<'_>, models: &[GradeModel]) -> Result<Vec<HeldOut>, Error> {
    let texts: Vec<&Text> = dataset.texts().collect();
    let length = |text: &&Text<'_>| text.labelled.text.split_whitespace().count() as f64;
    let shortest = quantile(&mut texts.iter().map(length).collect::<Vec<_>>(), ENOUGH_SHORT.0);
    let longest_piece = if shortest <= ENOUGH_SHORT.1 { 0.0 } else { shortest };

    let mut guesses = Vec::new();
    let mut guess = |passage: Passage<'_>, text: &Text<'_>| {
        guesses.push(HeldOut {
            words: passage.prose_word_count(),
            guess: models[text.fold.unwrap_or(0)].score(passage).grade,
            level: text.labelled.level.max(dataset.scale.lowest()),
        });
    };
    let language = dataset.measurer.language;
    for text in &texts {
        for_each_piece(&Document::with_language(&text.labelled.text, language)?, |piece, cut| {
            if cut == Cut::Whole || (piece.prose_word_count() as f64) < longest_piece {
                guess(piece, text);
            }
        })?;
    }
    let runs = texts.chunk_by(|a, b| {
        let (a, b) = (a.labelled, b.labelled);
        a.group.is_some() && a.group == b.group && a.level == b.level
    });
    for batch in runs.flat_map(|run| run.chunks_exact(JOINED_TEXTS)) {
        let parts: Vec<&str> = batch.iter().map(|text| text.labelled.text.as_str()).collect();
        if let Ok(joined) = Document::with_language(&parts.join("\n\n"), language) {
            guess((&joined).into(), batch[0]);
        }
    }
    Ok(guesses)
}

/// Takes cuts between CEFR labels to cuts between `model`'s scores, through the mean score of each
/// half level. So the easiest and hardest levels are given as often as they are due.
pub(super) fn cefr_cuts(
    dataset: &Dataset<'_>,
    model: &GradeModel,
    cuts: [f64; 5],
) -> Result<[f64; 5], Error> {
    let Design::Sentences(scorer) = &model.design else { return Ok(cuts) };
    let mut by_half = BTreeMap::<u8, Vec<f64>>::new();
    for text in dataset.cefr.iter().flat_map(|corpus| &corpus.items) {
        let document = Document::with_language(&text.labelled.text, dataset.measurer.language)?;
        let score = scorer.measure((&document).into()).cefr_score();
        by_half.entry((2.0 * text.labelled.level).round() as u8).or_default().push(score);
    }
    let mut highest = f64::MIN;
    let knots = by_half.iter().map(|(&half, scores)| {
        highest = highest.max(mean(scores));
        [f64::from(half) / 2.0, highest]
    });
    let knots: Vec<_> = knots.collect();
    let (Some(&[first, _]), Some(&[last, _])) = (knots.first(), knots.last()) else {
        return Ok(cuts);
    };
    let curve = Curve::new(knots).ok_or(ONE_LEVEL)?;
    // Beyond the labels, a level is taken to be one unit of score.
    Ok(cuts.map(|cut| curve.at(cut) + cut - cut.clamp(first, last)))
}
