//! Facts about single words. Every word here is a lookup key.

use std::borrow::Cow;
use std::sync::LazyLock;

use edu_lm::NgramModel;
use edu_text_core::grammar::{Morphology, Penn, inflect};
use edu_text_core::{Cefr, English, Entry, Language, Passage, Vocabulary, Word, WordFlags};
use rustc_hash::FxHashSet;

use crate::spelling;

const INFLECTIONS: [Penn; 7] =
    [Penn::Nns, Penn::Vbz, Penn::Vbd, Penn::Vbn, Penn::Vbg, Penn::Jjr, Penn::Jjs];

const AGE_AT_GRADE_ZERO: f32 = 6.0;
/// Three pupils in four know a word at this many times the age at which half do.
const MOST_PUPILS: f32 = 1.17;
/// The grade of a word that has none listed.
const UNKNOWN_GRADE: f32 = 12.0;

pub(crate) fn zipf(word: &str) -> f32 {
    Vocabulary::english().get(word).map_or(0.0, Entry::zipf)
}

pub(crate) fn has_flag(word: &str, flags: WordFlags) -> bool {
    Vocabulary::english().get(word).is_some_and(|entry| entry.is(flags))
}

/// Whether it is a dictionary word in plain letters, and not a name.
pub(crate) fn is_plain_word(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_lowercase())
        && has_flag(word, WordFlags::DICTIONARY | WordFlags::FUNCTION)
        && !has_flag(word, WordFlags::NAME)
}

/// A word's listed level, or else the one that its frequency suggests.
pub(crate) fn level(word: &str) -> Cefr {
    Vocabulary::english().get(word).and_then(Entry::cefr).unwrap_or_else(|| match zipf(word) {
        5.0.. => Cefr::A2,
        4.3.. => Cefr::B1,
        3.6.. => Cefr::B2,
        3.0.. => Cefr::C1,
        _ => Cefr::C2,
    })
}

/// The grade at which most pupils know a word.
pub(crate) fn grade(word: &str) -> f32 {
    Vocabulary::english().get(word).map_or(UNKNOWN_GRADE, grade_of)
}

fn grade_of(entry: Entry) -> f32 {
    entry
        .age_of_acquisition()
        .map_or(UNKNOWN_GRADE, |age| (MOST_PUPILS * age - AGE_AT_GRADE_ZERO).max(0.0))
}

/// The grade of a reader who knows six in seven of a text's different content words.
pub(crate) fn text_grade(passage: Passage<'_>) -> f32 {
    let mut seen = FxHashSet::default();
    let entries = passage.prose_words().filter(|word| !word.is_name()).map(Word::entry);
    let mut grades: Vec<_> = entries
        .filter(|it| it.is(WordFlags::DICTIONARY) && !it.is(WordFlags::FUNCTION))
        .filter(|it| seen.insert(it.fingerprint()))
        .map(grade_of)
        .collect();
    grades.sort_by(f32::total_cmp);
    grades.get(grades.len() * 6 / 7).copied().unwrap_or(0.0)
}

pub(crate) fn stem(word: &str) -> Cow<'_, str> {
    English::embedded().stem(word)
}

/// A word and its inflections, whatever its class.
pub(crate) fn inflections(lemma: &str) -> impl Iterator<Item = String> {
    INFLECTIONS.into_iter().filter_map(|form| inflect(lemma, form)).chain([lemma.to_owned()])
}

/// A word and each dictionary form that it could have.
pub(crate) fn lemmas(word: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let lemma = move |form| {
        Some(Morphology::english().lemma(word, form))
            .filter(|lemma| inflect(lemma, form).is_some_and(|back| back == word))
    };
    INFLECTIONS.into_iter().filter_map(lemma).chain([word.into()])
}

/// Whether two words are forms of one word, as *went* and *going* are.
pub(crate) fn share_lemma(first: &str, second: &str) -> bool {
    let others: Vec<_> = lemmas(second).collect();
    lemmas(first).any(|lemma| others.contains(&lemma))
}

/// Whether one word is plainly built on the other or on its stem: *happy* and *unhappiness*.
pub(crate) fn share_root(first: &str, second: &str) -> bool {
    let (first_stem, second_stem) = (stem(first), stem(second));
    let holds = |word: &str, root: &str| root.len() >= 4 && word.contains(root);
    first_stem == second_stem
        || holds(first, second)
        || holds(second, first)
        || holds(first, &second_stem)
        || holds(second, &first_stem)
}

/// Whether two words share a root or a lemma, or are one word spelt two ways.
pub(crate) fn are_akin(first: &str, second: &str) -> bool {
    share_root(first, second)
        || share_lemma(first, second)
        || spelling::variants(first).iter().any(|other| other == second)
}

/// How many nats likelier a word and a word or phrase are side by side than apart, by the embedded n-grams.
pub(crate) fn association(first: &str, second: &str) -> f32 {
    lift(&[], &[first], &Vec::from_iter(second.split(' ')))[0]
}

/// Pointwise mutual information: how many nats likelier each word is between some tokens than anywhere.
pub(crate) fn lift(before: &[&str], words: &[impl AsRef<str>], after: &[&str]) -> Vec<f32> {
    // The rarest token is in no longer n-gram, so it stands for a neighbour that says nothing.
    static RAREST: LazyLock<&str> =
        LazyLock::new(|| NgramModel::english().tokens().last().unwrap_or_default());
    let any = *RAREST;
    let (mut sentences, none) = (Vec::with_capacity(2 * words.len() + 2), &[][..]);
    for word in [any].into_iter().chain(words.iter().map(AsRef::as_ref)) {
        for (before, after) in [(before, after), (none, none)] {
            let tokens = before.iter().copied().chain([word]).chain(after.iter().copied());
            sentences
                .push([any].into_iter().chain(tokens.filter(|it| !it.is_empty())).chain([any]));
        }
    }
    let scores = NgramModel::english().log_probabilities(sentences);
    scores[2..].chunks(2).map(|pair| pair[0] - pair[1] - (scores[0] - scores[1])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn irregular_and_derived_forms_are_kin() {
        assert!(share_lemma("went", "going") && !share_lemma("went", "wanted"));
        assert!(share_root("happy", "unhappiness") && !share_root("cat", "cattle"));
    }
}
