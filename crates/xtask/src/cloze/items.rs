//! Packs the contrast lists, and fits the scores of gaps and options.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use edu_cloze::training::{ContrastList, ItemTrainer, Label, LabelledGap, pack_contrasts};
use edu_text_core::Document;
use serde::Deserialize;

use crate::data::{Data, card, write_model};

const PACKAGE: &str = "edu-cloze-english";
const LISTS: &str = include_str!("../../../edu-cloze-english/data/contrasts.txt");
const PATTERNS: &str = include_str!("../../../edu-cloze-english/data/patterns.txt");
const DEFINITIONS: &str = include_str!("../../../edu-cloze-english/data/definitions.txt");
const LABELS: &str = include_str!("options.tsv");
const OWN_LICENCE: &str = "MIT OR Apache-2.0";

#[derive(Deserialize)]
struct Passage {
    #[serde(default)]
    id: String,
    text: String,
}

fn rows(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.starts_with('#'))
}

pub fn train_contrasts(_: &Data) -> Result<()> {
    let lists = Vec::from_iter(rows(LISTS).filter_map(ContrastList::parse));
    println!("{} lists.", lists.len());
    let sources =
        [("Model-written lists, patterns and definitions, made for this project", OWN_LICENCE)];
    let card = card("Contrast lists", "contrasts", &sources);
    let [definitions, patterns] = [DEFINITIONS, PATTERNS].map(|it| Vec::from_iter(rows(it)));
    write_model(PACKAGE, "contrasts", &pack_contrasts(&lists, &definitions, &patterns, &card)?)
}

/// A passage's id, and one of its gaps.
fn labelled(row: &str) -> Result<(&str, LabelledGap<'_>)> {
    let [id, start, end, worth, good, right, implausible] = Vec::from_iter(row.split('\t'))[..]
    else {
        bail!("a row has seven fields");
    };
    let groups =
        [(good, Label::Good), (right, Label::AlsoRight), (implausible, Label::Implausible)];
    let options = groups.into_iter().filter(|(words, _)| *words != "-");
    let options = options.flat_map(|(words, label)| words.split(' ').map(move |it| (it, label)));
    let range = start.parse()?..end.parse()?;
    Ok((id, LabelledGap { range, is_trivial: worth == "trivial", options: options.collect() }))
}

pub fn train_scores(data: &Data) -> Result<()> {
    let mut gaps = HashMap::<_, Vec<_>>::new();
    for row in rows(LABELS) {
        let (id, gap) = labelled(row).with_context(|| format!("cannot read the labels {row:?}"))?;
        gaps.entry(id).or_default().push(gap);
    }
    let (mut trainer, mut count) = (ItemTrainer::default(), 0);
    for set in ["judged/passages.train", "judged/written.train"] {
        for Passage { id, text } in data.rows(set)? {
            if let Some(mut gaps) = gaps.remove(&*id) {
                let document = Document::new(&text)?;
                gaps.retain(|gap| document.words().iter().any(|word| word.range() == gap.range));
                trainer.add(&document, &gaps).with_context(|| format!("in {id}"))?;
                count += gaps.len();
            }
        }
    }
    println!("{count} gaps.");
    let sources = [("Model-labelled options, made for this project", OWN_LICENCE)];
    write_model(
        PACKAGE,
        "item-scores",
        &trainer.train(&card("Item scores", "item-scores", &sources))?,
    )
}
