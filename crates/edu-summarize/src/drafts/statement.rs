//! One clause of a sentence, with its subject named: as a title itself, or after *How* or *Why*.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Relation, Upos, inflect};
use edu_text_core::support::is_one_of;

use super::headline::Register;
use super::joined::own_or_shared_subject;
use super::stretch::{is_closed, may_hold, stretches};
use super::{Draft, Finder, Form, Guide, Part};
use crate::faithful::{
    has_measure, is_event, is_instruction, is_limited, is_quoted, is_retracted, qualifies,
    reads_as_statement,
};
use crate::lexicon::Class;

/// The most tokens in a subject.
const LONGEST_SUBJECT: usize = 7;
/// The most tokens in a sentence that is a title as it stands.
const LONGEST_SENTENCE: usize = 10;
/// The words of a usual title that is a clause.
const CLAUSE_WORDS: f32 = 6.0;
/// A section with one of these words may tell why.
const REASONS: &str = "because reason reasons why therefore explains since cause causes result so";

/// A clause, from its verb to a place where it may stop.
struct Statement {
    clause: usize,
    subject: usize,
    opening: Vec<Part>,
    verb: usize,
    rest: Range<usize>,
}

impl Finder<'_> {
    /// For each clause, *How…* or *Why…* before as much of it as a title is likely to have.
    pub(super) fn add_explanations(&mut self, Guide { saliency, .. }: Guide<'_>) {
        let (tree, mut found) = (self.tree, Vec::new());
        let has_reason =
            (0..self.prose.words().len()).any(|at| is_one_of(self.prose.text(at), REASONS));
        for clause in (0..tree.len()).filter(|&it| !self.has_speech && self.is_real(it)) {
            let is_deed = tree[clause].upos == Upos::Verb && self.lemma(clause) != "have";
            for word in [("how", is_deed), ("why", has_reason)].iter().filter(|it| it.1) {
                let draft = |it: Statement| {
                    let parts = [vec![Part::Added(word.0)], it.opening, vec![self.text(it.rest)]];
                    Draft {
                        is_proposal: true,
                        ..self.headed(Form::Explanation, parts.concat(), clause)
                    }
                };
                found.extend(
                    self.likeliest(self.statements(clause, true).into_iter().map(draft), saliency),
                );
            }
        }
        self.found.extend(found);
    }

    /// The sentence's clauses that are true alone, as titles.
    pub(super) fn true_clauses(&self, register: Register) -> Vec<Draft> {
        let (tree, tagged) = (self.tree, self.prose.tagged());
        let is_stated = !self.has_speech
            && tree.key(tree.len() - 1) != "?"
            && !is_instruction(tree, 0..tree.len())
            && !qualifies(tree, 0..tree.len())
            && !is_retracted(tagged, self.sentence)
            && !is_quoted(tagged, self.sentence);
        let is_main = |&clause: &usize| {
            let joins = |at: usize| matches!(tree[at].relation, Relation::Conj | Relation::Root);
            let is_choice = tree
                .children(clause)
                .chain(
                    tree.child(clause, Relation::Conj).into_iter().flat_map(|it| tree.children(it)),
                )
                .any(|at| is_one_of(tree.key(at), "or nor either"));
            is_stated && tree.path_up(clause).all(joins) && !is_choice && !self.is_supposed(clause)
        };
        let statements =
            (0..tree.len()).filter(is_main).flat_map(|clause| self.statements(clause, false));
        let drafts = statements
            .filter(|it| self.has_own_subject(it) && self.is_true_alone(it))
            .filter_map(|statement| {
                let Statement { clause, opening, verb, rest, .. } = &statement;
                let plain = self.draft(
                    Form::Sentence,
                    [opening.clone(), vec![self.text(rest.clone())]].concat(),
                );
                let text = plain.render_title(self.prose).text + ".";
                let present = self.in_present(&statement).filter(|_| register != Register::Plain);
                let parts = present.map_or(plain.parts, |it| [opening.clone(), it].concat());
                reads_as_statement(&text, tree.key(*verb), tagged.tagger()).then(|| Draft {
                    is_proposal: true,
                    ..self.headed(Form::Sentence, parts, *clause)
                })
            });
        drafts.collect()
    }

    /// A short sentence as it stands, if it leans on no other.
    pub(super) fn short_sentence(&self) -> Option<Draft> {
        let (tree, tagged, last) = (self.tree, self.prose.tagged(), self.tree.len() - 1);
        let start = usize::from(is_one_of(tree.key(0), "but and yet so") && tree.key(1) != ",");
        let is_title = (3..=LONGEST_SENTENCE).contains(&last.saturating_sub(start))
            && is_one_of(tree.key(last), ". !")
            && !self.has_speech
            && !tree.is_command(tree.root)
            && !matches!(tree[start].upos, Upos::Adv | Upos::Sconj | Upos::Cconj)
            && tree[last - 1].upos != Upos::Aux
            && (start..last).all(|at| {
                may_hold(tree, at) && tree[at].penn != Penn::PrpPossessive || tree[at].is_speaker()
            })
            && !is_retracted(tagged, self.sentence);
        is_title.then(|| Draft {
            is_proposal: true,
            ..self.headed(Form::Sentence, vec![self.text(start..last)], tree.root)
        })
    }

    /// The draft whose words a title is likeliest to have.
    pub(super) fn likeliest(
        &self,
        drafts: impl Iterator<Item = Draft>,
        saliency: &[f32],
    ) -> Option<Draft> {
        let scored = drafts.map(|it| (it.expected_f1(self.prose, saliency, CLAUSE_WORDS), it));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, draft)| draft)
    }

    fn statements(&self, clause: usize, may_guess: bool) -> Vec<Statement> {
        let tree = self.tree;
        let (Some(verb), Some(subject)) =
            (tree.finite_verb(clause), own_or_shared_subject(tree, clause))
        else {
            return Vec::new();
        };
        let is_adverb = |&at: &usize| tree[at].upos == Upos::Adv && !tree[at].is(Class::CONNECTIVE);
        let start = (0..verb).rev().take_while(is_adverb).last().unwrap_or(verb);
        let is_plain = subject < verb
            && verb <= clause
            && tree[clause].relation != Relation::Acl
            && tree[subject].relation == Relation::Nsubj
            && !tree[clause].is(Class::SPEECH)
            && !(tree.key(verb).contains(['\'', '’']));
        let Some(opening) = self.subject_phrase(subject, may_guess).filter(|_| is_plain) else {
            return Vec::new();
        };
        let says_something = |rest: &Range<usize>| {
            rest.end > clause + 1 || tree[clause].is(Class::COMPLETE) || verb < clause
        };
        let statement = |rest| Statement { clause, subject, opening: opening.clone(), verb, rest };
        stretches(tree, start, clause).filter(says_something).map(statement).collect()
    }

    /// A subject as a title has it: whole, or with a name for its pronoun.
    pub(super) fn subject_phrase(&self, subject: usize, may_guess: bool) -> Option<Vec<Part>> {
        let (tree, key) = (self.tree, self.tree.key(subject));
        if tree[subject].is_speaker() {
            return (!self.has_speech && tree[subject].subtree.len() == 1)
                .then(|| vec![self.text(subject..subject + 1)]);
        } else if tree[subject].is_pronoun() {
            let agrees = |&at: &usize| match key {
                "he" | "she" => tree[at].may_be_person() && tree[at].relation != Relation::Compound,
                "they" => {
                    matches!(tree[at].penn, Penn::Nns | Penn::Nnps) || tree[at].penn == Penn::Cc
                }
                _ => tree[at].penn == Penn::Nn && tree[at].relation != Relation::Compound,
            };
            let verb = tree.finite_verb(tree[subject].head?)?;
            return match Vec::from_iter((0..subject).filter(agrees))[..] {
                _ if self.has_speech || self.is_dummy(subject, verb) => None,
                [] if may_guess => Some(vec![Part::Text(self.antecedents.guess(key)?)]),
                [] => {
                    let name = self.antecedents.meant_by(key)?;
                    let last =
                        self.prose.tagged().document().text()[name.clone()].rsplit(' ').next()?;
                    let is_named = last.starts_with(char::is_uppercase) || key == "they";
                    is_named.then(|| vec![Part::Text(name)])
                }
                [first, ..] if may_guess && tree[first].relation == Relation::Nsubj => {
                    self.subject_phrase(first, false)
                }
                _ => None,
            };
        }
        let own = tree[subject].subtree.clone();
        let end =
            own.clone().find(|&at| at > subject && !tree[at].is_word() && !tree.is_joined(at + 1));
        let tokens = own.start..end.unwrap_or(own.end);
        let is_known = is_one_of(tree.key(tokens.start), "this these that those")
            && tokens.start < subject
            && !tree[subject].is(Class::EMPTY | Class::TIME | Class::SPAN | Class::PERSON);
        let rest = tokens.start + usize::from(is_known)..tokens.end;
        let is_anyone = is_one_of(key, "everyone everybody nobody everything");
        let is_whole = (tree[subject].is_noun() || is_anyone)
            && tokens.len() <= LONGEST_SUBJECT
            && !tree
                .children(subject)
                .any(|at| at >= tokens.end && tree[at].relation == Relation::Conj)
            && (is_anyone
                || tree[tokens.end - 1].is_noun()
                || tree[tokens.end - 1].upos == Upos::Verb)
            && !matches!(tree[rest.start].upos, Upos::Adp | Upos::Cconj | Upos::Adv)
            && !tree[rest.start].is_pronoun()
            && !rest.clone().any(|at| tree[at].is(Class::TIME))
            && !rest.clone().any(|at| is_one_of(tree.key(at), "other others both latter next"))
            && rest.clone().all(|at| may_hold(tree, at));
        let article = is_known.then_some(Part::Added("the"));
        is_whole.then(|| article.into_iter().chain([self.text(rest)]).collect())
    }

    /// Whether the order of the words bears out the parse's subject: it stands just before the
    /// verb, or is the sentence's only subject so far.
    fn has_own_subject(&self, Statement { clause, subject, verb, rest, .. }: &Statement) -> bool {
        let (tree, own) = (self.tree, self.tree[*subject].subtree.clone());
        let opens = own.start == 0
            || tree.key(own.start - 1) == ","
            || own.start > 1
                && tree[own.start - 1].penn == Penn::Cc
                && tree.key(own.start - 2) == ",";
        let is_rival = |at: usize| {
            matches!(tree[at].relation, Relation::Nsubj | Relation::Acl)
                || matches!(tree[at].penn, Penn::Wdt | Penn::Wp | Penn::Wrb)
                || tree[at].upos == Upos::Sconj
                || tree[at].is(Class::NEGATOR)
        };
        let is_shared = tree[*subject].head != Some(*clause)
            && rest.start > 0
            && tree[rest.start - 1].penn == Penn::Cc
            && tree[tree.root].penn == tree[*verb].penn
            && own.end <= tree.root
            && !(own.end..rest.start).any(is_rival);
        opens && (own.end == rest.start || is_shared) && !tree[own.start].is(Class::FREQUENCY)
    }

    /// An event is still true with fewer details. Anything else needs all of its clause, and no
    /// opening phrase or later clause that says when or where it holds.
    fn is_true_alone(&self, Statement { clause, subject, verb, rest, .. }: &Statement) -> bool {
        let tree = self.tree;
        let first = tree.subject(tree.root).map_or(0, |it| tree[it].subtree.start);
        let own = tree[*subject].subtree.clone();
        let limits = |at: usize| {
            !own.contains(&at)
                && !rest.contains(&at)
                && (tree[at].is(Class::OCCASION | Class::CONDITION | Class::NEGATOR | Class::HEDGE)
                    || tree[at].penn == Penn::Md
                    || at < own.start
                        && (at < first || tree.key(own.start - 1) == ",")
                        && matches!(tree[at].upos, Upos::Adp | Upos::Sconj | Upos::Verb))
        };
        let is_entire = is_closed(tree, rest.end) && !(0..tree.len()).any(limits);
        let next = rest.end;
        let only_sets = is_one_of(tree.key(next), "when while after during because")
            || is_one_of(tree.key(next), "in at on for")
                && (next..tree.len())
                    .take(4)
                    .any(|at| tree[at].is(Class::TIME) || tree[at].is_year());
        let is_plain_event = is_event(tree, *verb)
            && (only_sets || is_closed(tree, next))
            && !is_limited(tree, own.clone())
            && !(0..own.start)
                .any(|at| is_one_of(tree.key(at), "not never neither hardly usually sometimes"))
            && !has_measure(tree, rest.clone());
        let ends_well = next + 1 == tree.len() || tree[next - 1].is_noun() && next > clause + 1;
        ends_well && (is_entire || is_plain_event)
    }

    /// The rest of a clause with its one past-tense verb in the present.
    fn in_present(
        &self,
        Statement { clause, subject, verb, rest, .. }: &Statement,
    ) -> Option<Vec<Part>> {
        let (tree, lemma) = (self.tree, self.lemma(*verb));
        let is_dated = |at: usize| {
            tree[at].is_year()
                || tree[at].is(Class::TIME)
                || at != *verb && matches!(tree[at].penn, Penn::Vbd | Penn::Md)
                || is_one_of(tree.key(at), "ago once never always")
        };
        let is_simple =
            clause == verb && tree[*verb].penn == Penn::Vbd && !is_one_of(&lemma, "be have use");
        let is_one = matches!(tree[*subject].penn, Penn::Nn | Penn::Nnp)
            || is_one_of(tree.key(*subject), "he she it");
        let is_counted = tree[*subject].is(Class::QUANTIFIER | Class::QUANTITY | Class::EMPTY);
        if !is_simple
            || is_counted
            || rest.clone().any(is_dated)
            || (0..tree.len()).any(|at| tree[at].is_year())
        {
            return None;
        }
        let is_one = is_one
            && tree.child(*subject, Relation::Conj).is_none()
            && tree.key(*subject) != "police";
        let present = if is_one { inflect(&lemma, Penn::Vbz)? } else { lemma };
        let around = [rest.start..*verb, verb + 1..rest.end]
            .map(|it| (!it.is_empty()).then(|| self.text(it)));
        let [before, after] = around;
        Some(
            before
                .into_iter()
                .chain([Part::Inflected(tree[*verb].bytes.clone(), present)])
                .chain(after)
                .collect(),
        )
    }
}
