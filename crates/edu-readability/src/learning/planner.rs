use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use edu_text_core::{OutOfRange, Passage};
use serde::{Deserialize, Serialize};

use super::cover::{Cover, Offer};
use super::exposures::ExposureCounter;
use super::{Learner, Topic};
use crate::search::Level;
use crate::{Error, GradeModel, ReadabilityModel};

const USUAL_MASTERY: f64 = 0.8;
/// A word's weight divides its allowed chance of staying unknown by at most this.
const MOST_EMPHASIS: f64 = 2.0;
/// Each grade above the learner's makes a text this many times the work.
const EFFORT_PER_GRADE: f64 = 1.25;

/// A text to read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading {
    /// Its place among the texts that were offered, from 0.
    pub index: usize,
    /// Its length.
    pub words: usize,
    /// Its grade.
    pub grade: f64,
    /// Its words, times 1.25 for each grade by which it is above the learner.
    pub effort: f64,
    /// For each of the topic's terms, the sentences that use it.
    pub exposures: Vec<u32>,
}

/// What a list does for one of the topic's terms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Goal {
    /// The word or phrase.
    pub word: String,
    /// Its weight in the topic.
    pub weight: f64,
    /// The chance that the learner knows it now.
    pub known: f64,
    /// The exposures that it needs.
    pub needed: u32,
    /// The exposures that the list gives: fewer than needed only if the texts have no more, or a
    /// limit on words cut the list short.
    pub supplied: u32,
    /// The chance that the learner knows it after the list.
    pub expected: f64,
}

/// The texts to read, and what they should teach.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReadingList {
    /// The texts, easiest first.
    pub readings: Vec<Reading>,
    /// One for each of the topic's terms, in order.
    pub goals: Vec<Goal>,
    /// The length of all the texts.
    pub words: usize,
    /// The effort of all the texts.
    pub effort: f64,
}

impl ReadingList {
    /// Whether every word gets the exposures that it needs.
    pub fn is_complete(&self) -> bool {
        self.goals.iter().all(|goal| goal.supplied >= goal.needed)
    }
}

/// Makes a reading list from the texts that it is offered. It keeps their counts, and not the texts.
///
/// The [module](super) has an example.
#[derive(Clone)]
pub struct Planner<'a> {
    topic: &'a Topic,
    learner: &'a Learner,
    model: &'a dyn ReadabilityModel,
    mastery: f64,
    most_words: usize,
    counter: ExposureCounter,
    offered: usize,
    candidates: Vec<Reading>,
    /// Hashes of the candidates' words, so that a copy is not read twice.
    met: HashSet<u64>,
}

impl std::fmt::Debug for Planner<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Planner").field("candidates", &self.candidates).finish_non_exhaustive()
    }
}

impl<'a> Planner<'a> {
    /// A planner with no texts yet.
    pub fn new(topic: &'a Topic, learner: &'a Learner) -> Self {
        Self {
            topic,
            learner,
            model: GradeModel::english(),
            mastery: USUAL_MASTERY,
            most_words: usize::MAX,
            counter: ExposureCounter::new(topic),
            offered: 0,
            candidates: Vec::new(),
            met: HashSet::new(),
        }
    }

    /// The chance of knowing a word of average weight that is aimed for. The default is 0.8.
    ///
    /// # Errors
    ///
    /// If `mastery` is outside 0.5 to 0.99.
    pub fn with_mastery(self, mastery: f64) -> Result<Self, Error> {
        OutOfRange::check("mastery", mastery, 0.5..=0.99)?;
        Ok(Self { mastery, ..self })
    }

    /// A limit on the list's length. If the goals need more, the weightiest words come first.
    #[must_use]
    pub fn with_most_words(self, most_words: usize) -> Self {
        Self { most_words, ..self }
    }

    /// Grades the texts offered from now on with another model, which answers in school grades.
    #[must_use]
    pub fn with_model(self, model: &'a dyn ReadabilityModel) -> Self {
        Self { model, ..self }
    }

    /// Considers a text, and gives its counts if it could be on the list. It cannot if it is off the
    /// topic, is not English, or is a copy of an earlier one.
    ///
    /// # Errors
    ///
    /// If the readability model fails.
    pub fn offer<'d>(
        &mut self,
        passage: impl Into<Passage<'d>>,
    ) -> Result<Option<&Reading>, Error> {
        let passage = passage.into();
        let index = self.offered;
        self.offered += 1;
        let exposures = self.counter.count(passage);
        let terms = exposures.iter().filter(|&&count| count > 0).count();
        if terms < self.topic.least_terms
            || passage.check_language().is_err()
            || !self.met.insert(hash(passage))
        {
            return Ok(None);
        }
        let (words, grade) =
            (passage.prose_word_count(), Level::with_model(passage, self.model)?.grade());
        let effort = words as f64 * EFFORT_PER_GRADE.powf((grade - self.learner.grade()).max(0.0));
        self.candidates.push(Reading { index, words, grade, effort, exposures });
        Ok(self.candidates.last())
    }

    /// Records a text that the learner has read already, so that a copy of it is never on the list.
    pub fn exclude<'d>(&mut self, passage: impl Into<Passage<'d>>) {
        self.met.insert(hash(passage.into()));
    }

    /// The texts that supply the needed exposures for the least effort that the search finds.
    pub fn plan(&self) -> ReadingList {
        let mut goals = self.goals();
        let offer = |reading: &Reading| Offer {
            cost: reading.effort,
            words: reading.words,
            supplies: (reading.exposures.iter().copied().enumerate())
                .filter(|&(term, count)| count > 0 && goals[term].needed > 0)
                .collect(),
        };
        let offers: Vec<Offer> = self.candidates.iter().map(offer).collect();
        let mut cover = Cover::new(&offers, &Vec::from_iter(goals.iter().map(|goal| goal.needed)));
        let mut chosen = cover.cheapest();
        if chosen.iter().map(|&index| offers[index].words).sum::<usize>() > self.most_words {
            chosen = cover.within(self.most_words, &Vec::from_iter(goals.iter().map(|g| g.weight)));
        }

        let mut readings: Vec<_> = chosen.into_iter().map(|i| self.candidates[i].clone()).collect();
        readings.sort_by(|a, b| a.grade.total_cmp(&b.grade).then(a.index.cmp(&b.index)));
        for (term, goal) in goals.iter_mut().enumerate() {
            goal.supplied = readings.iter().map(|r| r.exposures[term]).fold(0, u32::saturating_add);
            goal.expected = self.learner.after(goal.known, goal.supplied);
        }
        ReadingList {
            words: readings.iter().map(|reading| reading.words).sum(),
            effort: readings.iter().fold(0.0, |sum, reading| sum + reading.effort),
            readings,
            goals,
        }
    }

    /// An exposure gains the word's weight times its chance of being unknown, times the rate. Each
    /// word gets exposures until that gain falls to one price.
    fn goals(&self) -> Vec<Goal> {
        let terms = self.topic.terms();
        let goal = |term: &super::Term| {
            let emphasis =
                (term.weight * terms.len() as f64).clamp(1.0 / MOST_EMPHASIS, MOST_EMPHASIS);
            let known = self.learner.knows(&term.word);
            Goal {
                word: term.word.clone(),
                weight: term.weight,
                known,
                needed: self.learner.exposures_until(known, (1.0 - self.mastery) / emphasis),
                supplied: 0,
                expected: known,
            }
        };
        terms.iter().map(goal).collect()
    }
}

/// The same for texts that differ only in case, spacing and punctuation.
fn hash(passage: Passage<'_>) -> u64 {
    let mut hasher = DefaultHasher::new();
    passage.prose_words().for_each(|word| word.entry().fingerprint().hash(&mut hasher));
    hasher.finish()
}
