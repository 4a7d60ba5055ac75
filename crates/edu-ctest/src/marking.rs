//! Marks a learner's answers.

use std::collections::HashSet;

use edu_text_core::support::without_accents;
use edu_text_core::{Feedback, Report, Verdict, Vocabulary, WordFlags, lookup_key};

use crate::spelling::are_variants;
use crate::{CTest, DifficultyModel, Error, Predictor, TextLanguage};

/// Marks exactly, but for letter case and regular British or American spellings, and tells near
/// misses from other words. A learner may type the whole word or the rest of it.
///
/// ```
/// use edu_ctest::{Designer, Marker, Placement, Verdict};
///
/// let gaps = [Placement { range: 2..7, hint: 2 }, Placement { range: 16..23, hint: 3 }];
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
    ///
    /// # Errors
    ///
    /// If there are more answers than gaps.
    pub fn mark(&self, test: &CTest, answers: &[impl AsRef<str>]) -> Result<Report, Error> {
        let exercise = &test.exercise;
        let answers: Vec<_> = answers.iter().map(|answer| bare(answer.as_ref())).collect();
        let marks = exercise.mark(&answers)?.gaps;
        let passage = lookup_key(exercise.text());
        let in_passage: HashSet<_> = passage.split(|c: char| !c.is_alphabetic()).collect();
        let is_word = |key: &str| in_passage.contains(key) || self.is_word(key, test.language);

        let mut gaps = Vec::new();
        for (at, ((gap, shown, hidden), mark)) in exercise.blanks().zip(marks).enumerate() {
            let answer = &exercise.text()[gap.range.clone()];
            let accepted: Vec<_> = gap
                .also_accepted
                .iter()
                .map(String::as_str)
                .chain([answer])
                .map(lookup_key)
                .collect();
            let distance =
                |word: &str| accepted.iter().map(|it| edit_distance(&lookup_key(word), it)).min();
            let typed = answers.get(at).copied().unwrap_or_default();
            let completed = format!("{shown}{typed}");
            let is_whole = match plain(&lookup_key(typed)).starts_with(&plain(&lookup_key(shown))) {
                true => distance(typed) <= distance(&completed),
                // The typo may be among the letters of the hint.
                false => distance(typed) < distance(&completed).min(Some(2)),
            };
            // Several words, or a word that is too long for the blank, do not continue the hint.
            let stands_alone = distance(&completed) > Some(2)
                && !is_word(&lookup_key(&completed))
                && (typed.contains(char::is_whitespace)
                    || (typed.chars().count() > hidden.chars().count().max(2)
                        && is_word(&lookup_key(typed))));
            let given = if is_whole || stands_alone || mark.verdict == Verdict::Blank {
                typed.into()
            } else {
                completed
            };
            let verdict = match mark.verdict {
                Verdict::Correct => Verdict::Correct,
                // In capitals, ß is written SS.
                _ if answer.contains('ß')
                    && (typed == answer.to_uppercase() || typed == hidden.to_uppercase()) =>
                {
                    Verdict::Correct
                }
                // The hint alone is no attempt.
                _ if mark.verdict == Verdict::Blank || lookup_key(typed) == lookup_key(shown) => {
                    Verdict::Blank
                }
                _ if test.language == TextLanguage::English
                    && is_word(&lookup_key(&given))
                    && are_variants(&lookup_key(&given), &lookup_key(answer)) =>
                {
                    Verdict::Correct
                }
                _ if is_word(&lookup_key(&given)) => Verdict::OtherWord,
                _ if distance(&given) <= Some(usize::from(plain(answer).len() > 3)) => {
                    Verdict::Misspelt
                }
                _ => Verdict::Wrong,
            };
            gaps.push(Feedback::new(given, answer.into(), verdict, self.accept_misspellings));
        }
        Ok(gaps.into_iter().collect())
    }

    fn is_word(&self, key: &str, language: TextLanguage) -> bool {
        match language {
            // The vocabulary lists common misspellings too, and does not flag them.
            TextLanguage::English => {
                Vocabulary::english().get(key).is_some_and(|entry| entry.is(WordFlags::DICTIONARY))
            }
            _ => self
                .words
                .is_some_and(|it| it.scope().language.covers(language) && it.has_word(key)),
        }
    }
}

impl CTest {
    /// Accepts other words too in the gap at this place, from 0, as *house* beside *horse*.
    ///
    /// # Errors
    ///
    /// If the test has no such gap.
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

fn plain(key: &str) -> String {
    without_accents(key).replace('ß', "ss")
}

/// The edits between two words, accents apart. Past two, the count is not exact.
fn edit_distance(given: &str, answer: &str) -> usize {
    if given.len() > 2 * answer.len() + 8 {
        return given.len();
    }
    strsim::osa_distance(&plain(given), &plain(answer))
}
