//! Search results and clicks, from tables or from JSON.

use anyhow::{Context, Result, bail, ensure};
use edu_text::formats::{Cell, Column, TableError, is_cefr, read_table};
use edu_text::readability::search::{Click, Level};
use edu_text::support::one_line;
use serde::Deserialize;
use serde_json::Value;

use super::Grader;

/// The days since 1900 that spreadsheets count, from 1982 to 2064.
const SPREADSHEET_DAYS: std::ops::Range<f64> = 30_000.0..60_000.0;

/// A page's stored level, or its text.
#[derive(Deserialize)]
pub struct Page {
    #[serde(alias = "level")]
    grade: Option<f64>,
    variance: Option<f64>,
    pub text: Option<String>,
}

impl Page {
    fn from_cells(grade: &Cell, variance: &Cell, text: &Cell) -> Result<Self> {
        ensure!(!is_cefr(grade.text()), "line {}: give school grades, not CEFR", grade.line());
        let page = Self {
            grade: optional(grade, Cell::level)?,
            variance: optional(variance, Cell::number)?,
            text: words(text),
        };
        page.stored().with_context(|| format!("line {}", grade.line()))?;
        Ok(page)
    }

    fn stored(&self) -> Result<Option<Level>> {
        Ok(self.grade.map(|grade| Level::new(grade, self.variance.unwrap_or(0.0))).transpose()?)
    }

    pub fn level(&self, grader: &Grader) -> Result<Option<Level>> {
        match (self.stored()?, &self.text) {
            (None, Some(text)) => grader.level(text),
            (stored, _) => Ok(stored),
        }
    }
}

/// Refuses pages of which none can have a level, as a column must then be misnamed.
pub fn check_levels<'p>(
    mut pages: impl ExactSizeIterator<Item = &'p Page>,
    what: &str,
) -> Result<()> {
    ensure!(
        pages.len() == 0 || pages.any(|page| page.grade.is_some() || page.text.is_some()),
        "no {what} has a `grade` or a `text`"
    );
    Ok(())
}

fn optional(cell: &Cell, read: fn(&Cell) -> Result<f64, TableError>) -> Result<Option<f64>> {
    Ok((!cell.text().is_empty()).then(|| read(cell)).transpose()?)
}

fn words(cell: &Cell) -> Option<String> {
    (!cell.text().is_empty()).then(|| cell.text().into())
}

/// A cell that says yes or no.
pub fn is_yes(cell: &Cell) -> Result<bool> {
    match &*cell.text().to_lowercase() {
        "1" | "1.0" | "true" | "yes" | "y" | "right" | "correct" => Ok(true),
        "0" | "0.0" | "false" | "no" | "n" | "wrong" | "incorrect" => Ok(false),
        other => bail!("line {}: {:.40} is neither yes nor no", cell.line(), one_line(other)),
    }
}

/// Refuses a table about several people, whose rows would be taken for one person's.
pub fn check_one_person<'c>(mut names: impl Iterator<Item = &'c Cell>, remedy: &str) -> Result<()> {
    let first = names.next().map(Cell::text);
    match names.find(|name| !name.text().is_empty() && Some(name.text()) != first) {
        Some(name) => bail!("line {}: this row is another person's; {remedy}", name.line()),
        None => Ok(()),
    }
}

#[derive(Deserialize)]
pub struct Found {
    #[serde(default)]
    pub id: Value,
    #[serde(alias = "score")]
    pub relevance: f64,
    pub snippet: Option<String>,
    pub on_topic: Option<bool>,
    #[serde(flatten)]
    pub page: Page,
}

pub fn read_results(table: &str) -> Result<Vec<Found>> {
    let columns = [
        Column::optional(&["id", "url", "title", "file"]),
        Column::required(&["relevance", "score"]),
        Column::optional(&["snippet"]),
        Column::optional(&["on_topic"]),
        Column::optional(&["grade", "level"]),
        Column::optional(&["variance"]),
        Column::optional(&["text"]),
    ];
    let found = |[id, relevance, snippet, on_topic, grade, variance, text]: &[Cell; 7]| {
        Ok(Found {
            id: words(id).into(),
            relevance: relevance.number()?,
            snippet: words(snippet),
            on_topic: words(on_topic).map(|_| is_yes(on_topic)).transpose()?,
            page: Page::from_cells(grade, variance, text)?,
        })
    };
    read_table(table, columns)?.iter().map(found).collect()
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`time` must be seconds, or a date and time")]
enum Time {
    Seconds(f64),
    Written(String),
}

#[derive(Deserialize)]
pub struct Clicked {
    #[serde(alias = "timestamp")]
    time: Time,
    dwell: Option<f64>,
    #[serde(flatten)]
    pub page: Page,
}

fn parse_time(text: &str) -> Result<f64> {
    Click::parse_time(text).with_context(|| {
        format!("write the time {:.40} in seconds, or as 2026-03-14 09:30:05", one_line(text))
    })
}

impl Clicked {
    pub fn click(&self, grader: &Grader) -> Result<Click> {
        let time = match &self.time {
            Time::Seconds(seconds) => *seconds,
            Time::Written(text) => parse_time(text)?,
        };
        Ok(Click::new(time, self.page.level(grader)?).with_dwell(self.dwell))
    }
}

/// The clicks of a log: all of them, or one user's.
pub fn read_history(table: &str, user: Option<&str>) -> Result<Vec<Clicked>> {
    let user_column = if user.is_some() { Column::required } else { Column::optional };
    let columns = [
        user_column(&["user", "user_id", "student"]),
        Column::required(&["time", "timestamp"]),
        Column::optional(&["dwell", "dwell_time", "seconds"]),
        Column::optional(&["grade", "level"]),
        Column::optional(&["variance"]),
        Column::optional(&["text"]),
    ];
    let mut rows = read_table(table, columns)?;
    rows.retain(|[name, ..]| user.is_none_or(|user| name.text() == user));
    check_one_person(rows.iter().map(|[name, ..]| name), "choose one with --user")?;
    let is_days = |time: &Cell| time.number().is_ok_and(|time| SPREADSHEET_DAYS.contains(&time));
    ensure!(
        rows.is_empty() || !rows.iter().all(|[_, time, ..]| is_days(time)),
        "the times may be a spreadsheet's days; write them as 2026-03-14 09:30:05, or as Unix time"
    );
    let clicked = |[_, time, dwell, grade, variance, text]: &[Cell; 6]| {
        let seconds = if time.text().contains([':', '/']) {
            parse_time(time.text()).with_context(|| format!("line {}", time.line()))?
        } else {
            time.number()?
        };
        Ok(Clicked {
            time: Time::Seconds(seconds),
            dwell: optional(dwell, Cell::number)?,
            page: Page::from_cells(grade, variance, text)?,
        })
    };
    rows.iter().map(clicked).collect()
}
