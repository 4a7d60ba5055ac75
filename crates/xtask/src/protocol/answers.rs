//! Fits and scores the weights for short answers.

use anyhow::Result;
use edu_protocol::{AnswerAdapter, AnswerTrainer, CombinationTrainer, Comparison};
use edu_text_core::Verdict;
use edu_text_core::support::statistics::{mean, pearson};

use super::marked::{SEMEVAL, Set, WRITTEN, groups};
use crate::data::{Data, card, write_model};
use crate::metrics::share;

/// How much an answer counts in the combination: of SciEntsBank, of Beetle, and model-written.
const WEIGHTS: [f64; 3] = [1.0, 0.5, 1.0];

pub fn train_quick(data: &Data) -> Result<()> {
    let mut trainer = AnswerTrainer::quick();
    for set in ["scientsbank", "beetle"] {
        for group in groups(data, &format!("protocol/{set}.train"))? {
            let graded = group.answers.iter().map(|answer| (&*answer.response, answer.score));
            trainer.add(&group.prepare()?, graded)?;
        }
    }
    let model = trainer.train(&card("English answer weights", "answers", &[SEMEVAL]))?;
    write_model("edu-protocol-english", "answers", model.file())
}

pub fn train_combination(data: &Data) -> Result<()> {
    let mut trainer = CombinationTrainer::new(AnswerAdapter::english());
    for (set, weight) in Set::all(data)?.into_iter().zip(WEIGHTS) {
        for group in set.held_out {
            let question = group.prepare()?;
            for answer in &group.answers {
                trainer.add(&question, &answer.response, answer.kinds, weight)?;
            }
        }
    }
    let model = trainer.train(&card(
        "English answer combination",
        "answer-combination",
        &[SEMEVAL, WRITTEN],
    ))?;
    write_model("edu-protocol-english", "answer-combination", model.file())
}

/// Each answer's result, beside its mark.
fn outcomes(data: &Data, file: &str, is_quick: bool) -> Result<Vec<(Comparison, f64)>> {
    let mut outcomes = Vec::new();
    for group in groups(data, file)? {
        let question = if is_quick { group.prepare()?.quick() } else { group.prepare()? };
        for answer in &group.answers {
            outcomes.push((question.compare(&answer.response)?, answer.score));
        }
    }
    Ok(outcomes)
}

pub fn evaluate(data: &Data) -> Result<()> {
    let mut verdicts = Vec::new();
    println!(
        "| Pearson | Answers | `score` | Quick | `similarity` | Quick |\n|---|---|---|---|---|---|"
    );
    let people = ["scientsbank", "beetle", "mohler", "selfcode", "stsb"];
    for set in
        people.map(|set| format!("protocol/{set}")).into_iter().chain(["judged/answers".into()])
    {
        let file = format!("{set}.dev");
        let tiers = [outcomes(data, &file, false)?, outcomes(data, &file, true)?];
        let marks: Vec<_> = tiers[0].iter().map(|outcome| outcome.1).collect();
        print!("| {set} | {} |", marks.len());
        let measures: [fn(&Comparison) -> f32; 2] = [|it| it.score, |it| it.similarity];
        for (measure, tier) in
            measures.iter().flat_map(|it| tiers.iter().map(move |tier| (it, tier)))
        {
            let values: Vec<_> = tier.iter().map(|(found, _)| measure(found).into()).collect();
            print!(" {:.3} |", pearson(&values, &marks));
        }
        println!();
        if marks.iter().all(|&mark| mark <= 1.0) {
            let named = [set.clone(), format!("{set}, quick")].into_iter().zip(&tiers);
            verdicts
                .extend(named.map(|(name, tier)| format!("| {name} | {} |", verdict_cells(tier))));
        }
    }
    println!(
        "\n| Set | Right side of one half | Called right or wrong | Agreed | Mean confidence | Partly right |"
    );
    println!("|---|---|---|---|---|---|\n{}", verdicts.join("\n"));
    Ok(())
}

/// For marks of 0 and 1.
fn verdict_cells(outcomes: &[(Comparison, f64)]) -> String {
    let agrees = |(found, mark): &(Comparison, f64)| (found.score > 0.5) == (*mark > 0.5);
    let is_called =
        |it: &(Comparison, f64)| matches!(it.0.verdict, Verdict::Correct | Verdict::Wrong);
    let called = || outcomes.iter().filter(|outcome| is_called(outcome));
    let cells = [
        share(outcomes.iter().map(agrees)),
        share(outcomes.iter().map(is_called)),
        share(called().map(agrees)),
        mean(called().map(|(found, _)| found.confidence.into())),
        share(outcomes.iter().map(|(found, _)| found.verdict == Verdict::PartlyRight)),
    ];
    cells.map(|cell| format!("{cell:.3}")).join(" | ")
}
