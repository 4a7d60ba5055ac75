//! Writes the title of an event as a headline: in the present tense and, for news, with no articles.

use edu_text_core::grammar::{Penn, Relation, Upos, inflect};
use edu_text_core::support::english::Pronoun;

use crate::faithful::MainClause;
use crate::lexicon::Class;
use crate::tree::Tree;

/// How a section's sentence titles are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Register {
    /// *The harbour was closed in 1963*
    Plain,
    /// *Ana finds the kite*
    Story,
    /// *Storm closes harbour*
    News,
}

/// The kept tokens that a register writes otherwise, each with what it becomes, if anything.
pub(super) fn edits(
    tree: &Tree<'_>,
    clause: &MainClause,
    keep: &[bool],
    (register, lemma): (Register, &str),
) -> Vec<(usize, String)> {
    let mut edits = Vec::new();
    if register == Register::Plain {
        return edits;
    }
    let kept = || (0..tree.len()).filter(|&at| keep[at]);
    let is_dated = (0..tree.len()).any(|at| {
        let is_year = tree[at].is_year();
        let is_last =
            tree.key(at) == "last" && tree.nodes.get(at + 1).is_some_and(|it| it.is(Class::TIME));
        is_year && tree.key(at.wrapping_sub(1)) == "in" && (keep[at] || register == Register::Story)
            || keep[at]
                && (is_last
                    || matches!(
                        tree.key(at),
                        "ago"
                            | "yesterday"
                            | "once"
                            | "since"
                            | "never"
                            | "always"
                            | "life"
                            | "years"
                            | "months"
                    ))
    });
    let has_other_tense = kept().any(|at| {
        at != clause.verb && at != clause.predicate && tree[at].penn.is_finite()
            || at > clause.predicate
                && tree[at].penn == Penn::Vbn
                && matches!(tree[at].relation, Relation::Conj | Relation::Advcl)
            || tree.key(at) == "until"
    });
    if !is_dated && (register == Register::News || !has_other_tense) {
        edits = in_present(tree, clause, register, lemma).unwrap_or_default();
        let has_verb = |at: usize| {
            (at..clause.end)
                .take(if register == Register::News { 8 } else { 2 })
                .any(|it| keep[it] && matches!(tree[it].upos, Upos::Verb | Upos::Aux))
        };
        let joins_verb = |at: usize| tree[at].penn == Penn::Cc && has_verb(at);
        if kept().any(|at| at > clause.verb && joins_verb(at)) {
            edits.clear();
        }
    }
    let is_past = edits.is_empty() && matches!(tree[clause.verb].penn, Penn::Vbd | Penn::Vbn);
    if register == Register::News && !is_past {
        edits.extend(kept().filter(|&at| is_spare_article(tree, at)).map(|at| (at, String::new())));
    }
    edits
}

fn in_present(
    tree: &Tree<'_>,
    clause: &MainClause,
    register: Register,
    lemma: &str,
) -> Option<Vec<(usize, String)>> {
    let (verb, predicate) = (clause.verb, clause.predicate);
    let present = || match is_plural(tree, clause)? {
        true => Some(lemma.to_owned()),
        false => inflect(lemma, Penn::Vbz),
    };
    let helpers = Vec::from_iter((verb..predicate).filter(|&at| tree[at].upos != Upos::Adv));
    let keys = Vec::from_iter(helpers.iter().map(|&at| tree.key(at)));
    let mut edits = Vec::from_iter(helpers.iter().map(|&at| (at, String::new())));
    let is_news = register == Register::News;
    let has_object = tree.child(predicate, Relation::Obj).is_some();
    match (&keys[..], tree[predicate].penn) {
        _ if tree[predicate].upos != Upos::Verb || matches!(lemma, "be" | "have" | "use") => {
            return None;
        }
        ([], Penn::Vbn) if has_object => edits.push((predicate, present()?)),
        ([], Penn::Vbd) => edits.push((predicate, present()?)),
        (["has" | "have"], Penn::Vbn | Penn::Vbd) if is_news => edits.push((predicate, present()?)),
        // With an object, "Man awarded prize" could be read as active.
        (["was" | "were"] | ["has" | "have", "been"], Penn::Vbn) if is_news && !has_object => {}
        (["will"], Penn::Vb) if is_news => edits[0].1 = "to".into(),
        _ => return None,
    }
    Some(edits)
}

/// `None` where the subject's number is in doubt.
fn is_plural(tree: &Tree<'_>, clause: &MainClause) -> Option<bool> {
    let head = clause.head(tree);
    match (tree.key(clause.verb), Pronoun::subject(tree.key(head))) {
        (_, Some(pronoun)) => Some(pronoun.is_plural() || !pronoun.is_third_person()),
        ("has" | "was", _) => Some(false),
        ("have" | "were", _) => Some(true),
        _ if tree.key(head) == "police" => Some(true),
        _ if (clause.opening.end..head).any(|at| tree.key(at) == "and") => Some(true),
        _ if tree[head].is(Class::QUANTIFIER | Class::QUANTITY | Class::EMPTY) => None,
        _ => match tree[head].penn {
            Penn::Nns => Some(true),
            Penn::Nn | Penn::Nnp => Some(false),
            _ => None,
        },
    }
}

/// Not that of "a few", "twice a day", "the most" or a name.
fn is_spare_article(tree: &Tree<'_>, token: usize) -> bool {
    let Some(next) = tree.nodes.get(token + 1) else { return false };
    let counts = Class::QUANTIFIER | Class::QUANTITY | Class::NEGATOR | Class::SPAN | Class::UNIT;
    (matches!(tree[token].text, "a" | "an" | "the")
        || token == 0 && matches!(tree[token].text, "A" | "An" | "The"))
        && tree[token].upos == Upos::Det
        && !tree.is_joined(token)
        && !next.is(counts | Class::EMPTY)
        && !matches!(&*next.key, "same" | "other")
        && (next.is_noun()
            || matches!(
                next.relation,
                Relation::Amod | Relation::Compound | Relation::Nummod | Relation::Advmod
            ))
}
