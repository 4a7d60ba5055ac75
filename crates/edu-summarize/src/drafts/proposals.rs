//! Phrases that are often a section's best title, and sometimes none at all. They are offered only
//! where the judge will read them.

use edu_text_core::Vocabulary;
use edu_text_core::grammar::{Penn, Relation, Upos, inflect};
use edu_text_core::support::is_one_of;

use super::joined::own_or_shared_subject;
use super::stretch::stretches;
use super::{Draft, Finder, Form, NounPhrase, Part};
use crate::lexicon::Class;

/// Prepositions that tie a thing to its place, purpose or means.
const LINKS: &str = "in on at for with from under along behind inside near across over";

impl Finder<'_> {
    pub(super) fn add_proposals(&mut self) {
        let mut found = Vec::new();
        for token in (0..self.tree.len()).filter(|&at| self.tree.opens_word(at)) {
            self.add_asked(token, &mut found);
            if self.is_real(token) {
                self.add_doing(token, &mut found);
                self.add_state(token, &mut found);
                self.add_linked(token, &mut found);
            }
        }
        self.found.extend(found.into_iter().map(|it| Draft { is_proposal: true, ..it }));
    }

    /// Whether the sentence gives a token's clause as so, and not as denied, asked or only possible.
    pub(super) fn is_real(&self, token: usize) -> bool {
        let tree = self.tree;
        let is_unreal =
            |at: usize| is_one_of(tree.key(at), "would 'd could may might if unless whether");
        tree.key(tree.len() - 1) != "?"
            && !self.is_denied(token)
            && !self.is_supposed(token)
            && !self.is_foretold(token)
            && !(0..token).rfind(|&at| tree[at].penn == Penn::Md).is_some_and(is_unreal)
            && !tree.path_up(token).any(|above| tree.children(above).any(is_unreal))
    }

    pub(super) fn headed(&self, form: Form, parts: Vec<Part>, head: usize) -> Draft {
        let relation = Some(self.tree[head].relation);
        Draft { head: self.word_at(head), relation, ..self.draft(form, parts) }
    }

    /// *Waiting for the rain to stop*, from any active verb.
    fn add_doing(&self, verb: usize, to: &mut Vec<Draft>) {
        let (tree, lemma) = (self.tree, self.lemma(verb));
        let is_perfect = || {
            tree.children(verb)
                .filter(|&it| tree[it].relation == Relation::Aux)
                .last()
                .is_some_and(|aux| is_one_of(tree.key(aux), "has have had 've"))
        };
        let is_active = tree[verb].penn != Penn::Vbn
            || is_perfect()
            || tree.child(verb, Relation::Obj).is_some()
                && tree.child(verb, Relation::Aux).is_none();
        if tree[verb].upos != Upos::Verb
            || !is_active
            || matches!(tree[verb].relation, Relation::Amod | Relation::Case | Relation::Compound)
            || is_one_of(&lemma, "be have do say seem include mean contain consist accord involve")
        {
            return;
        }
        let is_word = |it: &String| Vocabulary::english().get(it).is_some();
        let Some(gerund) = inflect(&lemma, Penn::Vbg).filter(is_word) else { return };
        let has_noun =
            |it: &std::ops::Range<usize>| it.clone().skip(1).any(|at| tree[at].upos.is_content());
        // "Forming when it cools" and "Washing herself" need the subject that they have lost.
        let needs_subject = |at: usize| {
            tree[at].penn == Penn::Prp && tree[at].is_pronoun()
                || is_one_of(tree.key(at), "when if its itself himself herself themselves")
        };
        let whole = stretches(tree, verb, verb).filter(has_noun);
        for tokens in whole.filter(|it| !it.clone().any(needs_subject)) {
            let opening = Part::Inflected(tree[verb].bytes.clone(), gerund.clone());
            to.push(self.headed(
                Form::Action,
                vec![opening, self.text(verb + 1..tokens.end)],
                verb,
            ));
        }
    }

    /// *Lost in the snow* and *The useless map*, from what a clause says of its subject.
    fn add_state(&self, head: usize, to: &mut Vec<Draft>) {
        let tree = self.tree;
        let is_described =
            tree[head].upos == Upos::Adj && tree.child(head, Relation::Cop).is_some();
        let is_passive = tree[head].penn == Penn::Vbn
            && tree[head].relation != Relation::Amod
            && tree.child(head, Relation::Obj).is_none()
            && !is_one_of(tree.key(head), "called known named been used said");
        let is_modified = head > 0 && tree[head - 1].is(Class::HEDGE | Class::NEGATOR);
        if !is_described && !is_passive || is_modified {
            return;
        }
        let start = head - usize::from(head > 0 && tree.key(head - 1) == "too");
        let has_noun = |it: &std::ops::Range<usize>| it.clone().any(|at| tree[at].is_noun());
        let stated = stretches(tree, start, head).filter(has_noun).take(2);
        to.extend(stated.map(|it| self.headed(Form::State, vec![self.text(it)], head)));

        let is_plain = is_described
            && start == head
            && tree[head].penn == Penn::Jj
            && super::stretch::is_closed(tree, head + 1);
        let subject = tree.subject(head).filter(|&it| is_plain && tree[it].upos == Upos::Noun);
        if let Some(noun) = subject.filter(|&it| it == 0 || tree[it].subtree == (it - 1..it + 1))
            && !tree[noun.saturating_sub(1)].is(Class::QUANTIFIER | Class::NEGATOR)
        {
            let article = (tree[noun].penn == Penn::Nn && noun > 0).then_some(Part::Added("the"));
            let words = [head, noun].map(|at| self.text(at..at + 1));
            to.push(self.headed(Form::State, article.into_iter().chain(words).collect(), noun));
        }
    }

    /// *When the last shop closed* and *What bees eat*, as the text has them.
    fn add_asked(&self, start: usize, to: &mut Vec<Draft>) {
        let tree = self.tree;
        let is_asked = is_one_of(tree.key(start), "how why what whether")
            || is_one_of(tree.key(start), "when where")
                && (start == 0 || !tree[start - 1].is_noun() && tree.key(start - 1) != ",");
        let verb = (start + 1..tree.len()).find(|&at| {
            tree[at].penn.is_finite() || tree[at].penn == Penn::Vb && tree[at - 1].penn == Penn::To
        });
        let Some(verb) = verb.filter(|_| is_asked && tree.key(tree.len() - 1) != "?") else {
            return;
        };
        let head = tree.clause_of(verb).max(verb);
        let has_noun = |it: &std::ops::Range<usize>| it.clone().any(|at| tree[at].is_noun());
        let whole = stretches(tree, start, head).filter(has_noun).last();
        to.extend(whole.map(|it| self.headed(Form::Explanation, vec![self.text(it)], head)));
    }

    /// *The crack in the wall*: a thing, and a phrase of its own or of its verb. Also *Ana's big day*.
    fn add_linked(&self, noun: usize, to: &mut Vec<Draft>) {
        let tree = self.tree;
        let is_sound = |it: &&NounPhrase| it.is_simple && !it.is_doubtful;
        let Some(own) = self.phrases_of(noun).find(is_sound) else { return };
        let article = || own.article.map(Part::Added).into_iter();
        for tokens in stretches(tree, own.tokens.start, noun).filter(|it| it.end > own.tokens.end) {
            if !tokens.clone().any(|at| tree[at].penn.is_finite()) {
                to.push(self.headed(
                    Form::Noun,
                    article().chain([self.text(tokens)]).collect(),
                    noun,
                ));
            }
        }
        let Some(verb) = tree[noun].head.filter(|&it| tree[it].upos == Upos::Verb) else { return };
        let is_place = |&at: &usize| {
            at > verb && tree[at].relation == Relation::Obl && is_one_of(tree.opener(at), LINKS)
        };
        let takes_part = matches!(tree[noun].relation, Relation::Nsubj | Relation::Obj);
        if takes_part && !tree[noun].is(Class::EMPTY) && self.is_real(verb) {
            for place in tree
                .children(verb)
                .filter(is_place)
                .filter(|&at| !tree[at].is(Class::TIME | Class::SPAN))
            {
                let tokens = stretches(tree, tree[place].subtree.start, place).next();
                let parts = tokens.map(|it| [self.text(own.tokens.clone()), self.text(it)]);
                to.extend(
                    parts.map(|it| self.headed(Form::Placed, article().chain(it).collect(), noun)),
                );
            }
        }
        let first =
            own.tokens.start + usize::from(is_one_of(tree.key(own.tokens.start), "a an the"));
        let is_possessed = tree[noun].upos == Upos::Noun
            && tree[noun].relation != Relation::Nsubj
            && first < noun
            && tree[first].penn == Penn::Jj;
        if let Some(owner) = self.named_subject(verb).filter(|_| is_possessed) {
            let parts = vec![owner, Part::Added("'s"), self.text(first..own.tokens.end)];
            to.push(self.headed(Form::Owned, parts, noun));
        }
    }

    /// The name of the one who does what a verb says.
    fn named_subject(&self, verb: usize) -> Option<Part> {
        let subject = own_or_shared_subject(self.tree, verb)?;
        let is_named =
            self.tree[subject].penn == Penn::Nnp || is_one_of(self.tree.key(subject), "he she");
        self.subject_phrase(subject, false).filter(|it| is_named && it.len() == 1)?.pop()
    }
}
