//! The Rust peers that run as processes. `rust-peer textstat one|six ROWS` is a JSON Lines filter,
//! and `rust-peer yake COUNT ITEMS` follows the protocol in `peers.rs`.

#[path = "../textstat.rs"]
mod textstat;

use std::borrow::Cow;
use std::fs::File;
use std::hint::black_box;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

use anyhow::{Result, bail};
use cpu_time::ProcessTime;
use keyword_extraction::yake::{Yake, YakeParams};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

const STOP_WORDS: &str = "a about after all also an and are as at be been but by can for from had has \
    have he her his if in into is it its more not of on or other she so such than that the their \
    there these they this to was we were when which who will with would you";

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
    let [_, name, mode, path] = &Vec::from_iter(std::env::args())[..] else {
        bail!("usage: rust-peer textstat|yake MODE FILE");
    };
    let lines = BufReader::with_capacity(1 << 20, File::open(path)?);
    if name == "yake" { yake(lines, mode.parse()?) } else { filter(lines, mode == "six") }
}

fn filter(mut lines: impl BufRead, all_six: bool) -> Result<()> {
    let (mut out, mut line) = (BufWriter::new(io::stdout().lock()), String::new());
    while lines.read_line(&mut line)? > 0 {
        let Row { id, text } = serde_json::from_str(&line)?;
        let formulas: &[f64] =
            if all_six { &textstat::six(&text) } else { &[textstat::one(&text)] };
        serde_json::to_writer(&mut out, &Answer { id, formulas })?;
        out.write_all(b"\n")?;
        line.clear();
    }
    Ok(out.flush()?)
}

fn yake(lines: impl BufRead, phrases: usize) -> Result<()> {
    let texts = serde_json::Deserializer::from_reader(lines).into_iter();
    let texts: Vec<String> = texts.collect::<Result<_, _>>()?;
    let stop_words = Vec::from_iter(STOP_WORDS.split(' ').map(String::from));
    for count in io::stdin().lines() {
        let (count, start) = (count?.parse()?, ProcessTime::now());
        for text in &texts[..count] {
            let yake = Yake::new(YakeParams::WithDefaults(text, &stop_words));
            black_box(yake.get_ranked_keywords(phrases));
        }
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
