//! A perfect hash table of words, which answers several times faster than an fst.
//!
//! A word's hash picks a bucket. The bucket's pilot, chosen when the table is built, sends each of
//! its words to a slot of its own, so a look-up is two reads and one comparison of 64-bit hashes.

use std::cmp::Reverse;

use crate::support::as_chunks;

const WORDS_PER_BUCKET: usize = 4;

/// A view of the table's two arrays, with `N` bytes for each word.
#[derive(Clone, Copy)]
pub(crate) struct Table<'v, const N: usize> {
    pilots: &'v [[u8; 2]],
    /// Each is a hash and then a record. The hash is zero in an empty slot, and a word's is odd.
    slots: &'v [u8],
    len: usize,
}

impl<'v, const N: usize> Table<'v, N> {
    const SLOT: usize = size_of::<u64>() + N;

    /// `None` unless the bytes are whole arrays.
    #[inline]
    pub(crate) fn new(pilots: &'v [u8], slots: &'v [u8]) -> Option<Self> {
        let ((pilots, rest), len) = (as_chunks(pilots), slots.len() / Self::SLOT);
        (rest.is_empty() && slots.len() == len * Self::SLOT).then_some(Self { pilots, slots, len })
    }

    #[inline]
    pub(crate) fn get(self, hash: u64) -> Option<[u8; N]> {
        self.slot(hash).filter(|&(found, _)| found == hash).map(|(_, record)| record)
    }

    /// The record or zeros, with no branch to wait on when it is not in the cache.
    #[inline]
    pub(crate) fn get_or_zeros(self, hash: u64) -> [u8; N] {
        let (found, record) = self.slot(hash).unwrap_or((0, [0; N]));
        let mask = u8::from(found == hash).wrapping_neg();
        record.map(|byte| byte & mask)
    }

    #[inline]
    fn slot(self, hash: u64) -> Option<Slot<N>> {
        let pilot = u16::from_le_bytes(*self.pilots.get(scale(hash, self.pilots.len()))?);
        let at = place(hash, pilot, self.len) * Self::SLOT;
        let (found, record) = self.slots.get(at..at + Self::SLOT)?.split_first_chunk()?;
        Some((u64::from_le_bytes(*found), record.try_into().ok()?))
    }
}

/// A word's hash and its record.
type Slot<const N: usize> = (u64, [u8; N]);

/// The bytes of the pilots and of the slots, with as few spare slots as will do.
pub(crate) fn build<'w, const N: usize>(
    words: impl Iterator<Item = (&'w str, [u8; N])>,
) -> (Vec<u8>, Vec<u8>) {
    let mut words = Vec::from_iter(words.map(|(key, record)| (fingerprint(key), record)));
    words.sort_by_key(|word| word.0);
    words.dedup_by_key(|word| word.0);
    let mut spare = words.len() / 100 + 1;
    loop {
        if let Some((pilots, slots)) = lay_out(&words, words.len() + spare) {
            let bytes = |(hash, record): Slot<N>| hash.to_le_bytes().into_iter().chain(record);
            let pilots = pilots.into_iter().flat_map(u16::to_le_bytes);
            return (pilots.collect(), slots.into_iter().flat_map(bytes).collect());
        }
        spare *= 2;
    }
}

/// `words` are in the order of their hashes, and so of their buckets.
fn lay_out<const N: usize>(words: &[Slot<N>], size: usize) -> Option<(Vec<u16>, Vec<Slot<N>>)> {
    let count = words.len().div_ceil(WORDS_PER_BUCKET);
    let bucket_of = |word: &Slot<N>| scale(word.0, count);
    let mut buckets = Vec::from_iter(words.chunk_by(|a, b| bucket_of(a) == bucket_of(b)));
    buckets.sort_by_key(|bucket| Reverse(bucket.len()));

    let (mut pilots, mut slots) = (vec![0; count], vec![(0, [0; N]); size]);
    let mut places = Vec::new();
    for bucket in buckets {
        pilots[bucket_of(&bucket[0])] = (0..=u16::MAX).find(|&pilot| {
            places.clear();
            bucket.iter().all(|&(hash, _)| {
                let at = place(hash, pilot, size);
                let is_free = slots[at].0 == 0 && !places.contains(&at);
                places.push(at);
                is_free
            })
        })?;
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
