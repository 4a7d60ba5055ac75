//! The classifier behind the tagger and the parser: each feature picks a row of 8-bit numbers,
//! the rows are summed and rectified, and a linear layer scores the classes.

use bytes::Bytes;
use wide::{i16x8, i32x4};

use crate::model::{ModelError, ModelFile};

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

/// A stored input weight is this much more than its value, which makes it an unsigned byte.
pub(super) const INPUT_OFFSET: i16 = 128;
/// Hidden units are handled in blocks of this many.
pub(super) const BLOCK: usize = 16;

/// A block's even-numbered units, then its odd-numbered ones.
type Block = [i16x8; 2];

#[derive(Clone)]
pub(super) struct Network<const BLOCKS: usize> {
    input: Bytes,
    /// The weights and the bias of each class.
    output: Vec<([Block; BLOCKS], i32)>,
}

impl<const BLOCKS: usize> Network<BLOCKS> {
    /// Reads the input rows, and the output layer as 16-bit weights and a 32-bit bias for each
    /// class.
    pub fn read(
        file: &ModelFile,
        [input, output]: [&'static str; 2],
        rows: usize,
        classes: usize,
    ) -> Result<Self, ModelError> {
        let (input_bytes, output_bytes) = (file.section(input)?, file.section(output)?);
        if input_bytes.len() != rows * BLOCKS * BLOCK {
            return Err(ModelError::Malformed(input));
        }
        let class = |bytes: &[u8]| {
            let (weights, bias) = bytes.split_last_chunk()?;
            let blocks: &[[[u8; 2]; BLOCK]; BLOCKS] =
                weights.as_chunks().0.as_chunks().0.try_into().ok()?;
            let block = |block: [[u8; 2]; BLOCK]| [0, 1].map(|odd| lanes(|i| block[2 * i + odd]));
            Some((blocks.map(block), i32::from_le_bytes(*bias)))
        };
        let layer: Option<Vec<_>> =
            output_bytes.chunks(2 * BLOCKS * BLOCK + 4).map(class).collect();
        let layer = layer.filter(|layer| layer.len() == classes && classes > 0);
        Ok(Self { input: input_bytes, output: layer.ok_or(ModelError::Malformed(output))? })
    }

    /// The class with the highest score among `classes`.
    #[inline]
    pub fn best(&self, rows: &[u32], classes: ClassSet) -> usize {
        let hidden = self.hidden(rows);
        let mut best = i64::MIN;
        for class in classes {
            let Some((weights, bias)) = self.output.get(class) else { break };
            let pairs = hidden.as_flattened().iter().zip(weights.as_flattened());
            let score = pairs.fold(i32x4::ZERO, |sum, (&h, &w)| sum + h.dot(w)).reduce_add();
            // The class rides in the low bits, so that the maximum needs no branch.
            best = best.max(i64::from(score.wrapping_add(*bias)) << 8 | class as i64);
        }
        (best & 0xff) as usize
    }

    /// Adds the rows two bytes to a lane, and parts the even bytes from the odd ones at the end.
    #[inline]
    fn hidden(&self, rows: &[u32]) -> [Block; BLOCKS] {
        let input: &[[[[u8; 2]; 8]; BLOCKS]] = self.input.as_chunks().0.as_chunks().0.as_chunks().0;
        let mut sums = [[i16x8::ZERO; 2]; BLOCKS];
        for &row in rows {
            for ([both, odd], block) in sums.iter_mut().zip(&input[row as usize]) {
                let pairs = lanes(|i| block[i]);
                *both += pairs;
                *odd += (pairs >> 8) & i16x8::splat(0xff);
            }
        }
        let offset = i16x8::splat(INPUT_OFFSET * rows.len() as i16);
        sums.map(|[both, odd]| {
            [both - (odd << 8), odd].map(|sum: i16x8| (sum - offset).max(i16x8::ZERO))
        })
    }
}

#[inline]
fn lanes(bytes: impl Fn(usize) -> [u8; 2]) -> i16x8 {
    i16x8::from(std::array::from_fn::<_, 8, _>(|i| i16::from_le_bytes(bytes(i))))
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
