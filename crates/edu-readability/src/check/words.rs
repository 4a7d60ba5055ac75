//! A sentence's words, as the rules of a check see them. There is no tagger here, so that a check
//! is as quick and as small as a grade.

use std::cell::OnceCell;
use std::ops::Range;

use edu_text_core::support::floor_boundary;
use edu_text_core::support::{fingerprint, one_line, overlapping};
use edu_text_core::{Passage, Word};
use rustc_hash::FxHashSet;

/// The most of a text that a message quotes, in bytes.
const LONGEST_QUOTE: usize = 60;

/// A set of words that is built when it is first used.
pub(super) struct List(&'static str, std::sync::OnceLock<FxHashSet<u64>>);

impl List {
    pub const fn new(words: &'static str) -> Self {
        Self(words, std::sync::OnceLock::new())
    }
}

pub(super) static DETERMINERS: List = List::new(
    "the a an this that these those my your his her its our their each every all some any no most \
     many such both",
);

/// The words of one sentence.
#[derive(Clone, Copy)]
pub(super) struct Words<'d> {
    pub sentence: Passage<'d>,
    pub all: &'d [Word],
}

impl<'d> Words<'d> {
    pub fn of(sentence: Passage<'d>) -> Self {
        Self { sentence, all: sentence.words() }
    }

    /// Whether there is a word at this place, and it is in the list.
    #[inline]
    pub fn is(self, at: usize, list: &List) -> bool {
        let words = list.1.get_or_init(|| list.0.split(' ').map(fingerprint).collect());
        self.all.get(at).is_some_and(|word| words.contains(&word.entry().fingerprint()))
    }

    /// Whether there is a word at this place, and it is this one.
    #[inline]
    pub fn is_word(self, at: usize, key: &str) -> bool {
        self.all.get(at).is_some_and(|word| word.entry().fingerprint() == fingerprint(key))
    }

    /// The bytes of the words at these places, of which there is at least one.
    pub fn range(self, places: Range<usize>) -> Range<usize> {
        self.all[places.start].range().start..self.all[places.end - 1].range().end
    }

    pub fn text(self, places: Range<usize>) -> &'d str {
        &self.sentence.document().text()[self.range(places)]
    }

    /// The words at these places, on one line and between quotation marks.
    pub fn quoted(self, places: Range<usize>) -> String {
        quoted(self.text(places))
    }

    /// The same for one word, without an elision before it.
    pub fn quoted_word(self, at: usize) -> String {
        let (text, language) = (self.text(at..at + 1), self.sentence.document().language());
        let main = text.split_once(['\'', '’']).map(|(_, main)| main);
        quoted(
            main.filter(|main| language.list_form(main) == language.list_form(text))
                .unwrap_or(text),
        )
    }

    /// What stands between the word at this place and the one before: nothing at either end.
    pub fn gap(self, at: usize) -> &'d str {
        let ends = self.all.get(at.wrapping_sub(1)).zip(self.all.get(at));
        ends.map_or("", |(a, b)| &self.sentence.document().text()[a.range().end..b.range().start])
    }

    /// Whether the words at these places are there, with only white space between them.
    pub fn are_joined(self, places: Range<usize>) -> bool {
        places.end <= self.all.len() && places.skip(1).all(|at| self.gap(at).trim().is_empty())
    }
}

fn quoted(text: &str) -> String {
    let kept = &text[..floor_boundary(text, LONGEST_QUOTE)];
    format!("“{}{}”", one_line(kept), if kept == text { "" } else { "…" })
}

/// The parts of a paragraph that are between double quotation marks, found when first asked for.
pub(super) struct Quotations<'d>(Passage<'d>, OnceCell<Vec<Range<usize>>>);

impl<'d> Quotations<'d> {
    pub fn of(paragraph: Passage<'d>) -> Self {
        Self(paragraph, OnceCell::new())
    }

    /// Whether these bytes begin inside a quotation.
    pub fn hold(&self, bytes: &Range<usize>) -> bool {
        let quotations = self.1.get_or_init(|| {
            let (mut found, mut opened, start) = (Vec::new(), None, self.0.range().start);
            // German closes with the mark that English opens with, and guillemets point either way.
            let mut is_low = false;
            for (at, mark) in self.0.text().match_indices(['"', '“', '”', '„', '«', '»']) {
                let closes = mark != "„" && (mark != "“" || is_low);
                is_low = mark == "„";
                match (opened.take(), mark) {
                    (Some(from), _) if closes => found.push(start + from..start + at),
                    (from, "\"" | "“" | "„" | "«" | "»") => {
                        opened = from.or(Some(at + mark.len()))
                    }
                    _ => {}
                }
            }
            found
        });
        !overlapping(quotations, bytes.start..bytes.start + 1, Range::clone).is_empty()
    }
}
