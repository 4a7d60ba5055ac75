//! Word vectors under training, whose sum stands for a text.

use edu_text_core::support::optimiser::AdaGrad;
use ndarray::{Array1, Array2, Axis};
use rustc_hash::FxHashMap;

/// The rows at length 1, and a column of the lengths that they had.
pub fn unit_rows(vectors: Array2<f32>) -> (Array2<f32>, Array2<f32>) {
    let lengths =
        vectors.map_axis(Axis(1), |row| row.dot(&row).sqrt().max(1e-9)).insert_axis(Axis(1));
    (vectors / &lengths, lengths)
}

pub struct Student {
    pub vectors: Array2<f32>,
    squares: Vec<AdaGrad>,
}

impl Student {
    pub fn new(vectors: Array2<f32>) -> Self {
        Self {
            squares: vec![AdaGrad(1e-3); vectors.nrows()],
            vectors: vectors.as_standard_layout().into_owned(),
        }
    }

    /// The [`unit_rows`] of the sums of the texts' words.
    pub fn encode(&self, texts: &[&[usize]]) -> (Array2<f32>, Array2<f32>) {
        let mut sums = Array2::zeros((texts.len(), self.vectors.ncols()));
        for (mut sum, words) in sums.rows_mut().into_iter().zip(texts) {
            words.iter().for_each(|&word| sum += &self.vectors.row(word));
        }
        unit_rows(sums)
    }

    /// Takes one step, given the gradient of a loss by the texts' unit vectors.
    pub fn learn(
        &mut self,
        texts: &[&[usize]],
        rate: f32,
        gradient: impl FnOnce(&Array2<f32>) -> Array2<f32>,
    ) {
        let (found, lengths) = self.encode(texts);
        let gradient = gradient(&found);
        let along = (&gradient * &found).sum_axis(Axis(1)).insert_axis(Axis(1));
        let by_sum = (gradient - found * along) / lengths;

        let mut by_word = FxHashMap::<usize, Array1<f32>>::default();
        for (words, gradient) in texts.iter().zip(by_sum.rows()) {
            for &word in *words {
                by_word
                    .entry(word)
                    .and_modify(|sum| *sum += &gradient)
                    .or_insert_with(|| gradient.to_owned());
            }
        }
        for (word, gradient) in by_word {
            let step = self.squares[word].scale(-rate, gradient.dot(&gradient));
            self.vectors.row_mut(word).scaled_add(step, &gradient);
        }
    }
}
