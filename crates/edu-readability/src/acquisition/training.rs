use std::collections::BTreeMap;

use edu_text_core::model::{Card, WordTable};
use edu_text_core::{English, Language, OutOfRange};

use super::{Acquisition, AcquisitionModel, USUAL_FAMILIARITY, check_thresholds};
use crate::curve::Deviation;
use crate::role::age;
use crate::stored::{number_bytes, write_model};
use crate::training::statistics::root_mean_square;
use crate::training::word_counts::{Library, WordCounts, totals};
use crate::training::{Cut, HELD_OUT_ERROR, HeldOut, deviation, for_each_piece};
use crate::{Error, LabelledText, Scale};

/// Texts use a word now and then before it is known, as when they teach it.
const EARLY_USE: f64 = 0.02;
/// The standard deviations that are tried, in steps of the scale.
const DEVIATIONS: [f64; 6] = [0.5, 1.0, 1.5, 2.0, 3.0, 4.0];
/// How far, in steps of the scale, a word's mean may be expected to lie from its starting point.
const TRUST_IN_NORMS: f64 = 1.5;
const TRUST_WITHOUT_NORMS: f64 = 6.0;

/// Trains an [`AcquisitionModel`].
///
/// A text of grade t is taken to use a word in proportion to the share of people who know it by
/// then. Each word gets the mean and deviation that make the grades of its texts likeliest, with
/// a prior that keeps a rare word near its starting point.
///
/// ```
/// use edu_readability::{AcquisitionTrainer, LabelledText};
/// use edu_text_core::model::Card;
///
/// let text = |grade| if grade < 6 { "The ball is red." } else { "The perimeter is red." };
/// let texts: Vec<_> = (0..200).map(|i| LabelledText::new(text(1 + i % 10), (1 + i % 10).into())).collect();
/// let model = AcquisitionTrainer::new(&texts).without_norms().train(&Card::named("Ours"))?;
/// assert!(model.word("red").mean < 2.0);
/// assert!((model.word("perimeter").mean - 5.5).abs() <= 0.5);
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct AcquisitionTrainer<'a> {
    texts: &'a [LabelledText],
    known: Vec<(&'a str, Acquisition)>,
    uses_norms: bool,
    fits_words: bool,
    thresholds: (f64, f64),
    language: &'a dyn Language,
}

impl<'a> AcquisitionTrainer<'a> {
    /// A trainer that starts from the vocabulary's ages, so `texts` must have school grades.
    pub fn new(texts: &'a [LabelledText]) -> Self {
        let language = English::embedded();
        Self {
            texts,
            known: Vec::new(),
            uses_norms: true,
            fits_words: true,
            thresholds: (USUAL_FAMILIARITY, 0.9),
            language,
        }
    }

    /// Fits words to the texts alone, on whatever scale they are labelled.
    pub fn without_norms(mut self) -> Self {
        self.uses_norms = false;
        self
    }

    /// Fits no word, and uses the texts only to measure the interval.
    pub fn without_fitting(mut self) -> Self {
        self.fits_words = false;
        self
    }

    /// Fixes when these words are learned, from norms of your own.
    pub fn with_known(mut self, words: impl IntoIterator<Item = (&'a str, Acquisition)>) -> Self {
        self.known.extend(words);
        self
    }

    /// Sets the familiarity r and the coverage s. The defaults are 0.8 and 0.9.
    pub fn with_thresholds(mut self, familiarity: f64, coverage: f64) -> Self {
        self.thresholds = (familiarity, coverage);
        self
    }

    /// Analyses the texts with your own vocabulary or abbreviations. Use the same when grading.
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
    pub fn train(&self, card: &Card) -> Result<AcquisitionModel, Error> {
        check_thresholds(self.thresholds.0, self.thresholds.1)?;
        let is_sound = |(_, word): &(_, Acquisition)| {
            word.mean.abs() <= 1e9 && (0.0..=1e9).contains(&word.deviation)
        };
        OutOfRange::unless(
            self.known.iter().all(is_sound),
            "known",
            "finite, with no negative deviation",
        )?;
        let library = Library::new(self.texts, self.language)?;
        let scale = library.scale;
        let are_grades = scale.lowest() >= 0.0 && scale.highest() <= 18.0;
        OutOfRange::unless(
            are_grades || !self.uses_norms,
            "level",
            "a school grade from 0 to 18, unless you train with no norms",
        )?;

        let (mut held_out, mut errors) = (Vec::new(), Vec::new());
        for fold in 0..library.folds {
            let model = self.build(&library, Some(fold), &deviation(&[], 1, scale), card);
            for text in library.held_out(fold) {
                for_each_piece(&text.document, |piece, cut| {
                    let guess = model.grade(piece);
                    held_out.push(HeldOut {
                        words: piece.prose_word_count(),
                        guess,
                        level: text.level,
                    });
                    errors.extend((cut == Cut::Whole).then_some(guess - text.level));
                })?;
            }
        }
        let mut card = card.clone();
        card.scores.insert(HELD_OUT_ERROR.into(), root_mean_square(errors.into_iter()));
        Ok(self.build(&library, None, &deviation(&held_out, library.sources, scale), &card))
    }

    fn build(
        &self,
        library: &Library<'_>,
        held_out: Option<usize>,
        deviation: &Deviation,
        card: &Card,
    ) -> AcquisitionModel {
        let counts = if self.fits_words { library.count(held_out) } else { BTreeMap::new() };
        let candidates = candidates(&counts, library.scale);
        let fitted = counts
            .iter()
            .map(|(word, counts)| (word.as_str(), self.fit(counts, &candidates, library.scale)));
        let bytes = |Acquisition { mean, deviation }| {
            let [mean, deviation] =
                [mean, deviation].map(|number| u64::from((number as f32).to_bits()));
            (mean | deviation << 32).to_le_bytes()
        };
        let words = WordTable::new(
            self.known.iter().copied().chain(fitted).map(|(word, fit)| (word, bytes(fit))),
        );
        let settings = number_bytes([self.thresholds.0, self.thresholds.1, self.uses_norms.into()]);
        let sections = deviation.sections().into_iter().chain([("settings", settings)]);
        AcquisitionModel::from_file(write_model(
            AcquisitionModel::FORMAT,
            card,
            self.language,
            library.scale,
            &words,
            sections,
        ))
        .expect("the sections were just written")
    }

    fn fit(
        &self,
        counts: &WordCounts,
        candidates: &[(Acquisition, Vec<f64>)],
        scale: Scale,
    ) -> Acquisition {
        let (start, trust) = match self.uses_norms {
            true => (Acquisition::at_age(age(Some(counts.entry)).into()), TRUST_IN_NORMS),
            false => {
                (Acquisition { mean: scale.lowest(), deviation: scale.step() }, TRUST_WITHOUT_NORMS)
            }
        };
        let posterior = |(candidate, log_shares): &(Acquisition, Vec<f64>)| {
            let likelihood: f64 =
                counts.texts.iter().zip(log_shares).map(|(texts, share)| texts * share).sum();
            let moved = (candidate.mean - start.mean) / (trust * scale.step());
            let widened = (candidate.deviation / start.deviation).ln() / 0.5;
            (likelihood - (moved * moved + widened * widened) / 2.0, *candidate)
        };
        candidates
            .iter()
            .map(posterior)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(start, |(_, best)| best)
    }
}

/// A grid of distributions. With each is the log-probability, less a constant, that a text with
/// such a word is of each level.
fn candidates(counts: &BTreeMap<String, WordCounts>, scale: Scale) -> Vec<(Acquisition, Vec<f64>)> {
    let sizes = totals(counts.values().map(|counts| &counts.texts), scale);
    let mut candidates = Vec::new();
    for half_steps in -8..2 * (sizes.len() as i32 + 2) {
        for steps in DEVIATIONS {
            let mean = scale.lowest() + scale.step() * f64::from(half_steps) / 2.0;
            let candidate = Acquisition { mean, deviation: steps * scale.step() };
            let rates: Vec<f64> =
                scale.levels().map(|level| EARLY_USE + candidate.known_at(level)).collect();
            let expected: f64 = rates.iter().zip(&sizes).map(|(rate, size)| rate * size).sum();
            candidates.push((candidate, rates.iter().map(|rate| (rate / expected).ln()).collect()));
        }
    }
    candidates
}

impl std::fmt::Debug for AcquisitionTrainer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("AcquisitionTrainer")
            .field("thresholds", &self.thresholds)
            .finish_non_exhaustive()
    }
}
