//! Tells rare terms from misspelt and foreign words, which look as rare and are not hard.

use std::array::from_fn;

use edu_text_core::support::{is_one_of, packed};
use edu_text_core::{Document, Vocabulary, Word, WordFlags};

use crate::model_language::ENGLISH;

/// A word that is this common is in use, though no dictionary has it.
const IN_USE: f32 = 2.5;
/// A lone word that no dictionary has is a term only if it has at least this many letters.
const SHORTEST_TERM: usize = 7;
const LONGEST_TERM: usize = 30;
/// Common words that also make new ones.
const PREFIXES: &str = "re un de co in non pre pro sub anti post over under out super";
/// Letters that writers leave out, and letters that they put for one another.
const OFTEN_DROPPED: &str = "aeiouchnr";
const ALIKE: [&str; 4] = ["aeiouy", "cksz", "mn", "dt"];
/// Sounds as a writer hears them, and as they are spelt.
const SOUNDS: [(&str, &str); 10] = [
    ("f", "ph"),
    ("f", "gh"),
    ("k", "ch"),
    ("j", "g"),
    ("o", "au"),
    ("ie", "ey"),
    ("ite", "ight"),
    ("shun", "tion"),
    ("shon", "tion"),
    ("cher", "ture"),
];

/// Whether a word is misspelt, foreign or made up.
#[inline]
pub(crate) fn is_stray(word: &Word, document: &Document<'_>) -> bool {
    let entry = word.entry();
    if entry.is(WordFlags::DICTIONARY | WordFlags::FUNCTION) {
        return false;
    }
    entry.is(WordFlags::FOREIGN)
        || entry.zipf() < IN_USE && is_plain(word, document) && !is_term(word, document)
}

/// Whether a word that no dictionary has is a term: it is long, and it is in use or is neither a
/// usual misspelling away from a dictionary word nor two common words run together.
pub(crate) fn is_term(word: &Word, document: &Document<'_>) -> bool {
    let (entry, letters) = (word.entry(), &document.text()[word.range()]);
    // The slips below are those of English spelling.
    if document.language().code() != ENGLISH {
        return usize::from(word.characters()) >= SHORTEST_TERM && !entry.is(WordFlags::FOREIGN);
    }
    if !(SHORTEST_TERM..=LONGEST_TERM).contains(&letters.len()) || !is_plain(word, document) {
        return false;
    }
    let (key, vocabulary) = (letters.to_ascii_lowercase(), document.language().vocabulary());
    let is_common = |part| vocabulary.get_key(part).is_some_and(|entry| entry.zipf() >= 4.5);
    let is_pair = |(a, b)| is_common(a) && is_common(b) && !is_one_of(a, PREFIXES);
    let is_two_words = || (1..key.len()).map(|at| key.split_at(at)).any(is_pair);
    entry.zipf() >= IN_USE
        || !(is_slip(&key, entry.zipf(), vocabulary) || !entry.is_listed() && is_two_words())
}

fn is_plain(word: &Word, document: &Document<'_>) -> bool {
    document.text()[word.range()].bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// Whether one of the usual misspellings makes `key` of a far commoner dictionary word.
fn is_slip(key: &str, zipf: f32, vocabulary: &Vocabulary) -> bool {
    let find = vocabulary.packed_reader();
    let letters = |list: &'static str| list.as_bytes().chunks(1);
    (1..=key.len()).any(|at| {
        let (before, rest) = key.as_bytes().split_at(at);
        // The letters before the slip and the next few from it on, as the table's packed keys.
        let start = packed(before);
        let ends: [u128; 5] = from_fn(|skip| packed(rest.get(skip..).unwrap_or_default()));
        let is_word = |put: &[u8], skip: usize| {
            let length = at + put.len() + rest.len().saturating_sub(skip);
            let entry = if length < 16 {
                find(start | (packed(put) | ends[skip] << (8 * put.len())) << (8 * at))
            } else {
                let spelling = [before, put, rest.get(skip..).unwrap_or_default()].concat();
                vocabulary.get_key(&String::from_utf8_lossy(&spelling))
            };
            entry.is_some_and(|entry| entry.is(WordFlags::DICTIONARY) && entry.zipf() > zipf + 1.0)
        };
        let own = &rest[..rest.len().min(1)];
        let is_alike = |list: &&str| own.first().is_some_and(|it| list.as_bytes().contains(it));
        is_word(&[], 1)
            || matches!(*rest, [own, next, ..] if is_word(&[next, own], 2))
            || is_word(own, 0)
            || SOUNDS.iter().any(|(heard, spelt)| {
                rest.starts_with(heard.as_bytes()) && is_word(spelt.as_bytes(), heard.len())
            })
            || letters(OFTEN_DROPPED).any(|letter| is_word(letter, 0))
            || ALIKE.into_iter().filter(is_alike).flat_map(letters).any(|letter| is_word(letter, 1))
    })
}
