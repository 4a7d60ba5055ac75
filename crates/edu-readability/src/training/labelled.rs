use edu_text_core::{Document, Language, TextTooLong};
use serde::{Deserialize, Serialize};

use crate::{Error, Scale};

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
    /// A level lies far from all the others.
    #[error(
        "the level {level} is far from the others, which run from {lowest} to {highest}; mend or remove it"
    )]
    StrayLevel {
        /// The level.
        level: f64,
        /// The lowest of the others.
        lowest: f64,
        /// The highest of the others.
        highest: f64,
    },
    /// A level is infinite, absurdly large or not a number.
    #[error("{0} cannot be a level; use numbers from -1e9 to 1e9")]
    BadLevel(f64),
    /// An option is outside its range, a text is over the size limit, or another model failed.
    #[error(transparent)]
    Other(#[from] Error),
}

impl From<TextTooLong> for TrainError {
    fn from(error: TextTooLong) -> Self {
        Self::Other(error.into())
    }
}

pub(crate) fn check_level(level: f64) -> Result<f64, TrainError> {
    if level.abs() <= 1e9 { Ok(level) } else { Err(TrainError::BadLevel(level)) }
}

/// Whole levels if the labels span a few of them; otherwise 13 steps across the labels.
pub(crate) fn scale_of(levels: impl Iterator<Item = f64> + Clone) -> Result<Scale, TrainError> {
    let lowest = levels.clone().fold(f64::INFINITY, f64::min);
    let highest = levels.clone().fold(f64::NEG_INFINITY, f64::max);
    check_for_strays(levels.clone().collect())?;
    let is_stepped = { levels }.all(|level| (2.0 * level).fract() == 0.0) && lowest < highest;
    let whole =
        Scale::new(lowest.floor(), highest.ceil(), (highest.ceil() - lowest.floor()) as usize + 1);
    whole
        .filter(|_| is_stepped)
        .or_else(|| Scale::new(lowest, highest, 13))
        .ok_or(TrainError::OneLevel)
}

/// The texts that have English in them, analysed.
pub(crate) fn english_texts<'t>(
    texts: &'t [LabelledText],
    language: &'t dyn Language,
) -> Result<Vec<(&'t LabelledText, Document<'t>)>, TrainError> {
    let mut kept = Vec::new();
    for text in texts {
        check_level(text.level)?;
        let document = Document::with_language(&text.text, language)?;
        kept.extend(document.check_language().is_ok().then_some((text, document)));
    }
    if kept.len() < FEWEST_TEXTS {
        return Err(TrainError::TooFewTexts { needed: FEWEST_TEXTS, found: kept.len() });
    }
    Ok(kept)
}

/// Refuses a level or two that are further from the rest than the rest are wide: a slip of the
/// keyboard, or a table's total.
fn check_for_strays(mut levels: Vec<f64>) -> Result<(), TrainError> {
    levels.sort_by(f64::total_cmp);
    let few = (levels.len() / 100).max(1);
    let Some(&[lowest, .., highest]) = levels.get(few..levels.len().saturating_sub(few)) else {
        return Ok(());
    };
    let reach = 1.5 * (highest - lowest);
    match levels
        .into_iter()
        .find(|level| reach > 0.0 && !(lowest - reach..=highest + reach).contains(level))
    {
        Some(level) => Err(TrainError::StrayLevel { level, lowest, highest }),
        None => Ok(()),
    }
}
