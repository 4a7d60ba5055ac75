//! Opens files and standard input as text.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use edu_text::MAX_TEXT_BYTES;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use walkdir::WalkDir;

pub const NOT_UTF_8: &str =
    "this is not UTF-8 text; name its encoding, such as --encoding windows-1252";

/// Formats whose markup would be taken for the text.
const UNREAD_FORMATS: [&str; 9] =
    ["doc", "docx", "epub", "htm", "html", "odt", "pdf", "rtf", "xhtml"];

const SYSTEM_FILES: [&str; 3] = ["__macosx", "desktop.ini", "thumbs.db"];

/// The options that say where text comes from.
#[derive(clap::Args)]
pub struct Input {
    /// The files to read; `-` or none reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The files' encoding, where it is not UTF-8 and there is no byte-order mark
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("unknown encoding; try windows-1252, macintosh or utf-16le")
}

impl Input {
    pub fn sources(&self) -> Result<Vec<Source>> {
        if self.files.is_empty() {
            ensure!(!io::stdin().is_terminal(), "give a FILE, or pipe text in; see --help");
            return Ok(vec![self.source("-".as_ref())]);
        }
        Ok(self.files.iter().map(|path| self.source(path)).collect())
    }

    pub fn source(&self, path: &Path) -> Source {
        Source {
            path: (path.as_os_str() != "-").then(|| path.into()),
            encoding: self.encoding.filter(|&encoding| encoding != UTF_8),
        }
    }

    /// The files under a folder, in order, without hidden ones and those that systems leave.
    pub fn sources_in(&self, folder: &Path) -> Result<Vec<Source>> {
        let is_wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            entry.depth() == 0 || !(name.starts_with(['.', '~']) || SYSTEM_FILES.contains(&&*name))
        };
        let mut sources = Vec::new();
        for entry in WalkDir::new(folder)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_wanted)
        {
            let entry = entry?;
            sources.extend(entry.file_type().is_file().then(|| self.source(entry.path())));
        }
        ensure!(!sources.is_empty(), "{}: the folder has no files", folder.display());
        Ok(sources)
    }
}

/// A file, or standard input.
pub struct Source {
    path: Option<PathBuf>,
    encoding: Option<&'static Encoding>,
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn folder(&self) -> Option<&Path> {
        self.path().filter(|path| path.is_dir())
    }

    /// Whether its name ends in one of these extensions, in any letter case.
    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let own = self.path().and_then(Path::extension).unwrap_or_default();
        extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
    }

    /// Its size in bytes, if that is known.
    pub fn size(&self) -> Option<u64> {
        self.path.as_ref()?.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
    }

    /// Its bytes as UTF-8, which is not yet checked. `watch` may wrap the undecoded stream.
    pub fn open<R: Read>(&self, watch: impl FnOnce(Box<dyn Read>) -> R) -> Result<impl Read> {
        let bytes: Box<dyn Read> = match &self.path {
            Some(path) if path.is_dir() => bail!("this is a folder; name the files in it"),
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(self.encoding).utf8_passthru(true).strip_bom(true).bom_override(true);
        Ok(decoder.build(watch(bytes)))
    }

    /// Its whole text, without a byte-order mark.
    pub fn read_text(&self) -> Result<String> {
        ensure!(
            !self.has_extension(&UNREAD_FORMATS),
            "this format is not read; save it as plain text first"
        );
        ensure!(
            !self.has_extension(&["ods", "xls", "xlsx"]),
            "this is a workbook; save it as CSV first"
        );
        let limit = MAX_TEXT_BYTES as u64;
        let too_long =
            || format!("this is over the limit of {} MiB; split it into parts", limit >> 20);
        ensure!(self.size().is_none_or(|size| size <= limit), too_long());

        let mut bytes = Vec::with_capacity(self.size().unwrap_or(0) as usize + 1);
        self.open(|bytes| bytes)?.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= MAX_TEXT_BYTES, too_long());
        ensure!(
            memchr::memchr(0, &bytes).is_none(),
            "this is not plain text, as it holds zero bytes; if it is UTF-16, give --encoding utf-16le"
        );
        String::from_utf8(bytes).or_else(|_| bail!(NOT_UTF_8))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => path.display().fmt(f),
            None => f.write_str("standard input"),
        }
    }
}
