//! Chooses the n-grams that are worth their bytes.

use edu_text_core::OutOfRange;

use super::count::Count;
use super::smooth::{self, Discounts};
use crate::Error;
use crate::lexicon::Lexicon;
use crate::ngram::backoff::Entry;
use crate::ngram::tree::{Level, link_suffixes};
use crate::ngram::{branches, trie};

/// Covers the file's header, and for each level its codebook and the names of its sections.
const FRAME_BYTES: usize = 1280;

/// What an n-gram is worth for each use, however well its suffix predicts it. A common one that
/// is pruned swells its context's back-off weight, and so helps words that do not belong there.
const FREQUENCY_WORTH: f32 = 0.25;

/// The tree and the entries of the best model whose packed file fits in `budget` bytes.
pub(super) fn estimate_within(
    budget: usize,
    words: &[String],
    levels: &[Level],
    counts: &[Vec<Count>],
) -> Result<(Vec<Level>, Vec<Vec<Entry>>), Error> {
    let worth = worth(levels, counts);
    let word_bytes: usize =
        Lexicon::new(words).sections().iter().map(|(_, bytes)| bytes.len()).sum();
    let size = |levels: &[Level]| word_bytes + packed_bytes(levels);
    let mut best = keep_above(f32::MAX, levels, &worth);
    OutOfRange::check(
        "the size in bytes, with this many words,",
        budget,
        size(&best)..=usize::MAX,
    )?;

    // Positive floats are ordered as their bits are. The search stops within a quarter per cent.
    let (mut low, mut high) = (0, f32::MAX.to_bits());
    let least_bytes = 1 + trie::id_width(words.len());
    while high - low > 1 << 14 {
        let middle = low.midpoint(high);
        let kept =
            worth[1..].iter().flatten().filter(|&&worth| worth > f32::from_bits(middle)).count();
        let tree = (kept * least_bytes <= budget)
            .then(|| keep_above(f32::from_bits(middle), levels, &worth));
        match tree.filter(|tree| size(tree) <= budget) {
            Some(tree) => (best, high) = (tree, middle),
            None => low = middle,
        }
    }

    let is_kept = |depth: usize, node: usize| worth[depth][node] > f32::from_bits(high);
    let mut entries = smooth::estimate(levels, counts, is_kept);
    for (depth, entries) in entries.iter_mut().enumerate() {
        *entries = (0..entries.len())
            .filter(|&node| is_kept(depth, node))
            .map(|node| entries[node])
            .collect();
    }
    link_suffixes(&mut best);
    Ok((best, entries))
}

fn packed_bytes(levels: &[Level]) -> usize {
    let node_bytes = 1 + trie::id_width(levels[0].len());
    let level_bytes =
        |level: &Level| level.len() * node_bytes + branches::pack(&level.starts).concat().len();
    levels[0].len() * size_of::<f32>()
        + levels[1..].iter().map(level_bytes).sum::<usize>()
        + levels.len() * FRAME_BYTES
}

/// For each n-gram, the log-likelihood that it would gain on new text: the Poisson deviance of
/// its discounted count from the count that its suffix predicts. An n-gram is worth at least as
/// much as any longer one that holds it, so that the two are kept together.
fn worth(levels: &[Level], counts: &[Vec<Count>]) -> Vec<Vec<f32>> {
    let all = counts[0].iter().map(|count| f64::from(count.mass())).sum::<f64>() as f32;
    let mut worth = vec![vec![f32::INFINITY; levels[0].len()]];
    for (depth, level) in levels.iter().enumerate().skip(1) {
        let (discounts, below) = (Discounts::estimate(&counts[depth]), &counts[depth - 1]);
        let mut gains = Vec::with_capacity(level.len());
        for (parent, family) in level.families().enumerate() {
            let shorter_context = levels[depth - 1].suffixes[parent] as usize;
            let shorter_context =
                if depth == 1 { all } else { counts[depth - 2][shorter_context].mass() };
            let share = below[parent].mass() / shorter_context;
            gains.extend(family.map(|node| {
                let seen = discounts.apply(counts[depth][node]);
                let expected = share * discounts.apply(below[level.suffixes[node] as usize]);
                let gain = if seen > expected {
                    seen * (seen / expected).ln() - (seen - expected)
                } else {
                    0.0
                };
                gain + FREQUENCY_WORTH * seen
            }));
        }
        worth.push(gains);
    }
    for depth in (2..levels.len()).rev() {
        let (lower, upper) = worth.split_at_mut(depth);
        let (below, own) = (&mut lower[depth - 1], &upper[0]);
        for (parent, family) in levels[depth].families().enumerate() {
            for node in family {
                let suffix = levels[depth].suffixes[node] as usize;
                below[parent] = below[parent].max(own[node]);
                below[suffix] = below[suffix].max(own[node]);
            }
        }
    }
    worth
}

/// The tree of the n-grams that are worth more than `threshold`, without its suffixes.
fn keep_above(threshold: f32, levels: &[Level], worth: &[Vec<f32>]) -> Vec<Level> {
    let mut kept = vec![levels[0].clone()];
    for (level, worth) in levels[1..].iter().zip(worth.windows(2)) {
        let mut pruned = Level { starts: vec![0], ..Level::default() };
        for (family, _) in level.families().zip(&worth[0]).filter(|(_, worth)| **worth > threshold)
        {
            pruned.words.extend(
                family.filter(|&node| worth[1][node] > threshold).map(|node| level.words[node]),
            );
            pruned.starts.push(pruned.len() as u32);
        }
        kept.push(pruned);
    }
    kept
}
