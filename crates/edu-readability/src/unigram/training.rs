use std::collections::BTreeMap;

use edu_text_core::model::{Card, WordTable};
use edu_text_core::{English, Language, OutOfRange, WordFlags, is_fit_for_children};

use super::{Evidence, STEPS_PER_NAT, Tempering, UnigramModel};
use crate::stored::{number_bytes, write_model};
use crate::training::statistics::root_mean_square;
use crate::training::word_counts::{Library, WordCounts, totals};
use crate::training::{Cut, HELD_OUT_ERROR, for_each_piece};
use crate::{Error, LabelledText, Scale};

/// A word in only one text says more about that text than about its level.
const FEWEST_TEXTS_WITH_WORD: f64 = 1.5;
const DISTINCTIVE_WORDS: usize = 100;
const POWERS: [f64; 4] = [0.0, 0.25, 0.5, 0.75];
const SHARPNESSES: [f64; 10] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.5, 7.0, 12.0];

/// Trains a [`UnigramModel`]. How far to trust the words is set by cross-validation.
///
/// ```
/// use edu_readability::{LabelledText, UnigramTrainer};
/// use edu_text_core::model::Card;
///
/// let mut texts = vec![LabelledText::new("The red ball is big.", 1.0); 5];
/// texts.extend(vec![LabelledText::new("The perimeter is measured.", 8.0); 5]);
/// let model = UnigramTrainer::new(&texts).train(&Card::named("Ours"))?;
/// assert!(model.distinctive_words(8.0).contains(&"perimeter".to_owned()));
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct UnigramTrainer<'a> {
    texts: &'a [LabelledText],
    bandwidth: f64,
    background: f64,
    language: &'a dyn Language,
}

impl<'a> UnigramTrainer<'a> {
    /// A trainer for these texts. Those with no English are skipped.
    pub fn new(texts: &'a [LabelledText]) -> Self {
        Self { texts, bandwidth: 1.5, background: 0.1, language: English::embedded() }
    }

    /// Sets the width, in levels, of the Gaussian kernel that blends neighbours. The default is 1.5.
    pub fn with_bandwidth(mut self, levels: f64) -> Self {
        self.bandwidth = levels;
        self
    }

    /// Sets the share of each distribution that comes from all levels alike. The default is 0.1.
    pub fn with_background(mut self, share: f64) -> Self {
        self.background = share;
        self
    }

    /// Analyses the texts with your own vocabulary or abbreviations.
    pub fn with_language(mut self, language: &'a dyn Language) -> Self {
        self.language = language;
        self
    }

    /// Trains the model.
    /// It adds the held-out error to the scores of `card`.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or the texts are too few or all of one level.
    pub fn train(&self, card: &Card) -> Result<UnigramModel, Error> {
        OutOfRange::check("bandwidth", self.bandwidth, 0.01..=100.0)?;
        OutOfRange::check("background", self.background, 0.001..=1.0)?;
        let library = Library::new(self.texts, self.language)?;
        let scale = library.scale;

        let mut held_out: Vec<(Evidence, f64, Cut)> = Vec::new();
        for fold in 0..library.folds {
            let untempered = Tempering { sharpness: 1.0, power: 1.0 };
            let model = self.build(library.count(Some(fold)), scale, untempered, card);
            for text in library.held_out(fold) {
                for_each_piece(&text.document, |piece, cut| {
                    held_out.push((model.evidence(piece), text.level, cut))
                })?;
            }
        }
        let surprise = |tempering: &Tempering| -> f64 {
            let of_piece = |(evidence, level, _): &(Evidence, f64, Cut)| {
                let near = |(other, p): (f64, f64)| {
                    p * (1.0 - (other - level).abs() / scale.step()).max(0.0)
                };
                -evidence.posterior(*tempering, scale).iter().map(near).sum::<f64>().max(1e-9).ln()
            };
            held_out.iter().map(of_piece).sum()
        };
        let choices = POWERS
            .iter()
            .flat_map(|&power| SHARPNESSES.map(|sharpness| Tempering { sharpness, power }));
        let scored = choices.map(|tempering| (surprise(&tempering), tempering));
        let (_, tempering) = scored.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are choices");

        let wholes = held_out.iter().filter(|(.., cut)| *cut == Cut::Whole);
        let error = root_mean_square(
            wholes.map(|(evidence, level, _)| evidence.posterior(tempering, scale).mean() - level),
        );
        let mut card = card.clone();
        card.scores.insert(HELD_OUT_ERROR.into(), error);
        Ok(self.build(library.count(None), scale, tempering, &card))
    }

    fn build(
        &self,
        mut counts: BTreeMap<String, WordCounts>,
        scale: Scale,
        tempering: Tempering,
        card: &Card,
    ) -> UnigramModel {
        counts.retain(|_, counts| counts.texts.iter().sum::<f64>() >= FEWEST_TEXTS_WITH_WORD);
        let totals = totals(counts.values().map(|counts| &counts.uses), scale);
        let blends: Vec<Vec<f64>> =
            (0..totals.len()).map(|level| self.blend(level, &totals)).collect();
        let smoothed = |counts: &WordCounts| -> Vec<f64> {
            blends
                .iter()
                .map(|blend| blend.iter().zip(&counts.uses).map(|(share, uses)| share * uses).sum())
                .collect()
        };
        let probabilities: Vec<Vec<f64>> = counts.values().map(smoothed).collect();

        let costs = probabilities.iter().flatten().map(|p| (-p.ln() * STEPS_PER_NAT).round() as u8);
        let distinctive: Vec<String> =
            (0..totals.len()).map(|level| distinctive(&counts, &probabilities, level)).collect();
        let sections = [
            ("costs", costs.collect()),
            ("distinctive", distinctive.join("\n").into_bytes()),
            ("tempering", number_bytes([tempering.sharpness, tempering.power])),
        ];
        let rows = WordTable::new(counts.keys().zip((0_u32..).map(u32::to_le_bytes)));
        UnigramModel::from_file(write_model(
            UnigramModel::FORMAT,
            card,
            self.language,
            scale,
            &rows,
            sections,
        ))
        .expect("the sections were just written")
    }

    /// What one use at each level adds to a word's probability at `level`.
    fn blend(&self, level: usize, totals: &[f64]) -> Vec<f64> {
        let distance = |other: usize| (other.abs_diff(level) as f64 / self.bandwidth).powi(2) / 2.0;
        let filled = || (0..totals.len()).filter(|&other| totals[other] > 0.0);
        // Measured from the nearest level that has text, so that the kernel cannot vanish.
        let nearest = filled().map(distance).fold(f64::MAX, f64::min);
        let kernel = |other| (nearest - distance(other)).exp();
        let (kernel_sum, count) = (filled().map(kernel).sum::<f64>(), filled().count() as f64);
        let share =
            |other| (1.0 - self.background) * kernel(other) / kernel_sum + self.background / count;
        totals
            .iter()
            .enumerate()
            .map(|(other, &total)| if total > 0.0 { share(other) / total } else { 0.0 })
            .collect()
    }
}

/// The content words with the greatest part in a level's divergence from the mean of all levels.
fn distinctive(
    counts: &BTreeMap<String, WordCounts>,
    probabilities: &[Vec<f64>],
    level: usize,
) -> String {
    let mut scored = Vec::new();
    for ((word, counts), by_level) in counts.iter().zip(probabilities) {
        let (here, usual) = (by_level[level], by_level.iter().sum::<f64>() / by_level.len() as f64);
        if here > usual
            && !counts.entry.is(WordFlags::FUNCTION)
            && counts.entry.is(WordFlags::DICTIONARY)
        {
            scored.push((here * (here / usual).ln() - (here - usual), word.as_str()));
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let fit = scored.into_iter().map(|(_, word)| word).filter(|word| is_fit_for_children(word));
    fit.take(DISTINCTIVE_WORDS).collect::<Vec<_>>().join(" ")
}

impl std::fmt::Debug for UnigramTrainer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("UnigramTrainer").field("bandwidth", &self.bandwidth).finish_non_exhaustive()
    }
}
