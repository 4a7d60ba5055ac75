//! How closely each passage was read.

use std::ops::Range;

use edu_text_core::{Document, Passage};
use serde::{Deserialize, Serialize};

use crate::Error;

/// A longer jump forward, in words, is skimming.
const LONGEST_READING_STEP: usize = 3;
/// A passage with fewer fixations for each word was skimmed.
const LEAST_READING_DENSITY: f64 = 0.55;
/// A passage where this share of the fixations go back was read again.
const LEAST_REREADING_SHARE: f64 = 0.3;
/// The length of a usual fixation with the jump that follows it, which turns time into fixations.
const FIXATION_SECONDS: f64 = 0.25;
/// A shorter rest of the eye takes in nothing.
const SHORTEST_FIXATION_MS: f64 = 50.0;

/// One rest of the eye.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixation {
    /// The byte of the text that was looked at.
    pub offset: usize,
    /// How long it lasted.
    pub milliseconds: f64,
}

/// One spell of looking at a paragraph, as a page can measure without an eye tracker.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dwell {
    /// The index of the paragraph among the document's, headings included.
    pub paragraph: usize,
    /// How long it lasted.
    pub seconds: f64,
}

/// How the eye came to a fixation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Movement {
    /// A jump forward over more than two words.
    Skimming,
    /// A short step forward, or none.
    Reading,
    /// A return to words that were passed, or a further look at them.
    Regression,
}

/// How a passage was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    /// It was not looked at.
    Unread,
    /// It had few fixations, or mostly long jumps.
    Skimmed,
    /// It was read closely.
    Read,
    /// It was read closely, with much going back.
    Reread,
}

/// The attention that one paragraph had. Counts from dwell times are estimates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PassageAttention {
    /// The index of the paragraph.
    pub paragraph: usize,
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// Its fixations of each kind of [`Movement`]: skimming, reading and regression.
    pub fixations: [f64; 3],
    /// All its fixations, over its words.
    pub fixations_per_word: f64,
    /// How it was read.
    pub reading: Reading,
}

/// The attention that a reader gave each paragraph of a text, headings aside.
///
/// ```
/// use edu_cloze::{Attention, Dwell, Reading};
/// use edu_text_core::Document;
///
/// let document = Document::new("Owls hunt at night.\n\nHawks hunt by day.")?;
/// let dwells = [Dwell { paragraph: 0, seconds: 1.5 }, Dwell { paragraph: 1, seconds: 0.3 }];
/// let passages = Attention::from_dwells(&document, &dwells)?.passages;
/// assert_eq!((passages[0].reading, passages[1].reading), (Reading::Read, Reading::Skimmed));
/// # Ok::<(), edu_cloze::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attention {
    /// The paragraphs, in order.
    pub passages: Vec<PassageAttention>,
    /// The kind of each fixation, or `None` for one too short to count. Empty for dwell times.
    pub movements: Vec<Option<Movement>>,
}

impl Attention {
    /// From an eye tracker's fixations, in the order that they were made.
    ///
    /// # Errors
    ///
    /// If a fixation lies outside the text, or its duration is negative or not finite.
    pub fn from_fixations(document: &Document<'_>, fixations: &[Fixation]) -> Result<Self, Error> {
        let (words, paragraphs) = (document.words(), document.paragraphs());
        let (mut counts, mut movements) = (vec![[0.0; 3]; paragraphs.len()], Vec::new());
        // The last word looked at, and the furthest in each paragraph.
        let (mut last, mut furthest) = (None::<usize>, vec![0; paragraphs.len()]);
        for (&Fixation { offset, milliseconds }, number) in fixations.iter().zip(1..) {
            check_record(
                number,
                offset < document.text().len() && !words.is_empty(),
                milliseconds,
            )?;
            if milliseconds < SHORTEST_FIXATION_MS {
                movements.push(None);
                continue;
            }
            // A look between two words falls to the first.
            let word = document.words_in(0..offset + 1).end.saturating_sub(1);
            let sentence = document.sentence_at(words[word].range().start);
            let paragraph = sentence.and_then(|at| document.paragraph_of(at)).unwrap_or(0);
            let movement = match last.replace(word) {
                _ if word < furthest[paragraph] => Movement::Regression,
                Some(last) if word < last => Movement::Regression,
                Some(last) if word - last > LONGEST_READING_STEP => Movement::Skimming,
                _ => Movement::Reading,
            };
            furthest[paragraph] = furthest[paragraph].max(word);
            counts[paragraph][movement as usize] += 1.0;
            movements.push(Some(movement));
        }
        Ok(Self { passages: passages(document, counts), movements })
    }

    /// From the times spent on paragraphs, in the order that they were spent. Coming back to a
    /// paragraph counts as regression.
    ///
    /// # Errors
    ///
    /// If a dwell names no paragraph of the text, or its time is negative or not finite.
    pub fn from_dwells(document: &Document<'_>, dwells: &[Dwell]) -> Result<Self, Error> {
        let mut counts = vec![[0.0; 3]; document.paragraphs().len()];
        for (&Dwell { paragraph, seconds }, number) in dwells.iter().zip(1..) {
            check_record(number, paragraph < counts.len(), seconds)?;
        }
        for spell in dwells.chunk_by(|a, b| a.paragraph == b.paragraph) {
            let paragraph = spell[0].paragraph;
            let fixations = spell.iter().map(|dwell| dwell.seconds).sum::<f64>() / FIXATION_SECONDS;
            let movement = if counts[paragraph] != [0.0; 3] {
                Movement::Regression
            } else if fixations < LEAST_READING_DENSITY * words_in(document, paragraph) {
                Movement::Skimming
            } else {
                Movement::Reading
            };
            counts[paragraph][movement as usize] += fixations;
        }
        Ok(Self { passages: passages(document, counts), movements: Vec::new() })
    }
}

fn check_record(number: usize, is_in_text: bool, time: f64) -> Result<(), Error> {
    match (is_in_text, (0.0..1e12).contains(&time)) {
        (false, _) => Err(Error::BadRecord { number, problem: "lies outside the text" }),
        (_, false) => {
            Err(Error::BadRecord { number, problem: "has a negative or impossible time" })
        }
        _ => Ok(()),
    }
}

fn words_in(document: &Document<'_>, paragraph: usize) -> f64 {
    Passage::new(document, document.paragraphs()[paragraph].sentences()).words().len() as f64
}

fn passages(document: &Document<'_>, counts: Vec<[f64; 3]>) -> Vec<PassageAttention> {
    let (whole, all) =
        (Passage::from(document), document.paragraphs().iter().zip(counts).enumerate());
    all.filter(|(_, (paragraph, _))| whole.is_prose(paragraph.sentences().start))
        .map(|(index, (paragraph, fixations))| {
            let ([skimming, _, regression], total) = (fixations, fixations.iter().sum::<f64>());
            let fixations_per_word = total / words_in(document, index);
            let reading = if total == 0.0 {
                Reading::Unread
            } else if fixations_per_word < LEAST_READING_DENSITY || 2.0 * skimming > total {
                Reading::Skimmed
            } else if regression >= LEAST_REREADING_SHARE * total {
                Reading::Reread
            } else {
                Reading::Read
            };
            PassageAttention {
                paragraph: index,
                range: paragraph.range(),
                fixations,
                fixations_per_word,
                reading,
            }
        })
        .collect()
}
