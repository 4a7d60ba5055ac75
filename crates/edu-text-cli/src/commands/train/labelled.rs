//! Reads labelled texts from a table, or from a folder with a folder for each level.

use std::path::Path;

use anyhow::{Context, Result};
use edu_text::formats::{Column, parse_level, read_table};
use edu_text::readability::LabelledText;

use crate::input::{Input, Source};

const COLUMNS: [Column; 3] = [
    Column::required(&["text", "passage", "excerpt", "sentence"]),
    Column::required(&["level", "grade", "label", "grade_level", "difficulty", "cefr"]),
    Column::optional(&["group", "book"]),
];

/// Each text, with where it is for a message.
pub fn read(input: &Input, source: &Source) -> Result<Vec<(LabelledText, String)>> {
    match source.folder() {
        Some(folder) => from_folders(input, folder),
        None => from_table(source).with_context(|| source.to_string()),
    }
}

fn from_table(source: &Source) -> Result<Vec<(LabelledText, String)>> {
    let mut texts = Vec::new();
    for [text, level, group] in read_table(&source.read_text()?, COLUMNS)? {
        let group = Some(group.text().to_owned()).filter(|group| !group.is_empty());
        let place = format!("{source}, line {}", text.line());
        texts
            .push((LabelledText { text: text.text().into(), level: level.level()?, group }, place));
    }
    Ok(texts)
}

/// A folder inside a level's folder is a group, such as the chapters of one book.
fn from_folders(input: &Input, folder: &Path) -> Result<Vec<(LabelledText, String)>> {
    let mut texts = Vec::new();
    for file in input.sources_in(folder)? {
        let read = || {
            let inside = file.path().and_then(|path| path.parent()?.strip_prefix(folder).ok());
            let mut folders = inside.into_iter().flatten().map(|name| name.to_string_lossy());
            let level = folders.next().and_then(|name| parse_level(&name));
            let level = level.context(
                "put each text in a folder named for its level, such as 4, grade-4 or B1",
            )?;
            anyhow::Ok(LabelledText {
                text: file.read_text()?,
                level,
                group: folders.next().map(Into::into),
            })
        };
        texts.push((read().with_context(|| file.to_string())?, file.to_string()));
    }
    Ok(texts)
}
