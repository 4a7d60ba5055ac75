//! Marks the typed answers of an exercise.

use std::borrow::Borrow;

use edu_text_core::{AnswerJudge, TypedAnswer, Verdict};

use crate::{AnswerModel, Error, Question};

/// Judges the typed answers to an exercise's open questions, as [`Question::compare`] does.
/// An answer that cannot be compared, such as one that is too long, is left to the teacher.
///
/// ```
/// use edu_protocol::Judge;
/// use edu_text_core::{Exercise, Gap, GapQuestion, QuestionKind, Verdict};
///
/// let question = GapQuestion::new(QuestionKind::HowMany, "The hen laid a dozen eggs.");
/// let gap = Gap::new(31..38).with_question(question);
/// let exercise = Exercise::new("How many eggs did the hen lay? a dozen", vec![gap])?;
/// assert_eq!(exercise.mark_with(&["12"], &Judge::default())?.gaps[0].verdict, Verdict::Correct);
/// # Ok::<(), edu_text_core::ExerciseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Judge {
    model: Option<AnswerModel>,
}

impl Judge {
    /// A judge that needs only the fast models, and leaves more to the teacher.
    pub fn quick() -> Self {
        Self::with_model(AnswerModel::english())
    }

    /// A judge that marks as the teacher did whose grades the model learned from.
    pub fn with_model(model: impl Borrow<AnswerModel>) -> Self {
        Self { model: Some(model.borrow().clone()) }
    }

    fn verdict(&self, answer: &TypedAnswer<'_>) -> Result<Verdict, Error> {
        let others = answer.also_accepted.iter().map(String::as_str);
        let references: Vec<_> = [answer.reference].into_iter().chain(others).collect();
        let question = Question::new(answer.question, &references)?;
        let question = self.model.iter().fold(question, Question::with_model);
        Ok(question.compare(answer.response)?.verdict)
    }
}

impl AnswerJudge for Judge {
    fn judge(&self, answer: &TypedAnswer<'_>) -> Verdict {
        match self.verdict(answer) {
            // Something was typed, but no word.
            Ok(Verdict::Blank) => Verdict::Wrong,
            Ok(verdict) => verdict,
            Err(_) => Verdict::ToCheck,
        }
    }
}
