//! Counts the syllables of words that no list holds.
//!
//! A word has one *site* for each run of vowels and one for its consonants (*rhythm*, *McKay*).
//! A linear model over the letters around each site gives it 0, 1 or 2 syllables.

use bytes::Bytes;
use unicode_normalization::UnicodeNormalization;

use crate::model::{Format, ModelError, ModelFile};
use crate::support::as_chunks;

const HASH_BITS: u32 = 16;
/// Each row holds two weights: for 0 and for 2 syllables, against 1.
pub(super) const ROWS: usize = 1 << HASH_BITS;

/// How many letters on the left and right of a vowel run each feature sees.
const WINDOWS: [(u32, u32); FEATURES - 2] = [
    (0, 0),
    (1, 0),
    (0, 1),
    (1, 1),
    (2, 0),
    (0, 2),
    (2, 1),
    (1, 2),
    (2, 2),
    (0, 3),
    (3, 0),
    (3, 1),
    (1, 3),
    (4, 1),
    (1, 4),
    (3, 3),
    (5, 2),
    (0, 5),
];
pub(super) const FEATURES: usize = 20;

pub(super) struct Site {
    /// The rows of weights that it reads.
    pub rows: [u16; FEATURES],
    /// Its scores before any weight: a vowel run leans to one syllable, the consonants to none.
    pub prior: [i32; 2],
}

/// Counts syllables from spelling alone.
///
/// ```
/// use edu_text_core::SyllableModel;
///
/// assert_eq!(SyllableModel::english().count("snarfling"), 2);
/// ```
#[derive(Clone, Debug)]
pub struct SyllableModel {
    file: ModelFile,
    weights: Bytes,
}

impl SyllableModel {
    /// The kind and version of a syllable model's file.
    pub const FORMAT: Format = Format { kind: "syllables", version: 1 };

    /// The embedded model, which learned American pronunciations.
    #[cfg(feature = "english")]
    pub fn english() -> &'static Self {
        crate::embedded!(SyllableModel, edu_text_english::SYLLABLES)
    }

    crate::file_methods!();

    /// The syllables of a [`lookup_key`](crate::lookup_key), from 1 to 255. A word with no vowel
    /// is spelled out.
    pub fn count(&self, key: &str) -> u8 {
        let respelled;
        let letters = if key.is_ascii() {
            key.as_bytes()
        } else {
            respelled = respell_accents(key);
            &respelled
        };
        let mut count = 0;
        if has_vowel(letters) {
            let (rows, _) = as_chunks::<2, _>(&self.weights);
            for_each_site(letters, |site| {
                let [none, two] = site.rows.iter().fold(site.prior, |[none, two], &row| {
                    let [a, b] = rows[usize::from(row)];
                    [none + i32::from(a as i8), two + i32::from(b as i8)]
                });
                count += if none.max(two) <= 0 { 1 } else { 2 * usize::from(two > none) };
            });
        } else {
            let spoken = |&letter: &u8| if letter == b'w' { 3 } else { 1 };
            count = letters.iter().filter(|byte| byte.is_ascii_alphabetic()).map(spoken).sum();
        }
        count.clamp(1, u8::MAX.into()) as u8
    }

    pub(super) fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let weights = file.section("weights")?;
        if weights.len() != 2 * ROWS {
            return Err(ModelError::Malformed("weights"));
        }
        Ok(Self { file, weights })
    }
}

/// ASCII that sounds like an accented word: *é* is never silent, and a diaeresis parts vowels.
fn respell_accents(key: &str) -> Vec<u8> {
    let mut letters = Vec::with_capacity(key.len());
    for c in key.nfd() {
        match (c, letters.as_slice()) {
            ('\u{301}' | '\u{300}', [.., b'e']) => {
                letters.pop();
                letters.push(b'a');
            }
            ('\u{308}', &[.., before, vowel]) if is_vowel(before) || vowel == b'e' => {
                letters.pop();
                letters.extend([b'h', if vowel == b'e' { b'a' } else { vowel }]);
            }
            ('ø' | 'œ' | 'æ' | 'ı', _) => letters.push(b'o'),
            _ if c.is_ascii() => letters.push(c as u8),
            _ => {}
        }
    }
    letters
}

fn is_vowel(letter: u8) -> bool {
    matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u' | b'y')
}

pub(super) fn has_vowel(letters: &[u8]) -> bool {
    letters.iter().copied().any(is_vowel)
}

pub(super) fn for_each_site(letters: &[u8], mut visit: impl FnMut(Site)) {
    // Up to eight letters, the nearest in the lowest byte. Zeros stand for the word's edge.
    let leftward = |end: usize| pack(letters[..end].iter().rev());
    let rightward = |start: usize| pack(letters[start..].iter());
    let nearest = |packed: u64, count: u32| packed & ((1 << (8 * count)) - 1);

    let (mut at, mut runs) = (0, 0);
    while let Some(offset) = letters[at..].iter().position(|&letter| is_vowel(letter)) {
        let start = at + offset;
        at = start + letters[start..].iter().take_while(|&&letter| is_vowel(letter)).count();
        let (left, right) = (leftward(start), rightward(at));
        let run = pack(letters[start..at].iter()).wrapping_mul(0x2545_f491_4f6c_dd1d);
        let is_first = u64::from(runs == 0);
        let rows = std::array::from_fn(|i| match WINDOWS.get(i) {
            Some(&(l, r)) => row(i, run ^ nearest(left, l) ^ nearest(right, r) << (8 * l)),
            None => row(i, run ^ is_first << 40 ^ nearest(right, if i % 2 == 0 { 1 } else { 3 })),
        });
        visit(Site { rows, prior: [-96, -96] });
        runs += 1;
    }

    let (start, end) = (rightward(0), leftward(letters.len()));
    let rows = std::array::from_fn(|i| {
        let seen = match i as u32 {
            count @ ..7 => nearest(end, count),
            count @ ..12 => nearest(start, count - 6),
            // A short word with few vowels is often spelled out.
            12 => letters.len().min(9) as u64 | runs.min(9) << 8,
            skip => nearest(end >> (8 * ((skip - 12) % 4 + 1)), 2 + (skip - 12) / 4),
        };
        row(FEATURES + i, seen)
    });
    // A final m after s or th is a syllable of its own, as in "prism".
    let singular = letters.strip_suffix(b"s").unwrap_or(letters);
    let is_syllabic = singular.ends_with(b"sm") || singular.ends_with(b"thm");
    visit(Site { rows, prior: if is_syllabic { [-384, -96] } else { [192, -96] } });
}

fn pack<'a>(letters: impl Iterator<Item = &'a u8>) -> u64 {
    letters
        .take(8)
        .enumerate()
        .fold(0, |packed, (i, &letter)| packed | u64::from(letter) << (8 * i))
}

fn row(feature: usize, seen: u64) -> u16 {
    let salted = seen ^ (feature as u64 + 1).wrapping_mul(0xd6e8_feb8_6659_fd93);
    (salted.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS)) as u16
}
