//! Gaps that are the answers to questions, and judging typed answers by their meaning.

use serde::{Deserialize, Serialize};

use super::{Exercise, ExerciseError, Feedback, Gap, Report, Verdict};

/// What a question asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum QuestionKind {
    /// A key term that is missing from its sentence.
    Gap,
    /// A person.
    Who,
    /// A time.
    When,
    /// A place.
    Where,
    /// A number or an amount.
    HowMany,
    /// A thing, an action or an event.
    #[default]
    What,
    /// A cause or a purpose.
    Why,
    /// A means.
    How,
    /// What a pronoun refers to.
    Reference,
    /// What a word means in the text.
    Meaning,
}

/// Makes a gap the answer to a question, which is the part of its line that comes before it.
///
/// ```
/// use edu_text_core::{Exercise, Gap, GapQuestion, QuestionKind, Verdict};
///
/// let question = GapQuestion::new(QuestionKind::When, "Most owls hunt at night.");
/// let gap = Gap::new(19..27).with_question(question);
/// let exercise = Exercise::new("When do owls hunt? at night", vec![gap])?;
/// assert_eq!(exercise.prompt(&exercise.gaps()[0]), Some("When do owls hunt?"));
/// assert_eq!(exercise.mark(&["At night."])?.correct, 1);
/// assert_eq!(exercise.mark(&["after dark"])?.gaps[0].verdict, Verdict::ToCheck);
/// # Ok::<(), edu_text_core::ExerciseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GapQuestion {
    /// What it asks for.
    pub kind: QuestionKind,
    /// The words of the reading text that give the answer. They are for the key alone.
    pub evidence: String,
}

impl GapQuestion {
    /// A question of this kind, which these words of the text answer.
    pub fn new(kind: QuestionKind, evidence: impl Into<String>) -> Self {
        Self { kind, evidence: evidence.into() }
    }
}

/// What a student typed for an open question, beside what the key holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TypedAnswer<'a> {
    /// The question.
    pub question: &'a str,
    /// What it asks for.
    pub kind: QuestionKind,
    /// The key's answer.
    pub reference: &'a str,
    /// Other answers that are right too.
    pub also_accepted: &'a [String],
    /// The words of the reading text that give the answer.
    pub evidence: &'a str,
    /// What the student typed. It is not blank.
    pub response: &'a str,
}

/// Judges a typed answer by what it means.
pub trait AnswerJudge {
    /// [`Verdict::Correct`], [`Verdict::PartlyRight`] or [`Verdict::Wrong`], or
    /// [`Verdict::ToCheck`] where it cannot tell.
    fn judge(&self, answer: &TypedAnswer<'_>) -> Verdict;
}

impl Exercise {
    /// The question that one of its gaps answers, if it answers one.
    pub fn prompt(&self, gap: &Gap) -> Option<&str> {
        gap.question.as_ref()?;
        self.text.get(..gap.range.start)?.trim_end().lines().next_back().map(str::trim)
    }

    /// Marks as [`Self::mark`] does, and has `judge` read the answers to open questions.
    ///
    /// # Errors
    ///
    /// If there are more answers than gaps.
    pub fn mark_with(
        &self,
        answers: &[impl AsRef<str>],
        judge: &dyn AnswerJudge,
    ) -> Result<Report, ExerciseError> {
        Ok(self.judge(self.mark(answers)?, judge))
    }

    /// Has `judge` read each answer that a report on this exercise left [to check](Verdict::ToCheck).
    pub fn judge(&self, report: Report, judge: &dyn AnswerJudge) -> Report {
        let settle = |(index, feedback): (usize, Feedback)| {
            let gap = self.gaps.get(index).filter(|_| feedback.verdict == Verdict::ToCheck);
            let Some((gap, question)) = gap.and_then(|gap| Some((gap, gap.question.as_ref()?)))
            else {
                return feedback;
            };
            let verdict = judge.judge(&TypedAnswer {
                question: self.prompt(gap).unwrap_or_default(),
                kind: question.kind,
                reference: &feedback.answer,
                also_accepted: &gap.also_accepted,
                evidence: &question.evidence,
                response: &feedback.given,
            });
            Feedback::new(feedback.given, feedback.answer, verdict, false)
        };
        report.gaps.into_iter().enumerate().map(settle).collect()
    }
}
