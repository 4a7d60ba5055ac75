//! A text's words, by CEFR level.

use std::ops::Range;

use edu_text_core::{Cefr, Document, Passage};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::model_language::check_readable;
use crate::role::is_common;

/// The share of a text's words, and which ones, at each CEFR level.
///
/// ```
/// use edu_readability::{Cefr, word_profile};
///
/// let profile = word_profile("Maya has a big dog and an enormous cat.")?;
/// let beginner = &profile.levels[0];
/// assert_eq!((beginner.level, beginner.share), (Some(Cefr::A1), 7.0 / 8.0));
/// assert!(profile.above(Cefr::A1).map(|word| &word.word).eq(["enormous"]));
/// assert_eq!(profile.coverage(Cefr::C2), 1.0);
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WordProfile {
    /// A1 to C2, and then the words beyond C2. Their shares sum to one, if there is any such word.
    pub levels: Vec<LevelWords>,
    /// How many words are names, numbers, addresses or code. They are in no level and no share.
    pub names_and_numbers: usize,
}

/// The words of a text that are of one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LevelWords {
    /// The level, or `None` for words beyond C2 and those that the vocabulary lacks.
    pub level: Option<Cefr>,
    /// Their share of the running words, from 0 to 1.
    pub share: f64,
    /// The words, most used first and then in the order of the text.
    pub words: Vec<WordUses>,
}

/// A word, and where a text uses it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WordUses {
    /// The word, in lower case but for a German noun.
    pub word: String,
    /// The bytes of each use.
    pub ranges: Vec<Range<usize>>,
}

impl WordProfile {
    /// The share of the running words that are of this level or an easier one.
    pub fn coverage(&self, level: Cefr) -> f64 {
        1.0 - self.harder_than(level).map(|words| words.share).sum::<f64>()
    }

    /// The words that are harder than this level, easiest level first.
    pub fn above(&self, level: Cefr) -> impl Iterator<Item = &WordUses> {
        self.harder_than(level).flat_map(|words| &words.words)
    }

    fn harder_than(&self, level: Cefr) -> impl Iterator<Item = &LevelWords> {
        self.levels.iter().filter(move |words| words.level.is_none_or(|own| own > level))
    }
}

/// Sorts the words of an English text's prose by CEFR level. See [`WordProfile`].
///
/// # Errors
///
/// If the text is too long, is empty or is not English.
pub fn word_profile(text: &str) -> Result<WordProfile, Error> {
    word_profile_in(&Document::new(text)?)
}

/// [`word_profile`], for a text that is analysed already.
///
/// # Errors
///
/// If the passage has no English prose.
pub fn word_profile_in<'d>(passage: impl Into<Passage<'d>>) -> Result<WordProfile, Error> {
    let passage = passage.into();
    check_readable(passage)?;
    let empty = |number| LevelWords { level: Cefr::from_number(number), share: 0.0, words: vec![] };
    let mut levels: Vec<LevelWords> = (1..=7).map(empty).collect();
    let (mut places, mut counted) = (FxHashMap::<u64, usize>::default(), 0);
    for word in passage.prose_words().filter(|word| is_common(word)) {
        let level = &mut levels[word.entry().cefr().map_or(7, |level| level as usize) - 1];
        let place = *places.entry(word.entry().fingerprint()).or_insert(level.words.len());
        if place == level.words.len() {
            let key =
                passage.document().language().list_form(&passage.document().text()[word.range()]);
            level.words.push(WordUses { word: key.split_whitespace().collect(), ranges: vec![] });
        }
        level.words[place].ranges.push(word.range());
        level.share += 1.0;
        counted += 1;
    }
    for level in &mut levels {
        level.share /= counted.max(1) as f64;
        level.words.sort_by_key(|word| std::cmp::Reverse(word.ranges.len()));
    }
    Ok(WordProfile { levels, names_and_numbers: passage.prose_word_count() - counted })
}
