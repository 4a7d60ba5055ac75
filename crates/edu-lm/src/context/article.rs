//! Whether a word can follow the English *a* or *an*. N-grams that back off forget the article.

/// What a word that cannot follow the article before the gap loses, in nats.
const PENALTY: f32 = 6.0;

/// The article that stands before a gap, or that a word needs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Article {
    A,
    An,
}

impl Article {
    /// The article that ends `text`. A capital A may be a letter, as in "vitamin A".
    pub(super) fn ending(text: &str) -> Option<Self> {
        let last = text.strip_suffix(char::is_whitespace)?.trim_end();
        match last.get(last.trim_end_matches(char::is_alphanumeric).len()..)? {
            "a" => Some(Self::A),
            "an" | "An" => Some(Self::An),
            _ => None,
        }
    }

    /// The article that a lower-case word needs, where its spelling leaves no doubt: *hour*,
    /// *unit*, *one*, *euro* and *FBI* are why some letters say nothing.
    pub(super) fn needed_by(word: &str) -> Option<Self> {
        let is_vowel = |letter: &u8| b"aeiouy".contains(letter);
        match word.as_bytes() {
            [b'e', b'u' | b'w', ..] | [b'o', b'n', b'e' | b'c', ..] | [b'h' | b'u' | b'x', ..] => {
                None
            }
            [b'a' | b'e' | b'i' | b'o', ..] => Some(Self::An),
            [b'f' | b'l' | b'm' | b'n' | b'r' | b's', rest @ ..]
                if rest.len() < 4 && !rest.iter().take(1).any(is_vowel) =>
            {
                None
            }
            [b'a'..=b'z', ..] => Some(Self::A),
            _ => None,
        }
    }

    /// What a word that needs `needed` loses after this article.
    pub(super) fn penalty(self, needed: Option<Self>) -> f32 {
        if needed.is_some_and(|needed| needed != self) { PENALTY } else { 0.0 }
    }
}
