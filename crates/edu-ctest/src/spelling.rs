//! British and American spellings of one word.

/// British letters, the American ones in their place, and how many letters must come before them.
/// With fewer, the two are often different words: *four* and *for*, *pouring* and *poring*.
const ALTERNATIONS: [(&str, &str, usize); 10] = [
    ("our", "or", 3),
    ("ise", "ize", 4),
    ("isi", "izi", 4),
    ("isa", "iza", 4),
    ("yse", "yze", 3),
    ("tre", "ter", 2),
    ("ell", "el", 3),
    ("ence", "ense", 3),
    ("ogue", "og", 3),
    ("grey", "gray", 0),
];

/// Whether two lower-case words, both in the dictionary, differ only in their national spelling.
pub(crate) fn are_variants(first: &str, second: &str) -> bool {
    let is_british_for = |british: &str, american: &str| {
        ALTERNATIONS.iter().any(|&(from, to, before)| {
            let mut places = british.match_indices(from).filter(|&(at, _)| at >= before);
            places.any(|(at, _)| {
                [&british[..at], to, &british[at + from.len()..]].concat() == american
            })
        })
    };
    is_british_for(first, second) || is_british_for(second, first)
}
