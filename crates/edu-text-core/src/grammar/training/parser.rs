//! Trains the parser with a dynamic oracle, so that it learns to recover from its own mistakes.

use rand::Rng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::TreebankToken;
use super::learner::Learner;
use crate::grammar::parser::{ACTIONS, Action, HIDDEN, State, Word, row_count};

const EPOCHS: usize = 12;
const LEARNING_RATE: f32 = 0.05;
/// How often training follows the parser's own choice, right or wrong, after the first epoch.
const EXPLORATION: f32 = 0.5;

/// `taggings` are several guesses at the tags of the whole treebank.
pub(super) fn learn(
    treebank: &[Vec<TreebankToken>],
    taggings: &[Vec<Vec<Word>>],
    random: &mut ChaCha8Rng,
) -> [Vec<u8>; 2] {
    let mut learner = Learner::<HIDDEN>::new(row_count(), ACTIONS, random);
    let mut order: Vec<usize> = (0..treebank.len()).collect();
    for (epoch, tagging) in taggings.iter().cycle().take(EPOCHS).enumerate() {
        learner.rate = LEARNING_RATE * (1.0 - epoch as f32 / EPOCHS as f32);
        order.shuffle(random);
        for &at in &order {
            let mut state = State::new(&tagging[at]);
            while !state.is_done() {
                if state.stack.is_empty() {
                    state.apply(Action::Shift);
                    continue;
                }
                let oracle = Oracle::new(&state, &treebank[at]);
                let allowed = state.allowed();
                let guess = learner.guess(&state.features().rows, allowed, random);
                let right = learner.correct(|class| {
                    allowed.contains(class) && oracle.approves(Action::from_class(class))
                });
                let explores = epoch > 0 && random.random::<f32>() < EXPLORATION;
                state.apply(Action::from_class(right.filter(|_| !explores).unwrap_or(guess)));
            }
        }
    }
    learner.quantise()
}

/// Knows which actions lose the fewest of the right arcs that can still be made.
struct Oracle<'t> {
    top: &'t TreebankToken,
    /// For shift, left and right: whether it is among the cheapest, and whether its arc is right.
    verdicts: [(bool, bool); 3],
}

impl<'t> Oracle<'t> {
    /// The stack must not be empty.
    fn new(state: &State<'_>, gold: &'t [TreebankToken]) -> Self {
        let (next, top) = (state.next, state.stack[state.stack.len() - 1]);
        let below = &state.stack[..state.stack.len() - 1];
        let (head, under) = (gold[top].head, below.last().copied());
        let orphaned = gold[next..].iter().filter(|token| token.head == Some(top)).count();
        let is_root = head.is_none() && below.is_empty();

        let shift = gold.get(next).map(|token| {
            let children_left = state.stack.iter().filter(|&&i| gold[i].head == Some(next)).count();
            children_left + usize::from(token.head.is_none_or(|head| below.contains(&head)))
        });
        let left = shift.map(|_| {
            orphaned
                + usize::from(is_root || head > Some(next) || (head.is_some() && head == under))
        });
        let right = under.map(|_| orphaned + usize::from(head >= Some(next)));
        let least = [shift, left, right].into_iter().flatten().min();
        let verdicts = [
            (shift == least, false),
            (left == least, head == Some(next)),
            (right == least, head == under),
        ];
        Self { top: &gold[top], verdicts }
    }

    fn approves(&self, action: Action) -> bool {
        let ((is_cheapest, has_right_head), relation) = match action {
            Action::Shift => return self.verdicts[0].0,
            Action::Left(relation) => (self.verdicts[1], relation),
            Action::Right(relation) => (self.verdicts[2], relation),
        };
        is_cheapest && (!has_right_head || relation == self.top.relation)
    }
}
