//! Builds the English that has learned from no share-alike data, and compares it with the full one.

use anyhow::Result;
use edu_readability::Formula;
use edu_text_core::support::basic_english_file;
use edu_text_core::{Document, English, SyllableModel, VocabularyBuilder};
use serde::Deserialize;

use super::lists::Lists;
use super::usage::Corpus;
use super::{EASY_WORDS, JUDGED_WORDS, Sources};
use crate::data::{Data, card, write_model};
use crate::metrics::share;
use crate::syllables::CMU_DICTIONARY;

/// The sources of the corpus that are under CC BY-SA.
const SHARE_ALIKE: [&str; 3] = ["wikipedia", "simple-wikipedia", "stackexchange-cooking"];

const SOURCES: [(&str, &str); 5] = [
    ("The corpora named in NOTICE", "CC BY, CC0 and public domain"),
    CMU_DICTIONARY,
    crate::grammar::inflections::SOURCE,
    EASY_WORDS,
    JUDGED_WORDS,
];

pub fn train(data: &Data) -> Result<()> {
    let card = card("English from no share-alike data", "basic", &SOURCES);
    let corpus = Corpus::count_sources(data, |source| !SHARE_ALIKE.contains(&source))?;
    let lists = Lists::read(data)?.without_share_alike();

    // The dictionary is rich in surnames, so the words that people write most are shown twice.
    let words = lists.pronounced.values().flat_map(|row| {
        let repeats = if corpus.usage(&row.word).documents >= 3 { 2 } else { 1 };
        std::iter::repeat_n((row.word.as_str(), row.syllables.as_slice()), repeats)
    });
    let syllables = SyllableModel::train(words, 0, &card);

    let sources = Sources::new(corpus, lists, &syllables);
    let mut builder = VocabularyBuilder::new();
    for word in sources.words() {
        builder.insert(word, sources.facts(word))?;
    }
    let file = basic_english_file(&builder.build(&card), &syllables, &card);
    write_model("edu-text-english-basic", "basic", &file)
}

#[derive(Deserialize)]
struct Row {
    text: String,
}

pub fn evaluate(data: &Data) -> Result<()> {
    let mut pairs = Vec::new();
    for Row { text } in data.rows("readability/clear.dev")? {
        let counts = |english| -> Result<_> {
            Ok(edu_readability::Counts::of(&Document::with_language(&text, english)?))
        };
        pairs.push([counts(English::basic())?, counts(English::embedded())?]);
    }
    println!("| Formula | Same as with the full data | Mean difference |\n|---|---|---|");
    for formula in Formula::ALL {
        let differences = (pairs.iter())
            .map(|[basic, full]| Ok((formula.of(basic)? - formula.of(full)?).abs()))
            .collect::<Result<Vec<f64>>>()?;
        let same = 100.0 * share(differences.iter().map(|&difference| difference == 0.0));
        let mean = differences.iter().sum::<f64>() / differences.len() as f64;
        println!("| {formula} | {same:.0}% | {mean:.3} |");
    }
    Ok(())
}
