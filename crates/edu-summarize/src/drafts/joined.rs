//! Two noun phrases that a clause relates.

use edu_text_core::grammar::{Penn, Relation, Upos};
use edu_text_core::support::is_one_of;

use super::nouns::NounPhrase;
use super::{Draft, Finder, Form, Part};
use crate::lexicon::Class;
use crate::tree::Tree;

/// After these verbs, *in*, *at* and *on* say where the subject is.
const VERBS_OF_PLACE: &str = "live grow stay play work sit stand sleep swim arrive wait hide occur \
    happen form nest meet walk land survive";
/// The most tokens on either side of *and*.
const LONGEST_SIDE: usize = 5;

impl Finder<'_> {
    pub(super) fn add_joined(&mut self) {
        let (tree, mut found) = (self.tree, Vec::new());
        for clause in 0..tree.len() {
            let Some(subject) = own_or_shared_subject(tree, clause) else { continue };
            let own = self.phrases_of(subject).find(|noun| noun.tokens.len() <= LONGEST_SIDE);
            let is_name = tree[subject].penn == Penn::Nnp;
            let first = match own {
                Some(noun) if noun.is_doubtful || is_indefinite(tree, noun) && is_name => continue,
                Some(noun) => {
                    let text = self.text(noun.tokens.clone());
                    noun.article.map(Part::Added).into_iter().chain([text]).collect()
                }
                None if matches!(tree.key(subject), "he" | "she")
                    && !self.has_speech
                    && !(0..subject).any(|at| tree[at].may_be_person()) => {
                    Vec::from_iter(self.antecedents.meant_by(tree.key(subject)).map(Part::Text))
                }
                None => Vec::new(),
            };
            if self.is_denied(clause) {
                continue;
            }
            self.add_place(clause, &first, &mut found);
            if let Some(own) = own {
                self.add_description(clause, own, &first, &mut found);
            }
            let is_listed = own.is_some_and(|own| {
                own.is_narrowed && tree.child(subject, Relation::Conj).is_some()
                    || own.tokens.clone().any(|at| tree[at].penn == Penn::Cc)
            });
            let is_indefinite = own.is_some_and(|own| is_indefinite(tree, own));
            if !first.is_empty() && tree.key(subject) != "people" && !is_listed && !is_indefinite {
                self.add_pairs(clause, &first, is_name || own.is_none(), &mut found);
            }
        }
        self.found.extend(found);
    }

    /// *Lima, the capital of Peru*, from a clause that says so without reserve.
    fn add_description(
        &self,
        clause: usize,
        own: &NounPhrase,
        first: &[Part],
        to: &mut Vec<Draft>,
    ) {
        let tree = self.tree;
        let is_plain = |child: usize| {
            !matches!(
                tree[child].relation,
                Relation::Aux | Relation::Advmod | Relation::Obl | Relation::Advcl | Relation::Case
            )
        };
        let is_term = tree[own.head].upos == Upos::Propn
            || own.is_simple && own.article.is_none() && tree.key(own.tokens.start) != "the";
        if clause != tree.root
            || self.has_speech
            || !is_term
            || own.is_narrowed
            || tree[clause].upos != Upos::Noun
            || tree.child(clause, Relation::Cop).is_none()
            || !tree.children(clause).all(is_plain)
        {
            return;
        }
        for noun in self.phrases_of(clause).filter(|noun| !noun.is_described) {
            let has_article = matches!(tree.key(noun.tokens.start), "a" | "an" | "the");
            if has_article && noun.tokens.len() > 2 && !noun.is_narrowed {
                let parts = [first, &[Part::Added(",")]].concat();
                to.push(self.ending_in(Form::Described, parts, noun));
            }
        }
    }

    /// *Ana at the fair*, and *Life in a salt marsh*.
    fn add_place(&self, clause: usize, first: &[Part], to: &mut Vec<Draft>) {
        let tree = self.tree;
        if tree[clause].upos != Upos::Verb || tree.child(clause, Relation::Obj).is_some() {
            return;
        }
        let lemma = self.lemma(clause);
        let preposition = clause + 1;
        if !is_one_of(&lemma, VERBS_OF_PLACE)
            || !matches!(tree.key(preposition), "in" | "at" | "on")
        {
            return;
        }
        for noun in self.nouns.iter().filter(|noun| noun.tokens.start == preposition + 1) {
            let place = self.text(preposition..preposition + 1);
            if noun.is_described || tree[noun.head].is(Class::TIME | Class::SPAN | Class::EMPTY) {
                continue;
            }
            if !first.is_empty() {
                to.push(self.ending_in(
                    Form::Placed,
                    [first, std::slice::from_ref(&place)].concat(),
                    noun,
                ));
            }
            if lemma == "live" && tree.key(preposition) == "in" {
                let life = Part::Inflected(tree[clause].bytes.clone(), "life".into());
                to.push(self.ending_in(Form::Placed, vec![life, place], noun));
            }
        }
    }

    /// *Ana and the kite*: a subject, and what it acts on or deals with.
    fn add_pairs(&self, clause: usize, first: &[Part], is_named: bool, to: &mut Vec<Draft>) {
        let tree = self.tree;
        let is_partner = |&child: &usize| match tree[child].relation {
            Relation::Obj => true,
            Relation::Obl => matches!(tree.opener(child), "with" | "on" | "about" | "for"),
            _ => false,
        };
        let partners = tree.children(clause).filter(is_partner);
        for noun in partners.flat_map(|partner| self.phrases_of(partner)) {
            let is_plain = |at: usize| {
                !matches!(tree[at].penn, Penn::Cc | Penn::Comma | Penn::Cd) && tree.key(at) != "no"
            };
            if noun.tokens.len() > LONGEST_SIDE
                || !noun.tokens.clone().all(is_plain)
                || tree[noun.head].is(Class::TIME | Class::SPAN | Class::UNIT)
                || tree[noun.head].relation == Relation::Obl
                    && (noun.article.is_some()
                        || noun.tokens.len() == 1 && tree[noun.head].penn == Penn::Nn)
                || is_indefinite(tree, noun) && !is_named
            {
                continue;
            }
            let mut noun = noun.clone();
            if is_indefinite(tree, &noun) {
                (noun.article, noun.tokens.start) = (Some("the"), noun.tokens.start + 1);
            }
            if let Some(possessive) = noun.possessive(tree) {
                (noun.article, noun.tokens.start) = (None, possessive);
            }
            to.push(self.ending_in(Form::Pair, [first, &[Part::Added("and")]].concat(), &noun));
        }
    }

    pub(super) fn lemma(&self, token: usize) -> String {
        let tagged = self.prose.tagged();
        tagged.lemma(tagged.sentence_tokens(self.sentence).start + token).to_lowercase()
    }
}

/// The subject of a verb, or of the verb that it is joined to by *and*.
pub(super) fn own_or_shared_subject(tree: &Tree<'_>, clause: usize) -> Option<usize> {
    let shares = tree[clause].relation == Relation::Conj && tree[clause].upos == Upos::Verb;
    tree.subject(clause).or_else(|| tree.subject(tree[clause].head.filter(|_| shares)?))
}

fn is_indefinite(tree: &Tree<'_>, noun: &NounPhrase) -> bool {
    matches!(tree.key(noun.tokens.start), "a" | "an") && noun.tokens.len() > 1
}
