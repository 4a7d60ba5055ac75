//! Times titles on the rows of standard input, beside YAKE. `peers/compare.py` runs it.

use std::hint::black_box;
use std::io;

use anyhow::{Context, Result};
use cpu_time::ProcessTime;
use edu_summarize::{Style, Summarizer};
use keyword_extraction::yake::{Yake, YakeParams};

const STOP_WORDS: &str = "a about after all also an and are as at be been but by can for from had has \
    have he her his if in into is it its more not of on or other she so such than that the their \
    there these they this to was we were when which who will with would you";

/// The least CPU time of three passes, in microseconds for each text.
fn time<T>(name: &str, texts: &[String], work: impl Fn(&str) -> T) {
    let pass = |_| {
        let start = ProcessTime::now();
        texts.iter().for_each(|text| drop(black_box(work(text))));
        start.elapsed()
    };
    let least = (0..3).map(pass).min().unwrap_or_default();
    println!("{name}\t{:.0}", least.as_secs_f64() * 1e6 / texts.len() as f64);
}

fn main() -> Result<()> {
    let mut texts = Vec::new();
    for line in io::stdin().lines() {
        let row: serde_json::Value = serde_json::from_str(&line?)?;
        texts.push(row["text"].as_str().context("a row has no `text`")?.to_owned());
    }
    let stop_words: Vec<String> = STOP_WORDS.split(' ').map(Into::into).collect();
    time("YAKE", &texts, |text| {
        Yake::new(YakeParams::WithDefaults(text, &stop_words)).get_ranked_keywords(1)
    });
    for (name, style) in [("phrase", Style::Phrase), ("sentence", Style::Sentence)] {
        let summarizer = Summarizer { style, whole: true, ..Summarizer::default() };
        time(name, &texts, |text| summarizer.titles(text));
    }
    time("all sections", &texts, edu_summarize::titles);
    time("compress", &texts, edu_summarize::compress);
    Ok(())
}
