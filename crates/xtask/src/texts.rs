//! The texts that the project's own labels are on: its model-written ones, and the judged passages.

use anyhow::Result;
use serde::Deserialize;

use crate::data::Data;

const OWN: &str = include_str!("texts.txt");

/// What a judge learns from.
#[cfg(feature = "transformer")]
pub const JUDGE_SOURCES: [(&str, &str); 2] = [
    (
        "Passages of the corpus and of OneStopEnglish, and model-written texts, model-labelled",
        "CC BY-SA 4.0",
    ),
    ("ALBERT Base v2, Google", "Apache-2.0"),
];

#[derive(Deserialize)]
pub struct Text {
    #[serde(default)]
    pub id: String,
    pub text: String,
}

impl Text {
    /// Whether it is of our own writing.
    pub fn is_own(&self) -> bool {
        self.id.contains('-')
    }
}

fn whole_id(id: &str) -> &str {
    id.split_once('.').map_or(id, |(whole, _)| whole)
}

/// The lines of a file of ours, without its comments.
pub fn lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The judged passages, and then our own texts' sections, of which there are never more.
pub fn sections(data: &Data) -> Result<Vec<Text>> {
    let mut all: Vec<Text> = data.rows("judged/passages.train")?;
    all.extend(data.rows("judged/written.train")?);
    let own = lines(OWN).filter_map(|line| line.split_once('\t')).take(all.len());
    all.extend(own.map(|(id, text)| Text { id: id.into(), text: text.trim().into() }));
    Ok(all)
}

/// The same, with each of our own texts whole.
pub fn wholes(data: &Data) -> Result<Vec<Text>> {
    let sections = sections(data)?;
    let whole = |parts: &[Text]| Text {
        id: whole_id(&parts[0].id).into(),
        text: Vec::from_iter(parts.iter().map(|it| &*it.text)).join("\n\n"),
    };
    let is_same = |a: &Text, b: &Text| a.id.contains('.') && whole_id(&a.id) == whole_id(&b.id);
    Ok(sections.chunk_by(is_same).map(whole).collect())
}
