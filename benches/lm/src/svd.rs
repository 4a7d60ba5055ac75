//! The decomposition that scikit-learn does too, on the same matrix.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use edu_lm::{LsaOptions, LsaTrainer};
use edu_text_core::Document;
use serde_json::{Value, json};

use crate::{texts, timed};

pub fn run(folder: &Path, mut passages: usize, rows: &[PathBuf]) -> Result<Value> {
    let mut trainer = LsaTrainer::new(LsaOptions { max_words: 30_000, ..LsaOptions::default() })?;
    for path in rows {
        for text in texts(path)? {
            let document = Document::new(&text)?;
            let long = document.paragraphs().iter().filter(|p| p.sentences().len() > 1);
            for paragraph in long.take(passages) {
                trainer.add_passage(&document, paragraph.range());
                passages -= 1;
            }
        }
    }
    let matrix = trainer.matrix();
    let (svd, seconds) = timed(1, || Ok(matrix.truncated_svd(300, 0)?))?;

    let cells = (0_u32..).zip(matrix.rows()).flat_map(|(row, cells)| {
        cells.iter().flat_map(move |&(column, value)| [row, column, value.to_bits()])
    });
    fs::write(folder.join("cells"), cells.flat_map(u32::to_le_bytes).collect::<Vec<_>>())?;
    fs::write(
        folder.join("right"),
        svd.right.iter().flat_map(|x| x.to_le_bytes()).collect::<Vec<_>>(),
    )?;
    Ok(json!({ "seconds": seconds }))
}
