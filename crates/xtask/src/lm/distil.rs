//! Distils a sentence encoder into one vector for each word.
//!
//! 1. Word vectors are fitted so that their sums point where the teacher's sentence vectors do.
//! 2. Each leans towards the company that it keeps in the corpus, which a few sentences miss.
//! 3. They are cut to the principal components of sentences.
//! 4. They are tuned to give the teacher's cosines between texts that are alike.

use anyhow::Result;
use edu_lm::{Embeddings, SparseMatrix, WordVectors};
use edu_text_core::model::Card;
use ndarray::{Array1, Array2, ArrayView1, Axis, aview1};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::lessons::Lessons;
use super::student::{Student, unit_rows};
use crate::data::Data;

const DIMENSIONS: usize = 128;
const BATCH: usize = 256;
const PASSES: usize = 6;

/// A text as places in the word list, and the unit vector that the teacher gives it.
type Example<'a> = (&'a [usize], ArrayView1<'a, f32>);

pub fn distil(data: &Data, teacher: &dyn Embeddings) -> Result<WordVectors> {
    let Lessons { words, sentences, others } = Lessons::choose(data)?;
    let teach = |texts: Vec<&str>| teacher.text_vectors(&texts).map(centred);
    let word_targets = teach(words.iter().map(String::as_str).collect())?;
    let sentence_targets = teach(sentences.iter().map(|s| s.text.as_str()).collect())?;

    let places: Vec<usize> = (0..words.len()).collect();
    let in_sentences: Vec<Example> =
        sentences.iter().map(|s| &s.words[..]).zip(sentence_targets.rows()).collect();
    let alone: Vec<Example> = places.chunks(1).zip(word_targets.rows()).collect();
    let mut random = ChaCha8Rng::seed_from_u64(0);

    // Common words start short.
    let lengths = Array2::from_shape_fn((words.len(), 1), |(rank, _)| {
        ((rank + 1) as f32 / (rank + 300) as f32).powf(0.4)
    });
    let mut student = Student::new(&word_targets * &lengths);
    let mut examples = [&in_sentences[..], &alone].concat();
    for rate in falling(0.5) {
        examples.shuffle(&mut random);
        for batch in examples.chunks(BATCH) {
            let (texts, targets) = unzip(batch);
            // A word alone says less of its use than a sentence does.
            let weights = Array2::from_shape_fn((texts.len(), 1), |(i, _)| {
                if texts[i].len() == 1 { 0.1 } else { 1.0 }
            });
            student.learn(&texts, rate, |_| -&targets * &weights);
        }
    }

    let (directions, lengths) = unit_rows(student.vectors.clone());
    let company = company(&student, &others);
    let leaning = unit_rows(&directions + &company * 0.3).0;
    let word_targets = unit_rows(directions + &word_targets * 0.5 + company * 0.6).0;
    let alone: Vec<Example> = places.chunks(1).zip(word_targets.rows()).collect();
    let student = Student::new(leaning * lengths);

    let mut sample = SparseMatrix::new();
    for row in student.encode(&unzip(&in_sentences[..40_000.min(in_sentences.len())]).0).0.rows() {
        sample.push_row((0..).zip(row.iter().copied()));
    }
    let mut student =
        Student::new(student.vectors.dot(&sample.truncated_svd(DIMENSIONS, 0)?.right));

    for rate in falling(0.15) {
        let mut batches = Vec::new();
        for examples in [&in_sentences, &alone] {
            split_by_likeness(examples.clone(), &mut random, &mut batches);
        }
        batches.shuffle(&mut random);
        for batch in batches {
            let (texts, targets) = unzip(&batch);
            student.learn(&texts, rate, |found| cosine_gradient(found, &targets));
        }
    }

    // An unknown word weighs as much as a rare one, and that is the unit of weight.
    let lengths = unit_rows(student.vectors.clone()).1;
    let rare = aview1(&lengths.iter().skip(words.len() / 2).copied().collect::<Vec<_>>())
        .mean()
        .unwrap_or(1.0);
    let vectors = student.vectors / rare;
    Ok(WordVectors::new(&words, vectors.view(), 1.0, &Card::default())?)
}

/// A learning rate for each pass over the examples.
fn falling(first: f32) -> impl Iterator<Item = f32> {
    (0..PASSES).map(move |pass| first * (1.0 - pass as f32 / PASSES as f32))
}

fn centred(vectors: Array2<f32>) -> Array2<f32> {
    let mean = vectors.sum_axis(Axis(0)) / vectors.nrows() as f32;
    unit_rows(vectors - mean).0
}

fn unzip<'a>(examples: &[Example<'a>]) -> (Vec<&'a [usize]>, Array2<f32>) {
    let (texts, targets): (Vec<_>, Vec<_>) = examples.iter().copied().unzip();
    (texts, ndarray::stack(Axis(0), &targets).expect("the targets have one length"))
}

/// For each word, the direction in which the rest of its sentences differ from all sentences.
fn company(student: &Student, sentences: &[Vec<usize>]) -> Array2<f32> {
    let mut sums = Array2::<f32>::zeros(student.vectors.dim());
    let (mut uses, mut all) = (vec![0.0; sums.nrows()], Array1::<f32>::zeros(sums.ncols()));
    for batch in sentences.chunks(BATCH) {
        let (found, lengths) = student.encode(&batch.iter().map(Vec::as_slice).collect::<Vec<_>>());
        for ((words, vector), length) in batch.iter().zip(found.rows()).zip(lengths) {
            all.scaled_add(1.0 / sentences.len() as f32, &vector);
            for &word in words {
                let mut sum = sums.row_mut(word);
                sum += &vector;
                sum.scaled_add(-length.recip(), &student.vectors.row(word));
                uses[word] += 1.0;
            }
        }
    }
    for (mut sum, &uses) in sums.rows_mut().into_iter().zip(&uses) {
        sum.scaled_add(-uses, &all);
    }
    // A word that is seldom seen keeps little company.
    unit_rows(sums).0
        * Array2::from_shape_fn((uses.len(), 1), |(word, _)| uses[word] / (uses[word] + 5.0))
}

/// Halves the examples again and again along a direction in which they differ much.
fn split_by_likeness<'a>(
    examples: Vec<Example<'a>>,
    random: &mut ChaCha8Rng,
    batches: &mut Vec<Vec<Example<'a>>>,
) {
    if examples.len() <= BATCH {
        return batches.push(examples);
    }
    let sample: Vec<_> = examples.choose_multiple(random, BATCH).copied().collect();
    let sample = centred(unzip(&sample).1);
    let direction = sample.t().dot(&sample.dot(&sample.row(0)));
    let mut placed: Vec<_> =
        examples.into_iter().map(|example| (example.1.dot(&direction), example)).collect();
    placed.sort_by(|a, b| a.0.total_cmp(&b.0));
    for half in placed.chunks(placed.len().div_ceil(2)) {
        split_by_likeness(half.iter().map(|(_, example)| *example).collect(), random, batches);
    }
}

/// The gradient of the squared error in the cosines of all pairs, weighted towards close pairs.
fn cosine_gradient(found: &Array2<f32>, targets: &Array2<f32>) -> Array2<f32> {
    let mut errors = found.dot(&found.t());
    errors.zip_mut_with(&targets.dot(&targets.t()), |cosine, &target| {
        *cosine = (*cosine - target) * (4.0 * cosine.max(target).max(0.0)).exp();
    });
    errors.dot(found) / found.nrows() as f32
}
