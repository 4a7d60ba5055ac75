//! Turns a plain statement into a who, when, where or how-many question.

use std::ops::Range;

use edu_lm::{Embeddings, WordVectors};
use edu_text_core::WordFlags;
use edu_text_core::grammar::{Parse, Penn, Relation, Tagged, Upos, inflect};
use edu_text_core::support::{is_one_of, one_line};

use super::QuestionKind;
use crate::words::{association, has_flag};

const MONTHS: &str =
    "January February March April May June July August September October November December";
const TITLES: &str =
    "Mr Mrs Ms Miss Dr Professor Sir Lady King Queen Prince Princess President Captain Aunt Uncle";
/// Words that make a statement untrue of its answer, or lean on other sentences.
const HEDGES: &str = "not n't n’t never no only also too either neither but than again still even";
const LONGEST_QUESTION_TOKENS: usize = 22;

/// A question, and the bytes of its answer.
pub(super) struct Asked {
    pub kind: QuestionKind,
    pub prompt: String,
    pub answer: Range<usize>,
}

/// A sentence of one main clause.
struct Statement<'p> {
    tagged: &'p Tagged<'p>,
    parse: &'p Parse<'p>,
    root: usize,
    subject: usize,
    /// The verb or auxiliary with the tense, which follows the subject.
    finite: usize,
    /// The token of the final stop.
    end: usize,
}

/// The questions that a sentence allows cleanly.
pub(super) fn questions(tagged: &Tagged<'_>, parse: &Parse<'_>) -> Vec<Asked> {
    let Some(statement) = Statement::new(tagged, parse) else { return Vec::new() };
    let circumstances = parse.children(statement.root).filter_map(|(child, relation)| {
        statement.when_or_where(child).filter(|_| relation == Relation::Obl)
    });
    circumstances.chain(statement.how_many()).chain(statement.who()).collect()
}

impl<'p> Statement<'p> {
    fn new(tagged: &'p Tagged<'p>, parse: &'p Parse<'p>) -> Option<Self> {
        let (root, end) = (parse.root(), parse.tokens().end.checked_sub(1)?);
        let subject = parse.child(root, Relation::Nsubj)?;
        let finite = parse.subtree(subject).end;
        let is_main = finite == root
            || parse.children(root).any(|(child, relation)| {
                child == finite && matches!(relation, Relation::Aux | Relation::Cop)
            });
        let is_simple = parse.children(root).all(|(_, relation)| {
            !matches!(
                relation,
                Relation::Conj | Relation::Parataxis | Relation::Ccomp | Relation::Expl
            )
        });
        let is_plain = |token: usize| {
            tagged.tokens()[token].upos() != Upos::Punct || tagged.word(token) == "-"
        };
        let is_clean = is_main
            && is_simple
            && tagged.tokens().get(finite)?.penn().is_finite()
            && tagged.word(end) == "."
            && tagged.tokens()[subject].upos() != Upos::Pron
            && (parse.subtree(subject).start..end).all(is_plain)
            && parse.tokens().len() <= LONGEST_QUESTION_TOKENS
            && !parse.tokens().any(|token| is_one_of(tagged.word(token), HEDGES));
        is_clean.then_some(Self { tagged, parse, root, subject, finite, end })
    }

    fn text(&self, tokens: Range<usize>) -> String {
        let text = one_line(self.tagged.text_of(tokens.clone()));
        let first = self.tagged.word(tokens.start);
        let is_name =
            self.tagged.tokens().get(tokens.start).is_some_and(|token| token.upos() == Upos::Propn)
                || has_flag(first, WordFlags::NAME)
                || first.chars().skip(1).any(char::is_uppercase);
        match text.strip_prefix(first) {
            Some(rest) if tokens.start == self.parse.tokens().start && !is_name => {
                first.to_lowercase() + rest
            }
            _ => text,
        }
    }

    /// What comes before the subject, without its comma.
    fn opening(&self) -> Range<usize> {
        let Range { start, .. } = self.parse.subtree(self.subject);
        let comma = start > self.parse.tokens().start && self.tagged.word(start - 1) == ",";
        self.parse.tokens().start..start - usize::from(comma)
    }

    /// An opening phrase, to go at the end of a question; `None` if it cannot be moved.
    fn moved_opening(&self) -> Option<String> {
        let opening = self.opening();
        let is_phrase = self.tagged.tokens()[opening.start].upos() == Upos::Adp
            && !self.tagged.text_of(opening.clone()).contains(',');
        (opening.is_empty() || is_phrase).then(|| self.text(opening))
    }

    /// The clause in the order of a question, without the tokens that are asked for.
    fn inverted(&self, asked: Range<usize>) -> Option<String> {
        let opening = if asked.start < self.finite {
            (asked == self.opening()).then(String::new)?
        } else {
            self.moved_opening()?
        };
        let (token, lemma) = (self.tagged.tokens()[self.finite], self.tagged.lemma(self.finite));
        let (auxiliary, verb) = match token.upos() == Upos::Aux || lemma == "be" {
            true => (self.tagged.word(self.finite).to_owned(), ""),
            false => (inflect("do", token.penn())?, &*lemma),
        };
        let cut = if asked.start < self.finite { self.end..self.end } else { asked };
        let subject = self.text(self.parse.subtree(self.subject));
        Some(
            [
                auxiliary,
                subject,
                verb.into(),
                self.text(self.finite + 1..cut.start),
                self.text(cut.end..self.end),
                opening,
            ]
            .join(" "),
        )
    }

    fn asked(&self, kind: QuestionKind, prompt: &str, answer: Range<usize>) -> Asked {
        Asked { kind, prompt: one_line(prompt) + "?", answer: self.tagged.bytes_of(answer) }
    }

    fn who(&self) -> Option<Asked> {
        let name = self.parse.subtree(self.subject);
        let is_person = self.is_name(name.clone())
            && (is_one_of(self.tagged.word(name.start).trim_end_matches('.'), TITLES)
                || name_kind(self.tagged.text_of(name.clone())) == Some(QuestionKind::Who));
        // "Who was a painter?" has too many answers.
        let is_action =
            self.parse.child(self.root, Relation::Cop).is_none() && self.end - self.finite > 2;
        let prompt = format!("Who {} {}", self.text(self.finite..self.end), self.moved_opening()?);
        (is_person && is_action).then(|| self.asked(QuestionKind::Who, &prompt, name))
    }

    fn when_or_where(&self, head: usize) -> Option<Asked> {
        let mut phrase = self.parse.subtree(head);
        phrase.end -= usize::from(self.tagged.word(phrase.end - 1) == ",");
        let (preposition, object) =
            (self.tagged.word(phrase.start).to_lowercase(), phrase.start + 1..phrase.end);
        let words = || object.clone().map(|token| self.tagged.word(token));
        let is_year = |word: &str| word.parse().is_ok_and(|year: u32| (1000..2100).contains(&year));
        let is_date = words().any(|word| is_year(word) || is_one_of(word, MONTHS))
            && words().all(|word| {
                word.starts_with(|c: char| c.is_ascii_digit()) || is_one_of(word, MONTHS)
            });
        let (kind, opener) = match &*preposition {
            "in" | "on" if is_date => (QuestionKind::When, "When"),
            "in" | "at"
                if self.is_name(object.clone())
                    && name_kind(self.tagged.text_of(object.clone()))
                        == Some(QuestionKind::Where) =>
            {
                (QuestionKind::Where, "Where")
            }
            _ => return None,
        };
        // After a copula, the phrase belongs to the noun or adjective.
        let is_event = self.tagged.tokens()[self.root].upos() == Upos::Verb
            && self.tagged.word(phrase.end) != "and";
        let prompt = format!("{opener} {}", self.inverted(phrase)?);
        is_event.then(|| self.asked(kind, &prompt, object))
    }

    fn how_many(&self) -> Option<Asked> {
        let ask = |noun: usize| {
            let (phrase, number) =
                (self.parse.subtree(noun), self.parse.child(noun, Relation::Nummod)?);
            let is_count = self.tagged.tokens()[noun].penn() == Penn::Nns
                && self.parse.subtree(number) == (phrase.start..number + 1)
                && (phrase.start..=number)
                    .all(|token| self.tagged.tokens()[token].upos() == Upos::Num)
                && self.parse.child(noun, Relation::Conj).is_none();
            let prompt = if noun == self.subject {
                format!("How many {} {}", self.text(number + 1..self.end), self.moved_opening()?)
            } else {
                format!(
                    "How many {} {}",
                    self.text(number + 1..noun + 1),
                    self.inverted(phrase.start..noun + 1)?
                )
            };
            let is_whole = noun == self.subject
                || phrase.end == noun + 1
                || self.tagged.word(noun + 1) != "of";
            (is_count && is_whole)
                .then(|| self.asked(QuestionKind::HowMany, &prompt, phrase.start..number + 1))
        };
        ask(self.subject).or_else(|| ask(self.parse.child(self.root, Relation::Obj)?))
    }

    fn is_name(&self, tokens: Range<usize>) -> bool {
        !tokens.is_empty()
            && self.tagged.tokens()[tokens].iter().all(|token| token.upos() == Upos::Propn)
    }
}

/// Whether a name is clearly a person's or a place's, by the names that its vector is nearest.
fn name_kind(name: &str) -> Option<QuestionKind> {
    const KINDS: [(Option<QuestionKind>, &str); 3] = [
        (Some(QuestionKind::Who), "john mary david anna smith ahmed maria james sarah wilson"),
        (
            Some(QuestionKind::Where),
            "france london india texas africa city island tokyo brazil county",
        ),
        (None, "company google university party army mars christmas english nasa magazine"),
    ];
    const LEAST_LEAD: f32 = 0.08;
    let mut scores = KINDS.map(|(kind, examples)| {
        (WordVectors::english().similarity(name, examples).unwrap_or(0.0), kind)
    });
    scores.sort_by(|a, b| b.0.total_cmp(&a.0));
    // A name that often follows "in" is no person's, whatever it sounds like.
    let key = name.to_lowercase();
    let follows_in = association("in", &key) > association("and", &key) + 0.5;
    scores[0].1.filter(|&kind| {
        scores[0].0 - scores[1].0 >= LEAST_LEAD && !(follows_in && kind == QuestionKind::Who)
    })
}
