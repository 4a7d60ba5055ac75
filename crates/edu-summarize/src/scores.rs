//! Automatic measures of a title, summary or compression against a person's.
//!
//! ```
//! use edu_summarize::scores::{rouge_l, rouge_n, token_f1};
//!
//! assert_eq!(rouge_n("Melting glaciers", "The glacier melts", 1).f1, 0.8);
//! assert_eq!(rouge_l("Melting glaciers", "The glacier melts").precision, 0.5);
//! assert_eq!(token_f1(&[true, true, false], &[true, false, true]).f1, 0.5);
//! ```

use edu_text_core::{English, Language, lookup_key};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// How much a candidate shares with a reference. Each figure is from 0 to 1, and is 0 where
/// either has nothing in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overlap {
    /// The share of the candidate that is in the reference.
    pub precision: f64,
    /// The share of the reference that is in the candidate.
    pub recall: f64,
    /// Their harmonic mean.
    pub f1: f64,
}

impl Overlap {
    fn new(shared: usize, candidate: usize, reference: usize) -> Self {
        let share = |of: usize| shared as f64 / of.max(1) as f64;
        let f1 = 2.0 * share(candidate + reference);
        Self { precision: share(candidate), recall: share(reference), f1 }
    }
}

/// Runs of letters and digits, in lower case, and stemmed if they are longer than three.
fn stems(text: &str) -> Vec<String> {
    let key = lookup_key(text);
    let words = key.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = |word: &str| match word.len() {
        ..=3 => word.into(),
        _ => English::embedded().stem(word).into_owned(),
    };
    words.map(stem).collect()
}

/// ROUGE-N: the overlap of runs of `n` stems.
pub fn rouge_n(candidate: &str, reference: &str, n: usize) -> Overlap {
    if n == 0 {
        return Overlap::default();
    }
    let (candidate, reference) = (stems(candidate), stems(reference));
    let mut counts = FxHashMap::<&[String], [usize; 2]>::default();
    for (side, stems) in [&candidate, &reference].into_iter().enumerate() {
        stems.windows(n).for_each(|run| counts.entry(run).or_default()[side] += 1);
    }
    let shared = counts.into_values().map(|[a, b]| a.min(b)).sum();
    Overlap::new(shared, candidate.windows(n).len(), reference.windows(n).len())
}

/// ROUGE-L: the longest sequence of stems that both have in order. Its time is the product of
/// their lengths.
pub fn rouge_l(candidate: &str, reference: &str) -> Overlap {
    let (candidate, reference) = (stems(candidate), stems(reference));
    let mut longest = vec![0; reference.len() + 1];
    for stem in &candidate {
        let mut diagonal = 0;
        for (at, other) in reference.iter().enumerate() {
            let best = if stem == other { diagonal + 1 } else { longest[at].max(longest[at + 1]) };
            diagonal = std::mem::replace(&mut longest[at + 1], best);
        }
    }
    Overlap::new(longest[reference.len()], candidate.len(), reference.len())
}

/// The overlap of the tokens that two compressions of one sentence keep.
pub fn token_f1(candidate: &[bool], reference: &[bool]) -> Overlap {
    let count = |keep: &[bool]| keep.iter().filter(|&&kept| kept).count();
    let shared = candidate.iter().zip(reference).filter(|(a, b)| **a && **b).count();
    Overlap::new(shared, count(candidate), count(reference))
}
