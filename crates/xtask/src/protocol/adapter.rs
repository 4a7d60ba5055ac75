//! Trains the adapter that reads short answers.

use std::collections::BTreeSet;

use anyhow::Result;
use edu_lm::{AdapterOptions, Step};
use edu_protocol::{AnswerAdapter, AnswerAdapterTrainer, AnswerKind, Question};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::marked::{Group, SEMEVAL, Set, WRITTEN};
use crate::data::{Data, card, write_model};

/// The most answers to one question of SciEntsBank, and of Beetle.
const MOST_ANSWERS: [usize; 2] = [36, 45];
/// The share of the model-written questions that are seen a third time, with no question.
const UNASKED: f64 = 0.5;
/// Steps between reports, each of which saves the adapter as it stands.
const REPORT_STEPS: usize = 50;

pub fn train(data: &Data) -> Result<()> {
    let options =
        AdapterOptions { epochs: 1, batch_size: 8, learning_rate: 5e-4, ..Default::default() };
    let (mut trainer, mut random) =
        (AnswerAdapterTrainer::new(options)?, ChaCha8Rng::seed_from_u64(0));
    let [science, beetle, written] = Set::all(data)?;
    for (set, most) in [science, beetle].into_iter().zip(MOST_ANSWERS) {
        for mut group in set.taught {
            let (question, mut seen) = (group.prepare()?, BTreeSet::new());
            group.answers.retain(|answer| seen.insert(answer.response.to_lowercase()));
            group.answers.shuffle(&mut random);
            for answer in group.answers.iter().take(most) {
                trainer.add(&question, &answer.response, answer.kinds)?;
            }
        }
    }
    for group in &written.taught {
        add_variants(&mut trainer, group, &mut random)?;
    }
    println!("Training on {} pieces.", trainer.pieces());

    let card = card("English answer adapter", "answer-adapter", &[SEMEVAL, WRITTEN]);
    let (folder, mut loss) = (tempfile::tempdir()?, 0.0);
    let checkpoint = folder.path().join("answer-adapter.model");
    let save = |step: &Step<'_>| {
        let adapter = AnswerAdapter::new(&step.adapter(&card)?)?;
        anyhow::Ok(std::fs::write(&checkpoint, adapter.file().as_bytes())?)
    };
    let adapter = trainer.train(&card, |step| {
        loss += step.loss / REPORT_STEPS as f32;
        if step.done % REPORT_STEPS == 0 {
            let saved = save(&step)
                .map_or_else(|error| error.to_string(), |()| checkpoint.display().to_string());
            println!(
                "Step {} of {}: loss {:.3} ({saved})",
                step.done,
                step.total,
                std::mem::take(&mut loss)
            );
        }
    })?;
    write_model("edu-protocol-english", "answer-adapter", adapter.file())
}

/// Adds a model-written question as it is, and with a right answer in place of its reference.
fn add_variants(
    trainer: &mut AnswerAdapterTrainer,
    group: &Group,
    random: &mut ChaCha8Rng,
) -> Result<()> {
    let reference = &group.references[0];
    let right = group.answers.iter().filter(|answer| answer.kinds == [AnswerKind::Right]);
    // One that is much longer says more than the question asks.
    let whole = reference.len() * 2 / 3..=reference.len() * 3 / 2 + 8;
    let others: Vec<_> =
        right.map(|it| &it.response).filter(|it| whole.contains(&it.len())).collect();
    let other = others.choose(random).copied().unwrap_or(reference);

    let mut variants = vec![(group.question.as_str(), reference), (&group.question, other)];
    variants.extend(random.random_bool(UNASKED).then_some(("", reference)));
    for (asked, wanted) in variants {
        let question = Question::new(asked, &[wanted])?;
        for answer in &group.answers {
            let response = if answer.response == *wanted { reference } else { &answer.response };
            trainer.add(&question, response, answer.kinds)?;
        }
    }
    Ok(())
}
