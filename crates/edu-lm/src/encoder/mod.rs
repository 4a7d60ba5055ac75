//! Transformer encoders: token vectors, masked words and adapters.

mod adapter;
mod architecture;
mod encoding;
mod masked;
mod stored;
mod tokenizer;
mod unigram;

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

pub use adapter::{Adapter, Pooling};
#[cfg(feature = "train-adapters")]
pub use adapter::{AdapterOptions, AdapterTrainer, Class, Step, Target, Values};
#[cfg(feature = "english-encoder")]
pub use adapter::{Case, Judge};
#[cfg(all(feature = "english-encoder", feature = "train-adapters"))]
pub use adapter::{Chance, JudgeTrainer, Watcher};
use edu_lm_runtime::{Network, Sequence, map_in_pool};
use edu_text_core::OutOfRange;
pub use encoding::{Encoding, Piece};
pub use masked::MaskedModel;
use ndarray::{Array2, ArrayView2};
pub(crate) use tokenizer::Tokenizer;
#[cfg(feature = "transformer")]
pub(crate) use {
    architecture::{Architecture, Tensors},
    masked::Words,
    stored::write,
    tokenizer::{Special, Splitter},
};

use crate::Error;

/// About how many pieces make one job for a thread, and one step of progress.
const JOB_PIECES: usize = 384;

type Report = dyn Fn(usize, usize) + Send + Sync;

/// A transformer that gives each word piece a vector in its context. Clones share the weights.
///
/// It computes on the calling thread. Called inside a rayon pool, it uses that pool's threads.
/// The results are the same either way, and whatever else is in the call.
///
/// ```
/// # #[cfg(feature = "english-encoder")] {
/// use edu_lm::{Encoder, cosine};
///
/// let encoder = Encoder::english();
/// let bank = |text: &str| -> Result<_, edu_lm::Error> {
///     let encoding = encoder.tokenize(text)?;
///     let row = encoding.rows(0, 4..8).start;
///     Ok(encoder.token_vectors(&[encoding])?[0].row(row).to_owned())
/// };
/// let river = bank("The bank of the river was muddy.")?;
/// let (stream, money) = (bank("The bank of the stream is steep.")?, bank("The bank lent us money.")?);
/// assert!(cosine(river.view(), stream.view()) > cosine(river.view(), money.view()));
/// # }
/// # Ok::<(), edu_lm::Error>(())
/// ```
#[derive(Clone)]
pub struct Encoder {
    pub(crate) tokenizer: Tokenizer,
    network: Network,
    progress: Option<Arc<Report>>,
}

impl Encoder {
    /// The embedded English encoder: ALBERT Base v2 in 8 bits.
    #[cfg(feature = "english-encoder")]
    pub fn english() -> &'static Self {
        MaskedModel::english().encoder()
    }

    pub(crate) fn new(tokenizer: Tokenizer, network: Network) -> Self {
        Self { tokenizer, network, progress: None }
    }

    /// The length of a token vector.
    pub fn dimensions(&self) -> usize {
        self.network.width()
    }

    /// The number of layers that a text passes through.
    pub fn depth(&self) -> usize {
        self.network.depth
    }

    /// The most pieces that an [`Encoding`] may have.
    pub fn max_pieces(&self) -> usize {
        self.tokenizer.limit
    }

    /// Stops after the first `depth` layers, from 1 to [`Self::depth`]. The time falls in step.
    ///
    /// # Errors
    ///
    /// If `depth` is outside that range.
    pub fn with_depth(mut self, depth: usize) -> Result<Self, Error> {
        OutOfRange::check("depth", depth, 1..=self.depth())?;
        self.network.depth = depth;
        Ok(self)
    }

    /// Calls `report` as work goes on, with how many of a call's inputs are done, and their total.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Cuts a text into pieces.
    ///
    /// # Errors
    ///
    /// If a text is over the size limit, or a published tokeniser fails.
    pub fn tokenize(&self, text: &str) -> Result<Encoding, Error> {
        Encoding::new(&self.tokenizer, text, None)
    }

    /// Cuts two texts into one input, in which each attends to the other.
    ///
    /// # Errors
    ///
    /// If a text is over the size limit, or a published tokeniser fails.
    pub fn tokenize_pair(&self, first: &str, second: &str) -> Result<Encoding, Error> {
        Encoding::new(&self.tokenizer, first, Some(second))
    }

    /// For each input, a row for each of its pieces.
    ///
    /// # Errors
    ///
    /// If an input has more than [`Encoder::max_pieces`], or comes from another tokeniser.
    pub fn token_vectors(&self, inputs: &[Encoding]) -> Result<Vec<Array2<f32>>, Error> {
        Ok(self.map_vectors(&self.sequences(inputs)?, &|vectors| vectors.to_owned()))
    }

    /// Refuses what the network cannot take.
    fn sequences(&self, inputs: &[Encoding]) -> Result<Vec<Sequence>, Error> {
        let check = |input: &Encoding| {
            let (sequence, limit) = (input.sequence(), self.max_pieces());
            let found = sequence.positions().max().map_or(0, |last| last + 1);
            if found > limit {
                return Err(Error::TooManyPieces { found, limit });
            }
            let known = self.network.embeddings.tokens.rows();
            let is_own = input.pieces().iter().all(|piece| (piece.id as usize) < known);
            OutOfRange::unless(is_own, "an encoding", "made by the encoder that reads it")?;
            Ok(sequence)
        };
        inputs.iter().map(check).collect()
    }

    /// Maps the wanted vectors of each sequence, holding only those of the jobs in hand.
    pub(crate) fn map_vectors<R: Send>(
        &self,
        sequences: &[Sequence],
        map: &(dyn Fn(ArrayView2<'_, f32>) -> R + Sync),
    ) -> Vec<R> {
        let pieces: usize = sequences.iter().map(|sequence| sequence.ids.len()).sum();
        let each = (JOB_PIECES * sequences.len() / pieces.max(1)).max(1);
        let run = |job: &&[Sequence]| {
            let vectors = self.network.forward(job.to_vec());
            let mut rest = vectors.as_slice();
            let rows = job.iter().map(|sequence| {
                let shape = (sequence.wanted.len(), self.dimensions());
                let own = rest.split_off(..shape.0 * shape.1).unwrap_or_default();
                map(ArrayView2::from_shape(shape, own).expect("each wanted piece has a row"))
            });
            Vec::from_iter(rows)
        };
        let jobs = Vec::from_iter(sequences.chunks(each));
        self.run_jobs(&jobs, &run).into_iter().flatten().collect()
    }

    /// Runs groups of inputs, in parallel within a pool, and reports progress.
    fn run_jobs<T: Sync, R: Send>(
        &self,
        jobs: &[&[T]],
        run: &(dyn Fn(&&[T]) -> R + Sync),
    ) -> Vec<R> {
        let (done, total) = (Mutex::new(0), jobs.iter().map(|job| job.len()).sum());
        map_in_pool(jobs, &|job| {
            let result = run(job);
            if let Some(report) = &self.progress {
                // Under the lock, so that the reports only rise.
                let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
                *done += job.len();
                report(*done, total);
            }
            result
        })
    }
}

impl fmt::Debug for Encoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Encoder").field("dimensions", &self.dimensions()))
            .field("depth", &self.depth())
            .finish_non_exhaustive()
    }
}
