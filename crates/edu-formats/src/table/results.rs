//! Writes results as CSV.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::io::{self, BufRead, Seek, Write};

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// Objects inside this many others are left as JSON.
const DEEPEST: usize = 3;
const MOST_COLUMNS: usize = 1000;

/// Text that no spreadsheet runs as a formula: an apostrophe goes before any `=`, `+`, `-` or `@`
/// that could open a cell, whichever separator the spreadsheet expects.
///
/// ```
/// assert_eq!(edu_formats::spreadsheet_text("=1+1; @home, x-ray"), "'=1+1; '@home, x-ray");
/// ```
pub fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    const TRIGGERS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    if !text.contains(TRIGGERS) {
        return text.into();
    }
    let (mut safe, mut opens_cell) = (String::with_capacity(text.len() + 1), true);
    for c in text.chars() {
        safe.extend((opens_cell && TRIGGERS.contains(&c)).then_some('\''));
        safe.push(c);
        let is_padding = c.is_whitespace() || c.is_control() || matches!(c, '"' | '\u{feff}');
        opens_cell = matches!(c, ';' | '\t' | '\n' | '\r') || (opens_cell && is_padding);
    }
    safe.into()
}

/// Rows of cells as CSV, each written by [`spreadsheet_text`].
///
/// ```
/// assert_eq!(edu_formats::to_csv([["student", "score"], ["=Ng, Sam", "2"]]), "student,score\n\"'=Ng, Sam\",2\n");
/// ```
pub fn to_csv(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) -> String {
    let mut table = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        let cells = row.into_iter().map(|cell| spreadsheet_text(cell.as_ref()).into_owned());
        table.write_record(cells).expect("memory takes rows of any length");
    }
    String::from_utf8(table.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// Turns JSON Lines into CSV with a column for every field of any row, named as `counts.words` is.
/// A list stays JSON, and text is written by [`spreadsheet_text`]. The rows are read twice, in
/// constant memory.
///
/// ```
/// let rows = "{\"id\": \"=A1\", \"counts\": {\"words\": 3}}\n{\"id\": 2, \"error\": \"empty\"}";
/// let mut csv = Vec::new();
/// edu_formats::json_lines_to_csv(std::io::Cursor::new(rows), &mut csv)?;
/// assert_eq!(csv, b"id,counts.words,error\n'=A1,3,\n2,,empty\n");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If reading or writing fails, or a row is not a JSON object.
pub fn json_lines_to_csv(mut rows: impl BufRead + Seek, out: impl Write) -> io::Result<()> {
    let (mut names, mut places) = (Vec::new(), HashMap::new());
    rows.rewind()?;
    for line in (&mut rows).lines() {
        for_each_field(&line?, "", 0, &mut |name, _| {
            if !places.contains_key(name) {
                places.insert(name.to_owned(), names.len());
                names.push(spreadsheet_text(name).into_owned());
            }
            match names.len() {
                ..=MOST_COLUMNS => Ok(()),
                _ => Err(io::Error::other(format!("the rows have over {MOST_COLUMNS} fields"))),
            }
        })?;
    }
    if names.is_empty() {
        return Ok(());
    }
    // The caller sees the error of `out` itself, such as a closed pipe.
    let plain = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    let mut table = csv::Writer::from_writer(out);
    table.write_record(&names).map_err(plain)?;
    rows.rewind()?;
    for line in rows.lines() {
        let mut cells = vec![String::new(); names.len()];
        for_each_field(&line?, "", 0, &mut |name, json| {
            let Some(&place) = places.get(name) else { return Ok(()) };
            cells[place] = match json.as_bytes().first() {
                Some(b'"') => spreadsheet_text(&serde_json::from_str::<String>(json)?).into(),
                Some(b'[' | b'{') => spreadsheet_text(json).into(),
                Some(b'n') => String::new(),
                _ => json.into(),
            };
            Ok(())
        })?;
        table.write_record(&cells).map_err(plain)?;
    }
    table.flush()
}

/// Calls `each` with the dotted name and the JSON of every field of an object, in order.
fn for_each_field(
    object: &str,
    prefix: &str,
    depth: usize,
    each: &mut dyn FnMut(&str, &str) -> io::Result<()>,
) -> io::Result<()> {
    for (name, value) in serde_json::Deserializer::from_str(object).deserialize_map(InOrder)? {
        let name = format!("{prefix}{name}");
        // An `id` is the user's own, and may have any shape.
        if value.get().starts_with('{') && depth < DEEPEST && name != "id" {
            for_each_field(value.get(), &format!("{name}."), depth + 1, each)?;
        } else {
            each(&name, value.get())?;
        }
    }
    Ok(())
}

struct InOrder;

impl<'de> Visitor<'de> for InOrder {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| fields.next_entry().transpose()).collect()
    }
}
