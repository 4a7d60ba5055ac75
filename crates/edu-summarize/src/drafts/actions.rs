//! What someone does, as *Baking bread* or *How to bake bread*.

use edu_text_core::Vocabulary;
use edu_text_core::grammar::{Penn, Relation, Upos, inflect};
use edu_text_core::support::english::Pronoun;
use edu_text_core::support::is_one_of;

use super::joined::own_or_shared_subject;
use super::{Finder, Form, Part};
use crate::lexicon::Class;

/// Verbs that name no activity.
const STATES: &str = "be have do know want need like love hate seem include mean contain see hear \
    let call become own cost weigh involve require remain consist belong depend regard concern \
    follow accord base thank look come mind notice remember forget";

impl Finder<'_> {
    pub(super) fn add_actions(&mut self) {
        let (tree, mut found) = (self.tree, Vec::new());
        for verb in (0..tree.len()).filter(|&verb| self.is_action(verb)) {
            let lemma = self.lemma(verb);
            if is_one_of(&lemma, STATES) {
                continue;
            }
            let is_word = |it: &String| Vocabulary::english().get(it).is_some();
            let Some(gerund) = inflect(&lemma, Penn::Vbg).filter(is_word) else { continue };
            let mut openings =
                vec![(Form::Action, vec![Part::Inflected(tree[verb].bytes.clone(), gerund)])];
            // "To make bread, mix…" goes on to say how.
            if verb == 1 && tree.key(0) == "to" && tree[verb].relation == Relation::Advcl {
                openings.push((Form::Explanation, vec![Part::Added("how"), self.text(0..2)]));
            }
            for (form, opening) in openings {
                self.complete(verb, verb + 1, opening, &mut |parts, noun| {
                    found.push(self.ending_in(form, parts, noun));
                });
            }
        }
        self.found.extend(found);
    }

    /// Whether a token is an active verb with a person for its subject, or with none.
    fn is_action(&self, verb: usize) -> bool {
        use Relation::*;
        let (tree, node) = (self.tree, &self.tree[verb]);
        if node.upos != Upos::Verb
            || node.penn == Penn::Vbn
            || node.is(Class::SPEECH | Class::ATTITUDE | Class::URGING)
                && self.lemma(verb) != "find"
            || !tree.opens_word(verb)
            || verb > 0 && tree[verb - 1].is_quotation_mark()
        {
            return false;
        }
        let is_personal = match own_or_shared_subject(tree, verb) {
            Some(subject) => {
                Pronoun::subject(tree.key(subject)).is_some_and(|it| it != Pronoun::It)
                    || tree.key(subject) == "people"
                    || tree[subject].penn == Penn::Nnp && node.penn == Penn::Vbd
            }
            None => {
                matches!(node.penn, Penn::Vb | Penn::Vbg) && !matches!(node.relation, Amod | Case)
            }
        };
        is_personal
            && !tree
                .children(verb)
                .any(|child| matches!(tree[child].relation, Xcomp | Ccomp | Iobj))
            && self.is_real(verb)
    }

    /// Follows a verb's object and phrases from `next` on, and calls `each` wherever it may stop.
    fn complete(
        &self,
        verb: usize,
        next: usize,
        mut parts: Vec<Part>,
        each: &mut dyn FnMut(Vec<Part>, &super::NounPhrase),
    ) {
        let tree = self.tree;
        let links = (next..tree.len()).take_while(|&at| tree[at].upos == Upos::Adp).count();
        if links > 2
            || links == 2 && tree[next].penn != Penn::Rp && tree.key(next + 1) != "of"
            || parts.len() > 4
        {
            return;
        }
        let start = next + links;
        parts.extend((links > 0).then(|| self.text(next..start)));
        let follows = |noun: &&super::NounPhrase| {
            tree[noun.head].head == Some(verb)
                && matches!(tree[noun.head].relation, Relation::Obj | Relation::Obl)
                && noun.tokens.start == start + usize::from(noun.article.is_some())
                && !noun.is_described
                && noun.possessive(tree).is_none()
                && (next == verb + 1 || noun.article.is_none())
                // The "rest" of "stay at home and rest" is no noun.
                && (tree.key(noun.tokens.end.wrapping_sub(2)), tree[noun.tokens.end - 1].penn) != ("and", Penn::Nn)
                && !tree[noun.head].is(Class::TIME | Class::SPAN)
        };
        for noun in self.nouns.iter().filter(follows) {
            // "Putting the seeds" is nothing without its "in a pot".
            let goes_on = tree.nodes.get(noun.tokens.end).is_some_and(|after| {
                matches!(after.upos, Upos::Adp | Upos::Adj | Upos::Adv | Upos::Verb | Upos::Det)
                    && !matches!(&*after.key, "after" | "before" | "during" | "when" | "so")
                    || after.upos == Upos::Aux && tree[verb].relation != Relation::Csubj
            });
            let is_place = (matches!(tree.key(noun.tokens.end), "at" | "in")
                || matches!(tree.key(noun.tokens.end), "on" | "for" | "with")
                    && matches!(tree.key(noun.tokens.start), "a" | "an")
                    && noun.tokens.len() > 2)
                && tree[noun.head].relation == Relation::Obj
                && !tree[verb].is(Class::PLACING);
            if !goes_on || is_place {
                each(parts.clone(), noun);
            }
            if goes_on {
                let mut longer = parts.clone();
                longer.extend(noun.article.map(Part::Added));
                longer.push(self.text(noun.tokens.clone()));
                self.complete(verb, noun.tokens.end, longer, each);
            }
        }
    }
}
