//! Packs the contrast lists, and fits the scores of gaps and options.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use edu_cloze::training::{ContrastList, ItemTrainer, Label, LabelledGap, pack_contrasts};
use edu_text_core::Document;

use crate::data::{Data, card, write_model};
use crate::texts::{self, Text, lines};

const PACKAGE: &str = "edu-cloze-english";
const LISTS: &str = include_str!("../../../edu-cloze-english/data/contrasts.txt");
const PATTERNS: &str = include_str!("../../../edu-cloze-english/data/patterns.txt");
const DEFINITIONS: &str = include_str!("../../../edu-cloze-english/data/definitions.txt");
const LABELS: &str = include_str!("options.tsv");
/// Labels of the same form, from which the judge is kept.
const HELD_OUT_LABELS: &str = include_str!("options-held-out.tsv");
const OWN_LICENCE: &str = "MIT OR Apache-2.0";

pub fn train_contrasts(_: &Data) -> Result<()> {
    let lists = Vec::from_iter(lines(LISTS).filter_map(ContrastList::parse));
    println!("{} lists.", lists.len());
    let sources =
        [("Model-written lists, patterns and definitions, made for this project", OWN_LICENCE)];
    let card = card("Contrast lists", "contrasts", &sources);
    let [definitions, patterns] = [DEFINITIONS, PATTERNS].map(|it| Vec::from_iter(lines(it)));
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

/// Calls `each` with every text that has some of these labels.
fn for_each_labelled(
    data: &Data,
    labels: &str,
    mut each: impl FnMut(&Document<'_>, &[LabelledGap<'_>]) -> Result<(), edu_cloze::Error>,
) -> Result<()> {
    let (mut gaps, mut count) = (HashMap::<_, Vec<_>>::new(), 0);
    for row in lines(labels) {
        let (id, gap) = labelled(row).with_context(|| format!("cannot read the labels {row:?}"))?;
        gaps.entry(id).or_default().push(gap);
    }
    for Text { id, text } in &texts::wholes(data)? {
        if let Some(mut gaps) = gaps.remove(&**id) {
            let document = Document::new(text)?;
            gaps.retain(|gap| document.words().iter().any(|word| word.range() == gap.range));
            each(&document, &gaps).with_context(|| format!("in {id}"))?;
            count += gaps.len();
        }
    }
    println!("{count} gaps.");
    Ok(())
}

#[cfg(not(feature = "transformer"))]
pub fn train_judge(_: &Data) -> Result<()> {
    bail!(crate::published::NO_FEATURE)
}

#[cfg(feature = "transformer")]
pub fn train_judge(data: &Data) -> Result<()> {
    let mut trainer = edu_cloze::training::OptionJudgeTrainer::new()?;
    for_each_labelled(data, LABELS, |document, gaps| trainer.add(document, gaps))?;
    let card = card("Option judge", "option-judge", &texts::JUDGE_SOURCES);
    let judge = trainer.train(&card, &mut crate::checkpoints::saving("option-judge"))?;
    write_model(PACKAGE, "option-judge", &judge)
}

pub fn train_scores(data: &Data) -> Result<()> {
    let mut trainer = ItemTrainer::default();
    for (labels, is_new_to_judge) in [(LABELS, false), (HELD_OUT_LABELS, true)] {
        for_each_labelled(data, labels, |document, gaps| {
            trainer.add(document, gaps, is_new_to_judge)
        })?;
    }
    let sources = [("Model-labelled options, made for this project", OWN_LICENCE)];
    write_model(
        PACKAGE,
        "item-scores",
        &trainer.train(&card("Item scores", "item-scores", &sources))?,
    )
}
