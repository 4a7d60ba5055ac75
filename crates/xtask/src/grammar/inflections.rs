//! Merges the two inflection tables.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use edu_text_core::Vocabulary;
use edu_text_core::grammar::{Inflection, Penn};
use serde::Deserialize;

use crate::data::Data;

pub const SOURCE: (&str, &str) =
    ("AGID, Kevin Atkinson; LemmInflect, Brad Jascob", "AGID's notices; MIT");

/// Neither table has *be*.
const BE: [(Penn, &str); 7] = [
    (Penn::Vbp, "are"),
    (Penn::Vbp, "am"),
    (Penn::Vbz, "is"),
    (Penn::Vbd, "was"),
    (Penn::Vbd, "were"),
    (Penn::Vbg, "being"),
    (Penn::Vbn, "been"),
];

/// AGID mixes these modals with the full verbs that are spelled alike.
const MODALS: [&str; 5] = ["can", "may", "must", "shall", "will"];

#[derive(Deserialize)]
struct Row {
    lemma: String,
    pos: String,
    forms: BTreeMap<Penn, Vec<String>>,
}

/// Every cell for a common word. An adjective is also listed as a form of itself.
///
/// A lemma's preferred form comes before its others. A word that could belong to two lemmas comes
/// first under the one that both tables have.
pub fn read(data: &Data) -> Result<Vec<Inflection>> {
    read_with(data, |word| Vocabulary::english().get(word).map_or(0.0, |entry| entry.zipf()))
}

/// The same cells, where `zipf` says which of two past forms is the commoner.
pub fn read_with(data: &Data, zipf: fn(&str) -> f32) -> Result<Vec<Inflection>> {
    let mut rows: Vec<Row> = data.rows("text/inflections-agid")?;
    rows.retain(|row| !(row.pos == "verb" && MODALS.contains(&row.lemma.as_str())));
    rows.extend(data.rows("text/inflections-lemminflect")?);
    rows.retain(|row| !row.lemma.starts_with(char::is_uppercase));

    let mut tables = BTreeMap::<(&str, &str), usize>::new();
    for row in &rows {
        *tables.entry((&row.lemma, &row.pos)).or_default() += 1;
    }
    let mut ordered: Vec<&Row> = rows.iter().collect();
    ordered.sort_by_key(|row| Reverse(tables[&(&*row.lemma, &*row.pos)]));

    let cell =
        |lemma: &str, tag, word: &str| Inflection { lemma: lemma.into(), tag, word: word.into() };
    let mut cells: Vec<Inflection> = BE.iter().map(|&(tag, word)| cell("be", tag, word)).collect();
    for row in ordered {
        cells.extend((row.pos == "adj").then(|| cell(&row.lemma, Penn::Jj, &row.lemma)));
        for (&tag, words) in &row.forms {
            let irregular =
                words.get(1..).and_then(|others| commoner_irregular(&words[0], others, tag, zipf));
            cells
                .extend(irregular.into_iter().chain(words).map(|word| cell(&row.lemma, tag, word)));
        }
    }
    Ok(cells)
}

/// The tables often put a verb's regular past first where the irregular is the usual one: "waked".
fn commoner_irregular<'w>(
    first: &str,
    others: &'w [String],
    tag: Penn,
    zipf: fn(&str) -> f32,
) -> Option<&'w String> {
    let is_regular_past = matches!(tag, Penn::Vbd | Penn::Vbn) && first.ends_with("ed");
    let commoner = others
        .iter()
        .filter(|word| is_regular_past && !first.starts_with(*word) && zipf(word) > zipf(first));
    commoner.min_by_key(|word| tag == Penn::Vbn && !word.ends_with('n'))
}
