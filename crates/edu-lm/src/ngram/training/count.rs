//! Counts the n-grams of every length with one sort.

use std::ops::{BitOr, Shl, Shr};

use super::Corpus;
use crate::ngram::END;
use crate::ngram::tree::{Level, link_suffixes};

/// How often an n-gram occurs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Count {
    pub(super) times: u32,
    /// The mean weight of the occurrences.
    pub(super) weight: f32,
}

impl Count {
    pub(super) fn mass(self) -> f32 {
        self.times as f32 * self.weight
    }

    #[inline]
    pub(super) fn add(&mut self, more: Self) {
        self.times += more.times;
        if more.weight != self.weight {
            self.weight += (more.weight - self.weight) * (more.times as f32 / self.times as f32);
        }
    }
}

/// A number that holds the tokens from some place on, and then the weight of their sentence.
trait Key:
    Copy + Ord + From<u32> + BitOr<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
    fn low_bits(self, count: u32) -> u32;
}

impl Key for u64 {
    fn low_bits(self, count: u32) -> u32 {
        self as u32 & ((1 << count) - 1)
    }
}

impl Key for u128 {
    fn low_bits(self, count: u32) -> u32 {
        (self as u64).low_bits(count)
    }
}

/// The tree of the corpus's n-grams, and the count of each.
pub(super) fn count(corpus: Corpus, words: usize, order: usize) -> (Vec<Level>, Vec<Vec<Count>>) {
    let bits_for = |most: u32| u32::BITS - most.leading_zeros();
    let heaviest = corpus.weights.iter().copied().max().unwrap_or(1);
    let layout = Layout {
        order,
        id_bits: bits_for(words as u32 - 1),
        weight_bits: bits_for(u32::from(heaviest) - 1),
    };
    let (mut levels, counts) = if layout.shift(0) <= u64::BITS {
        layout.count::<u64>(corpus, words)
    } else {
        layout.count::<u128>(corpus, words)
    };
    link_suffixes(&mut levels);
    (levels, counts)
}

/// Keys are grouped by their first token, which they leave out.
struct Layout {
    order: usize,
    id_bits: u32,
    weight_bits: u32,
}

impl Layout {
    /// The bits to the right of the token at `depth`.
    fn shift(&self, depth: usize) -> u32 {
        (self.order - 1 - depth) as u32 * self.id_bits + self.weight_bits
    }

    /// A key for each token of the corpus, and where the keys of each word end.
    fn keys<K: Key>(&self, corpus: &Corpus, words: usize) -> (Vec<K>, Vec<usize>) {
        let mut places = vec![0; words + 1];
        corpus.ids.iter().for_each(|&id| places[id as usize + 1] += 1);
        (1..=words).for_each(|word| places[word] += places[word - 1]);

        let mut keys = vec![K::from(0); corpus.ids.len()];
        for (sentence, weight) in corpus.sentences() {
            let mut following = K::from(0);
            for &id in sentence.iter().rev() {
                keys[places[id as usize]] =
                    following << self.weight_bits | K::from(u32::from(weight) - 1);
                places[id as usize] += 1;
                if self.order > 1 {
                    following = following >> self.id_bits
                        | K::from(id) << (self.shift(1) - self.weight_bits);
                }
            }
        }
        places.pop();
        (keys, places)
    }

    fn count<K: Key>(&self, corpus: Corpus, words: usize) -> (Vec<Level>, Vec<Vec<Count>>) {
        let (mut keys, ends) = self.keys::<K>(&corpus, words);
        drop(corpus);
        let mut levels = vec![Level::default(); self.order];
        let mut counts = vec![Vec::<Count>::new(); self.order];
        let mut start = 0;
        for (word, end) in (0..).zip(ends) {
            keys[start..end].sort_unstable();
            self.grow(0, word, &keys[start..end], &mut levels, &mut counts);
            start = end;
        }
        levels[0] = Level::of_words(words);
        for level in &mut levels[1..] {
            level.starts.push(level.len() as u32);
        }
        (levels, counts)
    }

    /// Adds the n-gram at `depth` that ends in `word`, and all that extend it, from its keys.
    fn grow<K: Key>(
        &self,
        depth: usize,
        word: u32,
        keys: &[K],
        levels: &mut [Level],
        counts: &mut [Vec<Count>],
    ) {
        let weight = if self.weight_bits == 0 || keys.is_empty() {
            1.0
        } else {
            let extra: u64 = keys.iter().map(|key| u64::from(key.low_bits(self.weight_bits))).sum();
            1.0 + extra as f32 / keys.len() as f32
        };
        levels[depth].words.push(word);
        counts[depth].push(Count { times: keys.len() as u32, weight });

        let Some(next) = levels.get_mut(depth + 1) else { return };
        next.starts.push(next.len() as u32);
        if word != END {
            let shift = self.shift(depth + 1);
            for run in keys.chunk_by(|&a, &b| a >> shift == b >> shift) {
                self.grow(depth + 1, (run[0] >> shift).low_bits(self.id_bits), run, levels, counts);
            }
        }
    }
}
