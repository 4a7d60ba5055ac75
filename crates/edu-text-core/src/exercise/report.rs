//! Marks with feedback, as the markers of gap-fill exercises and C-tests give them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What kind of answer a gap was given. It displays as feedback that does not reveal the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The answer, or a listed alternative.
    Correct,
    /// Nearly an accepted answer, and not known as another word.
    Misspelt,
    /// Another form of an accepted answer. Only gap-fill exercises tell this apart.
    WrongForm,
    /// A real word, and not an accepted one. Only C-tests tell this apart.
    OtherWord,
    /// Wrong in any other way.
    Wrong,
    /// No answer.
    Blank,
    /// A part of the answer to an open question. Only an [`AnswerJudge`](super::AnswerJudge) gives it.
    PartlyRight,
    /// An answer to an open question that may be right, and that the teacher should read.
    ToCheck,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Correct => "Correct.",
            Self::Misspelt => "The right word, but check the spelling.",
            Self::WrongForm => "The right word, but in the wrong form.",
            Self::OtherWord => "A word, but not the one that is missing.",
            Self::PartlyRight => "Partly right.",
            Self::ToCheck => "For the teacher to check.",
            Self::Wrong => "Not the right answer.",
            Self::Blank => "No answer.",
        })
    }
}

/// The marking of one gap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Feedback {
    /// What the student wrote. In a C-test it is the whole word, with its hint.
    pub given: String,
    /// The text's own word.
    pub answer: String,
    /// What kind of answer it is.
    pub verdict: Verdict,
    /// Whether it earns the point.
    pub accepted: bool,
}

impl Feedback {
    /// A correct answer earns the point, and a misspelt one may.
    pub fn new(given: String, answer: String, verdict: Verdict, accept_misspellings: bool) -> Self {
        let accepted =
            verdict == Verdict::Correct || (verdict == Verdict::Misspelt && accept_misspellings);
        Self { given, answer, verdict, accepted }
    }
}

/// The marking of one student's answers. Collect it from their [`Feedback`].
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

impl FromIterator<Feedback> for Report {
    fn from_iter<I: IntoIterator<Item = Feedback>>(gaps: I) -> Self {
        let gaps = Vec::from_iter(gaps);
        let correct = gaps.iter().filter(|gap| gap.accepted).count();
        Self { correct, score: correct as f64 / gaps.len().max(1) as f64, gaps }
    }
}
