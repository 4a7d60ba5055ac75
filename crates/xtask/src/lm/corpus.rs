//! Reads the background corpus, and weighs it towards everyday English.

use anyhow::Result;
use serde::Deserialize;

use crate::data::Data;

#[derive(Deserialize)]
pub struct Row {
    pub source: String,
    pub genre: String,
    pub text: String,
}

impl Row {
    /// How much it is like what learners read. Three fifths of the corpus is encyclopedia.
    pub fn weight(&self) -> u8 {
        match (self.genre.as_str(), self.source.as_str()) {
            (_, "wikipedia" | "simple-wikipedia") => 1,
            ("textbook" | "speech", _) => 2,
            ("children" | "sentences", _) => 6,
            ("fiction", _) => 4,
            _ => 3,
        }
    }

    /// The whole text, or each paragraph if they are unrelated sentences.
    pub fn texts(&self) -> Vec<&str> {
        if self.genre == "sentences" { self.text.split("\n\n").collect() } else { vec![&self.text] }
    }
}

/// Calls `each` with the training documents, holding one shard at a time.
pub fn for_each_row(data: &Data, mut each: impl FnMut(Row) -> Result<()>) -> Result<()> {
    for shard in data.corpus_shards()? {
        data.rows(&shard)?.into_iter().try_for_each(&mut each)?;
    }
    Ok(())
}
