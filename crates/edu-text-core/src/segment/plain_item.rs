//! Reads a short ASCII word and its punctuation sixteen bytes at a time, with integer arithmetic.

use super::chars::{leading_lower_case, splat, within};

/// Up to fifteen bytes before white space: letters with at most one apostrophe among them, and
/// only punctuation other than hyphens around them.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct PlainItem {
    /// The word in lower case, as a little-endian number.
    pub key: u128,
    /// The word's bytes within the item.
    pub start: usize,
    pub end: usize,
    pub letters: usize,
    pub length: usize,
}

/// For each number of bytes, a mask that keeps that many.
const PREFIXES: [u128; 16] = {
    let (mut masks, mut bytes) = ([0; 16], 0);
    while bytes < 16 {
        masks[bytes] = (1 << (8 * bytes)) - 1;
        bytes += 1;
    }
    masks
};

impl PlainItem {
    /// The usual case, letters and perhaps one mark, takes no branch that depends on the text.
    #[inline]
    pub fn read(window: &[u8; 16]) -> Option<Self> {
        const MARKS: u64 = 1 << b',' | 1 << b'.' | 1 << b';' | 1 << b':' | 1 << b'?' | 1 << b'!';
        const SPACES: u64 = (2 << b' ') - 1;
        let lower = u128::from_le_bytes(*window) | splat(0x20);
        let end = leading_lower_case(lower);
        let next = window[end % 16];
        let length = end + usize::from(next > b' ');
        let ends_plainly = ((MARKS | SPACES) >> (next % 64) & 1 == 1) & (next < 64);
        if (end.wrapping_sub(1) < 14) & ends_plainly & (window[length % 16] <= b' ') {
            return Some(Self {
                key: lower & PREFIXES[end % 16],
                start: 0,
                end,
                letters: end,
                length,
            });
        }
        Self::read_any(u128::from_le_bytes(*window))
    }

    #[inline]
    fn read_any(bytes: u128) -> Option<Self> {
        let length = within(bytes, 0, b' ').trailing_zeros() as usize / 8;
        let (item, lower) = (PREFIXES.get(length)? & splat(0x80), bytes | splat(0x20));
        let letters = within(lower, b'a', b'z') & item;
        let unusual = within(bytes, b'0', b'9') | within(bytes, b'-', b'-') | bytes;
        if (letters == 0) | (unusual & item != 0) {
            return None;
        }
        let (start, end) =
            (letters.trailing_zeros() as usize / 8, letters.ilog2() as usize / 8 + 1);
        let word = PREFIXES[end] ^ PREFIXES[start];
        let inner_marks = word & item & !letters;
        if inner_marks & (!within(bytes, b'\'', b'\'') | inner_marks.wrapping_sub(1)) != 0 {
            return None;
        }
        let letters = end - start - usize::from(inner_marks != 0);
        Some(Self { key: (lower & word) >> (8 * start), start, end, letters, length })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::packed;

    #[test]
    fn the_usual_case_agrees_with_the_general_one() {
        for letters in 0..=16 {
            for [first, second] in (0..=u16::MAX).map(u16::to_le_bytes) {
                let bytes = packed(&[&b"AbcdefghijklmnoZ"[..letters], &[first, second]].concat());
                assert_eq!(PlainItem::read(&bytes.to_le_bytes()), PlainItem::read_any(bytes));
            }
        }
    }

    #[test]
    fn punctuation_is_left_out_of_the_key() {
        let read = |text: &str| PlainItem::read(&packed(text.as_bytes()).to_le_bytes());
        let item = PlainItem { key: packed(b"don't"), start: 2, end: 7, letters: 4, length: 9 };
        assert_eq!(read("(\"Don't!) go"), Some(item));
        for other in ["well-fed", "b2b", "café", "a.m.", "o'c'k", "...", "incomprehensible"] {
            assert_eq!(read(other), None, "{other}");
        }
    }
}
