//! Sorts the words of a response, and flags one that is no real attempt.
//!
//! The rules count different words with meaning, so that repeats and filler lift no flag.

use std::hash::BuildHasher;

use edu_text_core::TooLong;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::align::Alignment;
use crate::text::Prepared;
use crate::words::{Class, Token, is_comment_cue, tokens};
use crate::{Error, Flag, MAX_RESPONSE_BYTES};

/// So many words in a row from the text are a quotation.
const QUOTED_WORDS: usize = 5;
/// A response is copied if quotations hold this share of its content words.
const COPIED_SHARE: f32 = 0.85;
/// So many content words in a row are a list, and no statement.
const LISTED_WORDS: usize = 6;
/// A word such as *because* or *like* covers so many after it, unless its sentence ends first.
const CUE_REACH: usize = 10;
const FIRST_PERSON: [&str; 6] = ["i", "i'm", "im", "i've", "me", "my"];

/// The runs of words that could be copied from a text, each with the first sentence to have it.
#[derive(Default)]
pub(crate) struct Phrases {
    runs: FxHashMap<u64, usize>,
    /// Bit n is set if a sentence has only n words.
    short_lengths: u32,
}

impl Phrases {
    pub fn add(&mut self, tokens: &[Token<'_>], sentence: usize) {
        let length = tokens.len().clamp(2, QUOTED_WORDS);
        self.short_lengths |= 1 << length;
        for run in stems(tokens).windows(length) {
            self.runs.entry(FxBuildHasher.hash_one(run)).or_insert(sentence);
        }
    }

    /// Whether each token is part of a run from the sentences up to `target`.
    fn quoted(&self, tokens: &[Token<'_>], target: usize) -> Vec<bool> {
        let (stems, mut quoted) = (stems(tokens), vec![false; tokens.len()]);
        for length in (2..=QUOTED_WORDS).filter(|length| self.short_lengths >> length & 1 == 1) {
            for (start, run) in stems.windows(length).enumerate() {
                if self.runs.get(&FxBuildHasher.hash_one(run)).is_some_and(|&at| at <= target) {
                    quoted[start..start + length].fill(true);
                }
            }
        }
        quoted
    }
}

fn stems(tokens: &[Token<'_>]) -> Vec<u64> {
    tokens.iter().map(|token| token.stem).collect()
}

pub(crate) struct Response<'r> {
    pub tokens: Vec<Token<'r>>,
    /// The first token of each word that could be about the subject.
    pub content: Vec<usize>,
    /// Whether each token is in a bare list of words.
    pub listed: Vec<bool>,
    /// Whether each token follows a word that offers it as a reason, a guess or a comparison.
    pub offered: Vec<bool>,
    /// Whether each token is in a quotation from what was read.
    quoted: Vec<bool>,
    /// How many different words are neither English nor the text's.
    unknown: usize,
    /// How many different words are about the reading.
    reflective: usize,
    is_confused: bool,
    is_blank: bool,
}

impl<'r> Response<'r> {
    pub fn read(text: &Prepared, target: usize, response: &'r str) -> Result<Self, Error> {
        TooLong::check("a response", response.len(), MAX_RESPONSE_BYTES)?;
        let tokens = tokens(response, Some(&text.speller));
        let (mut content, mut unknown, mut reflective) = (Vec::with_capacity(tokens.len()), 0, 0);
        let mut seen = FxHashSet::with_capacity_and_hasher(tokens.len(), FxBuildHasher);
        let mut is_confused = false;
        for (at, token) in tokens.iter().enumerate() {
            let is_of_self =
                || tokens[at.saturating_sub(3)..at].iter().any(|t| t.is_one_of(&FIRST_PERSON));
            let is_in_text = || text.terms.find(token.stem).is_some();
            if token.is_negated && token.key == "get" && is_of_self() {
                is_confused = true;
            }
            if !token.class.has_meaning() || !seen.insert(token.stem) {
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
        Ok(Self {
            listed: listed(&tokens),
            offered: offered(&tokens),
            quoted: text.phrases.quoted(&tokens, target),
            tokens,
            content,
            unknown,
            reflective,
            is_confused,
            is_blank,
        })
    }

    pub fn flag(&self, alignment: &Alignment<'_>) -> Option<Flag> {
        let (content, pertinent) = (self.content.len(), alignment.pertinent());
        if self.unknown > content + self.reflective || (self.tokens.is_empty() && !self.is_blank) {
            Some(Flag::Garbage)
        } else if self.is_quoted(pertinent.iter().copied()) {
            Some(Flag::Copied)
        } else if (self.is_confused && pertinent.len() <= 2)
            || (self.reflective > 2 * content && content <= 2)
        {
            Some(Flag::Metacognitive)
        } else if self.tokens.len() >= 5 && content < 2 && pertinent.is_empty() {
            Some(Flag::OffTopic)
        } else if content < 2 || self.tokens.len() < 3 {
            Some(Flag::Short)
        } else {
            alignment.is_off_topic().then_some(Flag::OffTopic)
        }
    }

    /// Whether nearly all of some tokens are in quotations from the text.
    pub fn is_quoted(&self, tokens: impl Iterator<Item = usize>) -> bool {
        let (quoted, all) =
            tokens.fold((0, 0), |(n, all), at| (n + u32::from(self.quoted[at]), all + 1));
        quoted > 0 && quoted as f32 >= COPIED_SHARE * all as f32
    }
}

fn offered(tokens: &[Token<'_>]) -> Vec<bool> {
    let (mut cue, mut previous) = (None, "");
    let is_offered = tokens.iter().enumerate().map(|(at, token)| {
        let is_liking = token.key == "like" && matches!(previous, "i" | "we" | "really");
        if is_comment_cue(&token.key) && !is_liking {
            cue = Some(at);
        }
        previous = &token.key;
        cue.is_some_and(|cue| at - cue <= CUE_REACH && tokens[cue].sentence == token.sentence)
    });
    is_offered.collect()
}

fn listed(tokens: &[Token<'_>]) -> Vec<bool> {
    let runs = tokens.chunk_by(|a, b| {
        a.class.has_meaning() && b.class.has_meaning() && a.sentence == b.sentence
    });
    runs.flat_map(|run| std::iter::repeat_n(run.len() >= LISTED_WORDS, run.len())).collect()
}
