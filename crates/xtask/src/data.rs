//! Reads the data sets, and reads and writes the crates' model files.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use edu_text_core::model::{Card, ModelFile, Source};
use serde::de::DeserializeOwned;

/// The folder of data sets.
pub struct Data {
    folder: PathBuf,
}

impl Data {
    pub fn open(folder: PathBuf) -> Result<Self> {
        ensure!(folder.is_dir(), "there is no folder {}; give one with --data", folder.display());
        Ok(Self { folder })
    }

    /// The rows of a file such as `text/ewt.dev`, which is stored with `.jsonl.zst` added.
    pub fn rows<T: DeserializeOwned>(&self, name: &str) -> Result<Vec<T>> {
        let path = self.folder.join(format!("{name}.jsonl.zst"));
        let read = || -> Result<Vec<T>> {
            let lines = BufReader::new(zstd::Decoder::new(File::open(&path)?)?).lines();
            lines.map(|line| Ok(serde_json::from_str(&line?)?)).collect()
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// The names of the background corpus's training shards, in order.
    pub fn corpus_shards(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for file in fs::read_dir(self.folder.join("corpus")).context("cannot list the corpus")? {
            if let Some(stem) = file?.file_name().to_string_lossy().strip_suffix(".train.jsonl.zst")
            {
                names.push(format!("corpus/{stem}.train"));
            }
        }
        names.sort();
        Ok(names)
    }
}

/// The card of the model that `cargo xtask train <job>` makes, from (credit, licence) pairs.
pub fn card(name: &str, job: &str, sources: &[(&str, &str)]) -> Card {
    let source = |&(credit, licence): &(&str, &str)| Source {
        credit: credit.into(),
        licence: licence.into(),
    };
    Card {
        sources: sources.iter().map(source).collect(),
        command: format!("cargo xtask train {job}"),
        ..Card::named(name)
    }
}

fn model_path(package: &str, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{package}/models/{name}.model"))
}

/// A model as it is on disk, which an earlier job of this run may have replaced.
pub fn read_model(package: &str, name: &str) -> Result<Vec<u8>> {
    fs::read(model_path(package, name)).with_context(|| format!("cannot read the {name} model"))
}

pub fn write_model(package: &str, name: &str, file: &ModelFile) -> Result<()> {
    let path = model_path(package, name);
    let unfinished = path.with_extension("unfinished");
    fs::write(&unfinished, file.as_bytes())?;
    fs::rename(unfinished, path)?;
    println!("Wrote crates/{package}/models/{name}.model, {} bytes.", file.as_bytes().len());
    Ok(())
}
