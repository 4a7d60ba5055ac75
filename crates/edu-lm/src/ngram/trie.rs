//! The packed tree of n-grams.
//!
//! Each n-gram has one weight, such that a sentence's log-probability is the sum of the weights
//! of all the n-grams in it: see [`BackoffModel::pack`](super::BackoffModel::pack).

use edu_text_core::model::{Bytes, ModelError, ModelFile};
use zerocopy::IntoBytes;
use zerocopy::little_endian::F32;

use super::branches::{self, Branches};
use super::level::{ABREAST, Level, Walk};
use super::{NgramModel, START, tree};
use crate::lexicon::view;

const DEPTHS: usize = NgramModel::MAX_ORDER - 1;
const UNIGRAMS: &str = "weights-1";

/// The sections of each level past the first.
const SECTIONS: [[&str; 5]; DEPTHS] = [
    ["blocks-2", "distances-2", "words-2", "codes-2", "weights-2"],
    ["blocks-3", "distances-3", "words-3", "codes-3", "weights-3"],
    ["blocks-4", "distances-4", "words-4", "codes-4", "weights-4"],
    ["blocks-5", "distances-5", "words-5", "codes-5", "weights-5"],
    ["blocks-6", "distances-6", "words-6", "codes-6", "weights-6"],
];

/// The bytes in a word's id.
pub(super) fn id_width(words: usize) -> usize {
    if words <= 1 << 16 { 2 } else { 4 }
}

/// The sections for a tree with a weight for each n-gram.
pub(super) fn pack(levels: &[tree::Level], weights: &[Vec<f32>]) -> Vec<(&'static str, Vec<u8>)> {
    let mut sections = vec![(UNIGRAMS, weights[0].iter().flat_map(|w| w.to_le_bytes()).collect())];
    for ((level, weights), names) in levels.iter().zip(weights).skip(1).zip(SECTIONS) {
        let [blocks, distances] = branches::pack(&level.starts);
        let words = match id_width(levels[0].len()) {
            2 => level.words.iter().flat_map(|&id| (id as u16).to_le_bytes()).collect(),
            _ => level.words.iter().flat_map(|id| id.to_le_bytes()).collect(),
        };
        let (codes, codebook) = quantise(weights);
        sections.extend(names.into_iter().zip([blocks, distances, words, codes, codebook]));
    }
    sections
}

/// One byte for each weight, and the 256 weights that the bytes stand for. The steps are finest
/// near zero, where most weights are, so that a few extreme ones cost the rest little.
fn quantise(weights: &[f32]) -> (Vec<u8>, Vec<u8>) {
    const KNEE: f32 = 8.0;
    let squeeze = |weight: f32| weight / (KNEE + weight.abs());
    let (least, most) = weights.iter().fold((0.0_f32, 0.0_f32), |(a, b), &w| (a.min(w), b.max(w)));
    let (low, step) = (squeeze(least), (squeeze(most) - squeeze(least)) / 255.0);
    let codes = weights.iter().map(|&weight| ((squeeze(weight) - low) / step + 0.5) as u8);
    let codebook: [F32; 256] = std::array::from_fn(|code| {
        let squeezed = low + step * code as f32;
        F32::new(KNEE * squeezed / (1.0 - squeezed.abs()))
    });
    (codes.collect(), codebook.as_bytes().to_vec())
}

#[derive(Clone)]
pub(super) struct PackedTrie {
    unigrams: Bytes,
    levels: Vec<[Bytes; 5]>,
}

/// Runs `$body` with a view of a [`PackedTrie`] that is compiled for the width of its ids.
macro_rules! with_trie {
    ($packed:expr, |$trie:ident| $body:expr) => {
        if $packed.id_width() == 2 {
            let $trie = $packed.view::<2>();
            $body
        } else {
            let $trie = $packed.view::<4>();
            $body
        }
    };
}
pub(super) use with_trie;

impl PackedTrie {
    pub(super) fn read(file: &ModelFile, words: usize) -> Result<Self, ModelError> {
        let unigrams = file.section(UNIGRAMS)?;
        if unigrams.len() != words * size_of::<F32>() {
            return Err(ModelError::Malformed(UNIGRAMS));
        }
        let mut levels = Vec::new();
        for names in SECTIONS.into_iter().take_while(|names| file.section(names[0]).is_ok()) {
            let [blocks, distances, ids, codes, codebook] = names.map(|name| file.section(name));
            let (ids, codes, codebook) = (ids?, codes?, codebook?);
            if ids.len() != codes.len() * id_width(words)
                || codebook.len() != size_of::<[F32; 256]>()
            {
                return Err(ModelError::Malformed(names[3]));
            }
            levels.push([blocks?, distances?, ids, codes, codebook]);
        }
        Ok(Self { unigrams, levels })
    }

    pub(super) fn order(&self) -> usize {
        self.levels.len() + 1
    }

    pub(super) fn counts(&self) -> Vec<usize> {
        let longer = self.levels.iter().map(|[_, _, _, codes, _]| codes.len());
        [self.unigrams().len()].into_iter().chain(longer).collect()
    }

    pub(super) fn unigrams(&self) -> &[F32] {
        view(&self.unigrams)
    }

    pub(super) fn id_width(&self) -> usize {
        id_width(self.unigrams().len())
    }

    #[inline]
    pub(super) fn view<const WIDTH: usize>(&self) -> Trie<'_, WIDTH> {
        let mut levels = [Level::default(); DEPTHS];
        for (level, [blocks, distances, words, codes, codebook]) in
            levels.iter_mut().zip(&self.levels)
        {
            let (branches, words) = (Branches::new(blocks, distances), words.as_chunks().0);
            *level = Level { branches, words, codes, codebook: view(codebook) };
        }
        Trie { unigrams: self.unigrams(), levels, depth: self.levels.len() }
    }
}

pub(super) struct Trie<'a, const WIDTH: usize> {
    unigrams: &'a [F32],
    levels: [Level<'a, WIDTH>; DEPTHS],
    depth: usize,
}

impl<'a, const WIDTH: usize> Trie<'a, WIDTH> {
    /// The levels from the bigrams up.
    #[inline]
    pub(super) fn levels(&self) -> &[Level<'a, WIDTH>] {
        &self.levels[..self.depth]
    }

    /// Calls `add` with the place and the weight of each n-gram within `ids`. They may be several
    /// sentences: no n-gram runs on into a `<s>`.
    #[inline]
    pub(super) fn weigh(&self, ids: &[u32], mut add: impl FnMut(usize, f32)) {
        let (mut buffer, mut found) = ([Walk::default(); ABREAST], [[(0, 0); ABREAST]; DEPTHS]);
        for (first, run) in (0..).step_by(ABREAST).zip(ids.chunks(ABREAST)) {
            let mut walks = &mut buffer[..run.len()];
            for ((walk, &id), place) in walks.iter_mut().zip(run).zip(first..) {
                *walk = Walk { node: id as usize, tag: place };
                add(place, self.unigrams.get(id as usize).map_or(0.0, |weight| weight.get()));
            }
            let mut counts = [0; DEPTHS];
            for (depth, level) in self.levels().iter().enumerate() {
                walks = level.descend(walks, |place| {
                    ids.get(place + depth + 1).copied().filter(|&id| id != START)
                });
                for (kept, walk) in found[depth].iter_mut().zip(&*walks) {
                    *kept = (walk.node as u32, (walk.tag - first) as u8);
                }
                counts[depth] = walks.len();
            }
            // Read together at the end, the weights of all levels wait for memory only once.
            for ((level, found), count) in self.levels().iter().zip(&found).zip(counts) {
                for &(node, place) in &found[..count] {
                    add(first + usize::from(place), level.weight(node as usize));
                }
            }
        }
    }
}
