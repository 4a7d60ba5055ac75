//! Turns aligned words into scores and evidence.

use rustc_hash::FxHashMap;

use super::{Alignment, EARLIER_SYNONYM, OFFERED};
use crate::assessment::Findings;
use crate::words::{dot, ramp, share};
use crate::{Evidence, Link, Source, Strategy};

/// How many of a word's places, back from the target, may be its source.
const PLACES: usize = 8;
/// The weight of a whole idea: about three words.
const IDEA: f32 = 2.0;
/// The least and most that a sentence's main idea weighs, however short or long the sentence is.
const MAIN_IDEA: [f32; 2] = [2.5, 6.0];
/// No one word weighs more than this in a main idea.
const ONE_WORD: f32 = 0.8;
/// The bearing of all the new words together, from that of unrelated sentences to that of comments.
const RELEVANT: [f32; 2] = [0.06, 0.17];
/// The same for one word, which says less.
const RELEVANT_WORD: [f32; 2] = [-0.05, 0.08];

impl<'a> Alignment<'a> {
    pub fn findings(&self) -> Findings {
        let text = self.text;
        let (mut evidence, mut worths) = (Vec::with_capacity(self.words.len()), Vec::new());
        let (mut restated, mut not_bridging) = (0.0, Vec::with_capacity(self.words.len()));
        let (support, mut is_specific) = (self.support(), false);
        for (index, word) in self.words.iter().enumerate() {
            let Some((term, credit)) = word.source else {
                if !self.response.listed[self.response.content[index]] {
                    not_bridging.push((index, self.terms[index].weight));
                }
                continue;
            };
            let Some(place) = self.place(term, &support) else { continue };
            let strategy = Strategy::ALL[(self.target - place.sentence).min(2)];
            if strategy == Strategy::Paraphrase {
                restated += credit * self.part(term);
                is_specific |= text.specificity[term] > 0.0;
                not_bridging.push((index, self.terms[index].weight));
            } else {
                worths.push((place.sentence, credit * text.worth(term)));
            }
            let token = &self.response.tokens[self.response.content[index]];
            let link = match token.stem == text.terms[term].stem {
                true if token.is_mended => Link::Misspelt,
                true => Link::Same,
                false => Link::Related,
            };
            let source = Some(place.clone());
            evidence.push(Evidence { range: token.range.clone(), strategy, link, source });
        }

        let whole: f32 = text.sentences[self.target].terms.iter().map(|&t| self.part(t)).sum();
        let covered = share(restated, whole.clamp(MAIN_IDEA[0], MAIN_IDEA[1]));
        // Words of the reader's own that align with nothing still show in the sum's direction.
        let said: f32 = not_bridging.iter().map(|(_, weight)| weight).sum();
        let cosine = dot(&self.terms.direction(not_bridging), &self.current);
        let gist = ramp(cosine, [0.15, 0.8]) * ramp(said, [0.5, IDEA]);
        let paraphrase = f32::from(is_specific) * (2.0 * covered + 0.6 * gist);
        let aligned = self.response.content.iter().zip(&self.words);
        let aligned = aligned.filter(|(_, word)| word.source.is_some()).map(|(&at, _)| at);
        let is_quoted = self.response.is_quoted(aligned);
        let [local, distal] = if is_quoted { [0.0; 2] } else { self.bridges(worths) };
        // Some new words only stand in for the part of a paraphrase that was not aligned.
        let reworded = (0.25 * gist * whole).min(whole - restated);
        let elaboration = self.elaborate(reworded, &mut evidence);
        // One word of the sentence before is seldom chance, and one from elsewhere often is.
        let amounts =
            [paraphrase, (1.6 * local).powf(1.2), distal.powf(1.3), elaboration.powf(1.3)];
        Findings { scores: amounts.map(f32::tanh), evidence }
    }

    /// A term's part in the meaning of its sentence.
    fn part(&self, term: usize) -> f32 {
        self.text.terms[term].weight.min(ONE_WORD) * self.text.specificity[term].sqrt().max(0.3)
    }

    fn earlier_places(&self, term: usize) -> impl Iterator<Item = &'a Source> {
        let places = self.text.places_before(term, self.target);
        places[places.len().saturating_sub(PLACES)..].iter()
    }

    /// How much of the response each earlier sentence could account for.
    fn support(&self) -> FxHashMap<usize, f32> {
        let mut support = FxHashMap::default();
        let sources = self.words.iter().filter_map(|word| word.source);
        for (term, credit) in sources.filter(|&(term, _)| !self.is_current(term)) {
            for place in self.earlier_places(term) {
                *support.entry(place.sentence).or_default() += credit * self.text.worth(term);
            }
        }
        support
    }

    /// The current sentence, or else the one with most support, or of equals the nearest.
    fn place(&self, term: usize, support: &FxHashMap<usize, f32>) -> Option<&'a Source> {
        if self.is_current(term) {
            return self.text.places_before(term, self.target + 1).last();
        }
        let support = |place: &Source| support.get(&place.sentence).copied().unwrap_or(0.0);
        self.earlier_places(term).max_by(|a, b| support(a).total_cmp(&support(b)))
    }

    /// The ideas taken from the sentence before, and from those before that. Words from one
    /// sentence count for more than words from several.
    fn bridges(&self, mut worths: Vec<(usize, f32)>) -> [f32; 2] {
        worths.sort_by_key(|&(sentence, _)| sentence);
        let (mut local, mut best, mut all) = (0.0, 0.0_f32, 0.0);
        for words in worths.chunk_by(|a, b| a.0 == b.0) {
            let sentence = words[0].0;
            let offered: f32 =
                self.text.sentences[sentence].terms.iter().map(|&t| self.text.worth(t)).sum();
            let taken: f32 = words.iter().map(|(_, worth)| worth).sum();
            let ideas = taken / offered.clamp(IDEA / 2.0, IDEA);
            if sentence + 1 == self.target {
                local = ideas;
            } else {
                (best, all) = (best.max(ideas), all + ideas);
            }
        }
        [local, (best + all) / 2.0]
    }

    /// The words with no source, each with its weight so far as it is not a word read already.
    fn new_words(&self) -> impl Iterator<Item = (usize, f32)> {
        let unaligned = self.words.iter().enumerate().filter(|(_, word)| word.source.is_none());
        unaligned.map(|(index, word)| {
            (index, self.terms[index].weight * (1.0 - ramp(word.familiarity, EARLIER_SYNONYM)))
        })
    }

    /// The ideas in the new words, so far as they bear on the text.
    fn elaborate(&self, reworded: f32, evidence: &mut Vec<Evidence>) -> f32 {
        let (mut total, mut all) = (0.0, 0.0);
        for (index, weight) in self.new_words() {
            let at = self.response.content[index];
            let gain = if self.response.offered[at] { OFFERED } else { 0.0 };
            let own = self.bearing(self.terms.vector(index));
            let weight = weight * ramp(own + gain, RELEVANT_WORD);
            all += weight;
            let weight = weight * ramp(self.relevance + gain, RELEVANT);
            if weight > 0.0 {
                total += weight;
                let range = self.response.tokens[at].range.clone();
                let strategy = Strategy::Elaboration;
                evidence.push(Evidence { range, strategy, link: Link::New, source: None });
            }
        }
        // Many words that are barely relevant must not add up to an idea.
        let total = total * share(1.5 * IDEA, all).min(1.0);
        ((total - reworded) / IDEA).max(0.0)
    }
}
