//! Searches a folder with tantivy, by level and for one reader.

mod library;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use edu_readability::search::{Click, ClickLog, Snippet, UserLevel, rerank};
use library::Library;
use serde::Deserialize;

const RERANKED: usize = 1000;
const SHOWN: usize = 10;

/// Searches a folder of .txt files, by level and for one reader.
#[derive(Parser)]
#[command(after_help = "Example, in examples/tantivy:\n  \
    cargo run -- pages volcano --history clicks.jsonl")]
struct Arguments {
    folder: PathBuf,
    query: String,
    /// Leave out easier pages
    #[arg(long, value_name = "GRADE")]
    min_grade: Option<f64>,
    /// Leave out harder pages
    #[arg(long, value_name = "GRADE")]
    max_grade: Option<f64>,
    /// The reader's clicks, one a line: {"time": SECONDS, "page": "bees.txt"}
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Opened {
    time: f64,
    dwell: Option<f64>,
    page: String,
}

fn user_level(history: &Path, library: &Library) -> Result<UserLevel> {
    let mut clicks = Vec::new();
    for row in serde_json::Deserializer::from_str(&fs::read_to_string(history)?).into_iter() {
        let Opened { time, dwell, page } = row?;
        clicks.push(Click::new(time, library.level(library.find(&page)?)?).with_dwell(dwell));
    }
    Ok(ClickLog::new(clicks)?.user_level())
}

fn main() -> Result<()> {
    let Arguments { folder, query, min_grade, max_grade, history } = Arguments::parse();
    let library = Library::index(&folder)?;
    let user = match history {
        Some(file) => user_level(&file, &library).with_context(|| file.display().to_string())?,
        None => UserLevel::default(),
    };
    let grades =
        min_grade.or(max_grade).map(|_| min_grade.unwrap_or(0.0)..=max_grade.unwrap_or(f64::MAX));
    let (pages, hits): (Vec<_>, Vec<_>) =
        library.search(&query, grades, RERANKED)?.into_iter().unzip();

    let mut out = io::stdout().lock();
    if let Some(grade) = user.grade() {
        writeln!(out, "For a reader of about grade {grade:.0}:")?;
    }
    for ranked in rerank(&hits, &user)?.into_iter().take(SHOWN) {
        let ([path, text], hit) = (library.load(pages[ranked.index])?, hits[ranked.index]);
        let grade = hit.page.map_or("none".into(), |level| format!("{:.1}", level.grade()));
        writeln!(out, "{}  grade {grade}, BM25 {:.2}", one_line(&path), hit.relevance)?;
        if let Ok(snippet) = Snippet::choose(&text, &query) {
            writeln!(out, "    {}", one_line(&text[snippet.range]))?;
        }
    }
    Ok(())
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
