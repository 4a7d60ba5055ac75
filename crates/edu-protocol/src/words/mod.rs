//! Reads text as students type it: in any case, with little punctuation, and misspelt.

mod lists;
mod spelling;
mod terms;

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::Range;

use edu_text_core::{English, Entry, Language, Vocabulary, WordFlags, lookup_key};
use rustc_hash::FxBuildHasher;
pub(crate) use spelling::Speller;
pub(crate) use terms::{Terms, Vectors, dot, english_vectors};
use unicode_segmentation::UnicodeSegmentation;

/// A negation covers this many words, unless its clause ends first.
const NEGATION_REACH: usize = 4;
/// A word this frequent is real, even if no dictionary lists it.
const COMMON_ZIPF: f32 = 3.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Function,
    Negation,
    Metacognitive,
    Confusion,
    Content,
    /// A number or a single letter, for which nothing else can stand.
    Label,
    /// Not in the vocabulary: a rare name, a misspelling or nonsense.
    Unknown,
}

impl Class {
    /// Whether a word of this class in a text is part of what the text says.
    pub fn has_meaning(self) -> bool {
        !matches!(self, Self::Function | Self::Negation)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'t> {
    pub range: Range<usize>,
    pub key: Cow<'t, str>,
    /// A hash of its stem, which is never stored.
    pub stem: u64,
    pub class: Class,
    pub is_corrected: bool,
    pub is_negated: bool,
    /// How many full stops come before it.
    pub sentence: usize,
    /// Whether punctuation parts it from the word before.
    pub is_after_break: bool,
}

impl<'t> Token<'t> {
    fn new(range: Range<usize>, mut key: Cow<'t, str>) -> Self {
        let mut class = classify(&key);
        if class.has_meaning() {
            let plain = key.strip_suffix("'s").or_else(|| lists::digits_of(&key)).map(String::from);
            let is_grouped = class == Class::Label && key.contains(',');
            if let Some(plain) = plain.or_else(|| is_grouped.then(|| key.replace(',', ""))) {
                (class, key) = (classify(&plain), plain.into());
            }
        }
        let stem = match class {
            Class::Negation => hash("not"),
            Class::Function | Class::Label => hash(&key),
            _ => stem_of(&key),
        };
        Self {
            range,
            key,
            stem,
            class,
            is_corrected: false,
            is_negated: false,
            sentence: 0,
            is_after_break: false,
        }
    }

    pub fn is_one_of(&self, words: &[&str]) -> bool {
        words.contains(&&*self.key)
    }
}

/// The words of `text`. A speller corrects those that are not in the vocabulary.
pub(crate) fn tokens<'t>(text: &'t str, speller: Option<&Speller>) -> Vec<Token<'t>> {
    let mut tokens = Vec::with_capacity(text.len() / 5 + 1);
    let (mut end, mut sentence, mut reach) = (0, 0, 0_usize);
    for_each_word(text, |range| {
        let between = &text[end..range.start];
        let is_after_break =
            between != " " && end > 0 && between.contains(['.', '?', '!', ',', ';', ':']);
        if is_after_break {
            sentence += usize::from(between.contains(['.', '?', '!']));
            reach = 0;
        }
        end = range.end;
        let mut token = Token::new(range.clone(), lookup_key(&text[range.clone()]));
        if let Some(corrected) = speller.and_then(|speller| speller.correct(&token)) {
            token = Token { is_corrected: true, ..Token::new(range, corrected.into()) };
        }
        if reach > 0 && token.is_one_of(&["and", "because", "but", "if", "so"]) {
            reach = 0;
        }
        let is_negation = token.class == Class::Negation;
        tokens.push(Token {
            is_negated: reach > 0 && !is_negation,
            sentence,
            is_after_break,
            ..token
        });
        reach = if is_negation { NEGATION_REACH } else { reach.saturating_sub(1) };
    });
    tokens
}

/// Unicode's words, cut also where the space after a full stop was left out.
fn for_each_word(text: &str, mut each: impl FnMut(Range<usize>)) {
    for (mut start, word) in text.unicode_word_indices() {
        let is_number = word.starts_with(char::is_numeric);
        for part in word.split(|c| !is_number && matches!(c, '.' | ':' | '_')) {
            if !part.is_empty() {
                each(start..start + part.len());
            }
            start += part.len() + 1;
        }
    }
}

fn classify(key: &str) -> Class {
    lists::class_of(key).unwrap_or_else(|| match Vocabulary::english().get(key) {
        Some(entry) if entry.is(WordFlags::FUNCTION) => Class::Function,
        _ if key.len() == 1 || key.starts_with(char::is_numeric) => Class::Label,
        Some(entry) if is_real(entry) => Class::Content,
        _ => Class::Unknown,
    })
}

/// The vocabulary lists common misspellings too.
fn is_real(entry: Entry) -> bool {
    entry.is(WordFlags::DICTIONARY | WordFlags::FUNCTION | WordFlags::NAME)
        || entry.zipf() >= COMMON_ZIPF
}

pub(crate) fn hash(key: &str) -> u64 {
    FxBuildHasher.hash_one(key)
}

fn stem_of(key: &str) -> u64 {
    hash(&English::embedded().stem(key))
}

/// 0 at `low` and below, 1 at `high` and above, and straight between.
pub(crate) fn ramp(value: f32, [low, high]: [f32; 2]) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}

/// `part / whole`, or 0 if there is no whole.
pub(crate) fn share(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str, keep: fn(&Token<'_>) -> bool) -> String {
        let kept = tokens(text, None).into_iter().filter(keep);
        kept.map(|token| token.key).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn typing_habits_do_not_change_the_words() {
        let found = keys("A. The Queen’s well-fed bees.Two of 1,000", |_| true);
        assert_eq!(found, "a the queen well fed bees 2 of 1000");
    }

    #[test]
    fn a_negation_ends_with_its_clause() {
        let found = keys("it doesnt float because it isn't wood, so it sinks", |t| t.is_negated);
        assert_eq!(found, "float wood");
    }
}
