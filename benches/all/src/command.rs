//! Runs the command under GNU time, within a gigabyte.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use edu_text::Document;
use serde_json::json;

use crate::operations::{RESPONSE, gaps};

pub struct Run {
    /// CPU time, start-up included.
    pub seconds: f64,
    pub megabytes: f64,
    /// 1 if it refused a text, and more if it crashed or ran out of time or memory.
    pub status: Option<i32>,
}

pub fn build() -> Result<PathBuf> {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--release", "--package", "edu-text-cli"])
        .status()?;
    ensure!(built.success(), "the command does not build");
    Ok(std::env::current_exe()?.with_file_name("edu-text"))
}

/// One process on all the texts if it takes rows, and otherwise on the first.
pub fn run(program: &PathBuf, arguments: &str, texts: &[&str]) -> Result<Run> {
    let folder = tempfile::tempdir()?;
    let (input, report) = (folder.path().join("input"), folder.path().join("report"));
    let row = |text: &&str| {
        let row = match arguments.split(" --").next() {
            Some("protocol") => json!({"passage": text, "target": 0, "response": RESPONSE}),
            Some("protocol match") => json!({"references": [text], "response": RESPONSE}),
            Some("cloze fillers") => json!({"text": text, "gaps": gaps(&Document::new(text)?)}),
            _ => json!({"text": text}),
        };
        anyhow::Ok(format!("{row}\n"))
    };
    let takes_rows = arguments.ends_with("--jsonl");
    fs::write(
        &input,
        if takes_rows {
            texts.iter().map(row).collect::<Result<String>>()?
        } else {
            texts[0].into()
        },
    )?;

    let mut command = Command::new("time");
    command.args(["--quiet", "--format=%U %S %M", "--output"]).arg(&report);
    command
        .args(["prlimit", "--data=1000000000", "--cpu=200"])
        .arg(program)
        .args(arguments.split(' '))
        .arg(&input);
    command.args(takes_rows.then_some("--threads=1")).stdout(Stdio::null()).stderr(Stdio::null());
    let status = command.status().context("GNU time is needed")?.code();
    let figures: Vec<f64> =
        fs::read_to_string(report)?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    Ok(Run { seconds: figures[0] + figures[1], megabytes: figures[2] / 1000.0, status })
}
