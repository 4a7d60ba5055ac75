//! Finds the words of a sentence and looks each one up.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use super::chars::{
    is_address, is_dash, is_latin, is_sign, is_space, is_superscript, is_unspaced, is_word_char,
};
use super::plain_item::PlainItem;
use crate::key::{latin_letter, write_key};
use crate::lookup::{is_currency, look_up};
use crate::support::overlapping;
use crate::table::{Table, fingerprint, packed, packed_fingerprint};
use crate::vocabulary::PackedFacts;
use crate::{Entry, Language, Word, WordFacts, WordKind};

pub(crate) struct WordScanner<'a> {
    text: &'a str,
    language: &'a dyn Language,
    table: Table<'a, { PackedFacts::BYTES }>,
    literals: &'a [Range<usize>],
    key: String,
}

impl<'a> WordScanner<'a> {
    pub(crate) fn new(
        text: &'a str,
        literals: &'a [Range<usize>],
        language: &'a dyn Language,
    ) -> Self {
        Self { text, language, table: language.vocabulary().table(), literals, key: String::new() }
    }

    /// Appends the words of `sentence`, with none yet marked as a name.
    #[inline]
    pub(crate) fn scan_sentence(&mut self, sentence: Range<usize>, words: &mut Vec<Word>) {
        if self.literals.is_empty() {
            return self.scan(sentence, words);
        }
        let mut at = sentence.start;
        for literal in &self.literals[overlapping(self.literals, sentence.clone(), Range::clone)] {
            let own = literal.start.max(at)..literal.end.min(sentence.end);
            if self.text.get(own.clone()).is_some_and(|it| it.contains(is_word_char)) {
                self.scan(at..own.start, words);
                words.push(self.literal(own.clone()));
                // An ending such as the "s" of "`Vec`s" is no word of its own.
                let rest = &self.text[own.end..sentence.end];
                at = sentence.end
                    - rest
                        .trim_start_matches(|c| is_word_char(c) || matches!(c, '`' | '\'' | '’'))
                        .len();
            }
        }
        self.scan(at..sentence.end, words);
    }

    /// Inline code or maths is copied and not read, so it counts as a short word.
    fn literal(&self, range: Range<usize>) -> Word {
        let written = &self.text[range.clone()];
        let characters = written.chars().filter(|&c| is_word_char(c)).take(6).count();
        let facts =
            WordFacts { syllables: if characters > 3 { 2 } else { 1 }, ..WordFacts::default() };
        Word {
            start: range.start as u32,
            end: range.end as u32,
            entry: Entry::new(fingerprint(written), PackedFacts::new(facts, false)),
            characters: characters as u16,
            kind: WordKind::Address,
            capitalised: false,
            name: false,
            named_elsewhere: false,
        }
    }

    #[inline]
    fn scan(&mut self, sentence: Range<usize>, words: &mut Vec<Word>) {
        let mut at = sentence.start;
        while at < sentence.end {
            at = match self.plain_word(at, sentence.end) {
                Some((word, next)) => {
                    words.push(word);
                    next
                }
                None => self.scan_item(at..sentence.end, words),
            };
        }
    }

    /// Reads most words in one step: an item of up to fifteen ASCII bytes that is a listed word
    /// with nothing but punctuation around it. Gives the word and the place after the space.
    #[inline]
    fn plain_word(&self, at: usize, limit: usize) -> Option<(Word, usize)> {
        let rest = &self.text.as_bytes()[at..];
        let window = rest.first_chunk().copied().unwrap_or_else(|| packed(rest).to_le_bytes());
        let PlainItem { key, start, end, letters, length } = PlainItem::read(&window)?;
        if at + length > limit {
            return None;
        }
        let fingerprint = packed_fingerprint(key);
        let word = Word {
            start: (at + start) as u32,
            end: (at + end) as u32,
            entry: Entry::new(
                fingerprint,
                self.table
                    .get(fingerprint)
                    .map(PackedFacts::from_bytes)
                    .filter(|facts| facts.syllables > 0)?,
            ),
            characters: letters as u16,
            kind: WordKind::Letters,
            capitalised: window[start % 16] & 0x20 == 0,
            name: false,
            named_elsewhere: false,
        };
        Some((word, at + length + 1))
    }

    /// Reads an item that is Latin-1 letters and inner apostrophes, with perhaps one mark after it,
    /// in one pass. Gives the word and the place after the space.
    #[inline]
    fn latin_word(&mut self, range: Range<usize>) -> Option<(Word, usize)> {
        let rest = &self.text[range.clone()];
        let (mut chars, mut characters, mut end) = (rest.chars(), 0_usize, 0);
        self.key.clear();
        let after = loop {
            let next = chars.next();
            match next.and_then(latin_letter) {
                Some(letter) => self.key.push(letter),
                None if matches!(next, Some('\'' | '’')) && end > 0 => {
                    self.key.extend(['\'', latin_letter(chars.next()?)?]);
                }
                None if matches!(next, Some(',' | '.' | ';' | ':' | '?' | '!')) => {
                    break chars.next();
                }
                None => break next,
            }
            (characters, end) = (characters + 1, rest.len() - chars.as_str().len());
        };
        (end > 0 && after.is_none_or(is_space)).then(|| {
            let word = Word {
                start: range.start as u32,
                end: (range.start + end) as u32,
                entry: look_up(&self.key, self.language),
                characters: u16::try_from(characters).unwrap_or(u16::MAX),
                kind: WordKind::Letters,
                capitalised: rest.starts_with(char::is_uppercase),
                name: false,
                named_elsewhere: false,
            };
            (word, range.end - chars.as_str().len())
        })
    }

    /// Reads any one item at the start of `range`, and gives the place after it.
    #[inline(never)]
    fn scan_item(&mut self, range: Range<usize>, words: &mut Vec<Word>) -> usize {
        let Some((word, next)) = self.latin_word(range.clone()) else {
            return self.scan_any_item(range, words);
        };
        words.push(word);
        next
    }

    fn scan_any_item(&mut self, range: Range<usize>, words: &mut Vec<Word>) -> usize {
        let rest = &self.text[range.clone()];
        let (length, separator) = item_length(rest);
        let item = &rest[..length];
        if !item.is_ascii() && item.contains(is_unspaced) {
            for (offset, word) in
                item.unicode_word_indices().filter(|(_, w)| w.contains(is_word_char))
            {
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
            named_elsewhere: false,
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

    let mut after =
        body[word.len()..].trim_start_matches(|c: char| !c.is_ascii() && is_combining_mark(c));
    let bytes = word.as_bytes();
    // After a unit or a number other than a year, raised digits are a power and not a footnote mark.
    let is_year = bytes.len() == 4 && bytes.iter().all(u8::is_ascii_digit);
    if after.starts_with(is_superscript)
        && !is_year
        && (bytes.len() <= 2 || word.ends_with(|c: char| c.is_ascii_digit()))
    {
        after = after.trim_start_matches(is_superscript);
    } else if bytes.last().is_some_and(u8::is_ascii_digit) {
        after = after.strip_prefix('%').unwrap_or(after);
    } else if matches!(bytes, [.., first, b'.', _] if first.is_ascii_alphabetic()) {
        // The last stop of "U.S." belongs to the word.
        after = after.strip_prefix('.').unwrap_or(after);
    }
    let end = start + body.len() - after.len();
    if bytes.first().is_some_and(u8::is_ascii_digit) {
        start = item[..start].strip_suffix(is_currency).map_or(start, str::len);
        let unsigned =
            item[..start].strip_suffix(is_sign).filter(|before| !before.ends_with(is_sign));
        start = unsigned.map_or(start, str::len);
    }
    Some(start..end)
}

#[cfg(all(test, feature = "english"))]
mod tests {
    use super::*;

    #[test]
    fn a_latin_word_is_read_as_any_item_is() {
        let pieces =
            ["", "É", "té", "ß", "œ", "l", "’", "'", ".", ",", " ", "\u{a0}", "×", "\u{301}"];
        let mut read = 0;
        for number in 0..pieces.len().pow(4) {
            let text = [0, 1, 2, 3]
                .map(|at| pieces[number / pieces.len().pow(at) % pieces.len()])
                .concat();
            let (mut scanner, mut words) =
                (WordScanner::new(&text, &[], crate::English::embedded()), vec![]);
            if let Some((word, next)) = scanner.latin_word(0..text.len()) {
                let general = scanner.scan_any_item(0..text.len(), &mut words);
                assert_eq!((vec![word], next), (words, general), "{text:?}");
                read += 1;
            }
        }
        assert!(read > 1000);
    }
}
