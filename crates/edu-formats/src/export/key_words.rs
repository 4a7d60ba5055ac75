//! The words by which a system with no marking by hand can tell a right answer.

use std::collections::BTreeSet;

use edu_text_core::support::headword;
use edu_text_core::{Document, WordFlags, lookup_key};

const MOST_WORDS: usize = 3;

/// The answer's numbers and rarest content words that the question does not give away, each with
/// its lemma. An answer with none, such as *no*, is its own key word.
pub(super) fn key_words(answer: &str, question: &str) -> Vec<Vec<String>> {
    let mut met = BTreeSet::from_iter(words(question).into_iter().map(|word| word.lemma));
    let mut new = words(answer);
    new.retain(|word| met.insert(word.lemma.clone()));
    new.sort_by(|a, b| a.zipf.total_cmp(&b.zipf));
    let forms = |Word { key, lemma, .. }| if key == lemma { vec![key] } else { vec![key, lemma] };
    match new.is_empty() {
        // A star is a wildcard, and slashes make a regular expression.
        true => vec![vec![answer.replace(['*', '/'], " ").trim().into()]],
        false => new.into_iter().take(MOST_WORDS).map(forms).collect(),
    }
}

struct Word {
    key: String,
    lemma: String,
    zipf: f32,
}

fn words(text: &str) -> Vec<Word> {
    let Ok(document) = Document::new(text) else { return Vec::new() };
    let content = document.words().iter().filter(|word| !word.entry().is(WordFlags::FUNCTION));
    let word = |word: &edu_text_core::Word| {
        let key = lookup_key(&text[word.range()]).into_owned();
        let zipf = if key.contains(char::is_numeric) { 0.0 } else { word.entry().zipf() };
        (!key.contains('*')).then(|| Word { lemma: headword(&key), key, zipf })
    };
    content.filter_map(word).collect()
}

#[cfg(test)]
mod tests {
    use super::key_words;

    #[test]
    fn key_words_are_new_and_specific() {
        assert_eq!(key_words("at night", "When do owls hunt?"), [["night"]]);
        assert_eq!(key_words("The owls eat mice.", "What does an owl eat?"), [["mice", "mouse"]]);
        assert_eq!(key_words("three days", "How many days did it rain?"), [["three"]]);
        assert_eq!(key_words("in March 1912", "When did it sink?"), [["1912"], ["march"]]);
        assert_eq!(key_words("no", "Do owls swim?"), [["no"]]);
    }
}
