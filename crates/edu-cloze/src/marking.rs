//! Marking with feedback.

use edu_text_core::support::one_line;
use edu_text_core::{Exercise, Feedback, Gap, Report, Verdict, lookup_key};

use crate::Error;
use crate::spelling::{is_regularised, is_slip};
use crate::words::{lemmas, share_lemma};

/// Marks as [`Exercise::mark`] does, forgives stray punctuation, and says what went wrong.
///
/// ```
/// use edu_cloze::{Marker, Verdict};
/// use edu_text_core::{Exercise, Gap};
///
/// let exercise = Exercise::new("A horse ate the carrots.", vec![Gap::new(2..7), Gap::new(16..23)])?;
/// let report = Marker { accept_misspellings: true }.mark(&exercise, &["house", "carots"])?;
/// assert_eq!((report.gaps[0].verdict, report.gaps[1].verdict), (Verdict::Wrong, Verdict::Misspelt));
/// assert_eq!(report.correct, 1);
/// # Ok::<(), edu_cloze::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marker {
    /// Whether a [`Verdict::Misspelt`] answer earns the point: one slip in a word of four to eight
    /// letters, or two in a longer one, so long as the result is not another word.
    pub accept_misspellings: bool,
}

impl Marker {
    /// Marks answers, given in the order of the gaps. Gaps past the last answer are blank.
    ///
    /// # Errors
    ///
    /// If the answers do not suit the exercise, as in [`Exercise::mark`].
    pub fn mark(&self, exercise: &Exercise, answers: &[impl AsRef<str>]) -> Result<Report, Error> {
        let has_hint = |at: usize| exercise.gaps().get(at).is_some_and(|gap| gap.hint.letters > 0);
        let bare = answers.iter().map(|answer| without_punctuation(answer.as_ref())).enumerate();
        // After a hint, the blank may have been copied with the answer.
        let bare: Vec<_> = bare
            .map(|(at, it)| if has_hint(at) { it.trim_matches(['_', '-', ' ']) } else { it })
            .collect();
        let marks = exercise.mark(answers)?.gaps.into_iter().zip(exercise.mark(&bare)?.gaps);
        let mut gaps = Vec::new();
        for (index, ((gap, shown, _), (as_typed, when_bare))) in
            exercise.blanks().zip(marks).enumerate()
        {
            let answer = &exercise.text()[gap.range.clone()];
            let verdict = match (as_typed.verdict, when_bare.verdict) {
                (Verdict::Correct, _) => Verdict::Correct,
                // "a." names an option, though "a" may be the answer.
                (_, Verdict::Correct) if gap.options.is_empty() || bare[index].len() > 1 => {
                    Verdict::Correct
                }
                (_, Verdict::Blank) => Verdict::Blank,
                (Verdict::ToCheck, _) => Verdict::ToCheck,
                _ => diagnose(gap, answer, shown, bare[index]),
            };
            gaps.push(Feedback::new(
                as_typed.given,
                as_typed.answer,
                verdict,
                self.accept_misspellings,
            ));
        }
        Ok(gaps.into_iter().collect())
    }
}

fn without_punctuation(answer: &str) -> &str {
    answer.trim_matches(|c: char| c.is_whitespace() || ".,;:!?\"“”".contains(c))
}

/// Says how a wrong answer is wrong.
fn diagnose(gap: &Gap, answer: &str, shown: &str, typed: &str) -> Verdict {
    let key = |text: &str| one_line(&lookup_key(text));
    let (typed, shown) = (key(typed), key(shown));
    let accepted: Vec<_> =
        gap.also_accepted.iter().map(|other| key(other)).chain([key(answer)]).collect();
    // A whole word may have its slip among the letters of the hint.
    let completed = format!("{shown}{typed}");
    let is_near = |word: &str| accepted.iter().any(|answer| is_slip(word, answer));
    let is_whole = typed.starts_with(&shown) || (is_near(&typed) && !is_near(&completed));
    let whole = if is_whole { typed } else { completed };
    let is_other_form = |answer: &String| {
        share_lemma(&whole, answer)
            || lemmas(answer).any(|lemma| is_regularised(&whole, &lemma, answer))
    };
    let is_near_distractor = || {
        gap.options.iter().map(|option| key(option)).any(|option| {
            !accepted.contains(&option) && (option == whole || is_slip(&whole, &option))
        })
    };
    // A wrong digit is a wrong number, not a slip.
    let is_misspelt =
        |answer: &String| !answer.contains(char::is_numeric) && is_slip(&whole, answer);
    if accepted.iter().any(is_other_form) {
        Verdict::WrongForm
    } else if accepted.iter().any(is_misspelt) && !is_near_distractor() {
        Verdict::Misspelt
    } else {
        Verdict::Wrong
    }
}
