//! Finds what a writer should fix for a reader of some grade or CEFR level.
//!
//! ```
//! use edu_readability::check::{Kind, Target, check};
//!
//! let text = "Tenants must obtain authorisation prior to any structural alteration.";
//! let report = check(text, Target::Grade(6.0))?;
//! assert!(!report.passed);
//! let wordy = report.findings.iter().find(|it| it.kind == Kind::WordyPhrase).unwrap();
//! assert_eq!((&text[wordy.range.clone()], &*wordy.suggestions[0].wording), ("prior to", "before"));
//! # Ok::<(), edu_readability::Error>(())
//! ```

mod finding;
mod hard_words;
mod passives;
mod sentences;
mod splits;
mod words;
mod wordy;

use std::fmt;

use edu_text_core::support::overlapping;
use edu_text_core::{Cefr, Document, Passage};
pub use finding::{Edit, Finding, Kind, Suggestion};
use hard_words::HardWords;
use serde::{Deserialize, Serialize};
use words::{Quotations, Words};

use crate::model::checked_survey;
use crate::model_language::{check_readable, is_english};
use crate::{AcquisitionModel, Error, GradeModel, ReadabilityModel, Reader};

/// A wordy phrase is let be in a sentence that is this many grades under the target.
const ROOM_FOR_WORDINESS: f64 = 3.0;

/// The reader that a text is for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// A native reader in this US school grade.
    Grade(f64),
    /// An adult learner of the language at this level.
    Cefr(Cefr),
}

impl Target {
    /// The grade or, for a CEFR level, that of the hardest texts that are usual at it.
    pub fn grade(self) -> f64 {
        match self {
            Self::Grade(grade) => grade,
            Self::Cefr(level) => [2.0, 4.0, 6.5, 9.0, 12.0, 16.0][level as usize - 1],
        }
    }
}

impl Default for Target {
    /// Grade 8, which guides to plain language usually ask of text for the public.
    fn default() -> Self {
        Self::Grade(8.0)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grade(grade) => write!(f, "grade {grade}"),
            Self::Cefr(level) => write!(f, "level {level}"),
        }
    }
}

/// Whether a text suits its reader, and what to fix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The whole text's grade, as [`assess`](crate::assess) gives it.
    pub grade: f64,
    /// Its level for a learner of English, if the model gives one.
    pub cefr: Option<Cefr>,
    /// Whether its level, or its grade to one decimal place, is at most the target. The findings
    /// have no say in this.
    pub passed: bool,
    /// In the order of the text, with a sentence before its words.
    pub findings: Vec<Finding>,
}

/// The settings of a check.
///
/// ```
/// use edu_readability::check::{Checker, Target};
/// use edu_readability::{Document, FamiliarTerms};
///
/// let checker = Checker { target: Target::Grade(6.0), ..Checker::default() };
/// let document = Document::new("We keep the logs in a repository.")?;
/// assert_eq!(checker.check_in(&document)?.findings.len(), 1);
///
/// let ours = FamiliarTerms::from_list("repository")?;
/// assert_eq!(checker.check_in(&document.with_familiar(&ours))?.findings, []);
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Checker<'m> {
    /// The reader.
    pub target: Target,
    /// Grades the text and its sentences, in school grades.
    pub model: &'m dyn ReadabilityModel,
    /// Says which words a reader of the target's grade knows.
    pub words: &'m AcquisitionModel,
}

impl Default for Checker<'_> {
    fn default() -> Self {
        let (model, words) = (GradeModel::english(), AcquisitionModel::english());
        Self { target: Target::default(), model, words }
    }
}

impl fmt::Debug for Checker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker").field("target", &self.target).finish_non_exhaustive()
    }
}

/// Checks English text with the embedded models.
///
/// # Errors
///
/// If the text is too long, is empty or is not English.
pub fn check(text: &str, target: Target) -> Result<Report, Error> {
    Checker { target, ..Checker::default() }.check_in(&Document::new(text)?)
}

impl Checker<'_> {
    /// Checks a passage's prose. Each paragraph's findings depend on that paragraph alone.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the passage has no English prose, or the model fails.
    pub fn check_in<'d>(&self, passage: impl Into<Passage<'d>>) -> Result<Report, Error> {
        let passage = passage.into();
        Reader::with_model(self.target.grade(), self.words)?.check_language(passage)?;
        check_readable(passage)?;
        let parts = Vec::from_iter(passage.prose_sentences().map(|at| passage.part(at..at + 1)));
        let survey = checked_survey(self.model, passage, &parts)?;

        let (mut findings, mut grades) = (Vec::new(), survey.parts.iter().map(|part| part.grade));
        for paragraph in passage.prose_paragraphs() {
            let words = |at| Words::of(paragraph.part(at..at + 1));
            let graded = Vec::from_iter(paragraph.sentence_indices().map(words).zip(&mut grades));
            if paragraph.check_language().is_ok() {
                self.check_paragraph(paragraph, &graded, &mut findings);
            }
        }
        findings.sort_by_key(|it| (it.range.start, std::cmp::Reverse(it.range.end)));

        let (grade, cefr) = (survey.whole.grade, survey.whole.cefr);
        let passed = match (self.target, cefr) {
            (Target::Cefr(most), Some(level)) => level <= most,
            _ => (10.0 * grade).round() / 10.0 <= self.target.grade(),
        };
        Ok(Report { grade, cefr, passed, findings })
    }

    fn check_paragraph(
        &self,
        paragraph: Passage<'_>,
        graded: &[(Words<'_>, f64)],
        findings: &mut Vec<Finding>,
    ) {
        let (limit, quotations) = (self.target.grade(), Quotations::of(paragraph));
        let (mut hard_words, first) =
            (HardWords::new(self.target, self.words, paragraph), findings.len());
        // Wordy phrases and passives are known for English alone.
        let is_english = is_english(paragraph);
        let weak_link = sentences::weak_link(graded, limit);
        for (at, &(words, grade)) in graded.iter().enumerate() {
            let hard = hard_words.of(words, grade > limit);
            findings.extend(sentences::finding(self, words, grade, weak_link == Some(at), &hard));

            let is_tight = is_english && grade > limit - ROOM_FOR_WORDINESS;
            let wordy =
                Vec::from_iter(is_tight.then(|| wordy::findings(words)).into_iter().flatten());
            let passives = (is_english && grade > limit)
                .then(|| passives::findings(words))
                .into_iter()
                .flatten();
            // Fixing a phrase fixes what is in it.
            let is_apart = |other: &Finding| {
                overlapping(&wordy, other.range.clone(), |it| it.range.clone()).is_empty()
            };
            let is_own = |finding: &Finding| !quotations.hold(&finding.range);
            let others = hard_words.findings(words, &hard).chain(passives.filter(is_own));
            findings.extend(others.filter(is_apart));
            findings.extend(wordy.into_iter().filter(is_own));
        }
        // Somebody else's words are not the writer's to change.
        for finding in &mut findings[first..] {
            finding.is_quoted = quotations.hold(&finding.range);
            finding.suggestions.retain(|it| !quotations.hold(&it.edit.range));
        }
    }
}
