//! Trains and scores the syllable model.

use anyhow::Result;
use edu_text_core::{Document, SyllableModel};
use serde::Deserialize;

use crate::data::{Data, card, write_model};
use crate::metrics::share;

pub const CMU_DICTIONARY: (&str, &str) =
    ("CMU Pronouncing Dictionary, Carnegie Mellon University", "BSD-2-Clause");

#[derive(Deserialize)]
pub struct Pronounced {
    pub word: String,
    /// One count for each pronunciation, the main one first.
    pub syllables: Vec<u8>,
    pub zipf: f64,
}

pub fn train(data: &Data) -> Result<()> {
    let rows: Vec<Pronounced> = data.rows("text/syllables.train")?;
    // The dictionary is rich in surnames, so the words that people write most are shown twice.
    let repeats = |row: &Pronounced| if row.zipf >= 2.5 { 2 } else { 1 };
    let words = (rows.iter()).flat_map(|row| {
        std::iter::repeat_n((row.word.as_str(), row.syllables.as_slice()), repeats(row))
    });
    let mut card = card("English syllables from spelling", "syllables", &[CMU_DICTIONARY]);
    let model = SyllableModel::train(words, 0, &card);

    let dev: Vec<Pronounced> = data.rows("text/syllables.dev")?;
    let accuracy = share(dev.iter().map(|row| row.syllables.contains(&model.count(&row.word))));
    card.scores.insert("accuracy on unseen words, from spelling alone".into(), accuracy);
    write_model("edu-text-english", "syllables", &model.file().with_card(&card))
}

pub fn evaluate(data: &Data) -> Result<()> {
    let rows: Vec<Pronounced> = data.rows("text/syllables.dev")?;
    let mut outcomes = Vec::new();
    for row in &rows {
        let count = Document::new(&row.word)?.words().iter().map(|word| word.syllables()).sum();
        let counts = [count, textstat::syllables(&row.word) as u8];
        outcomes.push((row.zipf, counts.map(|count| row.syllables.contains(&count))));
    }
    println!("| Words not trained on | Count | Syllables right | By textstat |\n|---|---|---|---|");
    for (name, least) in [("All", 0.0), ("Used once in a million words or more", 3.0)] {
        let chosen = outcomes.iter().filter(|(zipf, _)| *zipf >= least).map(|(_, right)| *right);
        let [ours, peer] = [0, 1].map(|at| 100.0 * share(chosen.clone().map(|right| right[at])));
        println!("| {name} | {} | {ours:.1}% | {peer:.1}% |", chosen.count());
    }
    Ok(())
}
