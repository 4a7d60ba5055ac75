//! Low-rank adapters (LoRA), each with a head for its task.

#[cfg(feature = "english-encoder")]
mod judge;
#[cfg(feature = "train-adapters")]
mod training;

use std::fmt;

use edu_lm_runtime::{Layer, Sequence};
use edu_text_core::model::{Bytes, Format, ModelError, ModelFile};
#[cfg(feature = "english-encoder")]
pub use judge::{Case, Judge};
use ndarray::{Array1, Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};
#[cfg(feature = "train-adapters")]
pub use training::{AdapterOptions, AdapterTrainer, Class, Step, Target, Values};
#[cfg(all(feature = "english-encoder", feature = "train-adapters"))]
pub use training::{Chance, JudgeTrainer, Watcher};

use super::stored::{Reader, read_json};
use crate::lexicon::hash;
use crate::{Encoder, Encoding, Error};

/// How the vectors of an input's pieces become one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pooling {
    /// Their mean.
    Mean,
    /// That of the first piece, `[CLS]`.
    First,
}

impl Pooling {
    /// Leaves only the positions that are pooled.
    pub(crate) fn select(self, mut sequence: Sequence) -> Sequence {
        if self == Self::First {
            sequence.wanted.truncate(1);
        }
        sequence
    }
}

/// The sizes of an adapter, and the encoder that it belongs to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Layout {
    encoder: u64,
    rank: usize,
    depth: usize,
    outputs: usize,
    pooling: Option<Pooling>,
}

impl Layout {
    const MAX_RANK: usize = 256;
    const MAX_OUTPUTS: usize = 4096;

    /// The layers that get an update.
    fn layers<'e>(&self, encoder: &'e Encoder) -> &'e [Layer] {
        &encoder.network.layers[..self.depth.min(encoder.network.layers.len())]
    }
}

/// Tells one encoder's weights from another's.
fn fingerprint(encoder: &Encoder) -> u64 {
    let scales = encoder.network.layers[0].linears[0].weights().scales();
    hash(Vec::from_iter(scales.iter().flat_map(|scale| scale.to_le_bytes())))
}

/// An [`Encoder`] tuned for a task: a low-rank update of each of its layer's six matrices, and a
/// linear head. It shares the encoder's weights, and its file holds only its own.
///
/// `AdapterTrainer`, behind the `train-adapters` feature, makes one.
///
/// ```no_run
/// # #[cfg(feature = "english-encoder")] {
/// use edu_lm::{Adapter, Encoder};
///
/// let encoder = Encoder::english();
/// let adapter = Adapter::from_bytes(std::fs::read("agrees.model")?, encoder)?;
/// let input = encoder.tokenize_pair("Ice melts when it warms.", "Heat turns ice to water.")?;
/// println!("{}", adapter.outputs(&[input])?[0]);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Adapter {
    file: ModelFile,
    encoder: Encoder,
    pooling: Option<Pooling>,
    /// A row for each output.
    head: Array2<f32>,
    bias: Array1<f32>,
}

impl Adapter {
    /// The kind and version of an adapter's file.
    pub const FORMAT: Format = Format { kind: "encoder-adapter", version: 1 };

    /// Loads a saved adapter, with the checks of [`ModelFile::open`], and checks that `encoder` is
    /// the one that it was trained on.
    ///
    /// # Errors
    ///
    /// If the file is damaged, is not an adapter or was trained on another encoder.
    pub fn from_bytes(bytes: impl Into<Bytes>, encoder: &Encoder) -> Result<Self, Error> {
        Self::from_file(ModelFile::open(bytes, Self::FORMAT)?, encoder)
    }

    fn from_file(file: ModelFile, encoder: &Encoder) -> Result<Self, Error> {
        let layout @ Layout { rank, outputs, pooling, .. } = read_json(&file, "layout")?;
        if layout.encoder != fingerprint(encoder) {
            return Err(Error::Transformer("the adapter was trained on another encoder".into()));
        }
        if !(1..=Layout::MAX_RANK).contains(&rank) || !(1..=Layout::MAX_OUTPUTS).contains(&outputs)
        {
            return Err(ModelError::Malformed("layout").into());
        }
        let mut encoder = encoder.clone().with_depth(layout.depth)?;
        let (mut layers, mut weights) =
            (layout.layers(&encoder).to_vec(), Reader::new(&file, "weights")?);
        for linear in layers.iter_mut().flat_map(|layer| &mut layer.linears) {
            let down = weights.numbers(&[rank, linear.inputs()])?;
            *linear = linear.with_update(&down, &weights.numbers(&[linear.outputs(), rank])?);
        }
        encoder.network.layers = layers.into();
        let shape = [outputs, encoder.dimensions()];
        let head =
            Array2::from_shape_vec(shape, weights.numbers(&shape)?).expect("it has this shape");
        Ok(Self { head, bias: weights.numbers(&[outputs])?.into(), file, encoder, pooling })
    }

    /// The model file, for saving or for its card.
    pub fn file(&self) -> &ModelFile {
        &self.file
    }

    /// The adapted encoder, which tokenizes inputs as the plain one does.
    pub fn encoder(&self) -> &Encoder {
        &self.encoder
    }

    /// The head's outputs for each input: one row if it pools, and otherwise a row for each piece.
    ///
    /// # Errors
    ///
    /// If an input has more than [`Encoder::max_pieces`], or comes from another tokeniser.
    pub fn outputs(&self, inputs: &[Encoding]) -> Result<Vec<Array2<f32>>, Error> {
        let mut sequences = self.encoder.sequences(inputs)?;
        if let Some(pooling) = self.pooling {
            sequences = sequences.into_iter().map(|sequence| pooling.select(sequence)).collect();
        }
        Ok(self.encoder.map_vectors(&sequences, &|vectors| {
            let outputs = self.head(vectors);
            match self.pooling {
                Some(_) => outputs.sum_axis(Axis(0)).insert_axis(Axis(0)) / outputs.nrows() as f32,
                None => outputs,
            }
        }))
    }

    /// The head's outputs for each of the adapted encoder's token vectors.
    #[doc(hidden)]
    pub fn head(&self, vectors: ArrayView2<'_, f32>) -> Array2<f32> {
        vectors.dot(&self.head.t()) + &self.bias
    }
}

impl fmt::Debug for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Adapter").field("encoder", &self.encoder))
            .field("outputs", &self.bias.len())
            .finish_non_exhaustive()
    }
}
