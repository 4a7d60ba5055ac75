//! The operations on a text, and the ways in which each is timed.

mod exercises;
mod reading;

use anyhow::Result;
use edu_text::Document;
use serde_json::{Value, json};

use crate::data::Texts;
use crate::process::{self, Input};
use crate::timer::Side;

pub const RESPONSE: &str = "I think this happens because of what it said before about the water";

pub struct Operation {
    pub name: String,
    /// The library is first.
    pub ways: Vec<Way>,
}

pub struct Way {
    pub name: &'static str,
    pub side: Box<dyn Fn(Texts) -> Result<Side>>,
}

impl Way {
    pub fn is_ours(&self) -> bool {
        ["library", "command"].contains(&self.name)
    }
}

pub fn all() -> Vec<Operation> {
    let parts = [reading::analysis, reading::levels, reading::meaning, exercises::gaps];
    parts.into_iter().chain([exercises::files as fn() -> _]).flat_map(|part| part()).collect()
}

/// A call on each text, as a side.
fn call<T>(
    work: impl Fn(&'static str) -> Result<T> + Copy + 'static,
) -> impl Fn(Texts) -> Result<Side> {
    move |texts| Ok(Side::prepared(texts, |text| Ok(*text), move |text| work(text)))
}

fn on_text<T: 'static>(
    name: &str,
    work: impl Fn(&'static str) -> Result<T> + Copy + 'static,
) -> Operation {
    Operation::new(name, call(work))
}

/// The time includes making the document.
fn on_document<T: 'static>(
    name: &str,
    work: impl Fn(&Document<'_>) -> Result<T> + Copy + 'static,
) -> Operation {
    on_text(name, move |text| work(&Document::new(text)?))
}

/// The time leaves out `prepare`.
fn on_prepared<P: 'static, T>(
    name: &str,
    prepare: impl Fn(&'static str) -> Result<P> + Copy + 'static,
    work: impl Fn(&P) -> Result<T> + Copy + 'static,
) -> Operation {
    Operation::new(name, move |texts| Ok(Side::prepared(texts, move |text| prepare(text), work)))
}

fn row(mut fields: Value) -> Result<Vec<u8>> {
    fields["id"] = 1.into();
    Ok(serde_json::to_vec(&fields)?)
}

pub fn text_row(text: &str) -> Result<Vec<u8>> {
    row(json!({"text": text}))
}

impl Operation {
    fn new(name: &str, library: impl Fn(Texts) -> Result<Side> + 'static) -> Self {
        Self { name: name.into(), ways: Vec::new() }.and("library", library)
    }

    fn and(mut self, name: &'static str, side: impl Fn(Texts) -> Result<Side> + 'static) -> Self {
        self.ways.push(Way { name, side: Box::new(side) });
        self
    }

    /// The command that does the same to rows with a `text`.
    fn command(self, arguments: &'static str) -> Self {
        self.rows(arguments, text_row)
    }

    fn rows(self, arguments: &'static str, row: Input) -> Self {
        self.and("command", move |texts| {
            process::on_rows("edu-text", format!("{arguments} --jsonl --threads 1"), texts, row)
        })
    }

    fn files(self, arguments: &'static str, file: Input) -> Self {
        self.and("command", move |texts| process::on_files(arguments, texts, file))
    }

    /// `textstat` in a filter like our command.
    fn filter(self, name: &'static str, formulas: &'static str) -> Self {
        self.and(name, move |texts| {
            process::on_rows("rust-peer", format!("textstat {formulas}"), texts, text_row)
        })
    }
}
