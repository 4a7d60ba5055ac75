//! Tables of labels, answers and results.

mod cell;
mod class;
mod delimited;
mod error;
mod json_lines;
mod level;
mod records;
mod results;

use std::collections::HashMap;
use std::sync::Arc;

pub use cell::Cell;
use cell::certain_decimal_mark;
pub use class::{Class, ClassNote, Paper, read_class, student_key};
pub use error::{Problem, TableError};
pub use level::{is_cefr, parse_level};
pub use results::{json_lines_to_csv, spreadsheet_text, to_csv};
use unicode_normalization::UnicodeNormalization;

/// The most bytes of a cell that is taken to name something.
const LONGEST_NAME: usize = 256;

/// A column to read, known by any of several names. The first that a table has is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    names: Vec<Arc<str>>,
    pub(crate) is_required: bool,
}

impl Column {
    /// A column that every row must fill.
    pub fn required(names: &[impl AsRef<str>]) -> Self {
        Self { is_required: true, ..Self::optional(names) }
    }

    /// A column that may be empty or absent.
    pub fn optional(names: &[impl AsRef<str>]) -> Self {
        Self { names: names.iter().map(|name| name.as_ref().into()).collect(), is_required: false }
    }

    pub(crate) fn name(&self) -> Arc<str> {
        self.names.first().cloned().unwrap_or_default()
    }

    /// Its place among a table's headings, which may be in any letter case.
    pub(crate) fn find<'h>(
        &self,
        headings: impl Iterator<Item = &'h str> + Clone,
    ) -> Result<Option<usize>, Problem> {
        for name in &self.names {
            let is_named = |(_, heading): &(usize, &str)| {
                let plain = |byte: u8| {
                    if matches!(byte, b' ' | b'-') { b'_' } else { byte.to_ascii_lowercase() }
                };
                heading.trim().bytes().map(plain).eq(name.bytes().map(plain))
            };
            let mut places = headings.clone().enumerate().filter(is_named);
            if let Some((place, _)) = places.next() {
                return if places.next().is_none() {
                    Ok(Some(place))
                } else {
                    Err(Problem::TwoColumns(name.to_string()))
                };
            }
        }
        Ok(None)
    }

    pub(crate) fn cell(
        &self,
        text: &str,
        line: usize,
        decimal_mark: Option<char>,
    ) -> Result<Cell, TableError> {
        let text = text.trim();
        if self.is_required && text.is_empty() {
            return Err(Problem::Empty(self.name().to_string()).at(line));
        }
        Ok(Cell { text: text.into(), column: self.name(), line, decimal_mark })
    }
}

/// Reads some columns of a table: JSON Lines, or text separated by commas, semicolons or tabs.
///
/// The header may be in any letter case and have a title above it. Empty rows and other columns
/// are skipped. Anything that could be read in two ways is refused, with its line.
///
/// ```
/// use edu_formats::{Column, read_table};
///
/// let columns = [Column::required(&["word"]), Column::optional(&["note"])];
/// let rows = read_table("{\"word\": \"otter\"}\n{\"word\": \"vole\", \"note\": 2}", columns)?;
/// assert_eq!(rows.iter().map(|[_, note]| note.text()).collect::<Vec<_>>(), ["", "2"]);
/// # Ok::<(), edu_formats::TableError>(())
/// ```
///
/// # Errors
///
/// If the table is malformed or lacks a required column.
pub fn read_table<const N: usize>(
    text: &str,
    columns: [Column; N],
) -> Result<Vec<[Cell; N]>, TableError> {
    Ok(read_rows(text, &columns)?.into_iter().filter_map(|row| row.try_into().ok()).collect())
}

/// [`read_table`], for a number of columns that is not known until the program runs.
///
/// # Errors
///
/// If the table is malformed or lacks a required column.
pub fn read_rows(text: &str, columns: &[Column]) -> Result<Vec<Vec<Cell>>, TableError> {
    let text = text.trim_start_matches('\u{feff}');
    let read = if json_lines::is_json(text) { json_lines::read } else { delimited::read };
    let mut rows = read(text, columns)?;
    for column in 0..columns.len() {
        let mut marks = rows.iter().filter_map(|row| certain_decimal_mark(&row[column].text));
        if let Some(first) = marks.next() {
            let agreed = marks.all(|mark| mark == first).then_some(first);
            rows.iter_mut().for_each(|row| row[column].decimal_mark = agreed);
        }
    }
    // A name in two Unicode forms is one name, and is spelt as it first was.
    let mut spellings = HashMap::new();
    let is_name = |cell: &&mut Cell| cell.text.len() <= LONGEST_NAME && !cell.text.is_ascii();
    for cell in rows.iter_mut().flatten().filter(is_name) {
        let first = spellings.entry(String::from_iter(cell.text.nfc()));
        let first = first.or_insert_with(|| cell.text.clone());
        cell.text.clone_from(first);
    }
    Ok(rows)
}
