//! Models that users trained with format version 1 give the grades that they gave, though the
//! embedded vocabulary's ages are not those of their training.
//!
//! The models in `stored/` were trained by the command of that time, on model-labelled passages.
//! `grades-1.json` is what it gave the texts of `cases/levels.jsonl`. Never rewrite them.

use std::collections::HashMap;
use std::error::Error;

use edu_readability::{
    AcquisitionModel, Document, Formulas, GradeModel, ReadabilityModel, assess_with,
};
use edu_text_core::model::Card;
use edu_text_core::{English, Vocabulary, VocabularyBuilder, WordFacts};

fn stored(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/stored/{name}")).expect("the file is there")
}

fn check(name: &str, model: &dyn ReadabilityModel) {
    let then: HashMap<String, Vec<f64>> =
        serde_json::from_slice(&stored("grades-1.json")).expect("the file is JSON");
    let cases = include_str!("cases/levels.jsonl").lines();
    assert_eq!(cases.clone().count(), then[name].len());
    let changes: Vec<f64> = (cases.zip(&then[name]))
        .map(|(case, then)| {
            let case: serde_json::Value = serde_json::from_str(case).expect("the line is JSON");
            let document = Document::new(case["text"].as_str().unwrap_or_default());
            let now = assess_with(&document.expect("the text is short"), model);
            (now.expect("the text is English").grade - then).abs()
        })
        .collect();
    let mean = changes.iter().sum::<f64>() / changes.len() as f64;
    assert!(mean < 0.01 && changes.iter().all(|&change| change < 0.1), "{mean}: {changes:.2?}");
}

#[test]
fn a_grade_model_gives_the_grades_that_it_gave() {
    check("grade-1.model", &GradeModel::from_bytes(stored("grade-1.model")).unwrap());
}

#[test]
fn an_acquisition_model_gives_the_grades_that_it_gave() {
    let model = AcquisitionModel::from_bytes(stored("acquisition-1.model")).unwrap();
    check("acquisition-1.model", &model);
}

#[test]
fn an_age_that_the_user_gave_a_word_still_counts() {
    let mut builder = VocabularyBuilder::new();
    let facts = Vocabulary::english().get("tractor").unwrap().facts();
    builder.insert("tractor", WordFacts { age_of_acquisition: Some(14.0), ..facts }).unwrap();
    let own = English::new().with_vocabulary(builder.build(&Card::default()));
    let model = GradeModel::from_bytes(stored("grade-1.model")).unwrap();
    let grade = |language| {
        assess_with(&Document::with_language("tractor", language).unwrap(), &model).unwrap().grade
    };
    assert!(grade(&own) > grade(English::embedded()) + 5.0);
}

#[test]
fn scores_that_were_stored_without_the_new_dale_chall_gain_it() -> Result<(), Box<dyn Error>> {
    for text in
        ["The dog ran to me. We had fun.", "Volcanic ash fertilises the soil. Crops thrive."]
    {
        let now = edu_readability::formulas(text)?;
        let mut stored: HashMap<String, f64> = serde_json::from_value(serde_json::to_value(now)?)?;
        stored.remove("new_dale_chall");
        let opened: Formulas = serde_json::from_value(serde_json::to_value(&stored)?)?;
        assert!((opened.new_dale_chall - now.new_dale_chall).abs() < 1e-9, "{text}");

        stored.remove("smog");
        assert!(serde_json::from_value::<Formulas>(serde_json::to_value(&stored)?).is_err());
    }
    Ok(())
}
