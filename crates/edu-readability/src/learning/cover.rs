//! Weighted set multicover: the cheapest offers that together supply every need.
//!
//! A greedy cover is improved by forcing one offer in, or one or two out, and covering again.

/// The search for better covers stops after looking at this many supplies.
const MOST_WORK: usize = 30_000_000;

/// What a text costs, and what it supplies.
#[derive(Clone, Debug)]
pub(super) struct Offer {
    pub cost: f64,
    pub words: usize,
    /// Each need that it serves, with how much it gives.
    pub supplies: Vec<(usize, u32)>,
}

pub(super) struct Cover<'o> {
    offers: &'o [Offer],
    needs: Vec<i64>,
    work: usize,
}

impl<'o> Cover<'o> {
    /// A need that all the offers together cannot meet is lowered to what they have.
    pub fn new(offers: &'o [Offer], needs: &[u32]) -> Self {
        let mut cover =
            Self { offers, needs: needs.iter().map(|&need| need.into()).collect(), work: 0 };
        let unmet = cover.unmet(&Vec::from_iter(0..offers.len()));
        cover.needs.iter_mut().zip(unmet).for_each(|(need, unmet)| *need -= unmet.max(0));
        cover
    }

    /// The indices of the chosen offers.
    pub fn cheapest(&mut self) -> Vec<usize> {
        let mut best = self.complete(Vec::new(), &[]).unwrap_or_default();
        while let Some(better) = self.improve(&best) {
            best = better;
        }
        best
    }

    /// The offers that supply most for their cost, within a total of words. A unit of each need is
    /// worth its weight.
    pub fn within(&mut self, most_words: usize, weights: &[f64]) -> Vec<usize> {
        let mut chosen = Vec::new();
        self.extend(&mut chosen, &[], most_words, |need| weights[need]);
        self.prune(&mut chosen);
        chosen
    }

    fn improve(&mut self, best: &[usize]) -> Option<Vec<usize>> {
        let without = |out: Vec<usize>| {
            (best.iter().copied().filter(|offer| !out.contains(offer)).collect(), out)
        };
        let one_out = best.iter().map(|&a| without(vec![a]));
        let two_out =
            (0..best.len()).flat_map(|a| (0..a).map(move |b| vec![best[a], best[b]])).map(without);
        let others = (0..self.offers.len()).filter(|offer| !best.contains(offer));
        let one_in = others.clone().map(|offer| ([&[offer], best].concat(), Vec::new()));
        let afresh = others.map(|offer| (vec![offer], Vec::new()));
        let to_beat = self.cost(best) * (1.0 - 1e-9);
        for (start, banned) in one_out.chain(one_in).chain(two_out).chain(afresh) {
            if self.work > MOST_WORK {
                break;
            }
            let cover = self.complete(start, &banned);
            if cover.as_ref().is_some_and(|cover| self.cost(cover) < to_beat) {
                return cover;
            }
        }
        None
    }

    /// A cover that begins with `chosen`, if there is one.
    fn complete(&mut self, mut chosen: Vec<usize>, banned: &[usize]) -> Option<Vec<usize>> {
        let is_met = self.extend(&mut chosen, banned, usize::MAX, |_| 1.0);
        self.prune(&mut chosen);
        is_met.then_some(chosen)
    }

    /// Adds the best buy while one helps and fits, and says whether every need is then met.
    fn extend(
        &mut self,
        chosen: &mut Vec<usize>,
        banned: &[usize],
        mut words_left: usize,
        weight: impl Fn(usize) -> f64,
    ) -> bool {
        let mut unmet = self.unmet(chosen);
        let mut open = None;
        while unmet.iter().any(|&unmet| unmet > 0) {
            let open: &mut Vec<usize> = open.get_or_insert_with(|| {
                let mut is_open = vec![true; self.offers.len()];
                chosen.iter().chain(banned).for_each(|&offer| is_open[offer] = false);
                (0..self.offers.len()).filter(|&offer| is_open[offer]).collect()
            });
            let mut best = (0.0, None);
            open.retain(|&index| {
                let offer = &self.offers[index];
                self.work += offer.supplies.len();
                let worth = |&(need, supply): &(usize, u32)| {
                    weight(need) * unmet[need].clamp(0, supply.into()) as f64
                };
                let value = offer.supplies.iter().map(worth).sum::<f64>() / offer.cost;
                let helps =
                    value > 0.0 && offer.words <= words_left && chosen.last() != Some(&index);
                if helps && value > best.0 {
                    best = (value, Some(index));
                }
                helps
            });
            let Some(index) = best.1 else { return false };
            self.take(index, &mut unmet, 1);
            words_left -= self.offers[index].words;
            chosen.push(index);
        }
        true
    }

    /// Drops the offers that others have made needless, dearest first, and the first of all last.
    fn prune(&mut self, chosen: &mut Vec<usize>) {
        let mut unmet = self.unmet(chosen);
        let offers = self.offers;
        if let Some((_, rest)) = chosen.split_first_mut() {
            rest.sort_by(|&a, &b| offers[a].cost.total_cmp(&offers[b].cost));
        }
        chosen.reverse();
        chosen.retain(|&index| {
            let is_missed = |&(need, supply): &(usize, u32)| unmet[need] + i64::from(supply) > 0;
            let is_needed = offers[index].supplies.iter().any(is_missed);
            if !is_needed {
                self.take(index, &mut unmet, -1);
            }
            is_needed
        });
    }

    /// What is left of each need: below zero where there is some to spare.
    fn unmet(&mut self, chosen: &[usize]) -> Vec<i64> {
        let mut unmet = self.needs.clone();
        self.work += unmet.len();
        chosen.iter().for_each(|&index| self.take(index, &mut unmet, 1));
        unmet
    }

    fn take(&mut self, index: usize, unmet: &mut [i64], times: i64) {
        let supplies = &self.offers[index].supplies;
        self.work += supplies.len();
        supplies.iter().for_each(|&(need, supply)| unmet[need] -= times * i64::from(supply));
    }

    fn cost(&self, chosen: &[usize]) -> f64 {
        chosen.iter().map(|&index| self.offers[index].cost).sum()
    }
}
