//! Finds the sentences of a corpus that can be shown to a learner on their own.

use std::ops::Range;

use edu_text_core::support::serde_struct;
use edu_text_core::support::{one_line, without_ligatures};
use edu_text_core::{
    Cefr, Document, OutOfRange, Passage, Word, WordFlags, WordKind, is_fit_for_children, lookup_key,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::index::{SENTENCE_WORDS, SentenceIndex};
use crate::words::{self, inflections, lemmas, stem};
use crate::{Error, Slot};

/// How many of a word's sentences are read for each one that is wanted, at most.
const MOST_TRIES: usize = 100;

/// A sentence with one word to hide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Context {
    /// The sentence.
    pub text: String,
    /// The word's bytes in the sentence.
    pub range: Range<usize>,
}

serde_struct!(Context { text, range: Range { start, end } });

impl Context {
    /// A sentence with the first use of `word` in it, in any letter case.
    pub fn find(sentence: &str, word: &str) -> Option<Self> {
        let (document, key) = (Document::new(sentence).ok()?, lookup_key(word));
        let range = document
            .words()
            .iter()
            .map(Word::range)
            .find(|range| lookup_key(&sentence[range.clone()]) == key)?;
        Some(Self { text: sentence.into(), range })
    }
}

/// Which of a corpus's sentences suit a learner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SentenceFilter {
    /// The longest sentence, from 4 to 40 words. The default is 28.
    pub max_words: usize,
    /// The highest level of the other words, names aside.
    pub highest_level: Cefr,
    /// The most sentences to find, from 1 to 10,000. The default is 200.
    pub count: usize,
    /// Chooses among them when there are more.
    pub seed: u64,
    /// Whether the word may be in a sentence again, in any form. That makes a gap less
    /// ambiguous, and would give a bundle away.
    pub allows_repetition: bool,
}

impl Default for SentenceFilter {
    fn default() -> Self {
        Self {
            max_words: 28,
            highest_level: Cefr::C2,
            count: 200,
            seed: 0,
            allows_repetition: false,
        }
    }
}

impl SentenceFilter {
    /// [`SentenceIndex::contexts`], from passages that are analysed already, in their order.
    ///
    /// # Errors
    ///
    /// If `word` is not one word, or is unfit for children.
    pub fn contexts_in(&self, passages: &[Passage<'_>], word: &str) -> Result<Vec<Context>, Error> {
        self.check()?;
        let (target, mut seen) = (Target::new(word)?, FxHashSet::default());
        let fingerprint = edu_text_core::support::fingerprint(&target.key);
        let has_word = |sentence: &Passage<'_>| {
            SENTENCE_WORDS.contains(&sentence.words().len())
                && sentence.words().iter().any(|word| word.entry().fingerprint() == fingerprint)
        };
        let sentences = passages.iter().flat_map(|&passage| Slot::gappable_sentences(passage));
        let found = sentences.filter(has_word).filter_map(|it| target.context_in(it, self));
        Ok(found.filter(|it| seen.insert(it.text.clone())).take(self.count).collect())
    }

    fn check(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("the longest sentence", self.max_words, SENTENCE_WORDS)?;
        OutOfRange::check("the number of sentences", self.count, 1..=10_000)
    }

    /// The cheap tests, which need no analysis.
    fn may_pass(&self, sentence: &str) -> bool {
        let is_markup =
            |c: char| (c.is_control() && !c.is_whitespace()) || "_[]{}<>|=*#\\/()".contains(c);
        sentence.split_ascii_whitespace().count() <= self.max_words && !sentence.contains(is_markup)
    }
}

impl SentenceIndex {
    /// Different sentences with `word` that stand alone, are fit for children and pass the filter.
    ///
    /// # Errors
    ///
    /// If `word` is not one word, or is unfit for children.
    pub fn contexts(&self, word: &str, filter: &SentenceFilter) -> Result<Vec<Context>, Error> {
        filter.check()?;
        let target = Target::new(word)?;
        let (mut ends, mut random) =
            (self.ends(&target.key), ChaCha8Rng::seed_from_u64(filter.seed));
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        for _ in 0..ends.len().min(filter.count * MOST_TRIES) {
            let end = ends.swap_remove(random.random_range(0..ends.len() as u32) as usize);
            let sentence = self.sentence_ending(end).filter(|sentence| seen.insert(*sentence));
            if let Some(sentence) = sentence.filter(|sentence| filter.may_pass(sentence)) {
                found.extend(target.context_in((&Document::new(sentence)?).into(), filter));
            }
            if found.len() == filter.count {
                break;
            }
        }
        Ok(found)
    }
}

struct Target {
    key: String,
    root: String,
    forms: Vec<String>,
}

impl Target {
    fn new(word: &str) -> Result<Self, Error> {
        let key = lookup_key(word.trim()).into_owned();
        let is_letter = |c: char| c.is_alphabetic() || c == '\'' || c == '-';
        if !key.starts_with(char::is_alphabetic) || !key.chars().all(is_letter) || key.len() > 100 {
            return Err(Error::NotAWord);
        }
        if !is_fit_for_children(&key) {
            return Err(Error::UnfitWord);
        }
        let forms =
            lemmas(&key).flat_map(|lemma| inflections(&lemma).collect::<Vec<_>>()).collect();
        Ok(Self { root: stem(&key).into_owned(), forms, key })
    }

    /// Whether a word would give the target away.
    fn shows_in(&self, key: &str) -> bool {
        let is_inside = |part: &str| part.len() >= 4 && key.contains(part);
        is_inside(&self.key)
            || is_inside(&self.root)
            || key.split(['-', '\'']).any(|part| self.forms.iter().any(|form| form == part))
    }

    /// The cheap tests come first, and the parse last.
    fn context_in(&self, sentence: Passage<'_>, filter: &SentenceFilter) -> Option<Context> {
        if !filter.may_pass(sentence.text()) {
            return None;
        }
        let (text, mut own) = (sentence.document().text(), None);
        for word in sentence.words() {
            let key = lookup_key(&text[word.range()]);
            if key == self.key && own.is_none() && !word.is_name() {
                own = Some(word.range());
            } else if (self.shows_in(&key) && !filter.allows_repetition)
                || !is_readable(word, &key, filter.highest_level)
            {
                return None;
            }
        }
        let own = own?;
        let is_usable = sentence.words().len() <= filter.max_words
            && sentence.sentences().len() == 1
            && is_fit_for_children(sentence.text())
            && sentence.tag().parse(sentence.sentence_indices().start)?.stands_alone();
        let plain = |bytes: Range<usize>| one_line(&without_ligatures(&text[bytes]));
        is_usable.then(|| {
            let end = plain(sentence.range().start..own.end).len();
            Context { text: plain(sentence.range()), range: end - plain(own).len()..end }
        })
    }
}

/// Whether a word is a name, a number, or a known word of at most this level.
fn is_readable(word: &Word, key: &str, highest_level: Cefr) -> bool {
    match word.kind() {
        WordKind::Number => true,
        WordKind::Letters if word.is_name() || word.entry().is(WordFlags::FUNCTION) => true,
        WordKind::Letters => {
            word.entry().is(WordFlags::DICTIONARY | WordFlags::NAME)
                && word.entry().cefr().unwrap_or_else(|| words::level(key)) <= highest_level
        }
        WordKind::Address | WordKind::OtherScript => false,
    }
}
