use std::ops::Range;

use super::{Relation, Tagged, Token};

/// A token's place in its sentence's tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
struct Node {
    dependency: Dependency,
    subtree: Range<usize>,
    first_child: Option<usize>,
    next_sibling: Option<usize>,
}

impl<'t> Parse<'t> {
    pub(super) fn new(tagged: &'t Tagged<'t>, tokens: Range<usize>) -> Self {
        let first = tokens.start;
        let words: Vec<_> =
            tagged.tokens()[tokens.clone()].iter().map(|token| token.word).collect();
        let node = |(dependency, token): (Dependency, usize)| Node {
            dependency: Dependency { head: dependency.head.map(|head| first + head), ..dependency },
            subtree: token..token + 1,
            first_child: None,
            next_sibling: None,
        };
        let mut nodes: Vec<Node> =
            tagged.tagger.parser.parse(&words).into_iter().zip(tokens).map(node).collect();

        // The tree is projective, so a subtree's left edge comes from left children alone.
        for i in 0..nodes.len() {
            if let Some(head) = nodes[i].dependency.head.map(|head| head - first) {
                nodes[head].subtree.start = nodes[head].subtree.start.min(nodes[i].subtree.start);
            }
        }
        for i in (0..nodes.len()).rev() {
            if let Some(head) = nodes[i].dependency.head.map(|head| head - first) {
                nodes[head].subtree.end = nodes[head].subtree.end.max(nodes[i].subtree.end);
                nodes[i].next_sibling = nodes[head].first_child.replace(first + i);
            }
        }
        Self { tagged, first, nodes }
    }

    /// The sentence's tokens.
    pub fn tokens(&self) -> Range<usize> {
        self.first..self.first + self.nodes.len()
    }

    /// The token that all the others hang from.
    pub fn root(&self) -> usize {
        self.first + self.nodes.iter().position(|node| node.dependency.head.is_none()).unwrap_or(0)
    }

    /// A token's head and relation, if it is in this sentence.
    pub fn dependency(&self, token: usize) -> Option<Dependency> {
        self.node(token).map(|node| node.dependency)
    }

    /// The tokens that depend on `token`, in order, each with its relation.
    pub fn children(&self, token: usize) -> impl Iterator<Item = (usize, Relation)> + '_ {
        let first = self.node(token).and_then(|node| node.first_child);
        std::iter::successors(first, |&child| self.node(child)?.next_sibling)
            .map(|child| (child, self.relation(child)))
    }

    /// The first token that depends on `token` in this way.
    pub fn child(&self, token: usize, relation: Relation) -> Option<usize> {
        self.children(token).find(|&(_, found)| found == relation).map(|(child, _)| child)
    }

    /// A token with all that hangs from it.
    pub fn subtree(&self, token: usize) -> Range<usize> {
        self.node(token).map(|node| node.subtree.clone()).unwrap_or_default()
    }

    pub(super) fn relation(&self, token: usize) -> Relation {
        self.dependency(token).map_or(Relation::Dep, |dependency| dependency.relation)
    }

    pub(super) fn token(&self, token: usize) -> &Token {
        &self.tagged.tokens()[token]
    }

    fn node(&self, token: usize) -> Option<&Node> {
        self.nodes.get(token.checked_sub(self.first)?)
    }
}
