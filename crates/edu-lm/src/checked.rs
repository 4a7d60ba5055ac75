//! Checks what a user's implementation of a trait returns, before a task relies on it.

use edu_text_core::Document;
use ndarray::{Array1, Array2, ArrayView1};

use crate::{Embeddings, Error, Gap, GapModel, Neighbour, Prediction};

/// A [`GapModel`] or [`Embeddings`] whose output is [`Error::InvalidOutput`] if it has the wrong
/// length or is not finite.
#[derive(Debug)]
pub struct Checked<'m, M: ?Sized>(pub &'m M);

impl<M: GapModel + ?Sized> GapModel for Checked<'_, M> {
    fn predict(
        &self,
        document: &Document<'_>,
        gaps: &[Gap],
        k: usize,
    ) -> Result<Vec<Prediction>, Error> {
        check_predictions(self.0.predict(document, gaps, k)?, gaps)
    }

    fn compare(&self, document: &Document<'_>, gaps: &[Gap]) -> Result<Vec<Vec<f32>>, Error> {
        let scores = self.0.compare(document, gaps)?;
        check_scores(scores.iter(), gaps).map(|()| scores)
    }

    fn predict_together(
        &self,
        document: &Document<'_>,
        gaps: &[Gap],
        k: usize,
    ) -> Result<Vec<Prediction>, Error> {
        check_predictions(self.0.predict_together(document, gaps, k)?, gaps)
    }

    fn scores_cheaply(&self, word: &str) -> bool {
        self.0.scores_cheaply(word)
    }
}

impl<M: Embeddings + ?Sized> Embeddings for Checked<'_, M> {
    fn dimensions(&self) -> usize {
        self.0.dimensions()
    }

    fn word_vector(&self, word: &str) -> Result<Option<Array1<f32>>, Error> {
        self.0.word_vector(word)?.map(|vector| self.check_vector(vector)).transpose()
    }

    fn text_vectors(&self, texts: &[&str]) -> Result<Array2<f32>, Error> {
        let vectors = self.0.text_vectors(texts)?;
        let has_shape = vectors.dim() == (texts.len(), self.dimensions());
        require(has_shape, "one vector for each text, with `dimensions()` numbers in each")?;
        check_finite(&vectors).map(|()| vectors)
    }

    fn nearest(&self, vector: ArrayView1<'_, f32>, k: usize) -> Result<Vec<Neighbour>, Error> {
        let nearest = self.0.nearest(vector, k)?;
        check_finite(nearest.iter().map(|it| &it.similarity)).map(|()| nearest)
    }

    fn text_vector(&self, text: &str) -> Result<Array1<f32>, Error> {
        self.check_vector(self.0.text_vector(text)?)
    }

    fn similarity(&self, first: &str, second: &str) -> Result<f32, Error> {
        let similarity = self.0.similarity(first, second)?;
        check_finite([&similarity]).map(|()| similarity)
    }

    fn neighbours(&self, word: &str, k: usize) -> Result<Vec<Neighbour>, Error> {
        let nearest = self.0.neighbours(word, k)?;
        check_finite(nearest.iter().map(|it| &it.similarity)).map(|()| nearest)
    }
}

impl<M: Embeddings + ?Sized> Checked<'_, M> {
    fn check_vector(&self, vector: Array1<f32>) -> Result<Array1<f32>, Error> {
        require(vector.len() == self.dimensions(), "vectors of `dimensions()` numbers")?;
        check_finite(&vector).map(|()| vector)
    }
}

fn check_predictions(found: Vec<Prediction>, gaps: &[Gap]) -> Result<Vec<Prediction>, Error> {
    check_scores(found.iter().map(|it| &it.scores), gaps)?;
    check_finite(found.iter().map(|it| &it.entropy))?;
    check_finite(found.iter().flat_map(|it| &it.fillers).map(|it| &it.p)).map(|()| found)
}

fn check_scores<'s>(
    scores: impl ExactSizeIterator<Item = &'s Vec<f32>>,
    gaps: &[Gap],
) -> Result<(), Error> {
    require(scores.len() == gaps.len(), "one result for each gap")?;
    scores.zip(gaps).try_for_each(|(scores, gap)| {
        require(scores.len() == gap.options.len(), "one score for each option")?;
        check_finite(scores)
    })
}

fn check_finite<'n>(numbers: impl IntoIterator<Item = &'n f32>) -> Result<(), Error> {
    // A fold with no early exit is vectorised.
    let are_finite = numbers.into_iter().fold(true, |all, number| all & number.is_finite());
    require(are_finite, "finite numbers, not NaN or infinity")
}

fn require(holds: bool, expected: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::InvalidOutput(expected)) }
}
