use edu_text_core::model::Card;
use edu_text_core::{English, Language, OutOfRange};

use super::assembly::assemble;
use super::dataset::{Dataset, Measurer};
use super::fit::Problem;
use super::trials::{Trial, cefr_cuts, guesses};
use super::word_features::Descriptions;
use super::{Calibration, WordFeatures};
use crate::curve::{Curve, Deviation};
use crate::grade::phrases::Phrases;
use crate::grade::scorer::{CEFR, FRAGMENT, SENTENCE};
use crate::grade::{Design, cefr};
use crate::linear::Linear;
use crate::model_language::ENGLISH;
use crate::stored::number_bytes;
use crate::training::rows::PENALTIES;
use crate::training::{HELD_OUT_ERROR, ONE_LEVEL, deviation};
use crate::{Error, GradeModel, LabelledText, Scale, TextPair};

/// How much a corpus counts in training each of the model's three heads. Its size plays no part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emphasis {
    /// For whole sentences, and so for prose.
    pub sentence: f64,
    /// For sentences that lack a beginning or an end, as titles and snippets do.
    pub fragment: f64,
    /// For the CEFR level, against 1 for the texts of [`GradeTrainer::with_cefr`]. Only ranked
    /// texts and pairs can count here.
    pub cefr: f64,
}

impl Default for Emphasis {
    fn default() -> Self {
        Self { sentence: 1.0, fragment: 1.0, cefr: 0.0 }
    }
}

/// Trains a [`GradeModel`] on labelled text. The result does not depend on chance.
///
/// Each corpus gets an intercept of its own, so the model learns what makes one of its texts
/// harder than another, and not how to tell the corpora apart.
///
/// ```
/// use edu_readability::{Document, GradeTrainer, LabelledText, assess_with};
/// use edu_text_core::model::Card;
///
/// let mut texts = Vec::new();
/// for pet in ["cat", "dog", "hen", "pig", "cow", "duck"] {
///     texts.push(LabelledText::new(format!("I see a {pet}. It is big."), 1.0));
///     texts.push(LabelledText::new(format!("Domestication altered the {pet}'s physiology."), 9.0));
/// }
/// let model = GradeTrainer::new().with_texts(&texts).train(&Card::named("Ours"))?;
/// assert!(assess_with(&Document::new("I see a fox. It is red.")?, &model)?.grade < 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct GradeTrainer<'a> {
    pub(super) on_scale: Vec<(&'a [LabelledText], Emphasis)>,
    pub(super) ranked: Vec<(&'a [LabelledText], Emphasis)>,
    pub(super) pairs: Vec<(&'a [TextPair], Emphasis)>,
    pub(super) cefr: &'a [LabelledText],
    pub(super) scale: Option<Scale>,
    language: &'a dyn Language,
    cefr_cuts: [f64; 5],
    word_features: Vec<&'a WordFeatures<'a>>,
    background: &'a [&'a str],
    borrows_from_embedded: bool,
    calibration: Calibration,
    label_error: &'a [[f64; 2]],
    penalty: Option<f64>,
}

impl<'a> GradeTrainer<'a> {
    /// A trainer with no texts yet.
    pub fn new() -> Self {
        Self {
            on_scale: Vec::new(),
            ranked: Vec::new(),
            pairs: Vec::new(),
            language: English::embedded(),
            cefr: &[],
            scale: None,
            cefr_cuts: [1.5, 2.5, 3.5, 4.5, 5.5],
            word_features: Vec::new(),
            background: &[],
            borrows_from_embedded: true,
            calibration: Calibration::default(),
            label_error: &[],
            penalty: None,
        }
    }

    /// Adds a corpus labelled on the scale that the model will answer in. Texts with no English
    /// are skipped.
    pub fn with_texts(self, texts: &'a [LabelledText]) -> Self {
        self.with_weighted_texts(texts, Emphasis::default())
    }

    /// [`Self::with_texts`], counting for more or less than other corpora.
    pub fn with_weighted_texts(mut self, texts: &'a [LabelledText], emphasis: Emphasis) -> Self {
        self.on_scale.push((texts, emphasis));
        self
    }

    /// Adds a corpus whose labels start from some other zero, with steps of about the same size.
    /// It shapes the weights but not the scale.
    pub fn with_ranked_texts(mut self, texts: &'a [LabelledText], emphasis: Emphasis) -> Self {
        self.ranked.push((texts, emphasis));
        self
    }

    /// Adds pairs of an easier and a harder text, to be kept at least their gap apart. The first
    /// such corpus also calibrates [`chance_harder`](crate::ReadabilityModel::chance_harder).
    pub fn with_pairs(mut self, pairs: &'a [TextPair], emphasis: Emphasis) -> Self {
        self.pairs.push((pairs, emphasis));
        self
    }

    /// Also trains a CEFR head, on texts labelled from 1 (A1) to 6 (C2).
    pub fn with_cefr(mut self, texts: &'a [LabelledText]) -> Self {
        self.cefr = texts;
        self
    }

    /// Sets the CEFR labels at which A2, B1, B2, C1 and C2 begin, for labels that run low or high.
    /// The default is halfway between levels: 1.5 to 5.5.
    pub fn with_cefr_cuts(mut self, cuts: [f64; 5]) -> Self {
        self.cefr_cuts = cuts;
        self
    }

    /// Also learns from these features of words, such as their embeddings.
    pub fn with_word_features(mut self, features: &'a WordFeatures<'a>) -> Self {
        self.word_features.push(features);
        self
    }

    /// Takes nothing from the embedded model, whose word scores and common phrases are otherwise
    /// among the features. Common phrases are counted in `background`, some plain text.
    pub fn with_own_background(mut self, background: &'a [&'a str]) -> Self {
        self.background = background;
        self.borrows_from_embedded = false;
        self
    }

    /// Sets the levels that the model answers in. By default they span the labels.
    pub fn with_scale(mut self, scale: Scale) -> Self {
        self.scale = Some(scale);
        self
    }

    /// Widens the interval for the labels' own error. Each item is a level, and the standard
    /// deviation of labels there; levels must rise, and those between are interpolated.
    pub fn with_label_error(mut self, by_level: &'a [[f64; 2]]) -> Self {
        self.label_error = by_level;
        self
    }

    /// Sets how scores are mapped to levels.
    pub fn with_calibration(mut self, calibration: Calibration) -> Self {
        self.calibration = calibration;
        self
    }

    /// Fixes the ridge penalty on standardised features. By default cross-validation chooses it.
    pub fn with_penalty(mut self, penalty: f64) -> Self {
        self.penalty = Some(penalty);
        self
    }

    /// Analyses the texts in another language, or with your own vocabulary or abbreviations. Use the
    /// same when grading.
    pub fn with_language(mut self, language: &'a dyn Language) -> Self {
        self.language = language;
        self
    }

    /// Trains the model.
    /// It adds the penalty and the held-out error to the scores of `card`.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or the texts are too few or all of one level.
    pub fn train(&self, card: &Card) -> Result<GradeModel, Error> {
        OutOfRange::unless(
            self.penalty.is_none_or(|penalty| (1e-9..=1e9).contains(&penalty)),
            "penalty",
            "from 1e-9 to 1e9",
        )?;
        let is_sound = |numbers: &[f64]| numbers.iter().all(|number| number.abs() <= 1e9);
        let (cuts, of_labels) = (self.cefr_cuts, Curve::new(self.label_error.to_vec()));
        OutOfRange::unless(is_sound(&cuts) && cuts.is_sorted(), "cefr_cuts", "finite and rising")?;
        OutOfRange::unless(
            is_sound(self.label_error.as_flattened())
                && of_labels.is_some() != self.label_error.is_empty(),
            "label_error",
            "finite, with rising levels",
        )?;
        let dataset = Dataset::measure(self, self.measurer()?)?;
        let [sentence, fragment] =
            [SENTENCE, FRAGMENT].map(|head| Problem::new(&dataset, head, self.calibration));

        let folds: Vec<_> = (0..dataset.folds).map(|fold| sentence.fold(Some(fold))).collect();
        let penalties = self.penalty.as_ref().map_or(&PENALTIES[..], std::slice::from_ref);
        let trials = penalties.iter().filter_map(|&it| Trial::run(&dataset, &folds, it));
        let best = trials.min_by(|a, b| a.error.total_cmp(&b.error)).ok_or(ONE_LEVEL)?;
        let solve =
            |problem: &Problem, fold| problem.fold(fold).solve(best.penalty).ok_or(ONE_LEVEL);

        let zeros = vec![0.0; best.heads[0].weights.len()];
        let no_head = Linear { typical: 0.0, weights: zeros.clone(), means: zeros };
        let mut models = Vec::new();
        for (fold, head) in best.heads.iter().enumerate() {
            let heads = [head.clone(), solve(&fragment, Some(fold))?, no_head.clone()];
            models.push(assemble(&dataset, &heads, Vec::new(), card)?);
        }
        let measured = deviation(&guesses(&dataset, &models)?, dataset.sources, dataset.scale);

        let cefr =
            dataset.cefr.as_ref().map(|_| Problem::new(&dataset, CEFR, Calibration::LeastError));
        let cefr = cefr.map_or(Ok(no_head), |problem| solve(&problem, None))?;
        let heads = [solve(&sentence, None)?, solve(&fragment, None)?, cefr];
        let odds_per_step = best.odds_per_step(&dataset, &heads[SENTENCE]);
        let mut card = card.clone();
        card.scores.insert("penalty".into(), best.penalty);
        card.scores.insert(HELD_OUT_ERROR.into(), best.error);
        let uncut = assemble(&dataset, &heads, Vec::new(), &card)?;
        let mut findings = Deviation { of_labels, ..measured }.sections();
        findings.push(("pairs", number_bytes([odds_per_step])));
        if dataset.cefr.is_some() {
            findings.push((cefr::SECTION, number_bytes(cefr_cuts(&dataset, &uncut, cuts)?)));
        }
        assemble(&dataset, &heads, findings, &card)
    }

    fn measurer(&self) -> Result<Measurer<'a>, Error> {
        let borrows = self.borrows_from_embedded && self.language.code() == ENGLISH;
        let embedded = borrows.then(|| &GradeModel::english().design);
        let (borrowed, phrases) = match embedded {
            Some(Design::Sentences(it)) => (Some(WordFeatures::from_model(it)), it.phrases.clone()),
            _ => (None, Phrases::count(self.background, self.language)?),
        };
        let word_features: Vec<_> =
            self.word_features.iter().copied().chain(borrowed.iter().flatten()).collect();
        let descriptions = Descriptions::new(self.language.vocabulary(), &word_features)?;
        Ok(Measurer { descriptions, phrases, language: self.language })
    }
}

impl Default for GradeTrainer<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for GradeTrainer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("GradeTrainer")
            .field("calibration", &self.calibration)
            .finish_non_exhaustive()
    }
}
