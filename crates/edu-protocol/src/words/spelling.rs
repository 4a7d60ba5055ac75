//! Finds the word that a child meant: one of the text's, or else an everyday one.

use edu_text_core::Vocabulary;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Class, Token, is_real, lists};

const LETTERS: std::ops::RangeInclusive<usize> = 3..=24;
const VOWELS: &str = "aeiouy";
/// A word outside the text is taken as meant only if it is this frequent.
const EVERYDAY_ZIPF: f32 = 3.5;

/// A word and its sounds.
type Spoken = (Box<str>, Vec<u8>);

/// The words that a student has before their eyes.
#[derive(Debug, Default)]
pub(crate) struct Speller {
    stems: FxHashSet<u64>,
    /// Each word, under its first sound.
    words: FxHashMap<u8, Vec<Spoken>>,
}

impl Speller {
    pub fn add(&mut self, token: &Token<'_>) {
        if self.stems.insert(token.stem) && is_spellable(&token.key) {
            let sounds = sounds(&token.key);
            self.words.entry(sounds[0]).or_default().push((token.key.as_ref().into(), sounds));
        }
    }

    pub fn correct(&self, token: &Token<'_>) -> Option<String> {
        let typed = &*token.key;
        let is_slip = token.class == Class::Unknown
            && !self.stems.contains(&token.stem)
            && is_spellable(typed)
            && lists::class_of(typed).is_none();
        is_slip.then(|| self.nearest(typed).map(String::from).or_else(|| everyday(typed)))?
    }

    /// Words that sound alike may be further apart in spelling.
    fn nearest(&self, typed: &str) -> Option<&str> {
        let heard = sounds(typed);
        let near = self.words.get(&heard[0])?.iter().filter_map(|(word, sounds)| {
            let length = word.len().max(typed.len());
            let allowed = match *sounds == heard {
                true => length.div_ceil(2).min(heard.len() + 1),
                false => (length / 4).min(2),
            };
            let is_possible = word.len().abs_diff(typed.len()) <= allowed
                && (letters(word) ^ letters(typed)).count_ones() as usize <= 2 * allowed;
            let distance = is_possible.then(|| strsim::osa_distance(typed, word))?;
            (distance <= allowed).then_some((distance, &**word))
        });
        near.min().map(|(_, word)| word)
    }
}

fn is_spellable(key: &str) -> bool {
    LETTERS.contains(&key.len()) && key.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// The set of a word's letters, of which one edit changes at most two.
fn letters(word: &str) -> u32 {
    word.bytes().fold(0, |set, letter| set | 1 << (letter - b'a'))
}

/// The consonant sounds of a word, after one mark for any opening vowel. Never empty.
fn sounds(word: &str) -> Vec<u8> {
    let (mut sounds, mut rest) = (Vec::with_capacity(word.len()), word.as_bytes());
    while !rest.is_empty() {
        let is_first = sounds.is_empty();
        let (heard, used): (&[u8], usize) = match rest {
            [b'k', b'n', ..] | [b'w', b'r', ..] if is_first => (&rest[1..2], 2),
            [b'w', ..] if is_first => (b"w", 1),
            [b'a' | b'e' | b'i' | b'o' | b'u', ..] if is_first => (b"a", 1),
            [b'p', b'h', ..] => (b"f", 2),
            [b'g', b'h', ..] if !is_first => (b"", 2),
            [b't' | b's', b'i', b'o', ..] | [b's' | b'c', b'h', ..] => (b"S", 2),
            [b'c', b'e' | b'i' | b'y', ..] | [b'z', ..] => (b"s", 1),
            [b'g', b'e' | b'i' | b'y', ..] if !is_first => (b"j", 1),
            [b'c' | b'q', ..] => (b"k", 1),
            [b'x', ..] => (b"ks", 1),
            [b'a' | b'e' | b'i' | b'o' | b'u' | b'y' | b'h' | b'w', ..] if !is_first => (b"", 1),
            _ => (&rest[..1], 1),
        };
        sounds.extend(heard);
        rest = &rest[used..];
    }
    sounds.dedup();
    sounds
}

/// The commonest word within one of children's usual misspellings: a letter added, swapped or not
/// doubled, a wrong vowel, or a silent letter left out.
fn everyday(typed: &str) -> Option<String> {
    let (mut best, mut candidate) = ((EVERYDAY_ZIPF, None), String::new());
    let mut consider = |parts: &[&str]| {
        candidate.clear();
        candidate.extend(parts.iter().copied());
        let entry = Vocabulary::english().get(&candidate).filter(|&entry| is_real(entry));
        if let Some(entry) = entry.filter(|entry| entry.zipf() > best.0 && candidate.len() > 2) {
            best = (entry.zipf(), Some(candidate.clone()));
        }
    };
    for at in 1..typed.len() {
        let (before, letter, after) = (&typed[..at], &typed[at..=at], &typed[at + 1..]);
        consider(&[before, after]);
        consider(&[before, "h", letter, after]);
        consider(&[before, letter, letter, after]);
        if let Some((next, rest)) = after.split_at_checked(1) {
            consider(&[before, next, letter, rest]);
        }
        for vowel in VOWELS.matches(|_| true) {
            consider(&[before, letter, vowel, after]);
            if VOWELS.contains(letter) {
                consider(&[before, vowel, after]);
            }
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use super::super::tokens;
    use super::*;

    #[test]
    fn slips_are_corrected_and_real_words_are_left() {
        let mut speller = Speller::default();
        for token in tokens("photosynthesis oxygen light energy rich horse pollution", None) {
            speller.add(&token);
        }
        let typed = "fotosinthesis oxijen enrgy polushun becuase wich house sdfkj";
        let keys: Vec<_> = tokens(typed, Some(&speller)).into_iter().map(|t| t.key).collect();
        assert_eq!(
            keys.join(" "),
            "photosynthesis oxygen energy pollution because which house sdfkj"
        );
    }
}
