//! A greedy arc-hybrid dependency parser, which takes time in proportion to a sentence's length.

use super::lexicon::{CLUSTERS, Lexeme};
use super::network::{ClassSet, Network, Rows};
use super::tagger::MOST_LABELS;
use super::{Dependency, Relation};
use crate::model::{ModelError, ModelFile};

pub(super) const HIDDEN: usize = 128;
pub(super) const FEATURES: usize = 38;
pub(super) const SECTIONS: [&str; 2] = ["parser-input", "parser-output"];
pub(super) const RELATIONS: usize = Relation::ALL.len();
/// Shift, then a left and a right attachment for each relation.
pub(super) const ACTIONS: usize = 1 + 2 * RELATIONS;

/// A token as the parser sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Word {
    label: u8,
    rank: u16,
    cluster: u16,
}

impl Word {
    const NONE: Self = Self { label: MOST_LABELS as u8, rank: 0, cluster: 0 };

    pub fn new(label: usize, lexeme: Lexeme) -> Self {
        Self { label: label as u8, rank: lexeme.rank, cluster: lexeme.cluster }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    /// Moves the next token onto the stack.
    Shift,
    /// Hangs the top of the stack on the next token.
    Left(Relation),
    /// Hangs the top of the stack on the token under it.
    Right(Relation),
}

impl Action {
    pub fn from_class(class: usize) -> Self {
        match class.checked_sub(1) {
            None => Self::Shift,
            Some(relation @ ..RELATIONS) => Self::Left(Relation::ALL[relation]),
            Some(relation) => Self::Right(Relation::ALL[relation - RELATIONS]),
        }
    }
}

/// The outermost children found so far.
#[derive(Clone, Copy, Default)]
struct Children {
    left: [Option<u32>; 2],
    right: Option<u32>,
}

pub(super) struct State<'w> {
    words: &'w [Word],
    pub stack: Vec<usize>,
    pub next: usize,
    children: Vec<Children>,
    pub dependencies: Vec<Dependency>,
}

impl<'w> State<'w> {
    pub fn new(words: &'w [Word]) -> Self {
        let root = Dependency { head: None, relation: Relation::Root };
        Self {
            words,
            stack: Vec::new(),
            next: 0,
            children: vec![Children::default(); words.len()],
            dependencies: vec![root; words.len()],
        }
    }

    pub fn is_done(&self) -> bool {
        self.next == self.words.len() && self.stack.len() <= 1
    }

    /// The classes of the actions that can be taken. None of them attaches a root.
    pub fn allowed(&self) -> ClassSet {
        let attachments = (1 << RELATIONS) - 2;
        let has_next = self.next < self.words.len();
        let left = if has_next && !self.stack.is_empty() { attachments } else { 0 };
        let right = if self.stack.len() >= 2 { attachments } else { 0 };
        ClassSet(u128::from(has_next) | left << 1 | right << (1 + RELATIONS))
    }

    /// Takes an action that is allowed.
    pub fn apply(&mut self, action: Action) {
        let (Action::Left(relation) | Action::Right(relation)) = action else {
            self.stack.push(self.next);
            self.next += 1;
            return;
        };
        let Some(child) = self.stack.pop() else { return };
        let head = if let (Action::Right(_), Some(&under)) = (action, self.stack.last()) {
            self.children[under].right = Some(child as u32);
            under
        } else {
            let left = &mut self.children[self.next].left;
            *left = [Some(child as u32), left[0]];
            self.next
        };
        self.dependencies[child] = Dependency { head: Some(head), relation };
    }

    pub fn features(&self) -> Rows<FEATURES> {
        let stacked = |depth: usize| self.stack.iter().rev().nth(depth).copied();
        let queued = |ahead: usize| Some(self.next + ahead).filter(|&i| i < self.words.len());
        let word = |i: Option<usize>| i.map_or(Word::NONE, |i| self.words[i]);
        let children = |i: Option<usize>| i.map_or_else(Children::default, |i| self.children[i]);
        let (top, under, next) = (stacked(0), stacked(1), queued(0));

        let mut rows = Rows::new();
        for word in [top, under, next, queued(1)].map(word) {
            rows.push(MOST_LABELS + 1, word.label);
            rows.push(700, word.rank);
            rows.push(CLUSTERS, word.cluster);
        }
        for word in [stacked(2), stacked(3), queued(2), queued(3), queued(4)].map(word) {
            rows.push(MOST_LABELS + 1, word.label);
        }
        let [top_children, under_children, next_children] = [top, under, next].map(children);
        for (child, ranks) in [
            (top_children.left[0], 200),
            (top_children.right, 100),
            (under_children.left[0], 100),
            (under_children.right, 100),
            (next_children.left[0], 200),
            (top_children.left[1], 0),
            (next_children.left[1], 0),
        ] {
            let child = child.map(|child| child as usize);
            rows.push(
                RELATIONS,
                child.map_or(0, |child| self.dependencies[child].relation as usize),
            );
            rows.push(MOST_LABELS + 1, word(child).label);
            if ranks > 0 {
                rows.push(ranks, word(child).rank);
            }
        }
        for (from, to) in [(under, top), (top, next)] {
            let distance = from.zip(to).map_or(0, |(from, to)| to - from);
            rows.push(12, distance.min(6) + (distance / 6).min(5));
        }
        rows
    }
}

pub(super) fn row_count() -> usize {
    State::new(&[]).features().span
}

#[derive(Clone)]
pub(super) struct Parser(Network<HIDDEN>);

impl Parser {
    pub fn read(file: &ModelFile) -> Result<Self, ModelError> {
        Network::read(file, SECTIONS, row_count(), ACTIONS).map(Self)
    }

    /// A projective tree with one root. Heads count from the first of `words`.
    pub fn parse(&self, words: &[Word]) -> Vec<Dependency> {
        let mut state = State::new(words);
        while !state.is_done() {
            let allowed = state.allowed();
            let class =
                allowed.only().unwrap_or_else(|| self.0.best(&state.features().rows, allowed));
            state.apply(Action::from_class(class));
        }
        state.dependencies
    }
}
