//! A perfect hash table of the commonest words, which answers before the fst is asked.
//!
//! A word's hash picks a bucket. The bucket's pilot, chosen when the table is built, sends each of
//! its words to a slot of its own, so a look-up is two reads and one comparison.

use zerocopy::little_endian::{U16, U128};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::Entry;

/// The most words that the table takes.
pub(super) const CAPACITY: usize = 32_000;
const WORDS_PER_BUCKET: usize = 4;

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub(super) struct Slot {
    key: U128,
    entry: Entry,
}

/// A view of the table's two arrays.
#[derive(Clone, Copy)]
pub(crate) struct CommonWords<'v> {
    pilots: &'v [U16],
    slots: &'v [Slot],
}

impl<'v> CommonWords<'v> {
    pub(super) fn new(pilots: &'v [u8], slots: &'v [u8]) -> Self {
        Self {
            pilots: FromBytes::ref_from_bytes(pilots).unwrap_or_default(),
            slots: FromBytes::ref_from_bytes(slots).unwrap_or_default(),
        }
    }

    /// Finds a non-empty key in the form that [`pack`] gives.
    #[inline]
    pub(crate) fn get(self, key: u128) -> Option<Entry> {
        let hash = hash(key);
        let pilot = self.pilots.get(scale(hash, self.pilots.len()))?;
        let slot = self.slots.get(place(hash, pilot.get(), self.slots.len()))?;
        (slot.key.get() == key).then_some(slot.entry)
    }
}

/// A key of 1 to 16 bytes as one number, padded with zeros.
#[inline]
pub(super) fn pack(key: &str) -> Option<u128> {
    let mut bytes = [0; 16];
    bytes.get_mut(..key.len())?.copy_from_slice(key.as_bytes());
    (*key.as_bytes().last()? != 0).then(|| u128::from_le_bytes(bytes))
}

/// Lays out the table. A bucket for which no pilot works is left to the fst.
pub(super) fn build(words: &[(u128, Entry)]) -> (Vec<U16>, Vec<Slot>) {
    let mut pilots = vec![U16::ZERO; words.len().div_ceil(WORDS_PER_BUCKET)];
    let mut slots = vec![Slot::new_zeroed(); words.len() + words.len() / 50];
    let mut buckets = vec![Vec::new(); pilots.len()];
    for &(key, entry) in words {
        buckets[scale(hash(key), pilots.len())].push(Slot { key: key.into(), entry });
    }
    let mut fullest_first: Vec<_> = buckets.iter().zip(&mut pilots).collect();
    fullest_first.sort_by_key(|(bucket, _)| std::cmp::Reverse(bucket.len()));

    let mut places = Vec::new();
    for (bucket, pilot) in fullest_first {
        let found = (0..=u16::MAX).find(|&pilot| {
            places.clear();
            bucket.iter().all(|word| {
                let at = place(hash(word.key.get()), pilot, slots.len());
                let free = slots[at].key == 0 && !places.contains(&at);
                places.push(at);
                free
            })
        });
        if let Some(found) = found {
            pilot.set(found);
            for (&at, &word) in places.iter().zip(bucket) {
                slots[at] = word;
            }
        }
    }
    (pilots, slots)
}

#[inline]
fn hash(key: u128) -> u64 {
    let (low, high) = (key as u64, (key >> 64) as u64);
    (low ^ high.wrapping_mul(0xd6e8_feb8_6659_fd93)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline]
fn place(hash: u64, pilot: u16, slots: usize) -> usize {
    scale((hash.rotate_left(32) ^ u64::from(pilot)).wrapping_mul(0xa076_1d64_78bd_642f), slots)
}

/// Maps a hash's high bits onto `0..length`.
#[inline]
fn scale(hash: u64, length: usize) -> usize {
    (((hash >> 32) * length as u64) >> 32) as usize
}
