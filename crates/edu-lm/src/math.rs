//! Arithmetic on runs of numbers, several at a time.

use std::f32::consts::{LN_2, LOG2_E};

use ndarray::ArrayViewMut1;

/// Below this, `exp` is nothing beside `exp(0)`; stopping here keeps clear of subnormal numbers.
const NEGLIGIBLE: f32 = -60.0;

/// Sums are kept in this many parts, so that they come out the same with any instructions.
const LANES: usize = 16;

/// Runs `work` compiled for the widest instructions that the processor has. The closure and what
/// it calls must be `#[inline(always)]`.
#[inline]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// Calls `each` with every value and its lane, in a loop that the compiler can vectorise.
#[inline(always)]
fn for_each_in_lanes(values: &[f32], mut each: impl FnMut(usize, f32)) {
    let (chunks, tail) = values.as_chunks::<LANES>();
    for chunk in chunks {
        for (lane, &value) in chunk.iter().enumerate() {
            each(lane, value);
        }
    }
    tail.iter().enumerate().for_each(|(lane, &value)| each(lane, value));
}

/// Replaces each value.
#[cfg(any(feature = "train", feature = "transformer"))]
#[inline]
pub(crate) fn map_all(values: &mut [f32], function: impl Fn(f32) -> f32) {
    vectorised(
        #[inline(always)]
        || {
            for value in values {
                *value = function(*value);
            }
        },
    );
}

pub(crate) fn max(values: &[f32]) -> f32 {
    let mut most = [f32::MIN; LANES];
    for_each_in_lanes(values, |lane, value| most[lane] = at_least(value, most[lane]));
    most.into_iter().fold(f32::MIN, f32::max)
}

/// The dot product of `vector` with each row of a matrix that is as wide as it is long.
pub(crate) fn matrix_times(matrix: &[f32], vector: &[f32]) -> Vec<f32> {
    let (chunks, tail) = vector.as_chunks::<LANES>();
    let dot = |row: &[f32]| {
        let (row_chunks, row_tail) = row.as_chunks::<LANES>();
        let sums = vectorised(
            #[inline(always)]
            || {
                let mut sums = [0.0; LANES];
                for (a, b) in row_chunks.iter().zip(chunks) {
                    sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
                }
                sums
            },
        );
        sums.into_iter().chain(row_tail.iter().zip(tail).map(|(a, b)| a * b)).sum()
    };
    matrix.chunks_exact(vector.len()).map(dot).collect()
}

/// `e^x` for `x` up to 0, within a few parts in a million.
#[inline(always)]
pub(crate) fn exp(x: f32) -> f32 {
    // Adding this rounds a number to a whole one, which lands in the low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    const TAYLOR: [f32; 6] = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let x = at_least(x, NEGLIGIBLE);
    let twos = x * LOG2_E + ROUNDER;
    let rest = x - (twos - ROUNDER) * LN_2;
    let mut sum = 0.0;
    for coefficient in TAYLOR {
        sum = sum * rest + coefficient;
    }
    f32::from_bits(sum.to_bits().wrapping_add(twos.to_bits() << 23))
}

/// Like `max`, but one instruction.
#[inline(always)]
pub(crate) fn at_least(x: f32, least: f32) -> f32 {
    if x > least { x } else { least }
}

/// The sums that turn scores into probabilities.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mass {
    /// Taken from each score before `exp`, against overflow.
    pub(crate) shift: f32,
    /// The sum of `exp(score - shift)`.
    pub(crate) total: f64,
    /// The sum of `(score - shift) * exp(score - shift)`.
    pub(crate) moment: f64,
}

impl Mass {
    pub(crate) fn of(scores: &[f32]) -> Self {
        let mut mass = Self { shift: max(scores), total: 0.0, moment: 0.0 };
        for block in scores.chunks(1024) {
            let [totals, moments] = vectorised(
                #[inline(always)]
                || {
                    let (mut totals, mut moments) = ([0.0; LANES], [0.0; LANES]);
                    for_each_in_lanes(
                        block,
                        #[inline(always)]
                        |lane, score| {
                            let shifted = at_least(score - mass.shift, NEGLIGIBLE);
                            totals[lane] += exp(shifted);
                            moments[lane] += exp(shifted) * shifted;
                        },
                    );
                    [totals, moments]
                },
            );
            mass.total += f64::from(totals.iter().sum::<f32>());
            mass.moment += f64::from(moments.iter().sum::<f32>());
        }
        mass
    }

    /// The mass of both sets of scores.
    pub(crate) fn join(self, other: Self) -> Self {
        let (high, low) = if self.shift > other.shift { (self, other) } else { (other, self) };
        let drop = f64::from(low.shift) - f64::from(high.shift);
        Self {
            shift: high.shift,
            total: high.total + drop.exp() * low.total,
            moment: high.moment + drop.exp() * (low.moment + drop * low.total),
        }
    }

    /// What to take from a score to make it a log-probability.
    pub(crate) fn log_total(&self) -> f32 {
        self.shift + self.total.ln() as f32
    }

    pub(crate) fn log_probability(&self, score: f32) -> f32 {
        (score - self.log_total()).min(0.0)
    }

    pub(crate) fn entropy_bits(&self) -> f32 {
        ((self.total.ln() - self.moment / self.total) / std::f64::consts::LN_2).max(0.0) as f32
    }
}

pub(crate) fn log_softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let mass = Mass::of(&scores);
    scores.iter_mut().for_each(|score| *score = mass.log_probability(*score));
    scores
}

/// Scales a vector to length 1, unless it is zero. Gives the length that it had.
pub(crate) fn normalise(mut vector: ArrayViewMut1<'_, f32>) -> f32 {
    let norm = vector.dot(&vector).sqrt();
    if norm.is_normal() {
        vector *= norm.recip();
    }
    norm
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_close_to_the_standard_one() {
        for x in (0..6000).map(|i| i as f32 / -100.0) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-5, "at {x}");
        }
    }

    #[test]
    fn equal_scores_share_the_mass_and_impossible_ones_have_none() {
        let mut scores = vec![500.0; 1024];
        scores.push(f32::NEG_INFINITY);
        let mass = Mass::of(&scores);
        assert!((mass.entropy_bits() - 10.0).abs() < 1e-4);
        assert!((mass.log_total() - 500.0 - 1024_f32.ln()).abs() < 1e-3);
    }
}
