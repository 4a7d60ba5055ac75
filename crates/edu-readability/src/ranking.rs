//! Bradley-Terry with a reliability for each judge, after Chen, Bennett, Collins-Thompson and
//! Horvitz (2013).
//!
//! A judge reports the Bradley-Terry outcome with probability equal to their reliability, and the
//! opposite otherwise. Expectation-maximisation finds both the difficulties and the reliabilities.

use std::collections::HashMap;
use std::hash::Hash;

use edu_text_core::support::statistics::logistic;
use serde::{Deserialize, Serialize};

/// Difficulties are drawn towards zero as by a normal prior with this precision.
const PRECISION: f64 = 0.2;
/// Each judge starts with this many right and wrong answers.
const PRIOR_RIGHT: f64 = 4.0;
const PRIOR_WRONG: f64 = 1.0;
const MOST_ROUNDS: usize = 500;
const SETTLED: f64 = 1e-5;

/// One judge's verdict that one item is harder than another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement<Item, Judge> {
    /// The item judged harder.
    pub harder: Item,
    /// The item judged easier.
    pub easier: Item,
    /// Who judged.
    pub judge: Judge,
}

/// An item's place on the scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RankedItem<Item> {
    /// The item.
    pub item: Item,
    /// Higher is harder, and 0 is average. A gap of 1 means odds of e to 1 of being judged harder.
    pub difficulty: f64,
    /// The standard error of the difficulty.
    pub error: f64,
    /// Items that a chain of comparisons links have the same number, from 0. Difficulties can be
    /// compared only within one such set.
    pub set: usize,
}

/// How far a judge can be trusted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RatedJudge<Judge> {
    /// The judge.
    pub judge: Judge,
    /// Near 1 for a careful judge, 0.5 for one who guesses, and 0 for one who answers backwards.
    pub reliability: f64,
}

/// Difficulty labels, made from noisy comparisons.
///
/// ```
/// use edu_readability::{Judgement, Ranking};
///
/// let verdicts = [("essay", "letter"), ("letter", "rhyme"), ("essay", "rhyme")];
/// let ranking = Ranking::fit(&verdicts.map(|(harder, easier)| Judgement { harder, easier, judge: 1 }));
/// let order: Vec<_> = ranking.items.iter().map(|ranked| ranked.item).collect();
/// assert_eq!(order, ["rhyme", "letter", "essay"]);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ranking<Item, Judge> {
    /// The items, easiest first.
    pub items: Vec<RankedItem<Item>>,
    /// The judges, in the order met.
    pub judges: Vec<RatedJudge<Judge>>,
}

impl<Item: Clone + Eq + Hash, Judge: Clone + Eq + Hash> Ranking<Item, Judge> {
    /// Fits the judgements, on the assumption that most judges try. An item compared with itself
    /// is skipped.
    pub fn fit(judgements: &[Judgement<Item, Judge>]) -> Self {
        let (mut items, mut judges) = (Numbering::new(), Numbering::new());
        let verdicts: Vec<[usize; 3]> = (judgements
            .iter()
            .filter(|each| each.harder != each.easier))
        .map(|each| {
            [items.number(&each.harder), items.number(&each.easier), judges.number(&each.judge)]
        })
        .collect();

        let mut difficulties = vec![0.0; items.met.len()];
        let mut reliabilities = vec![PRIOR_RIGHT / (PRIOR_RIGHT + PRIOR_WRONG); judges.met.len()];
        let mut information = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let mut slopes: Vec<f64> =
                difficulties.iter().map(|difficulty| -PRECISION * difficulty).collect();
            let mut curvatures = vec![PRECISION; slopes.len()];
            information = curvatures.clone();
            let mut tallies = vec![[PRIOR_RIGHT, PRIOR_RIGHT + PRIOR_WRONG]; reliabilities.len()];
            for &[harder, easier, judge] in &verdicts {
                let (chance, trust) =
                    (logistic(difficulties[harder] - difficulties[easier]), reliabilities[judge]);
                let said = trust * chance + (1.0 - trust) * (1.0 - chance);
                let was_faithful = trust * chance / said;
                tallies[judge] = [tallies[judge][0] + was_faithful, tallies[judge][1] + 1.0];
                let variance = chance * (1.0 - chance);
                for (item, sign) in [(harder, 1.0), (easier, -1.0)] {
                    slopes[item] += sign * (was_faithful - chance);
                    // Doubled, since both items of a pair move at once.
                    curvatures[item] += 2.0 * variance;
                    information[item] +=
                        ((2.0 * trust - 1.0) * variance).powi(2) / (said * (1.0 - said));
                }
            }
            let mut largest_change: f64 = 0.0;
            for ((difficulty, slope), curvature) in
                difficulties.iter_mut().zip(slopes).zip(curvatures)
            {
                *difficulty += (slope / curvature).clamp(-1.0, 1.0);
                largest_change = largest_change.max((slope / curvature).abs());
            }
            reliabilities = tallies.iter().map(|[right, all]| right / all).collect();
            if largest_change < SETTLED {
                break;
            }
        }

        let sets = linked_sets(items.met.len(), &verdicts);
        let ranked = |(i, item): (usize, &Item)| RankedItem {
            item: item.clone(),
            difficulty: difficulties[i],
            error: information[i].sqrt().recip(),
            set: sets[i],
        };
        let mut items: Vec<_> = items.met.into_iter().enumerate().map(ranked).collect();
        items.sort_by(|a, b| a.difficulty.total_cmp(&b.difficulty));
        let rated =
            |(judge, reliability): (&Judge, f64)| RatedJudge { judge: judge.clone(), reliability };
        Self { items, judges: judges.met.into_iter().zip(reliabilities).map(rated).collect() }
    }
}

/// The connected component of each item.
fn linked_sets(items: usize, verdicts: &[[usize; 3]]) -> Vec<usize> {
    let mut neighbours = vec![Vec::new(); items];
    for &[harder, easier, _] in verdicts {
        neighbours[harder].push(easier);
        neighbours[easier].push(harder);
    }
    let (mut sets, mut count) = (vec![None; items], 0);
    for first in 0..items {
        let mut waiting = Vec::from_iter(sets[first].is_none().then_some(first));
        count += waiting.len();
        while let Some(item) = waiting.pop() {
            sets[item] = Some(count - 1);
            waiting.append(&mut neighbours[item]);
        }
    }
    sets.into_iter().flatten().collect()
}

/// Numbers things in the order that they are met.
struct Numbering<'a, T> {
    met: Vec<&'a T>,
    numbers: HashMap<&'a T, usize>,
}

impl<'a, T: Eq + Hash> Numbering<'a, T> {
    fn new() -> Self {
        Self { met: Vec::new(), numbers: HashMap::new() }
    }

    fn number(&mut self, thing: &'a T) -> usize {
        *self.numbers.entry(thing).or_insert_with(|| {
            self.met.push(thing);
            self.met.len() - 1
        })
    }
}
