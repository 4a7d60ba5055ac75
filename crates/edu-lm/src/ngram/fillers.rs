//! Finds the words that fit a gap, exactly, from the n-grams that touch it.
//!
//! A filler's score is its own weight plus those of the longer n-grams that it makes with the
//! words around it. Only words that make one are scored. The rest keep the order and the total
//! mass of their own weights, which are worked out once.

use edu_text_core::Document;

use super::index::FillerIndex;
use super::level::{ABREAST, Level, Walk};
use super::trie::{Trie, with_trie};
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

/// The node of each ending of `before` that the model has, and the levels that go on from it.
fn histories<'l, 'a, const WIDTH: usize>(
    levels: &'l [Level<'a, WIDTH>],
    before: &'l [u32],
) -> impl Iterator<Item = (usize, &'l [Level<'a, WIDTH>])> {
    (0..before.len()).map(|start| &before[start..]).filter_map(|history| {
        let step = |node, (level, &word): (&Level<'_, WIDTH>, &u32)| level.child(node, word);
        let node = levels.iter().zip(&history[1..]).try_fold(history[0] as usize, step)?;
        Some((node, levels.get(history.len() - 1..)?))
    })
}

/// The score of each of up to [`ABREAST`] tokens as the filler.
fn weigh_fillers<const WIDTH: usize>(
    trie: &Trie<'_, WIDTH>,
    Surroundings { before, after }: &Surroundings,
    ids: &[u32],
    scores: &mut [f32],
) {
    let mut add = |place: u32, weight| scores[place as usize] += weight;
    let mut walks = Vec::with_capacity(ids.len());
    for (node, levels) in histories(trie.levels(), before) {
        let Some(level) = levels.first() else { continue };
        walks.clear();
        walks.extend((0..ids.len()).map(|tag| Walk { node, tag }));
        follow(levels, level.descend(&mut walks, |place| Some(ids[place])), after, &mut add);
    }
    if let (levels @ [bigrams, ..], [next, later @ ..]) = (trie.levels(), &after[..]) {
        walks.clear();
        walks.extend((0..).zip(ids).map(|(tag, &id)| Walk { node: id as usize, tag }));
        follow(levels, bigrams.descend(&mut walks, |_| Some(*next)), later, &mut add);
    }
}

/// Calls `add` with a filler and a weight for each n-gram, past length 1, that a filler makes.
fn for_each_match<const WIDTH: usize>(
    trie: &Trie<'_, WIDTH>,
    index: &FillerIndex,
    Surroundings { before, after }: &Surroundings,
    mut add: impl FnMut(u32, f32),
) {
    let levels = trie.levels();
    for (parent, levels) in histories(levels, before) {
        let [level, higher @ ..] = levels else { continue };
        let family = level.branches.family(parent);
        level.nodes(family.clone()).for_each(|(node, filler)| add(filler, level.weight(node)));
        if let ([longer, ..], [next, later @ ..]) = (higher, &after[..]) {
            let mut walks = Vec::new();
            longer.for_each_child_in(family, *next, |parent, node| {
                walks.push(Walk { node, tag: level.word(parent) as usize });
            });
            follow(higher, &mut walks, later, &mut add);
        }
    }
    if let [next, ..] = after[..] {
        index.bigrams_ending_in(next).iter().for_each(|bigram| add(bigram.first, bigram.weight));
    }
    if let ([_, higher @ ..], [second, third, later @ ..]) = (levels, &after[..])
        && let Some(trigrams) = higher.first()
    {
        let found = index.trigrams_ending_in(trigrams, *second, *third).iter();
        let mut walks: Vec<_> =
            found.map(|it| Walk { node: it.node as usize, tag: it.first as usize }).collect();
        follow(higher, &mut walks, later, &mut add);
    }
}

/// Adds the n-grams that `walks`, tagged with their fillers, have reached in the first of
/// `levels`, and those that go on from them with `words`.
fn follow<const WIDTH: usize>(
    levels: &[Level<'_, WIDTH>],
    walks: &mut [Walk],
    words: &[u32],
    add: &mut impl FnMut(u32, f32),
) {
    let [level, higher @ ..] = levels else { return };
    walks.iter().for_each(|walk| add(walk.tag as u32, level.weight(walk.node)));
    if let ([longer, ..], [next, later @ ..]) = (higher, words) {
        for walks in walks.chunks_mut(ABREAST) {
            follow(higher, longer.descend(walks, |_| Some(*next)), later, add);
        }
    }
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
    fn score(&self, Surroundings { before, after }: &Surroundings, ids: &[u32]) -> f32 {
        let unknown = ids.iter().filter(|&&id| id == UNKNOWN).count();
        self.weigh(&[before, ids, after].concat())
            - self.weigh(before)
            - self.weigh(after)
            - unknown as f32 * self.unknown_cost()
    }

    fn unknown_cost(&self) -> f32 {
        (self.lexicon.len() as f32).ln()
    }

    /// [`Self::score`] for many single tokens, whose searches go in step.
    fn score_each(&self, around: &Surroundings, ids: &[u32]) -> Vec<f32> {
        let own = |&id: &u32| {
            let weight = self.trie.unigrams().get(id as usize).map_or(0.0, |weight| weight.get());
            weight - if id == UNKNOWN { self.unknown_cost() } else { 0.0 }
        };
        let mut scores: Vec<_> = ids.iter().map(own).collect();
        for (ids, scores) in ids.chunks(ABREAST).zip(scores.chunks_mut(ABREAST)) {
            with_trie!(self.trie, |trie| weigh_fillers(&trie, around, ids, scores));
        }
        scores
    }

    /// [`Self::score`] for each of a gap's options.
    pub(crate) fn score_options(
        &self,
        document: &Document<'_>,
        gap: &Gap,
        around: &Surroundings,
    ) -> Result<Vec<f32>, Error> {
        let is_token =
            |option: &String| !option.is_empty() && option.bytes().all(|b| b.is_ascii_lowercase());
        if gap.options.iter().all(is_token) {
            let id = |option: &String| self.lexicon.id(option).unwrap_or(UNKNOWN);
            return Ok(self.score_each(around, &gap.options.iter().map(id).collect::<Vec<_>>()));
        }
        gap.map_options(document, |option| {
            self.score(around, &self.ids(option, 0..option.text().len()))
        })
    }
}

/// The weights that words gain from their n-grams with one gap. It is reused for the next.
struct Tally {
    gains: Vec<f32>,
    /// A bit for each token that has a gain.
    touched: Vec<u64>,
}

impl Tally {
    fn new(tokens: usize) -> Self {
        Self { gains: vec![0.0; tokens], touched: vec![0; tokens.div_ceil(64)] }
    }

    #[inline]
    fn add(&mut self, id: u32, weight: f32) {
        if let Some(gain) = self.gains.get_mut(id as usize) {
            *gain += weight;
            self.touched[id as usize / 64] |= 1 << (id % 64);
        }
    }

    /// Empties it into the touched words, in the order of ids, and their scores.
    fn drain(&mut self, own: &[f32]) -> (Vec<u32>, Vec<f32>) {
        let mut words =
            Vec::with_capacity(self.touched.iter().map(|bits| bits.count_ones() as usize).sum());
        for (first, bits) in (0..).step_by(64).zip(&mut self.touched) {
            while *bits != 0 {
                words.push(first + bits.trailing_zeros());
                *bits &= *bits - 1;
            }
        }
        let score = |&id: &u32| own[id as usize] + std::mem::take(&mut self.gains[id as usize]);
        let scores = words.iter().map(score).collect();
        (words, scores)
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
        let mut tally = Tally::new(index.own.len());
        let predict = |gap| {
            let around = self.surroundings(document, gap);
            with_trie!(self.trie, |trie| for_each_match(&trie, index, &around, |id, weight| {
                tally.add(id, weight);
            }));
            let ((touched, scores), unigrams) = (tally.drain(&index.own), index.unigrams());

            let mut shortlist = Shortlist::new(k, &self.lexicon);
            touched.iter().zip(&scores).for_each(|(&id, &score)| shortlist.offer(id, score));
            for &id in &unigrams.ranked {
                if index.own[id as usize] < shortlist.floor() {
                    break;
                } else if touched.binary_search(&id).is_err() {
                    shortlist.offer(id, index.own[id as usize]);
                }
            }
            let options = self.score_options(document, gap, &around)?;
            Ok(Prediction::from_scores(
                shortlist.finish(),
                options,
                &unigrams.mass(&touched, &scores),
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
