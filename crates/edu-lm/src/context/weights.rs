//! The learned weights of the wider context.

use std::fmt;

use edu_text_core::model::{Format, ModelError, ModelFile};
use zerocopy::FromBytes;
use zerocopy::little_endian::{F32, U64};

use super::evidence::SIGNS;
use crate::lexicon::view;

/// The powers of a word's rarity that are used, from the zeroth.
pub(super) const POWERS: usize = 3;

/// The weights that stand outside the projection.
#[derive(Clone, Copy, Default, FromBytes, zerocopy::IntoBytes, zerocopy::Immutable)]
#[repr(C)]
pub(super) struct Mixture {
    /// Of the n-gram model's score.
    pub(super) ngrams: f32,
    /// Of being a word that the n-gram model lacks.
    pub(super) unknown: f32,
    pub(super) rarity: [f32; POWERS],
    /// Of each sign of a word's coming again, for each power of its rarity.
    pub(super) signs: [[f32; SIGNS]; POWERS],
}

pub(super) const MIXTURE_LEN: usize = size_of::<Mixture>() / size_of::<f32>();

impl Mixture {
    #[inline]
    pub(super) fn prior(&self, rarity: f32) -> f32 {
        self.rarity.iter().rev().fold(0.0, |sum, weight| sum * rarity + weight)
    }

    /// What a word scores by its n-grams and its rarity.
    #[inline]
    pub(super) fn word(&self, ngrams: f32, rarity: f32) -> f32 {
        self.ngrams * ngrams + self.prior(rarity)
    }

    #[inline]
    pub(super) fn sighting(&self, signs: &[f32; SIGNS], rarity: f32) -> f32 {
        let dot =
            |weights: &[f32; SIGNS]| weights.iter().zip(signs).map(|(w, x)| w * x).sum::<f32>();
        self.signs.iter().rev().fold(0.0, |sum, weights| sum * rarity + dot(weights))
    }
}

/// How much each part of the context counts in a [`ContextModel`](crate::ContextModel). The
/// weights belong to the word vectors that they were trained with.
#[derive(Clone)]
pub struct ContextWeights {
    file: ModelFile,
    /// The fingerprint of the vectors.
    pub(super) vectors: u64,
    pub(super) mixture: Mixture,
    /// Turns a setting into the vector that fillers should lie along, one row after another.
    pub(super) projection: Vec<f32>,
}

impl ContextWeights {
    /// The kind and version of the model file.
    pub const FORMAT: Format = Format { kind: "context-weights", version: 1 };

    /// The embedded weights, which go with [`WordVectors::english`](crate::WordVectors::english).
    #[cfg(feature = "english-vectors")]
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(ContextWeights, edu_lm_context::CONTEXT)
    }

    edu_text_core::file_methods!();

    #[cfg(feature = "train")]
    pub(super) fn new(
        vectors: u64,
        mixture: Mixture,
        projection: ndarray::Array2<f32>,
        card: &edu_text_core::model::Card,
    ) -> Self {
        let mixture_numbers: [f32; MIXTURE_LEN] = zerocopy::transmute!(mixture);
        let numbers: Vec<u8> =
            mixture_numbers.iter().chain(&projection).flat_map(|x| x.to_le_bytes()).collect();
        let settings = [vectors, projection.nrows() as u64].map(u64::to_le_bytes).concat();
        let file =
            ModelFile::write(Self::FORMAT, card, &[("settings", &settings), ("numbers", &numbers)]);
        Self { file, vectors, mixture, projection: projection.into_iter().collect() }
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let [vectors, rows] = <[U64; 2]>::read_from_bytes(&file.section("settings")?)
            .map_err(|_| ModelError::Malformed("settings"))?
            .map(U64::get);
        let numbers: Vec<f32> =
            view::<F32>(&file.section("numbers")?).iter().map(|x| x.get()).collect();
        let (&mixture, projection) = (numbers.split_first_chunk::<MIXTURE_LEN>())
            .filter(|(_, projection)| (projection.len() as u64).is_multiple_of(rows))
            .ok_or(ModelError::Malformed("numbers"))?;
        let (mixture, projection) = (zerocopy::transmute!(mixture), projection.to_vec());
        Ok(Self { file, vectors, mixture, projection })
    }
}

impl fmt::Debug for ContextWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ContextWeights")
            .field("weights", &self.projection.len())
            .finish_non_exhaustive()
    }
}
