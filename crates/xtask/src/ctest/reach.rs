//! Which difficulties the strategies reach.

use anyhow::Result;
use edu_ctest::{Designer, Error, Joint, Rules, Selection, Size, Strategy};
use serde::Deserialize;

use super::Taken;
use crate::data::Data;
use crate::metrics::{mean, share};

#[derive(Deserialize)]
struct Passage {
    text: String,
}

pub fn evaluate(data: &Data, tests: &[Taken]) -> Result<()> {
    let study = Designer { rules: Rules::STUDY, ..Designer::default() };
    for test in tests.iter().filter(|test| test.strategy == "DEF") {
        let gaps = study.generate(&test.text)?.gaps.into_iter().map(|gap| gap.placement.clone());
        println!(
            "The standard test of {} is reproduced: {}",
            test.passage,
            gaps.eq(test.placements())
        );
    }

    let passages: Vec<Passage> = data.rows("readability/clear.dev")?;
    let strategies: [(&str, &dyn Strategy); 3] =
        [("Joint", &Joint), ("SEL", &Selection), ("SIZE", &Size)];
    println!(
        "\n| Strategy | Target | Texts | Too short | Reached | Standard hints | Mean range |\n|---|---|---|---|---|---|---|"
    );
    for ((name, strategy), target) in
        strategies.into_iter().flat_map(|it| [0.15, 0.35, 0.55].map(|target| (it, target)))
    {
        let designer = Designer { strategy, ..Designer::aiming_at(target) };
        let made = passages.iter().map(|passage| designer.generate(&passage.text));
        let made = made.filter(|made| !matches!(made, Err(Error::TooShort { .. })));
        let made = made.collect::<Result<Vec<_>, _>>()?;
        let is_halved = |(_, shown, hidden): (_, &str, &str)| {
            (0..=1).contains(&hidden.len().wrapping_sub(shown.len()))
        };
        let [easiest, hardest] =
            [0, 1].map(|end| mean(made.iter().filter_map(|test| Some(test.reachable?[end]))));
        println!(
            "| {name} | {target} | {} | {} | {:.3} | {:.2} | {easiest:.2} to {hardest:.2} |",
            passages.len(),
            passages.len() - made.len(),
            made.iter().filter(|test| test.reached == Some(true)).count() as f64
                / passages.len() as f64,
            share(made.iter().flat_map(|test| test.exercise.blanks()).map(is_halved)),
        );
    }
    Ok(())
}
