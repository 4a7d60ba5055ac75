//! The speed targets.

mod models;
mod tasks;

use anyhow::{Context, Result, ensure};

use crate::data::{self, Texts};
use crate::operations;
use crate::table::{Table, ratio};
use crate::timer::{Pass, Side, race};

/// What was measured, and whether the target holds.
type Finding = Result<(String, bool)>;

/// A name, the target in words, and how it is measured.
type Target = (&'static str, &'static str, fn() -> Finding);

/// How much more time for each word, or memory, still counts as the same.
const SAME: f64 = 1.25;

pub fn table() -> Table {
    let targets: [Target; _] = [
        ("Flesch-Kincaid", "2x textstat", || on_prose("Flesch-Kincaid", 0, |it| it >= 2.0)),
        ("Flesch-Kincaid, as a process", "2x textstat", || {
            on_prose("Flesch-Kincaid", 2, |it| it >= 2.0)
        }),
        ("Twelve formulas", "15x textstat's six", || {
            on_prose("Twelve formulas", 0, |it| it >= 15.0)
        }),
        ("Grade and formulas", "5x textstat's six", || {
            on_prose("Grade and formulas", 0, |it| it >= 5.0)
        }),
        ("Grade and formulas, as a process", "5x textstat's six", || {
            on_prose("Grade and formulas", 2, |it| it >= 5.0)
        }),
        ("Sentences", "2x sentencex", || on_prose("Sentences", 0, |it| it >= 2.0)),
        ("First call in a process", "Under 5 ms", tasks::first_call),
        ("Readability in a binary", "Under 4 MB", tasks::binary),
        ("Tags", "At most 12x the time of bare `unicode_words`", tasks::tags),
        ("N-gram training", "2x `lmplz`", models::training),
        ("N-gram queries", "2x KenLM's trie, in no more memory", models::queries),
        ("Top 100 fillers", "30x brute force in KenLM", models::fillers),
        ("Rank-300 SVD", "2x scikit-learn, and as accurate", models::svd),
        ("Bundle of four from 200", "20x brute force in KenLM", models::bundles),
        ("Indexing sentences", "Linear time, memory under 3x the text", tasks::indexing),
        ("C-test from 200 words", "1 ms", tasks::ctest),
        ("C-test from a book", "Linear time", || tasks::book("C-test from a book")),
        ("Phrase title", "2x YAKE", || tasks::title("Phrase title", 2.0)),
        ("Sentence title", "4x LexRank", || tasks::title("Sentence title", 4.0)),
        ("Response", "100x one encoding by MiniLM", tasks::response),
        ("Re-ranking 1,000 results", "200 µs", tasks::rerank),
        ("Grading on two threads", "1.8x one, in the same memory at any size", tasks::threads),
        ("Lesson of 1,000 words, as a process", "50 ms by the clock", tasks::lesson),
        ("Lessons from a book", "Linear time", || tasks::book("Lesson page")),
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

/// One way of an operation, with all the texts in each pass. Processes go by the clock.
fn side(operation: &str, way: usize, texts: Texts) -> Result<Side> {
    let found = operations::all().into_iter().find(|it| it.name == operation);
    let side = (found.context("no such operation")?.ways[way].side)(texts)?.whole();
    Ok(if way >= 2 { side.by_clock() } else { side })
}

/// Our lead over the peer that follows a way.
fn lead(operation: &str, way: usize, texts: Texts) -> Result<f64> {
    let [ours, theirs] = best([side(operation, way, texts)?, side(operation, way + 1, texts)?])?;
    Ok(theirs.seconds / ours.seconds)
}

fn on_each(
    sets: impl IntoIterator<Item = (&'static str, Result<f64>)>,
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
fn prose() -> Result<[(&'static str, Texts); 2]> {
    Ok([("200 words", data::sizes()?[1]), ("5 MB", data::one_of(5_000_000)?)])
}

fn on_prose(operation: &str, way: usize, holds: fn(f64) -> bool) -> Finding {
    on_each(prose()?.map(|(name, texts)| (name, lead(operation, way, texts))), holds)
}
