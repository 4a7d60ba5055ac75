//! Tells names from words that only have a capital.

use super::chars::{is_quote, is_space};
use crate::{Word, WordFlags, WordKind};

/// What a text has shown so far of ordinary words that may be names in it, such as "Pip".
#[derive(Default)]
pub(crate) struct Names {
    /// The fingerprints of those with a capital where none was expected.
    shown: Vec<u64>,
    /// The places of those with a capital where any word would have one.
    doubtful: Vec<usize>,
}

impl Names {
    /// Marks the names of the sentence that begins at `words[first]` and runs to the end.
    ///
    /// A capital marks a name, except where any word would have one: first in a sentence or a
    /// quotation, after a colon, or in a title. There the vocabulary decides.
    pub(crate) fn mark_sentence(&mut self, text: &str, words: &mut [Word], first: usize) {
        let is_title = !words[first..].iter().any(|word| {
            !word.capitalised
                && word.kind == WordKind::Letters
                && !word.entry.is(WordFlags::LINKING)
        }) && !is_short_sentence(text, &words[first..]);
        for (i, word) in words.iter_mut().enumerate().skip(first) {
            if !word.capitalised
                || word.kind != WordKind::Letters
                || word.entry.is(WordFlags::FUNCTION)
            {
                continue;
            }
            let before = &text[..word.start as usize];
            let capital_expected = i == first
                || is_title
                || before.ends_with(is_quote)
                || before.trim_end_matches(is_space).ends_with(':')
                || text.as_bytes()[word.range()].last().is_some_and(u8::is_ascii_uppercase);
            let is_ordinary =
                word.entry.is(WordFlags::DICTIONARY) && !word.entry.is(WordFlags::NAME);
            word.name = !is_ordinary || !capital_expected;
            match (is_ordinary, capital_expected) {
                (true, true) => self.doubtful.push(i),
                (true, false) => self.shown.push(word.entry.fingerprint()),
                (false, _) => {}
            }
        }
    }

    /// Marks the doubtful words that are names elsewhere in the text, and never in lower case.
    pub(crate) fn settle(mut self, words: &mut [Word]) {
        self.shown.sort_unstable();
        self.shown.dedup();
        let place = |word: &Word| self.shown.binary_search(&word.entry.fingerprint()).ok();
        let matches: Vec<_> =
            self.doubtful.iter().filter_map(|&i| Some((i, place(&words[i])?))).collect();
        if matches.is_empty() {
            return;
        }
        // A bit for each value of a fingerprint's top bits spares most words the search.
        let top = |word: &Word| (word.entry.fingerprint() >> 52) as usize;
        let mut wanted = [false; 1 << 12];
        matches.iter().for_each(|&(i, _)| wanted[top(&words[i])] = true);
        let mut is_common = vec![false; self.shown.len()];
        for at in
            words.iter().filter(|word| wanted[top(word)] && !word.capitalised).filter_map(place)
        {
            is_common[at] = true;
        }
        for (i, at) in matches {
            words[i].name = !is_common[at];
        }
    }
}

/// "Look, Pip!" has only capitals, and is no title.
fn is_short_sentence(text: &str, words: &[Word]) -> bool {
    matches!(words, [first, _] if text[first.end as usize..].starts_with(','))
}
