//! Streams the texts of a corpus: documents, folders of them, and JSON Lines.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result};
use edu_text::MAX_TEXT_BYTES;
use edu_text::formats::{Column, read_table};

use crate::input::Source;
use crate::{batch, progress};

/// Visits each document, and the `text` of each row of a table. With `all_jsonl`, every
/// file is read as rows.
pub fn for_each_text(
    files: &[Source],
    all_jsonl: bool,
    mut visit: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let progress = progress::bytes(files.iter().map(Source::size).sum());
    for file in files {
        let mut read = || {
            if !all_jsonl && !file.has_extension(&["jsonl", "ndjson"]) {
                let text = file.read_text()?;
                if file.has_extension(&["csv", "tsv"]) {
                    let rows = read_table(&text, [Column::required(&["text"])])?;
                    rows.iter().try_for_each(|[text]| visit(text.text()))?;
                } else {
                    visit(&text)?;
                }
                progress.inc(file.size().unwrap_or(0));
                return Ok(());
            }
            let (mut reader, mut line) =
                (BufReader::new(file.open(|bytes| progress.wrap_read(bytes))?), Vec::new());
            for number in 1_u64.. {
                line.clear();
                if (&mut reader).take(MAX_TEXT_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0
                {
                    break;
                }
                if !line.trim_ascii().is_empty() {
                    let row = batch::parse((line.len() <= MAX_TEXT_BYTES).then_some(&line));
                    row.and_then(|row| visit(row.text()?))
                        .with_context(|| format!("line {number}"))?;
                }
            }
            anyhow::Ok(())
        };
        file.unless_bad(read())?;
    }
    Ok(())
}
