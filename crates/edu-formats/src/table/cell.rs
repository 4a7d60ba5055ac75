use std::sync::Arc;

use crate::{Problem, TableError, parse_level};

/// The most characters of a cell that an error repeats.
const QUOTED_CHARACTERS: usize = 40;

/// One value of a table, which knows where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub(crate) text: String,
    pub(crate) column: Arc<str>,
    pub(crate) line: usize,
    /// The decimal mark of its column, where other cells or the format leave no doubt.
    pub(crate) decimal_mark: Option<char>,
}

impl Cell {
    /// Its text, without the space around it. Empty if an optional column has no value here.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line on which its row begins, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Its number, written with a decimal point or a decimal comma.
    ///
    /// # Errors
    ///
    /// If it is not a number.
    pub fn number(&self) -> Result<f64, TableError> {
        self.read(parse_number, "a number")
    }

    /// Its level of difficulty, in any form that [`parse_level`] reads.
    ///
    /// # Errors
    ///
    /// If it is not a level.
    pub fn level(&self) -> Result<f64, TableError> {
        self.read(parse_level, "a level such as 4, 4.5, Grade 4, 3-5 or K")
    }

    fn read(
        &self,
        parse: fn(&str) -> Option<f64>,
        wanted: &'static str,
    ) -> Result<f64, TableError> {
        let (column, found) =
            (self.column.to_string(), self.text.chars().take(QUOTED_CHARACTERS).collect());
        let problem = match (parse(&self.text), possible_thousands_mark(&self.text)) {
            (Some(_), Some(mark)) if Some(mark) != self.decimal_mark => {
                Problem::Ambiguous { column, found }
            }
            (Some(number), _) => return Ok(number),
            (None, _) => Problem::Unreadable { column, found, wanted },
        };
        Err(problem.at(self.line))
    }
}

pub(crate) fn parse_number(text: &str) -> Option<f64> {
    text.replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

/// The mark in a number such as `1,250` or `12.000`.
fn possible_thousands_mark(text: &str) -> Option<char> {
    let (whole, rest) = text.trim_start_matches(['-', '−', '+']).split_once([',', '.'])?;
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let fits = (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3;
    (fits && is_digits(whole) && is_digits(rest)).then(|| mark(text))?
}

/// The mark in a number that can only be a decimal mark.
pub(crate) fn certain_decimal_mark(text: &str) -> Option<char> {
    mark(text).filter(|_| {
        text.len() < 40 && parse_number(text).is_some() && possible_thousands_mark(text).is_none()
    })
}

fn mark(text: &str) -> Option<char> {
    text.chars().take(40).find(|c| matches!(c, ',' | '.'))
}
