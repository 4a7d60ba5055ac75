//! Finds a stored gap again in a text that a teacher may have edited.
//!
//! A gap never moves on the strength of its word alone, since that may stand elsewhere too.

use std::ops::Range;

use crate::support::floor_boundary;

/// How far an edit may move a gap beyond where it moved the one before, in bytes.
const REACH: usize = 20_000;
/// How far an edit to the words just before a gap may move it, in bytes.
const NEAR: usize = 30;

/// What is stored of a gap's place.
pub(super) struct Anchor<'a> {
    pub(super) answer: &'a str,
    /// The words just before it.
    pub(super) lead: &'a str,
    /// Where it would begin if nothing had changed since the gap before it.
    pub(super) expected: Option<usize>,
    /// Whether it ends its line, as the answer to a question does however that is reworded.
    pub(super) ends_line: bool,
}

impl Anchor<'_> {
    /// Its place at or after the byte `free`. `may_move` is asked about a gap with no lead.
    pub(super) fn find(
        &self,
        text: &str,
        free: usize,
        may_move: impl Fn(usize) -> bool,
    ) -> Option<Range<usize>> {
        let span = |start: usize| start..start.saturating_add(self.answer.len());
        let is_word = |&start: &usize| {
            !text[..start].ends_with(char::is_alphanumeric)
                && !text[span(start).end..].starts_with(char::is_alphanumeric)
        };
        let is_led = |&start: &usize| text[..start].trim_end().ends_with(self.lead.trim_end());
        let in_place = self.expected.filter(|&start| text.get(span(start)) == Some(self.answer));
        if let Some(start) = in_place.filter(|start| is_led(start) || is_word(start)) {
            return Some(span(start));
        }

        let end = self.expected.map_or(text.len(), |start| start.max(free).saturating_add(REACH));
        let ahead = text.get(free..floor_boundary(text, end))?;
        let places = ahead.match_indices(self.answer).map(|(at, _)| free + at);
        let words: Vec<_> = places.filter(is_word).collect();
        let is_last = |&at: &usize| {
            let rest = text[span(at).end..].trim_start_matches([' ', '.', '\r']);
            self.ends_line && (rest.is_empty() || rest.starts_with('\n'))
        };
        let start = match self.expected {
            _ if self.lead.trim().is_empty() => {
                only(words.iter().copied().filter(|&at| may_move(at)))
            }
            None => only(words.iter().copied().filter(is_led))
                .or_else(|| only(words.iter().copied().filter(|&at| self.missing(text, at) == 0))),
            Some(expected) => self.follow(text, free..free + ahead.len(), expected, &words),
        };
        start.or_else(|| only(words.iter().copied().filter(is_last))).map(span)
    }

    /// Which of the answer's places, all `within` these bytes, an edit has moved it to.
    fn follow(
        &self,
        text: &str,
        within: Range<usize>,
        expected: usize,
        words: &[usize],
    ) -> Option<usize> {
        let lead = self.lead.trim_end();
        let from = floor_boundary(text, within.start.saturating_sub(self.lead.len()));
        let ends = text[from..within.end].match_indices(lead).map(|(at, _)| from + at + lead.len());
        let nearest =
            ends.filter(|&end| end >= within.start).min_by_key(|it| it.abs_diff(expected));
        // Where the lead still stands, the answer is the next word, or follows one that was added.
        let after = |end: usize| {
            let next = *words.get(words.partition_point(|&start| start < end))?;
            let added = text[end..next].trim();
            (!added.contains(char::is_whitespace) && !added.contains(['.', '!', '?']))
                .then_some(next)
        };
        if let Some(end) = nearest.filter(|end| end.abs_diff(expected) <= NEAR) {
            return after(end);
        }
        let most_missing = usize::from(lead.split_whitespace().count() > 1);
        let is_near =
            |&at: &usize| at.abs_diff(expected) <= NEAR && self.missing(text, at) <= most_missing;
        only(words.iter().copied().filter(is_near)).or_else(|| match nearest {
            Some(end) => after(end),
            None => only(words.iter().copied().filter(|&at| self.missing(text, at) == 0)),
        })
    }

    /// How many words of the lead are not among those just before a place.
    fn missing(&self, text: &str, at: usize) -> usize {
        let count = self.lead.split_whitespace().count();
        let from = floor_boundary(text, at.saturating_sub(self.lead.len() + 2 * NEAR));
        let before: Vec<_> = text[from..at].split_whitespace().rev().take(count + 2).collect();
        self.lead.split_whitespace().filter(|word| !before.contains(word)).count()
    }
}

fn only(mut places: impl Iterator<Item = usize>) -> Option<usize> {
    places.next().filter(|_| places.next().is_none())
}
