//! The embedded models, on small inputs and large ones.

use anyhow::Result;
use edu_lm::{ContextModel, Embeddings, Gap, GapModel, NgramModel, WordVectors};
use edu_text_core::Document;
use serde_json::{Map, Value};

use crate::timed;

pub fn run(texts: &[String]) -> Result<Value> {
    let mut report = Map::new();
    let (sentence, gap) = (Document::new("She drank a cup of tea.")?, [Gap::new(19..22)]);
    let (_, seconds) = timed(1, || Ok(ContextModel::english().predict(&sentence, &gap, 10)?))?;
    report.insert("first gap in a process".into(), seconds.into());

    let whole = texts.join("\n\n");
    let models: [(&str, &dyn GapModel); 2] =
        [("n-grams", NgramModel::english()), ("context", ContextModel::english())];
    for (size, bytes) in [("20 kB", 20_000), ("2 MB", 2_000_000)] {
        let document = Document::new(&whole[..whole.floor_char_boundary(bytes)])?;
        let words = document.words().iter().step_by(document.words().len() / 2000 + 1);
        let gaps: Vec<_> = words
            .map(|word| Gap::new(word.range()).with_options(["the", "river", "ran", "cold"]))
            .collect();
        for (name, model) in models {
            let (_, top) = timed(2, || Ok(model.predict(&document, &gaps, 100)?))?;
            let (_, options) = timed(2, || Ok(model.compare(&document, &gaps)?))?;
            for (task, seconds) in [("top 100", top), ("four options", options)] {
                report.insert(
                    format!("{name}, {task}, a gap in {size}"),
                    (seconds / gaps.len() as f64).into(),
                );
            }
        }
        let (_, seconds) = timed(3, || Ok(WordVectors::english().text_vector(document.text())?))?;
        report.insert(
            format!("text vector, a word in {size}"),
            (seconds / document.words().len() as f64).into(),
        );
    }
    let (_, seconds) = timed(20, || Ok(WordVectors::english().text_vector(sentence.text())?))?;
    report.insert("text vector of six words".into(), seconds.into());
    let (_, seconds) = timed(20, || Ok(WordVectors::english().neighbours("violin", 10)?))?;
    report.insert("ten neighbours".into(), seconds.into());
    Ok(report.into())
}
