//! A small made-up English, whose texts are harder at higher levels.

use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A noun that only this language has.
pub const INVENTED: &str = "glimbet";
pub const LEVELS: usize = 6;

// Each list runs from easy to hard, and inflects regularly.
const NOUNS: &str = "cat dog hen cup hat pig farm boat tree bird glimbet garden basket rabbit window \
    pencil river market ladder sailor harbour lantern meadow engine magnet crystal merchant \
    telescope volcano instrument monument parliament specimen manuscript observation ambassador";
const VERBS: &str = "pull move help want paint clean visit follow open collect protect repair \
    discover inspect deliver transform investigate evaluate";
const ADJECTIVES: &str = "big red old small green soft happy quiet heavy gentle narrow curious \
    ancient fragile enormous elaborate magnificent conspicuous";
const PREPOSITIONS: [&str; 4] = ["in", "with", "near", "behind"];

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Noun,
    Verb,
    Adjective,
}

impl Class {
    pub const ALL: [Self; 3] = [Self::Noun, Self::Verb, Self::Adjective];

    pub fn name(self) -> &'static str {
        ["noun", "verb", "adj"][self as usize]
    }

    /// Its words, each with its level from 1.
    pub fn words(self) -> Vec<(&'static str, usize)> {
        let words = Vec::from_iter([NOUNS, VERBS, ADJECTIVES][self as usize].split_whitespace());
        (0..words.len()).map(|at| (words[at], 1 + at * LEVELS / words.len())).collect()
    }
}

pub fn past(verb: &str) -> String {
    format!("{}ed", verb.trim_end_matches('e'))
}

pub struct Token {
    pub bytes: Range<usize>,
    pub lemma: &'static str,
    /// The universal tag, the Penn tag and the relation.
    pub labels: [&'static str; 3],
    /// From 1 within the sentence; 0 is the root.
    pub head: usize,
}

#[derive(Default)]
pub struct Text {
    pub text: String,
    pub sentences: Vec<Vec<Token>>,
}

impl Text {
    pub fn spelling(&self, token: &Token) -> &str {
        &self.text[token.bytes.clone()]
    }

    /// The tokens that have this relation.
    pub fn tokens(&self, relation: &str) -> impl Iterator<Item = &Token> {
        self.sentences.iter().flatten().filter(move |token| token.labels[2] == relation)
    }
}

pub struct Writer(ChaCha8Rng);

impl Writer {
    pub fn new() -> Self {
        Self(ChaCha8Rng::seed_from_u64(0))
    }

    /// A number within `spread` of `middle`.
    pub fn about(&mut self, middle: f64, spread: f64) -> f64 {
        middle + self.0.random_range(-spread..spread)
    }

    /// Sentences such as "The cat pulled that red cup behind the farm."
    pub fn text(&mut self, level: usize, sentences: usize) -> Text {
        let mut text = Text::default();
        for _ in 0..sentences {
            text.sentences.push(Vec::new());
            let subject = self.noun_phrase(&mut text, level, "nsubj", 0);
            let (lemma, verb) = (self.word(Class::Verb, level), subject + 1);
            text.sentences.last_mut().expect("one was begun")[subject - 1].head = verb;
            push(&mut text, &past(lemma), lemma, ["VERB", "VBD", "root"], 0);
            self.noun_phrase(&mut text, level, "obj", verb);
            for _ in 0..self.0.random_range(0..=level / 2) {
                self.noun_phrase(&mut text, level, "obl", verb);
            }
            push(&mut text, ".", ".", ["PUNCT", ".", "punct"], verb);
        }
        text
    }

    /// Gives the number of its noun.
    fn noun_phrase(
        &mut self,
        text: &mut Text,
        level: usize,
        relation: &'static str,
        head: usize,
    ) -> usize {
        let mut before = Vec::new();
        if relation == "obl" {
            let preposition = PREPOSITIONS[self.0.random_range(0..PREPOSITIONS.len())];
            before.push((preposition, ["ADP", "IN", "case"]));
        }
        before.push((if self.0.random_bool(0.7) { "the" } else { "that" }, ["DET", "DT", "det"]));
        if self.0.random_bool(0.1 * level as f64) {
            before.push((self.word(Class::Adjective, level), ["ADJ", "JJ", "amod"]));
        }
        let own = text.sentences.last().map_or(0, Vec::len) + before.len() + 1;
        before.into_iter().for_each(|(word, labels)| push(text, word, word, labels, own));
        let noun = self.word(Class::Noun, level);
        push(text, noun, noun, ["NOUN", "NN", relation], head);
        own
    }

    fn word(&mut self, class: Class, level: usize) -> &'static str {
        let words = class.words();
        words[self.0.random_range(0..words.partition_point(|word| word.1 <= level))].0
    }
}

fn push(text: &mut Text, word: &str, lemma: &'static str, labels: [&'static str; 3], head: usize) {
    if !text.text.is_empty() && word != "." {
        text.text.push(' ');
    }
    let (start, sentence) = (text.text.len(), text.sentences.last_mut().expect("one was begun"));
    text.text.push_str(word);
    if sentence.is_empty() {
        text.text[start..=start].make_ascii_uppercase();
    }
    sentence.push(Token { bytes: start..text.text.len(), lemma, labels, head });
}
