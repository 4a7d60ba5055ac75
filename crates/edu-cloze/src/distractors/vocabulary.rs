//! Distractors that test the meaning of a content word.

use std::borrow::Cow;
use std::ops::Range;

use edu_lm::Embeddings;
use edu_text_core::grammar::{Morphology, Penn, Tagged, Upos, inflect};
use edu_text_core::support::english::indefinite_article;
use edu_text_core::support::is_one_of;
use edu_text_core::{Vocabulary, WordFlags, lookup_key};
use rand::seq::IndexedRandom;

use super::contrasts::Contrasts;
use super::{Candidates, DistractorSource, Request};
use crate::classes::class_of;
use crate::generator::random_for;
use crate::meaning::{near_synonyms, topic};
use crate::words::zipf;
use crate::{Error, Slot};

/// How many tokens on each side of a gap give the text's own terms, and how many of those are tried.
const OWN_REACH: usize = 150;
const OWN_TERMS: usize = 3;
/// The cosines to the answer between which a term of the text is of its field, and no synonym.
const SAME_FIELD: Range<f32> = 0.3..0.6;
/// How many of its nearest words are looked at, and how many lend their lists.
const NEAREST: usize = 20;
const LENDERS: usize = 3;
/// How many words of any meaning are added where even that gives too few.
const SPARE: usize = 20;
/// Answers outside these Zipf frequencies take random distractors from the nearer end.
const USUAL_ZIPF: (f32, f32) = (3.4, 5.2);
/// A band is this many words of the form on each side of the answer's frequency.
const BAND_WORDS: usize = 150;

/// Random words of the answer's class, form and frequency. These are easy to rule out.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlainVocabulary;

impl DistractorSource for PlainVocabulary {
    fn propose<'r>(&'r self, request: Request<'r>) -> Result<Candidates<'r>, Error> {
        Ok(Box::new(drawn_from_band(request)))
    }
}

fn drawn_from_band(
    Request { slot, models, seed, .. }: Request<'_>,
) -> impl Iterator<Item = String> {
    let centre = zipf(&slot.word).clamp(USUAL_ZIPF.0, USUAL_ZIPF.1);
    let band = models.classes.near_frequency(slot.penn, centre, BAND_WORDS);
    let mut drawn: Vec<_> =
        band.choose_multiple(&mut random_for(slot, seed), band.len()).copied().collect();
    drawn.sort_by_cached_key(|word| ((zipf(word) - centre).abs() * 2.0) as u8);
    drawn.into_iter().filter(|word| is_content_word(word)).map(String::from)
}

fn is_content_word(word: &str) -> bool {
    word.len() > 2 && Vocabulary::english().get(word).is_some_and(|it| !it.is(WordFlags::FUNCTION))
}

/// Words of the answer's kind and form with another meaning, from embedded contrast lists and the
/// text's own terms. The checks keep those that fit the gap's neighbours, and that the sentence or
/// the passage rules out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Challenging;

impl DistractorSource for Challenging {
    fn propose<'r>(&'r self, request: Request<'r>) -> Result<Candidates<'r>, Error> {
        let headword = Headword::of(request.slot);
        let before = request.slot.neighbour(request.tagged, -1);
        let agrees =
            |word: &String| !is_one_of(&before, "a an") || before == indefinite_article(word);
        let is_short =
            |words: &[String]| words.iter().filter(|it| agrees(it)).count() < request.wanted;
        let mut words = Vec::from_iter(headword.listed().into_iter().map(|(word, _)| word));
        if is_short(&words) {
            words.extend(headword.borrowed(request)?);
        }
        words.extend(own_terms(request)?);
        if is_short(&words) {
            words.extend(drawn_from_band(request).filter(agrees).take(SPARE + request.wanted));
        }
        Ok(Box::new(words.into_iter()))
    }

    fn is_in_order(&self, _: &Slot) -> bool {
        false
    }
}

/// Where a word stands in an answer's contrast lists.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Listing {
    /// In the list of this sense, at this place.
    Own { sense: usize, place: usize },
    /// Its own list holds the answer.
    Reverse,
}

/// An answer as the contrast lists have it.
pub(crate) struct Headword<'s> {
    pub(super) lemma: Cow<'s, str>,
    pub(super) class: Upos,
    pub(super) form: Penn,
}

impl<'s> Headword<'s> {
    pub(crate) fn of(slot: &'s Slot) -> Self {
        let class = class_of(slot.penn).unwrap_or(slot.upos);
        let own = Self { lemma: (&slot.lemma).into(), class, form: slot.penn };
        // An adjective such as "scattered" may be listed only as a verb.
        let verb = |form| {
            let lemma = Morphology::english().lemma(&slot.word, form);
            let is_form = lemma != slot.word && inflect(&lemma, form)? == slot.word;
            is_form.then_some(Self { lemma, class: Upos::Verb, form })
        };
        if own.is_listed() || !matches!(slot.penn, Penn::Jj | Penn::Nn) {
            return own;
        }
        [Penn::Vbn, Penn::Vbg].into_iter().filter_map(verb).find(Self::is_listed).unwrap_or(own)
    }

    pub(crate) fn is_listed(&self) -> bool {
        Contrasts::english().senses(&self.lemma, self.class).next().is_some()
    }

    /// Its contrasts, in its form. A word may come more than once.
    pub(super) fn listed(&self) -> Vec<(String, Listing)> {
        let (lists, Self { lemma, class, form }) = (Contrasts::english(), self);
        let own = lists.senses(lemma, *class).enumerate().flat_map(|(sense, list)| {
            list.split(' ').zip(0..).map(move |(word, place)| (word, Listing::Own { sense, place }))
        });
        let reverse = lists.reverse(lemma, *class).map(|word| (word, Listing::Reverse));
        own.chain(reverse).filter_map(|(word, at)| Some((inflect(word, *form)?, at))).collect()
    }

    /// The contrasts of its synonyms, its hypernyms and its nearest words.
    fn borrowed(&self, Request { models, .. }: Request<'_>) -> Result<Vec<String>, Error> {
        let nearest = models.vectors().neighbours(&self.lemma, NEAREST)?;
        let related = near_synonyms(&self.lemma, self.class);
        let related = related.into_iter().chain(nearest.into_iter().map(|it| it.word));
        let lists = related.filter_map(|it| Contrasts::english().senses(&it, self.class).next());
        let lemmas = lists.take(LENDERS).flat_map(|list| list.split(' '));
        Ok(lemmas.filter_map(|lemma| inflect(lemma, self.form)).collect())
    }
}

/// The text's nouns that are of the answer's field and kind, in its form.
fn own_terms(Request { tagged, slot, models, .. }: Request<'_>) -> Result<Vec<String>, Error> {
    let is_noun = slot.upos == Upos::Noun;
    let Some(own) =
        is_noun.then(|| models.vectors().word_vector(&slot.lemma)).transpose()?.flatten()
    else {
        return Ok(Vec::new());
    };
    let mut terms = Vec::new();
    for lemma in lemmas_around(tagged, slot) {
        let vector = models.vectors().word_vector(&lemma)?;
        let likeness = vector.map_or(0.0, |vector| edu_lm::cosine(own.view(), vector.view()));
        terms.extend(SAME_FIELD.contains(&likeness).then_some((likeness, lemma)));
    }
    terms.sort_by(|a, b| b.0.total_cmp(&a.0));
    let kind = terms.first().and_then(|_| topic(&slot.lemma, Upos::Noun));
    let alike = terms.into_iter().filter(|(_, it)| kind.is_some() && topic(it, Upos::Noun) == kind);
    Ok(alike.filter_map(|(_, lemma)| inflect(&lemma, slot.penn)).take(OWN_TERMS).collect())
}

pub(super) fn tokens_around(tagged: &Tagged<'_>, slot: &Slot, reach: usize) -> Range<usize> {
    slot.tokens.start.saturating_sub(reach)..tagged.tokens().len().min(slot.tokens.end + reach)
}

/// The lemmas of the answer's class in the other sentences around a gap, sorted.
fn lemmas_around(tagged: &Tagged<'_>, slot: &Slot) -> Vec<String> {
    let own = tagged.sentence_tokens(slot.sentence);
    let mut lemmas: Vec<_> = tokens_around(tagged, slot, OWN_REACH)
        .filter(|token| tagged.tokens()[*token].upos() == slot.upos && !own.contains(token))
        .map(|token| lookup_key(&tagged.lemma(token)).into_owned())
        .collect();
    lemmas.sort_unstable();
    lemmas.dedup();
    lemmas
}
