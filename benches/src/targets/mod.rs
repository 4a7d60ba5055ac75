//! The speed targets.

mod models;
mod tasks;

use std::fmt::Display;

use anyhow::{Context, Result, ensure};
use edu_benches::data::Size;

use crate::commands;
use crate::library::Benchmark;
use crate::table::{Table, ratio, time};
use crate::timer::{Pass, Side, race};

/// What was measured, and whether the target holds.
type Finding = Result<(String, bool)>;

/// A name, the target in words, and how it is measured.
type Target = (&'static str, &'static str, fn() -> Finding);

/// How much more time for each word, or memory, still counts as the same.
const SAME: f64 = 1.25;

pub fn table() -> Table {
    let targets: [Target; _] = [
        ("Flesch-Kincaid", "2x textstat", || in_library("Flesch-Kincaid", "textstat", 2.0)),
        ("Flesch-Kincaid, as a process", "3x textstat", || as_process("Flesch-Kincaid", 3.0)),
        ("All formulas", "15x textstat's six", || {
            in_library("All formulas", "textstat's six", 15.0)
        }),
        ("Grade and formulas", "5x textstat's six", || {
            in_library("Grade and formulas", "textstat's six", 5.0)
        }),
        ("Grade and formulas, as a process", "10x textstat's six", || {
            as_process("Grade and formulas", 10.0)
        }),
        ("Sentences", "2x sentencex", || in_library("Sentences", "sentencex", 2.0)),
        ("First call in a process", "Under 5 ms", tasks::first_call),
        ("Readability in a binary", "Under 4 MB", tasks::binary),
        ("Tags", "At most 12x the time of bare `unicode_words`", tasks::tags),
        ("N-gram training", "2x `lmplz`", models::training),
        ("N-gram queries", "2x KenLM's trie, in no more memory", models::queries),
        ("Top 100 fillers", "30x brute force in KenLM", models::fillers),
        ("Rank-300 SVD", "2x scikit-learn, and as accurate", models::svd),
        ("Bundle of four from 200", "20x brute force in KenLM", models::bundles),
        ("Indexing sentences", "Linear time, memory under 3x the text", tasks::indexing),
        ("C-test from 200 words", "1 ms", || {
            tasks::under(1e-3, Benchmark::target("C-test", "library", Size::Words(200)))
        }),
        ("C-test from a book", "Linear time", || tasks::book("C-test from a book")),
        ("Phrase title", "2x YAKE", tasks::phrase_title),
        ("Sentence title", "4x LexRank", tasks::sentence_title),
        ("Response", "100x one encoding by MiniLM", tasks::response),
        ("Re-ranking 1,000 results", "200 µs", || {
            tasks::under(200e-6, Benchmark::new("growth", "Re-ranking", "library", "1,000 results"))
        }),
        ("Grading on two threads", "1.8x one, in the same memory at any size", tasks::threads),
        ("Lesson of 1,000 words, as a process", "4 s by the clock", || {
            tasks::lesson("lesson --grade 6", 4.0)
        }),
        ("Lesson of 1,000 words, with `--quick`", "30 ms by the clock", || {
            tasks::lesson("lesson --grade 6 --quick", 30e-3)
        }),
        ("Lessons from a book", "Linear time", || tasks::book("Lesson page, quick")),
        ("Check of 5,000 words of Markdown", "2 ms", || {
            tasks::under(
                2e-3,
                Benchmark::target("Check of Markdown", "library", Size::Words(5_000)),
            )
        }),
        ("The same, as a process", "10x Vale's grade and sentence length", tasks::check),
        ("Reading HTML", "5x Python's trafilatura", tasks::html),
    ];
    let mut table = Table::new("What | Target | Measured | Verdict");
    for (name, target, measure) in targets {
        table.add(name, move || {
            let (measured, holds) = measure()?;
            let verdict = if holds { "holds" } else { "MISSED" };
            let note = if crate::OPTIONS.quick { ", on a quick run" } else { "" };
            Ok(vec![format!("{target} | {measured} | {verdict}{note}")])
        });
    }
    table
}

/// The best pass of each side, which must all work.
fn best<const N: usize>(sides: [Side; N]) -> Result<[Pass; N]> {
    let passes = race(sides.into(), 3.0)?;
    for pass in &passes {
        ensure!(pass.worked(), "{}", pass.cell());
    }
    passes.try_into().ok().context("a side was left out")
}

fn against(ours: f64, theirs: f64) -> String {
    format!("{}: {} against {}", ratio(theirs / ours), time(ours), time(theirs))
}

/// Our lead over a peer in the same group of benchmarks.
fn lead(name: &str, peer: &str, input: impl Display) -> Result<f64> {
    let seconds = |way| Benchmark::target(name, way, &input).seconds();
    Ok(seconds(peer)? / seconds("library")?)
}

fn on_each(
    sets: impl IntoIterator<Item = (impl Display, Result<f64>)>,
    holds: impl Fn(f64) -> bool,
) -> Finding {
    let (mut parts, mut all) = (Vec::new(), true);
    for (name, found) in sets {
        let found = found?;
        parts.push(format!("{} on {name}", ratio(found)));
        all &= holds(found);
    }
    Ok((parts.join(", "), all))
}

/// The prose as texts of 200 words, and as one text.
fn on_prose(measure: impl Fn(Size) -> Result<f64>, holds: impl Fn(f64) -> bool) -> Finding {
    on_each([Size::Words(200), Size::Bytes(5_000_000)].map(|size| (size, measure(size))), holds)
}

fn in_library(operation: &str, peer: &str, least: f64) -> Finding {
    on_prose(|size| lead(operation, peer, size), |lead| lead >= least)
}

/// The command beside the peer's filter, by the clock, with all the texts in each pass.
fn as_process(operation: &str, least: f64) -> Finding {
    let ways = commands::ways(operation);
    let lead = |size: Size| {
        let side = |way: usize| anyhow::Ok((ways[way].1)(size.texts()?)?.whole().by_clock());
        let [ours, theirs] = best([side(0)?, side(1)?])?;
        Ok(theirs.seconds / ours.seconds)
    };
    on_prose(lead, |lead| lead >= least)
}
