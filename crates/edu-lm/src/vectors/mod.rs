//! A fixed vector for each word.

mod dots;
mod table;

use std::fmt;

use edu_text_core::model::{Card, Format, ModelError, ModelFile};
use edu_text_core::{Document, English, Language, OutOfRange, lookup_key};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2};
pub(crate) use table::{MAX_DIMENSIONS, Projector, Table};
use zerocopy::little_endian::{F32, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::lexicon::{IdTable, Lexicon, hash};
use crate::math::normalise;
use crate::proposal::best_words;
use crate::{Embeddings, Error, Neighbour, Token, TokenKind, for_each_token};

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Settings {
    dimensions: U32,
    unknown_norm: F32,
}

/// An 8-bit vector for each word, read in place. A text's vector is the sum of its words'.
///
/// A word that is not listed takes the vector of the first listed word with its stem.
///
/// ```
/// use edu_lm::ndarray::array;
/// use edu_lm::{Embeddings, WordVectors};
/// use edu_text_core::model::Card;
///
/// let rows = array![[1.0, 0.1], [0.9, 0.2], [0.0, 1.0]];
/// let vectors = WordVectors::new(&["cat", "lion", "pen"], rows.view(), 0.0, &Card::default())?;
/// assert_eq!(vectors.neighbours("Lions", 2)?[1].word, "cat");
/// # Ok::<(), edu_lm::Error>(())
/// ```
#[derive(Clone)]
pub struct WordVectors {
    file: ModelFile,
    lexicon: Lexicon,
    stems: IdTable,
    table: Table,
    unknown_norm: f32,
}

impl WordVectors {
    /// The kind and version of the model file, which LSA models have too.
    pub const FORMAT: Format = Format { kind: "word-vectors", version: 1 };

    /// The embedded English vectors, distilled from all-MiniLM-L6-v2.
    #[cfg(feature = "english-vectors")]
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(WordVectors, edu_lm_vectors::MODEL)
    }

    /// Packs one row of `vectors` for each word. Put common words first: of several words with
    /// one key or one stem, the first is found.
    ///
    /// In a text, a word with no vector adds one of length `unknown_norm` in a direction of its
    /// own, so that texts which share a rare name come closer. With 0 it is skipped.
    ///
    /// # Errors
    ///
    /// If the numbers of words and rows differ or are out of range, or a number is not finite.
    pub fn new(
        words: &[impl AsRef<str>],
        vectors: ArrayView2<'_, f32>,
        unknown_norm: f32,
        card: &Card,
    ) -> Result<Self, Error> {
        OutOfRange::check("the number of dimensions", vectors.ncols(), 1..=MAX_DIMENSIONS)?;
        OutOfRange::check("the number of words", words.len(), 1..=1 << 24)?;
        if words.len() != vectors.nrows() {
            return Err(Error::Vectors("there must be one row for each word"));
        }
        if !vectors.iter().chain([&unknown_norm]).all(|x| x.abs() < 1e15) {
            return Err(Error::Vectors("a number is infinite, huge or not a number"));
        }
        let keys: Vec<_> = words.iter().map(|word| lookup_key(word.as_ref())).collect();
        let (lexicon, table) = (Lexicon::new(&keys), Table::new(vectors));
        let stems = IdTable::build(keys.iter().map(|key| English::embedded().stem(key)));
        let dimensions = U32::new(vectors.ncols() as u32);
        let settings = Settings { dimensions, unknown_norm: unknown_norm.into() };
        let own = [("settings", settings.as_bytes()), ("stems", &stems)];
        let sections = [&own[..], &lexicon.sections(), &table.sections()].concat();
        let file = ModelFile::write(Self::FORMAT, card, &sections);
        Ok(Self::from_file(file).expect("the sections were written just now"))
    }

    edu_text_core::file_methods!();

    /// The listed words, in the order of their rows.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        self.lexicon.words()
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    /// Tells these vectors from others, by the first of them.
    pub(crate) fn fingerprint(&self) -> u64 {
        let rows = self.table.sections()[0].1;
        hash(&rows[..rows.len().min(4096)])
    }

    /// The row of a key, or else of its base or its stem.
    pub(crate) fn row(&self, key: &str) -> Option<u32> {
        self.lexicon.id(key).or_else(|| {
            let english = English::embedded();
            let base = english.split_clitic(key).map_or(key, |(base, _)| base);
            let stem = english.stem(base);
            // The test of the first letter saves stemming most of the other words on the way.
            let has_stem = |word: &str| {
                word.bytes().next() == stem.bytes().next() && english.stem(word) == stem
            };
            (self.lexicon.id(base))
                .or_else(|| self.stems.find(&stem, |id| has_stem(self.lexicon.word(id))))
        })
    }

    fn sum(&self, document: &Document<'_>, unknown_norm: f32) -> Array1<f32> {
        let mut sum = vec![0.0; self.dimensions()];
        for_each_token(document, 0..document.text().len(), |Token { key, kind }| {
            if matches!(kind, TokenKind::Word | TokenKind::Number) {
                match self.row(key) {
                    Some(row) => self.table.add(row, self.table.norm(row), &mut sum),
                    None => add_signature(key, unknown_norm, &mut sum),
                }
            }
        });
        sum.into()
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let settings = Settings::read_from_bytes(&file.section("settings")?)
            .map_err(|_| ModelError::Malformed("settings"))?;
        let lexicon = Lexicon::read(&file)?;
        let table = Table::read(&file, lexicon.len(), settings.dimensions.get() as usize)?;
        let stems = IdTable(file.section("stems")?);
        Ok(Self { file, lexicon, stems, table, unknown_norm: settings.unknown_norm.get() })
    }
}

/// Adds a vector whose signs are drawn from the key, and so is nearly square to every other.
fn add_signature(key: &str, norm: f32, sum: &mut [f32]) {
    let size = norm / (sum.len() as f32).sqrt();
    let mut state = hash(key);
    for number in sum {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        *number += if state >> 63 == 0 { size } else { -size };
    }
}

impl Embeddings for WordVectors {
    fn dimensions(&self) -> usize {
        self.table.dimensions()
    }

    fn word_vector(&self, word: &str) -> Result<Option<Array1<f32>>, Error> {
        let vector = match self.lexicon.id(&lookup_key(word)) {
            Some(row) => {
                let mut vector = vec![0.0; self.dimensions()];
                self.table.add(row, self.table.norm(row), &mut vector);
                vector.into()
            }
            None => self.sum(&Document::new(word)?, 0.0),
        };
        Ok(vector.iter().any(|&x| x != 0.0).then_some(vector))
    }

    fn text_vectors(&self, texts: &[&str]) -> Result<Array2<f32>, Error> {
        let mut vectors = Array2::zeros((texts.len(), self.dimensions()));
        for (text, mut row) in texts.iter().zip(vectors.rows_mut()) {
            row.assign(&self.sum(&Document::new(text)?, self.unknown_norm));
            normalise(row);
        }
        Ok(vectors)
    }

    fn nearest(&self, vector: ArrayView1<'_, f32>, k: usize) -> Result<Vec<Neighbour>, Error> {
        if vector.len() != self.dimensions() {
            return Err(Error::Vectors("the query has another number of dimensions"));
        }
        let mut unit = vector.to_owned();
        if !normalise(unit.view_mut()).is_normal() {
            return Ok(Vec::new());
        }
        let cosines = self.table.projector(unit.view()).all();
        let neighbour = |(word, cosine): (&str, f32)| Neighbour {
            word: word.into(),
            similarity: cosine.clamp(-1.0, 1.0),
        };
        Ok(best_words(k, &cosines, &self.lexicon).into_iter().map(neighbour).collect())
    }
}

impl fmt::Debug for WordVectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("WordVectors").field("words", &self.lexicon.len()))
            .field("dimensions", &self.dimensions())
            .finish_non_exhaustive()
    }
}
