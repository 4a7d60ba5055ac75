//! The targets of analysis and of the tasks.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use edu_text::protocol::{Question, Text};
use serde_json::Value;

use super::{Finding, SAME, best, lead, on_each, prose, side};
use crate::data::{self, index, list, shuffled, string, strings};
use crate::documents::plain;
use crate::operations::text_row;
use crate::process::{self, built};
use crate::table::{bytes, number, ratio, time};
use crate::timer::Side;
use crate::{growth, large, peers};

fn median_under(limit: f64, seconds: impl Iterator<Item = Result<f64>>) -> Finding {
    let mut seconds = seconds.collect::<Result<Vec<_>>>()?;
    ensure!(!seconds.is_empty(), "there are no texts");
    seconds.sort_by(f64::total_cmp);
    let count = seconds.len();
    let [least, median, most] = [0, count / 2, count - 1].map(|at| time(seconds[at]));
    Ok((
        format!("{median}, the median of {count} texts ({least} to {most})"),
        seconds[count / 2] < limit,
    ))
}

pub fn first_call() -> Finding {
    let seconds = |text| {
        let printed = Command::new(built("first-call")).arg(text).output()?.stdout;
        Ok(str::from_utf8(&printed)?.trim().parse::<f64>()? / 1e9)
    };
    median_under(5e-3, data::sizes()?[1].iter().take(51).map(seconds))
}

pub fn binary() -> Finding {
    let added = fs::metadata(built("first-call"))?.len() - fs::metadata(built("no-call"))?.len();
    Ok((format!("{:.2} MB", added as f64 / 1e6), added < 4_000_000))
}

pub fn tags() -> Finding {
    let sets = prose()?.map(|(name, texts)| (name, lead("Tags", 0, texts).map(f64::recip)));
    on_each(sets, |times| times <= 12.0)
}

pub fn indexing() -> Finding {
    let words = [large(2_500_000), large(10_000_000)];
    let corpus = data::corpus(words[1])?;
    let index = |texts| {
        let arguments = "cloze index --output index --jsonl".into();
        process::on_rows("edu-text", arguments, texts, text_row).map(Side::whole)
    };
    let sets = [data::corpus(words[0])?, corpus];
    let passes = best([index(sets[0])?, index(sets[1])?])?;
    let [less, more] = [0, 1].map(|at| passes[at].seconds * sets[at].len() as f64);
    let memory = passes[1].bytes / corpus.iter().map(|text| text.len() as f64).sum::<f64>();
    let ([few, many], [short, long]) = (words.map(number), [less, more].map(time));
    let measured =
        format!("{short} for {few} words, {long} for {many}; {} the text", ratio(memory));
    Ok((measured, more / less < 4.0 * SAME && memory < 3.0))
}

pub fn ctest() -> Finding {
    let texts = data::sizes()?[1];
    let [pass] = best([side("C-test", 0, &texts[..texts.len().min(1000)])?])?;
    Ok((time(pass.seconds / pass.done), pass.seconds / pass.done <= 1e-3))
}

/// The same prose in ten parts, and whole.
pub fn book(operation: &str) -> Finding {
    let size = large(1_000_000);
    let whole = data::one_of(size)?;
    let at = |nth: usize| whole[0].floor_char_boundary(nth * size / 10);
    let parts = shuffled((0..10).map(|nth| &whole[0][at(nth)..at(nth + 1)]));
    let [less, more] = best([side(operation, 0, parts)?, side(operation, 0, whole)?])?;
    let [small, big] = [size / 10, size].map(|size| bytes(size as f64));
    let measured = format!("{} for {small}, {} for {big}", less.cell(), more.cell());
    Ok((measured, more.seconds / less.seconds < 10.0 * SAME))
}

pub fn title(operation: &str, least: f64) -> Finding {
    let sections = data::rows("summarize/openstax.dev")?.iter().flat_map(|book| {
        let text = |it: &Value| &string(&book["text"])[index(&it["start"])..index(&it["end"])];
        list(&book["sections"]).iter().map(text)
    });
    let sections = sections.filter(|text| (40..=400).contains(&text.split_whitespace().count()));
    let news = data::rows("summarize/cnn.dev")?.iter().take(60).map(|row| string(&row["text"]));
    let sets = [("textbook sections", shuffled(sections)), ("news", shuffled(news))];
    on_each(sets.map(|(name, texts)| (name, lead(operation, 0, texts))), |it| it >= least)
}

/// The text or the question is prepared once, as it is for a class.
pub fn response() -> Finding {
    // Students' summaries of a long passage count as responses to its last sentence.
    let passage = Text::new(string(&data::rows("protocol/commonlit_sources.dev")?[0]["text"]))?;
    let lead = |set: &str| {
        let rows = data::rows(&format!("protocol/{set}.dev"))?;
        let mut calls: Vec<Box<dyn Fn() -> Result<f32>>> = Vec::new();
        for rows in rows.chunk_by(|one, other| one["group"] == other["group"]) {
            let (sentences, references) =
                (strings(&rows[0]["sentences"]), strings(&rows[0]["references"]));
            let responses =
                rows.iter().map(|row| (string(&row["response"]), row["target"].as_u64()));
            if references.is_empty() {
                let text = if sentences.is_empty() {
                    passage.clone()
                } else {
                    Text::from_sentences(&sentences)?
                };
                for (response, target) in responses {
                    let (target, text) =
                        (target.map_or(text.sentences().len() - 1, |it| it as usize), text.clone());
                    calls.push(Box::new(move || {
                        Ok(text.assess(target, response)?.paraphrase.score)
                    }));
                }
            } else {
                let question =
                    &*Box::leak(Question::new(string(&rows[0]["question"]), &references)?.into());
                for (response, _) in responses {
                    calls.push(Box::new(move || Ok(Question::compare(question, response)?.score)));
                }
            }
        }
        let sample = rows.iter().step_by(rows.len() / 160).map(|row| string(&row["response"]));
        let ours = Side::prepared(calls.leak(), Ok, |call| call());
        let [ours, theirs] = best([ours.whole(), peers::minilm(shuffled(sample))?.whole()])?;
        Ok(theirs.seconds / ours.seconds)
    };
    let sets = [
        ("think-alouds", "think_aloud"),
        ("SciEntsBank", "scientsbank"),
        ("Beetle", "beetle"),
        ("whole summaries", "commonlit"),
    ];
    on_each(sets.map(|(name, set)| (name, lead(set))), |it| it >= 100.0)
}

pub fn rerank() -> Finding {
    let [pass] = best([growth::rerank(1000)?])?;
    Ok((pass.cell(), pass.seconds <= 200e-6))
}

pub fn threads() -> Finding {
    let texts = data::sizes()?[1];
    let each = texts.iter().map(|text| text.len()).sum::<usize>() / texts.len();
    let (mut parts, mut peaks, mut holds) = (Vec::new(), Vec::new(), true);
    for size in [large(100_000_000), large(1_000_000_000)] {
        let rows = &*Vec::from_iter(texts.iter().copied().cycle().take(size / each)).leak();
        let side = |threads| {
            let arguments = format!("readability --jsonl --threads {threads}");
            anyhow::Ok(process::on_rows("edu-text", arguments, rows, text_row)?.whole().by_clock())
        };
        let [one, two] = best([side(1)?, side(2)?])?;
        let gain = one.seconds / two.seconds;
        parts.push(format!("{} on {}, in {}", ratio(gain), bytes(size as f64), bytes(two.bytes)));
        peaks.push(two.bytes);
        holds &= gain >= 1.8;
    }
    Ok((parts.join("; "), holds && peaks[1] < peaks[0] * SAME))
}

/// The first thousand words of whole documents, each at its best of five runs.
pub fn lesson() -> Finding {
    let documents = data::documents("corpus/corpus.dev")?;
    let texts = shuffled(documents.iter().filter_map(|text| data::cut(text, 1000).next()));
    let seconds = |text| {
        let mut side = process::on_files("lesson --grade 6", text, plain)?.by_clock();
        (0..5).try_fold(f64::INFINITY, |least, _| {
            let pass = side.pass(1)?;
            ensure!(pass.worked(), "{}", pass.cell());
            Ok(least.min(pass.seconds))
        })
    };
    median_under(50e-3, texts.chunks(1).take(21).map(seconds))
}
