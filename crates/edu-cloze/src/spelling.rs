//! British and American spellings, and slips of the pen.

use edu_lm::{Embeddings, WordVectors};
use edu_text_core::support::is_one_of;
use edu_text_core::{Passage, WordFlags, lookup_key};

use crate::words::{has_flag, zipf};

/// How many words of a text are read for its variety.
const TELLING_WORDS: usize = 2000;
/// British letters, and the American ones in their place. The first that applies decides the variety.
const ALTERNATIONS: [(&str, &str); 31] = [
    ("fulfil", "fulfill"),
    ("enrol", "enroll"),
    ("skilful", "skillful"),
    ("instalm", "installm"),
    ("jewellery", "jewelry"),
    ("aluminium", "aluminum"),
    ("cosy", "cozy"),
    ("moustache", "mustache"),
    ("sulph", "sulf"),
    ("practis", "practic"),
    ("doughnut", "donut"),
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

/// A national standard of spelling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Variety {
    British,
    American,
}

impl Variety {
    /// The one that most of a text's telling words keep to.
    pub(crate) fn of(passage: Passage<'_>) -> Option<Self> {
        let text = passage.document().text();
        let words = passage.prose_words().filter(|word| !word.is_name()).take(TELLING_WORDS);
        let others = words.flat_map(|word| spellings(&lookup_key(&text[word.range()])));
        // A word whose other spelling is American is British.
        match others.map(|(_, other)| if other == Self::American { 1 } else { -1 }).sum::<i32>() {
            0 => None,
            1.. => Some(Self::British),
            _ => Some(Self::American),
        }
    }

    /// A lower-case word in a variety's spelling. `None` if it has two, and the variety is unknown.
    pub(crate) fn respell(word: String, variety: impl Fn() -> Option<Self>) -> Option<String> {
        match spellings(&word).pop() {
            None => Some(word),
            // Americans write "cancellation" too.
            Some((other, Self::American)) if zipf(&other) < zipf(&word) - 0.8 => Some(word),
            Some((other, its)) => Some(if variety()? == its { other } else { word }),
        }
    }
}

/// The other accepted spellings of a lower-case word.
pub(crate) fn variants(word: &str) -> Vec<String> {
    spellings(word).into_iter().map(|(other, _)| other).collect()
}

/// [`variants`], each with the variety that it belongs to.
fn spellings(word: &str) -> Vec<(String, Variety)> {
    let mut found = Vec::<(String, _)>::new();
    let ways = |(british, american)| {
        [(british, american, Variety::American), (american, british, Variety::British)]
    };
    for at in (0..word.len()).filter(|_| word.is_ascii()) {
        for (from, to, variety) in ALTERNATIONS.into_iter().flat_map(ways) {
            let is_there =
                word.as_bytes()[at] == from.as_bytes()[0] && word[at..].starts_with(from);
            if !is_there {
                continue;
            }
            let other = [&word[..at], to, &word[at + from.len()..]].concat();
            // Misspellings are listed too, but are far rarer than the word.
            if other.len().min(word.len()) >= 4
                && has_flag(&other, WordFlags::DICTIONARY)
                && zipf(&other) > zipf(word) - 1.5
                && found.iter().all(|(known, _)| *known != other)
                && WordVectors::english()
                    .similarity(word, &other)
                    .is_ok_and(|s| s >= LEAST_SIMILARITY)
            {
                found.push((other, variety));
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
