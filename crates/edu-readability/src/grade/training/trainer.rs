use edu_text_core::model::Card;
use edu_text_core::{English, Language, OutOfRange};

use super::dataset::{self, Dataset};
use super::fit::{self, Problem};
use super::rows::PENALTIES;
use super::word_features::Descriptions;
use super::{Calibration, WordFeatures, cefr};
use crate::grade::phrases::{self, Phrases};
use crate::grade::{CEFR_HEADS, HEADS};
use crate::stored::{number_bytes, write_model};
use crate::training::{ONE_LEVEL, deviation, scale_of};
use crate::{Error, GradeModel, LabelledText, TextPair};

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
    pub(super) language: &'a dyn Language,
    cefr: &'a [LabelledText],
    word_features: Vec<&'a WordFeatures<'a>>,
    background: &'a [&'a str],
    borrows_from_embedded: bool,
    pub(super) calibration: Calibration,
    pub(super) pooling: f64,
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
            word_features: Vec::new(),
            background: &[],
            borrows_from_embedded: true,
            calibration: Calibration::default(),
            pooling: 0.0,
            penalty: None,
        }
    }

    /// Adds a corpus labelled on the scale that the model will answer in. Texts with no English
    /// are passed over.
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

    /// Adds pairs of an easier and a harder text.
    pub fn with_pairs(mut self, pairs: &'a [TextPair], emphasis: Emphasis) -> Self {
        self.pairs.push((pairs, emphasis));
        self
    }

    /// Also trains a CEFR head, on sentences labelled from 1 (A1) to 6 (C2).
    pub fn with_cefr(mut self, texts: &'a [LabelledText]) -> Self {
        self.cefr = texts;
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

    /// Lets the differences between corpora on the scale count too, with this weight against 1
    /// for those within them. It evens out the corpora's errors, at the risk of learning their
    /// topics. The default is 0.
    pub fn with_pooling(mut self, weight: f64) -> Self {
        self.pooling = weight;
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

    /// Analyses the texts with your own vocabulary or abbreviations. Use the same when grading.
    pub fn with_language(mut self, language: &'a dyn Language) -> Self {
        self.language = language;
        self
    }

    /// Trains the model.
    /// It adds the penalty and the held-out error to the scores of `card`.
    pub fn train(&self, card: &Card) -> Result<GradeModel, Error> {
        OutOfRange::unless(
            self.penalty.is_none_or(|penalty| (1e-9..=1e9).contains(&penalty)),
            "penalty",
            "from 1e-9 to 1e9",
        )?;
        OutOfRange::check("pooling", self.pooling, 0.0..=1e6)?;
        let borrowed =
            self.borrows_from_embedded.then(|| WordFeatures::from_model(GradeModel::english()));
        let word_features: Vec<_> =
            self.word_features.iter().copied().chain(borrowed.iter().flatten()).collect();
        let descriptions = Descriptions::new(self.language.vocabulary(), &word_features)?;
        let phrases = match self.borrows_from_embedded {
            true => GradeModel::english().phrases.clone(),
            false => Phrases::count(self.background, self.language)?,
        };
        let dataset = Dataset::measure(self, descriptions, phrases)?;
        let scale = scale_of(dataset.on_scale().map(|text| text.level))?;

        let folds: Vec<_> =
            (0..dataset.folds).map(|fold| Problem::new(self, &dataset, Some(fold))).collect();
        let penalties = self.penalty.as_ref().map_or(&PENALTIES[..], std::slice::from_ref);
        let trials =
            penalties.iter().filter_map(|&penalty| fit::cross_validate(&folds, penalty, scale));
        let best = trials.min_by(|a, b| a.error.total_cmp(&b.error)).ok_or(ONE_LEVEL)?;
        let mut heads = Problem::new(self, &dataset, None).solve(best.penalty).ok_or(ONE_LEVEL)?;
        let mut sections = vec![(
            "pairs",
            number_bytes([fit::odds_per_step(
                &dataset,
                &fit::with_keyword_head(heads.clone(), scale),
                &best,
            )]),
        )];
        sections.extend(deviation(&best.held_out, dataset.sources, scale).sections());
        sections.push((phrases::SECTION, dataset.phrases.0.to_vec()));

        let cefr = (!self.cefr.is_empty()).then(|| cefr::fit(self.cefr, &dataset)).transpose()?;
        let stretch = cefr.as_ref().map(|head| cefr::stretch_for_passages(head, &dataset));
        heads.extend(cefr);
        let words = dataset.descriptions.fold(&mut heads);
        if let Some(([factor, from, to], for_sentences)) = stretch.zip(heads.last()) {
            let mut for_passages = for_sentences.clone();
            for_passages.stretch(factor, from, to);
            sections
                .extend(CEFR_HEADS.into_iter().zip([for_passages.bytes(), for_sentences.bytes()]));
        }
        heads.truncate(dataset::CUTS.len());
        let heads = fit::with_keyword_head(heads, scale);
        sections.extend(HEADS.into_iter().zip(heads.iter().map(|head| head.bytes())));

        let mut card = card.clone();
        card.scores.insert("penalty".into(), best.penalty);
        card.scores.insert(crate::training::HELD_OUT_ERROR.into(), best.error);
        GradeModel::from_file(write_model(GradeModel::FORMAT, &card, scale, &words, sections))
            .or(Err(ONE_LEVEL))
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
