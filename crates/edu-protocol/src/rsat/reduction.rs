//! Takes out of a benchmark what it shares with the current sentence.

use std::fmt;
use std::str::FromStr;

use edu_lm::ndarray::Array1;
use edu_lm::{Checked, Embeddings, cosine};
use serde::{Deserialize, Serialize};

use crate::{Bag, Benchmark, Benchmarks, Error};

/// A way to keep one part of a response from counting for two strategies.
///
/// Overlap is the cosine of two benchmarks, and a word's impact is how far that falls without it.
/// Names parse as in the paper: `R2`, `R3T4`, and also `P25T4`, `duplicates` and `projection`.
///
/// ```
/// use edu_lm::WordVectors;
/// use edu_protocol::{Strategy, Text};
///
/// let text = Text::new("Farmers grew wheat by the river. Each spring the river flooded.")?;
/// let mut benchmarks = text.benchmarks(1)?;
/// benchmarks.reduce("R1".parse()?, WordVectors::english())?;
/// assert_eq!(benchmarks[Strategy::LocalBridge].removed, ["river"]);
/// # Ok::<(), edu_protocol::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reduction {
    /// Strategy A: always remove this many words, those of highest impact.
    Always(usize),
    /// Strategy B: remove up to so many words while the overlap passes a threshold.
    UpTo {
        /// The most words to remove.
        words: usize,
        /// The overlap that is allowed.
        threshold: f32,
    },
    /// Strategy C: remove up to a share of the words while the overlap passes a threshold.
    UpToPercent {
        /// The most words to remove, in a hundred.
        percent: usize,
        /// The overlap that is allowed.
        threshold: f32,
    },
    /// Remove the words that the current sentence has in any form.
    Duplicates,
    /// Keep the words, and project the current sentence out of their meaning.
    Projection,
}

impl Benchmarks {
    /// Reduces the overlap of each other benchmark with that of paraphrase.
    ///
    /// # Errors
    ///
    /// If the embeddings fail, or return NaN or a wrong length.
    pub fn reduce(&mut self, how: Reduction, embeddings: &dyn Embeddings) -> Result<(), Error> {
        let [current, others @ ..] = &mut self.each;
        others.iter_mut().try_for_each(|other| other.reduce(&current.bag, how, embeddings))
    }
}

impl Benchmark {
    /// Reduces its overlap with any other words.
    ///
    /// # Errors
    ///
    /// If the embeddings fail, or return NaN or a wrong length.
    pub fn reduce(
        &mut self,
        other: &Bag,
        how: Reduction,
        embeddings: &dyn Embeddings,
    ) -> Result<(), Error> {
        let words = &self.bag.0;
        let by_impact =
            |most, threshold| high_impact(&self.bag, other, most, threshold, embeddings);
        let going = match how {
            Reduction::Always(count) => by_impact(count, f32::NEG_INFINITY)?,
            Reduction::UpTo { words, threshold } => by_impact(words, threshold)?,
            Reduction::UpToPercent { percent, threshold } => {
                by_impact(words.len().saturating_mul(percent) / 100, threshold)?
            }
            Reduction::Duplicates => {
                let stems = other.stems();
                (0..words.len()).filter(|&at| stems.contains(&words[at].stem)).collect()
            }
            Reduction::Projection => {
                self.projected_out = other.clone();
                Vec::new()
            }
        };
        let mut stays = vec![true; words.len()];
        for at in going {
            stays[at] = false;
            self.removed.push(words[at].key.clone());
        }
        let mut stays = stays.into_iter();
        self.bag.0.retain(|_| stays.next() == Some(true));
        Ok(())
    }
}

/// The places of the words to remove, highest impact first. They are ranked once, as in the paper.
fn high_impact(
    bag: &Bag,
    other: &Bag,
    most: usize,
    threshold: f32,
    embeddings: &dyn Embeddings,
) -> Result<Vec<usize>, Error> {
    let zeros = || Array1::<f32>::zeros(embeddings.dimensions());
    let vectors = |bag: &Bag| -> Result<Vec<_>, Error> {
        let vector = |word| Ok(Checked(embeddings).word_vector(word)?.unwrap_or_else(zeros));
        bag.words().map(vector).collect()
    };
    let sum = |vectors: &[Array1<f32>]| vectors.iter().fold(zeros(), |sum, vector| sum + vector);
    let (own, other) = (vectors(bag)?, sum(&vectors(other)?));
    let (mut rest, overlap) = (sum(&own), |rest: &Array1<f32>| cosine(rest.view(), other.view()));

    let mut ranked: Vec<_> = own.iter().map(|word| overlap(&(&rest - word))).enumerate().collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    let going = ranked.into_iter().map(|(at, _)| at).take(most).take_while(|&at| {
        let passes = overlap(&rest) > threshold;
        rest -= &own[at];
        passes
    });
    Ok(going.collect())
}

impl FromStr for Reduction {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = name.trim().to_ascii_lowercase();
        let numbered = || {
            let (kind, rest) = name.split_at_checked(1)?;
            let (count, digits) = rest.split_once('t').map_or((rest, None), |(n, t)| (n, Some(t)));
            let count = count.parse().ok()?;
            let Some(digits) = digits else { return (kind == "r").then_some(Self::Always(count)) };
            digits.parse::<u32>().ok()?;
            let threshold = format!("0.{digits}").parse().ok()?;
            match kind {
                "r" => Some(Self::UpTo { words: count, threshold }),
                "p" if count <= 100 => Some(Self::UpToPercent { percent: count, threshold }),
                _ => None,
            }
        };
        match name.as_str() {
            "duplicates" => Ok(Self::Duplicates),
            "projection" => Ok(Self::Projection),
            _ => numbered().ok_or(Error::Reduction),
        }
    }
}

impl fmt::Display for Reduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |threshold: f32| threshold.to_string().replacen("0.", "", 1);
        match *self {
            Self::Always(count) => write!(f, "R{count}"),
            Self::UpTo { words, threshold } => write!(f, "R{words}T{}", digits(threshold)),
            Self::UpToPercent { percent, threshold } => {
                write!(f, "P{percent}T{}", digits(threshold))
            }
            Self::Duplicates => f.write_str("duplicates"),
            Self::Projection => f.write_str("projection"),
        }
    }
}
