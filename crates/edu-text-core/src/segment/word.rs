//! Finds the words of a sentence and looks each one up.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;
use wide::u8x16;

use super::chars::{
    is_address, is_dash, is_latin, is_quote, is_space, is_superscript, is_unspaced, is_word_char,
};
use crate::key::write_key;
use crate::lookup::{is_currency, look_up};
use crate::vocabulary::CommonWords;
use crate::{Entry, Language, Word, WordFlags, WordKind};

pub(crate) struct WordScanner<'a> {
    text: &'a str,
    language: &'a dyn Language,
    common: CommonWords<'a>,
    key: String,
}

impl<'a> WordScanner<'a> {
    pub(crate) fn new(text: &'a str, language: &'a dyn Language) -> Self {
        Self { text, language, common: language.vocabulary().common_words(), key: String::new() }
    }

    /// Appends the words of `sentence`.
    pub(crate) fn scan_sentence(&mut self, sentence: Range<usize>, words: &mut Vec<Word>) {
        let first = words.len();
        let mut at = sentence.start;
        while at < sentence.end {
            at = match self.common_word(at, sentence.end) {
                Some((word, next)) => {
                    words.push(word);
                    next
                }
                None => self.scan_item(at..sentence.end, words),
            };
        }
        mark_names(self.text, &mut words[first..]);
    }

    /// Reads most words sixteen bytes at a time: ASCII letters that spell a common word, then a
    /// space, or one mark and a space. Gives the word and the place after the space.
    #[inline]
    fn common_word(&self, at: usize, limit: usize) -> Option<(Word, usize)> {
        let window = self.text.as_bytes()[at..].first_chunk::<18>()?;
        let lower = u8x16::from(*window.first_chunk()?) | u8x16::splat(0x20);
        let letters = lower.max(u8x16::splat(b'a')).min(u8x16::splat(b'z')).simd_eq(lower);
        let length = (letters.to_bitmask() as u16).trailing_ones() as usize;

        let (after, second) = (window[length], window[length + 1]);
        let marked = matches!(after, b',' | b'.' | b';' | b':' | b'!' | b'?');
        if length == 0 || at + length > limit || !((after <= b' ') | (marked & (second <= b' '))) {
            return None;
        }
        let key = u128::from_le_bytes(lower.to_array()) & (u128::MAX >> (128 - 8 * length));
        let word = Word {
            start: at as u32,
            end: (at + length) as u32,
            entry: self.common.get(key)?,
            characters: length as u16,
            kind: WordKind::Letters,
            capitalised: window[0] & 0x20 == 0,
            name: false,
        };
        Some((word, at + length + 1 + usize::from(marked)))
    }

    /// Reads any one item at the start of `range`, and gives the place after it.
    #[inline(never)]
    fn scan_item(&mut self, range: Range<usize>, words: &mut Vec<Word>) -> usize {
        let rest = &self.text[range.clone()];
        let (length, separator) = item_length(rest);
        let item = &rest[..length];
        if !item.is_ascii() && item.contains(is_unspaced) {
            for (offset, word) in item.unicode_word_indices() {
                words.push(self.word(range.start + offset, word));
            }
        } else if let Some(word) = trim(item) {
            words.push(self.word(range.start + word.start, &item[word]));
        }
        range.start + length + separator
    }

    fn word(&mut self, start: usize, word: &str) -> Word {
        write_key(word, &mut self.key);
        let (mut characters, mut digits, mut latin, mut stop, mut wrapped) =
            (0_usize, false, false, false, false);
        for c in self.key.chars() {
            if c.is_alphabetic() {
                characters += 1;
                latin |= is_latin(c);
            } else if c.is_numeric() {
                characters += 1;
                digits = true;
            } else {
                stop |= matches!(c, '.' | ':');
                wrapped |= is_space(c);
            }
        }
        let kind = if stop && is_address(&self.key) {
            WordKind::Address
        } else if digits {
            WordKind::Number
        } else if latin {
            WordKind::Letters
        } else {
            WordKind::OtherScript
        };
        Word {
            start: start as u32,
            end: (start + word.len()) as u32,
            entry: if wrapped { self.wrapped_entry() } else { look_up(&self.key, self.language) },
            characters: u16::try_from(characters).unwrap_or(u16::MAX),
            kind,
            capitalised: word.starts_with(char::is_uppercase),
            name: false,
        }
    }

    /// Looks up a word broken across lines: "gar-den" as one word, and "well-fed" as two parts.
    fn wrapped_entry(&mut self) -> Entry {
        self.key.retain(|c| !is_space(c));
        let closed = self.key.replace('-', "");
        let is_listed = self.language.vocabulary().get_key(&closed).is_some();
        look_up(if is_listed { &closed } else { &self.key }, self.language)
    }
}

/// The lengths of the item that opens `text`, and of the space or dash that ends it.
fn item_length(text: &str) -> (usize, usize) {
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        if c.is_ascii_alphanumeric() {
            continue;
        }
        if is_space(c) || is_dash(c) {
            return (at, c.len_utf8());
        }
        if matches!(c, '-' | '\u{ad}' | '\u{2010}') {
            let after = chars.as_str();
            if c == '-' && after.starts_with('-') {
                return (at, 2);
            }
            // A hyphen between letters at the end of a line joins the two halves.
            if after.starts_with(['\n', '\r']) && text[..at].ends_with(char::is_alphabetic) {
                let next_line = after.trim_start_matches(is_space);
                if next_line.starts_with(char::is_alphabetic) {
                    chars.nth(after[..after.len() - next_line.len()].chars().count() - 1);
                }
            }
        }
    }
    (text.len(), 0)
}

/// The word within an item, without quotes, stops, footnote marks or a link's target.
fn trim(item: &str) -> Option<Range<usize>> {
    let mut start = item.find(is_word_char)?;
    let body = &item[start..];
    let note = body
        .bytes()
        .zip(body.bytes().skip(1))
        .position(|pair| matches!(pair, (b'[', b'0'..=b'9') | (b']', b'(')));
    let body = &body[..note.unwrap_or(body.len())];
    let last = body.trim_end_matches(|c| !is_word_char(c) || is_superscript(c));
    let word = if last.is_empty() { body.trim_end_matches(|c| !is_word_char(c)) } else { last };

    let mut after = body[word.len()..].trim_start_matches(is_combining_mark);
    let bytes = word.as_bytes();
    if bytes.last().is_some_and(u8::is_ascii_digit) {
        after = after.strip_prefix('%').unwrap_or(after);
    } else if matches!(bytes, [.., first, b'.', _] if first.is_ascii_alphabetic()) {
        // The last stop of "U.S." belongs to the word.
        after = after.strip_prefix('.').unwrap_or(after);
    }
    let end = start + body.len() - after.len();
    if bytes.first().is_some_and(u8::is_ascii_digit) {
        start = item[..start].strip_suffix(is_currency).map_or(start, str::len);
    }
    Some(start..end)
}

/// A capital marks a name, except where any word would have one: first in a sentence or a
/// quotation, or in a title. There the vocabulary decides.
fn mark_names(text: &str, sentence: &mut [Word]) {
    let is_title = !sentence.iter().any(|word| {
        !word.capitalised && word.kind == WordKind::Letters && !word.entry.is(WordFlags::LINKING)
    });
    for (i, word) in sentence.iter_mut().enumerate() {
        if !word.capitalised || word.kind != WordKind::Letters || word.entry.is(WordFlags::FUNCTION)
        {
            continue;
        }
        let capital_expected = i == 0
            || is_title
            || text[..word.start as usize].ends_with(is_quote)
            || text.as_bytes()[word.range()].last().is_some_and(u8::is_ascii_uppercase);
        word.name = !capital_expected
            || word.entry.is(WordFlags::NAME)
            || !word.entry.is(WordFlags::DICTIONARY);
    }
}
