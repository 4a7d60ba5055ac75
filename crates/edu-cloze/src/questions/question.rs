//! A finished question, and the exercise that some of them make.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Upos, inflect};
use edu_text_core::support::serde_struct;
use edu_text_core::{Exercise, Gap, GapQuestion, QuestionKind};
use serde::{Deserialize, Serialize};

use super::ask::Draft;
use super::numbers::other_numeral;
use super::options::Options;
use super::syntax::Syntax;
use crate::Error;

/// How much a question asks of the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    /// The answer is to be recognised among options.
    Easy,
    /// The answer is to be recalled.
    Hard,
}

/// A question on a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// What it asks for.
    pub kind: QuestionKind,
    /// The question itself.
    pub question: String,
    /// Its answer.
    pub answer: String,
    /// The choices in the order shown, the answer among them; none for an open question.
    pub options: Vec<String>,
    /// The bytes of its answer in the text, or of the word whose meaning it asks.
    pub source: Range<usize>,
    /// The bytes of the sentences that show the answer to be right.
    pub evidence: Range<usize>,
    /// The index of the paragraph that it is about.
    pub paragraph: usize,
    /// How much it asks of the reader.
    pub difficulty: Difficulty,
    /// Its line in an exercise: the question, and then its answer.
    pub text: String,
    /// The answer's place in `text`, with its options and the other answers that are accepted.
    pub gap: Gap,
}

serde_struct!(Question {
    kind,
    #[default]
    question,
    #[default]
    answer,
    #[optional]
    options,
    source,
    #[default]
    evidence,
    paragraph,
    difficulty,
    text,
    gap
});

impl Question {
    pub(super) fn new(syntax: &Syntax<'_>, draft: &Draft, options: Option<Options>) -> Self {
        let (answer, options, others) = match options {
            Some(Options { right, all }) => (right, all, Vec::new()),
            None => {
                let (own, mut others) =
                    (syntax.text(draft.answer.clone()), shorter_answers(syntax, draft));
                let told = of_the_writer(&as_result(syntax, draft).unwrap_or_else(|| own.clone()));
                others.extend((told != own).then_some(own));
                (told, Vec::new(), others)
            }
        };
        let sentences = draft.evidence(syntax);
        let tokens = syntax.tagged.sentence_tokens(*sentences.start()).start
            ..syntax.tagged.sentence_tokens(*sentences.end()).end;
        let text = format!("{} {answer}", draft.prompt);
        let gap = Gap::new(draft.prompt.len() + 1..text.len())
            .with_options(&options)
            .accepting(others)
            .with_question(GapQuestion::new(draft.kind, syntax.quote(tokens.clone())));
        Self {
            kind: draft.kind,
            question: draft.prompt.clone(),
            answer,
            difficulty: if options.is_empty() { Difficulty::Hard } else { Difficulty::Easy },
            options,
            source: syntax.tagged.bytes_of(draft.answer.clone()),
            evidence: syntax.tagged.bytes_of(tokens),
            paragraph: syntax.paragraph(draft.anchor),
            text,
            gap,
        }
    }
}

/// What a statement leads to, with the subject and the tense that the text leaves out.
fn as_result(syntax: &Syntax<'_>, draft: &Draft) -> Option<String> {
    let (verb, asked) = (draft.answer.start, draft.prompt.strip_suffix(" the result?")?);
    let tense = if asked.ends_with("was") { Penn::Vbd } else { Penn::Vbz };
    let form = match syntax.penn(verb) {
        Penn::Vbg => inflect(&syntax.lemma(verb), tense)?,
        own => own.is_finite().then(|| syntax.key(verb).into())?,
    };
    // "Making it dry and cracking it" would need two verbs changed.
    let rest = verb + 1..draft.answer.end;
    let has_second =
        rest.clone().any(|it| syntax.key(it) == "and" && syntax.penn(it + 1) == Penn::Vbg);
    (!has_second).then(|| format!("it {form} {}", syntax.quote(rest)))
}

/// A first-person answer as a reader would give it.
fn of_the_writer(answer: &str) -> String {
    let words: Vec<_> = answer.split(' ').collect();
    // A numeral, as in "World War I", follows a capital.
    let is_pronoun =
        |at: usize| words[at] == "I" && !(at > 0 && words[at - 1].starts_with(char::is_uppercase));
    let told = words.iter().enumerate().map(|(at, &word)| match word {
        "I" if is_pronoun(at) => "they",
        "I'm" | "I’m" => "they are",
        "I've" | "I’ve" => "they have",
        "am" if at > 0 && is_pronoun(at - 1) => "are",
        "was" if at > 0 && is_pronoun(at - 1) => "were",
        "my" => "their",
        "me" => "them",
        other => other,
    });
    Vec::from_iter(told).join(" ")
}

/// A short answer without its preposition or article, and a number written the other way.
fn shorter_answers(syntax: &Syntax<'_>, draft: &Draft) -> Vec<String> {
    let Range { start, end } = draft.answer;
    let is_optional = |&token: &usize| {
        syntax.is(token, "a an the")
            || (token == start
                && syntax.is(token, "in on at to")
                && matches!(draft.kind, QuestionKind::When | QuestionKind::Where))
    };
    let starts = (start..end - 1).take_while(is_optional).filter(|_| end - start <= 3);
    let mut others: Vec<_> = starts.map(|token| syntax.text(token + 1..end)).collect();
    if end - start == 1 && syntax.upos(start) == Upos::Num {
        others.extend(other_numeral(syntax.key(start)));
    }
    others
}

/// Questions as one exercise, to print, store, export or mark. It does not hold the text.
///
/// # Errors
///
/// If a question's gap was edited so that it no longer lies in its text.
pub fn quiz(questions: &[Question]) -> Result<Exercise, Error> {
    let (mut text, mut gaps) = (String::new(), Vec::new());
    for question in questions {
        let mut gap = question.gap.clone();
        gap.range =
            text.len().saturating_add(gap.range.start)..text.len().saturating_add(gap.range.end);
        gaps.push(gap);
        text.extend([&question.text, "\n\n"]);
    }
    Ok(Exercise::new(text, gaps)?.with_instructions("Answer from what you have read."))
}
