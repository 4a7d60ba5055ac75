use serde::{Deserialize, Serialize};

use super::{Exercise, ExerciseError, Gap, comparable};

/// The verdict on one gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// An accepted answer.
    Correct,
    /// Any other answer.
    Wrong,
    /// No answer.
    Blank,
}

/// The verdicts on a student's answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Marks {
    /// One for each gap.
    pub gaps: Vec<Mark>,
}

impl Marks {
    /// How many gaps are right.
    pub fn correct(&self) -> usize {
        self.gaps.iter().filter(|&&mark| mark == Mark::Correct).count()
    }

    /// The share of the gaps that are right, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.correct() as f64 / self.gaps.len().max(1) as f64
    }
}

impl Exercise {
    /// Marks answers, given in the order of the gaps. Gaps past the last answer are blank.
    ///
    /// Letter case, spacing and the style of apostrophes do not matter; spelling and accents do.
    /// After a hint the student may type the whole word or the rest of it, and for multiple choice
    /// the option or its letter.
    pub fn mark(&self, answers: &[impl AsRef<str>]) -> Result<Marks, ExerciseError> {
        if answers.len() > self.gaps.len() {
            return Err(ExerciseError::TooManyAnswers {
                answers: answers.len(),
                gaps: self.gaps.len(),
            });
        }
        let answers = answers.iter().map(AsRef::as_ref).chain(std::iter::repeat(""));
        let mark = |((gap, shown, _), typed): ((&Gap, &str, &str), &str)| {
            let key = comparable(typed);
            if key.is_empty() {
                return Mark::Blank;
            }
            let typed = option_by_letter(gap, &key).unwrap_or(typed.trim());
            if self.accepts(gap, typed) || self.accepts(gap, &format!("{shown}{typed}")) {
                Mark::Correct
            } else {
                Mark::Wrong
            }
        };
        Ok(Marks { gaps: self.blanks().zip(answers).map(mark).collect() })
    }
}

/// The option that "b", "b)" or "b) lay" names. A bare letter that is itself an option, as "a" may
/// be, is taken as that word.
fn option_by_letter<'g>(gap: &'g Gap, typed: &str) -> Option<&'g str> {
    let label = typed.trim_start_matches('(');
    let (label, word) = label.split_once([')', '.']).unwrap_or((label, ""));
    let &[letter @ b'a'..=b'z'] = label.as_bytes() else { return None };
    let option = gap.options.get(usize::from(letter - b'a'))?;
    let is_option = gap.options.iter().any(|option| comparable(option) == typed);
    (!is_option && (word.is_empty() || word.trim() == comparable(option))).then_some(option)
}
