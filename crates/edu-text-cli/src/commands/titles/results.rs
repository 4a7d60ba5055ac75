//! Reads a study's results from a table.

use anyhow::{Context, Result, ensure};
use edu_text::Document;
use edu_text::formats::{Cell, Column, read_table};
use edu_text::summarize::study::{Measure, Observation, Task, Titles};
use serde_json::Value;

pub fn read(text: &str) -> Result<Vec<Observation>> {
    let columns = [
        Column::required(&["reader", "participant", "student", "reader_id", "participant_id"]),
        Column::required(&["task"]),
        Column::required(&["titles", "condition"]),
        Column::optional(&["summary"]),
        Column::optional(&["accuracy"]),
        Column::optional(&["seconds", "time", "time_taken"]),
        Column::optional(&["summary_words", "summary_length"]),
        Column::optional(&["readability"]),
        Column::optional(&["relevance"]),
    ];
    // A JSON array is read as if each of its items were a line.
    let lines =
        text.trim_start().starts_with('[').then(|| serde_json::from_str::<Vec<Value>>(text));
    let items = lines.transpose().context("this is not a JSON array")?;
    let lines = items.map(|items| items.iter().map(|item| format!("{item}\n")).collect::<String>());
    let text = lines.as_deref().unwrap_or(text);

    let mut observations = Vec::new();
    for [reader, task, titles, summary, values @ ..] in read_table(text, columns)? {
        let task = one_of(&task, "task", Task::ALL, Task::name)?;
        let titles = one_of(&titles, "titles", Titles::ALL, Titles::name)?;
        for (&measure, cell) in Measure::ALL.iter().zip(&values) {
            let value = match measure {
                Measure::SummaryWords if is_missing(cell) && !is_missing(&summary) => {
                    Document::new(summary.text())?.words().len() as f64
                }
                _ if is_missing(cell) => continue,
                Measure::Accuracy => accuracy(cell)?,
                _ => cell.number()?,
            };
            let may_be_negative = matches!(measure, Measure::Readability | Measure::Relevance);
            ensure!(
                value >= 0.0 || may_be_negative,
                "line {}: `{}` is negative",
                cell.line(),
                measure.name()
            );
            let reader = reader.text().to_lowercase();
            observations.push(Observation { reader, task, titles, measure, value });
        }
    }
    Ok(observations)
}

fn is_missing(cell: &Cell) -> bool {
    ["", "-", "na", "n/a", "#n/a"].iter().any(|mark| cell.text().eq_ignore_ascii_case(mark))
}

fn one_of<T: Copy>(cell: &Cell, column: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T> {
    let found = all.iter().copied().find(|&each| cell.text().eq_ignore_ascii_case(name(each)));
    found.with_context(|| {
        let names: Vec<_> = all.iter().copied().map(name).collect();
        format!("line {}: `{column}` must be one of {}", cell.line(), names.join(", "))
    })
}

fn accuracy(cell: &Cell) -> Result<f64> {
    let share = match cell.text().strip_suffix('%') {
        Some(percent) => percent
            .trim()
            .replace(',', ".")
            .parse()
            .map_or(f64::NAN, |percent: f64| percent / 100.0),
        None => cell.number()?,
    };
    ensure!(
        (0.0..=1.0).contains(&share),
        "line {}: `accuracy` must be from 0 to 1, or a percentage with its % sign",
        cell.line()
    );
    Ok(share)
}
