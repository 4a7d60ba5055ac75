//! The separate remarks of a response, and how each is offered.

use std::ops::Range;

use edu_text_core::{Vocabulary, WordFlags};

use crate::prepared::Prepared;
use crate::words::{Class, Token};

/// A sentence of a response, whether or not a full stop comes before it.
#[derive(Default)]
pub(crate) struct Clause {
    pub tokens: Range<usize>,
    /// It makes a comparison, or recalls something.
    pub compares: bool,
    /// It guesses, or says what might or should be.
    pub supposes: bool,
    /// It says what will happen.
    pub predicts: bool,
}

pub(super) fn clauses(text: &Prepared, response: &str, tokens: &[Token<'_>]) -> Vec<Clause> {
    let (mut clauses, mut start) = (Vec::new(), 0);
    for run in
        tokens.chunk_by(|a, b| a.sentence == b.sentence && !opens_sentence(text, response, a, b))
    {
        let mut clause = Clause { tokens: start..start + run.len(), ..Clause::default() };
        start += run.len();
        let mut previous = "";
        for token in run {
            match (previous, &*token.key) {
                ("i" | "we" | "really", "like") => {}
                ("going" | "about", "to") => clause.predicts = true,
                (_, "will" | "gonna" | "wont" | "won't" | "predict" | "bet") => {
                    clause.predicts = true
                }
                (
                    _,
                    "like" | "reminds" | "similar" | "same" | "example" | "remember" | "learned",
                ) => {
                    clause.compares = true;
                }
                (_, "maybe" | "probably" | "perhaps" | "guess" | "hope" | "wonder" | "if")
                | (_, "must" | "might" | "would" | "could" | "should") => clause.supposes = true,
                (_, key) => clause.predicts |= key.ends_with("'ll"),
            }
            previous = &token.key;
        }
        clauses.push(clause);
    }
    clauses
}

/// Whether a word's capital is more likely that of a sentence than that of a name.
fn opens_sentence(text: &Prepared, response: &str, before: &Token<'_>, word: &Token<'_>) -> bool {
    let written = |token: &Token<'_>| &response[token.range.clone()];
    let has_capital = |token: &Token<'_>| written(token).starts_with(char::is_uppercase);
    if !has_capital(word) || word.is_one_of(&["i", "i'm", "i've", "i'd", "i'll"]) {
        return false;
    }
    let is_name =
        || Vocabulary::english().get(&word.key).is_none_or(|entry| entry.is(WordFlags::NAME));
    match word.class {
        // Not in the middle of shouting.
        Class::Function => written(before).contains(char::is_lowercase),
        _ if has_capital(before) || text.terms.find(word.stem).is_some() => false,
        // A name follows a word such as "in" or "the".
        _ => before.class.has_meaning() || !is_name(),
    }
}
