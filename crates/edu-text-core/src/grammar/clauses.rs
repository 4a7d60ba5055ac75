use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Chunk, Parse, Relation, Upos};

/// A verb with its subject and all else that depends on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clause {
    /// Its tokens, with those of the clauses inside it. A clause joined on by *and* is left out.
    pub tokens: Range<usize>,
    /// The token that it hangs from: its verb or, after a copula, the noun or adjective.
    pub head: usize,
    /// The main verb, which may be a copula.
    pub verb: usize,
    /// The whole subject. A verb joined on by *and* shares the subject of the one before it.
    pub subject: Option<Chunk>,
    /// Whether it has a tense or a modal, as "she sings" has and "to sing" has not.
    pub is_finite: bool,
    /// What it is to the rest of the sentence; [`Relation::Root`] for the main clause.
    pub relation: Relation,
}

impl Parse<'_> {
    /// The sentence's clauses, in the order of their heads.
    ///
    /// ```
    /// use edu_text_core::Document;
    /// use edu_text_core::grammar::Relation;
    ///
    /// let document = Document::new("When the ice melts, the river is dangerous.")?;
    /// let tagged = document.tag();
    /// let [when, main] = &tagged.parse(0).unwrap().clauses()[..] else { panic!() };
    /// assert_eq!(tagged.text_of(when.tokens.clone()), "When the ice melts");
    /// assert_eq!((main.relation, tagged.word(main.verb)), (Relation::Root, "is"));
    /// assert_eq!(tagged.word(main.subject.as_ref().unwrap().head), "river");
    /// # Ok::<(), edu_text_core::TooLong>(())
    /// ```
    pub fn clauses(&self) -> Vec<Clause> {
        let verbs: Vec<Option<usize>> = self.tokens().map(|head| self.verb_of(head)).collect();
        let first = self.tokens().start;
        let mut clauses: Vec<Clause> = Vec::new();
        for (head, verb) in
            self.tokens().zip(&verbs).filter_map(|(head, verb)| Some((head, (*verb)?)))
        {
            let relation = self.relation(head);
            let joined_to = (self.dependency(head).and_then(|dependency| dependency.head))
                .filter(|_| relation == Relation::Conj)
                .and_then(|earlier| {
                    clauses.binary_search_by_key(&earlier, |clause| clause.head).ok()
                })
                .map(|at| &clauses[at]);
            let own_subject = self.subject_of(head);
            let shared = joined_to.filter(|_| own_subject.is_none());
            let has_tense = |token: usize| self.token(token).penn().is_finite();
            let is_finite = has_tense(verb)
                || self
                    .children(head)
                    .any(|(child, relation)| relation == Relation::Aux && has_tense(child))
                || shared.is_some_and(|clause| clause.is_finite);
            let subject = own_subject.or_else(|| shared?.subject.clone());

            let mut tokens = self.subtree(head);
            for (child, relation) in self.children(head) {
                if relation == Relation::Cc
                    && self.subtree(child).start <= tokens.start + 1
                    && child < head
                {
                    tokens.start = self.subtree(child).end;
                } else if relation == Relation::Conj
                    && child > head
                    && verbs[child - first].is_some()
                {
                    tokens.end = tokens.end.min(self.subtree(child).start);
                }
            }
            clauses.push(Clause {
                tokens: self.without_punctuation(tokens, head),
                head,
                verb,
                subject,
                is_finite,
                relation,
            });
        }
        clauses
    }

    /// The main verb of the clause that `head` heads, if it heads one.
    fn verb_of(&self, head: usize) -> Option<usize> {
        let is_verb = matches!(self.token(head).upos(), Upos::Verb | Upos::Aux)
            && !matches!(self.relation(head), Relation::Aux | Relation::Cop)
            && !self.is_verb_in_other_role(head);
        if is_verb { Some(head) } else { self.child(head, Relation::Cop) }
    }

    fn subject_of(&self, head: usize) -> Option<Chunk> {
        let subject =
            self.child(head, Relation::Nsubj).or_else(|| self.child(head, Relation::Csubj))?;
        Some(Chunk {
            tokens: self.without_punctuation(self.subtree(subject), subject),
            head: subject,
        })
    }
}
