//! The rules for what is said, believed or set in a story.

use edu_text_core::grammar::{Penn, Relation, Upos};

use super::Rules;
use super::meaning::is_comment;
use crate::lexicon::Class;
use crate::tree::Tree;

/// Whether a token heads the sentence, or a clause that the sentence reports as plain fact.
pub(super) fn may_stand_alone(tree: &Tree<'_>, token: usize) -> bool {
    let Some(head) = tree[token].head else { return true };
    head == tree.root
        && matches!(tree[token].relation, Relation::Ccomp | Relation::Parataxis)
        && matches!(tree.opener(token), "" | "that")
        && tree.subject(token).is_some_and(|subject| tree[subject].penn != Penn::Prp)
        && tree.finite_verb(token).is_some_and(|verb| tree.key(verb) != "would")
        && tree.child(token, Relation::Advmod).is_none_or(|word| tree[word].penn != Penn::Wrb)
        && is_neutral_report(tree, head)
}

/// "Police said", but not "critics said", "police never said" or "police may say".
fn is_neutral_report(tree: &Tree<'_>, verb: usize) -> bool {
    let is_plain = |child: usize| {
        tree[child].penn != Penn::Md && !tree[child].is(Class::NEGATOR | Class::HEDGE)
    };
    let is_own_news = ["announc", "confirm"].iter().any(|stem| tree.key(verb).starts_with(stem));
    let is_source = |subject: usize| {
        is_authority(tree, subject) || (is_own_news && tree[subject].upos == Upos::Propn)
    };
    tree[verb].is(Class::SPEECH)
        && tree.children(verb).all(is_plain)
        && tree
            .child(verb, Relation::Conj)
            .is_none_or(|next| tree.opener(next).is_empty() && !is_contrast(tree, next))
        && tree.subject(verb).is_some_and(is_source)
}

pub(super) fn is_contrast(tree: &Tree<'_>, clause: usize) -> bool {
    tree.child(clause, Relation::Cc).is_some_and(|word| matches!(tree.key(word), "but" | "yet"))
}

fn is_authority(tree: &Tree<'_>, noun: usize) -> bool {
    let doubtful = Class::NEGATOR | Class::QUANTIFIER | Class::ALTERING;
    let is_own = |word: usize| {
        tree.path_up(word)
            .take_while(|&above| above != noun)
            .all(|above| !matches!(tree[above].relation, Relation::Nmod | Relation::Acl))
    };
    tree.words_under(noun).any(|word| tree[word].class.contains(Class::AUTHORITY) && is_own(word))
        && !tree[noun].is(Class::ATTITUDE | Class::DENIAL)
        && !matches!(
            tree.key(noun).trim_end_matches('s'),
            "critic" | "opponent" | "supporter" | "source"
        )
        && !tree.children(noun).any(|child| tree[child].is(doubtful))
}

impl Rules<'_> {
    /// "According to legend", "in theory", "in some species" and ", critics say" stay.
    pub(super) fn keep_frame(&mut self, token: usize) {
        let (tree, node) = (self.tree, &self.tree[token]);
        let Some(head) = node.head else { return };
        let opener = tree.opener(token);
        let is_frame = match node.relation {
            _ if opener == "according" => !is_authority(tree, token),
            Relation::Obl => {
                let is_partial = tree.children(token).any(|child| {
                    tree[child].is(Class::QUANTIFIER) && !node.class.contains(Class::TIME)
                });
                let is_viewpoint = token < head
                    && matches!(opener, "to" | "for")
                    && !is_comment(tree, token)
                    && node.key != "time";
                let is_setting = matches!(opener, "in" | "under" | "on" | "at" | "by");
                is_viewpoint || (is_setting && (is_partial || node.is(Class::FRAME)))
            }
            Relation::Parataxis
            | Relation::Advcl
            | Relation::Ccomp
            | Relation::Acl
            | Relation::Conj => {
                let has_object = tree.children(token).any(|child| {
                    matches!(tree[child].relation, Relation::Ccomp | Relation::Xcomp)
                        || (tree[child].relation == Relation::Obj && !node.key.starts_with("tol"))
                });
                let is_tag = node.is(Class::SPEECH | Class::ATTITUDE)
                    && tree.subject(token).is_some()
                    && (node.relation == Relation::Parataxis
                        || (!has_object && tree.is_set_off(token)));
                let corrects = is_contrast(tree, token)
                    && tree
                        .words_under(token)
                        .any(|word| tree[word].is(Class::DENIAL | Class::NEGATOR));
                (is_tag && !is_neutral_report(tree, token)) || corrects
            }
            _ => false,
        };
        if is_frame {
            let is_of_sentence = tree.is_set_off(token) && node.relation != Relation::Conj;
            let tops =
                if is_of_sentence && opener != "in" { self.tops.clone() } else { Vec::new() };
            for framed in tops.into_iter().chain([head]) {
                self.need(framed, token);
            }
            if node.relation == Relation::Obl {
                self.need_phrase(token, token);
            }
        }
    }

    /// The verbs that follow "thought", "the myth that" or "critics say" need it.
    pub(super) fn keep_attitude(&mut self, token: usize) {
        let (tree, node) = (self.tree, &self.tree[token]);
        let is_verb = node.upos == Upos::Verb && node.relation != Relation::Amod;
        let is_hearsay = node.is(Class::SPEECH)
            && is_verb
            && tree.subject(token).is_some()
            && !is_neutral_report(tree, token);
        let opens =
            is_verb || matches!(tree.key(token + 1), "that" | ":" | "is" | "was" | "has" | "says");
        if !opens || !(is_hearsay || node.is(Class::ATTITUDE | Class::DENIAL)) {
            return;
        }
        // What was believed is given whole, or it is another belief.
        for child in tree.children(token).filter(|_| !is_hearsay) {
            if matches!(tree[child].relation, Relation::Ccomp | Relation::Acl)
                && !tree.is_set_off(child)
            {
                self.need_phrase(token, child);
            }
        }
        let start = token + 1 + usize::from(tree.key(token + 1) == ":");
        for word in (start..tree.len()).take_while(|&at| !matches!(tree.key(at), "," | ";")) {
            let is_outside =
                node.relation == Relation::Acl && word >= node.subtree.end && is_hearsay;
            if !is_outside && (tree[word].upos == Upos::Verb || tree.subject(word).is_some()) {
                self.need(word, token);
            }
        }
    }
}
