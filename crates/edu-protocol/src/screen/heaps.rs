//! Finds runs of words that make no statement.

use crate::prepared::Prepared;
use crate::words::{Token, share};

/// So many content words in a row are a list, and no statement.
const LISTED_WORDS: usize = 6;
/// How many of a word's first places in the text are tried.
const PLACES: usize = 8;

/// What makes a run of words a heap.
struct Rule {
    /// The function words that it may hold.
    filler: &'static [&'static str],
    /// The fewest words with meaning.
    words: usize,
    /// The least share of those that are the text's.
    from_text: f32,
    /// The share of steps between those that follow a sentence of the text is under this.
    in_order: f32,
}

/// The more a run looks like a sentence, the more it takes to call it a heap.
const RULES: [Rule; 2] = [
    Rule { filler: &[], words: 5, from_text: 0.7, in_order: 0.5 },
    Rule { filler: &["and", "or", "the", "a", "an"], words: 6, from_text: 0.85, in_order: 0.35 },
];

/// Whether each token is in a bare list of words.
pub(super) fn listed(tokens: &[Token<'_>]) -> Vec<bool> {
    let runs = runs(tokens, &[]);
    runs.flat_map(|run| std::iter::repeat_n(run.len() >= LISTED_WORDS, run.len())).collect()
}

/// Whether each token is in a run of the text's words that is in no order of the text's.
pub(super) fn heaped(text: &Prepared, tokens: &[Token<'_>]) -> Vec<bool> {
    let mut heaped = vec![false; tokens.len()];
    for rule in &RULES {
        let mut start = 0;
        for run in runs(tokens, rule.filler) {
            if run.len() >= rule.words && rule.is_met(text, run) {
                heaped[start..start + run.len()].fill(true);
            }
            start += run.len();
        }
    }
    heaped
}

/// A full stop after each word does not end a run.
fn runs<'t, 'r>(
    tokens: &'t [Token<'r>],
    filler: &'t [&str],
) -> impl Iterator<Item = &'t [Token<'r>]> {
    let belongs = |token: &Token<'_>| token.class.has_meaning() || token.is_one_of(filler);
    let is_stopped = tokens.last().is_some_and(|last| 2 * last.sentence > tokens.len());
    tokens
        .chunk_by(move |a, b| belongs(a) && belongs(b) && (is_stopped || a.sentence == b.sentence))
}

impl Rule {
    fn is_met(&self, text: &Prepared, run: &[Token<'_>]) -> bool {
        let words = || run.iter().filter(|token| token.class.has_meaning());
        if words().count() < self.words {
            return false;
        }
        let mut terms: Vec<_> = words().filter_map(|token| text.terms.find(token.stem)).collect();
        let (count, from_text) = (words().count(), terms.len());
        terms.dedup();
        let places = |term: usize| text.places[term].iter().take(PLACES);
        let follows = |pair: &&[usize]| {
            places(pair[0]).any(|a| {
                places(pair[1]).any(|b| a.sentence == b.sentence && a.range.start < b.range.start)
            })
        };
        terms.len() + 1 >= self.words
            && from_text as f32 >= self.from_text * count as f32
            && share(terms.windows(2).filter(follows).count() as f32, (terms.len() - 1) as f32)
                < self.in_order
    }
}
