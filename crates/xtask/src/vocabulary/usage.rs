//! Counts how the background corpus uses each word.

use anyhow::Result;
use edu_text_core::model::Card;
use edu_text_core::{
    Abbreviation, Document, English, Language, Vocabulary, VocabularyBuilder, WordKind, lookup_key,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::data::Data;

pub const GENRES: usize = 8;

#[derive(Deserialize)]
struct Row {
    source: String,
    genre: String,
    text: String,
}

impl Row {
    fn genre(&self) -> usize {
        match (self.genre.as_str(), self.source.as_str()) {
            ("children", _) => 0,
            ("fiction", _) => 1,
            ("sentences", _) => 2,
            (_, "simple-wikipedia") => 3,
            ("encyclopedia", _) => 4,
            ("textbook", _) => 5,
            ("speech", _) => 6,
            _ => 7,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub by_genre: [u32; GENRES],
    pub documents: u32,
    pub lower_case: u32,
    pub capital_first: u32,
    pub capital_inside: u32,
    /// The sum, over its uses, of the mean length of the other words in the sentence.
    pub neighbour_length: f64,
    last_document: usize,
}

impl Usage {
    pub fn total(&self) -> u32 {
        self.by_genre.iter().sum()
    }

    pub fn add(&mut self, other: &Self) {
        for (count, more) in self.by_genre.iter_mut().zip(other.by_genre) {
            *count += more;
        }
        self.documents += other.documents;
        self.lower_case += other.lower_case;
        self.capital_first += other.capital_first;
        self.capital_inside += other.capital_inside;
        self.neighbour_length += other.neighbour_length;
    }
}

pub struct Corpus {
    pub words: FxHashMap<String, Usage>,
    /// The sum over all words.
    pub all: Usage,
}

impl Corpus {
    pub fn count(data: &Data) -> Result<Self> {
        Self::count_sources(data, |_| true)
    }

    /// Counts only the documents whose source is wanted.
    pub fn count_sources(data: &Data, is_wanted: fn(&str) -> bool) -> Result<Self> {
        let language = Wordless(VocabularyBuilder::new().build(&Card::default()));
        let shards: Vec<_> = (data.corpus_shards()?.par_iter())
            .map(|shard| {
                let mut rows: Vec<Row> = data.rows(shard)?;
                rows.retain(|row| is_wanted(&row.source));
                count_shard(&rows, &language)
            })
            .collect::<Result<_>>()?;
        let mut corpus = Self { words: FxHashMap::default(), all: Usage::default() };
        for (word, usage) in shards.into_iter().flatten() {
            corpus.all.add(&usage);
            corpus.words.entry(word).or_default().add(&usage);
        }
        Ok(corpus)
    }

    pub fn usage(&self, word: &str) -> Usage {
        self.words.get(word).copied().unwrap_or_default()
    }

    /// Uses in a billion words of each genre.
    pub fn rates(&self, usage: &Usage) -> [f64; GENRES] {
        std::array::from_fn(|i| {
            1e9 * f64::from(usage.by_genre[i]) / f64::from(self.all.by_genre[i].max(1))
        })
    }

    /// Uses in a billion words, with every genre given the same weight.
    pub fn balanced_rate(&self, usage: &Usage) -> f64 {
        self.rates(usage).iter().sum::<f64>() / GENRES as f64
    }
}

fn count_shard(rows: &[Row], language: &Wordless) -> Result<FxHashMap<String, Usage>> {
    let mut counts = FxHashMap::<String, Usage>::default();
    for (number, row) in (1..).zip(rows) {
        let (document, genre) = (Document::with_language(&row.text, language)?, row.genre());
        for sentence in document.sentences() {
            let words = &document.words()[sentence.words()];
            let length: f64 = words.iter().map(|word| f64::from(word.characters())).sum();
            for (i, word) in words.iter().enumerate().filter(|(_, w)| w.kind() == WordKind::Letters)
            {
                let opens = i == 0 || row.text[..word.range().start].ends_with(['"', '\'']);
                let neighbours = (length - f64::from(word.characters()) + 4.5) / words.len() as f64;
                for part in row.text[word.range()].split('-') {
                    let key = lookup_key(part);
                    let usage = match counts.get_mut(key.as_ref()) {
                        Some(usage) => usage,
                        None => counts.entry(key.into_owned()).or_default(),
                    };
                    usage.by_genre[genre] += 1;
                    usage.neighbour_length += neighbours;
                    usage.documents += u32::from(usage.last_document != number);
                    usage.last_document = number;
                    match (part.starts_with(char::is_uppercase), opens) {
                        (false, _) => usage.lower_case += 1,
                        (true, true) => usage.capital_first += 1,
                        (true, false) => usage.capital_inside += 1,
                    }
                }
            }
        }
    }
    Ok(counts)
}

/// English before there is a vocabulary, so that no earlier model shapes the new one.
struct Wordless(Vocabulary);

impl Language for Wordless {
    fn vocabulary(&self) -> &Vocabulary {
        &self.0
    }

    fn syllables(&self, _: &str) -> u8 {
        1
    }

    fn abbreviation(&self, key: &str) -> Option<Abbreviation> {
        English::embedded().abbreviation(key)
    }
}
