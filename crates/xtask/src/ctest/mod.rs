//! Trains and scores the C-test model.

mod learners;
mod prediction;
mod reach;

use anyhow::Result;
use edu_ctest::{Observation, Placement, Predictor, PredictorTrainer};
use edu_text_core::model::Card;
use serde::Deserialize;

use crate::data::{Data, card, write_model};
use crate::vocabulary::CORPUS;

const SOURCES: [(&str, &str); 4] = [
    ("User study of Lee, Schwan and Meyer 2019, UKP Lab, TU Darmstadt", "CC BY 4.0"),
    ("User study of Lee, Pfetsch and Gurevych 2024, UKP Lab, TU Darmstadt", "CC BY 4.0"),
    ("wordfreq, Robyn Speer", "CC BY-SA 4.0"),
    CORPUS,
];

/// A test that people took.
#[derive(Deserialize)]
struct Taken {
    study: String,
    passage: String,
    strategy: String,
    language: String,
    text: String,
    gaps: Vec<Observation>,
    responses: Vec<Response>,
}

#[derive(Deserialize)]
struct Response {
    taker: String,
    answers: Vec<String>,
    correct: Vec<bool>,
}

impl Taken {
    fn placements(&self) -> Vec<Placement> {
        self.gaps.iter().map(|gap| gap.placement.clone()).collect()
    }
}

fn fit<'t>(
    mut trainer: PredictorTrainer,
    tests: impl IntoIterator<Item = &'t Taken>,
    card: &Card,
) -> Result<Predictor> {
    tests.into_iter().try_for_each(|test| trainer.add(&test.text, &test.gaps, &test.study))?;
    Ok(trainer.train(card)?)
}

pub fn train(data: &Data) -> Result<()> {
    let (tests, trainer) =
        (data.rows::<Taken>("ctest/studies.train")?, PredictorTrainer::english());
    let held_out = prediction::leaving_one_passage_out(&trainer, &tests)?;
    let scores = prediction::scores(&tests, &held_out);
    let model =
        fit(trainer, &tests, &Card { scores, ..card("English C-test gaps", "ctest", &SOURCES) })?;
    println!("{model:?}");
    write_model("edu-ctest-english", "difficulty", model.file())
}

pub fn evaluate(data: &Data) -> Result<()> {
    let tests: Vec<Taken> = data.rows("ctest/studies.train")?;
    let held_out = prediction::evaluate(data, &tests)?;
    learners::evaluate(data, &tests, &held_out)?;
    reach::evaluate(data, &tests)
}
