//! What is worked out once about a text, for every response to it.

mod phrases;

use std::ops::Range;
use std::sync::OnceLock;

use phrases::Phrases;

use crate::words::{Speller, Terms, Vectors, tokens};
use crate::{Error, Source};

/// A word in a quarter of the sentences, and in this many, is the topic of the whole text.
const TOPIC_SENTENCES: usize = 4;

pub(crate) struct Prepared {
    pub vectors: Vectors,
    pub sentences: Vec<Sentence>,
    pub terms: Terms,
    /// Each term's first place in each sentence that has it.
    pub places: Vec<Vec<Source>>,
    /// How surely each term points to one sentence, from 0 to 1.
    pub specificity: Vec<f32>,
    /// The direction of the whole text.
    pub topic: Vec<f32>,
    pub speller: Speller,
    pub phrases: Phrases,
}

pub(crate) struct Sentence {
    pub text: Box<str>,
    /// Where it begins in the string that was given.
    pub start: usize,
    pub terms: Vec<usize>,
    /// The terms below this are those of the text up to and including it.
    pub terms_read: usize,
    direction: OnceLock<Vec<f32>>,
}

impl Prepared {
    pub fn new<'s>(
        pieces: impl Iterator<Item = (usize, &'s str)>,
        vectors: Vectors,
    ) -> Result<Self, Error> {
        let (mut sentences, mut places) = (Vec::new(), Vec::<Vec<Source>>::new());
        let mut terms = Terms::new(&vectors, 128);
        let (mut speller, mut phrases) = (Speller::default(), Phrases::default());
        for (sentence, (start, text)) in pieces.enumerate() {
            let (tokens, mut own) = (tokens(text, None), Vec::new());
            phrases.add(&tokens, sentence);
            for token in tokens.iter().filter(|token| token.class.has_meaning()) {
                speller.add(token);
                let term = terms.add(token, &vectors)?;
                places.resize_with(terms.len(), Vec::new);
                if places[term].last().is_none_or(|last| last.sentence != sentence) {
                    places[term].push(Source { sentence, range: shifted(&token.range, start) });
                    own.push(term);
                }
            }
            sentences.push(Sentence {
                text: text.into(),
                start,
                terms: own,
                terms_read: terms.len(),
                direction: OnceLock::new(),
            });
        }
        let uses = || places.iter().map(Vec::len);
        let specificity = uses().map(|uses| specificity(uses, sentences.len())).collect();
        let weights = uses().zip(terms.iter()).map(|(uses, t)| t.weight * (uses as f32).sqrt());
        let topic = terms.direction(weights.enumerate());
        Ok(Self { vectors, sentences, terms, places, specificity, topic, speller, phrases })
    }

    pub fn sentence(&self, target: usize) -> Result<&Sentence, Error> {
        let sentences = self.sentences.len();
        self.sentences.get(target).ok_or(Error::NoSuchSentence { target, sentences })
    }

    /// The direction of a sentence, which is kept from when it is first asked for.
    pub fn direction(&self, sentence: usize) -> &[f32] {
        let Sentence { terms, direction, .. } = &self.sentences[sentence];
        direction
            .get_or_init(|| self.terms.direction(terms.iter().map(|&t| (t, self.terms[t].weight))))
    }

    /// A term's places in the sentences before `end`.
    pub fn places_before(&self, term: usize, end: usize) -> &[Source] {
        let places = &self.places[term];
        &places[..places.partition_point(|place| place.sentence < end)]
    }

    /// How much a term shows that the reader has a certain sentence in mind.
    pub fn salience(&self, term: usize) -> f32 {
        self.terms[term].weight * self.specificity[term]
    }
}

fn specificity(uses: usize, sentences: usize) -> f32 {
    let is_topic = uses >= TOPIC_SENTENCES && 4 * uses >= sentences;
    if is_topic { 0.0 } else { (uses as f32).powf(-0.4) }
}

pub(crate) fn shifted(range: &Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}
