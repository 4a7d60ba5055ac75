//! Smoothed unigram grade models, after Collins-Thompson and Callan (2004).

#[cfg(feature = "train")]
mod training;

use edu_text_core::model::{Bytes, Format, ModelError, ModelFile, WordTable};
#[cfg(feature = "train")]
pub use training::UnigramTrainer;

use crate::model_language::ModelLanguage;
use crate::role::is_common;
use crate::stored::{read_array, read_scale};
use crate::{Distribution, Error, Estimate, Passage, ReadabilityModel, Scale};

/// A probability is stored as its negative logarithm, in this many steps for each nat.
const STEPS_PER_NAT: f64 = 12.0;

/// A word distribution for each grade. A text's grade is the mean of the posterior over them.
///
/// It learns the topics of its training texts along with their levels, so it is at its best on
/// text like them.
///
/// ```
/// use edu_readability::{Document, ReadabilityModel, UnigramModel};
///
/// let model = UnigramModel::english();
/// assert!(model.probability("dog", 1.0) > model.probability("dog", 12.0));
///
/// let document = Document::new("I see my dog. Look, he can play with me!")?;
/// let posterior = model.estimate((&document).into())?.distribution;
/// assert!(posterior.mode() <= 3.0 && posterior.entropy() < 13_f64.log2());
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct UnigramModel {
    file: ModelFile,
    language: ModelLanguage,
    scale: Scale,
    /// Each word's row in `costs`.
    rows: WordTable<4>,
    /// A byte for each word and level.
    costs: Bytes,
    tempering: Tempering,
}

/// Words are not independent, so the evidence of `n` of them counts `sharpness * n^power` times
/// that of an average one, and not `n` times.
#[derive(Clone, Copy, Debug)]
struct Tempering {
    sharpness: f64,
    power: f64,
}

/// The log-likelihood of some words at each level.
#[derive(Clone)]
struct Evidence {
    log_likelihoods: Vec<f64>,
    words: f64,
}

impl Evidence {
    fn posterior(&self, Tempering { sharpness, power }: Tempering, scale: Scale) -> Distribution {
        let weight = sharpness * self.words.max(1.0).powf(power - 1.0);
        Distribution::from_scores(
            &self.log_likelihoods.iter().map(|sum| weight * sum).collect::<Vec<_>>(),
            scale,
        )
    }
}

impl UnigramModel {
    /// The kind and version of a unigram model's file.
    pub const FORMAT: Format = Format { kind: "readability-unigram", version: 1 };

    /// The embedded model.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(UnigramModel, edu_readability_english::UNIGRAM)
    }

    edu_text_core::file_methods!();

    /// The code of the language that it grades. It refuses a document in any other.
    pub fn language(&self) -> &str {
        self.language.code()
    }

    /// The levels that it answers in.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// A word's share of the text of the nearest grade, or `None` if the model lacks the word.
    pub fn probability(&self, word: &str, grade: f64) -> Option<f64> {
        let cost = self.costs_in(self.rows.get_word(word)?)?[self.nearest(grade)];
        Some((-f64::from(cost) / STEPS_PER_NAT).exp())
    }

    /// Up to 100 words that best tell the nearest grade from the others, best first.
    ///
    /// ```
    /// let words = edu_readability::UnigramModel::english().distinctive_words(1.0);
    /// assert!(words.iter().any(|word| word == "ball"));
    /// ```
    pub fn distinctive_words(&self, grade: f64) -> Vec<String> {
        let lists = self.file.section("distinctive").unwrap_or_default();
        let lists = String::from_utf8_lossy(&lists);
        lists
            .split('\n')
            .nth(self.nearest(grade))
            .unwrap_or_default()
            .split_whitespace()
            .map(String::from)
            .collect()
    }

    fn nearest(&self, grade: f64) -> usize {
        (((grade - self.scale.lowest()) / self.scale.step()).round() as usize)
            .min(self.scale.levels().len() - 1)
    }

    fn costs_in(&self, row: [u8; 4]) -> Option<&[u8]> {
        self.costs.chunks_exact(self.scale.levels().len()).nth(u32::from_le_bytes(row) as usize)
    }

    fn evidence(&self, passage: Passage<'_>) -> Evidence {
        let (mut sums, mut words) = (vec![0_u64; self.scale.levels().len()], 0.0);
        let common = passage.prose_words().filter(|word| is_common(word));
        for costs in common.filter_map(|word| self.costs_in(self.rows.get(word.entry())?)) {
            sums.iter_mut().zip(costs).for_each(|(sum, &cost)| *sum += u64::from(cost));
            words += 1.0;
        }
        Evidence {
            log_likelihoods: sums.into_iter().map(|sum| -(sum as f64) / STEPS_PER_NAT).collect(),
            words,
        }
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let [sharpness, power] = read_array(&file, "tempering")?;
        if !(0.0..=1.0).contains(&power) {
            return Err(ModelError::Malformed("tempering"));
        }
        let (scale, rows, costs) =
            (read_scale(&file)?, WordTable::read(&file)?, file.section("costs")?);
        Ok(Self {
            language: ModelLanguage::read(&file),
            file,
            scale,
            rows,
            costs,
            tempering: Tempering { sharpness, power },
        })
    }
}

impl ReadabilityModel for UnigramModel {
    fn estimate(&self, passage: Passage<'_>) -> Result<Estimate, Error> {
        self.language.check(passage)?;
        Ok(Estimate::from_distribution(
            self.evidence(passage).posterior(self.tempering, self.scale),
        ))
    }
}
