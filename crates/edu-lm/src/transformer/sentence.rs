//! Text vectors from a sentence-transformers model.

use std::fmt;
use std::sync::OnceLock;

use edu_lm_runtime::Sequence;
use edu_text_core::Document;
use edu_text_core::model::Card;
use ndarray::{Array1, Array2, ArrayView1, Axis};

use crate::encoder::Words;
use crate::math::normalise;
use crate::{Embeddings, Encoder, Error, Neighbour, Pooling, WordVectors};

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
    encoder: Encoder,
    words: Words,
    pooling: Pooling,
    candidates: OnceLock<WordVectors>,
}

impl SentenceEncoder {
    pub(super) fn new(encoder: Encoder, words: Words, pooling: Pooling) -> Self {
        Self { encoder, words, pooling, candidates: OnceLock::new() }
    }

    /// The encoder under the pooling, for token vectors and adapters.
    pub fn encoder(&self) -> &Encoder {
        &self.encoder
    }

    /// Encodes the words among which neighbours are found. Otherwise the first search encodes
    /// every whole word of the model's vocabulary, which takes many seconds.
    ///
    /// # Errors
    ///
    /// If there are no words, or one cannot be encoded.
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
        let tokenizer = &self.encoder.tokenizer;
        // Stored readability models know RoBERTa by the vector of a text with no space before it.
        let starts_word = !tokenizer.special.doubles_separator;
        let start = text.len() - text.trim_start().len();
        let ids = tokenizer.ids(&document, start..text.len(), starts_word)?;
        let count = ids.len().div_ceil(WINDOW.min(tokenizer.limit - 2)).max(1);
        let windows = ids.chunks(ids.len().div_ceil(count).max(1));
        Ok(windows.map(|window| self.pooling.select(tokenizer.sequence(window, None))).collect())
    }
}

impl Embeddings for SentenceEncoder {
    fn dimensions(&self) -> usize {
        self.encoder.dimensions()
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
        let mut vectors = Array2::zeros((texts.len(), self.dimensions()));
        let sums = self.encoder.map_vectors(&sequences, &|rows| rows.sum_axis(Axis(0)));
        for (owner, sum) in owners.into_iter().zip(sums) {
            vectors.row_mut(owner).scaled_add(1.0, &sum);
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
        let encoded = self.encode_words(&self.words.all())?;
        self.candidates.get_or_init(|| encoded).nearest(vector, k)
    }
}

impl fmt::Debug for SentenceEncoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SentenceEncoder")
            .field("dimensions", &self.dimensions())
            .finish_non_exhaustive()
    }
}
