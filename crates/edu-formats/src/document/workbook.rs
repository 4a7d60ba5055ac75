//! Turns the sheets of an Excel workbook into CSV, which the readers of tables take.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::archive::{Archive, damaged};
use super::{DocumentError, MAX_UNPACKED_BYTES, check_size};

const FORMAT: &str = "XLSX";

/// One sheet of a workbook.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// The name on its tab.
    pub name: String,
    /// Its cells, for [`read_table`](crate::read_table) or [`read_class`](crate::read_class). A
    /// formula gives the value that was saved with it, and a date is written as 2026-03-14.
    pub csv: String,
}

/// The sheets of an `.xlsx` file that are neither hidden nor empty, in order.
///
/// ```no_run
/// let sheets = edu_formats::read_workbook(&std::fs::read("answers.xlsx")?)?;
/// println!("{}", sheets[0].csv);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the file is damaged, is not a workbook or is over a size limit.
pub fn read_workbook(bytes: &[u8]) -> Result<Vec<Sheet>, DocumentError> {
    Archive::open(bytes, FORMAT)?.check_unpacked_size()?;
    let broken = |cause: XlsxError| damaged(FORMAT, cause);
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(broken)?;
    let shown = book.sheets_metadata().iter();
    let shown =
        shown.filter(|it| it.visible == SheetVisible::Visible && it.typ == SheetType::WorkSheet);
    let (names, mut sheets, mut size) =
        (Vec::from_iter(shown.map(|it| it.name.clone())), vec![], 0);
    for name in names {
        // Cell by cell, since a whole range takes memory for every empty cell in it.
        let mut cells = book.worksheet_cells_reader(&name).map_err(broken)?;
        let (mut csv, mut at) = (String::new(), (0, 0));
        while let Some(cell) = cells.next_cell().map_err(broken)? {
            let (text, (row, column)) = (text_of(cell.get_value()), cell.get_position());
            if text.is_empty() {
                continue;
            }
            if (row, column) <= at && !csv.is_empty() {
                return Err(damaged(FORMAT, "its cells are out of order"));
            }
            let [breaks, commas] =
                [row - at.0, if row > at.0 { column } else { column - at.1 }].map(|it| it as usize);
            size = text.len().saturating_add(size).saturating_add(breaks).saturating_add(commas);
            check_size(size, MAX_UNPACKED_BYTES, " once it is unpacked")?;
            let quoted = format!("\"{}\"", text.replace('"', "\"\""));
            csv.extend(["\n".repeat(breaks), ",".repeat(commas), quoted]);
            at = (row, column);
        }
        sheets.extend((!csv.is_empty()).then_some(Sheet { name, csv }));
    }
    if sheets.is_empty() { Err(DocumentError::NoText("workbook")) } else { Ok(sheets) }
}

fn text_of(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::Error(error) => error.to_string(),
        // Up to the year 9999.
        DataRef::DateTime(time) if !(0.0..3e6).contains(&time.as_f64()) => {
            time.as_f64().to_string()
        }
        DataRef::DateTime(time) => match time.to_ymd_hms_milli() {
            (.., hour, minute, 0, _) if time.as_f64() < 1.0 => format!("{hour}:{minute:02}"),
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
    }
}
