//! Finds which words of a text its short form kept.

use std::ops::Range;

use edu_text_core::{Document, lookup_key};

use crate::error::Error;

/// The bytes of `text` that spell `short`, in the fewest pieces. Marks that `short` adds are
/// passed over.
pub(super) fn kept_ranges(text: &str, short: &str) -> Result<Vec<Range<usize>>, Error> {
    let (long, short) = (Document::new(text)?, Document::new(short)?);
    let (long, short) = (long.tag(), short.tag());
    let keys: Vec<_> = (0..long.tokens().len()).map(|token| lookup_key(long.word(token))).collect();

    // The cheapest way to end at each token so far: that token, its count of pieces, and the way.
    let mut ways: Vec<(usize, usize, Vec<usize>)> = vec![(0, 0, Vec::new())];
    for word in (0..short.tokens().len()).map(|token| short.word(token)) {
        let key = lookup_key(word);
        let extend = |token: usize| {
            let open = ways.iter().filter(|(end, ..)| *end <= token);
            let priced = open.map(|(end, pieces, way)| (pieces + usize::from(*end < token), way));
            let (pieces, way) = priced.min_by_key(|(pieces, _)| *pieces)?;
            Some((token + 1, pieces, [way, &[token][..]].concat()))
        };
        let places = (0..keys.len()).filter(|&token| keys[token] == key);
        let is_word = word.contains(char::is_alphanumeric);
        let follows = |token: &usize| ways.iter().any(|(end, ..)| end == token);
        let next: Vec<_> = (places
            .filter(|token| is_word || follows(token) || token + 1 == keys.len()))
        .filter_map(extend)
        .collect();
        if !next.is_empty() {
            ways = next;
        } else if is_word {
            return Err(Error::NotADeletion(word.into()));
        }
    }
    let best = ways.into_iter().min_by_key(|(_, pieces, _)| *pieces).unwrap_or_default();
    Ok(best.2.into_iter().map(|token| long.tokens()[token].range()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_word_is_taken_from_beside_its_neighbours() {
        let kept = kept_ranges("In the end, the dog slept.", "The dog slept!").unwrap();
        assert_eq!(kept, [12..15, 16..19, 20..25]);
        assert_eq!(
            kept_ranges("A dog slept.", "A cat slept."),
            Err(Error::NotADeletion("cat".into()))
        );
    }
}
