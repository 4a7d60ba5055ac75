//! How well learners are marked and followed.

use std::collections::BTreeMap;

use anyhow::Result;
use edu_ctest::{Ability, CTest, Designer, Marker, Placement, Report, TextLanguage};
use edu_text_core::support::statistics::{logistic, mean, pearson, rmse};
use serde::Deserialize;

use super::Taken;
use crate::data::Data;

#[derive(Deserialize)]
struct Word {
    word: String,
    /// For five groups of learners, weakest first.
    error_rates: [f64; 5],
}

pub fn evaluate(data: &Data, tests: &[Taken], held_out: &[CTest]) -> Result<()> {
    let mut learners = BTreeMap::<&str, Vec<(&CTest, Report, f64)>>::new();
    let (mut verdicts, mut disagreements) = (BTreeMap::<String, usize>::new(), 0);
    for (taken, test) in tests.iter().zip(held_out) {
        for response in &taken.responses {
            let report = Marker::default().mark(test, &response.answers)?;
            for (gap, &correct) in report.gaps.iter().zip(&response.correct) {
                *verdicts.entry(format!("{:?}", gap.verdict)).or_default() += 1;
                disagreements += usize::from(gap.accepted != correct);
            }
            let error_rate = mean(response.correct.iter().map(|&correct| f64::from(!correct)));
            learners.entry(&response.taker).or_default().push((test, report, error_rate));
        }
    }
    println!("Verdicts: {verdicts:?}; {disagreements} marks differ from the studies'.");

    let (mut seen, mut with_ability, mut without) = (Vec::new(), Vec::new(), Vec::new());
    for papers in learners.values().filter(|papers| papers.len() > 1) {
        for (unseen, (test, _, error_rate)) in papers.iter().enumerate() {
            let mut others = papers.iter().enumerate().filter(|(at, _)| *at != unseen);
            let ability = others
                .try_fold(Ability::default(), |known, (_, (test, report, _))| {
                    known.after(test, report)
                })?;
            seen.push(*error_rate);
            with_ability.push(ability.error_rate(test)?);
            without.push(Ability::default().error_rate(test)?);
        }
    }
    println!(
        "A learner's error rate from their other tests, {} papers: RMSE {:.3}; {:.3} without ability.",
        seen.len(),
        rmse(&with_ability, &seen),
        rmse(&without, &seen)
    );
    weaker_groups(data)
}

/// The abilities of the groups in `words`, whose rates come with no context and are taken to be
/// for the standard hint.
fn weaker_groups(data: &Data) -> Result<()> {
    let read = |name| -> Result<Vec<(f64, [f64; 5])>> {
        let designer = Designer { language: Some(TextLanguage::English), ..Designer::default() };
        let words = data.rows::<Word>(name)?.into_iter();
        let words = words
            .filter(|it| it.word.len() > 1 && it.word.bytes().all(|b| b.is_ascii_alphabetic()));
        let rate = |Word { word, error_rates }| {
            // Unknown words on each side leave the context model nothing to go by.
            let text = format!("qzx {word} qzx");
            let gap = Placement { range: 4..4 + word.len(), hint: word.len() / 2 };
            let reasons = designer.predict(&text, &[gap])?.gaps[0].reasons;
            Ok((reasons.unwrap_or_default().log_odds(), error_rates))
        };
        words.map(rate).collect()
    };
    let (train, dev) = (read("ctest/words.train")?, read("ctest/words.dev")?);
    for group in 0..5 {
        let columns = |words: &[(f64, [f64; 5])], ability: f64| -> (Vec<_>, Vec<_>) {
            words.iter().map(|(odds, rates)| (logistic(odds - ability), rates[group])).unzip()
        };
        let bias = |ability: &f64| {
            let (predicted, seen) = columns(&train, *ability);
            (mean(predicted) - mean(seen)).abs()
        };
        let abilities = (-50..=50).map(|tenths| f64::from(tenths) / 10.0);
        let ability = abilities.min_by(|a, b| bias(a).total_cmp(&bias(b))).unwrap_or_default();
        let (predicted, seen) = columns(&dev, ability);
        println!(
            "Group {}: ability {ability:.1}; on {} dev words, error rate {:.2} against {:.2}, Pearson {:.2}.",
            group + 1,
            dev.len(),
            mean(predicted.iter().copied()),
            mean(seen.iter().copied()),
            pearson(&predicted, &seen)
        );
    }
    Ok(())
}
