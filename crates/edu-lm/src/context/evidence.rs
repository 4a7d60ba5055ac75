//! Reads the text around a gap. Training and prediction both see it through this.

use edu_text_core::Document;
use ndarray::aview_mut1;
use rustc_hash::FxHashMap;

use crate::gap::{sentence_around, sides};
use crate::lexicon::hash;
use crate::{Gap, TokenKind, WordVectors, for_each_token};

/// How many words are read on each side.
const REACH: usize = 150;

/// The tokens on each side whose vectors are kept apart.
const NEIGHBOURS: usize = 2;

/// The neighbours, then the sentence's left and right parts, then the other sentences.
pub(super) const VECTORS: usize = 2 * NEIGHBOURS + 3;
const FLAGS: usize = 2 * NEIGHBOURS + 3;

pub(super) const SIGNS: usize = 8;

/// The length of [`Evidence::setting`].
pub(super) fn setting_len(dimensions: usize) -> usize {
    VECTORS * dimensions + FLAGS
}

/// What the text says about a gap, apart from its n-grams.
pub(super) struct Evidence {
    /// [`VECTORS`] vectors, then flags.
    pub(super) setting: Vec<f32>,
    /// The words that occur nearby, by the hash of their keys.
    pub(super) seen: FxHashMap<u64, Sighting>,
}

pub(super) struct Sighting {
    /// The word's id in the n-gram model.
    pub(super) id: Option<u32>,
    /// How strongly each sign of its coming again holds.
    pub(super) signs: [f32; SIGNS],
}

struct Nearby {
    hash: u64,
    id: Option<u32>,
    row: Option<u32>,
    is_word: bool,
    in_sentence: bool,
}

impl Evidence {
    /// `look_up` gives a key's id in the n-gram model and its row in the vectors.
    pub(super) fn gather(
        document: &Document<'_>,
        gap: &Gap,
        vectors: &WordVectors,
        look_up: impl Fn(&str) -> (Option<u32>, Option<u32>),
    ) -> Self {
        let sentence = sentence_around(document, gap).1;
        let [before, after] = sides(document, gap, 0..document.text().len(), REACH);
        let (start, end) = (sentence.start.max(before.start), sentence.end.min(after.end));
        let read = |parts: [(std::ops::Range<usize>, bool); 2]| {
            let mut tokens = Vec::with_capacity(REACH * 3 / 2);
            for (bytes, in_sentence) in parts {
                for_each_token(document, bytes, |token| {
                    let is_word = token.kind == TokenKind::Word;
                    let (id, row) = if is_word { look_up(token.key) } else { (None, None) };
                    tokens.push(Nearby { hash: hash(token.key), id, row, is_word, in_sentence });
                });
            }
            tokens
        };
        // Each side runs outwards from the gap.
        let mut before = read([(before.start..start, false), (start..gap.range.start, true)]);
        before.reverse();
        let sides = [before, read([(gap.range.end..end, true), (end..after.end, false)])];
        Self { setting: setting(&sides, vectors), seen: sightings(&sides) }
    }
}

fn setting(sides: &[Vec<Nearby>; 2], vectors: &WordVectors) -> Vec<f32> {
    let table = vectors.table();
    let mut setting = vec![0.0; setting_len(table.dimensions())];
    let (slots, flags) = setting.split_at_mut(VECTORS * table.dimensions());
    let mut slots: Vec<_> = slots.chunks_mut(table.dimensions()).collect();
    for (side, tokens) in sides.iter().enumerate() {
        for (distance, token) in tokens.iter().enumerate() {
            let Some(row) = token.row else { continue };
            if token.in_sentence && distance < NEIGHBOURS {
                table.add(row, 1.0, slots[side * NEIGHBOURS + distance]);
                flags[side * NEIGHBOURS + distance] = 1.0;
            }
            let (slot, half_way) = if token.in_sentence { (side, 10.0) } else { (2, 25.0) };
            let nearness = half_way / (half_way + distance as f32);
            table.add(row, nearness * table.norm(row), slots[2 * NEIGHBOURS + slot]);
        }
        flags[2 * NEIGHBOURS + side] = f32::from(tokens.iter().any(|t| t.is_word && t.in_sentence));
    }
    flags[FLAGS - 1] = 1.0;
    // A sum of many words tends to length 1, and that of a few light ones stays short.
    for slot in &mut slots[2 * NEIGHBOURS..] {
        let mut sum = aview_mut1(slot);
        sum /= (sum.dot(&sum) + 1.0).sqrt();
    }
    setting
}

fn sightings(sides: &[Vec<Nearby>; 2]) -> FxHashMap<u64, Sighting> {
    let mut seen =
        FxHashMap::with_capacity_and_hasher(sides[0].len() + sides[1].len(), Default::default());
    for (side, tokens) in sides.iter().enumerate() {
        let hash_at = |tokens: &[Nearby], place: usize| tokens.get(place).map(|token| token.hash);
        let (own_neighbour, other_neighbour) = (hash_at(tokens, 0), hash_at(&sides[1 - side], 0));
        for (distance, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_word) {
            let blank = Sighting { id: token.id, signs: [0.0; SIGNS] };
            let [once, times, recent, in_sentence, adjacent, close, shared @ ..] =
                &mut seen.entry(token.hash).or_insert(blank).signs;
            *once = 1.0;
            *times += 1.0;
            *recent = recent.max(20.0 / (20.0 + distance as f32));
            *in_sentence = in_sentence.max(token.in_sentence.into());
            *adjacent = adjacent.max((distance == 0).into());
            *close = close.max((distance < 3).into());
            // It stands beside the same token there as it would here.
            let is_at = |place, neighbour: Option<u64>| {
                neighbour.is_some() && hash_at(tokens, place) == neighbour
            };
            shared[side] = shared[side].max(is_at(distance + 1, own_neighbour).into());
            shared[1 - side] =
                shared[1 - side].max(is_at(distance.wrapping_sub(1), other_neighbour).into());
        }
    }
    seen.values_mut().for_each(|sighting| sighting.signs[1] = sighting.signs[1].ln());
    seen
}
