//! Prints the tables of docs/performance.md. The first argument is `prose`, `shapes` or `both`, and
//! any others choose operations by name.

mod command;
mod operations;

use std::time::Duration;

use anyhow::Result;
use command::Run;
use cpu_time::ThreadTime;
use edu_text_benches::large_text;
use operations::{Call, Operation};

/// A call is repeated on new texts for about this long.
const ENOUGH: Duration = Duration::from_millis(300);

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (tables, names) =
        arguments.split_first().map_or(("both", &[][..]), |(first, rest)| (first, rest));
    let mut operations = operations::all();
    operations.retain(|it| names.is_empty() || names.iter().any(|name| it.name.contains(name)));
    if tables != "shapes" {
        prose(&operations)?;
    }
    if tables != "prose" {
        shapes(&operations)?;
    }
    Ok(())
}

fn prose(operations: &[Operation]) -> Result<()> {
    let (program, text) = (command::build()?, large_text()?.repeat(2));
    let cuts: Vec<_> = text.match_indices(' ').map(|(at, _)| at + 1).collect();
    let pieces = |words: usize| {
        Vec::from_iter(cuts.chunks_exact(words + 1).take(20_000).map(|it| &text[it[0]..it[words]]))
    };
    let long = (0..40).map(|nth| {
        &text
            [text.floor_char_boundary(nth * 100_000)..text.floor_char_boundary((nth + 1) * 100_000)]
    });
    let sizes = [pieces(20), pieces(200), long.collect(), vec![&text]];

    println!(
        "| Operation | Through | 20 words | 200 words | 100 kB | 10 MB | Peak at 10 MB |\n|---|---|---|---|---|---|---|"
    );
    for operation in operations {
        let ours = sizes.each_ref().map(|texts| time(operation.library, texts));
        let cell = |&(seconds, _, is_done): &(f64, usize, bool)| {
            if is_done { rounded(seconds) } else { "refused".into() }
        };
        println!("| {} | library | {} | |", operation.name, ours.each_ref().map(cell).join(" | "));
        if let Some((name, call)) = operation.peer {
            let cell = |size: usize| {
                let seconds = time(call, &sizes[size]).0;
                format!("{}, **{:.1}x**", rounded(seconds), seconds / ours[size].0)
            };
            println!("| | {name} | {} | |", [0, 1, 2, 3].map(cell).join(" | "));
        }
        let Some(arguments) = operation.command else { continue };
        let (mut cells, mut peak) = (Vec::new(), 0.0);
        for (texts, (_, count, is_done)) in sizes.iter().zip(ours) {
            let count = if arguments.ends_with("--jsonl") { count } else { 1 };
            let run = command::run(&program, arguments, &texts[..count])?;
            cells.push(cell(&(
                run.seconds / count as f64,
                count,
                is_done && run.status <= Some(1),
            )));
            peak = run.megabytes;
        }
        println!("| | command | {} | {peak:.0} MB |", cells.join(" | "));
    }
    Ok(())
}

/// The mean CPU seconds of a call, how many texts it was given, and whether most gave a result.
fn time(call: Call, texts: &[&str]) -> (f64, usize, bool) {
    let (start, mut count, mut results) = (ThreadTime::now(), 0, 0);
    // Reading the clock costs as much as the quickest calls.
    while count < texts.len() && start.elapsed() < ENOUGH {
        let batch = &texts[count..texts.len().min(count + 1 + count / 4)];
        results += batch.iter().filter(|text| call(text)).count();
        count += batch.len();
    }
    (start.elapsed().as_secs_f64() / count as f64, count, 2 * results > count)
}

/// Texts that would show work which grows faster than its input, at two sizes.
fn shapes(operations: &[Operation]) -> Result<()> {
    let program = command::build()?;
    let shapes = ["the old dog saw a fine bird and ", "ab", "Riverbed\n\n"];
    println!(
        "\n| 1 MB, then 10 MB, of | One sentence | One word | One-word paragraphs |\n|---|---|---|---|"
    );
    for (name, arguments) in operations.iter().filter_map(|it| Some((it.name, it.command?))) {
        let cell = |piece: &str| {
            let run = |bytes: usize| {
                command::run(&program, arguments, &[&piece.repeat(bytes / piece.len())])
            };
            let (small, Run { seconds, megabytes, status }) = (run(1_000_000)?, run(10_000_000)?);
            let verdict = match status {
                Some(0) => "",
                Some(1) => ", refused",
                _ => ", CRASHED",
            };
            anyhow::Ok(format!("{:.2}, {seconds:.2} s, {megabytes:.0} MB{verdict}", small.seconds))
        };
        println!(
            "| {name} | {} |",
            shapes.into_iter().map(cell).collect::<Result<Vec<_>>>()?.join(" | ")
        );
    }
    Ok(())
}

fn rounded(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    match units.into_iter().find(|(unit, _)| seconds >= *unit || seconds > 0.0 && *unit == 1e-6) {
        Some((unit, name)) => {
            format!("{:.*} {name}", usize::from(seconds / unit < 10.0), seconds / unit)
        }
        None => "under 10 ms".into(),
    }
}
