use edu_text_core::{Document, Language, OutOfRange};
use serde::{Deserialize, Serialize};

use crate::{Error, Scale};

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
    /// How many levels apart they are, at least.
    pub gap: f64,
}

pub(crate) const ONE_LEVEL: Error =
    Error::TooLittleData("every text has the same level; training needs at least two");

pub(crate) fn check_count(texts: usize) -> Result<(), Error> {
    let few = Error::TooLittleData("training needs at least 10 texts in its language");
    if texts >= 10 { Ok(()) } else { Err(few) }
}

pub(crate) fn check_level(level: f64) -> Result<f64, Error> {
    OutOfRange::check("a level", level, -1e9..=1e9)?;
    Ok(level)
}

/// Whole levels if the labels span a few of them; otherwise 13 steps across the labels.
pub(crate) fn scale_of(levels: impl Iterator<Item = f64> + Clone) -> Result<Scale, Error> {
    let lowest = levels.clone().fold(f64::INFINITY, f64::min);
    let highest = levels.clone().fold(f64::NEG_INFINITY, f64::max);
    check_for_strays(levels.clone().collect())?;
    let is_stepped = { levels }.all(|level| (2.0 * level).fract() == 0.0) && lowest < highest;
    let whole =
        Scale::new(lowest.floor(), highest.ceil(), (highest.ceil() - lowest.floor()) as usize + 1);
    whole.filter(|_| is_stepped).or_else(|| Scale::new(lowest, highest, 13)).ok_or(ONE_LEVEL)
}

/// The texts that have English in them, analysed.
pub(crate) fn english_texts<'t>(
    texts: &'t [LabelledText],
    language: &'t dyn Language,
) -> Result<Vec<(&'t LabelledText, Document<'t>)>, Error> {
    let mut kept = Vec::new();
    for text in texts {
        check_level(text.level)?;
        let document = Document::with_language(&text.text, language)?;
        kept.extend(document.check_language().is_ok().then_some((text, document)));
    }
    check_count(kept.len())?;
    Ok(kept)
}

/// Rejects a level or two that are further from the rest than the rest are wide: a slip of the
/// keyboard, or a table's total.
fn check_for_strays(mut levels: Vec<f64>) -> Result<(), Error> {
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
        Some(level) => Err(Error::StrayLevel { level, lowest, highest }),
        None => Ok(()),
    }
}
