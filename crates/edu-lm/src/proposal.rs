//! Chooses the words that a model proposes. Every filler and every neighbour comes through here.

use std::sync::OnceLock;

use crate::lexicon::Lexicon;
use crate::math::at_least;

/// Whether a word of a model's vocabulary may be shown as a filler or a neighbour. Each model
/// asks at most once about each word.
fn may_propose(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && edu_text_core::is_fit_for_children(word)
}

/// The `k` best words that may be proposed, with their scores, given each word's score in the
/// order of ids. Ties go to the lower id.
pub(crate) fn best_words<'w>(k: usize, scores: &[f32], words: &'w Lexicon) -> Vec<(&'w str, f32)> {
    let above = |floor: f32| {
        let mut shortlist = Shortlist::new(k, words);
        shortlist.floor = shortlist.floor.max(floor);
        for (first, run) in (0..).step_by(32).zip(scores.chunks(32)) {
            if run.iter().fold(false, |any, &score| any | (score >= shortlist.floor)) {
                (first..).zip(run).for_each(|(id, &score)| shortlist.offer(id, score));
            }
        }
        shortlist.finish()
    };
    // A high start spares most words their check, and is too high only if many are refused.
    let found = reached_by(k.saturating_add(k / 8 + 2), scores).filter(|_| k > 0).map(above);
    found.filter(|found| found.len() == k).unwrap_or_else(|| above(f32::MIN))
}

/// A score that at least `count` reach, and few more: the best of some runs of scores do.
fn reached_by(count: usize, scores: &[f32]) -> Option<f32> {
    let mut peaks = vec![f32::MIN; count.saturating_mul(8).max(64).min(scores.len())];
    for run in scores.chunks(peaks.len().max(1)) {
        peaks.iter_mut().zip(run).for_each(|(peak, &score)| *peak = at_least(score, *peak));
    }
    (count < peaks.len()).then(|| *peaks.select_nth_unstable_by(count, |a, b| b.total_cmp(a)).1)
}

/// [`best_words`], for a caller that can stop early by watching the [`floor`](Self::floor).
pub(crate) struct Shortlist<'w> {
    k: usize,
    words: &'w Lexicon,
    verdicts: &'w [OnceLock<bool>],
    entries: Vec<(u32, f32)>,
    floor: f32,
}

impl<'w> Shortlist<'w> {
    pub(crate) fn new(k: usize, words: &'w Lexicon) -> Self {
        let floor = if k == 0 { f32::INFINITY } else { f32::MIN };
        Self { k, words, verdicts: words.verdicts(), entries: Vec::new(), floor }
    }

    /// No lower score can reach the list.
    pub(crate) fn floor(&self) -> f32 {
        self.floor
    }

    #[inline]
    pub(crate) fn offer(&mut self, id: u32, score: f32) {
        if score >= self.floor && self.k > 0 {
            self.admit(id, score);
        }
    }

    fn admit(&mut self, id: u32, score: f32) {
        if *self.verdicts[id as usize].get_or_init(|| may_propose(self.words.word(id))) {
            self.entries.push((id, score));
        }
        if self.entries.len() >= self.k.saturating_mul(2) {
            self.floor = self.entries.select_nth_unstable_by(self.k - 1, best_first).1.1;
            self.entries.truncate(self.k);
        }
    }

    pub(crate) fn finish(mut self) -> Vec<(&'w str, f32)> {
        self.entries.sort_unstable_by(best_first);
        self.entries.iter().take(self.k).map(|&(id, score)| (self.words.word(id), score)).collect()
    }
}

fn best_first(a: &(u32, f32), b: &(u32, f32)) -> std::cmp::Ordering {
    b.1.total_cmp(&a.1).then(a.0.cmp(&b.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_word_makes_room_for_the_next() {
        let words = Lexicon::new(&["<unk>", "oak", ",", "elm", "ash", "fir", "yew"]);
        let best = best_words(3, &[9.0, 1.0, 8.0, 3.0, 2.0, 3.0, f32::NAN], &words);
        assert_eq!(best, [("elm", 3.0), ("fir", 3.0), ("ash", 2.0)]);
    }

    #[test]
    fn the_list_is_full_though_all_the_best_are_refused() {
        let words: Vec<_> = (0..500).map(|id| if id < 400 { "," } else { "oak" }).collect();
        let scores: Vec<_> = (0..500).map(|id| -id as f32).collect();
        assert_eq!(
            best_words(2, &scores, &Lexicon::new(&words)),
            [("oak", -400.0), ("oak", -401.0)]
        );
    }
}
