//! Counts the parts of speech of the corpus's words.

use anyhow::Result;
use edu_cloze::WordClassTrainer;
use edu_text_core::Document;

use super::Row;
use crate::data::{Data, card, write_model};
use crate::vocabulary::CORPUS;

/// A quarter of the corpus has every word that is common enough to be a distractor.
const SHARDS: usize = 3;

pub fn train(data: &Data) -> Result<()> {
    let mut trainer = WordClassTrainer::default();
    for shard in data.corpus_shards()?.iter().take(SHARDS) {
        for Row { text } in data.rows(shard)? {
            trainer.add(&Document::new(&text)?.tag());
        }
    }
    let classes = trainer.train(&card("English word classes", "word-classes", &[CORPUS]))?;
    write_model("edu-cloze-english", "word-classes", classes.file())
}
