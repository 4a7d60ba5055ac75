//! Prints the CPU time of tests from each 200 words of a long text, and of batteries from it.

use std::hint::black_box;

use anyhow::{Context, Result};
use cpu_time::ProcessTime;
use edu_ctest::{Designer, Selection, Size};
use edu_text_core::Document;

fn main() -> Result<()> {
    let path = std::env::args().nth(1).context("usage: edu-ctest-benches LONG_TEXT")?;
    let book = std::fs::read_to_string(path)?;
    let document = Document::new(&book)?;
    let start_of = |word: usize| document.words()[word].range().start;
    let passages: Vec<_> = (200..document.words().len().min(200_000))
        .step_by(200)
        .map(|end| &book[start_of(end - 200)..start_of(end)])
        .collect();

    let joint = Designer::aiming_at(0.4);
    for (name, designer) in [
        ("Joint", joint),
        ("Joint, lengths hidden", Designer { shows_length: false, ..joint }),
        ("SEL", Designer { strategy: &Selection, ..joint }),
        ("SIZE", Designer { strategy: &Size, ..joint }),
    ] {
        let start = ProcessTime::now();
        let made =
            passages.iter().filter(|text| black_box(designer.generate(text)).is_ok()).count();
        println!("{name}: {:.2?} for each of {made} tests", start.elapsed() / made.max(1) as u32);
    }
    for words in [document.words().len() / 10, document.words().len() - 1] {
        let start = ProcessTime::now();
        black_box(joint.from_book(&book[..start_of(words)], &[0.15, 0.25, 0.35, 0.45])?);
        println!("A battery of four from {words} words: {:.0?}", start.elapsed());
    }
    Ok(())
}
