//! R-SAT's word matching.

use edu_text_core::{English, Language};
use rustc_hash::{FxHashMap, FxHashSet};

use super::benchmarks::BagWord;
use crate::{Benchmark, Error, Link, Match, Matcher, Measure};

/// A shorter beginning is shared by too many words, so these letters must be the whole stem.
const LEAST_PREFIX: usize = 4;
const MOST_PREFIX: usize = 30;
/// This many matches score 0.76.
const WHOLE_IDEA: f32 = 4.0;

/// Counts the words of a benchmark that a response has.
///
/// A word matches if it begins with the first 75% of a benchmark's word, once common endings are
/// off. One that is not in the vocabulary also matches by Soundex.
///
/// ```
/// use edu_protocol::{Bag, Benchmark, Matcher, WordMatcher};
///
/// let measure = WordMatcher.prepare(&Benchmark::new("Volcanoes erupt."))?;
/// assert_eq!(measure(&Bag::new("a volcanic irruption"))?.pairs.len(), 1);
/// assert_eq!(measure(&Bag::new("vulkanos are erupting"))?.pairs.len(), 2);
/// # Ok::<(), edu_protocol::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct WordMatcher;

impl Matcher for WordMatcher {
    fn name(&self) -> &str {
        "words"
    }

    fn prepare(&self, benchmark: &Benchmark) -> Result<Measure, Error> {
        let (mut index, left_out) = (WordIndex::default(), benchmark.projected_out.stems());
        let words = benchmark.bag.0.iter().enumerate();
        words
            .filter(|(_, word)| !left_out.contains(&word.stem))
            .for_each(|(at, w)| index.add(at, w));
        Ok(Box::new(move |response| {
            let mut taken = FxHashSet::default();
            let pair = |(at, word)| {
                let (place, link) = index.find(word)?;
                taken.insert(place).then_some((at, place, link))
            };
            let pairs: Vec<_> = response.0.iter().enumerate().filter_map(pair).collect();
            Ok(Match { score: (pairs.len() as f32 / WHOLE_IDEA).tanh(), pairs })
        }))
    }
}

#[derive(Default)]
struct WordIndex {
    stems: FxHashMap<u64, usize>,
    prefixes: FxHashMap<String, usize>,
    codes: FxHashMap<[u8; 4], usize>,
}

impl WordIndex {
    fn add(&mut self, at: usize, word: &BagWord) {
        self.stems.insert(word.stem, at);
        let Some(code) = soundex(&word.key) else { return };
        self.codes.entry(code).or_insert(at);
        // The stemmer may change a last letter, so the prefix is cut from the word itself.
        let length = (English::embedded().stem(&word.key).len() * 3).div_ceil(4);
        if let Some(prefix) = word.key.get(..length).filter(|_| length >= LEAST_PREFIX) {
            self.prefixes.entry(prefix.into()).or_insert(at);
        }
    }

    fn find(&self, word: &BagWord) -> Option<(usize, Link)> {
        let lengths = (LEAST_PREFIX..=word.key.len().min(MOST_PREFIX)).rev();
        let mut by_prefix = lengths.filter_map(|length| self.prefixes.get(word.key.get(..length)?));
        match self.stems.get(&word.stem).or_else(|| by_prefix.next()) {
            Some(&at) => Some((at, Link::Same)),
            None if word.is_unknown => {
                Some((*self.codes.get(&soundex(&word.key)?)?, Link::Misspelt))
            }
            None => None,
        }
    }
}

/// The American Soundex code of a word of lower-case ASCII letters.
fn soundex(word: &str) -> Option<[u8; 4]> {
    const DIGITS: &[u8; 26] = b"01230120022455012623010202";
    let digit = |letter: u8| DIGITS[usize::from(letter - b'a')];
    let (&first, rest) = word.as_bytes().split_first()?;
    if !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    let (mut code, mut length, mut last) = ([first, b'0', b'0', b'0'], 1, digit(first));
    for next in rest.iter().filter(|letter| !b"hw".contains(letter)).map(|&letter| digit(letter)) {
        if next != last && next != b'0' && length < code.len() {
            code[length] = next;
            length += 1;
        }
        last = next;
    }
    Some(code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn soundex_follows_the_rules_for_h_w_vowels_and_the_first_letter() {
        let codes = ["robert", "ashcraft", "tymczak", "pfister", "lee"].map(soundex);
        assert_eq!(codes, [b"r163", b"a261", b"t522", b"p236", b"l000"].map(|code| Some(*code)));
        assert_eq!([soundex(""), soundex("café")], [None; 2]);
    }
}
