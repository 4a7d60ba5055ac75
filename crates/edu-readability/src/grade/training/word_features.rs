//! Features of single words. A head is linear in their mean over a passage, so after training
//! they fold into one score for each word, and the model needs them no more.

use std::collections::HashMap;
use std::ops::Range;

use edu_text_core::{Entry, OutOfRange, Vocabulary, WordFlags};

use crate::grade::scorer::{CEFR, Scorer, WORD_SCORES, WordScores};
use crate::linear::Linear;
use crate::training::rows::{Row, variances};
use crate::{Error, Factor};

/// Only the commonest words and names get scores.
const MOST_WORDS: usize = 36_000;
/// Function words at least this common are features of their own.
const COMMON_FUNCTION_WORD: f32 = 5.3;
/// A group of more features than this is penalised as if it had only this many.
const FEATURES_PER_PENALTY: f64 = 6.0;

type Describe<'a> = dyn Fn(&str, Entry) -> Result<Option<Vec<f32>>, Error> + Send + Sync + 'a;

/// Numbers that describe a word, for a [`GradeTrainer`](crate::GradeTrainer) to learn from. The
/// trained model does not need them: it keeps one score for each of the commonest words.
///
/// ```
/// use edu_readability::{Factor, GradeTrainer, WordFeatures};
///
/// let syllabus = ["enzyme", "osmosis"];
/// let is_taught = WordFeatures::new(Factor::Vocabulary, 1, |word, _| {
///     syllabus.contains(&word).then(|| vec![1.0])
/// });
/// let trainer = GradeTrainer::new().with_word_features(&is_taught);
/// ```
pub struct WordFeatures<'a> {
    is_grammar: bool,
    dimensions: usize,
    describe: Box<Describe<'a>>,
}

impl<'a> WordFeatures<'a> {
    /// `describe` gives a word's `dimensions` numbers, or `None` for zeros. Their effect is
    /// reported under `factor` if that is [`Factor::Grammar`], and otherwise under vocabulary.
    pub fn new(
        factor: Factor,
        dimensions: usize,
        describe: impl Fn(&str, Entry) -> Option<Vec<f32>> + Send + Sync + 'a,
    ) -> Self {
        Self {
            is_grammar: factor == Factor::Grammar,
            dimensions,
            describe: Box::new(move |word, entry| Ok(describe(word, entry))),
        }
    }

    /// The direction of each content word's vector.
    #[cfg(feature = "embeddings")]
    pub fn from_embeddings(embeddings: &'a dyn edu_lm::Embeddings) -> Self {
        let describe = |word: &str, entry: Entry| {
            let vector = edu_lm::Embeddings::word_vector(&edu_lm::Checked(embeddings), word)?;
            let vector = vector.filter(|_| !entry.is(WordFlags::FUNCTION | WordFlags::NAME));
            Ok(vector.map(|vector| (&vector / vector.dot(&vector).sqrt().max(1e-9)).to_vec()))
        };
        Self {
            is_grammar: false,
            dimensions: embeddings.dimensions(),
            describe: Box::new(describe),
        }
    }

    /// The scores that another model has learned for words: of vocabulary, and of grammar.
    pub(super) fn from_model(scorer: &'a Scorer) -> [Self; 2] {
        [Factor::Vocabulary, Factor::Grammar].map(|factor| {
            let dimensions = WORD_SCORES.iter().filter(|kind| kind.1 == factor).count();
            Self::new(factor, dimensions, move |_, entry| {
                let scores = scorer.words.get(entry)?.into_iter().zip(WORD_SCORES);
                let own = scores.filter(|(_, kind)| kind.1 == factor);
                Some(own.map(|(score, _)| f32::from(score as i8) / 127.0).collect())
            })
        })
    }
}

impl std::fmt::Debug for WordFeatures<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WordFeatures").field("dimensions", &self.dimensions).finish_non_exhaustive()
    }
}

/// Every word's features, side by side.
pub(super) struct Descriptions {
    words: Vec<(String, Vec<f32>)>,
    by_fingerprint: HashMap<u64, usize>,
    /// Each group's columns, and whether it is about grammar.
    groups: Vec<(Range<usize>, bool)>,
    width: usize,
}

impl Descriptions {
    pub fn new(vocabulary: &Vocabulary, given: &[&WordFeatures<'_>]) -> Result<Self, Error> {
        let mut commonest: Vec<_> = vocabulary.starting_with("").collect();
        commonest.sort_by(|(_, a), (_, b)| b.zipf().total_cmp(&a.zipf()));
        commonest.truncate(MOST_WORDS);

        let is_small = |(_, entry): &&(String, Entry)| {
            entry.is(WordFlags::FUNCTION) && entry.zipf() >= COMMON_FUNCTION_WORD
        };
        let small: Vec<u64> =
            commonest.iter().filter(is_small).map(|(_, entry)| entry.fingerprint()).collect();
        let function_words = WordFeatures::new(Factor::Grammar, small.len(), |_, entry| {
            Some(small.iter().map(|&word| f32::from(word == entry.fingerprint())).collect())
        });
        let sources: Vec<&WordFeatures> = given.iter().copied().chain([&function_words]).collect();

        let mut all = Self {
            words: Vec::new(),
            by_fingerprint: HashMap::new(),
            groups: Vec::new(),
            width: 0,
        };
        for source in &sources {
            all.groups.push((all.width..all.width + source.dimensions, source.is_grammar));
            all.width += source.dimensions;
        }
        for (word, entry) in commonest {
            let mut row = Vec::with_capacity(all.width);
            for (source, (columns, _)) in sources.iter().zip(&all.groups) {
                row.extend((source.describe)(&word, entry)?.into_iter().flatten());
                row.resize(columns.end, 0.0);
            }
            OutOfRange::unless(
                row.iter().all(|x| x.abs() < 1e9),
                "word_features",
                "from -1e9 to 1e9",
            )?;
            all.by_fingerprint.insert(entry.fingerprint(), all.words.len());
            all.words.push((word, row));
        }
        Ok(all)
    }

    /// How many features a word has.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn of(&self, entry: Entry) -> Option<&[f32]> {
        self.by_fingerprint.get(&entry.fingerprint()).map(|&at| &self.words[at].1[..])
    }

    /// What each feature's penalty is multiplied by, given the variances of `rows`.
    pub fn penalty_factors(&self, rows: &[Row<'_>]) -> Vec<f64> {
        let mut factors = variances(rows, |i| if i < self.width { 1e-5 } else { 1e-4 });
        for (columns, _) in &self.groups {
            let times = (columns.len() as f64 / FEATURES_PER_PENALTY).max(1.0);
            factors[columns.clone()].iter_mut().for_each(|factor| *factor *= times);
        }
        factors
    }

    /// The factor that each feature's effect is reported under.
    pub fn factors(&self) -> impl Iterator<Item = Factor> {
        self.groups.iter().flat_map(|(columns, is_grammar)| {
            let factor = if *is_grammar { Factor::Grammar } else { Factor::Vocabulary };
            std::iter::repeat_n(factor, columns.len())
        })
    }

    /// Folds the heads' weights into each word's scores. With them is what a unit of each is worth.
    pub fn fold(&self, heads: &[Linear; 3]) -> (WordScores, [f64; WORD_SCORES.len()]) {
        let mut records = vec![[0_u8; WORD_SCORES.len()]; self.words.len()];
        let steps = std::array::from_fn(|at| {
            let (head, factor) = WORD_SCORES[at];
            let weights: Vec<f32> = (self.factors().zip(&heads[head].weights))
                .map(
                    |(own, &weight)| {
                        if own == factor || head == CEFR { weight as f32 } else { 0.0 }
                    },
                )
                .collect();
            let score = |row: &[f32]| row.iter().zip(&weights).map(|(x, weight)| x * weight).sum();
            let scores: Vec<f32> = self.words.iter().map(|(_, row)| score(row)).collect();
            let step = scores.iter().fold(1e-20, |most: f32, score| most.max(score.abs())) / 127.0;
            for (record, score) in records.iter_mut().zip(scores) {
                record[at] = (score / step).round() as i8 as u8;
            }
            f64::from(step)
        });
        let scored = self.words.iter().zip(records).filter(|(_, it)| it.iter().any(|&x| x != 0));
        (WordScores::new(scored.map(|((word, _), record)| (word, record))), steps)
    }
}
