//! Learns a projection of the encoder's vectors, and a vector for each sense, by gradient descent
//! on the choice among a word's senses.
//!
//! A sense's vector is a linear map of its description, which serves senses that were never seen,
//! plus free vectors for itself, its synset and its hypernym.

use edu_text_core::support::optimiser::Adam;
use edu_text_core::support::statistics::softmax;
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis, Zip};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::DIMENSIONS;

/// The last dimension is kept for a sense's bias.
const WIDTH: usize = DIMENSIONS - 1;
const EPOCHS: usize = 4;
const BATCH: usize = 256;
const RATE: f32 = 0.02;
/// The step for a sense's own vector. Its synset's and hypernym's take half.
const FREE_RATE: f32 = 0.2;
const DROPOUT: u8 = 51;
/// The weight of a sense's log-count, so that the vectors need not learn it.
const PRIOR: f32 = 0.8;
/// The weight of the nearness to a sense's mean context, and how many uses halve its shrinkage.
const CENTROID: f32 = 0.5;
const SHRINKAGE: f32 = 3.0;

/// What is known of every sense before training.
pub(super) struct Inventory {
    /// A row for each sense.
    pub descriptions: Array2<f32>,
    /// The rows of free vectors that each sense adds up: its own, its synset's and its hypernym's.
    pub parts: Vec<[usize; 3]>,
    /// For each sense, a number below their count that its lemma's other senses share.
    pub lemmas: Vec<usize>,
}

/// A word in its sentence.
pub(super) struct Use<'a> {
    pub context: ArrayView1<'a, f32>,
    pub senses: &'a [usize],
    pub right: usize,
    /// Running text shows how common a sense is, and a dictionary's example does not.
    pub is_running_text: bool,
}

pub(super) struct Embedding {
    /// From a context, with a 1 added.
    pub projection: Array2<f32>,
    /// A row for each sense.
    pub vectors: Array2<f32>,
}

/// Weights that learn by RMSProp.
struct Matrix {
    weights: Array2<f32>,
    optimiser: Adam,
}

impl Matrix {
    fn new(rows: usize, size: f32, random: &mut impl Rng) -> Self {
        let weights =
            Array2::from_shape_simple_fn((rows, WIDTH), || random.random_range(-size..size));
        Self { optimiser: Adam::new(weights.len(), 0.0).with_betas(0.0, 0.98), weights }
    }

    fn step(&mut self, gradients: ArrayView2<'_, f32>, rate: f32) {
        let gradients = gradients.as_standard_layout();
        let slices = self.weights.as_slice_mut().zip(gradients.as_slice());
        let (weights, gradients) = slices.expect("both are in row-major order");
        self.optimiser.step(rate, weights, gradients);
    }
}

pub(super) fn learn(inventory: &Inventory, uses: &[&Use<'_>], seed: u64) -> Option<Embedding> {
    let (mean, scale) = standardisation(uses)?;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut projection = Matrix::new(mean.len(), 0.5, &mut random);
    let mut map = Matrix::new(inventory.descriptions.ncols(), 0.17, &mut random);
    let mut free = Array2::<f32>::zeros((inventory.parts.iter().flatten().max()? + 1, WIDTH));
    let mut counts = vec![0.0_f32; inventory.parts.len()];
    uses.iter().for_each(|it| counts[it.right] += f32::from(it.is_running_text));

    let (mut order, mut step, steps) = (uses.to_vec(), 0, EPOCHS * uses.len().div_ceil(BATCH));
    let (mut noise, kept) = (vec![0_u8; mean.len()], 256.0 / (256.0 - f32::from(DROPOUT)));
    for _ in 0..EPOCHS {
        order.shuffle(&mut random);
        for batch in order.chunks(BATCH) {
            let mut inputs = Array2::zeros((batch.len(), mean.len()));
            for (row, it) in inputs.rows_mut().into_iter().zip(batch) {
                random.fill(&mut noise[..]);
                Zip::from(row).and(it.context).and(&mean).and(&scale).and(&noise).for_each(
                    |input, value, mean, scale, &noise| {
                        *input = (value - mean) * scale * kept * f32::from(noise >= DROPOUT)
                    },
                );
            }
            let queries = inputs.dot(&projection.weights);
            // Scores are linear in a description, so the map is applied to the few queries instead.
            let wanted = queries.dot(&map.weights.t());
            let (mut of_wanted, mut of_queries) =
                (Array2::zeros(wanted.raw_dim()), Array2::zeros(queries.raw_dim()));
            let decay = 1.0 - step as f32 / steps as f32;
            let free_rate = FREE_RATE * decay * batch.len() as f32
                / queries.iter().map(|it| it * it).sum::<f32>().max(1e-6);
            for (at, it) in batch.iter().enumerate() {
                let query = queries.row(at);
                let score = |&sense: &usize| {
                    let others = counts[sense] - f32::from(sense == it.right);
                    let prior = if it.is_running_text { PRIOR * (others + 0.5).ln() } else { 0.0 };
                    let own: f32 =
                        inventory.parts[sense].iter().map(|&part| free.row(part).dot(&query)).sum();
                    prior + own + inventory.descriptions.row(sense).dot(&wanted.row(at))
                };
                for (&sense, share) in
                    it.senses.iter().zip(softmax(it.senses.iter().map(score).collect()))
                {
                    let error = share - f32::from(sense == it.right);
                    of_wanted.row_mut(at).scaled_add(error, &inventory.descriptions.row(sense));
                    for (&part, rate) in inventory.parts[sense].iter().zip([1.0, 0.5, 0.5]) {
                        of_queries.row_mut(at).scaled_add(error, &free.row(part));
                        free.row_mut(part).scaled_add(-error * rate * free_rate, &query);
                    }
                }
            }
            of_queries += &of_wanted.dot(&map.weights);
            step += 1;
            projection.step(inputs.t().dot(&of_queries).view(), RATE * decay);
            map.step(of_wanted.t().dot(&queries).view(), RATE * decay);
        }
    }

    let mut vectors = inventory.descriptions.dot(&map.weights);
    for (mut vector, parts) in vectors.rows_mut().into_iter().zip(&inventory.parts) {
        parts.iter().for_each(|&part| vector += &free.row(part));
    }
    let mut projection = projection.weights * scale.insert_axis(Axis(1));
    let bias = -mean.dot(&projection);
    let biases =
        add_centroids(&mut vectors, inventory, uses, |contexts| contexts.dot(&projection) + &bias)?;
    vectors.push_column(biases.view()).ok()?;
    projection.push_row(bias.view()).ok()?;
    let constant = Array1::from_shape_fn(mean.len() + 1, |at| f32::from(at == mean.len()));
    projection.push_column(constant.view()).ok()?;
    Some(Embedding { projection: projection.reversed_axes(), vectors })
}

/// Moves each sense's vector towards how its contexts differ from its lemma's. Gives the biases
/// with which that scores as a squared distance does.
fn add_centroids(
    vectors: &mut Array2<f32>,
    inventory: &Inventory,
    uses: &[&Use<'_>],
    project: impl Fn(Array2<f32>) -> Array2<f32>,
) -> Option<Array1<f32>> {
    let [mut of_sense, mut of_lemma] =
        [(); 2].map(|()| (Array2::<f32>::zeros(vectors.raw_dim()), vec![0.0_f32; vectors.nrows()]));
    for batch in uses.chunks(BATCH) {
        let contexts =
            ndarray::stack(Axis(0), &Vec::from_iter(batch.iter().map(|it| it.context))).ok()?;
        for (query, it) in project(contexts).rows().into_iter().zip(batch) {
            for ((sums, counts), at) in
                [(&mut of_sense, it.right), (&mut of_lemma, inventory.lemmas[it.right])]
            {
                sums.row_mut(at).scaled_add(1.0, &query);
                counts[at] += 1.0;
            }
        }
    }
    let bias = |(sense, &lemma): (usize, &usize)| {
        let (centre, count) =
            (&of_lemma.0.row(lemma) / of_lemma.1[lemma].max(1.0), of_sense.1[sense]);
        let offset = (&of_sense.0.row(sense) - &centre * count) / (count + SHRINKAGE);
        vectors.row_mut(sense).scaled_add(CENTROID, &offset);
        -CENTROID * (offset.dot(&centre) + offset.dot(&offset) / 2.0)
    };
    Some(inventory.lemmas.iter().enumerate().map(bias).collect())
}

/// The contexts' mean, and the factors that then give them a length of about 1.
fn standardisation(uses: &[&Use<'_>]) -> Option<(Array1<f32>, Array1<f32>)> {
    let width = uses.first()?.context.len();
    let (mut sums, mut squares) = (Array1::<f64>::zeros(width), Array1::<f64>::zeros(width));
    for it in uses {
        Zip::from(&mut sums).and(&mut squares).and(it.context).for_each(|sum, square, &value| {
            *sum += f64::from(value);
            *square += f64::from(value * value);
        });
    }
    let mean = sums / uses.len() as f64;
    let variance = squares / uses.len() as f64 - &mean * &mean;
    Some((
        mean.mapv(|it| it as f32),
        variance.mapv(|it| ((it + 1e-4) * width as f64).sqrt().recip() as f32),
    ))
}
