//! The candidates for a title. Each is a whole phrase or clause of one parsed sentence.

mod actions;
mod antecedent;
mod clauses;
mod headline;
mod joined;
mod nouns;
mod render;
mod sentence;

use std::ops::Range;

use antecedent::Antecedents;
use edu_text_core::Word;
use edu_text_core::grammar::{Parse, Penn, Relation, Upos};
use edu_text_core::support::{is_one_of, overlapping};
pub(crate) use headline::Register;
use nouns::NounPhrase;
use sentence::Shortening;

use crate::compressor::MAX_SENTENCE_TOKENS;
use crate::error::Error;
use crate::faithful::is_quoted;
use crate::lexicon::Class;
use crate::shortener::Shortener;
use crate::tagged_prose::TaggedProse;
use crate::tagged_prose::is_content;
use crate::tree::Tree;

/// The most words in a title, by default.
pub(crate) const TITLE_WORDS: usize = 14;
/// The most tokens in a phrase.
const LONGEST_PHRASE: usize = 12;
/// The chance that a person's title has a word that we add, such as *and*.
const ADDED: f32 = 0.25;

/// The shape of a title. The order is part of the ranker's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// *The return of the otters*
    Noun,
    /// *Lima, the capital of Peru*
    Described,
    /// *Ana and the kite*
    Pair,
    /// *Life in a salt marsh*
    Placed,
    /// *Baking bread*
    Action,
    /// *Why leaves fall*
    Explanation,
    /// *Wash your hands*
    Command,
    /// *Otters eat urchins*
    Sentence,
    /// *What is a glacier?*
    Definition,
    /// *What to do if the alarm rings*
    Advice,
    /// *Ana's kite*
    Owned,
    /// *Welcome to the zoo*
    Line,
    /// *Igneous rock and sedimentary rock*
    Parallel,
}

#[derive(Clone, Debug)]
enum Part {
    /// Bytes of the text.
    Text(Range<usize>),
    /// A word of the text in another form.
    Inflected(Range<usize>, String),
    Added(&'static str),
}

/// A title that a section could have.
#[derive(Clone, Debug)]
pub struct Draft {
    pub form: Form,
    pub sentence: usize,
    /// Its words, by their places in the prose.
    pub words: Vec<usize>,
    /// The word that heads it, or the phrase that it ends in.
    pub head: Option<usize>,
    /// What that word is to its sentence.
    pub relation: Option<Relation>,
    /// Whether its sentence has someone's speech.
    pub is_spoken: bool,
    /// How many words it has besides.
    pub added: usize,
    /// Whether the text denies it, or its sentence may be misread. It is then a last resort.
    pub is_doubtful: bool,
    /// Whether the text goes on to narrow it with a phrase or a clause, or to set something against it.
    pub is_narrowed: bool,
    parts: Vec<Part>,
    /// A compression comes ready written.
    written: Option<String>,
}

impl Draft {
    fn new(prose: &TaggedProse<'_>, sentence: usize, form: Form, parts: Vec<Part>) -> Self {
        let (mut words, mut added) = (Vec::with_capacity(8), 0);
        let own = prose.words_in(sentence);
        for part in &parts {
            match part {
                Part::Text(bytes) | Part::Inflected(bytes, _) => {
                    let is_own = prose.words()[own.start].range().start <= bytes.start;
                    let from = if is_own { own.start } else { 0 };
                    let found =
                        overlapping(&prose.words()[from..own.end], bytes.clone(), Word::range);
                    words.extend(found.map(|word| from + word));
                }
                Part::Added(text) => {
                    added +=
                        text.split(' ').filter(|word| !matches!(*word, "," | "?" | "'s")).count()
                }
            }
        }
        words.dedup();
        let (is_doubtful, is_narrowed) = (false, false);
        Self {
            form,
            sentence,
            words,
            head: None,
            relation: None,
            is_spoken: false,
            added,
            is_doubtful,
            is_narrowed,
            parts,
            written: None,
        }
    }

    pub fn len(&self) -> usize {
        self.words.len() + self.added
    }

    pub fn content<'a>(&'a self, prose: &'a TaggedProse<'_>) -> impl Iterator<Item = usize> + 'a {
        self.words.iter().copied().filter(|&word| is_content(&prose.words()[word]))
    }

    fn repeats_itself(&self, prose: &TaggedProse<'_>) -> bool {
        let stems = || self.content(prose).map(|word| prose.stems.of_word[word]);
        stems().enumerate().any(|(nth, stem)| stems().take(nth).any(|it| it == stem))
    }

    /// Its expected F1 against a title of `usual` words, given the chance that such a title has
    /// each word of the prose. A stem counts once.
    pub fn expected_f1(&self, prose: &TaggedProse<'_>, chances: &[f32], usual: f32) -> f32 {
        let stems = &prose.stems.of_word;
        let is_new = |&(nth, &word): &(usize, &usize)| {
            self.words[..nth].iter().all(|&before| stems[before] != stems[word])
        };
        let shared = self.words.iter().enumerate().filter(is_new).map(|(_, &word)| chances[word]);
        2.0 * (shared.sum::<f32>() + ADDED * self.added.min(1) as f32) / (self.len() as f32 + usual)
    }
}

/// Finds the drafts of one sentence.
struct Finder<'f> {
    prose: &'f TaggedProse<'f>,
    sentence: usize,
    parse: &'f Parse<'f>,
    tree: &'f Tree<'f>,
    /// What the sentences before it spoke of.
    antecedents: &'f Antecedents,
    /// Whether the parse found a statement or a command.
    is_sound: bool,
    /// Whether any of it is someone's speech.
    has_speech: bool,
    nouns: Vec<NounPhrase>,
    found: Vec<Draft>,
}

impl Finder<'_> {
    fn run(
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

    fn add_phrases(&mut self) {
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

    fn text(&self, tokens: Range<usize>) -> Part {
        Part::Text(self.tree[tokens.start].bytes.start..self.tree[tokens.end - 1].bytes.end)
    }

    /// A token's place among the words of the prose.
    fn word_at(&self, token: usize) -> Option<usize> {
        overlapping(self.prose.words(), self.tree[token].bytes.clone(), Word::range).next()
    }

    fn draft(&self, form: Form, parts: Vec<Part>) -> Draft {
        Draft {
            is_doubtful: !self.is_sound,
            is_spoken: self.has_speech,
            ..Draft::new(self.prose, self.sentence, form, parts)
        }
    }

    /// A draft that ends in a noun phrase.
    fn ending_in(&self, form: Form, mut parts: Vec<Part>, noun: &NounPhrase) -> Draft {
        parts.extend(noun.article.map(Part::Added));
        parts.push(self.text(noun.tokens.clone()));
        let draft = self.draft(form, parts);
        Draft {
            is_doubtful: draft.is_doubtful
                || noun.is_doubtful
                || self.is_denied(noun.head)
                || self.is_predicate(noun.head) && self.is_supposed(noun.head),
            is_narrowed: noun.is_narrowed,
            head: self.word_at(noun.head),
            relation: Some(self.tree[noun.head].relation),
            ..draft
        }
    }

    /// The phrases that a token heads, shortest first.
    fn phrases_of(&self, head: usize) -> impl Iterator<Item = &NounPhrase> + Clone {
        self.nouns.iter().filter(move |noun| noun.head == head)
    }

    /// Whether a token lies in what the sentence denies, as a subject does not.
    fn is_denied(&self, token: usize) -> bool {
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
    fn is_supposed(&self, token: usize) -> bool {
        const SUPPOSING: &str = "think suppose assume presume imagine pretend dream guess expect suspect allege accuse wish claim";
        self.tree.path_up(token).any(|above| {
            self.tree.opener(above) == "against"
                || above != token
                    && self.tree[above].upos == Upos::Verb
                    && is_one_of(&self.lemma(above), SUPPOSING)
        })
    }

    /// Whether a noun says what something is.
    fn is_predicate(&self, noun: usize) -> bool {
        self.tree.child(noun, Relation::Cop).is_some() || self.tree.opener(noun) == "as"
    }

    fn is_negated(&self, head: usize) -> bool {
        let tree = self.tree;
        let negates = |word: usize| {
            tree[word].is(Class::NEGATOR) && tree[word].penn == Penn::Rb
                || matches!(tree.key(word), "without" | "instead" | "neither" | "nor")
        };
        tree.children(head).any(negates)
    }
}

/// A candidate and its score, from about 0 to 1.
pub type Scored = (Draft, f32);

/// Lists candidates. Without a shortener they are all phrases.
#[allow(missing_debug_implementations)]
pub struct Drafter<'m> {
    pub(crate) shortener: Option<Shortener<'m>>,
    pub(crate) max_words: usize,
}

impl Drafter<'_> {
    /// The candidates of some sentences. Given the saliency of the prose's words and a register,
    /// each sentence may give one compression too.
    pub(crate) fn drafts(
        &self,
        prose: &TaggedProse<'_>,
        sentences: &[usize],
        shortening: Option<(&[f32], Register)>,
    ) -> Result<Vec<Draft>, Error> {
        let shortening = self.shortener.zip(shortening).map(|(shortener, (saliency, register))| {
            Shortening { shortener, saliency, register, max_words: self.max_words }
        });
        let (mut all, mut antecedents) = (Vec::new(), Antecedents::default());
        for (nth, &sentence) in sentences.iter().enumerate() {
            let (mut short, follows) = (Ok(None), sentences.get(nth + 1) == Some(&(sentence + 1)));
            let mut next = Antecedents::default();
            all.extend(Finder::run(prose, sentence, &antecedents, |finder| {
                finder.add_phrases();
                if let Some(how) = shortening.filter(|_| finder.tree.len() <= MAX_SENTENCE_TOKENS) {
                    short = finder.shortened(how);
                }
                if follows && finder.tree.len() <= MAX_SENTENCE_TOKENS {
                    next = antecedents.clone();
                    next.read(finder.tree, finder.has_speech);
                }
            }));
            antecedents = next;
            all.extend(short?);
        }
        all.extend(joined::parallels(prose, &all));
        all.retain(|draft| {
            (1..=self.max_words).contains(&draft.len())
                && (matches!(draft.form, Form::Sentence | Form::Parallel)
                    || !draft.repeats_itself(prose))
                && (self.shortener.is_some() || draft.form != Form::Command)
        });
        Ok(all)
    }
}

/// The noun phrases of a sentence, without their determiners.
pub(crate) fn terms(prose: &TaggedProse<'_>, sentence: usize) -> Vec<Draft> {
    Finder::run(prose, sentence, &Antecedents::default(), |finder| {
        let tree = finder.tree;
        for noun in finder.nouns.iter().filter(|noun| !noun.is_described) {
            let is_word = |&at: &usize| tree[at].upos.is_content() || tree.key(at) == "no";
            let Some(start) = noun.tokens.clone().find(is_word) else { continue };
            let is_all = noun.tokens.len() + 1 >= tree.len();
            let is_plain = (noun.head..noun.tokens.end).all(|at| {
                !matches!(tree[at].upos, Upos::Cconj | Upos::Verb | Upos::Adp)
                    || tree.key(at) == "of"
            });
            let is_vague = |at: usize| {
                tree[at].class.intersects(Class::TIME) || tree[at].penn == Penn::PrpPossessive
            };
            let is_topic = !(start..noun.tokens.end).any(is_vague)
                && (noun.is_simple || !tree[noun.head].is(Class::EMPTY | Class::QUANTITY));
            if tree.opens_word(start) && is_plain && is_topic {
                let term = finder.draft(Form::Noun, vec![finder.text(start..noun.tokens.end)]);
                let is_doubtful = noun.is_doubtful || (term.is_doubtful && !is_all);
                finder.found.push(Draft { is_doubtful, ..term });
            }
        }
    })
}
