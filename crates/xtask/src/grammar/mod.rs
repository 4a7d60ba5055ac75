//! Trains and scores the tagger, the parser and the morphology.

mod evaluation;
pub mod inflections;
mod treebank;

use anyhow::Result;
use edu_text_core::grammar::{Morphology, TaggerTrainer};
use edu_text_core::model::Card;
pub use evaluation::evaluate;
use serde::Deserialize;

use crate::data::{Data, card, write_model};
use crate::vocabulary::CORPUS;

const TREEBANKS_AND_TABLES: [(&str, &str); 3] = [
    ("UD English EWT, Silveira and others 2014, and the UD contributors", "CC BY-SA 4.0"),
    ("GUM, Zeldes 2017, and the students credited at gucorpling.org/gum", "CC BY 4.0"),
    inflections::SOURCE,
];

#[derive(Deserialize)]
struct Text {
    text: String,
}

pub fn train_morphology(data: &Data) -> Result<()> {
    let card = card("English lemmas and inflections", "morphology", &TREEBANKS_AND_TABLES);
    let morphology =
        Morphology::train(&inflections::read(data)?, &treebank::training_sentences(data)?, &card);
    write_model("edu-text-english", "morphology", morphology.file())
}

pub fn train_tagger(data: &Data) -> Result<()> {
    let mut corpus: Vec<Text> = Vec::new();
    for shard in data.corpus_shards()? {
        corpus.extend(data.rows(&shard)?);
    }
    let background: Vec<&str> = corpus.iter().map(|row| row.text.as_str()).collect();
    let mut card = card(
        "English tags and dependencies",
        "tagger",
        &[&TREEBANKS_AND_TABLES[..], &[CORPUS]].concat(),
    );
    let (treebank, inflections) = (treebank::training_sentences(data)?, inflections::read(data)?);
    let tagger = TaggerTrainer::new(&treebank)
        .with_background(&background)
        .with_inflections(&inflections)
        .train(&Card::default())?;
    for set in treebank::SETS {
        let scores = evaluation::score(&treebank::documents(data, set, "dev")?, &tagger)?;
        card.scores
            .insert(format!("universal tags from raw text, F1 on {set}"), scores.f1(scores.upos));
    }
    write_model("edu-text-english", "tagger", &tagger.file().with_card(&card))
}
