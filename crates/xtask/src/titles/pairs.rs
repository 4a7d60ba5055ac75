//! The compression data: tokens and their labels, turned into text and byte ranges.

use std::hash::{BuildHasher, BuildHasherDefault};
use std::ops::Range;

use anyhow::{Context, Result};
use rustc_hash::FxHasher;
use serde::Deserialize;

use crate::data::Data;

#[derive(Deserialize)]
struct Row {
    text: Option<String>,
    tokens: Vec<String>,
    keep: Vec<String>,
    #[serde(default)]
    pos: String,
}

/// A sentence, with the data set's own tokens and the first reference's labels.
pub struct Pair {
    pub text: String,
    pub tokens: Vec<Range<usize>>,
    pub keep: Vec<bool>,
}

impl Pair {
    /// Whether each token begins in one of the ranges.
    pub fn labels(&self, kept: &[Range<usize>]) -> Vec<bool> {
        self.tokens
            .iter()
            .map(|token| kept.iter().any(|kept| kept.contains(&token.start)))
            .collect()
    }

    pub fn kept(&self) -> Vec<Range<usize>> {
        let labelled = self.tokens.iter().zip(&self.keep);
        labelled.filter(|(_, kept)| **kept).map(|(token, _)| token.clone()).collect()
    }
}

pub fn read(data: &Data, name: &str) -> Result<Vec<Pair>> {
    let pair = |row: Row| {
        let keep = row.keep[0].bytes().map(|label| label == b'1').collect();
        let (text, tokens) = match &row.text {
            Some(text) => (text.clone(), locate(text, &row.tokens)?),
            None => restore(&row),
        };
        Ok(Pair { text, tokens, keep })
    };
    data.rows(&format!("summarize/{name}"))?.into_iter().map(pair).collect()
}

fn locate(text: &str, tokens: &[String]) -> Result<Vec<Range<usize>>> {
    let mut end = 0;
    let next = |token: &String| {
        let start =
            end + text[end..].find(token).with_context(|| format!("no {token} in {text}"))?;
        end = start + token.len();
        Ok(start..end)
    };
    tokens.iter().map(next).collect()
}

/// Writes a lower-cased row as ordinary text, for the tagger: capitals by its tags, and stand-ins
/// for its masked numbers and rare words.
fn restore(row: &Row) -> (String, Vec<Range<usize>>) {
    let (mut text, mut ranges) = (String::new(), Vec::new());
    let tags = row.pos.split(' ').chain(std::iter::repeat(""));
    for (token, tag) in row.tokens.iter().zip(tags) {
        let mut word = match (token.as_str(), tag) {
            ("##", "JJ") => "12th".into(),
            ("##", _) => "12".into(),
            ("<unk>", _) => rare_word(&text, tag),
            ("us" | "uk" | "un" | "eu", "NNP") | ("i", _) => token.to_uppercase(),
            _ => token.clone(),
        };
        if (tag.starts_with("NNP") || !text.contains(char::is_alphanumeric))
            && let Some(first) = word.get_mut(..1)
        {
            first.make_ascii_uppercase();
        }
        let clings = matches!(&*word, "," | "." | ":" | ";" | "?" | "!" | "%" | ")" | "n't")
            || (word.starts_with('\'') && tag != "``");
        if !text.is_empty() && !clings && !text.ends_with(['`', '$', '£', '(']) {
            text.push(' ');
        }
        ranges.push(text.len()..text.len() + word.len());
        text.push_str(&word);
    }
    (text, ranges)
}

/// A made-up word that is too rare to be learned, with the ending of its tag.
fn rare_word(context: &str, tag: &str) -> String {
    let hash = BuildHasherDefault::<FxHasher>::default().hash_one(context).to_le_bytes();
    let letters = [&b"bdfgklmnprtvz"[..], b"aeiou"].into_iter().cycle();
    let letter = |(byte, set): (u8, &[u8])| char::from(set[usize::from(byte) % set.len()]);
    let stem: String = hash.into_iter().zip(letters).take(7).map(letter).collect();
    stem + match tag {
        "NNS" | "NNPS" | "VBZ" => "s",
        "VBD" | "VBN" => "ed",
        "VBG" => "ing",
        "JJ" => "al",
        "RB" => "ly",
        _ => "",
    }
}
