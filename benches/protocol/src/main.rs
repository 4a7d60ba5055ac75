//! Our side of `peers/compare.py`. Reads the rows of `edu-text protocol` or `protocol match` on
//! standard input, and prints the CPU seconds for each response and each preparation.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::io;

use anyhow::Result;
use cpu_time::ProcessTime;
use edu_protocol::{Question, Text};
use serde::Deserialize;

const RUNS: usize = 5;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Row {
    sentences: Vec<String>,
    target: usize,
    question: String,
    references: Vec<String>,
    response: String,
}

enum Prepared {
    Text(Text),
    Question(Box<Question>),
}

impl Prepared {
    fn new(row: &Row) -> Result<Self> {
        Ok(match row.sentences.is_empty() {
            true => Self::Question(Question::new(&row.question, &row.references)?.into()),
            false => Self::Text(Text::from_sentences(&row.sentences)?),
        })
    }

    fn score(&self, row: &Row) -> Result<f32> {
        Ok(match self {
            Self::Text(text) => text.assess(row.target, &row.response)?.paraphrase.score,
            Self::Question(question) => question.compare(&row.response)?.score,
        })
    }
}

fn main() -> Result<()> {
    let rows = io::stdin().lines().map(|line| Ok(serde_json::from_str(&line?)?));
    let rows: Vec<Row> = rows.collect::<Result<_>>()?;
    let mut groups = BTreeMap::<_, Vec<&Row>>::new();
    for row in &rows {
        groups.entry((&row.sentences, &row.question, &row.references)).or_default().push(row);
    }
    let (mut preparing, mut scoring) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..RUNS {
        let start = ProcessTime::now();
        let prepared = groups.values().map(|rows| Prepared::new(rows[0]));
        let prepared = prepared.collect::<Result<Vec<_>>>()?;
        preparing = preparing.min(start.elapsed().as_secs_f64() / groups.len() as f64);

        let start = ProcessTime::now();
        for (prepared, rows) in prepared.iter().zip(groups.values()) {
            rows.iter().try_for_each(|row| black_box(prepared.score(row)).map(drop))?;
        }
        scoring = scoring.min(start.elapsed().as_secs_f64() / rows.len() as f64);
    }
    println!("{}", serde_json::json!({ "prepare": preparing, "response": scoring }));
    Ok(())
}
