//! Fits the heads by ridge regression, and scores them on texts held out.

use edu_text_core::Language;
use edu_text_core::ridge::Ridge;

use super::calibration::{Calibration, HeldOut, covariance, mean};
use super::curve::Curve;
use super::dataset::{Dataset, MeasuredText};
use super::examples::Example;
use super::heads::{Form, Heads, Linear};
use crate::labelled::FEWEST_TEXTS;
use crate::{LabelledText, Scale, TrainError};

const CEFR_PENALTY: f64 = 0.03;

/// Features, and their level.
type Row<'d> = (&'d [f64], f64);

/// The regressions for all three heads, with one fold held out or none.
pub(super) struct Problem<'d> {
    dataset: &'d Dataset,
    held_out: Option<usize>,
    scale: Scale,
    calibration: Calibration,
    ridges: [Ridge; 3],
    variances: Vec<f64>,
}

impl<'d> Problem<'d> {
    pub fn new(
        dataset: &'d Dataset,
        held_out: Option<usize>,
        scale: Scale,
        calibration: Calibration,
    ) -> Self {
        let is_kept = |text: &&MeasuredText| held_out.is_none() || text.fold != held_out;
        let variances = variances(&rows(dataset.on_scale().filter(is_kept), Form::Passage));
        let ridges = Form::ALL.map(|form| {
            let weights = (dataset.corpora.iter().map(|corpus| corpus.weights))
                .chain(dataset.pairs.iter().map(|pairs| pairs.weights));
            let total: f64 = weights.map(|weights| weights[form as usize]).sum();
            let share = |weights: [f64; 3]| weights[form as usize] / total.max(f64::MIN_POSITIVE);

            let mut ridge = Ridge::new(variances.len());
            for corpus in &dataset.corpora {
                add_centred(
                    &mut ridge,
                    &rows(corpus.texts.iter().filter(is_kept), form),
                    share(corpus.weights),
                );
            }
            for pairs in &dataset.pairs {
                for (difference, gap) in &pairs.differences {
                    ridge.add(
                        difference,
                        *gap,
                        share(pairs.weights) / pairs.differences.len() as f64,
                    );
                }
            }
            ridge
        });
        Self { dataset, held_out, scale, calibration, ridges, variances }
    }

    pub fn solve(&self, penalty: f64) -> Option<(Heads, Curve)> {
        let kept = || self.dataset.on_scale().filter(|text| text.fold != self.held_out);
        let [passage, fragment, sentence] = Form::ALL.map(|form| {
            let weights = self.ridges[form as usize].solve(|i| penalty * self.variances[i])?;
            let mut head = Linear { weights, intercept: 0.0 };
            self.calibration.fit_head(&mut head, &rows(kept(), form));
            Some(head)
        });
        let heads = Heads([passage?, fragment?, sentence?]);
        let score = |whole: &Example| heads.score(&whole.features, whole.shares);
        let (scores, levels) = kept().map(|text| (score(&text.examples[0]), text.level)).unzip();
        let link = self.calibration.link(scores, levels, self.scale)?;
        Some((heads, link))
    }
}

/// How one penalty did on held-out texts.
pub(super) struct Trial {
    pub penalty: f64,
    /// Root mean squared error on whole texts.
    pub error: f64,
    /// Guesses at every length.
    pub held_out: Vec<HeldOut>,
}

pub(super) fn cross_validate(folds: &[Problem<'_>], penalty: f64) -> Option<Trial> {
    let (mut held_out, mut squares) = (Vec::new(), Vec::new());
    for fold in folds {
        let (heads, link) = fold.solve(penalty)?;
        for text in fold.dataset.on_scale().filter(|text| text.fold == fold.held_out) {
            let guess = |example: &Example| link.at(heads.score(&example.features, example.shares));
            squares.push((guess(&text.examples[0]).min(fold.scale.highest()) - text.level).powi(2));
            held_out.extend(text.examples.iter().map(|example| HeldOut {
                words: example.words,
                guess: guess(example),
                level: text.level,
            }));
        }
    }
    Some(Trial { penalty, error: mean(&squares).sqrt(), held_out })
}

/// The heads for passages and for sentences, or `None` if there are no labelled sentences.
pub(super) fn cefr_heads(
    texts: &[LabelledText],
    language: &dyn Language,
    dataset: &Dataset,
) -> Result<Option<[Linear; 2]>, TrainError> {
    if texts.is_empty() {
        return Ok(None);
    }
    let mut measured = Vec::new();
    for text in texts {
        if !(1.0..=6.0).contains(&text.level) {
            return Err(TrainError::BadOption { option: "cefr", range: "labelled from 1 to 6" });
        }
        measured.extend(
            Example::whole(&text.text, language)?.map(|whole| (whole.features, text.level)),
        );
    }
    if measured.len() < FEWEST_TEXTS {
        return Err(TrainError::TooFewTexts { needed: FEWEST_TEXTS, found: measured.len() });
    }
    let rows: Vec<Row> = measured.iter().map(|(features, level)| (&features[..], *level)).collect();
    let variances = variances(&rows);
    let mut ridge = Ridge::new(variances.len());
    add_centred(&mut ridge, &rows, 1.0);
    let weights = ridge.solve(|i| CEFR_PENALTY * variances[i]).ok_or(TrainError::OneLevel)?;
    let mut head = Linear { weights, intercept: 0.0 };
    Calibration::WholeScale.fit_head(&mut head, &rows);

    // A learner must follow most of a passage, so its level is that of its harder sentences and
    // not their mean. Passages are scaled to the hardest of the sentences sampled from each.
    let hardest = |form| -> Vec<f64> {
        let of_text = |text| {
            self::rows([text].into_iter(), form)
                .iter()
                .map(|row| head.score(row.0))
                .fold(f64::MIN, f64::max)
        };
        dataset.on_scale().map(of_text).collect()
    };
    let (passages, sentences) = (hardest(Form::Passage), hardest(Form::Sentence));
    let spread = |scores: &[f64]| covariance(scores, scores).sqrt().max(1e-9);
    let mut for_passages = head.clone();
    for_passages.stretch(spread(&sentences) / spread(&passages), mean(&passages), mean(&sentences));
    Ok(Some([for_passages, head]))
}

fn rows<'d>(texts: impl Iterator<Item = &'d MeasuredText>, form: Form) -> Vec<Row<'d>> {
    let taught = |text: &'d MeasuredText| {
        let examples = text.examples.iter().filter(move |example| example.teaches == Some(form));
        examples.map(|example| (&example.features[..], text.level))
    };
    texts.flat_map(taught).collect()
}

fn column(rows: &[Row<'_>], feature: usize) -> Vec<f64> {
    rows.iter().map(|(features, _)| features[feature]).collect()
}

/// A small floor keeps a feature that barely varies in training from getting a huge weight.
fn variances(rows: &[Row<'_>]) -> Vec<f64> {
    let features = rows.first().map_or(0, |(features, _)| features.len());
    let variance = |column: Vec<f64>| covariance(&column, &column) + 1e-4;
    (0..features).map(|feature| variance(column(rows, feature))).collect()
}

/// Adds rows less their means, which is the same as giving them an intercept of their own.
fn add_centred(ridge: &mut Ridge, rows: &[Row<'_>], weight: f64) {
    let Some((first, _)) = rows.first().filter(|_| weight > 0.0) else { return };
    let means: Vec<f64> = (0..first.len()).map(|feature| mean(&column(rows, feature))).collect();
    let mean_level = rows.iter().map(|(_, level)| level).sum::<f64>() / rows.len() as f64;
    let mut centred = means.clone();
    for (features, level) in rows {
        for ((slot, value), mean) in centred.iter_mut().zip(*features).zip(&means) {
            *slot = value - mean;
        }
        ridge.add(&centred, level - mean_level, weight / rows.len() as f64);
    }
}
