//! Trains a language's syllable model.

use std::collections::BTreeMap;

use anyhow::Result;
use edu_text_core::model::Card;
use edu_text_core::{Language, SyllableModel};
use edu_text_languages::rules::Rules;

use crate::data::Data;
use crate::syllables::Pronounced;

/// The count of each word of the training file, and the model that has learned them.
pub fn train(data: &Data, rules: &Rules) -> Result<(BTreeMap<String, u8>, SyllableModel)> {
    let code = rules.code();
    let rows: Vec<Pronounced> = data.rows(&format!("languages/{code}-syllables.train"))?;
    let counts = rows.iter().filter_map(|row| Some((row.word.clone(), taught_count(row, rules)?)));
    let counts = BTreeMap::from_iter(counts);
    let respelled = Vec::from_iter(counts.iter().map(|(word, &it)| (rules.respelled(word), [it])));
    let examples = respelled.iter().map(|(word, count)| (&**word, &count[..]));
    let model = SyllableModel::train(examples, 0, &Card::default());
    Ok((counts, model))
}

/// Of a word's attested counts, the one of careful speech: the nearest to its spelling.
fn taught_count(Pronounced { word, syllables, .. }: &Pronounced, rules: &Rules) -> Option<u8> {
    let code = rules.code();
    let silent = if code == "fr" { word.trim_end_matches('s').strip_suffix('e') } else { None };
    let letters = rules.respelled(silent.unwrap_or(word));
    let spelled =
        letters.split(|c| !"aeiouy".contains(c)).filter(|run| !run.is_empty()).count() as u8;
    let nearest = syllables.iter().rev().copied().min_by_key(|count| count.abs_diff(spelled))?;
    // A German pronunciation may leave out the vowel of "-en", which is a syllable all the same.
    Some(if code == "de" && word.ends_with("en") { nearest.max(spelled) } else { nearest })
}
