//! British and American spellings, and slips of the pen.

use edu_lm::{Embeddings, WordVectors};
use edu_text_core::WordFlags;
use edu_text_core::support::is_one_of;

use crate::words::{has_flag, zipf};

const ALTERNATIONS: [(&str, &str); 20] = [
    ("our", "or"),
    ("ise", "ize"),
    ("isi", "izi"),
    ("isa", "iza"),
    ("yse", "yze"),
    ("ysi", "yzi"),
    ("tre", "ter"),
    ("bre", "ber"),
    ("ll", "l"),
    ("ae", "e"),
    ("oe", "e"),
    ("ence", "ense"),
    ("ogue", "og"),
    ("mme", "m"),
    ("grey", "gray"),
    ("ould", "old"),
    ("plough", "plow"),
    ("scep", "skep"),
    ("pyj", "paj"),
    ("aero", "air"),
];
/// Two spellings of one word have vectors at least this close; *four* and *for* do not.
const LEAST_SIMILARITY: f32 = 0.6;

/// The other accepted spellings of a lower-case word.
pub(crate) fn variants(word: &str) -> Vec<String> {
    let mut found = Vec::new();
    for (from, to) in ALTERNATIONS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
        for (at, _) in word.match_indices(from) {
            let other = [&word[..at], to, &word[at + from.len()..]].concat();
            // Misspellings are listed too, but are far rarer than the word.
            if other.len().min(word.len()) >= 4
                && has_flag(&other, WordFlags::DICTIONARY)
                && zipf(&other) > zipf(word) - 1.5
                && !found.contains(&other)
                && WordVectors::english()
                    .similarity(word, &other)
                    .is_ok_and(|s| s >= LEAST_SIMILARITY)
            {
                found.push(other);
            }
        }
    }
    found
}

/// Whether `typed` is close to `answer` and is no word itself.
pub(crate) fn is_slip(typed: &str, answer: &str) -> bool {
    let allowed = match answer.chars().count() {
        0..=3 => return false,
        4..=8 => 1,
        _ => 2,
    };
    let is_word =
        |word| has_flag(word, WordFlags::DICTIONARY | WordFlags::FUNCTION | WordFlags::NAME);
    typed.len().abs_diff(answer.len()) <= 4 * allowed
        && typed.split(' ').any(|word| !is_word(word) && !is_one_of(word, answer))
        && strsim::osa_distance(typed, answer) <= allowed
}

/// Whether `typed` puts a regular ending on a word that takes another: *goed*, *childs*.
pub(crate) fn is_regularised(typed: &str, lemma: &str, answer: &str) -> bool {
    let Some(ending) = typed.strip_prefix(lemma) else { return false };
    let doubled = lemma.chars().last().and_then(|last| ending.strip_prefix(last));
    let is_regular = ["ed", "s", "er", "est", "ing"].iter().any(|end| answer.ends_with(end));
    lemma != answer
        && !is_regular
        && [Some(ending), doubled].into_iter().flatten().any(|end| is_one_of(end, "d ed s es"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variants_are_one_word_spelt_two_ways() {
        assert_eq!(variants("colour"), ["color"]);
        for [first, second] in [
            ["center", "centre"],
            ["realise", "realize"],
            ["travelled", "traveled"],
            ["grey", "gray"],
        ] {
            assert_eq!(variants(first), [second]);
        }
        for word in ["four", "filled", "could", "timber", "until", "poet", "tour", "prise"] {
            assert_eq!(variants(word), [""; 0], "{word}");
        }
    }
}
