//! Follows people and subjects from sentence to sentence, so that a title can name what a pronoun
//! means. Where two things could be meant, it names neither.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Relation, Upos};
use edu_text_core::support::english::{FEMALE, MALE};
use edu_text_core::support::is_one_of;

use crate::faithful::MainClause;
use crate::lexicon::Class;
use crate::tree::Tree;

/// The most tokens in a subject that may stand in for a pronoun.
const LONGEST: usize = 5;

/// What the sentences so far have spoken of.
#[derive(Clone, Default)]
pub(super) struct Antecedents {
    people: Vec<Person>,
    /// The last sentence's subject, if *it* or *they* can mean nothing else, with that pronoun.
    thing: Option<(Range<usize>, &'static str)>,
    /// The last subject that was no pronoun, with the pronoun for it if it is no person, while
    /// each sentence since has had a pronoun for its subject.
    topic: Option<(Range<usize>, &'static str)>,
    /// Whether that subject was a noun of no known person, which may yet be a character.
    has_stranger: bool,
}

#[derive(Clone)]
struct Person {
    keys: Vec<String>,
    /// The bytes that name them, once they have been a subject.
    name: Option<Range<usize>>,
    /// *He* or *she*, once that is known.
    pronoun: Option<&'static str>,
    /// Whether the last sentence spoke of them, and had them for its subject.
    is_recent: bool,
    is_topic: bool,
}

impl Person {
    fn may_be(&self, pronoun: &str) -> bool {
        self.pronoun.is_none_or(|own| own == pronoun)
    }
}

impl Antecedents {
    /// The bytes of the phrase that *he*, *she*, *it* or *they* would mean in the next sentence.
    pub fn meant_by(&self, pronoun: &str) -> Option<Range<usize>> {
        match pronoun {
            "he" | "she" => self.people[self.person(pronoun)?].name.clone(),
            _ => self.thing.clone().filter(|it| it.1 == pronoun).map(|it| it.0),
        }
    }

    /// What a pronoun most likely means, which may be wrong.
    pub fn guess(&self, pronoun: &str) -> Option<Range<usize>> {
        let is_person = matches!(pronoun, "he" | "she");
        let topic = self.topic.clone().filter(|it| it.1 == if is_person { "" } else { pronoun });
        self.meant_by(pronoun).or(topic.map(|it| it.0))
    }

    /// Whether a pronoun could mean anyone but the person with this word in their name.
    pub fn has_other(&self, pronoun: &str, key: &str) -> bool {
        let fits = |it: &&Person| it.may_be(pronoun);
        self.people.iter().filter(fits).any(|it| !it.keys.iter().any(|own| own == key))
    }

    fn person(&self, pronoun: &str) -> Option<usize> {
        let fits = |&at: &usize| self.people[at].may_be(pronoun);
        let all = Vec::from_iter((0..self.people.len()).filter(fits));
        let recent = Vec::from_iter(all.iter().copied().filter(|&at| self.people[at].is_recent));
        let is_known = |at: usize| self.people[at].pronoun.is_some();
        match (&all[..], &recent[..]) {
            (&[only], _) => (is_known(only) || !self.has_stranger).then_some(only),
            (_, &[last]) if self.people[last].is_topic => {
                (is_known(last) || !all.iter().any(|&at| is_known(at))).then_some(last)
            }
            _ => None,
        }
    }

    /// Takes in a sentence. `has_speech` says that its pronouns may be a speaker's.
    pub fn read(&mut self, tree: &Tree<'_>, has_speech: bool) {
        let clause = MainClause::find(tree, 0).filter(|_| !has_speech);
        let subject = clause.as_ref().map_or(0..0, |clause| clause.subject(tree));
        let is_plain = |at: usize| {
            matches!(tree[at].upos, Upos::Noun | Upos::Propn | Upos::Adj)
                && !tree[at].is(Class::POINTER | Class::QUANTIFIER | Class::NEGATOR | Class::EMPTY)
                || matches!(tree.key(at), "the" | "a" | "an" | "my" | "our" | "your" | "and")
        };
        let name = ((1..=LONGEST).contains(&subject.len())
            && subject.clone().all(is_plain)
            && tree[subject.end - 1].is_noun())
        .then(|| tree[subject.start].bytes.start..tree[subject.end - 1].bytes.end);
        let is_joint = subject.clone().any(|at| tree.key(at) == "and");

        let meant = ["he", "she"].map(|pronoun| (pronoun, self.person(pronoun)));
        self.people.iter_mut().for_each(|it| (it.is_recent, it.is_topic) = (false, false));
        for at in 0..tree.len() {
            let is_topic = at + 1 == subject.end && !is_joint;
            let own = meant.iter().find(|it| tree[at].subject_pronoun() == Some(it.0));
            let found = match own {
                // In "Ana saw him", *he* is someone else.
                Some(&(pronoun, Some(known)))
                    if at < subject.end
                        || self.people[known].is_topic && tree[at].penn != Penn::Prp =>
                {
                    self.people[known].pronoun = Some(pronoun);
                    known
                }
                Some(&(pronoun, _)) => {
                    let fits = |it: &Person| it.may_be(pronoun);
                    let is_object =
                        tree[at].penn == Penn::Prp && tree[at].relation != Relation::Nsubj;
                    if self.people.iter().any(|it| fits(it) && !(is_object && it.is_topic)) {
                        let others = self.people.iter_mut().filter(|it| fits(it));
                        others.filter(|_| is_object || is_topic).for_each(|it| it.is_recent = true);
                        continue;
                    }
                    self.add(Vec::new(), Some(pronoun))
                }
                None if is_person(tree, at) || is_newcomer(tree, at) => self.mention(tree, at),
                None => continue,
            };
            let person = &mut self.people[found];
            (person.is_recent, person.is_topic) = (true, person.is_topic || is_topic);
            if is_topic && name.is_some() {
                person.name.clone_from(&name);
            }
        }

        let head = subject.clone().last().filter(|&head| tree[head].penn == Penn::Nn);
        self.has_stranger = head.is_some_and(|head| !is_person(tree, head));
        if subject.clone().last().is_some_and(|head| !tree[head].is_pronoun()) {
            let pronoun = match tree[subject.end - 1].penn {
                _ if is_joint => "they",
                Penn::Nns | Penn::Nnps => "they",
                _ if is_person(tree, subject.end - 1) => "",
                _ => "it",
            };
            self.topic = name.clone().map(|name| (name, pronoun));
        }
        let last =
            self.thing.take().filter(|it| subject.len() == 1 && tree.key(subject.start) == it.1);
        self.thing = clause.and_then(|clause| {
            let is_defined = tree[clause.verb].relation == Relation::Cop
                && tree[tree.clause_of(clause.verb)].is_noun();
            let pronoun = match tree[subject.end - 1].penn {
                _ if is_joint => "they",
                Penn::Nns | Penn::Nnps => "they",
                _ if is_person(tree, subject.end - 1) && !is_defined => "",
                _ if is_defined || tree[clause.verb].penn != Penn::Vbd => "it",
                _ => "",
            };
            last.or(name.map(|name| (name, pronoun))).filter(|it| !has_rival(tree, &clause, it.1))
        });
    }

    /// The person whom a noun names, who is new unless a word of the name is known.
    fn mention(&mut self, tree: &Tree<'_>, noun: usize) -> usize {
        let own = (0..=noun).rev().take_while(|&at| at == noun || tree[at].upos == Upos::Propn);
        let keys = Vec::from_iter(own.map(|at| tree.key(at).to_owned()));
        let has = |list: &str| keys.iter().any(|key| is_one_of(key, list));
        let pronoun = has(MALE).then_some("he").or(has(FEMALE).then_some("she"));
        let is_same = |it: &Person| {
            it.keys.contains(&keys[0]) && (pronoun.is_none() || it.pronoun == pronoun)
        };
        self.people.iter().position(is_same).unwrap_or_else(|| self.add(keys, pronoun))
    }

    fn add(&mut self, keys: Vec<String>, pronoun: Option<&'static str>) -> usize {
        self.people.push(Person { keys, name: None, pronoun, is_recent: false, is_topic: false });
        self.people.len() - 1
    }
}

/// Whether a token ends a phrase that *he* or *she* could mean.
fn is_person(tree: &Tree<'_>, token: usize) -> bool {
    let node = &tree[token];
    let is_last = tree.nodes.get(token + 1).is_none_or(|next| !next.is_noun());
    let is_place = matches!(tree.opener(token), "in" | "at" | "near" | "across" | "into" | "on");
    let is_name = node.penn == Penn::Nnp && !is_place && !node.class.contains(Class::TIME);
    is_last && (is_name || node.penn == Penn::Nn && node.may_be_person())
}

/// "A giraffe came": any such subject could be a character.
fn is_newcomer(tree: &Tree<'_>, token: usize) -> bool {
    let is_indefinite = |child: usize| matches!(tree.key(child), "a" | "an");
    tree[token].relation == Relation::Nsubj && tree.children(token).any(is_indefinite)
}

/// Whether a later noun of a sentence could be what a pronoun means. One that says what the
/// subject is, or where, could not.
fn has_rival(tree: &Tree<'_>, clause: &MainClause, pronoun: &str) -> bool {
    (clause.verb..clause.end).any(|at| {
        let is_place = matches!(tree.opener(at), "in" | "on" | "at" | "near" | "across" | "of");
        let agrees = match pronoun {
            "they" => matches!(tree[at].penn, Penn::Nns | Penn::Nnps) || is_person(tree, at),
            _ => matches!(tree[at].penn, Penn::Nn | Penn::Nnp),
        };
        agrees
            && at != tree.clause_of(clause.verb)
            && !is_place
            && !matches!(tree[at].relation, Relation::Compound | Relation::Flat)
            && !tree[at].class.intersects(Class::TIME | Class::SPAN | Class::UNIT)
    })
}
