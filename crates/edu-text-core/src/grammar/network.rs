//! The classifier behind the tagger and the parser: each feature picks a row of 8-bit numbers,
//! the rows are summed and rectified, and a linear layer scores the classes.

use bytes::Bytes;
use edu_lm_runtime::classifier::Classifier;

use crate::model::{ModelError, ModelFile};
use crate::support::as_chunks;

/// Lays features' values end to end as row numbers. A value past its feature's size is taken as
/// 0, which stands for "rare or unknown".
#[derive(Clone, Copy)]
pub(super) struct Rows<const FEATURES: usize> {
    pub rows: [u32; FEATURES],
    used: usize,
    /// The number of rows that the features so far can reach.
    pub span: usize,
}

impl<const FEATURES: usize> Rows<FEATURES> {
    #[inline]
    pub fn new() -> Self {
        Self { rows: [0; FEATURES], used: 0, span: 0 }
    }

    #[inline]
    pub fn push(&mut self, size: usize, value: impl Into<usize>) {
        let value = value.into();
        self.rows[self.used] = (self.span + if value < size { value } else { 0 }) as u32;
        self.used += 1;
        self.span += size;
    }
}

#[derive(Clone)]
pub(super) struct Network<const HIDDEN: usize> {
    embeddings: Bytes,
    weights: Vec<i16>,
    biases: Vec<i32>,
}

impl<const HIDDEN: usize> Network<HIDDEN> {
    /// Reads the input rows, and the output layer as 16-bit weights and a 32-bit bias for each
    /// class.
    pub fn read(
        file: &ModelFile,
        [input, output]: [&'static str; 2],
        rows: usize,
        classes: usize,
    ) -> Result<Self, ModelError> {
        let (embeddings, layer) = (file.section(input)?, file.section(output)?);
        if embeddings.len() != rows * HIDDEN {
            return Err(ModelError::Malformed(input));
        }
        if classes == 0 || layer.len() != classes * (2 * HIDDEN + 4) {
            return Err(ModelError::Malformed(output));
        }
        let (mut weights, mut biases) = (Vec::new(), Vec::new());
        for (row, bias) in layer.chunks(2 * HIDDEN + 4).filter_map(<[u8]>::split_last_chunk) {
            weights.extend(as_chunks(row).0.iter().map(|&it| i16::from_le_bytes(it)));
            biases.push(i32::from_le_bytes(*bias));
        }
        Ok(Self { embeddings, weights, biases })
    }

    /// The class with the highest score among `classes`.
    #[inline]
    pub fn best(&self, rows: &[u32], classes: ClassSet) -> usize {
        let Self { embeddings, weights, biases } = self;
        Classifier { embeddings, weights, biases, width: HIDDEN }.best(rows, classes.0)
    }
}

/// A set of classes below 128, which iterates over them in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ClassSet(pub u128);

impl ClassSet {
    #[cfg(feature = "train")]
    pub fn contains(self, class: usize) -> bool {
        self.0 >> class & 1 == 1
    }

    /// Its class, if it has exactly one.
    #[inline]
    pub fn only(self) -> Option<usize> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as usize)
    }
}

impl Iterator for ClassSet {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let class = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        class
    }
}

impl FromIterator<usize> for ClassSet {
    fn from_iter<I: IntoIterator<Item = usize>>(classes: I) -> Self {
        Self(classes.into_iter().fold(0, |set, class| set | 1 << class))
    }
}
