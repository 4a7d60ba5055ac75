//! The `textstat` crate as a JSON Lines filter: `textstat-jsonl one|six FILE`.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

#[derive(Deserialize)]
struct Row<'a> {
    id: &'a RawValue,
    #[serde(borrow)]
    text: Cow<'a, str>,
}

#[derive(Serialize)]
struct Answer<'a> {
    id: &'a RawValue,
    formulas: &'a [f64],
}

fn main() -> Result<()> {
    let [_, mode, path] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: textstat-jsonl one|six FILE");
    };
    let mut reader = BufReader::with_capacity(1 << 20, File::open(path)?);
    let mut out = BufWriter::new(io::stdout().lock());
    let mut line = String::new();
    while reader.read_line(&mut line)? > 0 {
        let Row { id, text } = serde_json::from_str(&line)?;
        let formulas: &[f64] = match mode.as_str() {
            "one" => &[textstat::flesch_kincaid_grade(&text)],
            _ => &edu_text_benches::textstat_six(&text),
        };
        serde_json::to_writer(&mut out, &Answer { id, formulas })?;
        out.write_all(b"\n")?;
        line.clear();
    }
    Ok(out.flush()?)
}
