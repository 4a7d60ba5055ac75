//! Chooses gaps and hints together.
//!
//! A test costs more the further it is from the standard form, and earns a price for each unit of
//! difficulty. Dynamic programming finds the best test at one price, and bisection finds the prices
//! at which it is just easier and just harder than the target. Changes to single hints do the rest.

use super::{CLOSE_ENOUGH, Choice, Menu, Strategy};

/// The cost of moving on by 1, 2, 3… usable words from one gap to the next. A step of 1 is taken
/// only over a skipped word, so that no two gaps touch.
const STEP_COSTS: [f64; 6] = [0.2, 0.0, 0.1, 0.3, 0.6, 1.0];
/// The cost of a hint that is off the standard by the whole word. It grows as the square.
const HINT_COST: f64 = 2.0;
/// A price at which form no longer matters.
const HIGHEST_PRICE: f64 = 1e4;
const LOWEST_PRICE: f64 = 0.05;
const BISECTIONS: usize = 11;

/// The default [`Strategy`]: the test nearest to the standard form that has the difficulty.
///
/// No two gaps are side by side, and at most five usable words lie between two.
#[derive(Clone, Copy, Debug, Default)]
pub struct Joint;

impl Strategy for Joint {
    fn adjust(&self, menu: &Menu, _: &[Choice], target: f64) -> Vec<Choice> {
        let mut short = menu.standard();
        let sign = (target - menu.difficulty(&short)).signum();
        let is_past = |test: &[Choice]| (menu.difficulty(test) - target) * sign >= 0.0;
        let mut past = best_at(menu, sign * HIGHEST_PRICE);
        if !is_past(&past) {
            return past;
        }
        let (mut low, mut high) = (LOWEST_PRICE, HIGHEST_PRICE);
        for _ in 0..BISECTIONS {
            let price = (low * high).sqrt();
            match best_at(menu, sign * price) {
                test if is_past(&test) => (past, high) = (test, price),
                test => (short, low) = (test, price),
            }
        }
        let miss = |test: &[Choice]| (menu.difficulty(test) - target).abs().max(CLOSE_ENOUGH);
        let [short, past] = [short, past].map(|test| trimmed(menu, test, target));
        if miss(&short) <= miss(&past) { short } else { past }
    }

    fn words_per_gap(&self) -> usize {
        4
    }
}

fn hint_cost(menu: &Menu, gap: Choice) -> f64 {
    let off = gap.hint.abs_diff(menu.halved(gap.word).hint);
    HINT_COST * (off as f64 / menu.hints(gap.word).end as f64).powi(2)
}

/// The test with the least cost, less `price` times the sum of its error rates.
fn best_at(menu: &Menu, price: f64) -> Vec<Choice> {
    let best_hint = |word| {
        let gaps = menu.hints(word).map(|hint| Choice { word, hint });
        let costs = gaps.map(|gap| (hint_cost(menu, gap) - price * menu.error_rate(gap, 0), gap));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, menu.halved(word)))
    };
    let own: Vec<_> = (0..menu.words()).map(best_hint).collect();
    let shortest_step: Vec<_> =
        (0..menu.words()).map(|word| 1 + usize::from(menu.follows_directly(word))).collect();

    // Place `word + 1` of a row is for tests whose latest gap is that word. Place 0 is the start.
    let width = menu.words() + 1;
    let (mut least, mut next) = (vec![f64::INFINITY; width], vec![f64::INFINITY; width]);
    least[0] = 0.0;
    let mut steps = vec![0_u8; menu.gaps() * width];
    for (gap, steps) in steps.chunks_mut(width).enumerate() {
        next.fill(f64::INFINITY);
        for place in gap + 1..width.min((gap + 1) * STEP_COSTS.len() + 1) {
            let mut best = f64::INFINITY;
            for step in shortest_step[place - 1]..=STEP_COSTS.len().min(place) {
                let cost = least[place - step] + STEP_COSTS[step - 1];
                if cost < best {
                    (best, steps[place]) = (cost, step as u8);
                }
            }
            next[place] = best + own[place - 1].0;
        }
        std::mem::swap(&mut least, &mut next);
    }

    let mut place = (0..width).min_by(|&a, &b| least[a].total_cmp(&least[b])).unwrap_or(0);
    let back = |steps: &[u8]| {
        let gap = own[place - 1].1;
        place -= usize::from(steps[place]);
        gap
    };
    let mut test: Vec<_> = steps.chunks(width).rev().map(back).collect();
    test.reverse();
    test
}

/// Changes one hint at a time, by whatever brings the test nearest, until it is close enough.
fn trimmed(menu: &Menu, mut test: Vec<Choice>, target: f64) -> Vec<Choice> {
    let gaps = test.len() as f64;
    let mut left = (target - menu.difficulty(&test)) * gaps;
    while left.abs() > CLOSE_ENOUGH * gaps {
        let changes = test.iter().enumerate().flat_map(|(at, &old)| {
            menu.hints(old.word).map(move |hint| {
                let new = Choice { hint, ..old };
                (left - menu.error_rate(new, 0) + menu.error_rate(old, 0), at, new)
            })
        });
        // Among changes that all get close enough, the nearest to the standard wins.
        let badness = |&(after, at, new): &(f64, usize, Choice)| {
            after.abs().max(CLOSE_ENOUGH * gaps)
                + 1e-3 * (hint_cost(menu, new) - hint_cost(menu, test[at]))
        };
        let nearer = changes.filter(|(after, ..)| after.abs() < left.abs() - 1e-6);
        let Some((after, at, new)) = nearer.min_by(|a, b| badness(a).total_cmp(&badness(b))) else {
            break;
        };
        (test[at], left) = (new, after);
    }
    test
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{Choice, Menu, STEP_COSTS, best_at, hint_cost};
    use crate::Reasons;
    use crate::rules::Slot;

    fn cost(menu: &Menu, test: &[Choice], price: f64) -> f64 {
        let of_gap = |(at, &gap): (usize, &Choice)| {
            let step = gap.word + 1 - at.checked_sub(1).map_or(0, |before| test[before].word + 1);
            let is_allowed = step > 1 || !menu.follows_directly(gap.word);
            STEP_COSTS.get(step - 1).filter(|_| is_allowed).unwrap_or(&f64::INFINITY)
                + hint_cost(menu, gap)
                - price * menu.error_rate(gap, 0)
        };
        test.iter().enumerate().map(of_gap).sum()
    }

    fn least_cost(menu: &Menu, test: &[Choice], price: f64) -> f64 {
        if test.len() == menu.gaps() {
            return cost(menu, test, price);
        }
        let words = test.last().map_or(0, |gap| gap.word + 1)..menu.words();
        let gaps = words.flat_map(|word| menu.hints(word).map(move |hint| Choice { word, hint }));
        gaps.map(|gap| least_cost(menu, &[test, &[gap]].concat(), price))
            .fold(f64::INFINITY, f64::min)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn the_dynamic_program_agrees_with_brute_force(
            words in prop::collection::vec((1..3_usize, prop::collection::vec(-3.0..3.0_f32, 1..4)), 6..10),
            price in -20.0..20.0,
        ) {
            let slots = words.iter().scan(0, |word, (step, odds)| {
                *word += step;
                Some(Slot { range: 0..0, letters: odds.len() + 1, word: *word })
            });
            let ratings = words.iter().flat_map(|(_, odds)| odds).map(|&base| Reasons { base, ..Reasons::default() });
            let menu = Menu::new(slots.collect(), ratings.collect(), 0.3, 0.0, 3);
            prop_assert!((cost(&menu, &best_at(&menu, price), price) - least_cost(&menu, &[], price)).abs() < 1e-9);
        }
    }
}
