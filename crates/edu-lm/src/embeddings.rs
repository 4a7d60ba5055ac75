//! The contract of a model that knows which words and texts mean alike.

use edu_text_core::lookup_key;
use ndarray::{Array1, Array2, ArrayView1, Axis};
use serde::{Deserialize, Serialize};

use crate::{Checked, Error};

/// A word that lies near a vector.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neighbour {
    /// The word, in lower case.
    pub word: String,
    /// Its cosine with the vector.
    pub similarity: f32,
}

/// Vectors for words and texts, in one space.
///
/// ```
/// # #[cfg(feature = "english-vectors")] {
/// use edu_lm::{Embeddings, WordVectors};
///
/// let vectors: &dyn Embeddings = WordVectors::english();
/// let close = vectors.similarity("The puppy is asleep.", "A dog is sleeping.")?;
/// assert!(close > vectors.similarity("The puppy is asleep.", "Taxes rose again.")?);
/// assert!(vectors.neighbours("violin", 10)?.iter().any(|near| near.word == "cello"));
/// # }
/// # Ok::<(), edu_lm::Error>(())
/// ```
pub trait Embeddings: Send + Sync {
    /// The length of every vector.
    fn dimensions(&self) -> usize;

    /// A word's vector, or `None` if the model knows nothing of it. Its norm is the weight that
    /// the word has in a text, where the model has such weights.
    ///
    /// # Errors
    ///
    /// If the model fails, or a text is over its size limit.
    fn word_vector(&self, word: &str) -> Result<Option<Array1<f32>>, Error>;

    /// One row for each text: a unit vector, or zeros for a text with no word to go by.
    ///
    /// # Errors
    ///
    /// If the model fails, or a text is over its size limit.
    fn text_vectors(&self, texts: &[&str]) -> Result<Array2<f32>, Error>;

    /// The `k` words with the highest cosine to `vector`, best first. Zeros have no neighbours.
    ///
    /// # Errors
    ///
    /// If the model fails, or `vector` does not have [`Self::dimensions`] numbers.
    fn nearest(&self, vector: ArrayView1<'_, f32>, k: usize) -> Result<Vec<Neighbour>, Error>;

    /// The vector of one text.
    ///
    /// # Errors
    ///
    /// If the model fails, or a text is over its size limit.
    fn text_vector(&self, text: &str) -> Result<Array1<f32>, Error> {
        Ok(Checked(self).text_vectors(&[text])?.remove_axis(Axis(0)))
    }

    /// The cosine of two words or texts, from -1 to 1.
    ///
    /// # Errors
    ///
    /// If the model fails, or a text is over its size limit.
    fn similarity(&self, first: &str, second: &str) -> Result<f32, Error> {
        let vectors = Checked(self).text_vectors(&[first, second])?;
        Ok(cosine(vectors.row(0), vectors.row(1)))
    }

    /// The `k` other words nearest to `word`, best first. An unknown word has none.
    ///
    /// # Errors
    ///
    /// If the model fails, or a text is over its size limit.
    fn neighbours(&self, word: &str, k: usize) -> Result<Vec<Neighbour>, Error> {
        let Some(vector) = Checked(self).word_vector(word)? else { return Ok(Vec::new()) };
        let key = lookup_key(word.trim());
        let nearest = Checked(self).nearest(vector.view(), k.saturating_add(1))?.into_iter();
        Ok(nearest.filter(|neighbour| neighbour.word != key).take(k).collect())
    }
}

/// Lets embeddings that are not `Clone` be given to something that keeps them.
impl<E: Embeddings + ?Sized> Embeddings for std::sync::Arc<E> {
    fn dimensions(&self) -> usize {
        (**self).dimensions()
    }

    fn word_vector(&self, word: &str) -> Result<Option<Array1<f32>>, Error> {
        (**self).word_vector(word)
    }

    fn text_vectors(&self, texts: &[&str]) -> Result<Array2<f32>, Error> {
        (**self).text_vectors(texts)
    }

    fn nearest(&self, vector: ArrayView1<'_, f32>, k: usize) -> Result<Vec<Neighbour>, Error> {
        (**self).nearest(vector, k)
    }

    fn text_vector(&self, text: &str) -> Result<Array1<f32>, Error> {
        (**self).text_vector(text)
    }
}

/// The cosine of the angle between two vectors. It is 0 if one is zero or their lengths differ.
///
/// ```
/// use edu_lm::ndarray::array;
///
/// assert_eq!(edu_lm::cosine(array![3.0, 4.0].view(), array![1.0, 0.0].view()), 0.6);
/// ```
pub fn cosine(first: ArrayView1<'_, f32>, second: ArrayView1<'_, f32>) -> f32 {
    let norms = first.dot(&first).sqrt() * second.dot(&second).sqrt();
    if first.len() == second.len() && norms.is_normal() {
        (first.dot(&second) / norms).clamp(-1.0, 1.0)
    } else {
        0.0
    }
}
