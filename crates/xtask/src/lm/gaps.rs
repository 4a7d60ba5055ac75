//! Trains and scores the n-gram model and the context weights.

use anyhow::Result;
use edu_lm::{ContextModel, ContextTrainer, GapModel, NgramModel, NgramOptions, NgramTrainer};
use edu_text_core::Document;
use edu_text_core::model::Card;

use super::cloze::{answer_scores, author_scores};
use super::corpus::{Row, for_each_row};
use super::vectors::{MINILM, read_vectors};
use super::{Scores, print_scores};
use crate::data::{Data, card, write_model};
use crate::vocabulary::CORPUS;

const OPTIONS: NgramOptions =
    NgramOptions { order: 4, max_words: 30_000, max_bytes: Some(9_900_000) };

/// One document in this many is kept from the n-grams while the context weights are fitted.
const HELD_OUT: usize = 16;

/// The share of a held-out document's words that become gaps, for each unit of its weight.
const GAP_SHARE: f32 = 0.1;

pub fn train_gaps(data: &Data) -> Result<()> {
    let (vectors, mut held_out, mut number) = (read_vectors()?, Vec::new(), 0);
    let partial = train_ngrams(data, |row| {
        number += 1;
        if number % HELD_OUT != 0 {
            return Some(row);
        }
        held_out.push(row);
        None
    })?;
    let mut trainer = ContextTrainer::new(partial, vectors.clone(), 0);
    for row in &held_out {
        for text in row.texts() {
            trainer.add(&Document::new(text)?, GAP_SHARE * f32::from(row.weight()));
        }
    }
    let (weights, ngrams) = (trainer.train(&Card::default())?, train_ngrams(data, Some)?);

    let card_of = |name, sources: &[_], model: &dyn GapModel| -> Result<Card> {
        Ok(Card { scores: scores(data, model)?, ..card(name, "gaps", sources) })
    };
    let card = card_of("English 4-grams", &[CORPUS], &ngrams)?;
    write_model("edu-lm-ngrams", "ngrams", &ngrams.file().with_card(&card))?;
    let model = ContextModel::new(ngrams, vectors, weights.clone())?;
    let card = card_of("English context weights", &[CORPUS, MINILM], &model)?;
    write_model("edu-lm-context", "context", &weights.file().with_card(&card))
}

fn train_ngrams(data: &Data, mut admit: impl FnMut(Row) -> Option<Row>) -> Result<NgramModel> {
    let mut trainer = NgramTrainer::new(OPTIONS)?;
    for_each_row(data, |row| match admit(row) {
        Some(row) => Ok(trainer.add_weighted(&Document::new(&row.text)?, row.weight())?),
        None => Ok(()),
    })?;
    Ok(trainer.train()?.pack(&Card::default()))
}

pub fn evaluate_gaps(data: &Data) -> Result<()> {
    print_scores("N-grams alone", &scores(data, NgramModel::english())?);
    print_scores("With context", &scores(data, ContextModel::english())?);
    Ok(())
}

fn scores(data: &Data, model: &dyn GapModel) -> Result<Scores> {
    Ok(answer_scores(data, model)?.into_iter().chain(author_scores(data, model)?).collect())
}
