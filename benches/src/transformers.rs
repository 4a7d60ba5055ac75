//! Transformers of both kinds, on sentences of about ten words.

use anyhow::Result;
use edu_text::Document;
use edu_text::lm::{Embeddings, Gap, GapModel, Transformer};

use crate::data::{self, Texts};
use crate::table::{Table, time};
use crate::timer::{Side, once, race};
use crate::{large, peers};

fn sentences() -> Result<Texts> {
    let all = data::documents("cloze/peelle.dev")?;
    Ok(data::shuffled(all.iter().take(large(200)).map(String::as_str)))
}

fn work(model: &Transformer, texts: &[&str]) -> Result<()> {
    match model {
        Transformer::Encoder(encoder) => drop(encoder.text_vectors(texts)?),
        Transformer::Masked(model) => {
            let text = texts.join("\n\n");
            let document = Document::new(&text)?;
            let ends = document.sentences().iter().map(|it| &document.words()[it.words().end - 1]);
            model.predict(&document, &Vec::from_iter(ends.map(|it| Gap::new(it.range()))), 10)?;
        }
    }
    Ok(())
}

pub fn table() -> Table {
    let header =
        format!("Model | Loading | One sentence a call | Each of {} in a call", large(200));
    let mut table = Table::new(header);
    for (row, name) in [
        ("DistilBERT, top ten fillers", "distilbert/distilbert-base-uncased"),
        ("MiniLM", "sentence-transformers/all-MiniLM-L6-v2"),
    ] {
        table.add(row, move || {
            // The first load may be a download.
            let load = || Ok(Transformer::load(name, |_| {})?);
            let (mut model, loading) = load().and_then(|_| once(load))?;
            if let Transformer::Masked(model) = &mut model {
                model.set_context_words(0);
            }
            let (model, texts) = (&*Box::leak(Box::new(model)), sentences()?);
            let alone = Side::prepared(texts, Ok, |text| work(model, &[text])).whole();
            let passes = race(vec![alone, Side::repeated(|| work(model, texts))], 5.0)?;
            let together = passes.get(1).map(|pass| time(pass.seconds / texts.len() as f64));
            Ok(vec![[time(loading), passes[0].cell(), together.unwrap_or_default()].join(" | ")])
        });
    }
    table.add("MiniLM in ONNX Runtime", || {
        Ok(vec![format!("| {} |", peers::minilm(sentences()?)?.whole().time(5.0)?.cell())])
    });
    table
}
