//! Cuts delimited text into rows, and finds its header.

use std::ops::Range;

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::{Problem, TableError};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// The header must be among this many rows at the top.
const HEADER_ROWS: usize = 30;
/// Each stray quotation mark may cost a pass over the rest of the text, so reading ends here.
const MOST_STRAY_QUOTES: usize = 100;
const BREAKS: [char; 2] = ['\n', '\r'];

/// What a row near the top of a table is.
pub(super) enum Heading<H> {
    /// A title, or something else above the header.
    Above,
    /// The header, with what was read from it.
    Found(H),
    /// The header, but not one that will do.
    Unfit,
}

/// A text's rows, one at a time.
pub(super) struct Records<'t> {
    text: &'t str,
    pub(super) delimiter: u8,
    /// The row that was read last.
    pub(super) row: StringRecord,
    /// The cells of the header, up to the last that has a name.
    width: usize,
    reader: Reader<&'t [u8]>,
    /// The byte at which the reader began.
    origin: usize,
    /// The bytes of the row, and its line.
    span: Range<usize>,
    line: usize,
    stray_quotes: usize,
}

impl<'t> Records<'t> {
    /// The rows below the header that `read` knows. The right delimiter is the one that makes a
    /// header of an early row, with the most cells.
    pub(super) fn below_header<H>(
        text: &'t str,
        read: impl Fn(&StringRecord) -> Result<Heading<H>, Problem>,
    ) -> Result<Option<(Self, H)>, TableError> {
        let mut best: Option<(Self, H)> = None;
        for delimiter in DELIMITERS {
            let mut records = Self::new(text, delimiter);
            for _ in 0..HEADER_ROWS {
                let Some(line) = records.advance() else { break };
                let Ok(line) = line else { continue };
                match read(&records.row).map_err(|problem| problem.at(line))? {
                    Heading::Above => continue,
                    Heading::Unfit => {}
                    Heading::Found(header) => {
                        records.take_as_header();
                        if best.as_ref().is_none_or(|(other, _)| records.width > other.width) {
                            best = Some((records, header));
                        }
                    }
                }
                break;
            }
        }
        Ok(best)
    }

    fn new(text: &'t str, delimiter: u8) -> Self {
        let (row, reader) = (StringRecord::new(), reader(text, delimiter));
        Self {
            text,
            delimiter,
            row,
            width: 0,
            reader,
            origin: 0,
            span: 0..0,
            line: 1,
            stray_quotes: 0,
        }
    }

    /// The line on which the row begins, from 1.
    pub(super) fn line(&self) -> usize {
        self.line
    }

    /// Measures later rows by the present one.
    pub(super) fn take_as_header(&mut self) {
        self.width = filled_width(&self.row);
    }

    /// Reads the next row that is not empty, and gives its line. After a stray quotation mark,
    /// reading goes on from the next line.
    pub(super) fn advance(&mut self) -> Option<Result<usize, TableError>> {
        loop {
            let start = self.origin + self.reader.position().byte() as usize;
            // Rows of any length from valid text in memory cannot fail to be read.
            let has_row = self.reader.read_record(&mut self.row).ok()?;
            if !has_row || self.stray_quotes > MOST_STRAY_QUOTES {
                return None;
            }
            let end = self.origin + self.reader.position().byte() as usize;
            let start = end - self.text.get(start..end)?.trim_start_matches(BREAKS).len();
            self.line += self.breaks_in(self.span.start..start);
            self.span = start..end;
            if has_stray_quote(self.saved(), self.delimiter.into()) {
                return Some(Err(self.refuse_quote()));
            }
            if filled_width(&self.row) > 0 {
                return Some(Ok(self.line));
            }
        }
    }

    /// Rejects the row if it has text past the header's last column.
    pub(super) fn check_width(&self) -> Result<(), TableError> {
        match filled_width(&self.row) > self.width {
            true => Err(Problem::TooManyCells(self.delimiter.into()).at(self.line)),
            false => Ok(()),
        }
    }

    /// Whether the row has several lines, and each would be a whole row by itself.
    pub(super) fn looks_like_several(&self) -> bool {
        let lines = self.saved().split(BREAKS).filter(|line| !line.trim().is_empty());
        let mut cells = lines.map(|line| line.split(char::from(self.delimiter)).count());
        let first = cells.next().filter(|&first| first >= self.width);
        let mut rest = cells.peekable();
        first.is_some()
            && rest.peek().is_some()
            && rest.all(|count| Some(count) == first || count == self.width)
    }

    /// Gives up the row's first line, so that the lines that its quotation mark took are rows again.
    pub(super) fn refuse_quote(&mut self) -> TableError {
        self.origin = self.saved().find(BREAKS).map_or(self.span.end, |at| self.span.start + at);
        self.reader = reader(&self.text[self.origin..], self.delimiter);
        self.stray_quotes += 1;
        match self.stray_quotes {
            ..=MOST_STRAY_QUOTES => Problem::OpenQuote.at(self.line),
            _ => Problem::TooManyQuotes.at(self.line),
        }
    }

    /// The row as it was saved.
    fn saved(&self) -> &'t str {
        &self.text[self.span.clone()]
    }

    fn breaks_in(&self, range: Range<usize>) -> usize {
        let bytes = self.text.as_bytes();
        range
            .filter(|&at| {
                bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
            })
            .count()
    }
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

fn filled_width(row: &StringRecord) -> usize {
    row.len() - row.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
}

/// Whether a quoted cell is never closed, or takes in other cells and ends in the middle of one.
/// The `csv` crate reads both without complaint.
fn has_stray_quote(mut row: &str, delimiter: char) -> bool {
    if !row.contains('"') {
        return false;
    }
    loop {
        let mut spans_cells = false;
        // A doubled mark closes one quoted piece and opens the next.
        while let Some(quoted) = row.strip_prefix('"') {
            let Some((piece, after)) = quoted.split_once('"') else { return true };
            spans_cells |= piece.contains([delimiter, '\n', '\r']);
            row = after;
        }
        let (tail, rest) = row.split_once(delimiter).map_or((row, None), |it| (it.0, Some(it.1)));
        match rest {
            _ if spans_cells && !tail.trim().is_empty() => return true,
            Some(rest) => row = rest,
            None => return false,
        }
    }
}
