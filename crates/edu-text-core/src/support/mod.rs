//! What the edu-text crates share among themselves. It may change in any release.

#[cfg(feature = "train")]
pub mod ridge;
pub mod statistics;

pub use crate::exercise::{letters, without_heading_marks};
pub use crate::key::without_accents;
pub use crate::table::{fingerprint, packed};
pub use crate::version::Version;

/// Whether a word is in a list that is parted by white space.
#[inline]
pub fn is_one_of(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|each| each == word)
}

/// Text with one space for each run of white space or control characters, and none at its ends.
pub fn one_line(text: &str) -> String {
    let pieces = text.split(|c: char| c.is_whitespace() || c.is_control());
    pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" ")
}
