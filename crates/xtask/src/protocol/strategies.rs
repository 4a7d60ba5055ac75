//! Fits and scores the weights and cut points of reading strategies.

use std::sync::Arc;

use anyhow::{Context, Result};
use edu_lm::{Embeddings, LsaOptions, LsaTrainer};
use edu_protocol::{
    Assessment, CutPoints, Levels, MatcherKind, Method, Split, Strategy, StrategyTrainer,
};
use edu_text_core::Document;
use edu_text_core::model::Card;
use edu_text_core::support::statistics::{pearson, quadratic_kappa};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use super::coded::{self, Coded, calibration};
use crate::data::{Data, card, write_model};
use crate::lm::corpus::Row;

const THINK_ALOUD: (&str, &str) = (
    "Responses to twelve texts, model-written and model-labelled for this project",
    "MIT OR Apache-2.0",
);

/// One response in so many is taken to be wholly on another subject.
const OFF_TOPIC_EVERY: usize = 17;
/// A default score estimates half of a code, so each of its cuts is kept near where that rounds.
const CUT_RANGES: [[f32; 2]; 2] = [[0.3, 0.45], [0.55, 0.8]];
/// The least cuts of elaboration. An unrelated sentence passes them about once in 25 times.
const LEAST_ELABORATION: [f32; 2] = [0.5, 0.65];
/// The longest sentence that is taken from the corpus.
const SENTENCE_BYTES: usize = 120;
/// The corpus shards that the LSA space is made of, each of about four million words.
const LSA_SHARDS: usize = 1;

impl Coded {
    fn assess(&self, method: &Method) -> Result<Assessment> {
        let Self { text, target, response, .. } = self;
        Ok(match method.matcher {
            Some(_) => method.rsat(text, text.benchmarks(*target)?)?.assess(response)?,
            None => text.assess(*target, response)?,
        })
    }

    fn with(&self, response: String, codes: [u8; 4]) -> Self {
        Self { response, codes, text: self.text.clone(), ..*self }
    }
}

/// The training responses; again with a second sentence, unrelated or true; and some sentences on other subjects.
fn with_unrelated(data: &Data) -> Result<Vec<Coded>> {
    let (mut rows, mut random) = (coded::train()?, ChaCha8Rng::seed_from_u64(0));
    let corpus: Vec<Row> =
        data.rows(data.corpus_shards()?.first().context("there is no corpus")?)?;
    let openings = corpus.iter().filter_map(|row| row.text.split_inclusive('.').next());
    let openings: Vec<_> = openings.filter(|it| it.len() < SENTENCE_BYTES).collect();
    let (asides, mut added) = (Vec::from_iter(include_str!("asides.txt").lines()), Vec::new());
    for (at, row) in rows.iter().enumerate() {
        let other = rows.iter().filter(|other| other.group != row.group).choose(&mut random);
        let sentence = match at % 5 {
            0 => other.and_then(|other| other.text.sentences().nth(at % 9)),
            1 => other.map(|other| other.response.as_str()),
            2 => asides.choose(&mut random).copied(),
            _ => openings.choose(&mut random).copied(),
        };
        let sentence = sentence.unwrap_or_default();
        added.extend((at % OFF_TOPIC_EVERY == 0).then(|| row.with(sentence.into(), [0; 4])));
        if row.codes[Strategy::Elaboration as usize] > 0 {
            continue;
        }
        // Some readers type no full stops and no capitals.
        let padded = match at % 3 {
            0 => format!("{} {sentence}", row.response).to_lowercase(),
            _ => format!("{}. {sentence}", row.response),
        };
        added.push(row.with(padded, row.codes));
        let is_fellow = |it: &&Coded| (it.group, it.target) == (row.group, row.target);
        let fellows = rows.iter().filter(is_fellow).filter(|it| it.codes != [0; 4]);
        if let Some(second) = fellows.choose(&mut random).filter(|_| at % 2 == 1) {
            let codes = std::array::from_fn(|at| second.codes[at].max(row.codes[at]));
            added.push(row.with(format!("{}. {}", row.response, second.response), codes));
        }
    }
    rows.extend(added);
    Ok(rows)
}

pub fn train_weights(data: &Data) -> Result<()> {
    let mut trainer = StrategyTrainer::default();
    for Coded { text, target, response, codes, .. } in with_unrelated(data)? {
        trainer.add(&text, target, &response, codes)?;
    }
    let model = trainer.train(&card("English strategy weights", "strategies", &[THINK_ALOUD]))?;
    write_model("edu-protocol-english", "strategies", model.file())
}

pub fn train_levels(data: &Data) -> Result<()> {
    let (plain, padded, mut fitted) = (coded::train()?, with_unrelated(data)?, Vec::new());
    let kinds = [MatcherKind::Words, MatcherKind::Vectors, MatcherKind::Combined];
    for matcher in [None].into_iter().chain(kinds.map(Some)) {
        let method = Method { matcher, ..Method::default() };
        // A matcher has no measure of relevance for the unrelated sentences to set.
        let rows = if matcher.is_some() { &plain } else { &padded };
        let calibration = calibration(rows, |row| row.assess(&method))?;
        let cuts = calibration.fit(&CutPoints::default())?;
        let [paraphrase, local, distal, elaboration] = Strategy::ALL.map(|it| cuts.of(it));
        let cuts = match matcher {
            // Later sentences say nothing of elaboration. A teacher's benchmark is like a sentence.
            Some(_) => [paraphrase, local, distal, local],
            None => {
                let raised = [0, 1].map(|at| elaboration[at].max(LEAST_ELABORATION[at]));
                let kept = |pair: [f32; 2]| {
                    [0, 1].map(|at| pair[at].clamp(CUT_RANGES[at][0], CUT_RANGES[at][1]))
                };
                [kept(paraphrase), kept(local), kept(distal), raised]
            }
        };
        fitted.push((method.name(), CutPoints::new(cuts)?));
    }
    let named: Vec<_> = fitted.iter().map(|(name, cuts)| (name.as_str(), *cuts)).collect();
    let levels = Levels::new(&named, &card("Default levels", "protocol", &[THINK_ALOUD]));
    write_model("edu-protocol-english", "levels", levels.file())
}

pub fn evaluate(data: &Data) -> Result<()> {
    let rows = coded::dev(data)?;
    println!(
        "Model-written and model-labelled: Pearson of scores (kappa of the embedded levels)\n"
    );
    println!("| Method | Paraphrase | Local | Distal | Elaboration |\n|---|---|---|---|---|");
    for (matcher, reduction) in [
        (None, None),
        (Some(MatcherKind::Words), None),
        (Some(MatcherKind::Vectors), None),
        (Some(MatcherKind::Combined), Some("projection".parse()?)),
    ] {
        let method = Method { matcher, reductions: Vec::from_iter(reduction), embeddings: None };
        let found = rows.iter().map(|row| row.assess(&method)).collect::<Result<Vec<_>>>()?;
        print!("| `{}` |", method.name());
        for strategy in Strategy::ALL {
            let codes: Vec<_> =
                rows.iter().map(|row| row.codes[strategy as usize].into()).collect();
            let (scores, levels): (Vec<_>, Vec<_>) = found
                .iter()
                .map(|it| (f64::from(it[strategy].score), f64::from(it[strategy].level)))
                .unzip();
            print!(" {:.3} ({:.2}) |", pearson(&scores, &codes), quadratic_kappa(&levels, &codes));
        }
        println!();
    }
    Ok(())
}

/// The paper's table for the local bridge, in an LSA space and in the embedded vectors.
pub fn evaluate_reductions(data: &Data) -> Result<()> {
    let rows = coded::dev(data)?;
    let table = |embeddings| Method { embeddings, ..Method::default() }.table();
    println!("Local bridges, model-labelled, with levels fitted to the other text\n");
    println!(
        "| Benchmark | LSA: R | % | d′ | Embedded vectors: R | % | d′ |\n|---|---|---|---|---|---|---|"
    );
    for ((name, lsa), (_, embedded)) in table(Some(lsa_space(data)?)).into_iter().zip(table(None)) {
        if lsa.matcher != Some(MatcherKind::Vectors) {
            continue;
        }
        print!("| {name} |");
        for method in [lsa, embedded] {
            let report = calibration(&rows, |row| row.assess(&method))?.report(
                Strategy::LocalBridge,
                Split::Groups,
                0,
            )?;
            let d_prime = report.presence.d_prime[0].unwrap_or(f64::NAN);
            print!(" {:.3} | {:.1} | {d_prime:.2} |", report.test.correlation, report.test.percent);
        }
        println!();
    }
    Ok(())
}

fn lsa_space(data: &Data) -> Result<Arc<dyn Embeddings>> {
    let mut trainer = LsaTrainer::new(LsaOptions { max_words: 20_000, ..LsaOptions::default() })?;
    for shard in data.corpus_shards()?.iter().take(LSA_SHARDS) {
        for row in data.rows::<Row>(shard)?.iter().filter(|row| row.genre != "sentences") {
            trainer.add(&Document::new(&row.text)?);
        }
    }
    Ok(Arc::new(trainer.train(&Card::named("LSA"))?))
}
