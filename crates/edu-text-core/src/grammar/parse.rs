use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Relation, Tagged, Tagger, Token};

/// A token's place in its sentence's tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dependency {
    /// The token that it depends on; `None` for the root.
    pub head: Option<usize>,
    /// What it is to its head.
    pub relation: Relation,
}

/// The dependency tree of one sentence, from which chunks and clauses are read.
///
/// ```
/// use edu_text_core::Document;
/// use edu_text_core::grammar::Relation;
///
/// let document = Document::new("A small boat crossed the lake.")?;
/// let tagged = document.tag();
/// let parse = tagged.parse(0).unwrap();
/// assert_eq!(tagged.word(parse.root()), "crossed");
///
/// let object = parse.child(parse.root(), Relation::Obj).unwrap();
/// assert_eq!(tagged.text_of(parse.subtree(object)), "the lake");
/// # Ok::<(), edu_text_core::TooLong>(())
/// ```
#[derive(Clone, Debug)]
pub struct Parse<'t> {
    pub(super) tagged: &'t Tagged<'t>,
    first: usize,
    nodes: Cow<'t, [Node]>,
}

/// A token's place in its tree. Tokens count from the start of the sentence.
#[derive(Clone, Debug)]
pub(super) struct Node {
    head: Option<u32>,
    relation: Relation,
    subtree: Range<u32>,
    first_child: Option<u32>,
    next_sibling: Option<u32>,
}

/// Parses one sentence.
pub(super) fn tree(tagger: &Tagger, tokens: &[Token]) -> Vec<Node> {
    let words: Vec<_> = tokens.iter().map(|token| token.word).collect();
    let node = |(Dependency { head, relation }, token): (Dependency, u32)| Node {
        head: head.map(|head| head as u32),
        relation,
        subtree: token..token + 1,
        first_child: None,
        next_sibling: None,
    };
    let mut nodes: Vec<Node> = tagger.parser.parse(&words).into_iter().zip(0..).map(node).collect();

    // The tree is projective, so a subtree's left edge comes from left children alone.
    for i in 0..nodes.len() {
        if let Some(head) = nodes[i].head.map(|head| head as usize) {
            nodes[head].subtree.start = nodes[head].subtree.start.min(nodes[i].subtree.start);
        }
    }
    for i in (0..nodes.len()).rev() {
        if let Some(head) = nodes[i].head.map(|head| head as usize) {
            nodes[head].subtree.end = nodes[head].subtree.end.max(nodes[i].subtree.end);
            nodes[i].next_sibling = nodes[head].first_child.replace(i as u32);
        }
    }
    nodes
}

impl<'t> Parse<'t> {
    pub(super) fn new(tagged: &'t Tagged<'t>, first: usize, nodes: Cow<'t, [Node]>) -> Self {
        Self { tagged, first, nodes }
    }

    /// The sentence's tokens.
    pub fn tokens(&self) -> Range<usize> {
        self.first..self.first + self.nodes.len()
    }

    /// The token that all the others hang from.
    pub fn root(&self) -> usize {
        self.first + self.nodes.iter().position(|node| node.head.is_none()).unwrap_or(0)
    }

    /// A token's head and relation, if it is in this sentence.
    pub fn dependency(&self, token: usize) -> Option<Dependency> {
        self.node(token)
            .map(|node| Dependency { head: self.index(node.head), relation: node.relation })
    }

    /// The tokens that depend on `token`, in order, each with its relation.
    pub fn children(&self, token: usize) -> impl Iterator<Item = (usize, Relation)> + '_ {
        let first = self.node(token).and_then(|node| self.index(node.first_child));
        std::iter::successors(first, |&child| self.index(self.node(child)?.next_sibling))
            .map(|child| (child, self.relation(child)))
    }

    /// The first token that depends on `token` in this way.
    pub fn child(&self, token: usize, relation: Relation) -> Option<usize> {
        self.children(token).find(|&(_, found)| found == relation).map(|(child, _)| child)
    }

    /// A token with all that hangs from it.
    pub fn subtree(&self, token: usize) -> Range<usize> {
        let index = |own: u32| self.first + own as usize;
        self.node(token).map_or(0..0, |node| index(node.subtree.start)..index(node.subtree.end))
    }

    pub(super) fn relation(&self, token: usize) -> Relation {
        self.dependency(token).map_or(Relation::Dep, |dependency| dependency.relation)
    }

    pub(super) fn token(&self, token: usize) -> &Token {
        &self.tagged.tokens()[token]
    }

    fn index(&self, own: Option<u32>) -> Option<usize> {
        own.map(|own| self.first + own as usize)
    }

    fn node(&self, token: usize) -> Option<&Node> {
        self.nodes.get(token.checked_sub(self.first)?)
    }
}
