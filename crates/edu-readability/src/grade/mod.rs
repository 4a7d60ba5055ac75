//! The default model: each sentence is scored by its words and its length, and a text by their mean.

mod cefr;
mod cues;
mod phrases;
#[cfg(feature = "multilingual")]
pub(crate) mod portable;
mod scorer;
#[cfg(feature = "train")]
mod training;
mod version1;

use edu_text_core::Cefr;
use edu_text_core::model::{Format, ModelError, ModelFile};
use edu_text_core::support::statistics::logistic;
use scorer::{Scorer, Sums};
#[cfg(feature = "train")]
pub use training::{Calibration, Emphasis, GradeTrainer, WordFeatures};
use version1::Version1;

use crate::curve::Deviation;
use crate::model::{interval, survey_each};
use crate::model_language::ModelLanguage;
use crate::stored::{read_array, read_scale};
use crate::{Error, Estimate, Passage, ReadabilityModel, Reason, Scale, Stretch, Survey};

/// The default [`ReadabilityModel`].
///
/// A sentence's score depends on that sentence alone, and a text's is the mean of its sentences',
/// weighted by their words. So repeating a text leaves its grade as it was.
///
/// ```
/// use edu_readability::{Document, GradeModel, ReadabilityModel};
///
/// let saved = GradeModel::english().file().as_bytes().to_vec();
/// let model = GradeModel::from_bytes(saved)?;
/// let document = Document::new("We fed the ducks. Then we went home.")?;
/// assert!(model.estimate((&document).into())?.grade < 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GradeModel {
    file: ModelFile,
    language: ModelLanguage,
    scale: Scale,
    design: Design,
    deviation: Deviation,
    /// The log-odds that one passage is the harder, for each step between their scores.
    odds_per_step: f64,
}

#[derive(Clone, Debug)]
enum Design {
    Sentences(Box<Scorer>),
    Version1(Box<Version1>),
    #[cfg(feature = "multilingual")]
    Portable(portable::Portable),
}

/// What a model makes of a passage.
struct Score {
    /// The grade before it is bent onto the scale.
    raw: f64,
    grade: f64,
    cefr: Option<Cefr>,
}

impl GradeModel {
    /// The kind and version of a grade model's file.
    pub const FORMAT: Format = Format { kind: "readability-grade", version: 2 };

    /// The embedded model.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(GradeModel, edu_readability_english::GRADE)
    }

    edu_text_core::file_methods!(|file| {
        if file.version() > 1 {
            return Self::from_file(file);
        }
        let design = Version1::read(&file, read_scale(&file)?)?;
        Self::new(file, Design::Version1(design.into()))
    });

    /// The code of the language that it grades. It refuses a document in any other.
    pub fn language(&self) -> &str {
        self.language.code()
    }

    /// The levels that it answers in.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    pub(crate) fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        #[cfg(feature = "multilingual")]
        if file.section(portable::SECTION).is_ok() {
            let design = Design::Portable(portable::Portable::read(&file)?);
            return Self::new(file, design);
        }
        let scorer = Scorer::read(&file, read_scale(&file)?)?;
        Self::new(file, Design::Sentences(scorer.into()))
    }

    fn new(file: ModelFile, design: Design) -> Result<Self, ModelError> {
        let [odds_per_step] = read_array(&file, "pairs")?;
        let (scale, deviation) = (read_scale(&file)?, Deviation::read(&file)?);
        Ok(Self {
            language: ModelLanguage::read(&file),
            file,
            scale,
            design,
            deviation,
            odds_per_step,
        })
    }

    fn score(&self, passage: Passage<'_>) -> Score {
        match &self.design {
            Design::Sentences(scorer) => scorer.score(&scorer.measure(passage)),
            Design::Version1(model) => model.score(passage),
            #[cfg(feature = "multilingual")]
            Design::Portable(model) => model.score(passage),
        }
    }

    fn estimate_from(&self, Score { grade, cefr, .. }: Score, passage: Passage<'_>) -> Estimate {
        let deviation = self.deviation.at(passage.prose_word_count(), grade);
        Estimate { cefr, ..Estimate::normal(grade, deviation, self.scale) }
    }

    /// What the model measures of a passage, for another to learn from.
    #[cfg(feature = "embeddings")]
    pub(crate) fn features(&self, passage: Passage<'_>) -> Vec<f64> {
        match &self.design {
            Design::Sentences(scorer) => scorer.measure(passage).mean_effects().into(),
            Design::Version1(model) => model.features(passage),
            #[cfg(feature = "multilingual")]
            Design::Portable(_) => portable::features(passage).into(),
        }
    }

    /// How many [`Self::features`] there are.
    #[cfg(feature = "embeddings")]
    pub(crate) fn feature_count(&self) -> usize {
        match self.design {
            Design::Sentences(_) => scorer::FACTORS,
            Design::Version1(_) => version1::FEATURES,
            #[cfg(feature = "multilingual")]
            Design::Portable(_) => portable::FEATURES,
        }
    }
}

impl ReadabilityModel for GradeModel {
    fn estimate(&self, passage: Passage<'_>) -> Result<Estimate, Error> {
        self.language.check(passage)?;
        Ok(self.estimate_from(self.score(passage), passage))
    }

    fn reasons(&self, passage: Passage<'_>) -> Vec<Reason> {
        match &self.design {
            Design::Sentences(scorer) => scorer.reasons(&scorer.measure(passage)),
            Design::Version1(model) => model.reasons(passage),
            #[cfg(feature = "multilingual")]
            Design::Portable(model) => model.reasons(passage),
        }
    }

    /// Scores each sentence once, and sums those of each part.
    fn survey(&self, whole: Passage<'_>, parts: &[Passage<'_>]) -> Result<Survey, Error> {
        self.language.check(whole)?;
        let Design::Sentences(scorer) = &self.design else {
            return survey_each(self, whole, parts);
        };
        let (document, first) = (whole.document(), whole.sentence_indices().start);
        let mut scored = vec![None; whole.sentences().len()];
        let mut measure = |part: Passage<'_>| {
            let mut sums = Sums::default();
            for at in part.prose_sentences() {
                let score = || scorer.sentence(part.document(), at);
                let place = scored.get_mut(at.wrapping_sub(first));
                sums += match place.filter(|_| std::ptr::addr_eq(document, part.document())) {
                    Some(place) => *place.get_or_insert_with(score),
                    None => score(),
                };
            }
            sums
        };
        let sums = measure(whole);
        let (whole, reasons) =
            (self.estimate_from(scorer.score(&sums), whole), scorer.reasons(&sums));
        let stretch = |&part: &Passage<'_>| {
            let grade = scorer.score(&measure(part)).grade;
            let deviation = self.deviation.at(part.prose_word_count(), grade);
            Stretch::new(part, grade, interval(grade, deviation, self.scale))
        };
        Ok(Survey { whole, reasons, parts: parts.iter().map(stretch).collect() })
    }

    /// Two passages' errors are much alike, so their order is surer than their grades suggest.
    fn chance_harder(&self, first: Passage<'_>, second: Passage<'_>) -> Result<f64, Error> {
        self.language.check(first).and_then(|()| self.language.check(second))?;
        let steps = self.score(first).raw - self.score(second).raw;
        Ok(logistic(self.odds_per_step * steps))
    }
}

/// Near the ends of the scale a score is bent, and every reason shrinks alike. Largest first.
fn scaled_reasons(
    mut reasons: Vec<Reason>,
    typical: f64,
    bend: impl Fn(f64) -> f64,
) -> Vec<Reason> {
    let moved: f64 = reasons.iter().map(|reason| reason.grades).sum();
    if moved.abs() > 1e-9 {
        let kept = (bend(typical + moved) - bend(typical)) / moved;
        reasons.iter_mut().for_each(|reason| reason.grades *= kept);
    }
    reasons.sort_by(|a, b| b.grades.total_cmp(&a.grades));
    reasons
}
