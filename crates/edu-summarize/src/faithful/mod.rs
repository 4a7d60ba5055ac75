//! Deletion that leaves a sentence true.
//!
//! Only whole optional parts of a few safe kinds may be deleted, and a compressor chooses among
//! those. A sentence whose main clause is in doubt has none.

mod asides;
mod boundaries;
mod clause;
mod context;
mod endings;
mod guards;
mod render;
mod title;

use std::ops::Range;

use edu_text_core::grammar::Upos;

pub(crate) use clause::{MainClause, is_event};
pub(crate) use context::{is_quoted, is_retracted};
pub(crate) use guards::{has_amount, has_measure, is_instruction, is_limited, qualifies};
pub(crate) use render::Rendered;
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
    need: Need,
}

/// How much a title needs some tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// They stand apart from the main clause.
    None,
    /// They go if the compressor would have it so.
    Weak,
    /// They go only to meet the limit on length.
    Strong,
}

/// The deletions that a sentence allows.
pub(crate) struct Cuts<'t> {
    pub tree: &'t Tree<'t>,
    pub clause: MainClause,
    /// The first token that a title may have.
    start: usize,
    purpose: Purpose,
    all: Vec<Cut>,
}

impl<'t> Cuts<'t> {
    /// `None` for a question, a command, direct speech, or a sentence with no clear main clause.
    pub fn of(tree: &'t Tree<'t>, purpose: Purpose) -> Option<Self> {
        if guards::is_question_or_speech(tree) {
            return None;
        }
        let start = (0..tree.len()).find(|&at| tree[at].is_word() || tree[at].upos == Upos::Sym)?;
        let whole = MainClause::find(tree, start)?;
        let reported = asides::reported_clause(tree, &whole);
        let source = reported.as_ref().map(|clause| 0..clause.opening.start);
        let mut cuts =
            Self { tree, clause: reported.unwrap_or(whole), start, purpose, all: Vec::new() };
        source.into_iter().for_each(|tokens| cuts.allow(tokens, Need::None));
        if purpose == Purpose::Title || !guards::is_instruction(tree, 0..tree.len()) {
            cuts.add_asides();
            cuts.add_endings();
        }
        Some(cuts)
    }

    /// For a title, the statement after the ", and", ", but", ", so" or semicolon of a sentence.
    pub fn of_second_clause(tree: &'t Tree<'t>) -> Option<Self> {
        let first = MainClause::find(tree, 0).filter(|_| !guards::is_question_or_speech(tree))?;
        let link = (first.verb..first.end).find(|&at| {
            tree.key(at) == ";"
                || tree.key(at - 1) == "," && matches!(tree.key(at), "and" | "but" | "so")
        })?;
        let is_free = !guards::qualifies(tree, 0..link)
            && !(0..link).any(|at| at != first.verb && clause::is_finite(tree, at))
            && (first.opening.len() < 2 || first.is_event(tree))
            && tree.is_self_contained(0..link);
        let clause = MainClause::find(tree, link + 1).filter(|_| is_free)?;
        let mut cuts =
            Self { tree, clause, start: link + 1, purpose: Purpose::Title, all: Vec::new() };
        cuts.add_asides();
        cuts.add_endings();
        Some(cuts)
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    fn allow(&mut self, tokens: Range<usize>, need: Need) {
        if self.tree.is_self_contained(tokens.clone()) {
            self.all.push(Cut { tokens, need });
        }
    }

    /// The tokens to keep: all but the cuts that cost more than they give. They are over
    /// `max_words` only if no cut is left.
    pub fn choose(&self, probabilities: &[f32], max_words: usize) -> Vec<bool> {
        let mut keep = vec![true; self.tree.len()];
        self.trim(&mut keep, probabilities, Need::Weak, |keep, cost| {
            cost < 0.0 || self.tree.count_words(keep) > max_words
        });
        keep
    }

    /// Makes the cheapest cut for as long as `goes_on` accepts what is kept and that cut's cost.
    fn trim(
        &self,
        keep: &mut [bool],
        worth: &[f32],
        most: Need,
        goes_on: impl Fn(&[bool], f32) -> bool,
    ) {
        loop {
            let priced = self.all.iter().filter(|cut| cut.need <= most).filter_map(|cut| {
                let words = cut.tokens.clone().filter(|&at| keep[at] && self.tree[at].is_word());
                let (sum, count) =
                    words.fold((0.0, 0.0), |(sum, n), at| (sum + worth[at], n + 1.0));
                (count > 0.0).then(|| (sum / count - THRESHOLD, cut))
            });
            match priced.min_by(|a, b| f32::total_cmp(&a.0, &b.0)) {
                Some((cost, cut)) if goes_on(keep, cost) => keep[cut.tokens.clone()].fill(false),
                _ => return,
            }
        }
    }
}
