//! Interpolated modified Kneser-Ney smoothing (Chen and Goodman 1998).
//!
//! A shorter n-gram counts each kept extension to its left once, and each pruned one in full,
//! since it must now predict those occurrences itself.

use super::count::Count;
use crate::ngram::START;
use crate::ngram::backoff::Entry;
use crate::ngram::tree::Level;

/// What is taken from an n-gram that was seen no times, once, twice, or more.
#[derive(Clone, Copy)]
pub(super) struct Discounts([f32; 4]);

impl Discounts {
    /// For a corpus too small or too regular to estimate them from.
    const PLAIN: Self = Self([0.0, 0.5, 1.0, 1.5]);

    pub(super) fn estimate(counts: &[Count]) -> Self {
        let mut seen = [0_u32; 6];
        counts.iter().for_each(|count| seen[count.times.min(5) as usize] += 1);
        let seen = seen.map(|n| n as f32);
        let scale = seen[1] / (seen[1] + 2.0 * seen[2]);
        let amount = |times: usize| {
            times as f32 - (times + 1) as f32 * scale * seen[times + 1] / seen[times]
        };
        let is_sound = (1..=3).all(|times| amount(times) > 0.0 && amount(times) < times as f32);
        if is_sound { Self([0.0, amount(1), amount(2), amount(3)]) } else { Self::PLAIN }
    }

    /// The mass that an n-gram keeps for itself.
    #[inline]
    pub(super) fn apply(self, count: Count) -> f32 {
        (count.times as f32 - self.0[count.times.min(3) as usize]) * count.weight
    }
}

/// The entry of each n-gram, which means nothing for one that `is_kept(depth, node)` denies.
pub(super) fn estimate(
    levels: &[Level],
    counts: &[Vec<Count>],
    is_kept: impl Fn(usize, usize) -> bool,
) -> Vec<Vec<Entry>> {
    let (top, lower) = counts.split_last().expect("the order is at least 1");
    let mut adjusted = vec![Vec::new(); lower.len()];
    for depth in (0..lower.len()).rev() {
        let mut sums = vec![Count::default(); lower[depth].len()];
        let extensions =
            adjusted.get(depth + 1).unwrap_or(top).iter().zip(&levels[depth + 1].suffixes);
        for (node, (&count, &suffix)) in extensions.enumerate() {
            sums[suffix as usize].add(if is_kept(depth + 1, node) {
                Count { times: 1, ..count }
            } else {
                count
            });
        }
        // Nothing comes before <s>, so an n-gram that begins with it keeps its plain count.
        for (sum, plain) in sums.iter_mut().zip(&lower[depth]).filter(|(sum, _)| sum.times == 0) {
            *sum = *plain;
        }
        adjusted[depth] = sums;
    }
    let mut unigrams = adjusted.first().unwrap_or(top).clone();
    unigrams[START as usize] = Count::default();

    // Below the unigrams is the even distribution over every token but <s>.
    let mut entries =
        vec![vec![Entry { probability: 1.0 / (unigrams.len() - 1) as f32, backoff: 1.0 }]];
    for (depth, level) in levels.iter().enumerate() {
        let counts = if depth == 0 { &unigrams } else { adjusted.get(depth).unwrap_or(top) };
        let found = interpolate(level, counts, &mut entries[depth], |node| is_kept(depth, node));
        entries.push(found);
    }
    entries.remove(0);
    entries[0][START as usize].probability = 1.0;
    for entry in entries.iter_mut().flatten() {
        entry.probability = entry.probability.ln().min(0.0);
        entry.backoff = if entry.backoff == 1.0 { 0.0 } else { entry.backoff.ln() };
    }
    entries
}

/// The plain probabilities of one level. Sets the back-off weights of the level below.
fn interpolate(
    level: &Level,
    counts: &[Count],
    below: &mut [Entry],
    is_kept: impl Fn(usize) -> bool,
) -> Vec<Entry> {
    let discounts = Discounts::estimate(counts);
    // Fetching these in a loop of their own lets the reads overlap.
    let shorter =
        |&suffix: &u32| Entry { probability: below[suffix as usize].probability, backoff: 1.0 };
    let mut entries: Vec<Entry> = level.suffixes.iter().map(shorter).collect();
    for (family, parent) in level.families().zip(below).filter(|(family, _)| !family.is_empty()) {
        let own = |node| if is_kept(node) { discounts.apply(counts[node]) } else { 0.0 };
        let (mut total, mut kept) = (0.0, 0.0);
        for node in family.clone() {
            total += f64::from(counts[node].mass());
            kept += f64::from(own(node));
        }
        parent.backoff = (1.0 - kept / total) as f32;
        for node in family {
            let entry = &mut entries[node];
            entry.probability = own(node) / total as f32 + parent.backoff * entry.probability;
        }
    }
    entries
}
