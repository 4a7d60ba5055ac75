//! A transformer of either kind, on single sentences.

use std::path::Path;

use anyhow::Result;
use edu_lm::{Embeddings, Gap, GapModel, Transformer};
use edu_text_core::Document;
use serde_json::{Value, json};

use crate::timed;

pub fn run(model: &Path, texts: &[String]) -> Result<Value> {
    let texts: Vec<&str> = texts.iter().take(200).map(String::as_str).collect();
    let (mut model, loading) = timed(1, || Ok(Transformer::load(model, |_| {})?))?;
    if let Transformer::Masked(model) = &mut model {
        model.set_context_words(0);
    }
    let process = |texts: &[&str]| {
        match &model {
            Transformer::Encoder(encoder) => drop(encoder.text_vectors(texts)?),
            Transformer::Masked(model) => {
                let text = texts.join("\n\n");
                let document = Document::new(&text)?;
                let last_words =
                    document.sentences().iter().map(|s| &document.words()[s.words().end - 1]);
                let gaps: Vec<_> = last_words.map(|word| Gap::new(word.range())).collect();
                model.predict(&document, &gaps, 10)?;
            }
        }
        Ok(())
    };
    let ((), alone) = timed(2, || texts.chunks(1).try_for_each(process))?;
    let ((), together) = timed(2, || process(&texts))?;
    let count = texts.len() as f64;
    Ok(json!({ "load": loading, "alone": alone / count, "together": together / count }))
}
