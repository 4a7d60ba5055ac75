//! What later releases of the standard library have, and Rust 1.85 lacks.

/// `slice::as_chunks`: the whole arrays of `N` items, and what is left.
#[inline]
pub fn as_chunks<const N: usize, T: bytemuck::Pod>(items: &[T]) -> (&[[T; N]], &[T]) {
    let (whole, rest) = items.split_at(items.len() / N * N);
    (bytemuck::cast_slice(whole), rest)
}

/// `str::floor_char_boundary`: the last boundary of a character at or before `at`.
#[inline]
pub fn floor_boundary(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// `str::ceil_char_boundary`: the first boundary of a character at or after `at`.
#[inline]
pub fn ceil_boundary(text: &str, at: usize) -> usize {
    (at..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len())
}
