//! Trains a language's syllable model.

use std::collections::BTreeMap;

use anyhow::Result;
use edu_text_core::SyllableModel;
use edu_text_core::model::Card;
use edu_text_core::support::without_accents;
use edu_text_languages::LanguagePack;

use crate::data::Data;
use crate::syllables::Pronounced;

/// The count of each word of the training file, and the model that has learned them.
pub fn train(data: &Data, code: &str) -> Result<(BTreeMap<String, u8>, SyllableModel)> {
    let rows: Vec<Pronounced> = data.rows(&format!("languages/{code}-syllables.train"))?;
    let counts = rows.iter().filter_map(|row| Some((row.word.clone(), taught_count(row, code)?)));
    let counts = BTreeMap::from_iter(counts);
    let respelled = Vec::from_iter(counts.iter().map(|(word, &it)| (LanguagePack::respelled(word), [it])));
    let examples = respelled.iter().map(|(word, count)| (&**word, &count[..]));
    let model = SyllableModel::train(examples, 0, &Card::default());
    Ok((counts, model))
}

/// Of a word's attested counts, the one of careful speech: the nearest to its spelling.
fn taught_count(Pronounced { word, syllables, .. }: &Pronounced, code: &str) -> Option<u8> {
    let silent = if code == "fr" { word.trim_end_matches('s').strip_suffix('e') } else { None };
    let letters = without_accents(silent.unwrap_or(word)).into_bytes();
    let is_vowel = |letter: &u8| b"aeiouy".contains(letter);
    let runs = letters.chunk_by(|a, b| is_vowel(a) == is_vowel(b)).filter(|it| is_vowel(&it[0]));
    let is_hiatus = |pair: &&[u8]| pair.iter().all(|letter| b"aeo".contains(letter));
    let has_hiatuses = matches!(code, "es" | "it" | "pt") && !word.contains(['ã', 'õ']);
    let hiatuses = letters.windows(2).filter(is_hiatus).count() * usize::from(has_hiatuses);
    let spelled = (runs.count() + hiatuses) as u8;
    let nearest = syllables.iter().rev().copied().min_by_key(|count| count.abs_diff(spelled))?;
    // A German pronunciation may leave out the vowel of "-en", which is a syllable all the same.
    Some(if code == "de" && word.ends_with("en") { nearest.max(spelled) } else { nearest })
}
