//! Trains and scores the compressor.

use anyhow::Result;
use edu_lm::WordVectors;
use edu_summarize::scores::token_f1;
use edu_summarize::{Compressor, CompressorOptions, CompressorTrainer, CrfCompressor};
use edu_text_core::Document;
use edu_text_core::model::Card;

use super::pairs::{self, Pair};
use crate::data::{self, Data};
use crate::metrics::mean;

/// The first pairs of `google.train` are never trained on. Settings are chosen on them.
const HELD_OUT: usize = 1000;
/// The units in each direction of each layer.
const HIDDEN: usize = 64;
/// The marginal above which a token is kept, as in the library.
const THRESHOLD: f32 = 0.4;
/// A sentence with one of these is not plain.
const QUALIFIERS: &str = "not t cannot no never none nobody nothing neither nor without few hardly \
    may might could would should allegedly reportedly apparently alleged possibly probably perhaps \
    likely suspected believe believes believed claim claims claimed if unless whether until";

fn fit<'p>(
    pairs: impl IntoIterator<Item = &'p Pair>,
    start: Option<&CrfCompressor>,
    epochs: usize,
) -> Result<CrfCompressor> {
    let vectors = Some(WordVectors::english());
    let options =
        CompressorOptions { start, vectors, epochs, hidden: HIDDEN, ..Default::default() };
    let mut trainer = CompressorTrainer::new(options)?;
    for pair in pairs {
        trainer.add_ranges(&pair.text, &pair.kept())?;
    }
    let mut tenths = 0;
    Ok(trainer.train(&Card::default(), |done| {
        if (10.0 * done) as usize > tenths {
            tenths += 1;
            eprint!("{tenths}0%{}", if tenths < 9 { " " } else { "\n" });
        }
    })?)
}

pub fn train(data: &Data) -> Result<()> {
    let (lower, cased) =
        (pairs::read(data, "google-lower.train")?, pairs::read(data, "google.train")?);
    let (held_out, cased) = cased.split_at(HELD_OUT.min(cased.len() / 2));
    let general = fit(lower.iter().chain(cased), None, 2)?;
    // The cased pairs are few, but their text and labels are undamaged.
    write(&fit(cased, Some(&general), 6)?, held_out)
}

fn write(model: &CrfCompressor, held_out: &[Pair]) -> Result<()> {
    let sources = [
        (
            "Google's sentence-compression corpus (Filippova and Altun 2013)",
            "Published with no licence and no restriction, \"AS IS\"",
        ),
        ("Word vectors distilled from all-MiniLM-L6-v2, as first weights", "Apache-2.0"),
    ];
    let mut card = data::card("Sentence compressor", "compressor", &sources);
    card.scores.insert("held-out token F1".into(), unconstrained(model, held_out)?);
    data::write_model("edu-summarize-compressor", "compressor", &model.file().with_card(&card))
}

/// The mean F1 of the model's own choices, on the data set's tokens.
fn unconstrained(model: &CrfCompressor, pairs: &[Pair]) -> Result<f64> {
    let mut scores = Vec::new();
    for pair in pairs {
        let document = Document::new(&pair.text)?;
        let (tagged, mut kept) = (document.tag(), Vec::new());
        for parse in (0..document.sentences().len()).filter_map(|sentence| tagged.parse(sentence)) {
            let tokens = parse.tokens().zip(model.keep_probabilities(&tagged, &parse));
            let chosen = tokens.filter(|&(_, probability)| probability > THRESHOLD);
            kept.extend(chosen.map(|(token, _)| tagged.tokens()[token].range()));
        }
        scores.push(token_f1(&pair.labels(&kept), &pair.keep).f1);
    }
    Ok(mean(scores))
}

fn constrained<'p>(pairs: impl Iterator<Item = &'p Pair>) -> Result<(usize, f64)> {
    let mut scores = Vec::new();
    for pair in pairs {
        let kept = edu_summarize::compress(&pair.text)?.kept;
        scores.push(token_f1(&pair.labels(&kept), &pair.keep).f1);
    }
    Ok((scores.len(), mean(scores)))
}

pub fn evaluate(data: &Data) -> Result<()> {
    let (train, dev) = (pairs::read(data, "google.train")?, pairs::read(data, "google.dev")?);
    let is_plain = |pair: &&Pair| {
        let mut words = pair.text.split(|c: char| !c.is_alphabetic());
        !words.any(|word| QUALIFIERS.split(' ').any(|listed| listed.eq_ignore_ascii_case(word)))
    };
    let small = fit(&train[HELD_OUT..][..1000], None, 10)?;
    println!("| `google`, from raw text | Sentences | Mean token F1 |\n|---|---|---|");
    for (name, (count, score)) in [
        ("The model alone", (dev.len(), unconstrained(CrfCompressor::english(), &dev)?)),
        ("The same, trained on 1,000 pairs", (dev.len(), unconstrained(&small, &dev)?)),
        ("With the rules", constrained(dev.iter())?),
        ("With the rules, on plain sentences", constrained(dev.iter().filter(is_plain))?),
    ] {
        println!("| {name} | {count} | {score:.3} |");
    }
    Ok(())
}
