//! Clauses that serve as they stand: *How…*, *Why…*, and short commands.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Relation, Upos};
use edu_text_core::support::is_one_of;

use super::nouns::is_printable;
use super::{Draft, Finder, Form, LONGEST_PHRASE, Part};
use crate::faithful::{MainClause, is_retracted};
use crate::lexicon::Class;

/// What follows these verbs with *when* or *as* says how the thing comes about.
const VERBS_OF_ORIGIN: &str = "form develop happen occur begin start arise spread";

impl Finder<'_> {
    pub(super) fn add_clauses(&mut self) {
        if self.has_speech {
            return;
        }
        let asked = (0..self.tree.len()).filter_map(|token| self.asked(token));
        let all = asked.chain(self.question()).chain(self.explained());
        let mut found: Vec<_> = all.map(|parts| self.draft(Form::Explanation, parts)).collect();
        found.extend(self.command().map(|parts| self.draft(Form::Command, parts)));
        found.extend(self.advice().into_iter().map(|parts| self.draft(Form::Advice, parts)));
        found.extend(self.definition().into_iter().chain(self.whole_subject()));
        self.found.extend(found);
    }

    /// *How rocks form*, from "Rocks form when…", whose verb the tagger often takes for a noun.
    pub(super) fn add_missed_origin(&mut self) {
        let tree = self.tree;
        let is_subject = |&at: &usize| tree[at].is_noun() || tree[at].upos == Upos::Adj;
        let Some(verb) = (0..tree.len()).take_while(is_subject).last().filter(|&at| at > 0) else {
            return;
        };
        if tree[verb - 1].penn == Penn::Nns
            && is_one_of(tree.key(verb), VERBS_OF_ORIGIN)
            && matches!(tree.key(verb + 1), "when" | "where" | "as")
            && self.stands_alone(&(0..verb + 1))
        {
            let parts = vec![Part::Added("how"), self.text(0..verb + 1)];
            self.found.push(Draft { is_doubtful: false, ..self.draft(Form::Explanation, parts) });
        }
    }

    /// Whether some tokens make sense with nothing around them.
    fn stands_alone(&self, tokens: &Range<usize>) -> bool {
        let tree = self.tree;
        let leans = |at: usize| match tree.key(at) {
            _ if tree[at].is_speaker() => false,
            _ if tree[at].penn == Penn::PrpPossessive => {
                !(tokens.start..at).any(|it| tree[it].is_noun())
            }
            "there" | "so" | "," => true,
            "that" => tree[at].penn == Penn::Dt,
            _ => tree[at].penn == Penn::Prp || tree[at].is(Class::POINTER | Class::CONNECTIVE),
        };
        (2..LONGEST_PHRASE).contains(&tokens.len())
            && tokens.clone().all(|at| is_printable(tree, at) && !leans(at))
            && tokens.clone().any(|at| tree[at].is_noun())
            && !matches!(tree[tokens.end - 1].upos, Upos::Det | Upos::Cconj | Upos::Sconj)
    }

    /// The *how bees make honey* of a longer sentence.
    fn asked(&self, start: usize) -> Option<Vec<Part>> {
        let tree = self.tree;
        if !matches!(tree.key(start), "how" | "why") || self.is_denied(start) {
            return None;
        }
        let clause =
            tree[start].head.filter(|&head| head > start && tree[head].upos == Upos::Verb)?;
        let is_in_order = tree.key(start + 1) == "to"
            || tree.subject(clause).is_some_and(|noun| Some(noun) < tree.finite_verb(clause));
        let end = tree.words_under(clause).next_back()? + 1;
        let is_closed = tree.nodes.get(end).is_none_or(|next| next.upos == Upos::Punct);
        (is_in_order && is_closed && self.stands_alone(&(start..end)))
            .then(|| vec![self.text(start..end)])
    }

    /// A question that the text goes on from, or its last clause: "…, so *why do ships float?*"
    fn question(&self) -> Option<Vec<Part>> {
        let (tree, last) = (self.tree, self.tree.len() - 1);
        let is_link = |at: usize| matches!(tree.key(at), "so" | "but" | "and");
        let link = (0..last).rfind(|&at| is_link(at) && (at == 0 || tree.key(at - 1) == ","));
        let start = link.map_or(0, |link| link + 1);
        let asks = matches!(tree.key(start), "how" | "why" | "what" | "where" | "who")
            || start == 0 && tree[0].upos == Upos::Aux;
        (asks
            && tree.key(last) == "?"
            && self.prose.sentences().last() != Some(&self.sentence)
            && self.stands_alone(&(start..last)))
        .then(|| vec![self.text(start..last + 1)])
    }

    /// A short opening sentence in which no clause was found, as it stands: *Welcome to the zoo*.
    pub(super) fn whole_line(&self) -> Option<Draft> {
        let (tree, last) = (self.tree, self.tree.len() - 1);
        let is_line = self.prose.sentences().iter().take(2).any(|&it| it == self.sentence)
            && matches!(tree.key(last), "." | "!")
            && last >= 3
            && !self.has_speech
            && !tree.is_command(tree.root) | (tree.key(0) == "welcome")
            && MainClause::find(tree, 0).is_none()
            && !matches!(tree[0].upos, Upos::Cconj | Upos::Sconj | Upos::Adv | Upos::Adp)
            && self.stands_alone(&(0..last))
            && !is_retracted(self.prose.tagged(), self.sentence);
        is_line.then(|| Draft {
            is_doubtful: false,
            ..self.draft(Form::Line, vec![self.text(0..last)])
        })
    }

    /// All of the main clause's subject, where that is more than the parse's phrases.
    fn whole_subject(&self) -> Option<Draft> {
        let tree = self.tree;
        let clause = MainClause::find(tree, 0)?;
        let mut subject = clause.subject(tree);
        let contact = subject.clone().find(|&at| at > subject.start && tree[at].penn == Penn::Prp);
        subject.end = contact.unwrap_or(subject.end);
        let first = &tree[subject.start];
        let is_new = self
            .nouns
            .iter()
            .all(|noun| noun.tokens.end != subject.end || noun.head != clause.head(tree));
        let is_topic = !first.is(Class::QUANTIFIER | Class::QUANTITY | Class::NEGATOR)
            && first.upos != Upos::Pron
            && first.upos != Upos::Num
            && tree[subject.end - 1].is_noun()
            && !tree[subject.end - 1].class.contains(Class::TIME)
            && !subject.clone().any(|at| tree[at].penn.is_finite());
        let form = if first.penn == Penn::Vbg && first.relation != Relation::Amod {
            Form::Action
        } else {
            Form::Noun
        };
        (is_new && is_topic && self.stands_alone(&subject)).then(|| Draft {
            head: self.word_at(clause.head(tree)),
            relation: Some(Relation::Nsubj),
            ..self.draft(form, vec![self.text(subject)])
        })
    }

    /// *Why* before a clause that is given its cause, and *how* before one that is given its means.
    fn explained(&self) -> Option<Vec<Part>> {
        let (tree, root) = (self.tree, self.tree.root);
        let subject = tree.subject(root).filter(|&subject| subject < root)?;
        let word = |at: usize| match tree.key(at) {
            "because" => Some("why"),
            "by" if tree.nodes.get(at + 1)?.penn == Penn::Vbg => Some("how"),
            "when" | "as" | "where" | "from" if at == root + 1 => {
                is_one_of(&self.lemma(root), VERBS_OF_ORIGIN).then_some("how")
            }
            _ => None,
        };
        let (end, word) = (root + 1..tree.len()).find_map(|at| Some((at, word(at)?)))?;
        let start = tree[subject].subtree.start;
        let end = end - usize::from(tree.key(end - 1) == ",");
        let is_one_clause = (start..end).filter(|&at| tree[at].penn.is_finite()).count() == 1;
        let is_whole = !tree[end - 1].is(Class::HEDGE | Class::NEGATOR)
            && !matches!(tree.key(end - 1), "simply" | "just" | "purely" | "merely" | "precisely")
            && !matches!(tree[end - 1].upos, Upos::Aux | Upos::Adp)
            && !(0..start).any(|at| tree[at].is(Class::CONDITION | Class::FRAME | Class::HEDGE));
        (is_one_clause && is_whole && self.stands_alone(&(start..end)))
            .then(|| vec![Part::Added(word), self.text(start..end)])
    }

    /// *What is a glacier?*, from "A glacier is a river of ice".
    fn definition(&self) -> Option<Draft> {
        let (tree, root) = (self.tree, self.tree.root);
        let (verb, subject) = (tree.child(root, Relation::Cop)?, tree.subject(root)?);
        let term = self.phrases_of(subject).find(|noun| noun.tokens == (0..verb))?;
        let is_generic = matches!(tree.key(0), "a" | "an")
            || matches!(tree[0].upos, Upos::Noun | Upos::Adj) && !tree[0].is(Class::QUANTIFIER);
        let opening = match tree.key(verb) {
            "is" => "what is",
            "are" => "what are",
            _ => return None,
        };
        let is_defined = tree[root].upos == Upos::Noun
            && tree[subject].upos == Upos::Noun
            && (tree[0].upos == Upos::Det || !self.is_only_capitalised(subject))
            && tree.opener(root).is_empty()
            && tree[root].subtree.end > root + 3
            && !(verb..root).any(|at| tree[at].text.starts_with(char::is_uppercase))
            && !tree[root].is(Class::QUANTITY)
            && !self.is_denied(root);
        let parts = vec![Part::Added(opening), self.text(0..verb), Part::Added("?")];
        (is_generic && is_defined && term.is_simple && !term.is_doubtful)
            .then(|| Draft { head: self.word_at(subject), ..self.draft(Form::Definition, parts) })
    }

    /// Whether the text has a word more than once and never in lower case, as it would a name.
    fn is_only_capitalised(&self, token: usize) -> bool {
        let stems = &self.prose.stems.of_word;
        let own = self.word_at(token).map(|word| stems[word]);
        let mut uses = (0..stems.len()).filter(|&word| Some(stems[word]) == own);
        uses.clone().count() > 1 && uses.all(|word| self.prose.words()[word].is_capitalised())
    }

    /// *What to do if…* and *When to…*, from a command with a condition.
    fn advice(&self) -> Vec<Vec<Part>> {
        let (tree, mut found) = (self.tree, Vec::new());
        let Some(link) = (0..tree.len()).find(|&at| tree.key(at) == "if") else { return found };
        let condition = link..tree.between_commas(link).end.min(tree.len() - 1);
        let command = if link == 0 { condition.end + 1..tree.len() - 1 } else { 0..link };
        let opens = tree.nodes.get(command.start).is_some_and(|verb| verb.penn == Penn::Vb);
        if !opens
            || link > 0 && condition.end + 1 < tree.len()
            || tree.key(command.start) == "do"
            || tree[command.start].is(Class::ATTITUDE)
        {
            return found;
        }
        if self.stands_alone(&condition) && condition.clone().any(|at| tree[at].penn.is_finite()) {
            found.push(vec![Part::Added("what to do"), self.text(condition)]);
        }
        if self.stands_alone(&command) && tree[command.end - 1].is_noun() {
            found.push(vec![Part::Added("when to"), self.text(command)]);
        }
        found
    }

    /// A command that is all of its sentence, or the first of two.
    fn command(&self) -> Option<Vec<Part>> {
        let (tree, last) = (self.tree, self.tree.len() - 1);
        let start = usize::from(tree.key(0) == "please");
        let is_second = |&at: &usize| {
            (tree.key(at), tree.key(at + 1)) == (",", "and")
                && (tree[at + 2].penn == Penn::Vb || tree.key(at + 2) == "never")
        };
        let is_plain = !tree.nodes.iter().any(|node| node.is(Class::CONDITION));
        let end =
            (start..last.saturating_sub(2)).find(is_second).filter(|_| is_plain).unwrap_or(last);
        (tree.is_command(tree.root)
            && matches!(tree.key(last), "." | "!")
            && !tree[tree.root].is(Class::ATTITUDE)
            && !matches!(
                tree.key(tree.root),
                "let" | "thank" | "see" | "look" | "consider" | "note"
            )
            && (start..tree.root).all(|at| tree[at].relation != Relation::Cc)
            && self.stands_alone(&(start..end)))
        .then(|| vec![self.text(start..end)])
    }
}
