//! Deletion that leaves a sentence true.
//!
//! Only whole optional parts of a few safe kinds may be deleted, and a compressor chooses among
//! those. A sentence whose main clause is in doubt has none.

mod asides;
mod clause;
mod context;
mod endings;
mod guards;
mod render;
mod title;

use std::ops::Range;

pub(crate) use clause::MainClause;
pub(crate) use context::{is_quoted, is_retracted};
pub(crate) use render::{Rendered, capitalised};
pub(crate) use title::reads_as_statement;

use crate::tree::Tree;

/// A token is worth keeping if its probability is above this. It is under a half because that
/// gives the best expected F1.
const THRESHOLD: f32 = 0.4;

/// What a short form is for. A title may leave out whole facts that a compression keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Compression,
    Title,
}

/// Some tokens that may be deleted together.
#[derive(Clone, Debug)]
struct Cut {
    tokens: Range<usize>,
    /// Whether it stands apart from the main clause, so that no title wants it.
    is_apart: bool,
}

/// The deletions that a sentence allows.
pub(crate) struct Cuts<'t> {
    pub tree: &'t Tree<'t>,
    pub clause: MainClause,
    purpose: Purpose,
    all: Vec<Cut>,
}

impl<'t> Cuts<'t> {
    /// `None` for a question, a command, direct speech, or a sentence with no clear main clause.
    pub fn of(tree: &'t Tree<'t>, purpose: Purpose) -> Option<Self> {
        if guards::is_question_or_speech(tree) {
            return None;
        }
        let whole = MainClause::find(tree, 0)?;
        let reported = asides::reported_clause(tree, &whole);
        let source = reported.as_ref().map(|clause| 0..clause.opening.start);
        let mut cuts = Self { tree, clause: reported.unwrap_or(whole), purpose, all: Vec::new() };
        source.into_iter().for_each(|tokens| cuts.allow(tokens, true));
        if purpose == Purpose::Title || !guards::is_instruction(tree, 0..tree.len()) {
            cuts.add_asides();
            cuts.add_endings();
        }
        Some(cuts)
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    fn allow(&mut self, tokens: Range<usize>, is_apart: bool) {
        if self.tree.is_self_contained(tokens.clone()) {
            self.all.push(Cut { tokens, is_apart });
        }
    }

    /// The tokens to keep: all but the cuts that cost more than they give. They are over
    /// `max_words` only if no cut is left.
    pub fn choose(&self, probabilities: &[f32], max_words: usize) -> Vec<bool> {
        let mut keep = vec![true; self.tree.len()];
        self.trim(&mut keep, probabilities, |keep, cost| {
            cost < 0.0 || self.tree.count_words(keep) > max_words
        });
        keep
    }

    /// Makes the cheapest cut for as long as `goes_on` accepts what is kept and that cut's cost.
    fn trim(&self, keep: &mut [bool], worth: &[f32], goes_on: impl Fn(&[bool], f32) -> bool) {
        loop {
            let priced = self.all.iter().filter_map(|cut| {
                let words = cut.tokens.clone().filter(|&at| keep[at] && self.tree[at].is_word());
                let (sum, count) = words.fold((0.0, 0.0), |(sum, n), at| (sum + worth[at], n + 1.0));
                (count > 0.0).then(|| (sum / count - THRESHOLD, cut))
            });
            match priced.min_by(|a, b| f32::total_cmp(&a.0, &b.0)) {
                Some((cost, cut)) if goes_on(keep, cost) => keep[cut.tokens.clone()].fill(false),
                _ => return,
            }
        }
    }
}
