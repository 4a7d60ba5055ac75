//! Our side of each comparison. `peers/compare.py` runs it beside the peers.
//!
//! Each command prints one JSON object. Times are CPU seconds.

mod embedded;
mod ngrams;
mod svd;
#[cfg(feature = "transformer")]
mod transformer;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use cpu_time::ProcessTime;

/// Files of `rows` are compressed JSON Lines with a `text`. Files of `tokens` have a sentence on
/// each line.
#[derive(Parser)]
enum Command {
    /// Write the tokens of some rows, with one stand-in for all rare words
    Tokenise { tokens: PathBuf, rows: Vec<PathBuf> },
    /// Train an unpruned 4-gram model; the format follows the extension, `arpa` or `model`
    Train { tokens: PathBuf, output: PathBuf },
    /// Score sentences, and find the top 100 fillers of the middle word of the first few
    Query { model: PathBuf, tokens: PathBuf, gaps: usize },
    /// Decompose an LSA matrix, and write it and its right vectors into a folder
    Svd { folder: PathBuf, passages: usize, rows: Vec<PathBuf> },
    /// Time the embedded models on a sentence and on long texts
    Embedded { rows: PathBuf },
    /// Time a transformer on sentences, one at a time and together
    #[cfg(feature = "transformer")]
    Transformer { model: PathBuf, rows: PathBuf },
}

fn main() -> Result<()> {
    let report = match Command::parse() {
        Command::Tokenise { tokens, rows } => ngrams::tokenise(&tokens, &rows),
        Command::Train { tokens, output } => ngrams::train(&tokens, &output),
        Command::Query { model, tokens, gaps } => ngrams::query(&model, &tokens, gaps),
        Command::Svd { folder, passages, rows } => svd::run(&folder, passages, &rows),
        Command::Embedded { rows } => embedded::run(&texts(&rows)?),
        #[cfg(feature = "transformer")]
        Command::Transformer { model, rows } => transformer::run(&model, &texts(&rows)?),
    };
    println!("{}", report?);
    Ok(())
}

fn texts(path: &Path) -> Result<Vec<String>> {
    #[derive(serde::Deserialize)]
    struct Row {
        text: String,
    }
    let lines = BufReader::new(zstd::Decoder::new(File::open(path)?)?).lines();
    lines.map(|line| Ok(serde_json::from_str::<Row>(&line?)?.text)).collect()
}

/// The result of `work`, and the least time that it took in `runs` runs.
fn timed<T>(runs: usize, mut work: impl FnMut() -> Result<T>) -> Result<(T, f64)> {
    let start = ProcessTime::now();
    let result = std::hint::black_box(work()?);
    let seconds = start.elapsed().as_secs_f64();
    let others = if runs > 1 { timed(runs - 1, work)?.1 } else { f64::INFINITY };
    Ok((result, seconds.min(others)))
}
