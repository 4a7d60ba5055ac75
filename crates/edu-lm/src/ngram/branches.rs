//! Where each n-gram's extensions lie in the next level, in about a byte for each n-gram.

use std::ops::Range;

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::lexicon::view;

const BLOCK: usize = 32;

/// The starts of [`BLOCK`] families are kept as distances from the first, in just enough bits.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Block {
    first: U32,
    /// Where its distances begin, in units of [`BLOCK`] bits: the next block's, less this, is
    /// the width of one.
    offset: U32,
}

/// Packs rising numbers into blocks and distances.
pub(super) fn pack(starts: &[u32]) -> [Vec<u8>; 2] {
    let (mut blocks, mut units) = (Vec::new(), Vec::<U32>::new());
    for run in starts.chunks(BLOCK) {
        blocks.push(Block { first: run[0].into(), offset: U32::new(units.len() as u32) });
        let width = u32::BITS - (run[run.len() - 1] - run[0]).leading_zeros();
        let (mut pending, mut bits) = (0_u64, 0);
        for place in 0..BLOCK {
            pending |= u64::from(run.get(place).map_or(0, |start| start - run[0])) << bits;
            bits += width;
            if bits >= u32::BITS {
                units.push(U32::new(pending as u32));
                (pending, bits) = (pending >> u32::BITS, bits - u32::BITS);
            }
        }
    }
    blocks.push(Block { first: U32::ZERO, offset: U32::new(units.len() as u32) });
    // Reads take eight bytes at a time.
    units.extend([U32::ZERO; 2]);
    [blocks.as_bytes().to_vec(), units.as_bytes().to_vec()]
}

#[derive(Clone, Copy, Default)]
pub(super) struct Branches<'a> {
    blocks: &'a [Block],
    distances: &'a [u8],
}

impl<'a> Branches<'a> {
    pub(super) fn new(blocks: &'a [u8], distances: &'a [u8]) -> Self {
        Self { blocks: view(blocks), distances }
    }

    /// Where the family of `parent` starts. Damaged bytes give nonsense, but no panic.
    #[inline]
    pub(super) fn start(&self, parent: usize) -> usize {
        let read = || {
            let [block, next] = self.blocks.get(parent / BLOCK..)?.first_chunk()?;
            let width = (next.offset.get().wrapping_sub(block.offset.get()) & 63) as usize;
            let bit = parent % BLOCK * width;
            let byte = (block.offset.get() as usize).wrapping_mul(BLOCK / 8).wrapping_add(bit / 8);
            let bits = u64::from_le_bytes(*self.distances.get(byte..)?.first_chunk()?) >> (bit % 8);
            Some(block.first.get().wrapping_add((bits & ((1 << width) - 1)) as u32) as usize)
        };
        read().unwrap_or_default()
    }

    /// Which of `parents` has `node` in its family. It is quickest if that is one of the first.
    #[inline]
    pub(super) fn parent(&self, parents: Range<usize>, node: usize) -> usize {
        let (mut parent, mut step) = (parents.start, 1);
        let reaches = |parent| parent < parents.end && self.start(parent) <= node;
        while reaches(parent + step) {
            (parent, step) = (parent + step, step * 2);
        }
        while step > 1 {
            step /= 2;
            parent += if reaches(parent + step) { step } else { 0 };
        }
        parent
    }

    #[inline]
    pub(super) fn family(&self, parent: usize) -> Range<usize> {
        self.start(parent)..self.start(parent + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starts_come_back_at_every_width() {
        let sizes = (0..1000).map(|i| {
            if i % 37 == 0 { (1_u32 << (i / 37)) + i } else { u32::from(i > 200 && i % 3 == 0) }
        });
        let starts: Vec<u32> =
            sizes.scan(0, |sum, size| Some(std::mem::replace(sum, *sum + size))).collect();
        let [blocks, distances] = pack(&starts);
        let branches = Branches::new(&blocks, &distances);
        assert!((0..starts.len()).map(|i| branches.start(i) as u32).eq(starts));
    }
}
