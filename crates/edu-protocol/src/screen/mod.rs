//! Sorts the words of a response, and flags one that is no real attempt.
//!
//! The rules count different words with meaning, so that repeats and filler lift no flag.

mod clauses;
mod heaps;

pub(crate) use clauses::Clause;
use edu_text_core::TooLong;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::prepared::Prepared;
use crate::words::{Class, Token, tokens};
use crate::{Error, Flag, MAX_RESPONSE_BYTES};

/// A response is copied if quotations hold this share of its content words.
const COPIED_SHARE: f32 = 0.85;
/// A response is a heap if heaps hold this share of its words with meaning.
const HEAPED_SHARE: f32 = 0.7;
const FIRST_PERSON: [&str; 6] = ["i", "i'm", "im", "i've", "me", "my"];

pub(crate) struct Response<'r> {
    pub tokens: Vec<Token<'r>>,
    /// The first token of each word that could be about the subject.
    pub content: Vec<usize>,
    /// Whether each token is in a bare list of words.
    pub listed: Vec<bool>,
    pub clauses: Vec<Clause>,
    /// Whether each token is in a quotation from what was read.
    quoted: Vec<bool>,
    /// How many different words are neither English nor the text's.
    unknown: usize,
    /// How many different words are about the reading.
    reflective: usize,
    is_confused: bool,
    is_blank: bool,
    is_heap: bool,
}

impl<'r> Response<'r> {
    pub fn read(text: &Prepared, target: usize, response: &'r str) -> Result<Self, Error> {
        TooLong::check("a response", response.len(), MAX_RESPONSE_BYTES)?;
        let tokens = tokens(response, Some(&text.speller));
        let (mut content, mut unknown, mut reflective) = (Vec::with_capacity(tokens.len()), 0, 0);
        let mut seen = FxHashSet::with_capacity_and_hasher(tokens.len(), FxBuildHasher);
        let (mut is_confused, heaped) = (false, heaps::heaped(text, &tokens));
        for (at, token) in tokens.iter().enumerate() {
            let is_of_self =
                || tokens[at.saturating_sub(3)..at].iter().any(|t| t.is_one_of(&FIRST_PERSON));
            let is_in_text = || text.terms.find(token.stem).is_some();
            if token.is_negated && token.key == "get" && is_of_self() {
                is_confused = true;
            }
            if !token.class.has_meaning() || heaped[at] || !seen.insert(token.stem) {
                continue;
            }
            match token.class {
                Class::Metacognitive | Class::Confusion if is_of_self() || !is_in_text() => {
                    reflective += 1;
                    is_confused |= token.class == Class::Confusion
                        || (token.is_negated && (is_of_self() || token.key == "sense"));
                }
                Class::Unknown | Class::Label if !is_in_text() => {
                    unknown += usize::from(token.class == Class::Unknown || token.key.len() == 1);
                }
                _ => content.push(at),
            }
        }
        let is_blank = response.trim().is_empty();
        let in_heaps =
            tokens.iter().zip(&heaped).filter(|(token, is)| **is && token.class.has_meaning());
        let in_heaps = in_heaps.count() as f32;
        Ok(Self {
            is_heap: in_heaps > HEAPED_SHARE * (in_heaps + content.len() as f32),
            listed: heaps::listed(&tokens),
            clauses: clauses::clauses(text, response, &tokens),
            quoted: text.phrases.quoted(&tokens, target),
            tokens,
            content,
            unknown,
            reflective,
            is_confused,
            is_blank,
        })
    }

    /// `pertinent` gives the content tokens that are not padding.
    pub fn flag(
        &self,
        pertinent: impl Fn() -> Vec<usize>,
        is_off_topic: impl Fn() -> bool,
    ) -> Option<Flag> {
        let content = self.content.len();
        // A prediction makes an idea of one word: "I think it will rain".
        let predicts = !self.is_confused && self.content.iter().any(|&at| self.predicts(at));
        if self.is_heap {
            Some(Flag::WordHeap)
        } else if self.unknown > content + self.reflective
            || (self.tokens.is_empty() && !self.is_blank)
        {
            Some(Flag::Garbage)
        } else if self.quoted.contains(&true) && self.is_quoted(pertinent().into_iter()) {
            Some(Flag::Copied)
        } else if predicts && self.tokens.len() >= 3 {
            is_off_topic().then_some(Flag::OffTopic)
        } else if (self.is_confused && pertinent().len() <= 2)
            || (self.reflective > 2 * content && content <= 2)
        {
            Some(Flag::Metacognitive)
        } else if self.tokens.len() >= 5 && content < 2 && pertinent().is_empty() {
            Some(Flag::OffTopic)
        } else if content < 2 || self.tokens.len() < 3 {
            Some(Flag::Short)
        } else {
            is_off_topic().then_some(Flag::OffTopic)
        }
    }

    /// Whether a token is in a sentence that says what will happen.
    pub fn predicts(&self, token: usize) -> bool {
        self.clauses[self.clauses.partition_point(|clause| clause.tokens.end <= token)].predicts
    }

    /// Whether nearly all of some tokens are in quotations from the text.
    pub fn is_quoted(&self, tokens: impl Iterator<Item = usize>) -> bool {
        let (quoted, all) =
            tokens.fold((0, 0), |(n, all), at| (n + u32::from(self.quoted[at]), all + 1));
        quoted > 0 && quoted as f32 >= COPIED_SHARE * all as f32
    }
}
