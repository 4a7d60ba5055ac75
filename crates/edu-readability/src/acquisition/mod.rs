//! Word acquisition and (r, s) readability, after Kidwell, Lebanon and Collins-Thompson (2009).

#[cfg(feature = "train")]
mod training;

use edu_text_core::model::{Format, ModelError, ModelFile, WordTable};
use edu_text_core::support::as_chunks;
use edu_text_core::{Document, OutOfRange, Vocabulary, Word};
use serde::{Deserialize, Serialize};
#[cfg(feature = "train")]
pub use training::AcquisitionTrainer;

use crate::curve::Deviation;
use crate::distribution::{normal_below, normal_quantile};
use crate::former_words::FormerWords;
use crate::model_language::ModelLanguage;
use crate::role::{age, is_common};
use crate::stored::{read_array, read_scale};
use crate::{Error, Estimate, Passage, ReadabilityModel, Scale};

/// A child of this age is one year short of grade 1.
const AGE_AT_GRADE_ZERO: f64 = 5.5;
/// The norms give no spread. Children differ more over late words, by about this share of the age.
const SPREAD_PER_YEAR: f64 = 0.25;

/// The familiarity r, unless another is asked for.
pub(crate) const USUAL_FAMILIARITY: f64 = 0.8;

/// When people learn a word: a normal distribution over grades.
///
/// ```
/// let perimeter = edu_readability::Acquisition { mean: 7.0, deviation: 1.5 };
/// assert_eq!(perimeter.known_at(7.0), 0.5);
/// assert!((perimeter.level(0.8) - 8.26).abs() < 0.01);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Acquisition {
    /// The grade by which half of people know it. Below 1 for words learned before school.
    pub mean: f64,
    /// The standard deviation, in grades.
    pub deviation: f64,
}

impl Acquisition {
    /// The share of people who know the word at a grade.
    pub fn known_at(self, grade: f64) -> f64 {
        normal_below((grade - self.mean) / self.deviation.max(1e-9))
    }

    /// The grade at which a share `familiarity` of people know the word.
    pub fn level(self, familiarity: f64) -> f64 {
        self.mean + self.deviation * deviations_for(familiarity)
    }

    /// The [age of acquisition](edu_text_core::WordFacts::age_of_acquisition) to give a word in a
    /// vocabulary, so that a share `familiarity` of people know it at `grade`.
    pub fn age_for(grade: f64, familiarity: f64) -> f64 {
        (grade + AGE_AT_GRADE_ZERO) / (1.0 + SPREAD_PER_YEAR * deviations_for(familiarity)).max(0.1)
    }

    pub(crate) fn at_age(age: f64) -> Self {
        Self { mean: age - AGE_AT_GRADE_ZERO, deviation: SPREAD_PER_YEAR * age }
    }

    fn from_bytes(bytes: [u8; 8]) -> Option<Self> {
        let [mean, deviation] =
            [0, 1].map(|i| f64::from(f32::from_le_bytes(as_chunks(&bytes).0[i])));
        (mean.is_finite() && deviation.is_finite()).then_some(Self { mean, deviation })
    }
}

fn deviations_for(familiarity: f64) -> f64 {
    let share = if familiarity.is_nan() { 0.5 } else { familiarity.clamp(1e-9, 1.0 - 1e-9) };
    normal_quantile(share)
}

/// Grades a text by when its words are learned.
///
/// A word is *familiar* at the grade where a share r of people know it. A text is readable at the
/// first grade where a share s of its words, other than names and numbers, is familiar.
///
/// ```
/// use edu_readability::{AcquisitionModel, Document, ReadabilityModel};
///
/// let document = Document::new("The red ants explored the perimeter.")?;
/// let grade = |r, s| AcquisitionModel::english().with_thresholds(r, s)?.estimate((&document).into());
/// assert!(grade(0.8, 1.0)?.grade > grade(0.8, 0.7)?.grade);
/// assert!(grade(0.8, 1.0)?.grade > grade(0.5, 1.0)?.grade);
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AcquisitionModel {
    file: ModelFile,
    language: ModelLanguage,
    scale: Scale,
    fitted: WordTable<8>,
    /// Whether its levels are school grades, which the vocabulary's ages give directly.
    uses_norms: bool,
    familiarity: f64,
    coverage: f64,
    deviation: Deviation,
    /// The ages that a model of version 1 reads.
    former: Option<&'static FormerWords>,
}

impl AcquisitionModel {
    /// The kind and version of an acquisition model's file.
    pub const FORMAT: Format = Format { kind: "readability-acquisition", version: 2 };

    /// The embedded model: the vocabulary's ages of acquisition, with r = 0.8 and s = 0.9.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(AcquisitionModel, edu_readability_english::ACQUISITION)
    }

    edu_text_core::file_methods!(|file| {
        let model = Self::from_file(file)?;
        Ok(Self { former: (model.file.version() == 1).then(FormerWords::embedded), ..model })
    });

    /// The code of the language that it grades. It refuses a document in any other.
    pub fn language(&self) -> &str {
        self.language.code()
    }

    /// The levels that it answers in.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// Its familiarity r and coverage s.
    pub fn thresholds(&self) -> (f64, f64) {
        (self.familiarity, self.coverage)
    }

    /// The same model with another familiarity r and coverage s. Its interval keeps its width.
    ///
    /// # Errors
    ///
    /// Unless both are above 0, `familiarity` is below 1 and `coverage` is at most 1.
    pub fn with_thresholds(&self, familiarity: f64, coverage: f64) -> Result<Self, Error> {
        check_thresholds(familiarity, coverage)?;
        Ok(Self { familiarity, coverage, ..self.clone() })
    }

    /// When a word is learned. One that the model has never met is taken to be learned late.
    pub fn word(&self, word: &str) -> Acquisition {
        let entry = Vocabulary::english().get(word);
        let age = self.former.map_or_else(|| age(entry), |former| former.of_embedded(entry).age);
        self.resolve(self.fitted.get_word(word), age)
    }

    /// A model with no words of its own reads the ages in the vocabulary of any language.
    pub(crate) fn check_fitted_language(&self, passage: Passage<'_>) -> Result<(), Error> {
        let [(_, pilots), _] = self.fitted.sections();
        if pilots.is_empty() && self.former.is_none() {
            Ok(())
        } else {
            self.language.check(passage)
        }
    }

    /// When a word of `document` is learned.
    #[inline]
    pub(crate) fn of(&self, word: &Word, document: &Document<'_>) -> Acquisition {
        let entry = word.entry();
        let age = self.former.map_or_else(|| age(Some(entry)), |it| it.of(word, document).age);
        self.resolve(self.fitted.get(entry), age)
    }

    #[inline]
    fn resolve(&self, fitted: Option<[u8; 8]>, age: f32) -> Acquisition {
        fitted.and_then(Acquisition::from_bytes).unwrap_or_else(|| {
            let norms = Acquisition::at_age(age.into());
            if self.uses_norms {
                return norms;
            }
            // On another scale, the norms are stretched to reach from one end of it to the other.
            let (own, grades) = (self.scale, Scale::GRADES);
            let stretch = (own.highest() - own.lowest()) / (grades.highest() - grades.lowest());
            Acquisition {
                mean: own.lowest() + stretch * (norms.mean - grades.lowest()),
                deviation: stretch * norms.deviation,
            }
        })
    }

    fn grade(&self, passage: Passage<'_>) -> f64 {
        let reach = deviations_for(self.familiarity);
        let words = passage.prose_words().filter(|word| is_common(word));
        let words = words.map(|word| self.of(word, passage.document()));
        let mut levels: Vec<f64> = words.map(|word| word.mean + reach * word.deviation).collect();
        let needed = (self.coverage * levels.len() as f64 - 1e-9).ceil() as usize;
        match needed.checked_sub(1) {
            Some(last) => {
                let level = *levels.select_nth_unstable_by(last, f64::total_cmp).1;
                let ceiling = if self.former.is_some() { f64::MAX } else { self.scale.ceiling() };
                level.clamp(self.scale.lowest(), ceiling)
            }
            None => self.scale.lowest(),
        }
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let [familiarity, coverage, uses_norms] = read_array(&file, "settings")?;
        check_thresholds(familiarity, coverage).or(Err(ModelError::Malformed("settings")))?;
        let (scale, fitted, deviation) =
            (read_scale(&file)?, WordTable::read(&file)?, Deviation::read(&file)?);
        Ok(Self {
            language: ModelLanguage::read(&file),
            file,
            scale,
            fitted,
            uses_norms: uses_norms != 0.0,
            familiarity,
            coverage,
            deviation,
            former: None,
        })
    }
}

fn check_thresholds(familiarity: f64, coverage: f64) -> Result<(), Error> {
    OutOfRange::unless(
        familiarity > 0.0 && familiarity < 1.0,
        "familiarity",
        "above 0 and below 1",
    )?;
    Ok(OutOfRange::unless(coverage > 0.0 && coverage <= 1.0, "coverage", "above 0 and at most 1")?)
}

impl ReadabilityModel for AcquisitionModel {
    fn estimate(&self, passage: Passage<'_>) -> Result<Estimate, Error> {
        self.language.check(passage)?;
        let grade = self.grade(passage);
        Ok(Estimate::normal(
            grade,
            self.deviation.at(passage.prose_word_count(), grade),
            self.scale,
        ))
    }
}
