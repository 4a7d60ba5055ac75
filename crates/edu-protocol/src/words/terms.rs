//! The different words of a text, each with a direction and a weight.

use std::sync::{Arc, LazyLock};

use edu_lm::{Checked, Embeddings, WordVectors};
use rustc_hash::FxHashMap;

use super::{Class, Token, lists};
use crate::Error;

/// Sums are kept in this many parts, so that they come out the same with any instructions.
const LANES: usize = 16;
/// Vectors that were not made to weigh words may be of any length.
const MOST_WEIGHT: f32 = 1.2;

pub(crate) type Vectors = Arc<dyn Embeddings>;

pub(crate) fn english_vectors() -> Vectors {
    static ENGLISH: LazyLock<Vectors> = LazyLock::new(|| Arc::new(WordVectors::english().clone()));
    ENGLISH.clone()
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    pub stem: u64,
    pub class: Class,
    /// How much it says: near 0 for *the*, and about 1 for a rare word.
    pub weight: f32,
    pole: i8,
}

impl Term {
    pub fn is_opposite_of(&self, other: &Self) -> bool {
        self.pole != 0 && self.pole == -other.pole
    }
}

/// One term for each stem, in the order of first use.
#[derive(Debug)]
pub(crate) struct Terms {
    terms: Vec<Term>,
    by_stem: FxHashMap<u64, usize>,
    /// A unit vector or zeros for each term, padded to `width`.
    vectors: Vec<f32>,
    width: usize,
}

impl Terms {
    pub fn new(vectors: &Vectors, capacity: usize) -> Self {
        let width = vectors.dimensions().max(1).next_multiple_of(LANES);
        Self {
            terms: Vec::with_capacity(capacity),
            by_stem: FxHashMap::with_capacity_and_hasher(capacity, Default::default()),
            vectors: Vec::with_capacity(capacity * width),
            width,
        }
    }

    /// The index of a token's term, which is added if it is new.
    pub fn add(&mut self, token: &Token<'_>, vectors: &Vectors) -> Result<usize, Error> {
        if let Some(index) = self.find(token.stem) {
            return Ok(index);
        }
        let key = if token.class == Class::Negation { "not" } else { &token.key };
        let vectors = Checked(&**vectors);
        let (vector, is_listed) = match vectors.word_vector(key)? {
            Some(vector) => (vector, true),
            None => (vectors.text_vector(key)?, false),
        };
        let start = self.vectors.len();
        self.vectors.extend_from_slice(vector.as_standard_layout().as_slice().unwrap_or_default());
        self.vectors.resize(start + self.width, 0.0);
        let length = unit(&mut self.vectors[start..]);
        let weight = if is_listed { length.min(MOST_WEIGHT) } else { 1.0 };
        let Token { stem, class, .. } = *token;
        self.by_stem.insert(stem, self.terms.len());
        self.terms.push(Term { stem, class, weight, pole: lists::pole_of(stem) });
        Ok(self.terms.len() - 1)
    }

    pub fn find(&self, stem: u64) -> Option<usize> {
        self.by_stem.get(&stem).copied()
    }

    pub fn vector(&self, index: usize) -> &[f32] {
        &self.vectors[index * self.width..][..self.width]
    }

    /// The unit vector of a sum of terms, each with a weight.
    pub fn direction(&self, weighted: impl IntoIterator<Item = (usize, f32)>) -> Vec<f32> {
        let mut sum = vec![0.0; self.width];
        for (index, weight) in weighted {
            sum.iter_mut().zip(self.vector(index)).for_each(|(sum, x)| *sum += weight * x);
        }
        unit(&mut sum);
        sum
    }

    /// How alike one of `others` is to each term that `out` has room for: 1 for the same stem,
    /// and otherwise their cosine.
    pub fn similarity(&self, others: &Self, other: usize, out: &mut [f32]) {
        let vector = others.vector(other);
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for (out, row) in out.iter_mut().zip(self.vectors.chunks_exact(self.width)) {
                    *out = dot(row, vector);
                }
            },
        );
        if others[other].class == Class::Label {
            let labels = out.iter_mut().zip(&self.terms).filter(|(_, t)| t.class == Class::Label);
            labels.for_each(|(out, _)| *out = 0.0);
        }
        if let Some(same) = self.find(others[other].stem).and_then(|same| out.get_mut(same)) {
            *same = 1.0;
        }
    }
}

impl std::ops::Deref for Terms {
    type Target = [Term];

    fn deref(&self) -> &[Term] {
        &self.terms
    }
}

/// The dot product of two padded vectors.
#[inline(always)]
pub(crate) fn dot(first: &[f32], second: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (first, second) in first.as_chunks::<LANES>().0.iter().zip(second.as_chunks::<LANES>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + first[lane] * second[lane]);
    }
    let half: [f32; 8] = std::array::from_fn(|lane| sums[lane] + sums[lane + 8]);
    let quarter: [f32; 4] = std::array::from_fn(|lane| half[lane] + half[lane + 4]);
    (quarter[0] + quarter[2]) + (quarter[1] + quarter[3])
}

/// Scales a padded vector to length 1, or to zeros if it has no direction. Returns its old length.
fn unit(vector: &mut [f32]) -> f32 {
    let length = dot(vector, vector).sqrt();
    if !length.is_normal() {
        vector.fill(0.0);
        return 0.0;
    }
    let factor = length.recip();
    vector.iter_mut().for_each(|x| *x *= factor);
    length
}
