//! What is on record of a learner's words.

use std::collections::BTreeMap;

use edu_text_core::{English, Language, lookup_key};
use serde::{Deserialize, Serialize};

use super::topic::{lemmas, parts};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Belief {
    pub known: f64,
    pub tested: bool,
}

pub(super) type Beliefs = BTreeMap<String, Belief>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Words {
    /// What reading and answers have shown, by lemmas.
    pub words: Beliefs,
    /// What version 1 stored by stems. Each counts for every lemma that it fits, listed in a
    /// vocabulary or not, until that lemma has a record of its own.
    pub stems: Beliefs,
}

fn key(word: &str) -> String {
    lemmas(word).join(" ")
}

fn stem_key(word: &str) -> String {
    let word = lookup_key(word);
    parts(&word).map(|part| English::embedded().stem(part)).collect::<Vec<_>>().join(" ")
}

impl Words {
    pub fn from_stems(mut stems: Beliefs) -> Self {
        // An irregular form was its own stem: what "mice" showed is true of "mouse".
        let irregular = stems.iter().map(|(stem, belief)| (stem_key(&key(stem)), stem, *belief));
        let irregular: Vec<_> = irregular
            .filter(|(of_lemma, stem, _)| !stem.starts_with(of_lemma.as_str()))
            .map(|(of_lemma, _, belief)| (of_lemma, belief))
            .collect();
        for (stem, belief) in irregular {
            stems.entry(stem).or_insert(belief);
        }
        Self { words: Beliefs::new(), stems }
    }

    pub fn get(&self, word: &str) -> Option<Belief> {
        let key = key(word);
        let by_stem = |form: &str| self.stems.get(&stem_key(form));
        let inherited = || (!self.stems.is_empty()).then(|| by_stem(&key).or(by_stem(word)))?;
        self.words.get(&key).or_else(inherited).copied()
    }

    pub fn set(&mut self, word: &str, belief: Belief) {
        self.words.insert(key(word), belief);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Belief)> {
        self.words.iter().map(|(word, belief)| (word.as_str(), *belief))
    }
}
