//! Turns aligned words into measures and evidence.

use rustc_hash::FxHashMap;

use super::comments::Comment;
use super::{Alignment, IDEA};
use crate::words::{dot, ramp};
use crate::{Evidence, Link, Source, Strategy};

/// How many of a word's places, back from the target, may be its source.
const PLACES: usize = 8;
/// The least and most that a sentence's main idea weighs, however short or long the sentence is.
const MAIN_IDEA: [f32; 2] = [2.5, 6.0];
/// No one word weighs more than this in a main idea.
const ONE_WORD: f32 = 0.8;

pub(super) const RESTATING: usize = 2;
pub(super) const BRIDGING: usize = 2;

/// What a [`StrategyModel`](crate::StrategyModel) weighs. Their order and meaning are part of its
/// format. A strategy with no word towards it has none.
pub(crate) struct Measures {
    pub paraphrase: Option<[f32; RESTATING]>,
    /// Local, and distal.
    pub bridges: [Option<[f32; BRIDGING]>; 2],
    pub comments: Vec<Comment>,
    /// The words that have a source.
    pub(super) evidence: Vec<Evidence>,
}

impl<'a> Alignment<'a> {
    pub fn measures(&self) -> Measures {
        let text = self.text;
        let (mut evidence, mut saliences) = (Vec::with_capacity(self.words.len()), Vec::new());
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
                saliences.push((place.sentence, credit * text.salience(term)));
            }
            let token = &self.response.tokens[self.response.content[index]];
            let link = match token.stem == text.terms[term].stem {
                true if token.is_corrected => Link::Misspelt,
                true => Link::Same,
                false => Link::Related,
            };
            let source = Some(place.clone());
            evidence.push(Evidence { range: token.range.clone(), strategy, link, source });
        }

        let whole: f32 = text.sentences[self.target].terms.iter().map(|&t| self.part(t)).sum();
        let main_idea = whole.clamp(MAIN_IDEA[0], MAIN_IDEA[1]);
        let covered = (restated / main_idea).min(1.0);
        // Words of the reader's own that align with nothing still show in the sum's direction.
        let said: f32 = not_bridging.iter().map(|(_, weight)| weight).sum();
        let cosine = dot(&self.terms.direction(not_bridging), self.current);
        let gist = ramp(cosine, [0.15, 0.8]) * ramp(said, [0.5, IDEA]);
        let paraphrase = [covered, gist];
        let aligned = self.response.content.iter().zip(&self.words);
        let aligned = aligned.filter(|(_, word)| word.source.is_some()).map(|(&at, _)| at);
        let is_quoted = self.response.is_quoted(aligned);
        let bridges = if is_quoted { [0.0; 2] } else { self.bridges(saliences) };
        Measures {
            paraphrase: (is_specific || (gist > 0.0 && restated == 0.0)).then_some(paraphrase),
            bridges: bridges.map(|ideas| (ideas > 0.0).then(|| [ideas.min(2.0), ideas.min(0.5)])),
            comments: self.comments(main_idea),
            evidence,
        }
    }

    /// A term's part in the meaning of its sentence.
    pub(super) fn part(&self, term: usize) -> f32 {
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
                *support.entry(place.sentence).or_default() += credit * self.text.salience(term);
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
    fn bridges(&self, mut saliences: Vec<(usize, f32)>) -> [f32; 2] {
        saliences.sort_by_key(|&(sentence, _)| sentence);
        let (mut local, mut best, mut all) = (0.0, 0.0_f32, 0.0);
        for words in saliences.chunk_by(|a, b| a.0 == b.0) {
            let sentence = words[0].0;
            let offered: f32 =
                self.text.sentences[sentence].terms.iter().map(|&t| self.text.salience(t)).sum();
            let taken: f32 = words.iter().map(|(_, salience)| salience).sum();
            let ideas = taken / offered.clamp(IDEA / 2.0, IDEA);
            if sentence + 1 == self.target {
                local = ideas;
            } else {
                (best, all) = (best.max(ideas), all + ideas);
            }
        }
        [local, (best + all) / 2.0]
    }
}
