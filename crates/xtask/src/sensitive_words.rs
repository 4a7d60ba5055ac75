//! Lists the words that are never suggested to children, though a text may use them.

use std::collections::BTreeSet;

use anyhow::Result;
use edu_text_core::support::sensitive_words_file;
use serde::Deserialize;

use crate::data::{Data, card, write_model};
use crate::grammar::inflections;

/// Not flagged or not among the judged words, and as likely to distract a class. Model-labelled.
const ADDED: &str = "abusive ass bastard bitch blood bleed boyfriend brutal bury cock divorce drunk \
    drunken fatal gender girlfriend hang kiss lethal murderous nude pregnant racial rape sexual \
    sexy smoking violent virgin";

#[derive(Deserialize)]
struct Row {
    word: String,
    #[serde(default)]
    sensitive: bool,
}

pub fn train(data: &Data) -> Result<()> {
    let rows: Vec<Row> = data.rows("judged/words")?;
    let flagged = rows.iter().filter(|row| row.sensitive).map(|row| row.word.as_str());
    let lemmas: BTreeSet<&str> = flagged.chain(ADDED.split_whitespace()).collect();
    let cells = inflections::read(data)?;
    let forms = cells.iter().filter(|cell| lemmas.contains(cell.lemma.as_str()));
    // The tables take "danger" for a form of "dang".
    let judged: BTreeSet<&str> = rows.iter().map(|row| row.word.as_str()).collect();
    let forms = forms.map(|cell| cell.word.as_str()).filter(|form| !judged.contains(form));
    let words: BTreeSet<&str> = forms.chain(lemmas.iter().copied()).collect();
    println!("{} words.", words.len());
    let sources =
        [("Model-labelled words, made for this project", "MIT OR Apache-2.0"), inflections::SOURCE];
    let card = card("Sensitive words", "sensitive-words", &sources);
    write_model("edu-text-english", "sensitive-words", &sensitive_words_file(words, &card))
}
