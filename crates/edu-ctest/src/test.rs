//! A finished test, as it is returned and stored.

use std::fmt;
use std::ops::Range;

use edu_text_core::Exercise;
use edu_text_core::support::Version;
use edu_text_core::support::serde_struct;
use serde::{Deserialize, Serialize};

use crate::{Reasons, TextLanguage};

/// A word to hide, and how much of it to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The bytes of the whole word.
    pub range: Range<usize>,
    /// How many of its letters are shown.
    pub hint: usize,
}

serde_struct!(Placement { range: Range { start, end }, hint });

/// A gap, and how hard it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RatedGap {
    /// Its place in the caller's text.
    pub placement: Placement,
    /// The share of learners who are expected to get it wrong, if the model knows the language.
    pub difficulty: Option<f64>,
    /// What makes it so.
    pub reasons: Option<Reasons>,
}

serde_struct!(RatedGap {
    placement: Placement { range: Range { start, end }, hint },
    difficulty,
    reasons
});

/// A reason to trust a test's difficulty less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Caution {
    /// The test is harder than nearly all that the model learned from.
    HarderThanData,
    /// The model learned from blanks of another kind.
    OtherBlanks,
    /// The learners are more than one logit from those whom the model learned from.
    OtherLearners,
}

impl fmt::Display for Caution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::HarderThanData => "the model has seen almost no test this hard",
            Self::OtherBlanks => "the model has not seen blanks of this kind",
            Self::OtherLearners => "the model learned from learners of another level",
        })
    }
}

/// A C-test and what is known of its difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CTest {
    pub(crate) version: Version<1>,
    /// The gaps, in order.
    pub gaps: Vec<RatedGap>,
    /// The expected error rate, which is the mean of the gaps', if the model knows the language.
    pub difficulty: Option<f64>,
    /// The error rate that was asked for.
    pub target: Option<f64>,
    /// Whether the difficulty is within 0.01 of the target. If not, this is the nearest test found.
    pub reached: Option<bool>,
    /// The easiest and hardest tests that the strategy makes of this passage.
    pub reachable: Option<[f64; 2]>,
    /// Why the difficulty is an extrapolation. It is empty if it is not one.
    pub extrapolating: Vec<Caution>,
    /// The [`Ability`](crate::Ability) of the learners whom every difficulty here is for.
    pub ability: f64,
    /// The language of the text.
    pub language: TextLanguage,
    /// The bytes of the caller's text that the exercise holds, less any tables, code or notes.
    pub passage: Range<usize>,
    /// The test to print, export and mark.
    pub exercise: Exercise,
}
