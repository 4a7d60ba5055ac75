//! Latent semantic analysis: word vectors from the passages that words share.

mod sparse;
mod svd;

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

use edu_text_core::model::Card;
use edu_text_core::{Document, OutOfRange};
use serde::{Deserialize, Serialize};
pub use sparse::SparseMatrix;
pub use svd::Svd;

use crate::lexicon::Interner;
use crate::math::normalise;
use crate::vectors::MAX_DIMENSIONS;
use crate::{Error, TokenKind, WordVectors, for_each_token};

/// The shape of the space that an [`LsaTrainer`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LsaOptions {
    /// The most dimensions, up to 4,096; a small corpus gives fewer. The default is 300.
    pub dimensions: usize,
    /// The most words, up to a million, taken by how many passages use them. The default is 50,000.
    pub max_words: usize,
    /// A word in fewer passages than this is left out. The default is 2.
    pub min_passages: usize,
    /// Seeds the decomposition.
    pub seed: u64,
}

impl Default for LsaOptions {
    fn default() -> Self {
        Self { dimensions: 300, max_words: 50_000, min_passages: 2, seed: 0 }
    }
}

/// Counts a corpus one document at a time, and turns it into [`WordVectors`].
///
/// Counts get log-entropy weights and each passage length 1. A word's vector points along its
/// row of `V √Σ`, and is as long as its entropy weight.
///
/// ```
/// use edu_lm::{Embeddings, LsaOptions, LsaTrainer};
/// use edu_text_core::Document;
/// use edu_text_core::model::Card;
///
/// let mut trainer = LsaTrainer::new(LsaOptions { dimensions: 2, ..LsaOptions::default() })?;
/// for text in ["Bees make honey.", "Honey feeds bees.", "Ships need sails.", "Sails move ships."] {
///     trainer.add(&Document::new(text)?);
/// }
/// let space = trainer.train(&Card::named("Two topics"))?;
/// assert_eq!(space.neighbours("bees", 1)?[0].word, "honey");
/// # Ok::<(), edu_lm::Error>(())
/// ```
pub struct LsaTrainer {
    options: LsaOptions,
    words: Interner,
    /// Passages by words, as the words were met.
    counts: SparseMatrix,
}

/// What a word's weight is worked out from.
#[derive(Clone, Copy, Default)]
struct Spread {
    passages: usize,
    uses: f64,
    /// The sum of `n ln n` over its counts.
    lumps: f64,
}

impl LsaTrainer {
    /// A trainer with no text yet.
    ///
    /// # Errors
    ///
    /// If an option is outside its range.
    pub fn new(options: LsaOptions) -> Result<Self, Error> {
        OutOfRange::check("the number of dimensions", options.dimensions, 1..=MAX_DIMENSIONS)?;
        OutOfRange::check("the number of words", options.max_words, 1..=1_000_000)?;
        Ok(Self { options, words: Interner::default(), counts: SparseMatrix::new() })
    }

    /// Adds each paragraph of a document as a passage.
    pub fn add(&mut self, document: &Document<'_>) {
        for paragraph in document.paragraphs() {
            self.add_passage(document, paragraph.range());
        }
    }

    /// Adds some bytes of a document as one passage.
    pub fn add_passage(&mut self, document: &Document<'_>, bytes: Range<usize>) {
        let mut ids = Vec::new();
        for_each_token(document, bytes, |token| {
            ids.extend((token.kind == TokenKind::Word).then(|| self.words.id(token.key)));
        });
        ids.sort_unstable();
        if !ids.is_empty() {
            self.counts.push_row(ids.chunk_by(u32::eq).map(|run| (run[0], run.len() as f32)));
        }
    }

    /// The weighted matrix of passages by words, which [`finish`](Self::train) decomposes.
    pub fn matrix(&self) -> SparseMatrix {
        self.weigh(&self.terms())
    }

    /// Decomposes the matrix.
    ///
    /// # Errors
    ///
    /// If too few words recur across passages.
    pub fn train(self, card: &Card) -> Result<WordVectors, Error> {
        let terms = self.terms();
        let svd = self.weigh(&terms).truncated_svd(self.options.dimensions, self.options.seed)?;
        if svd.values.is_empty() {
            return Err(Error::TooLittleData(
                "LSA needs words that are in several passages but not in all",
            ));
        }
        let mut vectors = svd.right * svd.values.sqrt();
        for (mut vector, &(_, weight)) in vectors.rows_mut().into_iter().zip(&terms) {
            // What is left of a word outside the space is rounding error.
            let is_inside = normalise(vector.view_mut()) > 1e-6;
            vector *= if is_inside { weight } else { 0.0 };
        }
        let words: Vec<_> = terms.iter().map(|&(id, _)| self.words.word(id)).collect();
        WordVectors::new(&words, vectors.view(), 0.0, card)
    }

    /// The words that are kept, commonest first, each with one less its normalised entropy.
    fn terms(&self) -> Vec<(u32, f32)> {
        let mut spreads = vec![Spread::default(); self.words.len()];
        for &(id, count) in self.counts.rows().flatten() {
            let (spread, count) = (&mut spreads[id as usize], f64::from(count));
            spread.passages += 1;
            spread.uses += count;
            spread.lumps += count * count.ln();
        }
        let most_entropy = (self.counts.rows().len().max(2) as f64).ln();
        let weight =
            |spread: &Spread| 1.0 - (spread.uses.ln() - spread.lumps / spread.uses) / most_entropy;
        let mut terms: Vec<_> = ((0..).zip(&spreads))
            .filter(|(_, spread)| {
                spread.passages >= self.options.min_passages && weight(spread) > 1e-6
            })
            .map(|(id, spread)| (id, weight(spread) as f32))
            .collect();
        terms.sort_by_key(|&(id, _)| Reverse(spreads[id as usize].passages));
        terms.truncate(self.options.max_words);
        terms
    }

    fn weigh(&self, terms: &[(u32, f32)]) -> SparseMatrix {
        let mut columns = vec![None; self.words.len()];
        (0..)
            .zip(terms)
            .for_each(|(column, &(id, weight))| columns[id as usize] = Some((column, weight)));
        let mut matrix = SparseMatrix::new();
        for row in self.counts.rows() {
            let cells = row.iter().filter_map(|&(id, count)| {
                columns[id as usize]
                    .map(|(column, weight): (u32, f32)| (column, weight * count.ln_1p()))
            });
            let length = cells.clone().map(|(_, value)| value * value).sum::<f32>().sqrt();
            matrix.push_row(cells.map(|(column, value)| (column, value / length)));
        }
        matrix
    }
}

impl fmt::Debug for LsaTrainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("LsaTrainer").field("options", &self.options))
            .field("passages", &self.counts.rows().len())
            .finish_non_exhaustive()
    }
}
