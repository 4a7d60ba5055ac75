//! Marks a learner's answers.

use std::collections::HashSet;
use std::fmt;

use edu_text_core::{Mark, Vocabulary, WordFlags, lookup_key, without_accents};
use serde::{Deserialize, Serialize};

use crate::{CTest, DifficultyModel, Error, Predictor, TextLanguage};

/// What kind of answer a gap was given. It displays as feedback that does not reveal the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The answer, or a listed alternative.
    Correct,
    /// One letter or some accents away from an accepted answer, and not known as another word.
    Misspelt,
    /// A real word, and not an accepted one.
    OtherWord,
    /// Anything else.
    Wrong,
    /// No answer.
    Blank,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Correct => "Correct.",
            Self::Misspelt => "Nearly: check the spelling.",
            Self::OtherWord => "A word, but not the one that is missing.",
            Self::Wrong => "Not the word that is missing.",
            Self::Blank => "No answer.",
        })
    }
}

/// The marking of one gap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Feedback {
    /// The whole word that the learner's answer makes.
    pub given: String,
    /// The text's own word.
    pub answer: String,
    /// What kind of answer it is.
    pub verdict: Verdict,
    /// Whether it earns the point.
    pub accepted: bool,
}

/// The marking of one learner's answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// How many answers were accepted.
    pub correct: usize,
    /// Their share of the gaps, from 0 to 1.
    pub score: f64,
    /// One for each gap.
    pub gaps: Vec<Feedback>,
}

/// Marks exactly, but for letter case, and tells near misses from other words. A learner may type
/// the whole word or the rest of it.
///
/// ```
/// use edu_ctest::{Designer, Marker, Placement, Verdict};
///
/// let gaps = [Placement { start: 2, end: 7, hint: 2 }, Placement { start: 16, end: 23, hint: 3 }];
/// let test = Designer::default().predict("A horse ate the carrots.", &gaps)?;
/// let report = Marker::default().mark(&test, &["use", "ots"])?;
/// assert_eq!((report.gaps[0].verdict, report.gaps[1].verdict), (Verdict::OtherWord, Verdict::Misspelt));
/// assert_eq!(report.correct, 0);
/// # Ok::<(), edu_ctest::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Marker<'m> {
    /// Whether a [`Verdict::Misspelt`] answer earns the point.
    pub accept_misspellings: bool,
    /// A model whose word list tells the real words of a language other than English. Without one,
    /// only the words of the passage are known.
    pub words: Option<&'m Predictor>,
}

impl Marker<'_> {
    /// Marks answers, given in the order of the gaps. Gaps past the last answer are blank.
    pub fn mark(&self, test: &CTest, answers: &[impl AsRef<str>]) -> Result<Report, Error> {
        let exercise = &test.exercise;
        let answers: Vec<_> = answers.iter().map(|answer| bare(answer.as_ref())).collect();
        let marks = exercise.mark(&answers)?.gaps;
        let passage = lookup_key(exercise.text());
        let in_passage: HashSet<_> = passage.split(|c: char| !c.is_alphabetic()).collect();
        let is_word = |key: &str| in_passage.contains(key) || self.is_word(key, test.language);

        let mut gaps = Vec::new();
        for (at, ((gap, shown, _), mark)) in exercise.blanks().zip(marks).enumerate() {
            let answer = &exercise.text()[gap.range.clone()];
            let accepted: Vec<_> = gap
                .also_accepted
                .iter()
                .map(String::as_str)
                .chain([answer])
                .map(lookup_key)
                .collect();
            let distance =
                |word: &str| accepted.iter().map(|it| slips(&lookup_key(word), it)).min();
            let typed = answers.get(at).copied().unwrap_or_default();
            let completed = format!("{shown}{typed}");
            let is_whole = lookup_key(typed).starts_with(&*lookup_key(shown))
                && distance(typed) <= distance(&completed);
            let given = if is_whole || mark == Mark::Blank { typed.into() } else { completed };
            let verdict = match mark {
                Mark::Correct => Verdict::Correct,
                // The hint alone is no attempt.
                _ if mark == Mark::Blank || lookup_key(typed) == lookup_key(shown) => {
                    Verdict::Blank
                }
                _ if is_word(&lookup_key(&given)) => Verdict::OtherWord,
                _ if distance(&given) <= Some(usize::from(answer.chars().count() > 3)) => {
                    Verdict::Misspelt
                }
                _ => Verdict::Wrong,
            };
            let accepted = verdict == Verdict::Correct
                || (verdict == Verdict::Misspelt && self.accept_misspellings);
            gaps.push(Feedback { given, answer: answer.into(), verdict, accepted });
        }
        let correct = gaps.iter().filter(|gap| gap.accepted).count();
        Ok(Report { correct, score: correct as f64 / gaps.len().max(1) as f64, gaps })
    }

    fn is_word(&self, key: &str, language: TextLanguage) -> bool {
        match language {
            // The vocabulary lists common misspellings too, and does not flag them.
            TextLanguage::English => {
                Vocabulary::english().get(key).is_some_and(|entry| entry.is(WordFlags::DICTIONARY))
            }
            _ => self.words.is_some_and(|it| it.scope().language == language && it.has_word(key)),
        }
    }
}

impl CTest {
    /// Accepts other words too in the gap at this place, from 0, as *colour* beside *color*.
    pub fn accept(
        &mut self,
        gap: usize,
        words: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<(), Error> {
        let mut gaps = self.exercise.gaps().to_vec();
        let gap = gaps.get_mut(gap).ok_or(Error::Mismatch("the test has no such gap"))?;
        gap.also_accepted.extend(words.into_iter().map(Into::into));
        self.exercise = self.exercise.clone().with_gaps(gaps)?;
        Ok(())
    }
}

/// An answer without the blank or the punctuation that was copied with it.
fn bare(answer: &str) -> &str {
    answer.trim_matches(|c: char| c.is_whitespace() || "-_.,;:!?\"“”".contains(c))
}

/// The edits between two words, accents apart. Past two, the count is not exact.
fn slips(given: &str, answer: &str) -> usize {
    if given.len() > 2 * answer.len() + 8 {
        return given.len();
    }
    let plain = |word| without_accents(word).replace('ß', "ss");
    strsim::osa_distance(&plain(given), &plain(answer))
}
