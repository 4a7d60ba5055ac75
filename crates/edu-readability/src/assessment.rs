use edu_text_core::{Cefr, Document};
use serde::{Deserialize, Serialize};

use crate::model::checked_estimate;
use crate::model_language::{check_readable, is_english};
use crate::{
    Counts, Distribution, Error, Estimate, Formulas, GradeModel, Passage, ReadabilityModel,
};

/// How hard a text is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assessment {
    /// The school grade, from 1. Grade 13 is the first year of college; above it, read "13+".
    pub grade: f64,
    /// The grades between which the true one lies four times in five. Wider on short text.
    pub interval: [f64; 2],
    /// The level for a second-language reader, if the model gives one. The default does.
    pub cefr: Option<Cefr>,
    /// The chance of each grade.
    pub distribution: Distribution,
    /// What the formulas are computed from.
    pub counts: Counts,
    /// The classic formulas.
    pub formulas: Formulas,
}

/// Grades English text with the embedded model.
///
/// ```
/// let assessment = edu_readability::assess("Bees visit flowers to collect nectar and pollen.")?;
/// let [low, high] = assessment.interval;
/// assert!(low <= assessment.grade && assessment.grade <= high);
/// # Ok::<(), edu_readability::Error>(())
/// ```
///
/// # Errors
///
/// If the text is too long, is empty or is not English.
pub fn assess(text: &str) -> Result<Assessment, Error> {
    assess_in(&Document::new(text)?)
}

/// [`assess`], for a text that is analysed already.
///
/// # Errors
///
/// If the passage has no English prose.
pub fn assess_in<'d>(passage: impl Into<Passage<'d>>) -> Result<Assessment, Error> {
    assess_with(passage, GradeModel::english())
}

/// Grades a text that is analysed already, with any model.
///
/// ```
/// use edu_readability::{Document, GradeModel, assess_with};
/// use edu_text_core::{Abbreviation, English};
///
/// let english = English::new().with_abbreviation("Cllr", Abbreviation::Leading);
/// let document = Document::with_language("We wrote to Cllr. Webb.", &english)?;
/// assert_eq!(assess_with(&document, GradeModel::english())?.counts.sentences, 1);
/// # Ok::<(), edu_readability::Error>(())
/// ```
///
/// # Errors
///
/// If the passage has no English prose, or the model fails or returns NaN.
pub fn assess_with<'d>(
    passage: impl Into<Passage<'d>>,
    model: &dyn ReadabilityModel,
) -> Result<Assessment, Error> {
    let passage = passage.into();
    check_readable(passage)?;
    Assessment::new(checked_estimate(model, passage)?, passage)
}

impl Assessment {
    pub(crate) fn new(estimate: Estimate, passage: Passage<'_>) -> Result<Self, Error> {
        if !is_english(passage) {
            return Err(Error::EnglishFormulas(passage.document().language().name()));
        }
        let Estimate { grade, interval, cefr, distribution } = estimate;
        let counts = Counts::of(passage);
        Ok(Self { grade, interval, cefr, distribution, formulas: Formulas::of(&counts)?, counts })
    }
}

/// The probability that the first of two sentences or passages is the harder, by the embedded model.
///
/// ```
/// let chance = edu_readability::chance_harder(
///     "Residents were instructed to evacuate the premises immediately.",
///     "People were told to leave their homes at once.",
/// )?;
/// assert!(chance > 0.9);
/// # Ok::<(), edu_readability::Error>(())
/// ```
///
/// # Errors
///
/// If either text is too long, is empty or is not English.
pub fn chance_harder(first: &str, second: &str) -> Result<f64, Error> {
    let (first, second) = (Document::new(first)?, Document::new(second)?);
    first.check_language()?;
    second.check_language()?;
    GradeModel::english().chance_harder((&first).into(), (&second).into())
}
