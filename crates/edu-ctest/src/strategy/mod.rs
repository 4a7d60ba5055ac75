//! Ways to move a test towards a difficulty.

mod joint;
mod selection;
mod size;

use std::ops::Range;

use edu_text_core::support::statistics::{logistic, mean};
pub use joint::Joint;
pub use selection::Selection;
pub use size::Size;

use crate::model::neighbours;
use crate::rules::Slot;
use crate::{Error, Reasons};

/// The loop stops this close to its target.
const CLOSE_ENOUGH: f64 = 0.002;
const MOST_ROUNDS: usize = 8;

/// A gap, as a strategy names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    /// The word's place in the [`Menu`].
    pub word: usize,
    /// How many of its letters are shown.
    pub hint: usize,
}

/// The words that may be gaps, in order, with the difficulty of each at each hint.
#[derive(Clone, Debug)]
pub struct Menu {
    pub(crate) slots: Vec<Slot>,
    /// Where each word's ratings begin.
    firsts: Vec<usize>,
    ratings: Vec<Reasons>,
    /// For each rating: the error rate with no neighbours.
    rates: Vec<f64>,
    neighbour_effect: f64,
    ability: f64,
    gaps: usize,
}

impl Menu {
    /// `ratings` has every hint of every slot, from 1 letter to all but one.
    pub(crate) fn new(
        slots: Vec<Slot>,
        ratings: Vec<Reasons>,
        neighbour_effect: f32,
        ability: f64,
        gaps: usize,
    ) -> Self {
        let advance =
            |next: &mut usize, slot: &Slot| Some(std::mem::replace(next, *next + slot.letters - 1));
        Self {
            firsts: slots.iter().scan(0, advance).collect(),
            rates: ratings.iter().map(|reasons| logistic(reasons.log_odds() - ability)).collect(),
            slots,
            ratings,
            neighbour_effect: neighbour_effect.into(),
            ability,
            gaps,
        }
    }

    /// How many words there are: at least two for each gap.
    pub fn words(&self) -> usize {
        self.slots.len()
    }

    /// How many gaps the test must have.
    pub fn gaps(&self) -> usize {
        self.gaps
    }

    /// The hints that a word may have. One letter at least is shown, and one hidden.
    pub fn hints(&self, word: usize) -> Range<usize> {
        1..self.slots.get(word).map_or(1, |slot| slot.letters)
    }

    /// A word with half of it shown.
    pub fn halved(&self, word: usize) -> Choice {
        Choice { word, hint: self.hints(word).end / 2 }
    }

    /// Whether a word directly follows the one before it, with no skipped word between.
    pub fn follows_directly(&self, word: usize) -> bool {
        let pair = word.checked_sub(1).and_then(|before| self.slots.get(before..=word));
        matches!(pair, Some([before, slot]) if before.word + 1 == slot.word)
    }

    /// A gap's error rate when this many of the two words beside it are gaps. It is 0 for a
    /// choice that is not on the menu.
    pub fn error_rate(&self, choice: Choice, neighbours: usize) -> f64 {
        match self.place(choice) {
            None => 0.0,
            Some(at) if neighbours == 0 => self.rates[at],
            Some(at) => logistic(
                self.ratings[at].log_odds() - self.ability
                    + self.neighbour_effect * neighbours as f64,
            ),
        }
    }

    /// For each gap of a test, how many of the two words beside it are gaps.
    pub fn neighbours(&self, test: &[Choice]) -> Vec<usize> {
        let word = |choice: &Choice| self.slots.get(choice.word).map_or(0, |slot| slot.word);
        neighbours(&test.iter().map(word).collect::<Vec<_>>()).map(|count| count as usize).collect()
    }

    /// The error rate of a test whose gaps are in order.
    pub fn difficulty(&self, test: &[Choice]) -> f64 {
        mean(test.iter().zip(self.neighbours(test)).map(|(&gap, n)| self.error_rate(gap, n)))
    }

    /// The standard test: the second half of every second word.
    pub fn standard(&self) -> Vec<Choice> {
        (0..self.gaps).map(|gap| self.halved(2 * gap + 1)).collect()
    }

    pub(crate) fn reasons(&self, choice: Choice) -> Reasons {
        self.place(choice).map(|at| self.ratings[at]).unwrap_or_default()
    }

    fn place(&self, Choice { word, hint }: Choice) -> Option<usize> {
        self.hints(word).contains(&hint).then(|| self.firsts[word] + hint - 1)
    }

    /// The paper's loop: from the standard test, assess and adjust until the target is reached or
    /// the strategy gets no nearer.
    pub(crate) fn aim(&self, strategy: &dyn Strategy, target: f64) -> Result<Vec<Choice>, Error> {
        let miss = |test: &[Choice]| (self.difficulty(test) - target).abs();
        let mut test = self.standard();
        for _ in 0..MOST_ROUNDS {
            if miss(&test) <= CLOSE_ENOUGH {
                break;
            }
            let adjusted = strategy.adjust(self, &test, target);
            if adjusted.len() != self.gaps
                || !adjusted.is_sorted_by(|a, b| a.word < b.word)
                || adjusted.iter().any(|&choice| self.place(choice).is_none())
            {
                let problem =
                    "the strategy must give the menu's number of gaps, from the menu and in order";
                return Err(Error::Mismatch(problem));
            }
            if miss(&adjusted) >= miss(&test) {
                break;
            }
            test = adjusted;
        }
        Ok(test)
    }
}

/// Moves a test towards a difficulty. [`Joint`], [`Selection`] and [`Size`] are built in.
///
/// It is given the standard test, and then its own result for as long as that gets nearer.
///
/// ```
/// use edu_ctest::{Choice, Designer, Menu, Strategy};
///
/// struct FirstLetters;
///
/// impl Strategy for FirstLetters {
///     fn adjust(&self, _: &Menu, test: &[Choice], _: f64) -> Vec<Choice> {
///         test.iter().map(|&gap| Choice { hint: 1, ..gap }).collect()
///     }
/// }
///
/// # let text = include_str!("../../tests/ctest/harbour.txt");
/// let test = Designer { strategy: &FirstLetters, ..Designer::aiming_at(0.9) }.generate(text)?;
/// assert!(test.gaps.iter().all(|gap| gap.placement.hint == 1));
/// # Ok::<(), edu_ctest::Error>(())
/// ```
pub trait Strategy: Send + Sync {
    /// A test nearer to `target`, with its gaps in order.
    fn adjust(&self, menu: &Menu, test: &[Choice], target: f64) -> Vec<Choice>;

    /// How many of the text's first usable words it wants on the menu for each gap: two or more.
    fn words_per_gap(&self) -> usize {
        2
    }
}
