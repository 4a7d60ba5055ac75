//! The tables of operations on texts: prose at four sizes, and shapes that would show work which
//! grows faster than its input.

use anyhow::Result;

use crate::operations::{self, Operation, Way};
use crate::table::{Table, bytes, ratio, time};
use crate::timer::race;
use crate::{data, growth, large};

pub fn prose() -> Table {
    let most = bytes(large(10_000_000) as f64);
    let mut table = Table::new(format!(
        "Operation | Through | 20 words | 200 words | 100 kB | {most} | Peak at {most}"
    ));
    for operation in operations::all() {
        table.add(&operation.name.clone(), move || prose_lines(&operation));
    }
    table
}

fn prose_lines(operation: &Operation) -> Result<Vec<String>> {
    let mut races = Vec::new();
    for texts in data::sizes()? {
        let sides = operation.ways.iter().map(|way| (way.side)(texts));
        races.push(race(sides.collect::<Result<_>>()?, 1.0)?);
    }
    // A peer stands beside the last of our own ways before it.
    let mut ours = 0;
    let line = |(at, way): (usize, &Way)| {
        ours = if way.is_ours() { at } else { ours };
        let cells = races.iter().map(|passes| match passes.get(at) {
            Some(pass) if at != ours && pass.worked() => {
                match pass.seconds / passes[ours].seconds {
                    lead @ 1.0.. => format!("{}, **{}**", pass.cell(), ratio(lead)),
                    lead => format!("{}, we take {}", pass.cell(), ratio(lead.recip())),
                }
            }
            Some(pass) => pass.cell(),
            None if at == ours => "refused".into(),
            None => String::new(),
        });
        let peak = races[3].get(at).filter(|pass| pass.bytes > 0.0).map(|pass| bytes(pass.bytes));
        let cells = Vec::from_iter(cells).join(" | ");
        format!("{} | {cells} | {}", way.name, peak.unwrap_or_default())
    };
    Ok(operation.ways.iter().enumerate().map(line).collect())
}

pub fn shapes() -> Table {
    let sizes = [large(1_000_000), large(10_000_000)];
    let [less, more] = sizes.map(|size| bytes(size as f64));
    let mut table = Table::new(format!(
        "{less}, then {more}, of | One sentence | One word | One-word paragraphs"
    ));
    for Operation { name, ways } in operations::all() {
        let Some(command) = ways.into_iter().find(|way| way.name == "command") else { continue };
        table.add(&name, move || {
            let mut cells = Vec::new();
            for piece in ["the old dog saw a fine bird and ", "ab", "Riverbed\n\n"] {
                let pass = |size: usize| {
                    (command.side)(data::shuffled([&*piece.repeat(size / piece.len())]))?.pass(1)
                };
                let (less, more) = (pass(sizes[0])?, pass(sizes[1])?);
                let mut parts = vec![time(less.seconds), time(more.seconds), bytes(more.bytes)];
                parts.extend((!more.worked()).then(|| more.cell()));
                parts.extend(growth::if_steep(more.seconds / less.seconds));
                cells.push(parts.join(", "));
            }
            Ok(vec![cells.join(" | ")])
        });
    }
    table
}
