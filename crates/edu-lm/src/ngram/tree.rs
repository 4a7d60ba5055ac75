//! A set of n-grams as a tree in plain arrays, for building models.

use std::ops::Range;

/// The n-grams of one length, sorted. Those of length 1 are all the words, in the order of ids.
#[derive(Clone, Debug, Default)]
pub(super) struct Level {
    /// The last word of each.
    pub(super) words: Vec<u32>,
    /// Where the extensions of each n-gram of the level below start here, and where the last end.
    pub(super) starts: Vec<u32>,
    /// Where each is found in the level below, without its first word.
    pub(super) suffixes: Vec<u32>,
}

impl Level {
    pub(super) fn of_words(count: usize) -> Self {
        let (words, starts) = ((0..count as u32).collect(), vec![0, count as u32]);
        Self { words, starts, suffixes: vec![0; count] }
    }

    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    /// The extensions of each n-gram of the level below, in turn.
    pub(super) fn families(&self) -> impl Iterator<Item = Range<usize>> {
        self.starts.windows(2).map(|pair| pair[0] as usize..pair[1] as usize)
    }

    pub(super) fn family(&self, parent: u32) -> Range<usize> {
        self.starts[parent as usize] as usize..self.starts[parent as usize + 1] as usize
    }
}

/// Sets the suffixes of every level. The tree must hold the suffix of each of its n-grams.
pub(super) fn link_suffixes(levels: &mut [Level]) {
    for depth in 1..levels.len() {
        let (below, level) = (&levels[depth - 1], &levels[depth]);
        let mut suffixes = Vec::with_capacity(level.len());
        if depth == 1 {
            suffixes.clone_from(&level.words);
        } else {
            for (family, &parents_suffix) in level.families().zip(&below.suffixes) {
                let among = below.family(parents_suffix);
                let candidates = &below.words[among.clone()];
                let place = |word| among.start + candidates.partition_point(|other| other < word);
                suffixes.extend(level.words[family].iter().map(|word| place(word) as u32));
            }
        }
        levels[depth].suffixes = suffixes;
    }
}
