//! The texts and rows that are timed. They are kept until the program ends.

use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::BufReader;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::large;

pub type Texts = &'static [&'static str];

/// How many files the training corpus has.
pub const SHARDS: usize = 12;

fn read(name: &str) -> Result<Vec<Value>> {
    let folder =
        PathBuf::from(std::env::var_os("EDU_TEXT_DATA").unwrap_or("../shared/data".into()));
    let path = folder.join(format!("{name}.jsonl.zst"));
    let file = File::open(&path).with_context(|| format!("set EDU_TEXT_DATA: no {path:?}"))?;
    let rows = serde_json::Deserializer::from_reader(BufReader::new(zstd::Decoder::new(file)?));
    Ok(rows.into_iter().collect::<Result<_, _>>()?)
}

pub fn rows(name: &str) -> Result<&'static [Value]> {
    Ok(read(name)?.leak())
}

/// So many rows, from all through a file.
pub fn sample(name: &str, count: usize) -> Result<Vec<&'static Value>> {
    let rows = rows(name)?;
    ensure!(count <= rows.len(), "{name} has under {count} rows");
    Ok((0..count).map(|nth| &rows[nth * rows.len() / count]).collect())
}

pub fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn strings(value: &Value) -> Vec<&str> {
    list(value).iter().map(string).collect()
}

pub fn index(value: &Value) -> usize {
    value.as_u64().unwrap_or_default() as usize
}

pub fn documents(name: &str) -> Result<Vec<String>> {
    Ok(read(name)?.iter().map(|row| string(&row["text"]).into()).collect())
}

pub fn shard(number: usize) -> Result<Vec<String>> {
    documents(&format!("corpus/corpus-{number:02}.train"))
}

/// Documents of the training corpus, until they have so many words.
pub fn corpus(mut words: usize) -> Result<Texts> {
    let mut texts = Vec::new();
    for number in 0..SHARDS {
        for text in shard(number)? {
            words = words.saturating_sub(text.split_whitespace().count());
            texts.push(&*text.leak());
            if words == 0 {
                return Ok(texts.leak());
            }
        }
    }
    anyhow::bail!("the corpus is too small")
}

/// 5 MB of prose of many kinds that no embedded model was trained on.
pub fn prose() -> Result<&'static str> {
    static PROSE: OnceLock<String> = OnceLock::new();
    let all =
        || anyhow::Ok([documents("corpus/corpus.dev")?, documents("readability/clear.train")?]);
    Ok(keep(&PROSE, || Ok(start_of(&all()?.concat().join("\n\n"), 5_000_000).into()))?)
}

fn start_of(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// In an order that makes the first few a fair sample, and next to each other in memory.
pub fn shuffled<'t>(texts: impl IntoIterator<Item = &'t str>) -> Texts {
    let mut texts = Vec::from_iter(texts);
    texts.sort_by_cached_key(|text| BuildHasherDefault::<DefaultHasher>::new().hash_one(text));
    let mut rest: &str = texts.concat().leak();
    let mut next = |text: &str| {
        let piece;
        (piece, rest) = rest.split_at(text.len());
        piece
    };
    Vec::from_iter(texts.into_iter().map(&mut next)).leak()
}

/// A text in pieces of so many words.
pub fn cut(text: &str, words: usize) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = text.match_indices(' ').skip(words - 1).step_by(words);
    ends.map(move |(end, _)| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// The prose in pieces of so many words.
fn of_words(words: usize) -> Result<Texts> {
    Ok(shuffled(cut(prose()?, words)))
}

/// The prose in pieces of so many bytes, or as many times over as one piece takes.
fn of_bytes(bytes: usize) -> Result<Texts> {
    let text = prose()?.repeat(bytes.div_ceil(5_000_000));
    let at = |nth: usize| text.floor_char_boundary(nth * bytes);
    let count = (5_000_000 / bytes).max(1);
    Ok(shuffled((0..count).map(|nth| &text[at(nth)..at(nth + 1)])))
}

/// One text of so many bytes.
pub fn one_of(bytes: usize) -> Result<Texts> {
    Ok(&of_bytes(bytes)?[..1])
}

/// The prose at 20 words, 200 words, 100 kB and 10 MB.
pub fn sizes() -> Result<&'static [Texts; 4]> {
    static SIZES: OnceLock<[Texts; 4]> = OnceLock::new();
    keep(&SIZES, || {
        Ok([of_words(20)?, of_words(200)?, of_bytes(100_000)?, one_of(large(10_000_000))?])
    })
}

/// What a cell holds, made at first use.
pub fn keep<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get().map_or_else(|| make().map(|made| cell.get_or_init(|| made)), Ok)
}
