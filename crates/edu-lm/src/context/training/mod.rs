//! Learns context weights by hiding words and trying to find them again.

mod descent;

use std::fmt;

use edu_text_core::model::Card;
use edu_text_core::{Document, WordKind};
use ndarray::Array1;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::evidence::SIGNS;
use super::{ContextWeights, Knowledge};
use crate::math::{Mass, exp, map_all};
use crate::ngram::UNKNOWN;
use crate::{Error, Gap, NgramModel, WordVectors};

/// About how many words are drawn to stand for the whole vocabulary.
const DRAWS: f32 = 100.0;

/// The log of how much likelier a word is drawn for being in the text, where it may gain most.
const SEEN_BOOST: f32 = 2.5;

struct Example {
    setting: Array1<f32>,
    /// The hidden word comes first.
    candidates: Vec<Candidate>,
    /// The candidates that occur nearby, by their places.
    seen: Vec<(usize, [f32; SIGNS])>,
}

struct Candidate {
    id: u32,
    /// Its log-probability by the n-grams.
    ngrams: f32,
    /// The log of how many words like it this one stands for.
    stands_for: f32,
}

/// Trains the [`ContextWeights`] that join an n-gram model and word vectors.
///
/// Give it text that the n-gram model was **not** trained on, or it will trust the n-grams too
/// much. A few hundred thousand gaps are enough; each takes about 5 kB until the end.
///
/// ```
/// # #[cfg(feature = "english-gaps")] {
/// use edu_lm::{ContextModel, ContextTrainer, NgramModel, WordVectors};
/// use edu_text_core::Document;
/// use edu_text_core::model::Card;
///
/// let (ngrams, vectors) = (NgramModel::english(), WordVectors::english());
/// let mut trainer = ContextTrainer::new(ngrams.clone(), vectors.clone(), 0);
/// trainer.add(&Document::new("Rivers carry silt to the sea.")?, 1.0);
/// let weights = trainer.train(&Card::named("Geography"))?;
/// let model = ContextModel::new(ngrams.clone(), vectors.clone(), weights)?;
/// # }
/// # Ok::<(), edu_lm::Error>(())
/// ```
pub struct ContextTrainer {
    knowledge: Knowledge,
    random: ChaCha8Rng,
    examples: Vec<Example>,
}

impl ContextTrainer {
    /// A trainer with no text yet.
    pub fn new(ngrams: NgramModel, vectors: WordVectors, seed: u64) -> Self {
        let (knowledge, random) =
            (Knowledge::new(ngrams, vectors), ChaCha8Rng::seed_from_u64(seed));
        Self { knowledge, random, examples: Vec::new() }
    }

    /// Makes a gap of each word of a document with probability `share`.
    pub fn add(&mut self, document: &Document<'_>, share: f32) {
        for word in document.words().iter().filter(|word| word.kind() == WordKind::Letters) {
            if self.random.random::<f32>() < share
                && let [answer] = self.knowledge.ngrams.ids(document, word.range())[..]
            {
                let example = self.example(document, &Gap::new(word.range()), answer);
                self.examples.extend(example);
            }
        }
    }

    /// Fits the weights.
    ///
    /// # Errors
    ///
    /// If the text has no word that can be a gap.
    pub fn train(mut self, card: &Card) -> Result<ContextWeights, Error> {
        if self.examples.is_empty() {
            return Err(Error::TooLittleData("no word became a gap"));
        }
        let (mixture, projection) =
            descent::fit(&self.knowledge, &mut self.examples, &mut self.random);
        Ok(ContextWeights::new(self.knowledge.vectors.fingerprint(), mixture, projection, card))
    }

    /// Draws rivals for the answer, each as often as the n-grams favour it, by systematic sampling.
    fn example(&mut self, document: &Document<'_>, gap: &Gap, answer: u32) -> Option<Example> {
        let ngrams = &self.knowledge.ngrams;
        let scores = ngrams.score_all(&ngrams.surroundings(document, gap));
        let answers_score = scores.get(answer as usize).filter(|score| score.is_finite())?;
        let log_total = Mass::of(&scores).log_total();
        let evidence = self.knowledge.evidence(document, gap);
        let seen = || evidence.seen.values().filter_map(|seen| Some((seen.id?, seen.signs)));

        // Flattening the distribution reaches the rare words that the context may lift.
        let mut chances: Vec<f32> = scores.iter().map(|score| 0.75 * (score - log_total)).collect();
        let shift = DRAWS.ln() - Mass::of(&chances).log_total();
        seen().for_each(|(id, _)| chances[id as usize] += SEEN_BOOST);
        map_all(&mut chances, |chance| exp((chance + shift).min(0.0)));
        chances[answer as usize] = 0.0;

        let mut candidates =
            vec![Candidate { id: answer, ngrams: answers_score - log_total, stands_for: 0.0 }];
        let mut due = self.random.random::<f32>();
        for ((id, chance), score) in (UNKNOWN..).zip(chances).zip(scores) {
            due -= chance;
            if due < 0.0 {
                due += 1.0;
                candidates.extend(score.is_finite().then(|| Candidate {
                    id,
                    ngrams: score - log_total,
                    stands_for: -chance.ln(),
                }));
            }
        }
        let place = |id| match candidates[1..].binary_search_by_key(&id, |candidate| candidate.id) {
            Ok(place) => Some(place + 1),
            Err(_) => (id == answer).then_some(0),
        };
        let seen = seen().filter_map(|(id, signs)| Some((place(id)?, signs))).collect();
        Some(Example { setting: evidence.setting.into(), candidates, seen })
    }
}

impl fmt::Debug for ContextTrainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ContextTrainer").field("gaps", &self.examples.len()).finish_non_exhaustive()
    }
}
