//! The training loop of every adapter.

mod graph;
#[cfg(feature = "english-encoder")]
mod judge;
mod operations;
mod target;

use std::fmt;
use std::sync::Arc;

use candle_core::{Device, Tensor};
use edu_lm_runtime::optimiser::Adam;
use edu_lm_runtime::{Sequence, in_pool, map_in_pool};
use edu_text_core::OutOfRange;
use edu_text_core::model::{Card, ModelFile};
use graph::Graph;
#[cfg(feature = "english-encoder")]
pub use judge::{Chance, JudgeTrainer, Watcher};
use ndarray::{Array1, Array2};
use operations::numbers;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
pub use target::{Class, Target, Values};

use super::{Adapter, Layout, Pooling, fingerprint};
use crate::encoder::stored::number_bytes;
use crate::{Encoder, Encoding, Error};

/// The share of the steps over which the learning rate rises. It then falls to zero.
const WARM_UP: f32 = 0.06;

const WEIGHT_DECAY: f32 = 0.01;

/// The settings of an [`AdapterTrainer`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AdapterOptions {
    /// The rank of each update, from 1 to 256. The default is 16.
    pub rank: usize,
    /// How many numbers the head gives, from 1 to 4,096. The default is 2.
    pub outputs: usize,
    /// With `None`, the head gives outputs for each piece. The default is the mean.
    pub pooling: Option<Pooling>,
    /// Passes over the examples. The default is 2.
    pub epochs: usize,
    /// Examples in each step. The default is 16.
    pub batch_size: usize,
    /// The peak learning rate. The default is 0.0007.
    pub learning_rate: f32,
    /// Decides the first weights and the order of the examples.
    pub seed: u64,
}

impl Default for AdapterOptions {
    fn default() -> Self {
        let pooling = Some(Pooling::Mean);
        Self {
            rank: 16,
            outputs: 2,
            pooling,
            epochs: 2,
            batch_size: 16,
            learning_rate: 7e-4,
            seed: 0,
        }
    }
}

/// Trains an [`Adapter`] by AdamW, with the gradient's norm clipped to 1.
///
/// Called inside a rayon pool, it shares each batch among that pool's threads. Candle also starts
/// threads of its own, which only slow it: set `CANDLE_NUM_THREADS=1` and `RAYON_NUM_THREADS=1`,
/// and give your pool its size.
///
/// ```no_run
/// # #[cfg(feature = "english-encoder")] {
/// use edu_lm::{AdapterOptions, AdapterTrainer, Class, Encoder};
/// use edu_text_core::model::Card;
///
/// let encoder = Encoder::english();
/// let mut trainer = AdapterTrainer::new(encoder, AdapterOptions::default())?;
/// for (answer, class) in [("It has 6 legs.", 1), ("An insect has eight legs.", 0)] {
///     trainer.add(encoder.tokenize_pair("An insect has six legs.", answer)?, Class(class))?;
/// }
/// std::fs::write("agrees.model", trainer.train(&Card::named("Agreement"))?.file().as_bytes())?;
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AdapterTrainer {
    encoder: Encoder,
    options: AdapterOptions,
    examples: Vec<Example>,
}

#[derive(Clone)]
struct Example {
    sequence: Sequence,
    target: Arc<dyn Target>,
}

/// How far training has come.
#[derive(Debug)]
pub struct Step<'a> {
    /// The steps taken.
    pub done: usize,
    /// The steps in all.
    pub total: usize,
    /// The mean loss of this step's examples, before it was taken.
    pub loss: f32,
    trainer: &'a AdapterTrainer,
    weights: &'a [f32],
}

impl Step<'_> {
    /// The adapter as it stands, to score or to save.
    ///
    /// # Errors
    ///
    /// If training has made a weight that is not finite.
    pub fn adapter(&self, card: &Card) -> Result<Adapter, Error> {
        self.trainer.adapter(self.weights, card)
    }
}

impl AdapterTrainer {
    /// A trainer with no examples. The adapter will stop at the depth that `encoder` does.
    ///
    /// # Errors
    ///
    /// If an option is outside its range, or `encoder` has an adapter already.
    pub fn new(encoder: &Encoder, options: AdapterOptions) -> Result<Self, Error> {
        OutOfRange::check("rank", options.rank, 1..=Layout::MAX_RANK)?;
        OutOfRange::check("outputs", options.outputs, 1..=Layout::MAX_OUTPUTS)?;
        OutOfRange::check("epochs", options.epochs, 1..=10_000)?;
        OutOfRange::check("batch_size", options.batch_size, 1..=1024)?;
        OutOfRange::check("learning_rate", options.learning_rate, 0.0..=1.0)?;
        let is_plain = !encoder.network.layers[0].linears[0].has_update();
        OutOfRange::unless(is_plain, "encoder", "one without an adapter")?;
        Ok(Self { encoder: encoder.clone(), options, examples: Vec::new() })
    }

    /// Adds an example.
    ///
    /// # Errors
    ///
    /// If the input is too long, or the target does not suit the head.
    pub fn add(&mut self, input: Encoding, target: impl Target + 'static) -> Result<(), Error> {
        let sequence = self.encoder.sequences(&[input])?.remove(0);
        let rows = self.options.pooling.map_or(sequence.ids.len(), |_| 1);
        target.loss(Array2::zeros((rows, self.options.outputs)).view())?;
        self.examples.push(Example { sequence, target: Arc::new(target) });
        Ok(())
    }

    /// Trains on the examples.
    ///
    /// # Errors
    ///
    /// If there are no examples, or a target fails or gives a loss or gradient that is not finite.
    pub fn train(&self, card: &Card) -> Result<Adapter, Error> {
        self.train_with_progress(card, |_| {})
    }

    /// [`Self::train`], with a call to `report` after each step.
    ///
    /// # Errors
    ///
    /// If there are no examples, or a target fails or gives a loss or gradient that is not finite.
    pub fn train_with_progress(
        &self,
        card: &Card,
        mut report: impl FnMut(Step<'_>),
    ) -> Result<Adapter, Error> {
        self.adapter(&self.fit(&mut report)?, card)
    }

    fn fit(&self, report: &mut dyn FnMut(Step<'_>)) -> Result<Vec<f32>, Error> {
        if self.examples.is_empty() {
            return Err(Error::TooLittleData("no examples were added"));
        }
        let AdapterOptions { epochs, batch_size, learning_rate, seed, .. } = self.options;
        let graph = Arc::new(Graph::new(&self.encoder, &self.layout()));
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut weights = first_weights(&graph.shapes, &mut random);
        let (mut optimiser, mut order) =
            (Adam::new(weights.len(), WEIGHT_DECAY), Vec::from_iter(&self.examples));
        let total = epochs * order.len().div_ceil(batch_size);
        for _ in 0..epochs {
            order.shuffle(&mut random);
            for batch in order.chunks(batch_size) {
                let (loss, gradient) = batch_gradient(&graph, weights.as_slice().into(), batch)?;
                let time = (optimiser.steps() as f32 + 0.5) / total as f32;
                let schedule = (time / WARM_UP).min((1.0 - time) / (1.0 - WARM_UP));
                optimiser.step(learning_rate * schedule, &mut weights, &gradient);
                report(Step {
                    done: optimiser.steps(),
                    total,
                    loss,
                    trainer: self,
                    weights: &weights,
                });
            }
        }
        Ok(weights)
    }

    fn layout(&self) -> Layout {
        let AdapterOptions { rank, outputs, pooling, .. } = self.options;
        Layout {
            encoder: fingerprint(&self.encoder),
            depth: self.encoder.depth(),
            rank,
            outputs,
            pooling,
        }
    }

    fn adapter(&self, weights: &[f32], card: &Card) -> Result<Adapter, Error> {
        let layout = serde_json::to_vec(&self.layout()).expect("it has only named fields");
        let sections = [("layout", &layout[..]), ("weights", &number_bytes(weights))];
        Adapter::from_file(ModelFile::write(Adapter::FORMAT, card, &sections), &self.encoder)
    }
}

/// Down matrices and the head start at random. Up matrices and the bias, which alternate with
/// them, start at zero, so that the encoder starts unchanged.
fn first_weights(shapes: &[(usize, usize)], random: &mut ChaCha8Rng) -> Vec<f32> {
    let mut weights = Vec::new();
    for (at, &(rows, columns)) in shapes.iter().enumerate() {
        let reach = if at % 2 == 0 { (columns as f32).sqrt().recip() } else { 0.0 };
        weights.extend((0..rows * columns).map(|_| reach * random.random_range(-1.0..1.0)));
    }
    weights
}

/// The mean loss, and its clipped gradient.
fn batch_gradient(
    graph: &Arc<Graph>,
    weights: Arc<[f32]>,
    batch: &[&Example],
) -> Result<(f32, Vec<f32>), Error> {
    let results = map_in_pool(batch, &|&example| {
        let (graph, weights, example) = (graph.clone(), weights.clone(), example.clone());
        in_pool(move || gradient(&graph, &weights, &example))
    });
    let (mut loss, mut mean, share) =
        (0.0, Array1::zeros(weights.len()), (batch.len() as f32).recip());
    for result in results {
        let (own, gradient) = result?;
        loss += share * own;
        mean.scaled_add(share, &Array1::from(gradient));
    }
    let norm = mean.dot(&mean).sqrt();
    OutOfRange::unless(
        norm.is_finite() && loss.is_finite(),
        "a target's loss and gradient",
        "finite",
    )?;
    Ok((loss, (mean / norm.max(1.0)).to_vec()))
}

fn gradient(graph: &Graph, weights: &[f32], example: &Example) -> Result<(f32, Vec<f32>), Error> {
    let failure = |error: candle_core::Error| Error::Transformer(error.to_string());
    let variables = graph.variables(weights).map_err(failure)?;
    let outputs = graph.outputs(&variables, &example.sequence).map_err(failure)?;
    let shape = outputs.dims2().map_err(failure)?;
    let values = Array2::from_shape_vec(shape, numbers(&outputs).map_err(failure)?);
    let (loss, slopes) = example.target.loss(values.expect("it has this shape").view())?;
    OutOfRange::unless(slopes.dim() == shape, "a target's gradient", "of the outputs' shape")?;

    // The sum of the outputs times their slopes has the same gradient as the loss.
    let backward = || {
        let slopes = Tensor::from_iter(slopes, &Device::Cpu)?.reshape(shape)?;
        let (gradients, mut all) = ((outputs * slopes)?.sum_all()?.backward()?, Vec::new());
        for variable in &variables {
            all.extend(numbers(gradients.get(variable).expect("every variable is used"))?);
        }
        Ok((loss, all))
    };
    backward().map_err(failure)
}

impl fmt::Debug for AdapterTrainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("AdapterTrainer").field("options", &self.options))
            .field("examples", &self.examples.len())
            .finish_non_exhaustive()
    }
}
