use csv::{Reader, ReaderBuilder, StringRecord};

use crate::{Cell, Column, Problem, TableError};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// The header must be among this many rows at the top.
const HEADER_ROWS: usize = 30;

/// The cells of `columns` in each row.
pub(crate) fn read(text: &str, columns: &[Column]) -> Result<Vec<Vec<Cell>>, TableError> {
    // The right delimiter is the one that makes a header of an early row, with the most cells.
    let mut best: Option<(Records, Header)> = None;
    for delimiter in DELIMITERS {
        let mut records = Records::new(text, delimiter);
        if let Some(header) = Header::find(&mut records, columns)?
            && best.as_ref().is_none_or(|(_, other)| header.width > other.width)
        {
            best = Some((records, header));
        }
    }
    let (mut records, header) = best.ok_or_else(|| {
        let required = columns.iter().filter(|column| column.is_required);
        Problem::NoHeader(
            required.map(|column| format!("`{}`", column.name())).collect::<Vec<_>>().join(" and "),
        )
        .at(1)
    })?;

    // Where commas part the cells, the spreadsheet's decimal mark is the point.
    let decimal_mark = (records.delimiter == b',').then_some('.');
    let mut rows = Vec::new();
    while let Some((line, raw)) = records.advance() {
        let row = &records.row;
        if raw.matches('"').count() % 2 == 1 && row.iter().any(|cell| cell.contains(['\n', '\r'])) {
            return Err(Problem::OpenQuote.at(line));
        }
        if row.iter().skip(header.width).any(|cell| !cell.trim().is_empty()) {
            return Err(Problem::TooManyCells(records.delimiter.into()).at(line));
        }
        if row.iter().any(|cell| !cell.trim().is_empty()) {
            let cell = |(column, place): (&Column, &Option<usize>)| {
                column.cell(
                    place.and_then(|place| row.get(place)).unwrap_or_default(),
                    line,
                    decimal_mark,
                )
            };
            rows.push(columns.iter().zip(&header.places).map(cell).collect::<Result<_, _>>()?);
        }
    }
    Ok(rows)
}

struct Header {
    /// Where each column is.
    places: Vec<Option<usize>>,
    /// The number of cells, up to the last that has a name.
    width: usize,
}

impl Header {
    fn find(records: &mut Records<'_>, columns: &[Column]) -> Result<Option<Self>, TableError> {
        for _ in 0..HEADER_ROWS {
            let Some((line, _)) = records.advance() else { break };
            let found: Vec<_> =
                columns.iter().map(|column| column.find(records.row.iter())).collect();
            if columns
                .iter()
                .zip(&found)
                .all(|(column, place)| !column.is_required || *place != Ok(None))
            {
                let places = found
                    .into_iter()
                    .collect::<Result<_, _>>()
                    .map_err(|problem| problem.at(line))?;
                let unnamed =
                    records.row.iter().rev().take_while(|cell| cell.trim().is_empty()).count();
                return Ok(Some(Self { places, width: records.row.len() - unnamed }));
            }
            // This is the header with a column missing. A later row could only look like one.
            if found.iter().filter(|place| **place != Ok(None)).count() > 2 {
                break;
            }
        }
        Ok(None)
    }
}

/// A text's rows, one at a time.
struct Records<'t> {
    text: &'t str,
    delimiter: u8,
    reader: Reader<&'t [u8]>,
    row: StringRecord,
    /// The line breaks before the reader's place.
    breaks: usize,
}

impl<'t> Records<'t> {
    fn new(text: &'t str, delimiter: u8) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Self { text, delimiter, reader, row: StringRecord::new(), breaks: 0 }
    }

    /// Reads the next row, and gives its line and its text as it was saved.
    fn advance(&mut self) -> Option<(usize, &'t str)> {
        let start = self.reader.position().byte() as usize;
        // Rows of any length from valid text in memory cannot fail to be read.
        self.reader.read_record(&mut self.row).ok().filter(|&has_row| has_row)?;
        let end = self.reader.position().byte() as usize;
        let raw = self.text.get(start..end)?.trim_start_matches(['\n', '\r']);
        let line = 1 + self.breaks + self.breaks_in(start..end - raw.len());
        self.breaks += self.breaks_in(start..end);
        Some((line, raw))
    }

    fn breaks_in(&self, range: std::ops::Range<usize>) -> usize {
        let bytes = self.text.as_bytes();
        range
            .filter(|&at| {
                bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
            })
            .count()
    }
}
