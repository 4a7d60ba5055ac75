//! The texts that the benchmarks time, and the work that the peer does.

use std::env;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

/// Prose of many kinds that no model was trained on.
const FILES: [&str; 2] = ["corpus/corpus.dev.jsonl.zst", "readability/clear.train.jsonl.zst"];
const LARGE_BYTES: usize = 5_000_000;
const SMALL_WORDS: usize = 200;

#[derive(Deserialize)]
struct Row {
    text: String,
}

/// The workspace's root folder.
pub fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// One text of 5 MB, from the data folder that `EDU_TEXT_DATA` names.
pub fn large_text() -> Result<String> {
    let folder = workspace().join(env::var_os("EDU_TEXT_DATA").unwrap_or("../shared/data".into()));
    let mut text = String::new();
    for path in FILES.map(|file| folder.join(file)) {
        let file = File::open(&path).with_context(|| format!("set EDU_TEXT_DATA: no {path:?}"))?;
        for line in BufReader::new(zstd::Decoder::new(file)?).lines() {
            text += &serde_json::from_str::<Row>(&line?)?.text;
            text += "\n\n";
        }
    }
    text.truncate(text.floor_char_boundary(LARGE_BYTES));
    Ok(text)
}

/// The same text, cut into pieces of 200 words.
pub fn small_texts(large: &str) -> Vec<&str> {
    let cuts: Vec<usize> =
        large.match_indices(' ').map(|(at, _)| at).step_by(SMALL_WORDS).collect();
    cuts.windows(2).map(|cut| &large[cut[0] + 1..cut[1]]).collect()
}

/// All six of the `textstat` crate's formulas.
pub fn textstat_six(text: &str) -> [f64; 6] {
    [
        textstat::flesch_reading_ease(text),
        textstat::flesch_kincaid_grade(text),
        textstat::gunning_fog(text),
        textstat::smog_index(text),
        textstat::automated_readability_index(text),
        textstat::coleman_liau_index(text),
    ]
}
