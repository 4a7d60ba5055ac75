//! Training, saving and loading of models.

mod arpa;
mod context;
#[path = "../contract/mod.rs"]
mod contract;
mod damage;
mod lsa;
mod ngrams;

use edu_lm::{BackoffModel, NgramOptions, NgramTrainer};
use edu_text_core::Document;
use proptest::test_runner::{Config, RngSeed};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A word for each number, made of letters.
fn word(number: usize) -> String {
    number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect()
}

/// Sentences in which a few words are common, and each word favours one after it.
fn random_sentences(count: usize, words: usize, seed: u64) -> Vec<Vec<String>> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut last = 0;
    let mut next = |random: &mut ChaCha8Rng| {
        let fresh = (random.random::<f64>().powi(3) * words as f64) as usize;
        last = if random.random_bool(0.4) { (last * 7 + 1) % words } else { fresh };
        word(last)
    };
    (0..count)
        .map(|_| (0..random.random_range(1..9)).map(|_| next(&mut random)).collect())
        .collect()
}

fn train(sentences: &[Vec<String>], options: NgramOptions) -> BackoffModel {
    let mut trainer = NgramTrainer::new(options).expect("the options are sound");
    for sentence in sentences {
        trainer.add_tokens(sentence.iter().map(String::as_str)).expect("the corpus is small");
    }
    trainer.train().expect("there are words")
}

fn of_order(order: usize) -> NgramOptions {
    NgramOptions { order, ..NgramOptions::default() }
}

fn corpus() -> Document<'static> {
    Document::new(contract::CORPUS).expect("the text is short")
}

fn train_on_corpus() -> BackoffModel {
    let mut trainer = NgramTrainer::new(of_order(3)).expect("the options are sound");
    trainer.add(&corpus()).expect("the corpus is small");
    trainer.train().expect("there are words")
}

fn arpa_text(model: &BackoffModel) -> String {
    let mut bytes = Vec::new();
    model.write_arpa(&mut bytes).expect("a vector takes any bytes");
    String::from_utf8(bytes).expect("ARPA is text")
}
