//! The stretch of a document that one title or summary is about.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Tagged, Token, Upos};
use edu_text_core::{Document, Word, WordFlags, lookup_key};
use rustc_hash::FxHashMap;

/// A run of sentences in a tagged document, as a [`Selector`](crate::Selector) is given it.
#[derive(Debug)]
pub struct Passage<'d> {
    tagged: &'d Tagged<'d>,
    sentences: Range<usize>,
    words: &'d [Word],
    first_word: usize,
    pub(crate) stems: Stems,
    /// Each word's main token: the last, but for an ending such as *'s*.
    tokens: Vec<usize>,
}

/// For each of some words, a number that it shares with its inflections. They count up from 0.
#[derive(Debug)]
pub(crate) struct Stems {
    pub of_word: Vec<usize>,
    pub count: usize,
}

impl Stems {
    pub fn new(document: &Document<'_>, words: &[Word]) -> Self {
        let room = words.len().min(1024);
        let mut by_form = FxHashMap::with_capacity_and_hasher(room, Default::default());
        let mut by_stem = FxHashMap::with_capacity_and_hasher(room, Default::default());
        let number = |word: &Word| {
            *by_form.entry(word.entry().fingerprint()).or_insert_with(|| {
                let next = by_stem.len();
                *by_stem.entry(stem(document, word)).or_insert(next)
            })
        };
        Self { of_word: words.iter().map(number).collect(), count: by_stem.len() }
    }
}

pub(crate) fn stem(document: &Document<'_>, word: &Word) -> String {
    let text = &document.text()[word.range()];
    if is_content(word) && text.len() <= crate::phrase::LONGEST_WORD {
        document.stem(word)
    } else {
        lookup_key(text).into_owned()
    }
}

pub(crate) fn is_content(word: &Word) -> bool {
    !word.entry().is(WordFlags::FUNCTION)
}

/// The words of a run of sentences.
pub(crate) fn words_of(document: &Document<'_>, sentences: Range<usize>) -> Range<usize> {
    let sentences = &document.sentences()[sentences];
    sentences.first().zip(sentences.last()).map_or(0..0, |(a, z)| a.words().start..z.words().end)
}

impl<'d> Passage<'d> {
    pub(crate) fn new(tagged: &'d Tagged<'d>, sentences: Range<usize>) -> Self {
        let document = tagged.document();
        let range = words_of(document, sentences.clone());
        let (first_word, words) = (range.start, &document.words()[range]);
        let (all, mut at) = (tagged.tokens(), tagged.sentence_tokens(sentences.start).start);
        let main_token = |word: &Word| {
            while all.get(at + 1).is_some_and(|next| next.range().start < word.range().end) {
                at += 1;
            }
            let is_ending = matches!(all[at].upos(), Upos::Part | Upos::Aux | Upos::Punct);
            at - usize::from(is_ending && at > 0 && all[at].range().start > word.range().start)
        };
        let tokens = words.iter().map(main_token).collect();
        Self { tagged, sentences, words, first_word, stems: Stems::new(document, words), tokens }
    }

    /// The whole document, with its tags.
    pub fn tagged(&self) -> &'d Tagged<'d> {
        self.tagged
    }

    /// Its part of [`Document::sentences`].
    pub fn sentences(&self) -> Range<usize> {
        self.sentences.clone()
    }

    /// Its words, in order.
    pub fn words(&self) -> &'d [Word] {
        self.words
    }

    /// A sentence's part of [`Self::words`].
    pub(crate) fn words_in(&self, sentence: usize) -> Range<usize> {
        let words = self.tagged.document().sentences()[sentence].words();
        words.start - self.first_word..words.end - self.first_word
    }

    pub(crate) fn text(&self, word: usize) -> &'d str {
        self.words.get(word).map_or("", |word| &self.tagged.document().text()[word.range()])
    }

    pub(crate) fn token(&self, word: usize) -> usize {
        self.tokens[word]
    }

    pub(crate) fn tags(&self, word: usize) -> &'d Token {
        &self.tagged.tokens()[self.tokens[word]]
    }

    pub(crate) fn is_possessive(&self, word: usize) -> bool {
        self.tagged.tokens().get(self.tokens[word] + 1).is_some_and(|next| next.penn() == Penn::Pos)
    }

    /// What stands between a word and the next, without white space; a stop after the last.
    pub(crate) fn marks_after(&self, word: usize) -> &'d str {
        let Some(next) = self.words.get(word + 1) else { return "." };
        let between = self.words[word].range().end..next.range().start;
        self.tagged.document().text().get(between).unwrap_or_default().trim()
    }
}
