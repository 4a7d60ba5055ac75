//! Grades and formulas in German, Spanish, French, Italian, Portuguese and Dutch. Each language
//! has a feature of its name.
//!
//! ```
//! # #[cfg(feature = "spanish")] {
//! use edu_readability::languages::{LanguagePack, assess};
//!
//! let assessment = assess("El perro duerme. La niña juega.", LanguagePack::spanish())?;
//! assert!(assessment.grade < 3.0);
//! assert!(assessment.formulas.get("fernandez_huerta") > Some(80.0));
//! # }
//! # Ok::<(), edu_readability::Error>(())
//! ```
//!
//! Whatever else takes a passage and a model works in these languages too: give it a
//! [`Document::with_language`] and [`GradeModel::for_language`].

mod formulas;

use std::sync::{LazyLock, OnceLock};

use edu_text_core::{Cefr, Document, Language, Passage};
#[cfg(feature = "detect-language")]
pub use edu_text_languages::{Detected, detect};
pub use edu_text_languages::{Formula, LanguagePack, Measure, UnknownLanguage, rules};
pub use formulas::{Counts, Formulas, formulas, formulas_in};
use serde::{Deserialize, Serialize};

use crate::check::{Checker, Report, Target};
use crate::explanation::explained;
#[cfg(feature = "train")]
pub use crate::grade::portable::{TransferTrainer, Translation};
use crate::model::checked_estimate;
use crate::model_language::{ENGLISH, check_readable};
use crate::{
    Distribution, Error, Estimate, Explanation, GradeModel, ReadabilityModel, Reader, Unit,
};

/// How hard a text in one of these languages is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assessment {
    /// The code of its language.
    pub language: String,
    /// The US school grade that the text would have in English, from 1. Above 13, read "13+".
    pub grade: f64,
    /// An 80% interval. The embedded models' is wide, and has not been checked against pupils.
    pub interval: [f64; 2],
    /// The level for a second-language reader, if the model gives one. The embedded ones do not.
    pub cefr: Option<Cefr>,
    /// The chance of each grade.
    pub distribution: Distribution,
    /// What the formulas are computed from.
    pub counts: Counts,
    /// The language's formulas.
    pub formulas: Formulas,
}

impl Assessment {
    fn new(estimate: Estimate, passage: Passage<'_>) -> Self {
        let Estimate { grade, interval, cefr, distribution } = estimate;
        let (language, counts) = (passage.document().language(), Counts::of(passage));
        let formulas = Formulas::of(&counts, language);
        Self {
            language: language.code().into(),
            grade,
            interval,
            cefr,
            distribution,
            counts,
            formulas,
        }
    }
}

impl GradeModel {
    /// The embedded model of a language, which may be English.
    ///
    /// # Errors
    ///
    /// [`Error::Model`] if the language is not built in, or its feature is off.
    pub fn for_language(language: &dyn Language) -> Result<&'static Self, Error> {
        static MODELS: LazyLock<Vec<(&LanguagePack, OnceLock<GradeModel>)>> =
            LazyLock::new(|| LanguagePack::all().map(|pack| (pack, OnceLock::new())).collect());
        if language.code() == ENGLISH {
            return Ok(Self::english());
        }
        let missing = || Error::Model(format!("none is built in for {}", language.name()));
        let (pack, model) =
            MODELS.iter().find(|it| it.0.code() == language.code()).ok_or_else(missing)?;
        // The file that is kept is of the usual kind, so that it can be saved and loaded.
        let open = || Self::from_bytes(pack.grade_file()?.section("model")?);
        Ok(model.get_or_init(|| open().expect("the embedded grade models are checked by a test")))
    }
}

/// Grades a text with its language's embedded model.
///
/// # Errors
///
/// If the text is too long or has nothing in the language, or the language has no embedded model.
pub fn assess(text: &str, language: &dyn Language) -> Result<Assessment, Error> {
    assess_with(&Document::with_language(text, language)?, GradeModel::for_language(language)?)
}

/// Grades a text that is analysed already, with any model of its language.
///
/// # Errors
///
/// If the text has nothing in the language, or the model is for another.
pub fn assess_with<'d>(
    passage: impl Into<Passage<'d>>,
    model: &dyn ReadabilityModel,
) -> Result<Assessment, Error> {
    let passage = passage.into();
    check_readable(passage)?;
    Ok(Assessment::new(checked_estimate(model, passage)?, passage))
}

/// [`explain`](crate::explain), in a language.
///
/// # Errors
///
/// Those of [`assess`], or if `reader_grade` is not from 0 to 19.
pub fn explain(
    text: &str,
    language: &dyn Language,
    reader_grade: f64,
) -> Result<Explanation, Error> {
    let (document, model) =
        (Document::with_language(text, language)?, GradeModel::for_language(language)?);
    crate::explain_with(&document, model, Reader::of_grade(reader_grade)?, Unit::Paragraph)
}

/// [`assess_and_explain`](crate::assess_and_explain), with the formulas of the passage's language.
///
/// # Errors
///
/// Those of [`assess_with`] and of `reader`.
pub fn assess_and_explain<'d, 'm>(
    passage: impl Into<Passage<'d>>,
    model: &dyn ReadabilityModel,
    reader: impl FnOnce(f64) -> Result<Reader<'m>, Error>,
    unit: Unit,
) -> Result<(Assessment, Explanation), Error> {
    let passage = passage.into();
    let (estimate, explanation) = explained(passage, model, reader, unit)?;
    Ok((Assessment::new(estimate, passage), explanation))
}

/// [`check`](crate::check::check), in a language. It finds hard words and hard or long sentences,
/// and suggests nothing.
///
/// # Errors
///
/// Those of [`assess`], or if the target's grade is not from 0 to 19.
pub fn check(text: &str, language: &dyn Language, target: Target) -> Result<Report, Error> {
    let checker =
        Checker { target, model: GradeModel::for_language(language)?, ..Checker::default() };
    checker.check_in(&Document::with_language(text, language)?)
}
