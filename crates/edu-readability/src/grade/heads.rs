//! The grade model's three linear heads, and how a passage's form blends them.
//!
//! A fragment's sentence length says little, and a lone sentence's says much, so one set of
//! weights cannot serve both.

use crate::Passage;

/// The form of text that a head is trained on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg(feature = "train")]
pub(super) enum Form {
    Passage,
    /// A query, title or snippet.
    Fragment,
    /// A whole sentence or two.
    Sentence,
}

#[cfg(feature = "train")]
impl Form {
    pub const ALL: [Self; 3] = [Self::Passage, Self::Fragment, Self::Sentence];
}

/// From this many words on, only the passage head speaks.
const PASSAGE_WORDS: f64 = 100.0;
/// Up to this many words, only the fragment head or the sentence head does.
const FRAGMENT_WORDS: f64 = 20.0;
const SENTENCE_WORDS: f64 = 50.0;

/// The share of each form's head in a passage's score.
pub(super) fn shares(passage: Passage<'_>) -> [f64; 3] {
    let text = passage.text().trim_end_matches(['"', '\'', '”', '’', ')', '*', '_', ' ']);
    let opens = passage.words().first().is_some_and(|word| {
        word.is_capitalised() || word.kind() == edu_text_core::WordKind::Number
    });
    let is_whole = opens && text.ends_with(['.', '!', '?']);
    let shortest = if is_whole { SENTENCE_WORDS } else { FRAGMENT_WORDS };
    let words = (passage.words().len() as f64).clamp(shortest, PASSAGE_WORDS);
    let long = (words / shortest).ln() / (PASSAGE_WORDS / shortest).ln();
    if is_whole { [long, 0.0, 1.0 - long] } else { [long, 1.0 - long, 0.0] }
}

/// A weight for each feature, and an intercept.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Linear {
    pub weights: Vec<f64>,
    pub intercept: f64,
}

impl Linear {
    pub fn from_numbers(numbers: &[f64]) -> Option<Self> {
        numbers
            .split_last()
            .map(|(&intercept, weights)| Self { weights: weights.to_vec(), intercept })
    }

    #[cfg(feature = "train")]
    pub fn numbers(&self) -> impl Iterator<Item = f64> + '_ {
        self.weights.iter().copied().chain([self.intercept])
    }

    /// Multiplies the scores' distances from `from` by `factor`, and moves `from` to `to`.
    #[cfg(feature = "train")]
    pub fn stretch(&mut self, factor: f64, from: f64, to: f64) {
        self.weights.iter_mut().for_each(|weight| *weight *= factor);
        self.intercept = to + factor * (self.intercept - from);
    }

    pub fn score(&self, features: &[f64]) -> f64 {
        self.intercept + self.weights.iter().zip(features).map(|(w, x)| w * x).sum::<f64>()
    }
}

/// One head for each form.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Heads(pub [Linear; 3]);

impl Heads {
    pub fn score(&self, features: &[f64], shares: [f64; 3]) -> f64 {
        let speaking = self.0.iter().zip(shares).filter(|(_, share)| *share > 0.0);
        speaking.map(|(head, share)| share * head.score(features)).sum()
    }
}
