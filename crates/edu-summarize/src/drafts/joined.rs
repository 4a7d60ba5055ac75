//! Two noun phrases that a clause relates.

use edu_text_core::grammar::{Penn, Relation, Upos};
use edu_text_core::support::is_one_of;

use super::nouns::NounPhrase;
use super::{Draft, Finder, Form, Part};
use crate::lexicon::Class;
use crate::tagged_prose::TaggedProse;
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
                    && !(0..subject).any(|at| tree[at].may_be_person()) =>
                {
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
            let is_indefinite = own.is_some_and(|own| {
                is_indefinite(tree, own)
                    || own.possessive(tree).is_some()
                    || tree[own.tokens.start].is(Class::NEGATOR | Class::QUANTIFIER)
                    || tree[own.head].is(Class::EMPTY)
            });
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
            || own.tokens.start > 0
            || tree[own.head].is(Class::POINTER)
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
        let arrives = matches!(&*lemma, "go" | "come")
            && tree.key(preposition) == "to"
            && tree.key(preposition + 1) == "the"
            && tree[clause].penn == Penn::Vbd;
        let stays = is_one_of(&lemma, VERBS_OF_PLACE)
            && tree[clause].text == tree.key(clause)
            && matches!(tree.key(preposition), "in" | "at" | "on");
        if !arrives && !stays {
            return;
        }
        for noun in self.nouns.iter().filter(|noun| noun.tokens.start == preposition + 1) {
            let place = self.text(preposition..preposition + 1);
            if noun.is_described
                || noun.is_narrowed && noun.tokens.len() == 1
                || tree[noun.head].is(Class::TIME | Class::SPAN | Class::EMPTY)
            {
                continue;
            }
            if arrives {
                to.extend(noun.is_simple.then(|| {
                    self.ending_in(Form::Placed, vec![Part::Added("a trip"), place], noun)
                }));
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
            Relation::Obl => {
                child > clause && matches!(tree.opener(child), "with" | "on" | "about" | "for")
            }
            _ => false,
        };
        let is_linking = is_one_of(
            &self.lemma(clause),
            "resemble consider become remain call name mean concern represent",
        );
        if is_linking
            || !is_named && self.lemma(clause) == "have"
            || tree.child(clause, Relation::Cop).is_some()
            || self.has_speech && Some(clause) < tree.subject(clause)
        {
            return;
        }
        let partners = tree.children(clause).filter(is_partner);
        for noun in partners.flat_map(|partner| self.phrases_of(partner)) {
            let is_plain = |at: usize| {
                !matches!(tree[at].penn, Penn::Cc | Penn::Comma | Penn::Cd | Penn::Prp)
                    && !tree[at].is(Class::NEGATOR | Class::QUANTIFIER)
                    && tree[at].upos != Upos::Adv
            };
            if noun.tokens.len() > LONGEST_SIDE
                || !noun.tokens.clone().all(is_plain)
                || tree[noun.head].is(Class::TIME | Class::SPAN | Class::UNIT)
                || tree[noun.head].relation == Relation::Obl && noun.article.is_some() && !is_named
                // The object of "takes place" or "with great care" is no thing.
                || tree[noun.head].penn == Penn::Nn && noun.article.is_none() && !matches!(tree[noun.tokens.start].penn, Penn::Dt | Penn::PrpPossessive) && (is_named || noun.tokens.len() == 1)
                || !noun.is_simple && tree.key(noun.head + 1) != "of"
                || noun.is_doubtful
                || noun.is_narrowed && !is_named
                || is_indefinite(tree, noun) && !is_named
            {
                continue;
            }
            let mut noun = noun.clone();
            if is_indefinite(tree, &noun) {
                (noun.article, noun.tokens.start) = (Some("the"), noun.tokens.start + 1);
            }
            if let Some(possessive) = noun.possessive(tree) {
                let (subject, pronoun) =
                    (own_or_shared_subject(tree, clause), tree[possessive].subject_pronoun());
                let is_other = subject.zip(pronoun).is_some_and(|(subject, pronoun)| {
                    !tree[subject].is_pronoun()
                        && self.antecedents.has_other(pronoun, tree.key(subject))
                });
                if is_other
                    || (0..possessive).any(|at| tree[at].penn == Penn::Prp && Some(at) != subject)
                {
                    continue;
                }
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

/// Joins two subjects that are kinds of one thing: *Igneous rock and sedimentary rock*.
pub(super) fn parallels(prose: &TaggedProse<'_>, drafts: &[Draft]) -> Vec<Draft> {
    let is_term = |it: &&Draft| {
        let is_subject = it.relation == Some(Relation::Nsubj) && !it.is_doubtful && !it.is_narrowed;
        let is_kind = |&word: &usize| {
            !prose.class(word).intersects(Class::RANKING | Class::POINTER)
                && prose.tags(word).upos() != Upos::Propn
        };
        it.form == Form::Noun
            && is_subject
            && it.len() == 2
            && it.content(prose).count() == 2
            && it.words.iter().all(is_kind)
    };
    let terms = Vec::from_iter(drafts.iter().filter(is_term));
    let stems = |term: &Draft| [0, 1].map(|nth| prose.stems.of_word[term.words[nth]]);
    let joined = |first: &&Draft| {
        let [kind, thing] = stems(first);
        let mut others = terms.iter().filter(|it| stems(it)[0] != kind && stems(it)[1] == thing);
        let second = others.next().filter(|it| it.words[0] > first.words[0])?;
        let parts = [&first.parts[..], &[Part::Added("and")], &second.parts].concat();
        let draft = Draft::new(prose, second.sentence, Form::Parallel, parts);
        others.all(|it| stems(it) == stems(second)).then_some(Draft {
            sentence: first.sentence,
            head: second.head,
            ..draft
        })
    };
    terms.iter().filter_map(joined).collect()
}
