use std::collections::{HashMap, HashSet};

use edu_text_core::TextTooLong;
use serde::{Deserialize, Serialize};

use crate::Scale;

/// The fewest texts that a model is trained on.
pub(crate) const FEWEST_TEXTS: usize = 10;

/// A text and how hard it is, for training.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabelledText {
    /// The text.
    pub text: String,
    /// Its grade, or any number that is higher for harder text.
    pub level: f64,
    /// The book or source that it comes from. Texts of one group are held out together when the
    /// interval is measured, so that the interval holds for books that training never saw.
    #[serde(default)]
    pub group: Option<String>,
}

impl LabelledText {
    /// A text that is in no group.
    pub fn new(text: impl Into<String>, level: f64) -> Self {
        Self { text: text.into(), level, group: None }
    }
}

/// Two texts of which one is harder, such as a sentence and its simplification.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextPair {
    /// The easier text.
    pub easier: String,
    /// The harder text.
    pub harder: String,
    /// About how many levels apart they are.
    pub gap: f64,
}

/// Why a model could not be trained.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// There is too little to learn from.
    #[error("training needs at least {needed} texts with English in them, and has {found}")]
    TooFewTexts {
        /// The fewest that will do.
        needed: usize,
        /// How many there are.
        found: usize,
    },
    /// Every text has the same level.
    #[error("every text has the same level; training needs at least two")]
    OneLevel,
    /// A level is infinite, absurdly large or not a number.
    #[error("{0} cannot be a level; use numbers from -1e9 to 1e9")]
    BadLevel(f64),
    /// An option is outside its range.
    #[error("`{option}` must be {range}")]
    BadOption {
        /// The option.
        option: &'static str,
        /// What it may be.
        range: &'static str,
    },
    /// A text is over the size limit.
    #[error(transparent)]
    TooLong(#[from] TextTooLong),
}

pub(crate) fn check_level(level: f64) -> Result<f64, TrainError> {
    if level.abs() <= 1e9 { Ok(level) } else { Err(TrainError::BadLevel(level)) }
}

/// Whole levels if the labels span a few of them; otherwise 13 steps across the labels.
pub(crate) fn scale_of(levels: impl Iterator<Item = f64> + Clone) -> Result<Scale, TrainError> {
    let lowest = levels.clone().fold(f64::INFINITY, f64::min);
    let highest = levels.clone().fold(f64::NEG_INFINITY, f64::max);
    let is_stepped = { levels }.all(|level| (2.0 * level).fract() == 0.0) && lowest < highest;
    let whole =
        Scale::new(lowest.floor(), highest.ceil(), (highest.ceil() - lowest.floor()) as usize + 1);
    whole
        .filter(|_| is_stepped)
        .or_else(|| Scale::new(lowest, highest, 13))
        .ok_or(TrainError::OneLevel)
}

/// Deals texts into folds for cross-validation, keeping each group together.
pub(crate) struct Folds<'t> {
    /// `None` if there are too few groups to hold any out.
    by_group: Option<HashMap<&'t str, usize>>,
    dealt: usize,
}

impl<'t> Folds<'t> {
    const MOST: usize = 10;
    const FEWEST_GROUPS: usize = 5;

    pub fn new(texts: impl Iterator<Item = &'t LabelledText>) -> Self {
        let groups: HashSet<_> = texts.map(|text| text.group.as_deref()).collect();
        Self { by_group: (groups.len() >= Self::FEWEST_GROUPS).then(HashMap::new), dealt: 0 }
    }

    pub fn next(&mut self, text: &'t LabelledText) -> usize {
        let mut deal = || {
            self.dealt += 1;
            (self.dealt - 1) % Self::MOST
        };
        match (&mut self.by_group, &text.group) {
            (Some(by_group), Some(group)) => *by_group.entry(group).or_insert_with(deal),
            _ => deal(),
        }
    }

    pub fn count(&self) -> usize {
        self.dealt.min(Self::MOST)
    }
}
