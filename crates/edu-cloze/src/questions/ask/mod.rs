//! Drafts every question that a passage's statements allow.

mod amounts;
mod cues;
mod links;
mod reasons;
mod settings;
mod terms;
mod things;
mod words;

use std::ops::{Range, RangeInclusive};

use edu_text_core::QuestionKind;
use edu_text_core::grammar::{Parse, Penn, Relation, Upos};
use edu_text_core::support::is_one_of;

pub(super) use self::things::VAGUE_NOUNS;
use super::clause::Clause;
use super::nouns::Nouns;
use super::pronouns::Pronouns;
use super::syntax::Syntax;
use super::wording::Wording;

const LONGEST_QUESTION_WORDS: usize = 18;
const LONGEST_ANSWER_TOKENS: usize = 22;
const LONGEST_DATE_TOKENS: usize = 5;
/// The *what* patterns from this merit up ask for a definition, a use, a cause or a consequence.
const LEAST_EXPLAINING_MERIT: f32 = 0.8;

/// All that is known of the passage.
#[derive(Clone, Copy)]
pub(super) struct Text<'t> {
    pub syntax: &'t Syntax<'t>,
    pub nouns: &'t Nouns<'t>,
    pub pronouns: &'t Pronouns<'t>,
    /// Whether somebody tells it as *I*.
    pub has_narrator: bool,
    /// What a question calls that *I*.
    pub teller: &'static str,
    /// Whether it tells what named people do, so that "a duck" is one duck and not any.
    pub is_story: bool,
}

/// A question that has yet to be checked and chosen.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub kind: QuestionKind,
    pub prompt: String,
    /// The tokens of its answer, or of the word whose meaning is asked.
    pub answer: Range<usize>,
    /// A token of the statement that it is made from.
    pub anchor: usize,
    /// The text's tokens that it shows.
    pub shown: Vec<usize>,
    /// The pronouns whose links must hold.
    pub pronouns: Vec<usize>,
    /// How often questions of its pattern are right and worth asking, from 0 to 1.
    pub merit: f32,
    /// The noun that heads its answer, if other nouns could be its wrong options.
    pub noun: Option<usize>,
}

impl Draft {
    /// The indices of the sentences that hold its statement and its answer.
    pub fn evidence(&self, syntax: &Syntax<'_>) -> RangeInclusive<usize> {
        let (first, last) =
            (self.anchor.min(self.answer.start), self.anchor.max(self.answer.start));
        syntax.sentence(first)..=syntax.sentence(last)
    }

    /// Whether it can be answered by finding its words in the text, with little understanding.
    pub fn is_detail(&self) -> bool {
        match self.kind {
            QuestionKind::Who | QuestionKind::Where | QuestionKind::HowMany => true,
            QuestionKind::When => self.answer.len() <= LONGEST_DATE_TOKENS,
            QuestionKind::What => self.merit < LEAST_EXPLAINING_MERIT,
            _ => false,
        }
    }

    fn about(self, noun: usize) -> Self {
        Self { noun: Some(noun), ..self }
    }
}

impl<'t> Text<'t> {
    pub fn new(syntax: &'t Syntax<'t>, nouns: &'t Nouns<'t>, pronouns: &'t Pronouns<'t>) -> Self {
        let mut tokens = syntax.parses().flat_map(|parse| parse.tokens());
        let has_narrator = tokens.any(|token| {
            syntax.is(token, "i my") && syntax.upos(token) == Upos::Pron && !syntax.is_quoted(token)
        });
        let tokens = syntax.parses().flat_map(|parse| parse.tokens());
        let is_actor = |&token: &usize| {
            syntax.relation(token) == Relation::Nsubj && nouns.is_person_name(pronouns.noun(token))
        };
        let is_story = 3 * tokens.filter(is_actor).count() > syntax.parses().count();
        let is_past = |parse: &&Parse<'_>| syntax.penn(parse.root()) == Penn::Vbd;
        let is_narrative = 2 * syntax.parses().filter(is_past).count() > syntax.parses().count();
        let teller = if is_narrative { "the narrator" } else { "the writer" };
        Self { syntax, nouns, pronouns, has_narrator, teller, is_story }
    }

    /// Every question that the patterns find.
    pub fn drafts(&self, grade: Option<f32>) -> Vec<Draft> {
        let (mut drafts, mut before) = (Vec::new(), None::<Clause>);
        for parse in self.syntax.parses() {
            for clause in Clause::all(self.syntax, parse) {
                let statement = Statement { text: self, syntax: self.syntax, clause: &clause };
                drafts.extend(statement.reasons(before.as_ref()));
                if !clause.is_negative(self.syntax) {
                    drafts.extend(statement.settings());
                    drafts.extend(statement.amounts());
                    drafts.extend(statement.things());
                    drafts.extend(statement.terms());
                }
                drafts.extend(statement.references());
                before = Some(clause);
            }
        }
        let tagged = self.syntax.tagged;
        let sentences = tagged.passage().prose_sentences().map(|it| tagged.sentence_tokens(it));
        drafts.extend(sentences.flat_map(|tokens| self.cued(tokens)));
        drafts.extend(self.hard_words(grade));
        drafts
    }

    /// Whether a run of tokens stops where a phrase can.
    pub fn ends_well(&self, tokens: Range<usize>) -> bool {
        use Relation::{Amod, Case, Compound, Det, Mark, Nummod};
        let Some(last) = tokens.last() else { return true };
        let syntax = self.syntax;
        let leads_on = syntax.head(last).is_some_and(|head| head > last)
            && matches!(syntax.relation(last), Amod | Case | Compound | Det | Mark | Nummod);
        !leads_on
            && !matches!(syntax.upos(last), Upos::Det | Upos::Cconj | Upos::Sconj)
            && !matches!(syntax.penn(last), Penn::To | Penn::PrpPossessive)
            && syntax.relation(last) != Relation::Cop
    }
}

/// A clause to ask about. Each pattern is a method.
#[derive(Clone, Copy)]
struct Statement<'t> {
    text: &'t Text<'t>,
    syntax: &'t Syntax<'t>,
    clause: &'t Clause,
}

impl<'t> Statement<'t> {
    fn open(&self, opener: &str) -> Wording<'t> {
        Wording::new(self.text, self.clause, opener)
    }

    /// The clause without a closing "to …" that it is whole without.
    fn before_infinitive(&self, from: usize) -> Clause {
        let to = (from..self.clause.end).find(|&token| self.syntax.is_infinitive(token));
        Clause { end: to.unwrap_or(self.clause.end), ..self.clause.clone() }
    }

    /// The class of what the subject is or stands for.
    fn subject_class(&self) -> super::nouns::Class {
        self.text.nouns.class(self.text.pronouns.noun(self.clause.subject))
    }

    /// A question, unless it or its answer is too long or too bare.
    fn draft(
        &self,
        kind: QuestionKind,
        wording: Wording<'_>,
        answer: Range<usize>,
        merit: f32,
    ) -> Option<Draft> {
        let (syntax, answer) = (self.syntax, self.syntax.trimmed(answer));
        let Wording { words, shown, replaced, .. } = wording;
        let (asked, told) = (syntax.stems(shown.iter().copied()), syntax.stems(answer.clone()));
        let count = |marks| answer.clone().filter(|&token| syntax.is(token, marks)).count();
        let is_pointer = |token: usize| {
            syntax.is(token, "this these those here such former latter")
                && !syntax.opens(token, "such as")
        };
        // "To taste it" is no answer unless the question says what it is.
        let leans_on_pronoun = told.len() == 1
            && answer.clone().any(|token| {
                syntax.is(token, "it them")
                    && !asked.contains(&syntax.stem(self.text.pronouns.noun(token)))
            });
        let is_sound = words.split(' ').count() <= LONGEST_QUESTION_WORDS
            && !words
                .rsplit(' ')
                .next()
                .is_some_and(|last| is_one_of(last, "when where if and or the a"))
            && words.matches(['’', '\'']).count() < 2
            && !leans_on_pronoun
            && !(syntax.key(answer.start) == "its" && answer.start < self.clause.verb)
            && answer.len() <= LONGEST_ANSWER_TOKENS
            && (shown.iter().any(|&token| syntax.is_noun(token))
                || asked.len() > 1
                || words.contains(self.text.teller))
            && !(syntax.key(answer.start) == "that" && syntax.penn(answer.start) == Penn::Dt)
            && told.iter().any(|stem| !asked.contains(stem))
            && !(syntax.key(answer.end) == ","
                && syntax.key(answer.end + 1) == syntax.key(answer.start))
            && count("( [") == count(") ]")
            && !answer.clone().any(is_pointer)
            && !(syntax.key(answer.end) == "as" && count("as") > 0)
            && !syntax.is(answer.end - 1, "be is are was were do does did can could")
            && (kind == QuestionKind::HowMany || self.text.ends_well(answer.clone()));
        is_sound.then(|| Draft {
            kind,
            prompt: words + "?",
            answer,
            anchor: self.clause.head,
            shown,
            pronouns: replaced,
            merit,
            noun: None,
        })
    }
}
