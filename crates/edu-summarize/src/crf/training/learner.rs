//! The weights of a compressor in training, and one step of descent.

use edu_lm::Embeddings;
use edu_text_core::model::{Card, ModelFile, WordTable};
use edu_text_core::support::optimiser::Adam;
use rand::Rng;

use super::CompressorOptions;
use super::gradient::Pass;
use crate::crf::CrfCompressor;
use crate::crf::features::{Rows, UNKNOWN_WORD};
use crate::crf::network::{self, EMBEDDING, INPUT, Layout};
use crate::gradients::{adam, randomise};
use crate::kernels::add;
use crate::quantised::quantise;

pub(super) const BATCH: usize = 32;
/// A batch's gradient is scaled down to this norm for each sentence of a full batch.
const LONGEST_STEP: f32 = 5.0;
/// The share of words that are read as unknown.
const WORD_DROPOUT: f32 = 0.08;
const VECTOR_NORM: f32 = 4.0;

pub(super) struct Example {
    pub rows: Vec<Rows>,
    pub keep: Vec<bool>,
}

/// A model in training.
pub(super) struct Learner {
    pub words: WordTable<2>,
    layout: Layout,
    weights: Vec<f32>,
    embeddings: Vec<f32>,
    /// For the weights and for the embeddings.
    optimisers: [Adam; 2],
    /// Theirs too. They are zero between steps.
    gradients: [Vec<f32>; 2],
}

impl Learner {
    pub fn new(words: Vec<&str>, options: &CompressorOptions<'_>, random: &mut impl Rng) -> Self {
        let (hidden, layout) = (options.hidden, Layout::new(options.hidden));
        let mut embeddings = vec![0.0; (UNKNOWN_WORD as usize + 1 + words.len()) * EMBEDDING];
        randomise(&mut embeddings, 0.1, random);
        let rows = embeddings.chunks_mut(EMBEDDING).skip(UNKNOWN_WORD as usize + 1);
        for (row, word) in rows.zip(&words) {
            if let Some(vector) =
                options.vectors.and_then(|vectors| vectors.word_vector(word).ok()?)
            {
                let norm =
                    vector.iter().take(EMBEDDING).map(|x| x * x).sum::<f32>().sqrt().max(1e-9);
                row.iter_mut().zip(vector).for_each(|(slot, x)| *slot = VECTOR_NORM * x / norm);
            }
        }
        let mut weights = vec![0.0; layout.size];
        randomise(&mut weights[..layout.output.end], (hidden as f32).sqrt().recip(), random);
        for cell in layout.layers.iter().flatten() {
            // The forget gates start open.
            weights[cell.input.end - 3 * hidden..][..hidden].fill(1.0);
        }
        let words = WordTable::new(words.into_iter().zip((1..=u16::MAX).map(u16::to_le_bytes)));
        Self::with(words, layout, weights, embeddings)
    }

    pub fn adapting(model: &CrfCompressor) -> Self {
        let (weights, embeddings) = (model.weights.clone(), model.embeddings.to_vec());
        Self::with(model.words.clone(), model.layout.clone(), weights, embeddings)
    }

    fn with(words: WordTable<2>, layout: Layout, weights: Vec<f32>, embeddings: Vec<f32>) -> Self {
        let optimisers = [adam(weights.len(), 0.1), adam(embeddings.len(), 0.03)];
        let gradients = [&weights, &embeddings].map(|values| vec![0.0; values.len()]);
        Self { words, layout, weights, embeddings, optimisers, gradients }
    }

    pub fn learn(&mut self, batch: &[Example], rate: f32, scarcity: f32, random: &mut impl Rng) {
        let (dropout, word_rate) = (0.25 + 0.15 * scarcity, 0.4 - 0.3 * scarcity);
        let table = self.embeddings.as_chunks::<EMBEDDING>().0;
        let mut tokens = Vec::new();
        for time in 0..batch[0].keep.len() {
            tokens.extend(batch.iter().map(|example| example.rows[time]));
        }
        for [word, ..] in &mut tokens {
            if *word as usize >= table.len() || random.random::<f32>() < WORD_DROPOUT {
                *word = UNKNOWN_WORD;
            }
        }
        let [dense, sparse] = &mut self.gradients;
        let keeps: Vec<&[bool]> = batch.iter().map(|example| &example.keep[..]).collect();
        let (layout, weights) = (&self.layout, &self.weights);
        let mut pass = Pass { layout, weights, of_weights: dense, keeps: &keeps };
        let (_, mut of_input) =
            pass.run(network::embed(&tokens, |row| table[row]), dropout, random);

        let norm = dense.iter().map(|value| value * value).sum::<f32>().sqrt();
        let scale = (LONGEST_STEP * BATCH as f32 / norm).min(1.0);
        dense.iter_mut().chain(&mut of_input).for_each(|value| *value *= scale);
        self.optimisers[0].sparse_step(0, rate, &mut self.weights, dense);
        dense.fill(0.0);

        let part = |row: u32| row as usize * EMBEDDING..(row as usize + 1) * EMBEDDING;
        for (rows, of_input) in tokens.iter().zip(of_input.chunks(INPUT)) {
            for (nth, &row) in rows.iter().enumerate() {
                add(&mut sparse[part(row)], &of_input[network::slot_of(nth)]);
            }
        }
        let mut used = tokens.into_flattened();
        used.sort_unstable();
        used.dedup();
        for row in used {
            let (rate, part) = (rate * if row > UNKNOWN_WORD { word_rate } else { 1.0 }, part(row));
            let (values, gradient) =
                (&mut self.embeddings[part.clone()], &mut sparse[part.clone()]);
            self.optimisers[1].sparse_step(part.start, rate, values, gradient);
            gradient.fill(0.0);
        }
    }

    pub fn finish(self, card: &Card) -> CrfCompressor {
        let hidden = (self.layout.hidden as u16).to_le_bytes();
        let (weights, embeddings) = (quantise(&self.weights), quantise(&self.embeddings));
        let own = [("hidden", &hidden[..]), ("weights", &weights), ("embeddings", &embeddings)];
        let sections = [&own[..], &self.words.sections()].concat();
        CrfCompressor::from_file(ModelFile::write(CrfCompressor::FORMAT, card, &sections))
            .expect("the sections were just written")
    }
}
