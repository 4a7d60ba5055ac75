//! Spells a word for the syllable model, which reads ASCII and leans to one syllable for each run
//! of vowels.

use edu_text_core::support::without_accents;
use edu_text_core::{Language, Vocabulary};

use crate::rules::Rules;

/// Each accent has a digit, and each vowel its place.
const ACCENTED: [[char; 5]; 5] = [
    ['á', 'é', 'í', 'ó', 'ú'],
    ['à', 'è', 'ì', 'ò', 'ù'],
    ['â', 'ê', 'î', 'ô', 'û'],
    ['ä', 'ë', 'ï', 'ö', 'ü'],
    ['ã', 'ẽ', 'ĩ', 'õ', 'ũ'],
];

impl Rules {
    /// A key as the language's [`SyllableModel`](edu_text_core::SyllableModel) reads it. A hyphen
    /// parts vowels that are usually said apart, and a digit after a run of vowels is its accent.
    ///
    /// ```
    /// assert_eq!(edu_text_languages::rules::SPANISH.respelled("poesía"), "po-esi1-a");
    /// ```
    pub fn respelled(&self, key: &str) -> String {
        self.respelled_with(key, self.vocabulary())
    }

    pub(crate) fn respelled_with(&self, key: &str, vocabulary: &Vocabulary) -> String {
        let sounded = (self.respell)(key, vocabulary);
        let key = sounded.as_deref().unwrap_or(key);
        let (mut plain, mut accent, mut previous) =
            (String::with_capacity(key.len() + 4), None, None);
        let mut letters = key.chars().peekable();
        while let Some(c) = letters.next() {
            // Between vowels these are consonants, as in "mayo" and "cuoio".
            let is_glide = (c == 'y'
                || c == 'i' && self.linkers.is_empty() && previous != Some('u'))
                && previous.is_some()
                && letters
                    .peek()
                    .is_some_and(|&next| vowel(next).is_some() && (c, next) != ('i', 'e'));
            let c = if is_glide { 'j' } else { c };
            let vowel = vowel(c);
            let is_hiatus = vowel.is_some() && previous.is_some_and(|it| (self.is_hiatus)(it, c));
            if vowel.is_none() || is_hiatus {
                plain.extend(accent.take());
                plain.extend(is_hiatus.then_some('-'));
            }
            previous = vowel.map(|_| c);
            match (vowel, c) {
                (Some((letter, mark)), _) => {
                    plain.push(letter);
                    accent = mark.or(accent);
                }
                (None, 'ß') => plain.push_str("ss"),
                (None, _) if c.is_ascii() => plain.push(c),
                (None, _) => plain.push_str(&without_accents(c.encode_utf8(&mut [0; 4]))),
            }
        }
        plain.extend(accent);
        plain
    }
}

/// A vowel's plain letter, and the digit of its accent.
fn vowel(c: char) -> Option<(char, Option<char>)> {
    match c {
        'a' | 'e' | 'i' | 'o' | 'u' => Some((c, None)),
        'œ' | 'æ' | 'ø' => Some(('o', None)),
        _ if c.is_ascii() => None,
        _ => ACCENTED.iter().zip('1'..).find_map(|(row, digit)| {
            let place = row.iter().position(|&it| it == c)?;
            Some((['a', 'e', 'i', 'o', 'u'][place], Some(digit)))
        }),
    }
}

/// The vowels of Spanish, Italian and Portuguese that are never a glide.
pub(crate) fn is_strong(vowel: char) -> bool {
    !matches!(vowel, 'i' | 'u' | 'ü')
}
