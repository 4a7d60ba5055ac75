//! Turns text into a model's word pieces.

use std::ops::Range;
use std::path::Path;

use edu_text_core::{Document, lookup_key};
use tokenizers::Tokenizer;

use super::config::{Config, Family};
use super::network::Sequence;
use super::{failure, unreadable};
use crate::Error;
use crate::token::{for_each_span, plain_mark, unwrapped};

pub(super) struct Pieces {
    tokenizer: Tokenizer,
    family: Family,
    count: u32,
    opener: u32,
    closer: u32,
    pub(super) mask: u32,
    /// The most pieces between the opener and the closer.
    pub(super) capacity: usize,
}

impl Pieces {
    pub(super) fn read(path: &Path, config: &Config) -> Result<Self, Error> {
        let mut tokenizer = Tokenizer::from_file(path).map_err(|error| unreadable(path, error))?;
        tokenizer.with_padding(None).with_truncation(None).map_err(failure)?;
        // A "[MASK]" that someone typed is text like any other.
        tokenizer.set_encode_special_tokens(true);
        let [opener, closer, mask] = match config.model_type {
            Family::Bert | Family::Distilbert => ["[CLS]", "[SEP]", "[MASK]"],
            Family::Roberta => ["<s>", "</s>", "<mask>"],
        }
        .map(|name| {
            tokenizer.token_to_id(name).ok_or_else(|| unreadable(path, format!("no {name}")))
        });
        if tokenizer.get_vocab(true).into_values().any(|id| id as usize >= config.vocab_size) {
            return Err(unreadable(path, "it has more pieces than the model"));
        }
        Ok(Self {
            tokenizer,
            family: config.model_type,
            count: config.vocab_size as u32,
            opener: opener?,
            closer: closer?,
            mask: mask?,
            capacity: config.capacity(),
        })
    }

    pub(super) fn encode(&self, text: &str) -> Result<Vec<u32>, Error> {
        Ok(self.tokenizer.encode_fast(text, false).map_err(failure)?.get_ids().to_vec())
    }

    /// A sequence of `parts`. The focus counts from the first of their pieces.
    pub(super) fn sequence(&self, parts: &[&[u32]], focus: Option<usize>) -> Sequence {
        let ids = [&[self.opener], parts.concat().as_slice(), &[self.closer]].concat();
        Sequence { ids, focus: focus.map(|at| at + 1) }
    }

    /// The pieces that can be a whole word, each with its lookup key.
    pub(super) fn words(&self) -> impl Iterator<Item = (u32, String)> {
        let word_start = if self.family == Family::Roberta { " " } else { "" };
        (0..self.count).filter_map(move |id| {
            let text = self.tokenizer.decode(&[id], true).ok()?;
            let word = text.strip_prefix(word_start)?;
            let is_word = !word.is_empty() && word.chars().all(char::is_alphabetic);
            is_word.then(|| (id, lookup_key(word).into_owned()))
        })
    }
}

/// Some bytes of a text on one line, with plain marks, and with its capitals.
pub(super) fn plain_text(document: &Document<'_>, bytes: Range<usize>) -> String {
    let mut plain = String::with_capacity(bytes.len());
    for_each_span(document, bytes, |text, kind| {
        let text = if kind.is_some() { unwrapped(text, document.language()) } else { text.into() };
        for c in text.chars().map(plain_mark) {
            match c {
                '…' => plain.push_str("..."),
                '-' if plain.ends_with('-') => plain.replace_range(plain.len() - 1.., "—"),
                _ if c.is_whitespace() && plain.ends_with(' ') => {}
                _ if c.is_whitespace() => plain.push(' '),
                // Invisible characters have no key.
                _ if !c.is_ascii() && lookup_key(c.encode_utf8(&mut [0; 4])).is_empty() => {}
                _ => plain.push(c),
            }
        }
    });
    plain
}
