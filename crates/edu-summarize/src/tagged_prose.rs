//! The prose that one title or summary is about, with what is known of each word.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Tagged, Token, Upos};
use edu_text_core::support::packed;
use edu_text_core::{Document, Passage, Word, WordFlags, lookup_key};
use rustc_hash::FxHashMap;

use crate::lexicon::Class;
use crate::prose::Prose;
use crate::tree::LONGEST_WORD;

/// A passage's prose. Words are named by their place in [`Self::words`].
#[derive(Debug)]
pub struct TaggedProse<'d> {
    tagged: &'d Tagged<'d>,
    prose: Prose<'d>,
    sentences: Vec<usize>,
    pub(crate) stems: Stems,
    facts: Vec<Facts<'d>>,
}

#[derive(Debug)]
struct Facts<'d> {
    text: &'d str,
    spelling: Spelling,
    marks_after: &'d str,
    class: Class,
    /// The word's last token, but for an ending such as *'s*.
    token: usize,
}

/// A word's first sixteen bytes, which are compared with a short word's in one step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spelling(u128);

impl Spelling {
    #[inline(always)]
    pub fn is<const N: usize>(self, words: [&str; N]) -> bool {
        words.iter().fold(false, |is, word| is | (self.0 == packed(word.as_bytes())))
    }

    /// `word` is in lower-case ASCII letters.
    #[inline(always)]
    pub fn is_in_any_case(self, word: &str) -> bool {
        self.0 | packed(&[0x20; 16][..word.len()]) == packed(word.as_bytes())
    }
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
        let mut forms: Vec<&Word> = Vec::with_capacity(room);
        let form_of = |word| {
            *by_form.entry(Word::entry(word).fingerprint()).or_insert_with(|| {
                forms.push(word);
                forms.len() - 1
            })
        };
        let mut of_word: Vec<usize> = words.iter().map(form_of).collect();

        // Stemming is slow, so it is kept for words that begin as some other does.
        let start = |form: usize| {
            let mut letters = document.text()[forms[form].range()].bytes();
            u32::from_be_bytes([0; 4].map(|_| letters.next().map_or(0, |letter| letter | 0x20)))
        };
        let content = (0..forms.len()).filter(|&form| is_content(forms[form]));
        let mut sorted: Vec<(u32, usize)> = content.map(|form| (start(form), form)).collect();
        sorted.sort_unstable();
        let (mut first_form, mut by_stem): (Vec<usize>, _) =
            ((0..forms.len()).collect(), FxHashMap::default());
        for alike in sorted.chunk_by_mut(|a, b| a.0 >> 8 == b.0 >> 8) {
            let has_short = alike.iter().any(|&(_, form)| forms[form].characters() <= 4);
            for alike in
                alike.chunk_by_mut(|a, b| has_short || a.0 == b.0).filter(|alike| alike.len() > 1)
            {
                alike.sort_unstable_by_key(|&(_, form)| form);
                for &mut (_, form) in alike {
                    first_form[form] = *by_stem.entry(stem(document, forms[form])).or_insert(form);
                }
            }
        }

        let (mut numbers, mut count) = (vec![0; forms.len()], 0);
        for (form, &first) in first_form.iter().enumerate() {
            numbers[form] = if first < form { numbers[first] } else { count };
            count += usize::from(first >= form);
        }
        of_word.iter_mut().for_each(|form| *form = numbers[*form]);
        Self { of_word, count }
    }
}

pub(crate) fn stem(document: &Document<'_>, word: &Word) -> String {
    let text = &document.text()[word.range()];
    if is_content(word) && text.len() <= LONGEST_WORD {
        document.stem(word)
    } else {
        lookup_key(text).into_owned()
    }
}

pub(crate) fn is_content(word: &Word) -> bool {
    !word.entry().is(WordFlags::FUNCTION)
}

impl<'d> TaggedProse<'d> {
    /// The prose of a passage that lies within the tagged one.
    pub(crate) fn new(tagged: &'d Tagged<'d>, passage: Passage<'d>) -> Self {
        let (document, prose) = (tagged.document(), Prose::of(passage));
        let words = &*prose.words;
        let (all, mut at) =
            (tagged.tokens(), tagged.sentence_tokens(passage.sentence_indices().start).start);
        let text = document.text();
        let facts = |(nth, word): (usize, &Word)| {
            while all.get(at + 1).is_some_and(|next| next.range().start < word.range().end) {
                at += 1;
            }
            let is_ending = matches!(all[at].upos(), Upos::Part | Upos::Aux | Upos::Punct);
            let between = |next: &Word| match text.get(word.range().end..next.range().start) {
                Some(" ") | None => "",
                Some(between) => between.trim(),
            };
            Facts {
                text: &text[word.range()],
                spelling: Spelling(packed(&text.as_bytes()[word.range()])),
                marks_after: words.get(nth + 1).map_or(".", between),
                class: Class::of_word(word),
                token: at
                    - usize::from(
                        is_ending && at > 0 && all[at].range().start > word.range().start,
                    ),
            }
        };
        let mut facts: Vec<_> = words.iter().enumerate().map(facts).collect();
        for run in passage.prose() {
            facts[prose.words_in(run.sentence_indices()).end - 1].marks_after = ".";
        }
        let stems = Stems::new(document, words);
        Self { tagged, sentences: passage.prose_sentences().collect(), prose, stems, facts }
    }

    pub(crate) fn tagged(&self) -> &'d Tagged<'d> {
        self.tagged
    }

    pub(crate) fn passage(&self) -> Passage<'d> {
        self.prose.passage
    }

    /// The indices of its sentences in the document.
    pub(crate) fn sentences(&self) -> &[usize] {
        &self.sentences
    }

    pub(crate) fn words(&self) -> &[Word] {
        &self.prose.words
    }

    /// From 0 for a paragraph, which makes one point, to 1 for a page, which covers a topic.
    pub(crate) fn breadth(&self) -> f32 {
        ((self.words().len() as f32 - 120.0) / 130.0).clamp(0.0, 1.0)
    }

    /// A sentence's part of [`Self::words`], which is empty unless it is prose.
    pub(crate) fn words_in(&self, sentence: usize) -> Range<usize> {
        self.prose.words_in(sentence..sentence + 1)
    }

    /// For each of the passage's words, its place in [`Self::words`] if it is prose.
    pub(crate) fn places(&self) -> impl Iterator<Item = Option<usize>> {
        let passage = self.passage();
        passage.sentence_indices().zip(passage.sentences()).flat_map(|(at, sentence)| {
            let mut own = self.words_in(at);
            sentence.words().map(move |_| own.next())
        })
    }

    pub(crate) fn text(&self, word: usize) -> &'d str {
        self.facts.get(word).map_or("", |facts| facts.text)
    }

    #[inline]
    pub(crate) fn spelling(&self, word: usize) -> Spelling {
        self.facts.get(word).map_or(Spelling::default(), |facts| facts.spelling)
    }

    pub(crate) fn class(&self, word: usize) -> Class {
        self.facts[word].class
    }

    pub(crate) fn tags(&self, word: usize) -> &'d Token {
        &self.tagged.tokens()[self.facts[word].token]
    }

    pub(crate) fn is_possessive(&self, word: usize) -> bool {
        self.tagged
            .tokens()
            .get(self.facts[word].token + 1)
            .is_some_and(|next| next.penn() == Penn::Pos)
    }

    /// What stands between a word and the next, without white space; a stop after the last.
    pub(crate) fn marks_after(&self, word: usize) -> &'d str {
        self.facts.get(word).map_or(".", |facts| facts.marks_after)
    }
}
