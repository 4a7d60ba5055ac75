use edu_lm::{Error, Gap, NgramModel, NgramOptions, NgramTrainer};
use edu_text_core::Document;
use edu_text_core::model::Card;
use proptest::prelude::*;

use crate::arpa::Reference;
use crate::contract::{check_gap_model, gap_at, predict};
use crate::{arpa_text, of_order, random_sentences, seeded, train, train_on_corpus, word};

fn score(model: &NgramModel, words: &[String]) -> f32 {
    model.log_probability(words.iter().map(String::as_str))
}

/// Checks the fillers at one place against those from scoring the sentence with every word.
fn check_against_brute_force(model: &NgramModel, words: &[String], place: usize, k: usize) {
    let with = |filler: &str| {
        let mut filled = words.to_vec();
        filled[place] = filler.into();
        f64::from(score(model, &filled)).exp()
    };
    let mut all: Vec<f64> =
        model.tokens().filter(|token| !token.starts_with('<')).map(with).collect();
    all.sort_by(|a, b| b.total_cmp(a));
    let total = all.iter().sum::<f64>() + with("<unk>");
    let entropy: f64 =
        all.iter().chain([&with("<unk>")]).map(|p| -p / total * (p / total).log2()).sum();

    let start: usize = words[..place].iter().map(|word| word.len() + 1).sum();
    let found = predict(model, &words.join(" "), &[Gap::new(start..start + words[place].len())], k)
        .remove(0);
    assert_eq!(found.fillers.len(), k.min(all.len()));
    for (filler, expected) in found.fillers.iter().zip(all) {
        assert!((f64::from(filler.p) * total / expected - 1.0).abs() < 1e-3, "{filler:?}");
        assert!((with(&filler.word) / expected - 1.0).abs() < 1e-3, "{filler:?}");
    }
    assert!((f64::from(found.entropy) - entropy).abs() < 1e-3);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_top_fillers_are_those_of_brute_force(order in 1..=6_usize, seed: u64, k in 1..90_usize) {
        let sentences = random_sentences(300, 80, seed);
        let model = train(&sentences[2..], NgramOptions { max_words: 70, ..of_order(order) }).pack(&Card::default());
        for words in &sentences[..4] {
            (0..words.len()).for_each(|place| check_against_brute_force(&model, words, place, k));
        }
    }

    #[test]
    fn every_context_has_a_distribution_and_packing_keeps_it(order in 1..=5_usize, seed: u64, is_pruned: bool) {
        let sentences = random_sentences(300, 25, seed);
        let max_bytes = is_pruned.then_some(1300 * order + 1200);
        let model = train(&sentences[10..], NgramOptions { max_bytes, ..of_order(order) });
        let (reference, packed) = (Reference::new(&arpa_text(&model)), model.pack(&Card::default()));
        for words in &sentences[..20] {
            let context = [&["<s>".into()], &words[..]].concat();
            let probability = |token: &str| 10_f32.powf(reference.conditional(&[&context[..], &[token.into()]].concat()));
            let total: f32 = packed.tokens().filter(|&token| token != "<s>").map(probability).sum();
            prop_assert!((total - 1.0).abs() < 1e-4, "{total}");
            prop_assert!((score(&packed, words) - reference.sentence(words)).abs() < 0.2);
        }
    }
}

#[test]
fn sentences_score_the_same_together_as_alone() {
    let sentences = random_sentences(1000, 40, 0);
    let model = train(&sentences[500..], of_order(4)).pack(&Card::default());
    let together =
        model.log_probabilities(sentences.iter().map(|words| words.iter().map(String::as_str)));
    assert_eq!(together.len(), sentences.len());
    assert!(
        sentences
            .iter()
            .zip(together)
            .all(|(words, found)| (score(&model, words) - found).abs() < 1e-3)
    );
}

#[test]
fn a_trained_model_keeps_the_contract() {
    let saved = train_on_corpus().pack(&Card::default()).file().as_bytes().to_vec();
    check_gap_model(&NgramModel::from_bytes(saved).unwrap(), false);
}

#[test]
fn the_probabilities_are_kneser_neys() {
    let sentences =
        [["a", "b"], ["a", "b"], ["b", "b"]].map(|words| words.map(String::from).to_vec());
    let reference = Reference::new(&arpa_text(&train(&sentences, of_order(2))));
    // So few counts get the discounts 0.5, 1 and 1.5. The words follow 1 (a), 3 (b) and 1 (</s>)
    // others, which frees 2.5 of 5 for four tokens. After "a" comes "b", twice.
    let unigram = (3.0 - 1.5) / 5.0 + 2.5 / 5.0 / 4.0;
    let bigram = (2.0 - 1.0) / 2.0 + 1.0 / 2.0 * unigram;
    assert!((10_f32.powf(reference.conditional(&sentences[0])) - bigram).abs() < 1e-6);
}

#[test]
fn a_larger_budget_is_filled_and_predicts_better() {
    let sentences = random_sentences(3000, 200, 0);
    let likelihoods = [10_000, 12_000, 16_000].map(|budget| {
        let model =
            train(&sentences[300..], NgramOptions { max_bytes: Some(budget), ..of_order(3) })
                .pack(&Card::default());
        assert!(
            (budget - 2500..=budget).contains(&model.file().as_bytes().len()),
            "{:?}",
            model.file()
        );
        sentences[300..600].iter().map(|words| score(&model, words)).sum::<f32>()
    });
    assert!(likelihoods.is_sorted_by(|a, b| a < b), "{likelihoods:?}");
}

#[test]
fn a_heavier_document_has_more_say() {
    let best = |weights: [u8; 2]| {
        let mut trainer = NgramTrainer::new(of_order(3)).unwrap();
        for (text, weight) in ["We like plums.", "We like pears."].into_iter().zip(weights) {
            trainer.add_weighted(&Document::new(text).unwrap(), weight).unwrap();
        }
        let (model, text) = (trainer.train().unwrap().pack(&Card::default()), "We like figs.");
        predict(&model, text, &[gap_at(text, "figs")], 1).remove(0).fillers.remove(0).word
    };
    assert_eq!([best([15, 1]), best([2, 3])], ["plums", "pears"]);
}

#[test]
fn a_vocabulary_may_outgrow_two_bytes() {
    let words: Vec<_> = (0..66_000).map(word).collect();
    let sentences: Vec<_> = words.chunks(100).map(<[_]>::to_vec).collect();
    let model =
        train(&sentences, NgramOptions { max_words: 70_000, ..of_order(5) }).pack(&Card::default());
    let text = words[9995..10_000].join(" ");
    assert!(model.tokens().position(|token| token == words[9997]).unwrap() > 1 << 16);
    assert_eq!(
        predict(&model, &text, &[gap_at(&text, &words[9997])], 1)[0].fillers[0].word,
        words[9997]
    );
}

#[test]
fn bad_settings_and_empty_corpora_are_refused() {
    let finish = |options, text| {
        let mut trainer = NgramTrainer::new(options)?;
        trainer.add(&Document::new(text)?)?;
        trainer.train()
    };
    let tiny = NgramOptions { max_bytes: Some(100), ..of_order(2) };
    for options in [of_order(0), of_order(7), NgramOptions { max_words: 0, ..of_order(2) }, tiny] {
        assert!(finish(options, "One word.").is_err(), "{options:?}");
    }
    assert!(matches!(finish(of_order(3), " ... "), Err(Error::TooLittleData(_))));
    assert_eq!(
        finish(of_order(6), "Go").unwrap().pack(&Card::default()).counts(),
        [4, 2, 1, 0, 0, 0]
    );
}
