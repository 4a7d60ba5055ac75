//! Writes fitted heads as a model.

use edu_text_core::model::Card;

use super::dataset::{Dataset, Measurer};
use crate::grade::cues::CUES;
use crate::grade::phrases;
use crate::grade::scorer::{FACTORS, HEADS};
use crate::linear::Linear;
use crate::stored::{number_bytes, write_model};
use crate::training::{ONE_LEVEL, deviation};
use crate::{Error, GradeModel};

/// `findings` are the sections that come from trying the heads. With none, the model is fit only
/// for such trials.
pub(super) fn assemble(
    dataset: &Dataset<'_>,
    heads: &[Linear; 3],
    findings: Vec<(&'static str, Vec<u8>)>,
    card: &Card,
) -> Result<GradeModel, Error> {
    let Measurer { descriptions, phrases, language } = &dataset.measurer;
    let (words, steps) = descriptions.fold(heads);
    let mut sections = findings;
    if sections.is_empty() {
        sections = deviation(&[], 1, dataset.scale).sections();
        sections.push(("pairs", number_bytes([1.0])));
    }
    sections.extend([("word-steps", number_bytes(steps)), (phrases::SECTION, phrases.0.to_vec())]);
    for (name, Linear { typical, weights, means }) in HEADS.into_iter().zip(heads) {
        let of_cues = CUES.iter().flat_map(|cue| cue.knots[1..].iter().map(|_| cue.factor));
        let mut centres = [0.0; FACTORS];
        for (at, factor) in descriptions.factors().chain(of_cues).enumerate() {
            centres[factor as usize] += weights[at] * means[at];
        }
        let numbers = [&[*typical], &centres[..], &weights[descriptions.width()..]];
        sections.push((name, number_bytes(numbers.concat())));
    }
    let file = write_model(GradeModel::FORMAT, card, *language, dataset.scale, &words, sections);
    GradeModel::from_file(file).or(Err(ONE_LEVEL))
}
