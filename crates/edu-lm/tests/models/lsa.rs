use edu_lm::ndarray::Array2;
use edu_lm::{Embeddings, Error, LsaOptions, LsaTrainer, SparseMatrix, WordVectors};
use edu_text_core::Document;
use edu_text_core::model::Card;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::contract::check_embeddings;
use crate::corpus;

pub fn train_on_corpus() -> WordVectors {
    let mut trainer = LsaTrainer::new(LsaOptions::default()).expect("the options are sound");
    trainer.add(&corpus());
    trainer.train(&Card::default()).expect("there are words")
}

#[test]
fn a_trained_space_keeps_the_contract_and_its_seed() {
    let space = WordVectors::from_bytes(train_on_corpus().file().as_bytes().to_vec()).unwrap();
    check_embeddings(&space).unwrap();
    assert_eq!(space.dimensions(), 4, "four passages span no more");
    assert_eq!(space.file(), train_on_corpus().file());
}

#[test]
fn a_word_weighs_one_less_its_entropy() {
    let mut trainer =
        LsaTrainer::new(LsaOptions { min_passages: 1, ..LsaOptions::default() }).unwrap();
    trainer.add(
        &Document::new("The oak grew.\n\nThe elm grew.\n\nThe ash fell.\n\nThe yew fell.").unwrap(),
    );
    let space = trainer.train(&Card::default()).unwrap();
    let weight = |word| space.word_vector(word).unwrap().map_or(0.0, |v| v.dot(&v).sqrt());
    for (word, expected) in [("oak", 1.0), ("grew", 0.5), ("the", 0.0)] {
        assert!((weight(word) - expected).abs() < 1e-4, "{word}");
    }
}

#[test]
fn the_decomposition_matches_a_dense_one() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let dense = faer::Mat::from_fn(120, 70, |_, column| {
        if random.random_bool(0.15) {
            random.random::<f32>() * 50.0 / (column as f32 + 5.0)
        } else {
            0.0
        }
    });
    let mut matrix = SparseMatrix::new();
    for row in dense.row_iter() {
        matrix.push_row((0..).zip(row.iter().copied()).filter(|&(_, value)| value != 0.0));
    }
    let (found, exact) = (matrix.truncated_svd(10, 0).unwrap(), dense.thin_svd().unwrap());
    for (i, value) in found.values.iter().enumerate() {
        assert!((value / exact.S()[i] - 1.0).abs() < 1e-3);
        let overlap: f32 =
            found.right.column(i).iter().zip(exact.V().col(i).iter()).map(|(a, b)| a * b).sum();
        assert!(overlap.abs() > 0.99);
    }
    assert!(
        (found.right.t().dot(&found.right) - Array2::<f32>::eye(10)).iter().all(|x| x.abs() < 1e-3)
    );
}

#[test]
fn too_little_text_and_bad_numbers_are_refused() {
    for text in ["", "One passage alone.", "The same.\n\nThe same."] {
        let mut trainer = LsaTrainer::new(LsaOptions::default()).unwrap();
        trainer.add(&Document::new(text).unwrap());
        assert!(matches!(trainer.train(&Card::default()), Err(Error::TooLittleData(_))), "{text}");
    }
    assert!(LsaTrainer::new(LsaOptions { dimensions: 0, ..LsaOptions::default() }).is_err());
    for cell in [(0, f32::NAN), (u32::MAX, 1.0)] {
        let mut matrix = SparseMatrix::new();
        matrix.push_row([cell]);
        assert!(matrix.truncated_svd(1, 0).is_err());
    }
}
