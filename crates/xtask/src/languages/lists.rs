//! The word lists of a language, and its frequencies.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use edu_text_core::lookup_key;
use serde::Deserialize;

use crate::data::Data;

const LISTS: [(&str, &str); 6] = [
    ("de", include_str!("words/de.txt")),
    ("es", include_str!("words/es.txt")),
    ("fr", include_str!("words/fr.txt")),
    ("it", include_str!("words/it.txt")),
    ("pt", include_str!("words/pt.txt")),
    ("nl", include_str!("words/nl.txt")),
];

/// The sections of a file in `words/`.
pub struct WordLists {
    /// Articles and the like, which need a word after them.
    pub linking: BTreeSet<&'static str>,
    /// The other function words.
    pub function: BTreeSet<&'static str>,
    /// Other words that often open a sentence.
    pub openers: BTreeSet<&'static str>,
    /// Words that are never proposed to a child.
    pub offensive: BTreeSet<&'static str>,
    /// Words that children know when they start school, however seldom adults write them.
    pub everyday: BTreeSet<&'static str>,
    /// Those that they know after a year or two of it.
    pub primary: BTreeSet<&'static str>,
    /// Words with a stop between their syllables, where schools count otherwise than our sources.
    pub syllables: BTreeSet<&'static str>,
}

impl WordLists {
    pub fn of(code: &str) -> Result<Self> {
        let (_, file) = LISTS.iter().find(|it| it.0 == code).context("it has no word lists")?;
        let section = |name: &str| {
            let (_, from) = file.split_once(&format!("[{name}]")).unwrap_or_default();
            from.split_whitespace().take_while(|word| !word.starts_with('[')).collect()
        };
        let [linking, function, openers, offensive, everyday, primary, syllables] =
            ["linking", "function", "openers", "offensive", "everyday", "primary", "syllables"]
                .map(section);
        Ok(Self { linking, function, openers, offensive, everyday, primary, syllables })
    }

    pub fn is_function(&self, word: &str) -> bool {
        self.linking.contains(word) || self.function.contains(word)
    }
}

/// Each word's frequency on the Zipf scale.
pub type Frequencies = BTreeMap<String, f32>;

pub fn frequencies(data: &Data, code: &str) -> Result<Frequencies> {
    #[derive(Deserialize)]
    struct Row {
        word: String,
        zipf: f32,
    }
    let rows: Vec<Row> = data.rows(&format!("languages/{code}-frequencies"))?;
    // The commonest of several with one key comes last, and stays.
    Ok(rows.into_iter().rev().map(|row| (lookup_key(&row.word).into(), row.zipf)).collect())
}
