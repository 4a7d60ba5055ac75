//! Scores sentence splitting against the treebanks.

use std::collections::BTreeSet;

use anyhow::Result;
use edu_text_core::{English, split_sentences};
use serde::Deserialize;

use crate::data::Data;

#[derive(Deserialize)]
struct Row {
    text: String,
    sentences: Vec<Sentence>,
}

#[derive(Deserialize)]
struct Sentence {
    end: usize,
}

pub fn evaluate(data: &Data) -> Result<()> {
    println!("| Sentence ends inside paragraphs | Precision | Recall | F1 |\n|---|---|---|---|");
    for set in ["ewt", "gum"] {
        let (mut right, mut found, mut wanted) = (0.0, 0.0, 0.0);
        for row in data.rows::<Row>(&format!("text/{set}.dev"))? {
            let gold = inner_ends(&row.text, row.sentences.iter().map(|sentence| sentence.end));
            let ours = split_sentences(&row.text, English::embedded());
            let ours = inner_ends(&row.text, ours.iter().map(|sentence| sentence.end));
            right += gold.intersection(&ours).count() as f64;
            found += ours.len() as f64;
            wanted += gold.len() as f64;
        }
        let f1 = 2.0 * right / (found + wanted);
        println!("| `{set}` | {:.3} | {:.3} | {f1:.3} |", right / found, right / wanted);
    }
    Ok(())
}

/// The ends of the sentences that are not last in their paragraph.
fn inner_ends(text: &str, ends: impl Iterator<Item = usize>) -> BTreeSet<usize> {
    let is_inner = |&end: &usize| end < text.len() && !text[end..].starts_with('\n');
    ends.filter(is_inner).collect()
}
