//! The semi-Markov CRF. A sentence is cut into segments that are kept and dropped in turn, and a
//! segment is scored by its tokens, its first and last token and its length.

use std::ops::Range;

use super::network::OUTPUT;
use crate::compressor::Candidate;

/// Segments of this many tokens or more share a length weight.
const LONGEST: usize = 16;
pub(super) const LENGTH_WEIGHTS: usize = 2 * LONGEST;

/// The columns of a token's scores. Those for edges are followed by the same for a kept segment.
pub(super) const KEPT: usize = 0;
pub(super) const OPENS: usize = 1;
pub(super) const CLOSES: usize = 3;

pub(super) fn length_weight(tokens: &Range<usize>, kept: bool) -> usize {
    usize::from(kept) * LONGEST + tokens.len().min(LONGEST) - 1
}

pub(super) struct Lattice<'a> {
    scores: &'a [f32],
    lengths: &'a [f32],
    /// The sum of the `KEPT` scores before each token.
    totals: Vec<f64>,
    /// The log of the mass of all that can come before a dropped or kept segment at each place.
    before: Vec<[f64; 2]>,
    pub log_total: f64,
}

impl<'a> Lattice<'a> {
    pub fn new(scores: &'a [f32], lengths: &'a [f32]) -> Self {
        let mut totals = vec![0.0];
        for token in scores.chunks(OUTPUT) {
            totals.push(totals[totals.len() - 1] + f64::from(token[KEPT]));
        }
        let mut lattice = Self { scores, lengths, totals, before: vec![[0.0; 2]], log_total: 0.0 };
        for end in 1..=lattice.len() {
            let ending_in = |kept: bool| {
                log_sum((0..end).map(|start| {
                    lattice.before[start][usize::from(kept)] + lattice.score(&(start..end), kept)
                }))
            };
            let masses = [ending_in(true), ending_in(false)];
            lattice.log_total = log_sum(masses.into_iter());
            lattice.before.push(masses);
        }
        lattice
    }

    fn len(&self) -> usize {
        self.totals.len() - 1
    }

    #[inline]
    pub fn score(&self, tokens: &Range<usize>, kept: bool) -> f64 {
        let edges = self.scores[tokens.start * OUTPUT + OPENS + usize::from(kept)]
            + self.scores[(tokens.end - 1) * OUTPUT + CLOSES + usize::from(kept)];
        let inside = if kept { self.totals[tokens.end] - self.totals[tokens.start] } else { 0.0 };
        inside + f64::from(edges + self.lengths[length_weight(tokens, kept)])
    }

    /// Calls `each` with every segment, whether it is kept, and its marginal probability.
    pub fn for_each_segment(&self, mut each: impl FnMut(Range<usize>, bool, f64)) {
        // The probability that a dropped or kept segment ends at each place.
        let mut ends = vec![[0.0; 2]; self.len() + 1];
        ends[self.len()] =
            [1, 0].map(|next| (self.before[self.len()][next] - self.log_total).exp());
        for end in (1..=self.len()).rev() {
            for kept in [false, true] {
                let (own, other) = (usize::from(kept), usize::from(!kept));
                for start in 0..end {
                    let mass = self.before[start][own] + self.score(&(start..end), kept);
                    let probability = ends[end][own] * (mass - self.before[end][other]).exp();
                    ends[start][other] += probability;
                    each(start..end, kept, probability);
                }
            }
        }
    }

    /// The probability that each token is kept.
    pub fn marginals(&self) -> Vec<f32> {
        let mut changes = vec![0.0; self.len() + 1];
        self.for_each_segment(|tokens, kept, probability| {
            if kept {
                changes[tokens.start] += probability;
                changes[tokens.end] -= probability;
            }
        });
        let running = changes[..self.len()].iter().scan(0.0, |sum: &mut f64, change| {
            *sum += change;
            Some(sum.clamp(0.0, 1.0) as f32)
        });
        running.collect()
    }

    /// The `count` best paths that keep at most `limit` of the tokens that are `counted`.
    pub fn best(&self, count: usize, counted: &[bool], limit: Option<usize>) -> Vec<Candidate> {
        let limit = limit.filter(|&limit| limit < self.len());
        let budgets = limit.unwrap_or(0) + 1;
        let cost = |tokens: Range<usize>| {
            limit.map_or(0, |_| counted[tokens].iter().filter(|&&counts| counts).count())
        };
        // A state is a place, the kind of segment that ends there and the most words used so far.
        let state =
            |end: usize, kept: bool, budget| (2 * end + usize::from(kept)) * budgets + budget;
        let mut paths = vec![vec![Step { score: 0.0, start: 0, from: (0, 0) }]; 2 * budgets];
        let keep_best = |steps: &mut Vec<Step>| {
            steps.sort_by(|a, b| b.score.total_cmp(&a.score));
            steps.truncate(count);
        };
        for (end, kept) in (1..=self.len()).flat_map(|end| [(end, false), (end, true)]) {
            let mut arrivals = vec![Vec::<Step>::new(); budgets];
            for start in 0..end {
                let spent = if kept { cost(start..end) } else { 0 };
                let score = self.score(&(start..end), kept);
                for (left, steps) in arrivals.iter_mut().skip(spent).enumerate() {
                    let from = state(start, !kept, left);
                    steps.extend(paths[from].iter().enumerate().map(|(rank, step)| Step {
                        score: step.score + score,
                        start,
                        from: (from, rank),
                    }));
                    keep_best(steps);
                }
            }
            paths.extend(arrivals);
        }

        let mut candidates = Vec::new();
        for last_kept in [false, true].into_iter().take(self.len() + 1) {
            for last in &paths[state(self.len(), last_kept, budgets - 1)] {
                let (mut keep, mut step) = (vec![false; self.len()], last);
                let (mut end, mut kept) = (self.len(), last_kept);
                while end > 0 {
                    keep[step.start..end].fill(kept);
                    (end, kept, step) = (step.start, !kept, &paths[step.from.0][step.from.1]);
                }
                candidates.push(Candidate { keep, log_probability: last.score - self.log_total });
            }
        }
        candidates.sort_by(|a, b| b.log_probability.total_cmp(&a.log_probability));
        candidates.truncate(count);
        candidates
    }
}

/// The last segment of a path, and the state and rank of the path before it.
#[derive(Clone)]
struct Step {
    score: f64,
    start: usize,
    from: (usize, usize),
}

fn log_sum(terms: impl Iterator<Item = f64> + Clone) -> f64 {
    let most = terms.clone().fold(f64::MIN, f64::max);
    most + terms.map(|term| (term - most).exp()).sum::<f64>().ln()
}

/// The segments of a path.
#[cfg(any(test, feature = "train"))]
pub(super) fn segments(keep: &[bool]) -> impl Iterator<Item = (Range<usize>, bool)> {
    keep.chunk_by(|a, b| a == b).scan(0, |end, run| {
        *end += run.len();
        Some((*end - run.len()..*end, run[0]))
    })
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// Calls `check` with random lattices, and every path of each, best first.
    fn against_brute_force(check: impl Fn(&Lattice<'_>, &[Candidate])) {
        let mut random = ChaCha8Rng::seed_from_u64(7);
        for length in 1..=9 {
            let mut draw = |count| (0..count).map(|_| random.random_range(-2.0..2.0)).collect();
            let (scores, lengths): (Vec<f32>, Vec<f32>) = (draw(length * OUTPUT), draw(32));
            let lattice = Lattice::new(&scores, &lengths);
            let path = |bits: u32| {
                let keep: Vec<bool> = (0..length).map(|token| bits >> token & 1 == 1).collect();
                let score: f64 = segments(&keep).map(|(run, kept)| lattice.score(&run, kept)).sum();
                Candidate { keep, log_probability: score - lattice.log_total }
            };
            let mut paths: Vec<_> = (0..1 << length).map(path).collect();
            paths.sort_by(|a, b| b.log_probability.total_cmp(&a.log_probability));
            check(&lattice, &paths);
        }
    }

    fn mass(paths: &[Candidate], holds: impl Fn(&[bool]) -> bool) -> f64 {
        paths.iter().filter(|path| holds(&path.keep)).map(|path| path.log_probability.exp()).sum()
    }

    #[test]
    fn marginals_are_sums_over_all_paths() {
        against_brute_force(|lattice, paths| {
            assert!((mass(paths, |_| true) - 1.0).abs() < 1e-9);
            lattice.for_each_segment(|tokens, kept, probability| {
                let has = |keep: &[bool]| segments(keep).any(|run| run == (tokens.clone(), kept));
                assert!((mass(paths, has) - probability).abs() < 1e-9);
            });
            for (token, marginal) in lattice.marginals().into_iter().enumerate() {
                assert!((mass(paths, |keep| keep[token]) - f64::from(marginal)).abs() < 1e-6);
            }
        });
    }

    #[test]
    fn the_best_paths_under_a_limit_are_those_of_a_full_search() {
        against_brute_force(|lattice, paths| {
            let counted: Vec<bool> = (0..lattice.len()).map(|token| token % 3 != 1).collect();
            for limit in [None, Some(0), Some(1), Some(3), Some(50)] {
                let words =
                    |keep: &[bool]| keep.iter().zip(&counted).filter(|(a, b)| **a && **b).count();
                let fits = |path: &&Candidate| limit.is_none_or(|limit| words(&path.keep) <= limit);
                let expected: Vec<_> = paths.iter().filter(fits).take(6).collect();
                let found = lattice.best(6, &counted, limit);
                assert_eq!(found.len(), expected.len());
                for (found, expected) in found.iter().zip(expected) {
                    assert_eq!(found.keep, expected.keep);
                    assert!((found.log_probability - expected.log_probability).abs() < 1e-9);
                }
            }
        });
    }
}
