use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Parse, Penn, Relation, Upos};

/// A run of tokens built around one of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chunk {
    /// Its tokens.
    pub tokens: Range<usize>,
    /// The token that the others serve.
    pub head: usize,
}

impl Parse<'_> {
    /// Each noun or pronoun with the words that lead up to it, in order. No two overlap.
    ///
    /// ```
    /// use edu_text_core::Document;
    ///
    /// let document = Document::new("The farmer's old dog slept in a very warm barn.")?;
    /// let tagged = document.tag();
    /// let chunks = tagged.parse(0).unwrap().noun_chunks();
    /// let texts: Vec<_> = chunks.into_iter().map(|chunk| tagged.text_of(chunk.tokens)).collect();
    /// assert_eq!(texts, ["The farmer's old dog", "a very warm barn"]);
    /// # Ok::<(), edu_text_core::TooLong>(())
    /// ```
    pub fn noun_chunks(&self) -> Vec<Chunk> {
        let is_head = |&token: &usize| {
            matches!(self.token(token).upos(), Upos::Noun | Upos::Propn | Upos::Pron)
                && self.token(token).penn() != Penn::Ex
                && self.relation(token) != Relation::Flat
        };
        let mut chunks: Vec<Chunk> = Vec::new();
        for head in self.tokens().rev().filter(is_head) {
            let limit = chunks.last().map_or(usize::MAX, |chunk| chunk.tokens.start);
            if head < limit {
                let tokens = self.noun_chunk(head);
                chunks.push(Chunk { tokens: tokens.start..tokens.end.min(limit), head });
            }
        }
        chunks.reverse();
        chunks
    }

    fn noun_chunk(&self, head: usize) -> Range<usize> {
        let (mut start, mut end) = (None, head + 1);
        for (child, relation) in self.children(head) {
            let subtree = self.subtree(child);
            match relation {
                Relation::Flat if subtree.start == end => end = subtree.end,
                _ if child > head => break,
                Relation::Det
                | Relation::Amod
                | Relation::Compound
                | Relation::Nummod
                | Relation::Nmod => {
                    start = start.or(Some(subtree.start));
                }
                Relation::Punct | Relation::Advmod => {}
                _ => start = None,
            }
        }
        self.without_punctuation(start.unwrap_or(head)..end, head)
    }

    /// Each verb with the auxiliaries, adverbs and *to* that lead up to it and a particle straight
    /// after it, in order. A copula counts as a verb. No two overlap.
    ///
    /// ```
    /// use edu_text_core::Document;
    ///
    /// let document = Document::new("She has not given up, and she is ready to win.")?;
    /// let tagged = document.tag();
    /// let chunks = tagged.parse(0).unwrap().verb_chunks();
    /// let texts: Vec<_> = chunks.into_iter().map(|chunk| tagged.text_of(chunk.tokens)).collect();
    /// assert_eq!(texts, ["has not given up", "is", "to win"]);
    /// # Ok::<(), edu_text_core::TooLong>(())
    /// ```
    pub fn verb_chunks(&self) -> Vec<Chunk> {
        let mut chunks = Vec::new();
        let mut start = None;
        for token in self.tokens() {
            let (tags, relation) = (self.token(token), self.relation(token));
            if tags.penn() == Penn::To || relation == Relation::Aux {
                start = start.or(Some(token));
            } else if matches!(tags.upos(), Upos::Verb | Upos::Aux)
                && !self.is_verb_in_other_role(token)
            {
                let is_particle = |next| self.token(next).penn() == Penn::Rp;
                let end = token
                    + 1
                    + usize::from(self.tokens().contains(&(token + 1)) && is_particle(token + 1));
                chunks.push(Chunk { tokens: start.take().unwrap_or(token)..end, head: token });
            } else if !matches!(tags.upos(), Upos::Adv | Upos::Part) {
                start = None;
            }
        }
        chunks
    }

    /// A participle used as an adjective or preposition: "running water", "including tax".
    pub(super) fn is_verb_in_other_role(&self, token: usize) -> bool {
        matches!(
            self.relation(token),
            Relation::Amod | Relation::Case | Relation::Compound | Relation::Fixed | Relation::Mark
        )
    }

    /// Trims punctuation from the ends of `tokens`, but not past `head`.
    pub(super) fn without_punctuation(&self, tokens: Range<usize>, head: usize) -> Range<usize> {
        // Bounded, so that nested clauses do not each walk the same long run of marks.
        const MOST_MARKS: usize = 8;
        let is_mark = |token: &usize| self.token(*token).upos() == Upos::Punct;
        let before = (tokens.start..head).take(MOST_MARKS).take_while(is_mark).count();
        let after = (head + 1..tokens.end).rev().take(MOST_MARKS).take_while(is_mark).count();
        tokens.start + before..tokens.end - after
    }
}
