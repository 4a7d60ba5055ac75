//! The integer network of the tagger and the parser: a sum of embeddings, a ReLU and a linear layer.

use crate::simd::vectorised;

/// Added to each embedding weight, so that it is stored as an unsigned byte.
pub const EMBEDDING_OFFSET: i16 = 128;

/// A network's weights, with a hidden layer of 64 or 128 units.
#[derive(Clone, Copy, Debug)]
pub struct Classifier<'w> {
    /// A row for each feature.
    pub embeddings: &'w [u8],
    /// A row for each class.
    pub weights: &'w [i16],
    /// One for each class.
    pub biases: &'w [i32],
    /// The number of hidden units.
    pub width: usize,
}

impl Classifier<'_> {
    /// The class with the highest score, among those whose bit is set in `classes`.
    pub fn best(&self, features: &[u32], classes: u128) -> usize {
        match self.width {
            64 => self.best_of_width::<64>(features, classes),
            128 => self.best_of_width::<128>(features, classes),
            width => panic!("no kernel has {width} hidden units"),
        }
    }

    fn best_of_width<const WIDTH: usize>(&self, features: &[u32], mut classes: u128) -> usize {
        let embeddings = self.embeddings.as_chunks::<WIDTH>().0;
        let weights = &self.weights.as_chunks::<WIDTH>().0[..self.biases.len().min(128)];
        vectorised(
            #[inline(always)]
            || {
                let mut hidden = [-EMBEDDING_OFFSET * features.len() as i16; WIDTH];
                for &feature in features {
                    for (sum, &weight) in hidden.iter_mut().zip(&embeddings[feature as usize]) {
                        *sum += i16::from(weight);
                    }
                }
                hidden.iter_mut().for_each(|sum| *sum = (*sum).max(0));

                let mut best = i64::MIN;
                while let Some(row) = weights.get(classes.trailing_zeros() as usize) {
                    let class = classes.trailing_zeros() as usize;
                    let products = hidden.iter().zip(row).map(|(&h, &w)| h as i32 * w as i32);
                    let score = products.fold(self.biases[class], i32::wrapping_add);
                    // The class is kept in the low bits, so that the maximum needs no branch.
                    best = best.max(i64::from(score) << 8 | class as i64);
                    classes &= classes.wrapping_sub(1);
                }
                (best & 0xff) as usize
            },
        )
    }
}
