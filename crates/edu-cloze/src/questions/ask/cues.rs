//! Questions from cue words and tags alone, for sentences whose parse cannot be trusted. Those on
//! a reason or a result quote the statement, and so need not reword it.

use std::ops::Range;

use edu_text_core::QuestionKind::{self, What, Who, Why};
use edu_text_core::grammar::{Penn, Upos};
use edu_text_core::support::english::capitalised;

use super::{Draft, LONGEST_ANSWER_TOKENS, Text, VAGUE_NOUNS};
use crate::questions::nouns::Class;
use crate::words::zipf;

const QUOTED_TOKENS: Range<usize> = 4..21;
const LONGEST_TERM: usize = 4;
/// A lone noun that is commoner than this needs no defining.
const COMMONEST_TERM: f32 = 4.7;
/// Words that open a statement which leans on its neighbours, or is no statement.
const LEANING: &str = "this that these those there here such other another certain various if when while although \
    though as since whether what how why some many most all each both one not perhaps maybe";
const CONNECTIVES: &str = "and but so yet then now however therefore thus also still moreover ,";

impl Text<'_> {
    /// The questions that a sentence's cue words allow.
    pub(super) fn cued(&self, sentence: Range<usize>) -> impl Iterator<Item = Draft> + use<> {
        let syntax = self.syntax;
        let is_statement = !sentence.is_empty()
            && syntax.is(sentence.end - 1, ". !")
            && !syntax.holds(sentence.clone(), "? = http https")
            && !sentence.clone().any(|token| syntax.is_quoted(token));
        let start = sentence.clone().find(|&token| !syntax.is(token, CONNECTIVES));
        let tokens = start.filter(|_| is_statement).map(|start| start..sentence.end - 1);
        let patterns = [Self::reason, Self::result, Self::defined, Self::named, Self::examples];
        let cued = patterns.map(|pattern| pattern(self, tokens.clone()?)).into_iter().flatten();
        cued.chain(tokens.map(|it| self.linked(it)).into_iter().flatten())
    }

    /// "… because …" and "…, for he …".
    fn reason(&self, tokens: Range<usize>) -> Option<Draft> {
        let syntax = self.syntax;
        let cue = tokens.clone().skip(1).find(|&token| {
            syntax.key(token) == "because"
                || syntax.key(token - 1) == ","
                    && syntax.is(token, "for since")
                    && self.opens_clause(token + 1)
        })?;
        let (statement, reason) = (
            self.statement_before(tokens.start, cue)?,
            self.rest(cue + usize::from(syntax.key(cue) == "for")..tokens.end),
        );
        let is_plain = !syntax.is(statement.end - 1, "not only just simply is was")
            && !syntax.is(cue - 1, "and but or")
            && !syntax.holds(cue + 1..tokens.end, "because")
            // What "seemed" so is given evidence, and no reason.
            && !statement.clone().any(|token| syntax.has_lemma(token, "seem appear"))
            && !syntax.is(cue + 1, "when if as after although ,")
            && (syntax.has_finite(reason.clone()) || syntax.key(cue + 1) == "of");
        let prompt =
            format!("“{}.” What reason is given for this?", self.quoted(statement.clone()));
        is_plain.then(|| self.cue_draft(Why, prompt, statement, reason, 0.74))?
    }

    /// "… so cold that …".
    fn result(&self, tokens: Range<usize>) -> Option<Draft> {
        let syntax = self.syntax;
        let is_degree = |that: usize| {
            syntax.key(that) == "that"
                && syntax.key(that - 2) == "so"
                && matches!(syntax.upos(that - 1), Upos::Adj | Upos::Adv | Upos::Verb)
        };
        let cue = tokens.clone().skip(2).find(|&it| is_degree(it) && self.opens_clause(it + 1))?;
        let (statement, result) =
            (self.statement_before(tokens.start, cue)?, self.rest(cue + 1..tokens.end));
        let is_past = statement.clone().any(|token| syntax.penn(token) == Penn::Vbd);
        let (words, verb) = (self.quoted(statement.clone()), if is_past { "was" } else { "is" });
        let prompt = format!("“{words}…” What {verb} the result?");
        syntax
            .has_finite(result.clone())
            .then(|| self.cue_draft(What, prompt, statement, result, 0.8))?
    }

    /// "Dark matter is a kind of …" and "Erosion refers to …".
    fn defined(&self, tokens: Range<usize>) -> Option<Draft> {
        let syntax = self.syntax;
        let is_mention =
            syntax.key(tokens.start) == "the" && syntax.is(tokens.start + 1, "word term");
        let start = tokens.start + 2 * usize::from(is_mention);
        let term = self.term(start..tokens.end)?;
        let verb = match syntax.key(term.end) {
            "(" => (term.end..tokens.end).find(|&token| syntax.key(token) == ")")? + 1,
            _ => term.end,
        };
        let (head, words) = (term.end - 1, syntax.text(term.clone()));
        let cue = ["refers to", "refer to", "is defined as", "are defined as", "means"];
        if let Some(cue) = cue.iter().find(|cue| syntax.opens(verb, cue)) {
            let answer = self.rest(verb + cue.split(' ').count()..tokens.end);
            let prompt = format!("What is meant by “{words}”?");
            let is_meaning = !syntax.is(answer.start, "that those");
            return is_meaning.then(|| self.cue_draft(What, prompt, term, answer, 0.85))?;
        }
        let is_name = syntax.is_name(head);
        let answer = self.rest(verb + 1..tokens.end);
        let noun = answer.clone().find(|&it| syntax.is_noun(it) && !syntax.is_noun(it + 1))?;
        let is_person = is_name && self.nouns.class(noun) == Class::Person;
        // The text must go on to speak of what it has defined.
        let is_topic = (tokens.end..syntax.tagged.tokens().len().min(tokens.end + 200)).any(|it| {
            syntax.key(it) == syntax.key(head)
                || is_name && syntax.is(it, "he she it") && it == tokens.end + 1
        });
        let is_definition = (syntax.is(verb, "is are") || is_name && syntax.key(verb) == "was")
            && (syntax.is(verb + 1, "a an") || !is_name && syntax.key(verb + 1) == "the")
            && is_topic
            && (is_name || syntax.key(term.start) != "the")
            && (is_name || term.len() > 1 || zipf(syntax.key(head)) < COMMONEST_TERM)
            && !(is_person && self.is_story && !syntax.is_name(head.saturating_sub(1)))
            && syntax.stems(answer.clone()).len() >= 3
            && !syntax
                .has_lemma(noun, "example part problem source reason result key one thing lot")
            && !(answer.start..noun)
                .any(|it| syntax.penn(it) == Penn::Jjs || syntax.is(it, super::terms::OPINIONS));
        let (kind, opener) = if is_person { (Who, "Who") } else { (What, "What") };
        let prompt = format!("{opener} {} {words}?", syntax.key(verb));
        is_definition.then(|| self.cue_draft(kind, prompt, term, answer, 0.8))?
    }

    /// "Germs that cause disease are known as pathogens."
    fn named(&self, tokens: Range<usize>) -> Option<Draft> {
        let syntax = self.syntax;
        let verb = tokens.clone().find(|&it| {
            syntax.is(it, "is are")
                && (syntax.key(it + 1) == "called" || syntax.opens(it + 1, "known as"))
        })?;
        let term =
            self.term(verb + if syntax.key(verb + 1) == "called" { 2 } else { 3 }..tokens.end)?;
        let comma = (tokens.start..verb).rfind(|&token| syntax.key(token) == ",");
        let described = tokens.start..verb;
        let is_plain = comma.is_none()
            && (syntax.is_noun(described.start)
                || matches!(syntax.upos(described.start), Upos::Det | Upos::Adj))
            && !syntax.is(described.start, LEANING)
            && !syntax.is(verb - 1, "that which what and")
            && syntax.stems(described.clone()).len() >= 3
            && !syntax.is_name(term.end - 1)
            && (term.end == tokens.end || syntax.is(term.end, ", ( ;"));
        let verb = if syntax.is_plural(term.end - 1) { "are" } else { "is" };
        let prompt = format!("What {verb} {}?", syntax.text(term.clone()));
        is_plain.then(|| self.cue_draft(What, prompt, term, described, 0.82))?
    }

    /// "… fleshy fruits, such as peaches and plums."
    fn examples(&self, tokens: Range<usize>) -> Option<Draft> {
        let syntax = self.syntax;
        let cue = tokens.clone().skip(1).find(|&token| syntax.opens(token, "such as"))?;
        let head = cue - 1 - usize::from(syntax.is(cue - 1, ", ("));
        let is_modifier = |&token: &usize| {
            matches!(syntax.upos(token), Upos::Noun | Upos::Adj)
                && syntax.is_content(token)
                && !syntax.is(token, LEANING)
        };
        let start = (tokens.start..=head).rev().take_while(is_modifier).last()?;
        // The last example is the one after "and".
        let joint = (cue + 2..tokens.end).find(|&token| syntax.is(token, "and or"))?;
        let end = (joint..tokens.end).find(|&it| syntax.is(it, ", ; : ( )")).unwrap_or(tokens.end);
        let list = cue + 2..end;
        let is_list = syntax.penn(head) == Penn::Nns
            && !syntax.has_lemma(head, VAGUE_NOUNS)
            && !syntax.is(start.saturating_sub(1), "of and or - ,")
            && head - start < 3
            && end - joint <= 4
            && syntax.is_noun(end - 1)
            && !syntax.holds(list.clone(), "( ) ; :")
            && !syntax.has_verb(list.clone());
        let kind = start..head + 1;
        let prompt = format!("What examples of {} does the text give?", syntax.text(kind.clone()));
        is_list.then(|| self.cue_draft(What, prompt, kind, list, 0.68))?
    }

    /// The nouns and adjectives that open some tokens, with any article.
    pub(super) fn term(&self, tokens: Range<usize>) -> Option<Range<usize>> {
        let syntax = self.syntax;
        let first = tokens.start + usize::from(syntax.is(tokens.start, "a an the"));
        let is_part = |&token: &usize| {
            (syntax.is_noun(token)
                || syntax.upos(token) == Upos::Adj && syntax.penn(token) == Penn::Jj)
                && !syntax.is(token, LEANING)
                && !syntax.is(token, super::terms::OPINIONS)
        };
        let last = (first..tokens.end).take_while(is_part).last()?;
        let is_term = last - first < LONGEST_TERM
            && syntax.is_noun(last)
            && !syntax.has_lemma(last, VAGUE_NOUNS)
            && self.nouns.class(last) != Class::Time;
        is_term.then_some(tokens.start..last + 1)
    }

    /// Whether a subject and then its verb start at a token.
    fn opens_clause(&self, start: usize) -> bool {
        let syntax = self.syntax;
        let is_subject = |&token: &usize| {
            syntax.is_noun(token)
                || matches!(syntax.upos(token), Upos::Pron | Upos::Det | Upos::Adj)
        };
        let last = (start..start + 4).take_while(is_subject).last();
        last.is_some_and(|last| {
            syntax.penn(last + 1).is_finite()
                && syntax.penn(last) != Penn::Wdt
                && syntax.penn(last) != Penn::Wp
        })
    }

    /// The statement that ends at a cue, if it is short and whole.
    pub(super) fn statement_before(&self, start: usize, cue: usize) -> Option<Range<usize>> {
        let syntax = self.syntax;
        let start = (start..cue.checked_sub(1)?)
            .rfind(|&it| syntax.is(it, "; :"))
            .map_or(start, |it| it + 1);
        let start = (start..cue).find(|&token| !syntax.is(token, CONNECTIVES))?;
        let statement = syntax.trimmed(start..cue);
        let is_whole = QUOTED_TOKENS.contains(&statement.len())
            && syntax.has_finite(statement.clone())
            && syntax.stems(statement.clone()).len() >= 3
            && !syntax.is(start, "if when while although though as since because this that these")
            && !syntax.holds(statement.clone(), "( ) [ ] both either but might say says")
            && !statement
                .clone()
                .any(|it| syntax.key(it) == "could" && !syntax.is(it + 1, "not n't"))
            && !statement
                .clone()
                .any(|it| syntax.key(it) == "may" && syntax.holds(it..it + 3, "have"))
            && !syntax.is(
                statement.end - 1,
                "so chiefly partly mainly largely mostly primarily effort attempt bid order",
            );
        is_whole.then_some(statement)
    }

    /// Tokens up to the end of their sentence or an aside, or to their first break if that is too far.
    pub(super) fn rest(&self, tokens: Range<usize>) -> Range<usize> {
        let syntax = self.syntax;
        let is_aside = |&token: &usize| {
            syntax.is_break(token)
                && (syntax.key(token) != ","
                    || syntax.is(token + 1, "but which so although though"))
        };
        let whole =
            syntax.trimmed(tokens.start..tokens.clone().find(is_aside).unwrap_or(tokens.end));
        if whole.len() <= LONGEST_ANSWER_TOKENS { whole } else { syntax.unbroken(whole) }
    }

    pub(super) fn quoted(&self, tokens: Range<usize>) -> String {
        capitalised(&self.syntax.quote(tokens))
    }

    pub(super) fn cue_draft(
        &self,
        kind: QuestionKind,
        prompt: String,
        shown: Range<usize>,
        answer: Range<usize>,
        merit: f32,
    ) -> Option<Draft> {
        let syntax = self.syntax;
        let asked = syntax.stems(shown.clone());
        let is_sound = (1..=LONGEST_ANSWER_TOKENS).contains(&answer.len())
            && syntax.stems(answer.clone()).iter().filter(|stem| !asked.contains(stem)).count()
                >= 2
            && !matches!(
                syntax.upos(answer.end - 1),
                Upos::Det | Upos::Cconj | Upos::Sconj | Upos::Adp | Upos::Aux
            )
            && !syntax.holds(answer.clone(), "this these those former latter either myself");
        is_sound.then(|| Draft {
            kind,
            prompt,
            answer,
            anchor: shown.end - 1,
            shown: shown.collect(),
            pronouns: Vec::new(),
            merit,
            noun: None,
        })
    }
}
