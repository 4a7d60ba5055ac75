//! Text vectors from a sentence-transformers model.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::OnceLock;

use edu_text_core::Document;
use edu_text_core::model::Card;
use ndarray::{Array1, Array2, ArrayView1, aview1};

use super::config::Pooling;
use super::failure;
use super::network::{Network, Sequence, batches};
use super::pieces::{Pieces, plain_text};
use super::weights::Weights;
use crate::math::normalise;
use crate::{Embeddings, Error, Neighbour, WordVectors};

/// The longest run of pieces that is encoded at once: all-MiniLM-L6-v2's own limit.
const WINDOW: usize = 254;

/// A sentence encoder such as all-MiniLM-L6-v2, from [`Transformer::load`](crate::Transformer::load).
///
/// A long text is cut into equal windows, whose vectors are averaged.
///
/// ```no_run
/// use edu_lm::{Embeddings, Transformer};
///
/// let name = "sentence-transformers/all-MiniLM-L6-v2";
/// if let Transformer::Encoder(encoder) = Transformer::load(name, |_| {})? {
///     assert!(encoder.similarity("The ice melted.", "The ice turned to water.")? > 0.6);
/// }
/// # Ok::<(), edu_lm::Error>(())
/// ```
pub struct SentenceEncoder {
    pieces: Pieces,
    network: Network,
    pooling: Pooling,
    dimensions: usize,
    candidates: OnceLock<WordVectors>,
}

impl SentenceEncoder {
    pub(super) fn new(pieces: Pieces, weights: &Weights, pooling: Pooling) -> Result<Self, Error> {
        Ok(Self::from_parts(pieces, Network::new(weights).map_err(failure)?, pooling))
    }

    pub(super) fn from_parts(pieces: Pieces, network: Network, pooling: Pooling) -> Self {
        Self {
            dimensions: network.dimensions(),
            pieces,
            network,
            pooling,
            candidates: OnceLock::new(),
        }
    }

    /// Encodes the words among which neighbours are found. Otherwise the first search encodes
    /// every whole word of the model's vocabulary, which takes many seconds.
    pub fn set_neighbour_words(&mut self, words: &[&str]) -> Result<(), Error> {
        self.candidates = self.encode_words(words)?.into();
        Ok(())
    }

    fn encode_words(&self, words: &[&str]) -> Result<WordVectors, Error> {
        WordVectors::new(words, self.text_vectors(words)?.view(), 0.0, &Card::default())
    }

    fn windows(&self, text: &str) -> Result<Vec<Sequence>, Error> {
        let document = Document::new(text)?;
        if document.words().is_empty() {
            return Ok(Vec::new());
        }
        let ids = self.pieces.encode(plain_text(&document, 0..text.len()).trim())?;
        let count = ids.len().div_ceil(WINDOW.min(self.pieces.capacity)).max(1);
        let windows = ids.chunks(ids.len().div_ceil(count).max(1));
        Ok(windows.map(|window| self.pieces.sequence(&[window], None)).collect())
    }
}

impl Embeddings for SentenceEncoder {
    fn dimensions(&self) -> usize {
        self.dimensions
    }

    fn word_vector(&self, word: &str) -> Result<Option<Array1<f32>>, Error> {
        Ok(Some(self.text_vector(word)?).filter(|vector| vector.iter().any(|&x| x != 0.0)))
    }

    fn text_vectors(&self, texts: &[&str]) -> Result<Array2<f32>, Error> {
        let (mut sequences, mut owners) = (Vec::new(), Vec::new());
        for (owner, text) in texts.iter().enumerate() {
            sequences.extend(self.windows(text)?);
            owners.resize(sequences.len(), owner);
        }
        let mut vectors = Array2::zeros((texts.len(), self.dimensions));
        let mut owners = owners.into_iter();
        for batch in batches(&sequences) {
            let hidden = self.network.apply(batch).and_then(|rows| rows.to_vec2::<f32>());
            let mut rows = hidden.map_err(failure)?.into_iter();
            for (sequence, owner) in batch.iter().zip(&mut owners) {
                for (place, row) in rows.by_ref().take(sequence.ids.len()).enumerate() {
                    if place == 0 || self.pooling == Pooling::Mean {
                        vectors.row_mut(owner).scaled_add(1.0, &aview1(&row));
                    }
                }
            }
        }
        for row in vectors.rows_mut() {
            normalise(row);
        }
        Ok(vectors)
    }

    fn nearest(&self, vector: ArrayView1<'_, f32>, k: usize) -> Result<Vec<Neighbour>, Error> {
        if let Some(candidates) = self.candidates.get() {
            return candidates.nearest(vector, k);
        }
        let words: BTreeSet<String> = self.pieces.words().map(|(_, word)| word).collect();
        let encoded = self.encode_words(&words.iter().map(String::as_str).collect::<Vec<_>>())?;
        self.candidates.get_or_init(|| encoded).nearest(vector, k)
    }
}

impl fmt::Debug for SentenceEncoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SentenceEncoder")
            .field("dimensions", &self.dimensions)
            .finish_non_exhaustive()
    }
}
