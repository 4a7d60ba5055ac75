//! What the kinds of candidate share: one parsed sentence, its noun phrases and its denials.

use std::ops::Range;

use edu_text_core::Word;
use edu_text_core::grammar::{Parse, Penn, Relation, Upos};
use edu_text_core::support::{is_one_of, overlapping};

use super::antecedent::Antecedents;
use super::draft::{Draft, Form, Part};
use super::nouns::{self, NounPhrase};
use crate::compressor::MAX_SENTENCE_TOKENS;
use crate::faithful::is_quoted;
use crate::lexicon::Class;
use crate::tagged_prose::TaggedProse;
use crate::tree::Tree;

/// Finds the drafts of one sentence.
pub(super) struct Finder<'f> {
    pub prose: &'f TaggedProse<'f>,
    pub sentence: usize,
    pub parse: &'f Parse<'f>,
    pub tree: &'f Tree<'f>,
    /// What the sentences before it spoke of.
    pub antecedents: &'f Antecedents,
    /// Whether the parse found a statement or a command.
    pub is_sound: bool,
    /// Whether any of it is someone's speech.
    pub has_speech: bool,
    pub nouns: Vec<NounPhrase>,
    pub found: Vec<Draft>,
}

impl Finder<'_> {
    pub fn run(
        prose: &TaggedProse<'_>,
        sentence: usize,
        antecedents: &Antecedents,
        find: impl FnOnce(&mut Finder<'_>),
    ) -> Vec<Draft> {
        let Some(parse) = prose.tagged().parse(sentence) else { return Vec::new() };
        let tree = &Tree::new(prose.tagged(), &parse);
        if tree.len() == 0 || prose.words_in(sentence).is_empty() {
            return Vec::new();
        }
        let heads = 0..tree.len().min(MAX_SENTENCE_TOKENS);
        let mut nouns = Vec::with_capacity(16);
        heads.for_each(|head| nouns::add_phrases(tree, head, &mut nouns));
        let mut finder = Finder {
            prose,
            sentence,
            parse: &parse,
            tree,
            antecedents,
            is_sound: tree.is_command(tree.root)
                || (tree.child(tree.root, Relation::Parataxis).into_iter().chain([tree.root]))
                    .any(|clause| tree.finite_verb(clause).is_some()),
            has_speech: tree.nodes.iter().any(|node| node.is_quotation_mark())
                || is_quoted(prose.tagged(), sentence),
            nouns,
            found: Vec::with_capacity(16),
        };
        find(&mut finder);
        finder.found
    }

    pub fn add_phrases(&mut self) {
        for noun in &self.nouns {
            let form = if noun.is_described { Form::Described } else { Form::Noun };
            let draft = match self.owner_of(noun) {
                Some(owner) => {
                    let owned = NounPhrase { article: Some("'s"), ..noun.clone() };
                    self.ending_in(Form::Owned, vec![Part::Text(owner)], &owned)
                }
                None => self.ending_in(form, Vec::new(), noun),
            };
            self.found.push(draft);
        }
        self.add_missed_origin();
        if self.is_sound && self.tree.len() <= MAX_SENTENCE_TOKENS {
            self.add_joined();
            self.add_actions();
            self.add_clauses();
        }
    }

    /// The bytes of the name that the *his* or *her* before a phrase means.
    fn owner_of(&self, noun: &NounPhrase) -> Option<Range<usize>> {
        let (tree, pronoun) = (self.tree, noun.possessive(self.tree).filter(|_| !self.has_speech)?);
        let wanted = tree[pronoun].subject_pronoun().filter(|it| matches!(*it, "he" | "she"))?;
        let mut people = (0..pronoun).filter(|&at| tree[at].may_be_person());
        let owner = match (people.next(), people.next_back()) {
            (None, _) => self.antecedents.meant_by(wanted),
            (Some(first), last) => {
                let last = last.unwrap_or(first);
                let is_name = (first..=last).all(|at| tree[at].penn == Penn::Nnp);
                let is_subject = (first..=last).any(|at| tree[at].relation == Relation::Nsubj);
                let bytes = tree[first].bytes.start..tree[last].bytes.end;
                let is_other = self.antecedents.has_other(wanted, tree.key(last));
                (is_name && is_subject && !is_other).then_some(bytes)
            }
        };
        let is_predicate = matches!(tree[noun.head].relation, Relation::Root | Relation::Xcomp);
        owner.filter(|_| noun.is_simple && !noun.is_narrowed && !is_predicate)
    }

    pub fn text(&self, tokens: Range<usize>) -> Part {
        Part::Text(self.tree[tokens.start].bytes.start..self.tree[tokens.end - 1].bytes.end)
    }

    /// A token's place among the words of the prose.
    pub fn word_at(&self, token: usize) -> Option<usize> {
        overlapping(self.prose.words(), self.tree[token].bytes.clone(), Word::range).next()
    }

    pub fn draft(&self, form: Form, parts: Vec<Part>) -> Draft {
        Draft {
            is_doubtful: !self.is_sound,
            is_spoken: self.has_speech,
            ..Draft::new(self.prose, self.sentence, form, parts)
        }
    }

    /// A draft that ends in a noun phrase.
    pub fn ending_in(&self, form: Form, mut parts: Vec<Part>, noun: &NounPhrase) -> Draft {
        parts.extend(noun.article.map(Part::Added));
        parts.push(self.text(noun.tokens.clone()));
        let draft = self.draft(form, parts);
        Draft {
            is_doubtful: draft.is_doubtful
                || noun.is_doubtful
                || self.is_denied(noun.head)
                || self.is_foretold(noun.head) && self.tree[noun.head].relation == Relation::Obj
                || self.is_predicate(noun.head) && self.is_supposed(noun.head),
            is_narrowed: noun.is_narrowed,
            head: self.word_at(noun.head),
            relation: Some(self.tree[noun.head].relation),
            ..draft
        }
    }

    /// The phrases that a token heads, shortest first.
    pub fn phrases_of(&self, head: usize) -> impl Iterator<Item = &NounPhrase> + Clone {
        self.nouns.iter().filter(move |noun| noun.head == head)
    }

    /// Whether a token lies in what the sentence denies, as a subject does not.
    pub fn is_denied(&self, token: usize) -> bool {
        let tree = self.tree;
        let denies = |at: usize| {
            tree[at].is(Class::DENIAL | Class::FALSITY)
                || tree.children(at).any(|word| {
                    matches!(
                        tree.key(word),
                        "not" | "n't" | "never" | "no" | "neither" | "nor" | "without" | "instead"
                    ) && (at != token || tree.key(word) != "no")
                })
        };
        let is_topic = |at: usize| {
            tree[at].relation == Relation::Nsubj
                && tree[at].head == Some(tree.root)
                && at < tree.root
        };
        for above in tree.path_up(token) {
            if above != token && denies(above) || above == token && self.is_negated(token) {
                return true;
            } else if is_topic(above) {
                break;
            }
        }
        false
    }

    /// Whether a token lies in what is only imagined, expected, alleged or advised against.
    pub fn is_supposed(&self, token: usize) -> bool {
        const SUPPOSING: &str = "believe think suppose assume presume imagine pretend dream guess expect suspect allege accuse wish claim \
            stop resist avoid plan refuse";
        self.tree.path_up(token).any(|above| {
            matches!(self.tree.opener(above), "against" | "like")
                || above != token
                    && self.tree[above].upos == Upos::Verb
                    && is_one_of(&self.lemma(above), SUPPOSING)
        })
    }

    /// Whether a token follows the *will* of what someone hopes, believes or says.
    pub fn is_foretold(&self, token: usize) -> bool {
        let is_modal = |&at: &usize| self.tree[at].penn == Penn::Md;
        let foresees =
            |at: usize| is_one_of(&self.lemma(at), "hope believe expect fear predict think say");
        (0..token).rfind(is_modal).is_some_and(|modal| (0..modal).any(foresees))
    }

    /// Whether a noun says what something is.
    fn is_predicate(&self, noun: usize) -> bool {
        self.tree.child(noun, Relation::Cop).is_some()
            || matches!(self.tree.opener(noun), "as" | "like")
    }

    fn is_negated(&self, head: usize) -> bool {
        let tree = self.tree;
        let negates = |word: usize| {
            tree[word].is(Class::NEGATOR) && tree[word].penn == Penn::Rb
                || matches!(tree.key(word), "without" | "instead" | "neither" | "nor")
        };
        let before = |steps: usize| tree.key(head.wrapping_sub(steps));
        tree.children(head).any(negates)
            || matches!((before(2), before(1)), ("far", "from") | ("rather", "than"))
    }
}
