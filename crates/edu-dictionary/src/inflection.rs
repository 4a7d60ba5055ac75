//! Look-up keys, and the regular endings that lead from a form back to its lemma.
//!
//! A lemma stores which rules make its forms, so *hoping* finds *hope* and never *hop*. The keys
//! and the order of the rules are part of the file format.

use edu_text_core::lookup_key;
use edu_text_core::support::without_accents;

/// The core's key without accents, and with one space wherever words are joined.
pub(crate) fn key(word: &str) -> String {
    let mut key = lookup_key(word);
    if !key.is_ascii() {
        key = without_accents(&key).into();
    }
    let words = key.split(|c: char| c.is_whitespace() || c.is_control() || matches!(c, '-' | '_'));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// What a lemma's end undergoes before an ending.
enum Stem {
    Whole,
    Drops(char),
    Doubles,
}

/// The commonest come first, which keeps a lemma's bits small.
const RULES: [(Stem, &str); 16] = [
    (Stem::Whole, "s"),
    (Stem::Whole, "es"),
    (Stem::Drops('y'), "ies"),
    (Stem::Whole, "ed"),
    (Stem::Whole, "ing"),
    (Stem::Drops('e'), "ed"),
    (Stem::Drops('e'), "ing"),
    (Stem::Drops('y'), "ied"),
    (Stem::Doubles, "ed"),
    (Stem::Doubles, "ing"),
    (Stem::Whole, "er"),
    (Stem::Whole, "est"),
    (Stem::Drops('e'), "er"),
    (Stem::Drops('e'), "est"),
    (Stem::Drops('y'), "ier"),
    (Stem::Drops('y'), "iest"),
];

/// The keys of which `form` could be a regular inflection, each with the bit of its rule. A phrase
/// inflects its last word or its first.
pub(crate) fn possible_lemmas(form: &str) -> impl Iterator<Item = (String, u64)> {
    let word_ends = [Some(form.len()), form.find(' ')].into_iter().flatten();
    word_ends.enumerate().flat_map(move |(place, end)| {
        let (head, rest) = form.split_at(end);
        RULES.iter().enumerate().filter_map(move |(rule, (change, ending))| {
            let stem = head.strip_suffix(ending)?;
            let lemma = match change {
                Stem::Whole => format!("{stem}{rest}"),
                Stem::Drops(letter) => format!("{stem}{letter}{rest}"),
                Stem::Doubles => {
                    let last = stem.chars().next_back()?;
                    let single = stem.strip_suffix(last).filter(|it| it.ends_with(last))?;
                    format!("{single}{rest}")
                }
            };
            Some((lemma, 1 << (place * RULES.len() + rule)))
        })
    })
}

/// The key under which an irregular form lists the `nth` of its lemmas.
pub(crate) fn irregular_key(form: &str, nth: usize) -> String {
    format!("{form}\0{nth}")
}
