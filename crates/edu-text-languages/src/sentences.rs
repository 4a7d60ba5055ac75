//! Where sentences end otherwise than in English. Every look around a stop is short.

use edu_text_core::{Abbreviation, Language, WordFlags, lookup_key};

use crate::LanguagePack;

/// The most characters read on either side of a stop.
const REACH: usize = 48;
/// A word of up to this many letters, before a stop and lower case, is an abbreviation.
const LONGEST_UNLISTED: usize = 5;

impl LanguagePack {
    /// See [`Language::revise_sentence_end`].
    pub(crate) fn sentence_end(&self, sentence: &str, rest: &str, ends: bool) -> Option<usize> {
        let following = rest.trim_start();
        // French puts a space before the closing mark of « Viens ! », and German opens with it.
        let closed = following.strip_prefix(['»', '›']);
        if let Some(after) = closed.filter(|it| it.chars().next().is_none_or(ends_word)) {
            let goes_on = after.trim_start().starts_with([',', ';', '.', ':', ')', '?', '!'])
                || first_word(after).starts_with(char::is_lowercase);
            return (!goes_on).then_some(rest.len() - after.len());
        }

        let (next, is_casual) = (first_word(following), sentence.starts_with(char::is_lowercase));
        // Dutch opens a sentence with "'s Avonds".
        let is_clipped = following.starts_with(['\'', '’', '‘']) && matches!(next, "s" | "t" | "k");
        let is_lower = next.starts_with(char::is_lowercase) && !is_clipped;
        let Some(before) = sentence.strip_suffix('.').filter(|it| !it.ends_with('.')) else {
            // "¿Vienes? —preguntó" and "Quoi ? dit-il" are one sentence each.
            let ends = ends || (is_clipped || following.starts_with(",,")) && !is_lower;
            return (ends && (!is_lower || is_casual)).then_some(0);
        };

        let mut items = tail(before).split_whitespace().rev();
        let mut item = || items.next().unwrap_or_default().trim_start_matches(ends_word);
        let (last, earlier) = (item(), item());
        let is = |word: &str, flags| self.vocabulary().get(word).is_some_and(|it| it.is(flags));
        let opens = next.starts_with(char::is_uppercase) && is(next, WordFlags::OPENER);
        let kind = self.abbreviation(&lookup_key(last));
        let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());

        let ends = if is_lower {
            let is_word = last.chars().count() > LONGEST_UNLISTED && !is_number(last);
            ends && (is_word || is_casual && last.len() > 2)
        } else if self.rules.has_ordinal_stops && is_ordinal(last) {
            let is_noun = is(next, WordFlags::DICTIONARY) && !is(next, WordFlags::NAME);
            let is_ordinal = is_number(next) || is_noun || is(earlier, WordFlags::LINKING);
            ends && (opens || !is_ordinal)
        } else if kind == Some(Abbreviation::Leading) {
            // A unit, as in "10 m. Il", or a title, as in "M. Le Brun".
            opens && (is_number(earlier) || ends && self.rules.titles.is_some() && earlier != "z.")
        } else if kind == Some(Abbreviation::BeforeNumber) && next.len() == 1 {
            // A letter may open the number, as in "art. L. 121-1".
            ends && following.as_bytes().get(1) != Some(&b'.')
        } else {
            // Dutch newspapers open speech with two commas.
            ends || kind.is_none() && (is_clipped || following.starts_with(",,"))
        };
        ends.then_some(0)
    }
}

fn ends_word(c: char) -> bool {
    !c.is_alphanumeric() && !matches!(c, '\u{300}'..='\u{36f}')
}

fn first_word(text: &str) -> &str {
    let head = &text[..text.char_indices().nth(REACH).map_or(text.len(), |(at, _)| at)];
    head.trim_start_matches(ends_word).split(ends_word).next().unwrap_or_default()
}

fn tail(text: &str) -> &str {
    &text[text.char_indices().nth_back(REACH).map_or(0, |(at, _)| at)..]
}

/// "3", "19./20" or "XIV", and not a year.
fn is_ordinal(word: &str) -> bool {
    let number = word.rsplit(['/', '-', '–']).next().unwrap_or_default();
    let is_all = |set: &str| number.chars().all(|c| set.contains(c));
    (1..=3).contains(&number.len()) && is_all("0123456789") || number.len() > 1 && is_all("IVX")
}
