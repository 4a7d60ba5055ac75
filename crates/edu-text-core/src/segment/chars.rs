//! The classes of characters that segmentation cares about.

use crate::key::is_invisible;

/// White space, and control characters, which old files use as such.
#[inline]
pub(crate) fn is_space(c: char) -> bool {
    c <= ' ' || (!c.is_ascii() && c.is_whitespace())
}

/// What may be trimmed from the edge of a line or sentence.
#[inline]
pub(crate) fn is_blank(c: char) -> bool {
    is_space(c) || (!c.is_ascii() && is_invisible(c))
}

/// A dash that separates words. Two hyphens do too.
#[inline]
pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '–' | '—' | '―')
}

/// A letter or digit. The common curly punctuation is ruled out without a table search.
#[inline]
pub(crate) fn is_word_char(c: char) -> bool {
    !matches!(c, '\u{2010}'..='\u{2027}') && c.is_alphanumeric()
}

#[inline]
pub(crate) fn is_stop(c: char) -> bool {
    matches!(c, '.' | '!' | '?' | '…') || is_wide_stop(c)
}

/// The stops of Chinese and Japanese, which need no space after them.
#[inline]
pub(crate) fn is_wide_stop(c: char) -> bool {
    matches!(c, '。' | '！' | '？')
}

#[inline]
pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '”' | '’' | '“' | '‘' | '»' | '«')
}

/// What may stand between a sentence's stop and the space after it.
#[inline]
pub(crate) fn is_closer(c: char) -> bool {
    is_quote(c) || matches!(c, ')' | ']' | '}' | '*' | '_' | '」' | '』' | '）')
}

#[inline]
pub(crate) fn is_superscript(c: char) -> bool {
    matches!(c, '¹' | '²' | '³' | '⁰' | '⁴'..='⁻')
}

/// What makes the number after it negative or uncertain.
#[inline]
pub(crate) fn is_sign(c: char) -> bool {
    matches!(c, '-' | '−' | '±')
}

pub(crate) fn is_latin(letter: char) -> bool {
    matches!(letter, '\0'..='\u{36f}' | '\u{1e00}'..='\u{1eff}' | '\u{fb00}'..='\u{fb06}')
}

/// Thai, Lao, Myanmar, Khmer, Chinese and Japanese put no spaces between words.
pub(crate) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{3001}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}')
}

/// Whether an item is a web or email address.
pub(crate) fn is_address(item: &str) -> bool {
    const ENDINGS: [&str; 5] = [".com", ".org", ".net", ".edu", ".gov"];
    item.contains("://")
        || item.starts_with("www.")
        || item.split_once('@').is_some_and(|(_, host)| host.contains('.'))
        || item.split('/').next().is_some_and(|host| ENDINGS.iter().any(|end| host.ends_with(end)))
}

/// Sixteen copies of a byte.
#[inline(always)]
pub(crate) const fn splat(byte: u8) -> u128 {
    u128::from_le_bytes([byte; 16])
}

/// The top bit of each of sixteen bytes that is from `low` to `high`, which are ASCII.
#[inline(always)]
pub(crate) fn within(bytes: u128, low: u8, high: u8) -> u128 {
    // With the top bits cleared, no sum carries into the next byte.
    let ascii = bytes & splat(0x7f);
    let is_outside = bytes | ascii.wrapping_add(splat(0x7f - high));
    ascii.wrapping_add(splat(0x80 - low)) & !is_outside & splat(0x80)
}

/// How many of sixteen bytes are lower-case ASCII letters, before any other.
#[inline(always)]
pub(crate) fn leading_lower_case(bytes: u128) -> usize {
    (within(bytes, b'a', b'z') ^ splat(0x80)).trailing_zeros() as usize / 8
}
