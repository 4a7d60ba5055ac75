//! The default method: each word of a response is credited to one sentence, or counted as new.

mod comments;
mod measures;
mod model;

pub use model::StrategyModel;

use crate::prepared::Prepared;
use crate::screen::Response;
use crate::words::{Terms, dot, ramp};
use crate::{Error, Flag};

/// The cosines over which another word comes to stand for one of the current sentence.
const CURRENT_SYNONYM: [f32; 2] = [0.25, 0.6];
/// The same for the sentence before, which a reader is less likely to be restating.
const PREVIOUS_SYNONYM: [f32; 2] = [0.4, 0.75];
/// The same for all earlier sentences, which offer many words to resemble by chance.
const EARLIER_SYNONYM: [f32; 2] = [0.5, 0.8];
/// A word that earns less than this is not aligned.
const LEAST_CREDIT: f32 = 0.3;
/// The weight of a whole idea: about three words.
const IDEA: f32 = 2.0;
/// A nearer sentence wins a word with this share of the credit that a farther one offers.
const NEARER: f32 = 0.8;
/// Words that bear on the text less than this are about something else.
const OFF_TOPIC: f32 = 0.08;
/// A response with little from the text is off the topic unless it elaborates this much.
const LEAST_ELABORATION: f32 = 0.5;

/// A content word of the response.
#[derive(Clone, Copy, Default)]
struct Word {
    /// The term of the text that it stands for, and how well, from 0 to 1.
    source: Option<(usize, f32)>,
    /// Its highest cosine with a word that was read.
    familiarity: f32,
    /// The same for a word of the current sentence or the one before.
    nearness: f32,
    /// The same for a word of the current sentence that no other stands for.
    rewording: f32,
}

pub(crate) struct Alignment<'a> {
    text: &'a Prepared,
    target: usize,
    response: &'a Response<'a>,
    /// One term for each of `words`.
    terms: Terms,
    words: Vec<Word>,
    /// The direction of the current sentence.
    current: &'a [f32],
}

impl<'a> Alignment<'a> {
    pub fn new(
        text: &'a Prepared,
        target: usize,
        response: &'a Response<'a>,
    ) -> Result<Self, Error> {
        let mut terms = Terms::new(&text.vectors, response.content.len());
        for &at in &response.content {
            terms.add(&response.tokens[at], &text.vectors)?;
        }
        let current = text.direction(target);
        let mut alignment = Self { text, target, response, terms, words: Vec::new(), current };
        alignment.words = alignment.align();
        Ok(alignment)
    }

    /// Gives each word its best term, and no term to two words.
    fn align(&self) -> Vec<Word> {
        let (text, sentence) = (self.text, &self.text.sentences[self.target]);
        let read = sentence.terms_read;
        let same = |word: usize| text.terms.find(self.terms[word].stem).filter(|&term| term < read);
        let (mut is_taken, mut similarity) = (vec![false; read], vec![0.0; read]);
        (0..self.terms.len()).filter_map(same).for_each(|term| is_taken[term] = true);

        let previous = self.target.checked_sub(1).map_or(&[][..], |at| &text.sentences[at].terms);
        let align_word = |word: usize| {
            let same = same(word);
            if same.is_some_and(|term| self.is_current(term)) {
                return Word { source: same.map(|term| (term, 1.0)), ..Word::default() };
            }
            if self.response.listed[self.response.content[word]] {
                return Word {
                    source: same.map(|term| (term, 1.0)),
                    familiarity: 1.0,
                    ..Word::default()
                };
            }
            text.terms.similarity(&self.terms, word, &mut similarity);
            let best = |terms: &mut dyn Iterator<Item = usize>, synonym| {
                let free = terms.filter(|&term| !is_taken[term]);
                let credits = free.map(|term| (term, ramp(similarity[term], synonym)));
                credits.filter(|found| found.1 >= LEAST_CREDIT).max_by(|a, b| a.1.total_cmp(&b.1))
            };
            let current = best(&mut sentence.terms.iter().copied(), CURRENT_SYNONYM);
            let earlier = same.map(|term| (term, 1.0)).or_else(|| {
                let local = best(&mut previous.iter().copied(), PREVIOUS_SYNONYM);
                let mut near = (0..read).filter(|&term| similarity[term] > EARLIER_SYNONYM[0]);
                better(local, best(&mut near, EARLIER_SYNONYM))
            });
            // What is predicted is new, however like a word that was read.
            let is_ahead =
                || self.terms.len() == 1 || text.terms.find(self.terms[word].stem).is_some();
            let is_foretold =
                same.is_none() && self.response.predicts(self.response.content[word]) && is_ahead();
            if is_foretold {
                return Word::default();
            }
            let source = better(current, earlier);
            if let Some((term, _)) = source {
                is_taken[term] = true;
            }
            let near = sentence.terms.iter().chain(previous).map(|&term| similarity[term]);
            let free = sentence.terms.iter().filter(|&&term| !is_taken[term]);
            let rewording = free.map(|&term| similarity[term]).fold(0.0, f32::max);
            let familiarity = similarity.iter().copied().fold(0.0, f32::max);
            Word { source, familiarity, nearness: near.fold(0.0, f32::max), rewording }
        };
        (0..self.terms.len()).map(align_word).collect()
    }

    /// Whether next to nothing comes from the text, and the rest is unrelated to it.
    fn is_off_topic(&self, elaboration: f32) -> bool {
        let sources = self.words.iter().filter_map(|word| word.source);
        let credit: f32 = sources.map(|(term, credit)| credit * self.text.terms[term].weight).sum();
        let weight: f32 = self.terms.iter().map(|term| term.weight).sum();
        credit < (0.25 * weight).min(0.7)
            && elaboration < LEAST_ELABORATION
            && self.relevance() < 2.0 * OFF_TOPIC
    }

    /// Why the response is no real attempt, if it is not, given its score for elaboration.
    pub fn flag(&self, elaboration: f32) -> Option<Flag> {
        self.response.flag(|| self.pertinent(), || self.is_off_topic(elaboration))
    }

    /// The response's content tokens, without new words that are only padding.
    fn pertinent(&self) -> Vec<usize> {
        let (is_relevant, listed) = (self.relevance() >= OFF_TOPIC, &self.response.listed);
        let words = self.response.content.iter().zip(&self.words);
        let kept =
            words.filter(|&(&at, word)| word.source.is_some() || (is_relevant && !listed[at]));
        kept.map(|(&at, _)| at).collect()
    }

    fn is_current(&self, term: usize) -> bool {
        let read = self.text.places_before(term, self.target + 1);
        read.last().is_some_and(|place| place.sentence == self.target)
    }

    /// How far a direction bears on the text and on the current sentence.
    fn topicality(&self, direction: &[f32]) -> f32 {
        f32::midpoint(dot(direction, &self.text.topic), dot(direction, self.current))
    }

    /// The topicality of what is not aligned.
    fn relevance(&self) -> f32 {
        let rest = self.words.iter().zip(self.terms.iter()).zip(&self.response.content);
        let rest = rest.map(|((word, term), &at)| {
            let unaligned = 1.0 - word.source.map_or(0.0, |(_, credit)| credit);
            term.weight * unaligned * f32::from(!self.response.listed[at])
        });
        self.topicality(&self.terms.direction(rest.enumerate()))
    }
}

fn better(near: Option<(usize, f32)>, far: Option<(usize, f32)>) -> Option<(usize, f32)> {
    near.filter(|near| far.is_none_or(|far| near.1 >= NEARER * far.1)).or(far)
}
