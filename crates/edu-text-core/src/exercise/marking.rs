use super::options::option_by_label;
use super::{Exercise, ExerciseError, Feedback, Gap, Report, Verdict, comparable};
use crate::support::one_line;

impl Exercise {
    /// Marks answers, given in the order of the gaps. Gaps past the last answer are blank.
    /// Each is correct, wrong or blank; the tasks' `Marker`s tell more kinds of mistake apart.
    /// Other words for an open question are left to check: see [`Self::mark_with`].
    ///
    /// Letter case, spacing and the style of apostrophes do not matter; spelling and accents do.
    /// After a hint the student may type the whole word or the rest of it, and for multiple choice
    /// the option or its label.
    ///
    /// # Errors
    ///
    /// If there are more answers than gaps.
    pub fn mark(&self, answers: &[impl AsRef<str>]) -> Result<Report, ExerciseError> {
        if answers.len() > self.gaps.len() {
            return Err(ExerciseError::TooManyAnswers {
                answers: answers.len(),
                gaps: self.gaps.len(),
            });
        }
        let answers = answers.iter().map(AsRef::as_ref).chain(std::iter::repeat(""));
        let mark = |((gap, shown, _), typed): ((&Gap, &str, &str), &str)| {
            let key = comparable(typed);
            let word = option_by_label(&gap.options, &key).unwrap_or(typed.trim());
            let verdict = if key.is_empty() {
                Verdict::Blank
            } else if self.accepts(gap, word) || self.accepts(gap, &format!("{shown}{word}")) {
                Verdict::Correct
            } else if gap.is_open_question() {
                Verdict::ToCheck
            } else {
                Verdict::Wrong
            };
            Feedback::new(
                typed.trim().into(),
                one_line(&self.text[gap.range.clone()]),
                verdict,
                false,
            )
        };
        Ok(self.blanks().zip(answers).map(mark).collect())
    }
}
