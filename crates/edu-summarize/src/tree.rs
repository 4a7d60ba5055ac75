//! One parsed sentence, with its tokens numbered from 0.

use std::borrow::Cow;
use std::ops::Range;

use edu_text_core::grammar::{Parse, Penn, Relation, Tagged, Upos};
use edu_text_core::lookup_key;
use edu_text_core::support::english::Pronoun;
use edu_text_core::support::is_one_of;

use crate::lexicon::Class;

/// No title has a word of more bytes than this.
pub(crate) const LONGEST_WORD: usize = 48;

pub(crate) struct Node<'t> {
    pub text: &'t str,
    pub key: Cow<'t, str>,
    pub bytes: Range<usize>,
    pub upos: Upos,
    pub penn: Penn,
    pub head: Option<usize>,
    pub relation: Relation,
    pub subtree: Range<usize>,
    pub class: Class,
}

impl Node<'_> {
    pub fn is_year(&self) -> bool {
        self.upos == Upos::Num
            && self.key.len() == 4
            && self.key.bytes().all(|it| it.is_ascii_digit())
    }

    pub fn is_word(&self) -> bool {
        self.text.chars().any(char::is_alphanumeric)
    }

    /// Whether it is in any of these classes. The words of a name are in none.
    pub fn is(&self, classes: Class) -> bool {
        self.class.intersects(classes) && self.upos != Upos::Propn
    }

    /// Whether it is a third-person pronoun, which needs a noun to stand for.
    pub fn is_pronoun(&self) -> bool {
        self.subject_pronoun().is_some()
    }

    /// The subject form of a third-person pronoun.
    pub fn subject_pronoun(&self) -> Option<&'static str> {
        let pronoun = Pronoun::of(&self.key).filter(|it| it.is_third_person() && self.text != "IT");
        pronoun.map(|it| it.forms()[0])
    }

    /// Whether it means the writer or the reader.
    pub fn is_speaker(&self) -> bool {
        Pronoun::of(&self.key).is_some_and(|it| !it.is_third_person()) && self.text != "US"
    }

    /// Whether *he* or *she* could mean it.
    pub fn may_be_person(&self) -> bool {
        let is_agent = ["er", "or", "ist", "man", "ian"].iter().any(|it| self.key.ends_with(it))
            && self.key.len() > 5
            && !is_one_of(
                &self.key,
                "summer winter dinner corner letter number answer flower weather finger shoulder",
            );
        self.upos == Upos::Propn || self.is(Class::PERSON) || self.upos == Upos::Noun && is_agent
    }

    pub fn is_quotation_mark(&self) -> bool {
        matches!(self.penn, Penn::OpenQuote | Penn::CloseQuote)
            || matches!(self.text, "\"" | "“" | "”")
    }

    pub fn is_noun(&self) -> bool {
        matches!(self.upos, Upos::Noun | Upos::Propn)
    }
}

pub(crate) struct Tree<'t> {
    pub nodes: Vec<Node<'t>>,
    pub root: usize,
}

impl<'t> Tree<'t> {
    pub fn new(tagged: &'t Tagged<'t>, parse: &'t Parse<'t>) -> Self {
        let first = parse.tokens().start;
        let node = |token: usize| {
            let (tags, dependency) = (tagged.tokens().get(token)?, parse.dependency(token)?);
            let (subtree, key) = (parse.subtree(token), lookup_key(tagged.word(token)));
            Some(Node {
                text: tagged.word(token),
                class: Class::of(&key) | Class::of_lemma(tagged, token),
                key,
                bytes: tags.range(),
                upos: tags.upos(),
                penn: tags.penn(),
                head: dependency.head.map(|head| head - first),
                relation: dependency.relation,
                subtree: subtree.start - first..subtree.end - first,
            })
        };
        let nodes = parse.tokens().map(node).collect::<Option<_>>().unwrap_or_default();
        Self { nodes, root: parse.root() - first }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// A token's key, or nothing past the sentence's ends.
    pub fn key(&self, token: usize) -> &str {
        self.nodes.get(token).map_or("", |node| &node.key)
    }

    pub fn children(&self, token: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self[token].subtree.clone().filter(move |&child| self[child].head == Some(token))
    }

    pub fn child(&self, token: usize, relation: Relation) -> Option<usize> {
        self.children(token).find(|&child| self[child].relation == relation)
    }

    pub fn subject(&self, token: usize) -> Option<usize> {
        self.child(token, Relation::Nsubj).or_else(|| self.child(token, Relation::Csubj))
    }

    /// The verb that gives a clause its tense, or the modal.
    pub fn finite_verb(&self, token: usize) -> Option<usize> {
        let helps = |&child: &usize| matches!(self[child].relation, Relation::Aux | Relation::Cop);
        let mut verbs = self.children(token).filter(helps).chain([token]);
        // The tagger takes the past tense of "the press changed Europe" for a participle.
        let is_past = || {
            token == self.root
                && self[token].penn == Penn::Vbn
                && !self.children(token).any(|child| helps(&child))
                && self.subject(token).is_some()
                && self.child(token, Relation::Obj).is_some()
        };
        verbs.find(|&verb| self[verb].penn.is_finite()).or_else(|| is_past().then_some(token))
    }

    /// The head of a verb's clause, which is another word if the verb is an auxiliary or a copula.
    pub fn clause_of(&self, verb: usize) -> usize {
        let helps = matches!(self[verb].relation, Relation::Aux | Relation::Cop);
        self[verb].head.filter(|_| helps).unwrap_or(verb)
    }

    /// The tokens around one, up to the nearest commas, brackets or dashes.
    pub fn between_commas(&self, token: usize) -> Range<usize> {
        let parts =
            |&at: &usize| matches!(self.key(at), "," | ";" | ":" | "(" | ")") || self.is_dash(at);
        (0..token).rfind(parts).map_or(0, |at| at + 1)
            ..(token..self.len()).find(parts).unwrap_or(self.len())
    }

    /// The bracket that closes a token, if that opens one.
    pub fn closing_bracket(&self, token: usize) -> Option<usize> {
        let closer = match self.key(token) {
            "(" => ")",
            "[" => "]",
            _ => return None,
        };
        (token + 1..self.len()).find(|&at| self.key(at) == closer)
    }

    /// Whether some tokens are whole written words, outside all brackets and quotation marks.
    pub fn is_self_contained(&self, tokens: Range<usize>) -> bool {
        let is_outside = |edge: usize| {
            let quotes = self.nodes[..edge].iter().filter(|it| it.is_quotation_mark()).count();
            let splits_word = self.is_joined(edge)
                && [edge - 1, edge].iter().all(|&at| self[at].is_word() || self.key(at) == "-");
            quotes % 2 == 0
                && !(0..edge)
                    .any(|at| self.closing_bracket(at).is_some_and(|closer| closer >= edge))
                && !splits_word
        };
        is_outside(tokens.start) && is_outside(tokens.end)
    }

    /// How many written words some kept tokens make.
    pub fn count_words(&self, keep: &[bool]) -> usize {
        (0..self.len()).filter(|&at| keep[at] && self.opens_word(at)).count()
    }

    /// Whether a verb tells the reader what to do.
    pub fn is_command(&self, token: usize) -> bool {
        let verb = self.child(token, Relation::Cop).unwrap_or(token);
        matches!(self[verb].penn, Penn::Vb | Penn::Vbp)
            && self.subject(token).is_none()
            && self.opener(token).is_empty()
            && self.child(token, Relation::Expl).is_none()
            && self.child(token, Relation::Aux).is_none_or(|aux| self.key(aux) == "do")
    }

    /// The words of a token's subtree.
    pub fn words_under(&self, token: usize) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self[token].subtree.clone().filter(|&word| self[word].is_word())
    }

    /// The preposition or conjunction that opens a phrase.
    pub fn opener(&self, token: usize) -> &str {
        let opens =
            |&child: &usize| matches!(self[child].relation, Relation::Case | Relation::Mark);
        self.children(token).find(opens).map_or("", |child| self.key(child))
    }

    /// Whether a comma, dash or bracket parts a phrase from its head.
    pub fn is_set_off(&self, token: usize) -> bool {
        let mut words = self.words_under(token);
        let edge = if self[token].head < Some(token) {
            words.next().map(|first| first.wrapping_sub(1))
        } else {
            words.next_back().map(|last| last + 1)
        };
        edge.is_some_and(|edge| {
            matches!(self.key(edge), "," | "(" | "[" | ";") || self.is_dash(edge)
        })
    }

    pub fn is_dash(&self, token: usize) -> bool {
        match self.key(token) {
            "—" | "--" | "―" => true,
            "-" | "–" => !self.is_joined(token),
            _ => false,
        }
    }

    /// A token, its head, that one's head and so on to the root.
    pub fn path_up(&self, token: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(token), |&token| self[token].head)
    }

    /// Whether no space parts a token from the one before.
    pub fn is_joined(&self, token: usize) -> bool {
        (1..self.len()).contains(&token) && self[token - 1].bytes.end == self[token].bytes.start
    }

    /// Whether a token is the first of a written word: *well* in *well-fed*, *ca* in *can't*.
    pub fn opens_word(&self, token: usize) -> bool {
        let mut earlier = (1..=token).rev().take_while(|&at| self.is_joined(at)).take(2);
        let follows_dash = matches!(self.key(token.wrapping_sub(1)), "—" | "–" | "--");
        self[token].is_word() && (follows_dash || !earlier.any(|at| self[at - 1].is_word()))
    }
}

impl<'t> std::ops::Index<usize> for Tree<'t> {
    type Output = Node<'t>;

    fn index(&self, token: usize) -> &Node<'t> {
        &self.nodes[token]
    }
}
