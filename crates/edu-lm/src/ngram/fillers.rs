//! Finds the words that fit a gap, exactly, from the n-grams that touch it.
//!
//! A filler's score is its own weight plus those of the longer n-grams that it makes with the
//! words around it. Only words that make one are scored. The rest keep the order and the total
//! mass of their own weights, which are worked out once.

use edu_text_core::Document;

use super::index::{FillerIndex, signature};
use super::trie::{Level, Trie, with_trie};
use super::{END, NgramModel, START, UNKNOWN};
use crate::gap::{sentence_around, sides};
use crate::math::log_softmax;
use crate::proposal::Shortlist;
use crate::{Error, Gap, GapModel, Prediction};

/// The tokens that can share an n-gram with a gap.
pub(crate) struct Surroundings {
    before: Vec<u32>,
    after: Vec<u32>,
}

/// Calls `add` with a filler and a weight for each n-gram, past length 1, that a filler makes.
fn for_each_match<const WIDTH: usize>(
    trie: &Trie<'_, WIDTH>,
    index: &FillerIndex,
    Surroundings { before, after }: &Surroundings,
    mut add: impl FnMut(u32, f32),
) {
    let levels = trie.levels();
    for context in (0..before.len()).map(|start| &before[start..]) {
        let step = |node, (level, &word): (&Level<'_, WIDTH>, &u32)| level.child(node, word);
        let parent = levels.iter().zip(&context[1..]).try_fold(context[0] as usize, step);
        if let (Some(parent), Some([level, higher @ ..])) =
            (parent, levels.get(context.len() - 1..))
        {
            let family = level.branches.family(parent);
            level.nodes(family.clone()).for_each(|(node, filler)| add(filler, level.weight(node)));
            if let ([longer, higher @ ..], [next, later @ ..]) = (higher, &after[..]) {
                longer.for_each_child_in(family, *next, |parent, node| {
                    add(level.word(parent), longer.weight(node) + onward(higher, node, later));
                });
            }
        }
    }
    if let ([bigrams, higher @ ..], [next, later @ ..]) = (levels, &after[..]) {
        let wanted = later.first().map_or(0, |&word| signature(word));
        for bigram in index.bigrams_ending_in(*next) {
            let (node, may_go_on) = (bigram.node as usize, bigram.followers & wanted != 0);
            let more = if may_go_on { onward(higher, node, later) } else { 0.0 };
            add(bigram.first, bigrams.weight(node) + more);
        }
    }
}

/// The weights of the n-grams that go on from `node` with `words`.
#[inline]
fn onward<const WIDTH: usize>(levels: &[Level<'_, WIDTH>], mut node: usize, words: &[u32]) -> f32 {
    let mut sum = 0.0;
    for (level, &word) in levels.iter().zip(words) {
        let Some(child) = level.child(node, word) else { break };
        node = child;
        sum += level.weight(node);
    }
    sum
}

impl NgramModel {
    fn index(&self) -> &FillerIndex {
        self.index.get_or_init(|| FillerIndex::new(self))
    }

    pub(crate) fn surroundings(&self, document: &Document<'_>, gap: &Gap) -> Surroundings {
        let (sentence, reach) = (sentence_around(document, gap).1, self.trie.order() - 1);
        let [mut before, mut after] =
            sides(document, gap, sentence.clone(), reach).map(|side| self.ids(document, side));
        // A side that was cut short has tokens enough to push these out again.
        before.insert(0, START);
        after.push(END);
        before.drain(..before.len().saturating_sub(reach));
        after.truncate(reach);
        Surroundings { before, after }
    }

    /// The score of every token as the filler, by id.
    pub(crate) fn score_all(&self, around: &Surroundings) -> Vec<f32> {
        let mut scores = self.index().own.clone();
        with_trie!(self.trie, |trie| for_each_match(&trie, self.index(), around, |id, weight| {
            if let Some(score) = scores.get_mut(id as usize) {
                *score += weight;
            }
        }));
        scores
    }

    /// The score of some tokens as the filler. The mass of `<unk>` is taken to be shared by as
    /// many words again as the model has.
    pub(crate) fn score(&self, Surroundings { before, after }: &Surroundings, ids: &[u32]) -> f32 {
        let unknown = ids.iter().filter(|&&id| id == UNKNOWN).count();
        self.weigh(&[before, ids, after].concat())
            - self.weigh(before)
            - self.weigh(after)
            - unknown as f32 * (self.lexicon.len() as f32).ln()
    }

    fn score_options(
        &self,
        document: &Document<'_>,
        gap: &Gap,
        around: &Surroundings,
    ) -> Result<Vec<f32>, Error> {
        gap.map_options(document, |option| {
            self.score(around, &self.ids(option, 0..option.text().len()))
        })
    }
}

/// The scores of the words that make an n-gram with one gap. It is reused for the next.
struct Tally {
    /// Each token's place in `words`, from 1, or 0 if it is not there.
    places: Vec<u32>,
    words: Vec<u32>,
    scores: Vec<f32>,
}

impl Tally {
    #[inline]
    fn add(&mut self, id: u32, weight: f32, own: &[f32]) {
        match self.places.get_mut(id as usize) {
            Some(place @ 0) => {
                self.words.push(id);
                self.scores.push(own[id as usize] + weight);
                *place = self.words.len() as u32;
            }
            Some(place) => self.scores[*place as usize - 1] += weight,
            None => {}
        }
    }

    fn clear(&mut self) {
        self.words.drain(..).for_each(|id| self.places[id as usize] = 0);
        self.scores.clear();
    }
}

impl GapModel for NgramModel {
    fn predict(
        &self,
        document: &Document<'_>,
        gaps: &[Gap],
        k: usize,
    ) -> Result<Vec<Prediction>, Error> {
        Gap::check_all(document.text(), gaps)?;
        let index = self.index();
        let mut tally =
            Tally { places: vec![0; index.own.len()], words: Vec::new(), scores: Vec::new() };
        let predict = |gap| {
            let around = self.surroundings(document, gap);
            tally.clear();
            with_trie!(self.trie, |trie| for_each_match(&trie, index, &around, |id, weight| {
                tally.add(id, weight, &index.own);
            }));

            let mut shortlist = Shortlist::new(k, |id| self.lexicon.word(id));
            tally
                .words
                .iter()
                .zip(&tally.scores)
                .for_each(|(&id, &score)| shortlist.offer(id, score));
            for &id in &index.ranked {
                if index.own[id as usize] < shortlist.floor() {
                    break;
                } else if tally.places[id as usize] == 0 {
                    shortlist.offer(id, index.own[id as usize]);
                }
            }
            let options = self.score_options(document, gap, &around)?;
            Ok(Prediction::from_scores(
                shortlist.finish(),
                options,
                &index.mass(&tally.words, &tally.scores),
            ))
        };
        gaps.iter().map(predict).collect()
    }

    fn compare(&self, document: &Document<'_>, gaps: &[Gap]) -> Result<Vec<Vec<f32>>, Error> {
        Gap::check_all(document.text(), gaps)?;
        let scores = |gap| self.score_options(document, gap, &self.surroundings(document, gap));
        gaps.iter().map(|gap| scores(gap).map(log_softmax)).collect()
    }
}
