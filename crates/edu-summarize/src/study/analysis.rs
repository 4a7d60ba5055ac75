//! Differences from the baseline, with intervals and significance.

use std::collections::BTreeMap;

use edu_text_core::OutOfRange;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use super::{Measure, Task, Titles};
use crate::error::Error;

/// One measurement of one reading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    /// Who read.
    pub reader: String,
    /// What they were asked to do.
    pub task: Task,
    /// The titles that they saw.
    pub titles: Titles,
    /// What was measured.
    pub measure: Measure,
    /// The result.
    pub value: f64,
}

/// What one kind of titles did to one measure of one task. Each reader's values are averaged
/// first, so that a reader counts once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effect {
    /// The task.
    pub task: Task,
    /// The measure.
    pub measure: Measure,
    /// The titles that are compared with none.
    pub titles: Titles,
    /// How many readers saw them.
    pub readers: usize,
    /// How many readers saw none.
    pub baseline_readers: usize,
    /// The mean with no titles.
    pub baseline: f64,
    /// The mean with these titles, less the baseline.
    pub difference: f64,
    /// `None` if a side has under two readers, or nothing varies.
    pub test: Option<Test>,
}

/// A two-sided t-test for partly overlapping samples. It is the paired test where every reader is
/// on both sides, and Welch's where none is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Test {
    /// The 95% confidence interval of the difference.
    pub interval: [f64; 2],
    /// The difference over its standard error.
    pub t: f64,
    /// The degrees of freedom.
    pub degrees_of_freedom: f64,
    /// The chance of so large a difference if titles did nothing.
    pub p: f64,
    /// That chance, corrected by Holm's method for all the tests of the study.
    pub adjusted_p: f64,
}

/// Each reader's values.
type Sample<'o> = BTreeMap<&'o str, Vec<f64>>;

/// Compares each kind of titles with none, for each task and measure that has both.
///
/// # Errors
///
/// If a value is not finite, or results with titles have none without to compare them with.
pub fn analyse(observations: &[Observation]) -> Result<Vec<Effect>, Error> {
    let mut samples = BTreeMap::<(Task, Measure, Titles), Sample<'_>>::new();
    for Observation { reader, task, titles, measure, value } in observations {
        OutOfRange::unless(value.abs() < 1e12, measure.name(), "a number under a million million")?;
        let sample = samples.entry((*task, *measure, *titles)).or_default();
        sample.entry(reader).or_default().push(*value);
    }
    let mut effects = Vec::new();
    for (&(task, measure, titles), sample) in
        samples.iter().filter(|(key, _)| key.2 != Titles::None)
    {
        let no_baseline = Error::NoBaseline { task: task.name(), measure: measure.name() };
        let baseline = samples.get(&(task, measure, Titles::None)).ok_or(no_baseline)?;
        let difference = means(sample).mean() - means(baseline).mean();
        effects.push(Effect {
            task,
            measure,
            titles,
            readers: sample.len(),
            baseline_readers: baseline.len(),
            baseline: means(baseline).mean(),
            difference,
            test: test(difference, sample, baseline),
        });
    }

    let mut tests: Vec<_> = effects.iter_mut().filter_map(|effect| effect.test.as_mut()).collect();
    tests.sort_by(|a, b| a.p.total_cmp(&b.p));
    let (count, mut highest) = (tests.len(), 0.0_f64);
    for (rank, test) in tests.into_iter().enumerate() {
        highest = highest.max((count - rank) as f64 * test.p).min(1.0);
        test.adjusted_p = highest;
    }
    Ok(effects)
}

fn means(sample: &Sample<'_>) -> Vec<f64> {
    sample.values().map(|values| values.mean()).collect()
}

fn test(difference: f64, first: &Sample<'_>, second: &Sample<'_>) -> Option<Test> {
    let both =
        first.iter().filter_map(|(reader, own)| Some((own.mean(), second.get(reader)?.mean())));
    let (xs, ys): (Vec<f64>, Vec<f64>) = both.unzip();
    let [n1, n2, pairs] = [first.len(), second.len(), xs.len()].map(|count| count as f64);
    let (v1, v2) = (means(first).variance(), means(second).variance());
    let alone = n1 + n2 - 2.0 * pairs;
    // Two pairs always correlate perfectly, which says nothing of any other readers.
    let correlation = (&xs).covariance(&ys) / ((&xs).variance() * (&ys).variance()).sqrt();
    let is_known = correlation.is_finite() && (pairs > 2.0 || alone == 0.0);
    let shared = if is_known { correlation * (v1 * v2).sqrt() * pairs / (n1 * n2) } else { 0.0 };

    let apart = v1 / n1 + v2 / n2;
    let welch = apart.powi(2) / ((v1 / n1).powi(2) / (n1 - 1.0) + (v2 / n2).powi(2) / (n2 - 1.0));
    let degrees_of_freedom = pairs - 1.0 + (welch - pairs + 1.0) * alone / (n1 + n2);
    let variance = Some(apart - 2.0 * shared).filter(|&variance| variance > 1e-12 * apart)?;
    let distribution = StudentsT::new(0.0, 1.0, degrees_of_freedom).ok()?;
    let (t, margin) =
        (difference / variance.sqrt(), distribution.inverse_cdf(0.975) * variance.sqrt());
    let p = 2.0 * distribution.sf(t.abs());
    let interval = [difference - margin, difference + margin];
    Some(Test { interval, t, degrees_of_freedom, p, adjusted_p: p })
}
