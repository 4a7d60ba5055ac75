//! Writes files so that no input is replaced, and a failure leaves the old file whole.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use edu_text::model::{ModelError, ModelFile};
use tempfile::NamedTempFile;

use crate::input::Source;

/// A file that is about to be written. It is opened first, so that a bad path fails before any
/// long work.
pub struct Output {
    path: PathBuf,
    unfinished: NamedTempFile,
}

impl Output {
    /// [`Self::create`], where an existing file must be a model's, by its name or its bytes.
    pub fn for_model(path: &Path, inputs: &[Source]) -> Result<Self> {
        let output = Self::create(path, inputs)?;
        let is_named_so = path.extension().is_some_and(|end| end == "model" || end == "arpa");
        let is_other = |old: Vec<u8>| {
            !old.is_empty() && ModelFile::kind_of(&old) == Err(ModelError::NotAModel)
        };
        ensure!(
            is_named_so || !path.is_file() || !std::fs::read(path).is_ok_and(is_other),
            "{} exists and is not a model; remove it, or write somewhere else",
            path.display()
        );
        Ok(output)
    }

    pub fn create(path: &Path, inputs: &[Source]) -> Result<Self> {
        let create = || {
            ensure!(!path.is_dir(), "this is a folder; name a file to write");
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty())
                .unwrap_or(".".as_ref());
            if let Ok(existing) = path.canonicalize() {
                let mut read = inputs.iter().filter_map(|input| input.path()?.canonicalize().ok());
                ensure!(
                    !read.any(|input| existing.starts_with(input)),
                    "this is among the inputs; write somewhere else"
                );
            }
            // Opened as any new file is, since a temporary file would be private to its owner.
            let open = |path: &Path| std::fs::File::create_new(path);
            Ok(Self {
                path: path.into(),
                unfinished: tempfile::Builder::new().make_in(folder, open)?,
            })
        };
        create().with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let Self { path, unfinished } = self;
        let write = || {
            let mut writer = BufWriter::new(unfinished);
            fill(&mut writer)?;
            let file = writer.into_inner()?;
            file.as_file().sync_all()?;
            file.persist(&path)?;
            anyhow::Ok(path.metadata()?.len())
        };
        let length = write().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(writeln!(io::stdout(), "Wrote {}, {length} bytes.", path.display())?)
    }
}
