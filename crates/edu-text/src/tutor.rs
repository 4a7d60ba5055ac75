//! One learner across every kind of exercise: marks update their words and level, which choose the
//! next text and C-test.
//!
//! ```
//! # let text = include_str!("../tests/volcanoes.txt");
//! use edu_text::ctest::Marker;
//! use edu_text::tutor::{self, Learner};
//!
//! let mut learner = Learner::of_grade(5.0)?;
//! let test = tutor::next_ctest(&learner, text)?;
//! let answers: Vec<_> = test.exercise.blanks().map(|(_, _, hidden)| hidden).collect();
//! tutor::record(&mut learner, &test, &Marker::default().mark(&test, &answers)?)?;
//! assert!(learner.grade() > 6.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::HashSet;
use std::ops::Range;

use edu_ctest::{Ability, CTest, Designer, Placement, TextLanguage};
#[doc(no_inline)]
pub use edu_readability::learning::Learner;
use edu_readability::learning::{Attempt, LOGITS_PER_GRADE};
use edu_readability::{AcquisitionModel, GradeModel, ReadabilityModel};
use edu_text_core::grammar::{Tagged, Upos};
use edu_text_core::support::one_line;
use edu_text_core::{Document, Exercise, Gap, Report, TooLong, Unreadable, Verdict, WordFlags};

/// The grade that a C-test ability of 0, that of adults at B2 to C2, is taken to be.
const GRADE_AT_ABILITY_ZERO: f64 = 9.0;
/// Readers get three in four of the items at their own grade, so half of them this far below it.
const GRADES_TO_HALF: f64 = 1.1 / LOGITS_PER_GRADE;
/// A word is at the grade where this share of readers knows it.
const FAMILIARITY: f64 = 0.75;
/// The share of a learner's next C-test that they should get wrong.
const ERROR_RATE: f64 = 0.3;

/// Why marks could not be recorded, or a test made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The report is of some other exercise.
    #[error("the marks are not those of this exercise's gaps")]
    Mismatch,
    /// The exercise is not in English.
    #[error("{0}; a learner's words and level are those of English")]
    Unreadable(#[from] Unreadable),
    /// An input is over its size limit.
    #[error(transparent)]
    TooLong(#[from] TooLong),
    /// The text could not be graded, or a value is outside its range.
    #[error(transparent)]
    Readability(#[from] edu_readability::Error),
    /// A C-test could not be made.
    #[error(transparent)]
    CTest(#[from] edu_ctest::Error),
}

/// What a learner was set: an `&Exercise` of any kind, or a `&CTest`, whose own difficulties are
/// then used.
#[derive(Clone, Copy, Debug)]
pub struct Assignment<'e> {
    exercise: &'e Exercise,
    rated: Option<&'e CTest>,
}

impl<'e> From<&'e Exercise> for Assignment<'e> {
    fn from(exercise: &'e Exercise) -> Self {
        Self { exercise, rated: None }
    }
}

impl<'e> From<&'e CTest> for Assignment<'e> {
    fn from(test: &'e CTest) -> Self {
        Self { exercise: &test.exercise, rated: Some(test) }
    }
}

/// Updates a learner's words and level from a marked exercise.
///
/// A blank is a wrong answer, but a paper with no answer at all changes nothing. Nor does an answer
/// that waits for a teacher. A misspelt or wrongly inflected word was known.
///
/// # Errors
///
/// If the report is of another exercise, or the exercise is not in English.
pub fn record<'e>(
    learner: &mut Learner,
    assignment: impl Into<Assignment<'e>>,
    report: &Report,
) -> Result<(), Error> {
    let Assignment { exercise, rated } = assignment.into();
    let answers = exercise.gaps().iter().map(|gap| one_line(&exercise.text()[gap.range.clone()]));
    if !answers.eq(report.gaps.iter().map(|gap| one_line(&gap.answer))) {
        return Err(Error::Mismatch);
    }
    if report.gaps.iter().all(|gap| gap.verdict == Verdict::Blank) {
        return Ok(());
    }
    let document = Document::new(exercise.text())?;
    document.check_language()?;
    let text_grade = GradeModel::english().estimate((&document).into())?.grade;
    let (tagged, of_ctest) = (document.tag(), ctest_grades(exercise, rated));

    let (mut attempts, mut asked) = (Vec::new(), HashSet::new());
    for (at, (gap, mark)) in exercise.gaps().iter().zip(&report.gaps).enumerate() {
        let word = tested_word(&tagged, gap.range.clone()).filter(|_| gap.question.is_none());
        let is_right = match mark.verdict {
            Verdict::ToCheck | Verdict::PartlyRight => continue,
            // A C-test's difficulties count every misspelling as an error.
            verdict if of_ctest.is_some() => verdict == Verdict::Correct,
            Verdict::Misspelt => true,
            Verdict::WrongForm if gap.options.is_empty() && gap.hint.clue.is_none() => true,
            _ => mark.accepted,
        };
        let grade = match &of_ctest {
            Some(grades) => grades[at],
            // A bundle asks for one word, however many gaps it shows.
            None if word.is_some() && !asked.insert((word.clone(), is_right)) => continue,
            None => item_grade(text_grade, word.as_deref()),
        };
        let is_slip = !is_right && matches!(mark.verdict, Verdict::Misspelt | Verdict::WrongForm);
        let word = word.filter(|_| !is_slip);
        attempts.push(Attempt { word, grade, guess: guess(gap), is_right });
    }
    Ok(learner.record(&attempts)?)
}

/// The learner's level on the scale of C-tests, for a [`Designer`] or for [`Ability::next_test`].
pub fn ability(learner: &Learner) -> Ability {
    Ability {
        estimate: LOGITS_PER_GRADE * (learner.grade() - GRADE_AT_ABILITY_ZERO),
        standard_error: LOGITS_PER_GRADE * learner.level().variance().unwrap_or_default().sqrt(),
    }
}

/// The C-test, from the best passage of an English text, of which the learner should get three
/// gaps in ten wrong, or as near to that as the text allows.
///
/// # Errors
///
/// If the text is too short, too long or not English.
pub fn next_ctest(learner: &Learner, text: &str) -> Result<CTest, Error> {
    let designer =
        Designer { ability: ability(learner).estimate, ..Designer::aiming_at(ERROR_RATE) };
    match designer.battery(text, &[ERROR_RATE]).ok().and_then(|mut tests| tests.pop()) {
        Some(test) => Ok(test),
        // A text that is too short to choose a passage from may still make a test.
        None => Ok(designer.generate(text)?),
    }
}

/// The grade at which half of learners can do each gap, if the exercise is a C-test.
fn ctest_grades(exercise: &Exercise, rated: Option<&CTest>) -> Option<Vec<f64>> {
    let grades = |test: &CTest| {
        let grade = |rate: f64| {
            let rate = rate.clamp(1e-4, 1.0 - 1e-4);
            GRADE_AT_ABILITY_ZERO + ((rate / (1.0 - rate)).ln() + test.ability) / LOGITS_PER_GRADE
        };
        let grades = test.gaps.iter().map(|gap| gap.difficulty.map(grade));
        grades.collect::<Option<Vec<_>>>().filter(|all| all.len() == exercise.gaps().len())
    };
    rated.and_then(grades).or_else(|| {
        let placement = |gap: &Gap| {
            (gap.hint.letters > 0 && gap.options.is_empty())
                .then(|| Placement { range: gap.range.clone(), hint: gap.hint.letters })
        };
        let gaps: Vec<_> = exercise.gaps().iter().map(placement).collect::<Option<_>>()?;
        let designer = Designer {
            language: Some(TextLanguage::English),
            shows_length: exercise.gaps().iter().all(|gap| gap.hint.shows_length),
            ..Designer::default()
        };
        grades(&designer.predict(exercise.text(), &gaps).ok()?)
    })
}

/// An item is taken to lie midway between its text and its word.
fn item_grade(text_grade: f64, word: Option<&str>) -> f64 {
    let level = |part| AcquisitionModel::english().word(part).level(FAMILIARITY).clamp(1.0, 16.0);
    let word_grade = word.and_then(|word| word.split(' ').map(level).reduce(f64::max));
    f64::midpoint(text_grade, word_grade.unwrap_or(text_grade)) - GRADES_TO_HALF
}

fn guess(gap: &Gap) -> f64 {
    if gap.options.is_empty() { 0.0 } else { 1.0 / gap.options.len() as f64 }
}

/// The lemma of a gap's word or phrase, unless it holds only names, numbers and function words.
fn tested_word(tagged: &Tagged<'_>, bytes: Range<usize>) -> Option<String> {
    let document = tagged.document();
    let words = &document.words()[document.words_in(bytes.clone())];
    let tokens = tagged.tokens_in(bytes);
    let upos = |at: usize| tagged.tokens()[at].upos();
    let is_content = |at| matches!(upos(at), Upos::Noun | Upos::Verb | Upos::Adj | Upos::Adv);
    let is_tested = tokens.clone().any(is_content)
        && words.iter().any(|word| !word.entry().is(WordFlags::FUNCTION));
    let lemmas = tokens.filter(|&at| upos(at) != Upos::Punct).map(|at| tagged.lemma(at));
    is_tested.then(|| lemmas.collect::<Vec<_>>().join(" "))
}
