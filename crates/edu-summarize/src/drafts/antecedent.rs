//! Follows the subject from sentence to sentence, so that a title can name what a pronoun means.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Relation, Upos};

use super::Finder;
use crate::faithful::MainClause;
use crate::lexicon::Class;

/// The most tokens in a subject that may stand in for a pronoun.
const LONGEST: usize = 5;

/// The latest subject, for as long as a pronoun could mean nothing else.
#[derive(Clone, Debug)]
pub(super) struct Antecedent {
    pub bytes: Range<usize>,
    /// The pronouns that may still mean it.
    pronouns: Vec<&'static str>,
}

impl Antecedent {
    pub fn is_meant_by(&self, pronoun: &str) -> bool {
        self.pronouns.contains(&pronoun)
    }
}

impl Finder<'_> {
    /// What a pronoun may mean in the next sentence.
    pub(super) fn next_antecedent(&self) -> Option<Antecedent> {
        let tree = self.tree;
        let clause = MainClause::find(tree, 0).filter(|_| !self.has_speech)?;
        let subject = clause.subject(tree);
        let head = subject.end - 1;
        let is_person = |at: usize| tree[at].penn == Penn::Nnp || tree[at].is(Class::PERSON);
        let mut antecedent = if let Some(last) = self.antecedent.filter(|_| subject.len() == 1)
            && last.is_meant_by(tree.key(head))
        {
            let pronouns = last.pronouns.iter().copied().filter(|&it| it == tree.key(head));
            Antecedent { bytes: last.bytes.clone(), pronouns: pronouns.collect() }
        } else {
            let is_plain = |at: usize| {
                matches!(tree[at].upos, Upos::Noun | Upos::Propn | Upos::Adj)
                    && !tree[at].is(Class::POINTER | Class::QUANTIFIER | Class::NEGATOR | Class::EMPTY)
                    || matches!(tree.key(at), "the" | "a" | "an" | "my" | "our" | "your" | "and")
            };
            if subject.len() > LONGEST || !subject.clone().all(is_plain) || !tree[head].is_noun() {
                return None;
            }
            let is_many = matches!(tree[head].penn, Penn::Nns | Penn::Nnps)
                || subject.clone().any(|at| tree.key(at) == "and");
            let is_general = tree[clause.verb].penn != Penn::Vbd;
            let is_defined = tree[clause.verb].relation == Relation::Cop
                && tree[tree.clause_of(clause.verb)].is_noun();
            let pronouns = match (is_many, is_person(head)) {
                (true, _) => vec!["they"],
                (false, true) if is_defined => vec!["he", "she", "it"],
                (false, true) => vec!["he", "she"],
                (false, false) if is_general || is_defined => vec!["it"],
                (false, false) => return None,
            };
            Antecedent { bytes: tree[subject.start].bytes.start..tree[head].bytes.end, pronouns }
        };

        // A later noun is a rival, unless it says what the subject is or where.
        let predicate = tree.clause_of(clause.verb);
        let is_rival = |&at: &usize| {
            let is_place = matches!(tree.opener(at), "in" | "on" | "at" | "near" | "across" | "of");
            tree[at].is_noun()
                && at != predicate
                && !is_place
                && !matches!(tree[at].relation, Relation::Compound | Relation::Flat)
                && !tree[at].class.intersects(Class::TIME | Class::SPAN | Class::UNIT)
        };
        for rival in (clause.verb..clause.end).filter(is_rival) {
            antecedent.pronouns.retain(|&pronoun| match pronoun {
                "they" => !matches!(tree[rival].penn, Penn::Nns | Penn::Nnps) && !is_person(rival),
                "it" => !matches!(tree[rival].penn, Penn::Nn | Penn::Nnp),
                _ => !is_person(rival),
            });
        }
        // In "Ana saw him", *he* is someone else.
        let objects = (clause.verb..clause.end).filter(|&at| tree[at].penn == Penn::Prp);
        for object in objects.filter(|&at| tree[at].relation != Relation::Nsubj) {
            antecedent.pronouns.retain(|&pronoun| {
                !matches!((pronoun, tree.key(object)), ("he", "him") | ("she", "her") | ("they", "them"))
            });
        }
        Some(antecedent)
    }
}
