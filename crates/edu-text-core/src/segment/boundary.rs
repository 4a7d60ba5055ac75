//! Decides whether a stop ends its sentence. Every look around it is short, so time is linear.

use super::chars::{
    is_address, is_blank, is_closer, is_quote, is_space, is_stop, is_superscript, is_wide_stop,
    is_word_char,
};
use super::marker::is_roman;
use crate::key::is_invisible;
use crate::support::{ceil_boundary, floor_boundary};
use crate::{Abbreviation, Entry, Language, WordFlags, lookup_key};

/// The most bytes read on either side of a stop.
const REACH: usize = 48;

/// Given a possible stop at `stop`, in a sentence whose first word is at `first_word`: where the
/// sentence ends, or else where to look on from.
pub(super) fn sentence_end(
    text: &str,
    first_word: usize,
    stop: usize,
    language: &dyn Language,
) -> Result<usize, usize> {
    let before = &text[first_word..stop];
    let from_stop = &text[stop..];
    let offset = |rest: &str| text.len() - rest.len();

    if is_plain_end(before, from_stop, language) {
        return Ok(stop + 1);
    }
    if !from_stop.starts_with(is_stop) {
        return end_without_stop(before, from_stop, language).map(offset).ok_or(stop);
    }

    let after_stops = after_stops(from_stop);
    let stops = &from_stop[..from_stop.len() - after_stops.len()];
    let after_closers = after_stops.trim_start_matches(is_closer);
    let closers = &after_stops[..after_stops.len() - after_closers.len()];
    let mut rest = after_closers;
    while let Some(shorter) = after_trailer(rest) {
        rest = shorter;
    }

    let place = Place { before, stops, closers, rest, language };
    if rest.is_empty() || stops.ends_with(is_wide_stop) {
        Ok(offset(rest))
    } else if rest.starts_with(is_space) {
        let sentence = &text[first_word..offset(rest)];
        let more = language.revise_sentence_end(sentence, rest, place.ends_before_space());
        more.and_then(|more| rest.get(more..)).map(offset).ok_or(offset(rest))
    } else if place.ends_without_space() {
        Ok(offset(rest))
    } else {
        Err(offset(rest))
    }
}

/// The usual end, settled in one step: a word in lower case, a full stop, a space and a capital.
#[inline]
fn is_plain_end(before: &str, from_stop: &str, language: &dyn Language) -> bool {
    if !matches!(from_stop.as_bytes(), [b'.', b' ' | b'\n', b'A'..=b'Z', ..]) {
        return false;
    }
    let letters = before.bytes().rev().take(REACH).take_while(u8::is_ascii_lowercase).count();
    let (earlier, word) = before.split_at(before.len() - letters);
    letters > 0 && earlier.ends_with(' ') && language.abbreviation(word).is_none()
}

/// Casual writing ends a sentence with an emoticon, a link or a date and time, and no stop. Each
/// is found by its colon. Gives what follows the end.
fn end_without_stop<'t>(
    before: &str,
    from_colon: &'t str,
    language: &dyn Language,
) -> Option<&'t str> {
    let opens_with_capital = |rest: &str| next_word(rest).0.starts_with(char::is_uppercase);
    if let Some(rest) = after_emoticon(from_colon) {
        return (before.ends_with(is_space) && opens_with_capital(rest)).then_some(rest);
    }
    if let Some(link) = from_colon.strip_prefix("://") {
        let length = link.find(|c| is_space(c) || c == ':')?;
        let (link, rest) = link.split_at(length);
        let next = next_word(rest).0;
        let opens =
            opens_with_capital(rest) && flags_of(next, language).contains(WordFlags::OPENER);
        let is_bare = link.ends_with(|c| is_word_char(c) || c == '/') && rest.starts_with(is_space);
        return (is_bare && (opens || next.starts_with("http"))).then_some(rest);
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let date =
        tail(before).strip_suffix(is_digit)?.trim_end_matches(is_digit).strip_suffix(is_space)?;
    let rest = from_colon.strip_prefix(':')?.strip_prefix(is_digit)?.strip_prefix(is_digit)?;
    let rest = rest.strip_prefix(" AM").or_else(|| rest.strip_prefix(" PM")).unwrap_or(rest);
    let is_date = date.trim_end_matches(is_digit).ends_with('/');
    let is_zone = next_word(rest).0.len() > 1 && is_acronym(next_word(rest).0);
    (is_date && rest.starts_with(is_space) && opens_with_capital(rest) && !is_zone).then_some(rest)
}

/// A run of stops, with what surrounds it.
struct Place<'a> {
    /// The sentence so far, from its first word.
    before: &'a str,
    stops: &'a str,
    /// Closing quotes and brackets.
    closers: &'a str,
    rest: &'a str,
    language: &'a dyn Language,
}

impl Place<'_> {
    fn ends_before_space(&self) -> bool {
        let following = self.rest.trim_start_matches(is_blank);
        let is_mid_sentence =
            following.starts_with([',', ';', ')', ']']) || self.before.ends_with(',');
        if is_mid_sentence && after_emoticon(following).is_none() {
            return false;
        }
        let (next, after_next) = next_word(following);
        let lower = next.starts_with(char::is_lowercase) && !is_name_in_lower_case(next);
        if lower && !self.closers.is_empty() {
            // The quotation or aside ends, and the sentence around it goes on.
            return false;
        }
        if self.stops.contains(['!', '?']) {
            return if lower {
                // Edited prose has "Oh! how cold"; casual writing leaves out capitals.
                self.stops != "!" || self.before.starts_with(char::is_lowercase)
            } else {
                !(self.closers.contains(is_quote) && self.attributes_speech(following))
            };
        }
        if self.stops != "." {
            return self.ends_at_ellipsis(next);
        }

        let last = last_word(self.before);
        let opens_sentence = || {
            let is_initial = next.len() == 1 && after_next.starts_with('.');
            next.starts_with(char::is_uppercase) && !is_initial && self.is(next, WordFlags::OPENER)
        };
        let starts_number = next.starts_with(|c: char| c.is_ascii_digit());
        match self.abbreviation(last) {
            Some(_) if self.closers.contains(is_quote) => true,
            Some(Abbreviation::Leading) => false,
            Some(Abbreviation::General) => opens_sentence(),
            Some(Abbreviation::Trailing) => next.starts_with(char::is_uppercase),
            Some(Abbreviation::BeforeNumber) if starts_number || is_numeral(next) => false,
            _ if is_label(last) && self.opens_item(last) => false,
            // A short unknown word before lower case is an abbreviation that is not listed.
            _ if lower => {
                last.len() > 5
                    || !last.starts_with(char::is_alphabetic)
                    || self.is(last, WordFlags::DICTIONARY)
            }
            _ => true,
        }
    }

    /// A missing space, as in "at noon.The class", and not a file name, address or number.
    fn ends_without_space(&self) -> bool {
        let is_question = self.stops == "?" && self.closers.is_empty();
        if !self.rest.starts_with(|c: char| c.is_uppercase() || (is_question && c.is_lowercase())) {
            return false;
        }
        let (next, after_next) = next_word(self.rest);
        let last = last_word(self.before);
        let item = tail(self.before).rsplit(is_space).next().unwrap_or_default();
        let is_word = next.len() == 1 || next.chars().nth(1).is_some_and(char::is_lowercase);
        is_word
            && after_next.starts_with(|c| is_space(c) || matches!(c, ',' | '\'' | '’'))
            && self.is(next, WordFlags::OPENER)
            && !is_address(item)
            && (self.stops != "." || !last.contains('.') && self.abbreviation(last).is_none())
    }

    fn ends_at_ellipsis(&self, next: &str) -> bool {
        next.starts_with(char::is_uppercase)
            && !self.is(last_word(self.before), WordFlags::LINKING)
            && !self.is(next, WordFlags::NAME)
    }

    /// Whether `following` begins like "Nell asked." or "Aunt May cried,".
    fn attributes_speech(&self, following: &str) -> bool {
        if following.starts_with(is_quote) {
            return false;
        }
        for item in head(following).split(is_space).filter(|item| !item.is_empty()).take(4) {
            let word = item.trim_end_matches(|c| !is_word_char(c));
            if word.starts_with(char::is_lowercase) {
                return self.is(word, WordFlags::SPEECH_VERB);
            }
            if word != "I" && self.is(word, WordFlags::FUNCTION) {
                break;
            }
        }
        false
    }

    fn abbreviation(&self, word: &str) -> Option<Abbreviation> {
        let mut buffer = [0; REACH];
        let listed = match buffer.get_mut(..word.len()).filter(|_| word.is_ascii()) {
            Some(key) => {
                key.copy_from_slice(word.as_bytes());
                key.make_ascii_lowercase();
                self.language.abbreviation(std::str::from_utf8(key).ok()?)
            }
            None => self.language.abbreviation(&lookup_key(word)),
        };
        if is_initial(word) {
            return (word != "I" || self.is_among_names()).then_some(Abbreviation::General);
        }
        match listed {
            // In capitals a title may be an acronym, as "MS" is.
            Some(Abbreviation::Leading) if is_acronym(word) => Some(Abbreviation::General),
            None if is_dotted(word) => Some(Abbreviation::General),
            listed => listed,
        }
    }

    /// Whether the last word opens the sentence, or a list within it: "three steps: 1".
    fn opens_item(&self, last: &str) -> bool {
        let earlier = &self.before[..self.before.len() - last.len()];
        earlier.is_empty() || (last == "1" && earlier.ends_with(": "))
    }

    /// Whether a final "I" is an initial: it opens the sentence or follows a capitalised word.
    fn is_among_names(&self) -> bool {
        let earlier = self.before.strip_suffix('I').unwrap_or_default().trim_end_matches(is_space);
        earlier.is_empty() || last_word(earlier).starts_with(char::is_uppercase)
    }

    fn is(&self, word: &str, flags: WordFlags) -> bool {
        flags_of(word, self.language).intersects(flags)
    }
}

pub(super) fn flags_of(word: &str, language: &dyn Language) -> WordFlags {
    let entry = (word.len() <= REACH).then(|| language.vocabulary().get(word)).flatten();
    entry.map(Entry::flags).unwrap_or_default()
}

/// Skips a run of stops, spaced as in ". . ." or not.
fn after_stops(text: &str) -> &str {
    let mut rest = text.trim_start_matches(is_stop);
    while let Some(after) = rest.strip_prefix(is_space).and_then(|rest| rest.strip_prefix('.')) {
        if after.starts_with(is_word_char) {
            break;
        }
        rest = after.trim_start_matches(is_stop);
    }
    rest
}

/// Skips one thing that trails a sentence's stop: a footnote mark, an emoticon or an emoji.
fn after_trailer(text: &str) -> Option<&str> {
    let spaced = text.strip_prefix(is_space).unwrap_or(text);
    match spaced.chars().next()? {
        '[' => {
            let (note, _) = head(&spaced[1..]).split_once(']')?;
            let is_note = spaced.len() == text.len()
                || note.chars().all(|c| c.is_ascii_digit() || matches!(c, ',' | ' ' | '-' | '–'));
            is_note.then(|| &spaced[note.len() + 2..])
        }
        ':' | ';' | '=' => after_emoticon(spaced),
        // A closing quotation mark that was typed after a space.
        c @ ('”' | ')') => spaced.strip_prefix(c),
        c if c.is_ascii() => None,
        c if is_superscript(c) || is_invisible(c) || is_emoji(c) => spaced.strip_prefix(c),
        _ => None,
    }
}

fn after_emoticon(text: &str) -> Option<&str> {
    let face = text.strip_prefix([':', ';', '='])?;
    let mouth = face.strip_prefix('-').unwrap_or(face);
    let rest = mouth.strip_prefix([')', '(', 'D', 'P'])?.trim_start_matches(')');
    (rest.is_empty() || rest.starts_with(is_space)).then_some(rest)
}

fn is_emoji(c: char) -> bool {
    matches!(c, '\u{2600}'..='\u{27bf}' | '\u{fe0f}' | '\u{1f300}'..='\u{1faff}')
}

fn head(text: &str) -> &str {
    &text[..floor_boundary(text, REACH)]
}

fn tail(text: &str) -> &str {
    &text[ceil_boundary(text, text.len().saturating_sub(REACH))..]
}

/// The letters and digits that come first in `text`, and what follows them.
fn next_word(text: &str) -> (&str, &str) {
    let spaced = text.trim_start_matches(is_blank);
    let word = head(spaced).trim_start_matches(|c| !is_word_char(c));
    let rest = word.trim_start_matches(|c| is_word_char(c) || matches!(c, '\u{300}'..='\u{36f}'));
    word.split_at(word.len() - rest.len())
}

/// The letters, digits, apostrophes and inner stops that end `text`.
fn last_word(text: &str) -> &str {
    let text = tail(text);
    let earlier = text.trim_end_matches(|c| {
        is_word_char(c) || matches!(c, '.' | '\'' | '’' | '\u{ad}' | '\u{300}'..='\u{36f}')
    });
    let word = &text[earlier.len()..];
    let ellipsis = word.as_bytes().windows(2).rposition(|pair| pair == b"..");
    let word = &word[ellipsis.unwrap_or(0)..];
    word.trim_start_matches(|c| !is_word_char(c))
}

/// Names such as "iPhone" and "pH" open a sentence without a capital.
fn is_name_in_lower_case(word: &str) -> bool {
    word.chars().nth(1).is_some_and(char::is_uppercase)
}

fn is_initial(word: &str) -> bool {
    word.strip_prefix(char::is_uppercase) == Some("")
}

fn is_acronym(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// "U.S", "Ph.D" and "a.m".
fn is_dotted(word: &str) -> bool {
    word.contains('.')
        && word.split('.').all(|part| part.len() <= 2 && part.chars().all(char::is_alphabetic))
}

/// A Roman numeral other than "I", or a figure's label such as "S1".
fn is_numeral(word: &str) -> bool {
    (word.len() > 1 && is_roman(word.as_bytes())) || word.ends_with(|c: char| c.is_ascii_digit())
}

/// The number of a section or item: "3", "2.1", "b", "IV".
fn is_label(word: &str) -> bool {
    word.len() == 1
        || is_roman(word.as_bytes())
        || word.split('.').all(|part| part.len() <= 2 && part.bytes().all(|b| b.is_ascii_digit()))
}
