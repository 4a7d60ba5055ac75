//! Our side of the comparison, which `peers/compare.py` runs. It prints CPU seconds as JSON.

use std::fmt::Write;
use std::fs;

use anyhow::{Result, bail, ensure};
use cpu_time::ProcessTime;
use edu_cloze::{Bundler, Context, SentenceIndex};
use edu_lm::{NgramModel, for_each_token};
use edu_text_core::Document;

const WORDS: [&str; 8] = ["new", "best", "people", "room", "make", "want", "add", "give"];

fn main() -> Result<()> {
    let [index, text, candidates] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: edu-cloze-benches INDEX TEXT CANDIDATES_TO_WRITE");
    };
    let (index, text) = (SentenceIndex::from_bytes(fs::read(index)?)?, fs::read_to_string(text)?);
    let bundler = Bundler { threshold: f32::MIN, ..Bundler::default() };
    let find = || WORDS.iter().map(|word| index.contexts(word, &bundler.filter)).collect();
    let lists: Result<Vec<_>, _> = find();
    let lists = lists?;
    ensure!(lists.iter().all(|list| list.len() == 200), "the corpus is too small");
    fs::write(candidates, for_the_peer(&lists)?)?;

    let each_bundle = |bundler: &Bundler| {
        let all =
            || lists.iter().map(|list| bundler.bundle_from(list)).collect::<Result<Vec<_>, _>>();
        least_seconds(all).map(|seconds| seconds / WORDS.len() as f64)
    };
    let unscreened = Bundler { screen: None, ..bundler.clone() };
    let report = serde_json::json!({
        "bundle": each_bundle(&bundler)?,
        "bundle, no screen": each_bundle(&unscreened)?,
        "bundle, no screen, n-grams alone": each_bundle(&Bundler { model: NgramModel::english(), ..unscreened })?,
        "finding 200 candidates": least_seconds(find)? / WORDS.len() as f64,
        "worksheet": least_seconds(|| edu_cloze::generate(&text))?,
    });
    println!("{report}");
    Ok(())
}

/// Each candidate's tokens on a line, with `@` before its word. An empty line ends each list.
fn for_the_peer(lists: &[Vec<Context>]) -> Result<String> {
    let mut lines = String::new();
    for list in lists {
        for Context { text, start, .. } in list {
            let document = Document::new(text)?;
            for (bytes, after) in [(0..*start, "@ "), (*start..text.len(), "\n")] {
                for_each_token(&document, bytes, |token| lines.extend([token.key, " "]));
                lines += after;
            }
        }
        writeln!(lines)?;
    }
    Ok(lines)
}

fn least_seconds<T>(work: impl Fn() -> Result<T, edu_cloze::Error>) -> Result<f64> {
    (0..3).try_fold(f64::INFINITY, |least, _| {
        let start = ProcessTime::now();
        std::hint::black_box(work()?);
        Ok(least.min(start.elapsed().as_secs_f64()))
    })
}
