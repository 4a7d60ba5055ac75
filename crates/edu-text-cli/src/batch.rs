//! Streams JSON Lines through a task: in order, in constant memory, on any number of threads.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use edu_text::MAX_TEXT_BYTES;
use indicatif::ProgressBar;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::input::{NOT_UTF_8, Source};
use crate::progress;
use crate::task::{Task, write_json_line};

/// About how much input is worked on at once.
const BATCH_BYTES: usize = 1 << 20;
const MOST_THREADS: usize = 256;

/// One row of input. Other fields are ignored.
#[derive(Deserialize)]
pub struct Row<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    text: Option<Field<'a>>,
    #[serde(borrow)]
    word: Option<&'a RawValue>,
    /// Left unread until a command asks for it.
    #[serde(borrow)]
    gaps: Option<&'a RawValue>,
    /// The whole row, if it came as JSON.
    #[serde(skip)]
    json: Option<&'a str>,
}

/// A string that borrows the line unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
struct Field<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Row<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { id: None, text: Some(Field(text.into())), word: None, gaps: None, json: None }
    }

    pub fn text(&self) -> Result<&str> {
        Ok(&self.text.as_ref().context("the row has no `text`")?.0)
    }

    /// The row as a command's own type, for fields that only that command has.
    pub fn fields<T: Deserialize<'a>>(&self) -> Result<T> {
        from_line(self.json.context("this command reads rows; give --jsonl")?)
    }

    pub fn word(&self) -> Result<String> {
        let word = self.word.context("the row has no `word`")?;
        serde_json::from_str(word.get()).context("`word` must be a string")
    }

    /// The row's `gaps`, if it has that field.
    pub fn gaps<T: Deserialize<'a>>(&self) -> Result<Option<Vec<T>>> {
        let gaps = self.gaps.map(|gaps| serde_json::from_str(gaps.get()));
        gaps.transpose().context(r#"`gaps` must be a list such as [{"start": 0, "end": 3}]"#)
    }
}

#[derive(Deserialize, Serialize)]
struct WithId<'a, T> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(flatten, skip_deserializing)]
    fields: T,
}

#[derive(Serialize)]
struct Failure {
    error: String,
    line: usize,
}

/// Lines that have been read and not yet answered.
#[derive(Default)]
struct Batch {
    bytes: Vec<u8>,
    /// Each line's number, and its bytes unless it was too long to keep.
    lines: Vec<(usize, Option<Range<usize>>)>,
    lines_read: usize,
}

impl Batch {
    /// Takes the lines that can be had without waiting, so that a program that sends one row and
    /// waits gets its answer. False at the end of the input.
    fn refill(&mut self, reader: &mut BufReader<impl Read>) -> io::Result<bool> {
        self.bytes.clear();
        self.lines.clear();
        loop {
            let start = self.bytes.len();
            let length =
                reader.take(MAX_TEXT_BYTES as u64 + 1).read_until(b'\n', &mut self.bytes)?;
            if length == 0 {
                return Ok(!self.lines.is_empty());
            }
            self.lines_read += 1;
            if length > MAX_TEXT_BYTES {
                if !self.bytes.ends_with(b"\n") {
                    reader.skip_until(b'\n')?;
                }
                self.lines.push((self.lines_read, None));
            } else if !self.bytes[start..].trim_ascii().is_empty() {
                self.lines.push((self.lines_read, Some(start..self.bytes.len())));
            }
            if memchr::memchr(b'\n', reader.buffer()).is_none() {
                return Ok(true);
            }
        }
    }

    /// The output for the lines, in pieces, each with whether all its rows succeeded.
    fn answer(&self, task: &impl Task, pool: Option<&ThreadPool>) -> Vec<(Vec<u8>, bool)> {
        let answer_all = |lines: &[(usize, Option<Range<usize>>)]| {
            let (mut out, mut succeeded) = (Vec::new(), true);
            for (number, range) in lines {
                let line = range.clone().map(|range| &self.bytes[range]);
                succeeded &= answer_line(task, *number, line, &mut out);
            }
            (out, succeeded)
        };
        match pool {
            Some(pool) => {
                let piece = self.lines.len().div_ceil(8 * pool.current_num_threads()).max(1);
                pool.install(|| self.lines.par_chunks(piece).map(answer_all).collect())
            }
            None => vec![answer_all(&self.lines)],
        }
    }
}

pub fn run(
    task: &impl Task,
    sources: &[Source],
    threads: Option<NonZeroUsize>,
    out: &mut impl Write,
) -> Result<ExitCode> {
    let pool = match threads.map_or(0, NonZeroUsize::get) {
        1 => None,
        threads => Some(ThreadPoolBuilder::new().num_threads(threads.min(MOST_THREADS)).build()?),
    };
    // A bar would be mixed up with rows on the same terminal.
    let progress = if io::stdout().is_terminal() {
        ProgressBar::hidden()
    } else {
        progress::bytes(sources.iter().map(Source::size).sum())
    };
    let mut succeeded = true;
    for source in sources {
        let mut batch = Batch::default();
        let opened = source.open(|bytes| progress.wrap_read(bytes));
        let mut reader = opened.map(|text| BufReader::with_capacity(BATCH_BYTES, text));
        while let Ok(open) = &mut reader {
            match batch.refill(open) {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => reader = Err(error.into()),
            }
            for (lines, all_succeeded) in batch.answer(task, pool.as_ref()) {
                out.write_all(&lines)?;
                succeeded &= all_succeeded;
            }
            out.flush()?;
        }
        if let Err(error) = reader.with_context(|| source.to_string()) {
            progress.suspend(|| crate::report(&error));
            succeeded = false;
        }
    }
    progress.finish_and_clear();
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Writes the answer to one line, and says whether it succeeded.
fn answer_line(task: &impl Task, number: usize, line: Option<&[u8]>, out: &mut Vec<u8>) -> bool {
    let start = out.len();
    let mut answer = || -> Result<()> {
        let row = parse(line)?;
        Ok(write_json_line(out, &WithId { id: row.id, fields: task.run(&row)? })?)
    };
    let Err(error) = answer() else { return true };
    out.truncate(start);
    let id = line
        .and_then(|line| serde_json::from_slice::<WithId<()>>(line).ok())
        .and_then(|row| row.id);
    let fields = Failure { error: format!("line {number}: {error:#}"), line: number };
    write_json_line(out, &WithId { id, fields }).expect("a failure is plain data");
    false
}

pub fn parse(line: Option<&[u8]>) -> Result<Row<'_>> {
    let line =
        line.with_context(|| format!("the row is over the limit of {} MiB", MAX_TEXT_BYTES >> 20))?;
    // Joining files leaves their byte-order marks at the start of lines.
    let line =
        str::from_utf8(line).map_err(|_| anyhow!(NOT_UTF_8))?.trim_start_matches('\u{feff}').trim();
    ensure!(line.starts_with('{'), r#"a row must be a JSON object, such as {{"text": "..."}}"#);
    Ok(Row { json: Some(line), ..from_line(line)? })
}

fn from_line<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T> {
    serde_json::from_str(line)
        .map_err(|error| anyhow!(error.to_string().replace("line 1 column", "column")))
}
