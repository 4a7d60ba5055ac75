//! `library` times search and reading lists in CPU time. `batch` times grading on one thread and on
//! two by the clock, so it needs a quiet machine, and GNU time for its memory.

mod batch;
mod library;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let text = edu_text_benches::large_text()?;
    match std::env::args().nth(1).as_deref() {
        Some("library") => library::run(&text),
        Some("batch") => batch::run(&text),
        _ => bail!("usage: cargo run --release -p edu-search-benches -- library|batch"),
    }
}
