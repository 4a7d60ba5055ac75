//! What the edu-text crates share among themselves. It may change in any release.

pub mod english;
mod loading;
#[cfg(feature = "train")]
pub mod regression;
#[cfg(feature = "train")]
pub mod ridge;
mod serialisation;
mod slices;
pub mod statistics;

use std::ops::Range;

#[cfg(feature = "train")]
pub use edu_lm_runtime::optimiser;
pub use loading::{f32_bytes, read_f32s};
pub use serialisation::{Ignored, is_default};
pub use slices::{as_chunks, ceil_boundary, floor_boundary};

#[cfg(feature = "basic")]
pub use crate::english::basic::basic_english_file;
pub use crate::excerpt::Excerpt;
pub use crate::exercise::{letters, option_labels, without_heading_marks};
#[cfg(feature = "english")]
pub use crate::grammar::headword;
pub use crate::key::{without_accents, without_ligatures};
pub use crate::lookup::join as join_facts;
#[cfg(feature = "english")]
pub use crate::sensitive::sensitive_words_file;
pub use crate::serde_struct;
pub use crate::table::{fingerprint, packed};
pub use crate::version::Version;

/// Whether a word is in a space-separated list.
#[inline]
pub fn is_one_of(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|each| each == word)
}

/// Text with one space for each run of white space or control characters, and none at its ends.
pub fn one_line(text: &str) -> String {
    let pieces = text.split(|c: char| c.is_whitespace() || c.is_control());
    pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The indices of the items that overlap some bytes. The items' ranges are in order.
#[inline]
pub fn overlapping<T>(
    items: &[T],
    bytes: Range<usize>,
    range_of: impl Fn(&T) -> Range<usize>,
) -> Range<usize> {
    let first = items.partition_point(|item| range_of(item).end <= bytes.start);
    first..first + items[first..].partition_point(|item| range_of(item).start < bytes.end)
}
