use edu_text_core::model::{Card, ModelFile};
use edu_text_core::{English, Language};

use super::GradeModel;
use super::calibration::{Calibration, deviation};
use super::dataset::Dataset;
use super::fit::{self, Problem};
use crate::labelled::scale_of;
use crate::stored::{number_bytes, scale_bytes};
use crate::{LabelledText, TextPair, TrainError};

/// The penalties tried when none is given.
const PENALTIES: [f64; 7] = [0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0];

/// How much a corpus counts in training each of the model's three heads. Its size plays no part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emphasis {
    /// For passages of about 100 words or more.
    pub passage: f64,
    /// For queries, titles and snippets.
    pub fragment: f64,
    /// For a whole sentence or two.
    pub sentence: f64,
}

impl Default for Emphasis {
    fn default() -> Self {
        Self { passage: 1.0, fragment: 1.0, sentence: 1.0 }
    }
}

/// Trains a [`GradeModel`] on labelled text. The result does not depend on chance.
///
/// Each corpus gets an intercept of its own, so the model learns what makes one of its texts
/// harder than another, and not how to tell the corpora apart.
///
/// ```
/// use edu_readability::{Document, GradeTrainer, LabelledText, assess_with};
///
/// let mut texts = Vec::new();
/// for pet in ["cat", "dog", "hen", "pig", "cow", "duck"] {
///     texts.push(LabelledText::new(format!("I see a {pet}. It is big."), 1.0));
///     texts.push(LabelledText::new(format!("Domestication altered the {pet}'s physiology."), 9.0));
/// }
/// let model = GradeTrainer::new().texts(&texts).train()?;
/// assert!(assess_with(&Document::new("I see a fox. It is red.")?, &model)?.grade < 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct GradeTrainer<'a> {
    pub(super) on_scale: Vec<(&'a [LabelledText], Emphasis)>,
    pub(super) ranked: Vec<(&'a [LabelledText], Emphasis)>,
    pub(super) pairs: Vec<(&'a [TextPair], Emphasis)>,
    pub(super) language: &'a dyn Language,
    cefr: &'a [LabelledText],
    calibration: Calibration,
    penalty: Option<f64>,
    card: Card,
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
            calibration: Calibration::default(),
            penalty: None,
            card: Card::named("Readability grade"),
        }
    }

    /// Adds a corpus labelled on the scale that the model will answer in. Texts with no English
    /// are passed over.
    pub fn texts(self, texts: &'a [LabelledText]) -> Self {
        self.texts_with(texts, Emphasis::default())
    }

    /// [`Self::texts`], counting for more or less than other corpora.
    pub fn texts_with(mut self, texts: &'a [LabelledText], emphasis: Emphasis) -> Self {
        self.on_scale.push((texts, emphasis));
        self
    }

    /// Adds a corpus whose labels start from some other zero, with steps of about the same size.
    /// It shapes the weights but not the scale.
    pub fn ranked(mut self, texts: &'a [LabelledText], emphasis: Emphasis) -> Self {
        self.ranked.push((texts, emphasis));
        self
    }

    /// Adds pairs of an easier and a harder text.
    pub fn pairs(mut self, pairs: &'a [TextPair], emphasis: Emphasis) -> Self {
        self.pairs.push((pairs, emphasis));
        self
    }

    /// Also trains a CEFR head, on sentences labelled from 1 (A1) to 6 (C2).
    pub fn cefr(mut self, texts: &'a [LabelledText]) -> Self {
        self.cefr = texts;
        self
    }

    /// Sets how scores are mapped to levels.
    pub fn calibration(mut self, calibration: Calibration) -> Self {
        self.calibration = calibration;
        self
    }

    /// Fixes the ridge penalty on standardised features. By default cross-validation chooses it.
    pub fn penalty(mut self, penalty: f64) -> Self {
        self.penalty = Some(penalty);
        self
    }

    /// Analyses the texts with your own vocabulary or abbreviations. Use the same when grading.
    pub fn language(mut self, language: &'a dyn Language) -> Self {
        self.language = language;
        self
    }

    /// Sets the model's card. Training adds the penalty and the held-out error to its scores.
    pub fn card(mut self, card: Card) -> Self {
        self.card = card;
        self
    }

    /// Trains the model.
    pub fn train(&self) -> Result<GradeModel, TrainError> {
        let is_usable = |penalty: &f64| (1e-9..=1e9).contains(penalty);
        if !self.penalty.iter().all(is_usable) {
            return Err(TrainError::BadOption { option: "penalty", range: "from 1e-9 to 1e9" });
        }
        let dataset = Dataset::measure(self)?;
        let scale = scale_of(dataset.on_scale().map(|text| text.level))?;
        let problem = |fold| Problem::new(&dataset, fold, scale, self.calibration);

        let folds: Vec<Problem> = (0..dataset.folds).map(|fold| problem(Some(fold))).collect();
        let penalties = self.penalty.as_ref().map_or(&PENALTIES[..], std::slice::from_ref);
        let trials = penalties.iter().filter_map(|&penalty| fit::cross_validate(&folds, penalty));
        let best = trials.min_by(|a, b| a.error.total_cmp(&b.error)).ok_or(TrainError::OneLevel)?;
        let (heads, link) = problem(None).solve(best.penalty).ok_or(TrainError::OneLevel)?;
        let deviation = deviation(&best.held_out, scale).ok_or(TrainError::OneLevel)?;
        let cefr = fit::cefr_heads(self.cefr, self.language, &dataset)?;
        let [cefr_passage, cefr_sentence] =
            cefr.map(|heads| heads.map(|head| number_bytes(head.numbers()))).unwrap_or_default();

        let mut card = self.card.clone();
        card.scores.insert("penalty".into(), best.penalty);
        card.scores.insert("RMSE on held-out texts".into(), best.error);
        let [passage, fragment, sentence] = heads.0.map(|head| number_bytes(head.numbers()));
        let sections: [(&str, &[u8]); _] = [
            ("scale", &scale_bytes(scale)),
            ("passage", &passage),
            ("fragment", &fragment),
            ("sentence", &sentence),
            ("link", &number_bytes(link.numbers())),
            ("deviation", &number_bytes(deviation.numbers())),
            ("cefr-passage", &cefr_passage),
            ("cefr-sentence", &cefr_sentence),
        ];
        Ok(GradeModel::from_file(ModelFile::write(GradeModel::FORMAT, &card, &sections))
            .expect("the sections were just written"))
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
