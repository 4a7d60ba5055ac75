//! A perfect hash table of words, which answers several times faster than an fst.
//!
//! A word's hash picks a bucket. The bucket's pilot, chosen when the table is built, sends each of
//! its words to a slot of its own, so a look-up is two reads and one comparison of 64-bit hashes.

use std::cmp::Reverse;

use zerocopy::little_endian::{U16, U64};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout, Unaligned};

const WORDS_PER_BUCKET: usize = 4;

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C, packed)]
pub(crate) struct Slot<T> {
    /// Zero in an empty slot. A word's hash is odd.
    hash: U64,
    entry: T,
}

/// What a table can hold.
pub(crate) trait Record: Copy + FromBytes + Immutable + KnownLayout + Unaligned {}

impl<T: Copy + FromBytes + Immutable + KnownLayout + Unaligned> Record for T {}

/// A view of the table's two arrays.
#[derive(Clone, Copy)]
pub(crate) struct Table<'v, T> {
    pilots: &'v [U16],
    slots: &'v [Slot<T>],
}

impl<'v, T: Record> Table<'v, T> {
    /// `None` unless the bytes are whole arrays.
    #[inline]
    pub(crate) fn new(pilots: &'v [u8], slots: &'v [u8]) -> Option<Self> {
        let (pilots, slots) = (FromBytes::ref_from_bytes(pilots), FromBytes::ref_from_bytes(slots));
        Some(Self { pilots: pilots.ok()?, slots: slots.ok()? })
    }

    #[inline]
    pub(crate) fn get(self, hash: u64) -> Option<T> {
        let pilot = self.pilots.get(scale(hash, self.pilots.len()))?;
        let slot = self.slots.get(place(hash, pilot.get(), self.slots.len()))?;
        (slot.hash.get() == hash).then_some(slot.entry)
    }
}

/// Lays out the pilots and slots, with as few spare slots as will do.
pub(crate) fn build<'w, T: Record>(
    words: impl Iterator<Item = (&'w str, T)>,
) -> (Vec<U16>, Vec<Slot<T>>) {
    let mut words: Vec<Slot<T>> =
        words.map(|(key, entry)| Slot { hash: fingerprint(key).into(), entry }).collect();
    words.sort_by_key(|word| word.hash.get());
    words.dedup_by_key(|word| word.hash);
    let mut spare = words.len() / 100 + 1;
    loop {
        if let Some(table) = lay_out(&words, words.len() + spare) {
            return table;
        }
        spare *= 2;
    }
}

/// `words` are in the order of their hashes, and so of their buckets.
fn lay_out<T: Record>(words: &[Slot<T>], size: usize) -> Option<(Vec<U16>, Vec<Slot<T>>)> {
    let count = words.len().div_ceil(WORDS_PER_BUCKET);
    let bucket_of = |word: &Slot<T>| scale(word.hash.get(), count);
    let mut buckets: Vec<&[Slot<T>]> =
        words.chunk_by(|a, b| bucket_of(a) == bucket_of(b)).collect();
    buckets.sort_by_key(|bucket| Reverse(bucket.len()));

    let (mut pilots, mut slots) = (vec![U16::ZERO; count], vec![Slot::new_zeroed(); size]);
    let mut places = Vec::new();
    for bucket in buckets {
        let pilot = (0..=u16::MAX).find(|&pilot| {
            places.clear();
            bucket.iter().all(|word| {
                let at = place(word.hash.get(), pilot, size);
                let is_free = slots[at].hash == 0 && !places.contains(&at);
                places.push(at);
                is_free
            })
        })?;
        pilots[bucket_of(&bucket[0])].set(pilot);
        for (&at, &word) in places.iter().zip(bucket) {
            slots[at] = word;
        }
    }
    Some((pilots, slots))
}

/// [`fingerprint`], for a key of 1 to 16 bytes given as a little-endian number.
#[inline]
pub(crate) fn packed_fingerprint(key: u128) -> u64 {
    absorb(0, key)
}

/// The hash by which tables know a [`lookup_key`](crate::lookup_key): see
/// [`Entry::fingerprint`](crate::Entry::fingerprint).
#[inline]
pub fn fingerprint(key: &str) -> u64 {
    key.as_bytes()
        .chunks(16)
        .fold(u64::from(key.is_empty()), |hash, chunk| absorb(hash, packed(chunk)))
}

/// The first sixteen bytes as a little-endian number, with zeros for any that are missing.
#[inline]
pub fn packed(bytes: &[u8]) -> u128 {
    // Two reads that overlap are quicker than a copy of unknown length.
    fn ends<const N: usize>(bytes: &[u8], read: impl Fn([u8; N]) -> u128) -> Option<u128> {
        Some(read(*bytes.first_chunk()?) | read(*bytes.last_chunk()?) << (8 * (bytes.len() - N)))
    }
    (bytes.first_chunk().copied().map(u128::from_le_bytes))
        .or_else(|| ends(bytes, |end| u64::from_le_bytes(end).into()))
        .or_else(|| ends(bytes, |end| u32::from_le_bytes(end).into()))
        .or_else(|| ends(bytes, |end| u16::from_le_bytes(end).into()))
        .unwrap_or_else(|| bytes.first().map_or(0, |&byte| byte.into()))
}

/// Mixes sixteen more bytes into a hash. Stored tables depend on this function.
#[inline]
fn absorb(hash: u64, bytes: u128) -> u64 {
    let low = bytes as u64 ^ 0x9e37_79b9_7f4a_7c15;
    let high = (bytes >> 64) as u64 ^ hash ^ 0xd6e8_feb8_6659_fd93;
    let product = u128::from(low) * u128::from(high);
    (product as u64 ^ (product >> 64) as u64) | 1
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

#[cfg(test)]
mod tests {
    #[test]
    fn bytes_of_any_length_are_packed_in_order() {
        let bytes: Vec<u8> = (1..=20).collect();
        for length in 0..=bytes.len() {
            let padded = std::array::from_fn(|at| if at < length { bytes[at] } else { 0 });
            assert_eq!(super::packed(&bytes[..length]).to_le_bytes(), padded);
        }
    }
}
