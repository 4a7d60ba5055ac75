//! Scores sentence splitting against the treebanks.

use std::collections::BTreeSet;

use anyhow::Result;
use edu_text_core::{English, split_sentences};
use serde::Deserialize;

use crate::data::Data;

#[derive(Deserialize)]
pub struct Row {
    pub text: String,
    pub language: Option<String>,
    sentences: Vec<Sentence>,
}

#[derive(Deserialize)]
struct Sentence {
    end: usize,
}

pub fn evaluate(data: &Data) -> Result<()> {
    println!(
        "| Sentence ends inside paragraphs | Precision | Recall | F1 | sentencex's F1 |\n|---|---|---|---|---|"
    );
    for set in ["ewt", "gum"] {
        let rows = data.rows(&format!("text/{set}.dev"))?;
        let [precision, recall, f1] = score(&rows, |text| {
            split_sentences(text, English::embedded()).iter().map(|it| it.end).collect()
        });
        let [.., peer] = score(&rows, |text| ends_by_sentencex("en", text));
        println!("| `{set}` | {precision:.3} | {recall:.3} | {f1:.3} | {peer:.3} |");
    }
    Ok(())
}

pub fn ends_by_sentencex(language: &str, text: &str) -> Vec<usize> {
    let found = sentencex::get_sentence_boundaries(language, text);
    found.iter().map(|it| text[..it.end_byte].trim_end().len()).collect()
}

/// Precision, recall and F1.
pub fn score(rows: &[Row], ends: impl Fn(&str) -> Vec<usize>) -> [f64; 3] {
    let (mut right, mut found, mut wanted) = (0.0, 0.0, 0.0);
    for row in rows {
        let gold = inner_ends(&row.text, row.sentences.iter().map(|sentence| sentence.end));
        let given = inner_ends(&row.text, ends(&row.text).into_iter());
        right += gold.intersection(&given).count() as f64;
        found += given.len() as f64;
        wanted += gold.len() as f64;
    }
    [right / found, right / wanted, 2.0 * right / (found + wanted)]
}

/// The ends of the sentences that are not last in their paragraph.
fn inner_ends(text: &str, ends: impl Iterator<Item = usize>) -> BTreeSet<usize> {
    let is_inner = |&end: &usize| end < text.len() && !text[end..].starts_with('\n');
    ends.filter(is_inner).collect()
}
