//! Where and why a text is hard.

use std::fmt;

use edu_text_core::{Document, Passage};
use serde::{Deserialize, Serialize};

use crate::model::checked_survey;
use crate::model_language::check_readable;
use crate::stretches::{hardest, long_sentences, parts};
use crate::{
    Assessment, Error, Estimate, GradeModel, ReadabilityModel, Reader, Stretch, Survey, Unit,
    WordToLearn,
};

const HARDEST_SENTENCES: usize = 3;
const WORDS_TO_LEARN: usize = 10;

/// Something about a text that moves its grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Factor {
    /// How rare its words are, how late they are learned, and what they are about.
    Vocabulary,
    /// How long its sentences are.
    SentenceLength,
    /// Its parts of speech, verb forms and function words.
    Grammar,
    /// How unusual its pairs of neighbouring words are.
    Phrasing,
    /// How seldom it repeats a word. Only a grade model of format version 1 gives this.
    NewWords,
    /// Its words' letters and syllables.
    WordLength,
    /// Its unfamiliar names, and its numbers.
    NamesAndFigures,
}

impl Factor {
    pub(crate) const ALL: [Self; 7] = [
        Self::Vocabulary,
        Self::SentenceLength,
        Self::Grammar,
        Self::Phrasing,
        Self::NewWords,
        Self::WordLength,
        Self::NamesAndFigures,
    ];
}

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Vocabulary => "vocabulary",
            Self::SentenceLength => "sentence length",
            Self::Grammar => "grammar",
            Self::Phrasing => "phrasing",
            Self::NewWords => "variety of words",
            Self::WordLength => "word length",
            Self::NamesAndFigures => "names and numbers",
        })
    }
}

/// How far one factor moved a grade from that of the model's average training text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    /// The factor.
    pub factor: Factor,
    /// The grades that it added, or took away if negative.
    pub grades: f64,
}

/// Where and why a text is hard, and what one reader would need for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// What moved the grade, with what raised it most first. Empty if the model gives no reasons.
    pub reasons: Vec<Reason>,
    /// The grade of each part of the text.
    pub along: Vec<Stretch>,
    /// The three hardest sentences.
    pub hardest_sentences: Vec<Stretch>,
    /// The grade of the reader.
    pub reader_grade: f64,
    /// The expected share of the text's words that the reader knows.
    pub known_share: f64,
    /// The ten words that the reader should learn first.
    pub words_to_learn: Vec<WordToLearn>,
}

/// Explains a text paragraph by paragraph, for a reader of `reader_grade`, with the embedded models.
///
/// ```
/// use edu_readability::{Factor, explain};
///
/// let explanation = explain("Mitochondria synthesise adenosine triphosphate in every cell.", 6.0)?;
/// assert_eq!(explanation.reasons[0].factor, Factor::Vocabulary);
/// assert!(explanation.known_share < 0.8);
/// # Ok::<(), edu_readability::Error>(())
/// ```
///
/// # Errors
///
/// If the text is too long or is not English prose, or `reader_grade` is not a school grade.
pub fn explain(text: &str, reader_grade: f64) -> Result<Explanation, Error> {
    explain_with(
        &Document::new(text)?,
        GradeModel::english(),
        Reader::of_grade(reader_grade)?,
        Unit::Paragraph,
    )
}

/// [`explain`], with any model, reader and unit.
///
/// # Errors
///
/// If the passage has no English prose, or the model fails or returns NaN.
pub fn explain_with<'d>(
    passage: impl Into<Passage<'d>>,
    model: &dyn ReadabilityModel,
    reader: Reader<'_>,
    unit: Unit,
) -> Result<Explanation, Error> {
    Ok(explained(passage.into(), model, |_| Ok(reader), unit)?.1)
}

/// [`assess_with`](crate::assess_with) and [`explain_with`] from one measuring of the text. `reader`
/// chooses the reader, given the text's grade.
///
/// ```
/// use edu_readability::{Document, GradeModel, Reader, Unit, assess_and_explain};
///
/// let document = Document::new("Glaciers carve deep valleys as they advance.")?;
/// let (assessment, explanation) =
///     assess_and_explain(&document, GradeModel::english(), Reader::of_grade, Unit::Sentence)?;
/// assert_eq!(explanation.reader_grade, assessment.grade);
/// # Ok::<(), edu_readability::Error>(())
/// ```
///
/// # Errors
///
/// As [`explain_with`], or if `reader` fails.
pub fn assess_and_explain<'d, 'm>(
    passage: impl Into<Passage<'d>>,
    model: &dyn ReadabilityModel,
    reader: impl FnOnce(f64) -> Result<Reader<'m>, Error>,
    unit: Unit,
) -> Result<(Assessment, Explanation), Error> {
    let passage = passage.into();
    let (estimate, explanation) = explained(passage, model, reader, unit)?;
    Ok((Assessment::new(estimate, passage)?, explanation))
}

pub(crate) fn explained<'m>(
    passage: Passage<'_>,
    model: &dyn ReadabilityModel,
    reader: impl FnOnce(f64) -> Result<Reader<'m>, Error>,
    unit: Unit,
) -> Result<(Estimate, Explanation), Error> {
    check_readable(passage)?;
    let mut parts = parts(passage, unit)?;
    let units = parts.len();
    parts.extend(long_sentences(passage));
    let Survey { whole, reasons, parts: mut along } = checked_survey(model, passage, &parts)?;
    let sentences = along.split_off(units.min(along.len()));
    let reader = reader(whole.grade)?;
    reader.check_language(passage)?;
    let met = reader.meet(passage);
    let explanation = Explanation {
        reasons,
        along,
        hardest_sentences: hardest(sentences, passage, HARDEST_SENTENCES),
        reader_grade: reader.grade(),
        known_share: met.known_share,
        words_to_learn: met.words_to_learn(WORDS_TO_LEARN),
    };
    Ok((whole, explanation))
}
