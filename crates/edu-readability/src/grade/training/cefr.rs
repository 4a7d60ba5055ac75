//! The CEFR heads, which learn from labelled sentences.

use edu_text_core::OutOfRange;
use edu_text_core::support::ridge::Ridge;

use super::Calibration;
use super::dataset::{Dataset, rows};
use super::rows::{Row, add_centred, means};
use crate::grade::heads::Linear;
use crate::training::statistics::{mean, spread};
use crate::training::{Cut, ONE_LEVEL, check_count};
use crate::{Error, LabelledText};

const PENALTY: f64 = 0.03;

/// The head for sentences.
pub(super) fn fit(texts: &[LabelledText], dataset: &Dataset<'_>) -> Result<Linear, Error> {
    let mut measured = Vec::new();
    for text in texts {
        OutOfRange::unless((1.0..=6.0).contains(&text.level), "cefr", "labelled from 1 to 6")?;
        measured.extend(dataset.whole(&text.text)?.map(|whole| (whole.features, text.level)));
    }
    check_count(measured.len())?;
    let rows: Vec<Row> = measured.iter().map(|(features, level)| (&features[..], *level)).collect();
    let factors = dataset.descriptions.penalty_factors(&rows);
    let mut ridge = Ridge::new(factors.len());
    add_centred(&mut ridge, &rows, 1.0);
    let weights = ridge.solve(|i| PENALTY * factors[i]).ok_or(ONE_LEVEL)?;
    let mut head = Linear { typical: 0.0, weights, means: means(&rows) };
    Calibration::WholeScale.fit(&mut head, &rows, Cut::Sentence);
    Ok(head)
}

/// How to stretch the head for passages: by what factor, from what score and to what score.
///
/// A learner must follow most of a passage, so its level is that of its harder sentences and not
/// their mean. Passages are scaled to the hardest of the sentences sampled from each.
pub(super) fn stretch_for_passages(head: &Linear, dataset: &Dataset<'_>) -> [f64; 3] {
    let hardest = |cut| -> Vec<f64> {
        let score = |row: &Row| head.score(row.0.iter().copied());
        dataset
            .on_scale()
            .map(|text| rows([text], cut).iter().map(score).fold(f64::MIN, f64::max))
            .collect()
    };
    let (passages, sentences) = (hardest(Cut::Whole), hardest(Cut::Sentence));
    [spread(&sentences) / spread(&passages), mean(&passages), mean(&sentences)]
}
