//! What opens a heading, a list item or a quoted line.

use super::chars::{is_blank, is_space};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marker {
    Heading,
    Bullet,
    /// A number, letter or dash, which may also be prose that a line wrap put first.
    Doubtful,
}

/// The marker that opens a trimmed line, and the length of it and the space after it.
pub(super) fn marker(line: &str) -> Option<(Marker, usize)> {
    let first = line.chars().next()?;
    let after_first = &line[first.len_utf8()..];
    let (marker, rest) = match first {
        '•' | '◦' | '▪' | '‣' | '●' | '○' | '■' | '·' | '⁃' | '\u{f0b7}' => {
            return Some((
                Marker::Bullet,
                line.len() - after_first.trim_start_matches(is_blank).len(),
            ));
        }
        '#' => (Marker::Heading, line.trim_start_matches('#')),
        '*' | '+' => (Marker::Bullet, after_first),
        '-' | '–' => (Marker::Doubtful, after_first),
        _ => (Marker::Doubtful, after_label(line)?),
    };
    let body = rest.strip_prefix(is_space)?.trim_start_matches(is_blank);
    Some((marker, line.len() - body.len()))
}

/// What follows a label such as `1.`, `12)`, `(b)` or `iv.`. A capital and a stop is an initial.
fn after_label(line: &str) -> Option<&str> {
    let inner = line.strip_prefix('(').unwrap_or(line);
    let length = inner.bytes().take(4).take_while(u8::is_ascii_alphanumeric).count();
    let (label, rest) = inner.split_at(length);
    let closed = rest.strip_prefix(')');
    let rest = closed.or_else(|| rest.strip_prefix('.'))?;
    let is_label = match label.as_bytes() {
        [] => false,
        [letter] if letter.is_ascii_uppercase() => closed.is_some(),
        [_] => true,
        label => (length <= 3 && label.iter().all(u8::is_ascii_digit)) || is_roman(label),
    };
    is_label.then_some(rest)
}

pub(super) fn is_roman(label: &[u8]) -> bool {
    label.iter().all(|byte| b"ivx".contains(byte)) || label.iter().all(|byte| b"IVX".contains(byte))
}
