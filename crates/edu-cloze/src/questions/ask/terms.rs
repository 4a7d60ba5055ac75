//! What something is, or is called.

use edu_text_core::QuestionKind::{What, Who};
use edu_text_core::grammar::{Penn, Relation, Upos};

use super::{Draft, Statement, VAGUE_NOUNS};
use crate::questions::nouns::{Class, is_occupation};
use crate::words::zipf;

/// Words that make a statement a judgement, and no definition.
pub(super) const OPINIONS: &str =
    "important good great best very most also major common popular big useful amazing only main";

impl Statement<'_> {
    pub(super) fn terms(&self) -> impl Iterator<Item = Draft> + use<> {
        [
            self.job(),
            self.definition(),
            self.identity(),
            self.term(),
            self.apposed_term(),
            self.role(),
        ]
        .into_iter()
        .flatten()
    }

    /// "Luis is a doctor."
    fn job(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let is_job = clause.is_copular()
            && clause.finite == clause.verb
            && syntax.is(clause.verb + 1, "a an")
            && (clause.head + 1 == clause.tokens.end || syntax.is(clause.head + 1, "from at in"))
            && (clause.verb + 2..clause.head).all(|token| syntax.upos(token) == Upos::Noun)
            && (syntax.key(clause.subject) == "i"
                || self.subject_class() == Class::Person
                    && !syntax.is(syntax.phrase(clause.subject).start, "a an"))
            && is_occupation(&syntax.lemma(clause.head));
        let opener = if clause.is_past(syntax) { "What was" } else { "What is" };
        let wording = self
            .open(opener)
            .subject()
            .filter(|it| is_job && !it.words.contains('’'))?
            .owning()
            .say("job");
        self.draft(What, wording, clause.verb + 1..clause.head + 1, 0.72)
    }

    /// "A glacier is a river of ice."
    fn definition(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let (subject, predicate) = (syntax.phrase(clause.subject), clause.complement());
        let term = subject.start + usize::from(syntax.is(subject.start, "a an"))..subject.end;
        let is_term = syntax.upos(clause.subject) == Upos::Noun
            && self.subject_class() != Class::Time
            && term.len() <= 2
            && term.clone().all(|token| matches!(syntax.upos(token), Upos::Noun | Upos::Adj))
            && !syntax.is(term.start, "many most several good few")
            && (term.len() == 2 || zipf(&syntax.lemma(clause.subject)) < 4.7);
        let is_opinion = syntax.holds(predicate.start..clause.head, OPINIONS);
        let is_definition = clause.is_copular()
            && syntax.is(clause.finite, "is are")
            && clause.opening.len() <= 3
            && syntax.upos(clause.head) == Upos::Noun
            && !syntax.has(clause.head, &[Relation::Case])
            && !syntax.has_lemma(clause.head, "example part problem source reason result key one")
            && predicate.end > clause.head + 2
            && !syntax.holds(predicate.start..clause.head + 1, syntax.key(clause.subject))
            && !is_opinion;
        let wording = self.open("What").inverted().filter(|_| is_term && is_definition)?;
        self.draft(What, wording, predicate, 0.9)
    }

    /// "The main cause of the flood was rain", and "Jupiter is the largest planet".
    fn identity(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let is_unique = |tokens: std::ops::Range<usize>, noun: usize| {
            (syntax.key(tokens.start) == "the"
                || syntax.holds(tokens.start..noun, "'s my his her its their"))
                && (tokens.start..noun).any(|token| {
                    syntax.penn(token) == Penn::Jjs
                        || syntax.is(token, "main most favourite favorite chief primary")
                        || (syntax.is(token, "first only")
                            && (syntax.is_name(clause.head) || syntax.is_name(clause.subject)))
                })
                || syntax.key(tokens.start) == "the"
                    && syntax.key(noun + 1) == "of"
                    && syntax.is(noun, "capital purpose aim goal cause job function")
        };
        let (subject, predicate) = (syntax.phrase(clause.subject), clause.complement());
        let is_equation = clause.is_copular()
            && clause.finite == clause.verb
            && syntax.is_noun(clause.head)
            && syntax.is_noun(clause.subject)
            && !syntax.has(clause.head, &[Relation::Case]);
        let (noun, answer, unique) = match is_equation {
            true if is_unique(subject.clone(), clause.subject) => (clause.head, predicate, subject),
            true if is_unique(predicate.clone(), clause.head) => {
                (clause.subject, subject, predicate)
            }
            _ => return None,
        };
        let is_person = [clause.subject, clause.head]
            .iter()
            .any(|&it| self.text.nouns.class(it) == Class::Person);
        let (kind, opener) = if is_person { (Who, "Who") } else { (What, "What") };
        let wording = self.open(opener).say(syntax.key(clause.finite)).whole(unique)?;
        let is_exact = syntax.stems(wording.shown.iter().copied()).len() >= 2;
        let draft = self.draft(kind, wording.setting(&(0..0))?, answer, 0.76)?;
        is_exact.then(|| draft.about(noun))
    }

    /// The term after *called* or *known as*, if this token is one of those.
    fn term_after(&self, token: usize) -> Option<std::ops::Range<usize>> {
        let syntax = self.syntax;
        let start = match syntax.key(token) {
            "called" | "termed" => token + 1,
            "known" if syntax.key(token + 1) == "as" => token + 2,
            _ => return None,
        };
        let first = start + usize::from(syntax.is(start, "a an the"));
        let is_part = |&token: &usize| {
            syntax.is_noun(token)
                || syntax.upos(token) == Upos::Adj
                || syntax.key(token) == "-" && !syntax.is_break(token)
        };
        let end = (first..first + 4).take_while(is_part).last()? + 1;
        let is_alone =
            !syntax.is(end, "and or of 's") && (syntax.key(end) != "," || syntax.is_break(end));
        (is_alone && syntax.is_noun(end - 1)).then_some(start..end)
    }

    /// "A baby goat is called a kid", and "… . This is called evaporation."
    fn term(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let term = self.term_after(clause.verb).filter(|_| clause.is_passive(syntax))?;
        let subject = syntax.phrase(clause.subject);
        if syntax.key(subject.start) != "this" || !syntax.is(subject.end - 1, "this process") {
            let wording = self.open("What").inverted()?.copy(clause.verb + 1..term.start)?;
            let is_exact = syntax.stems(wording.shown.iter().copied()).len() > 2
                || syntax.holds(subject, "my his her 's");
            let draft = self.draft(What, wording, term.clone(), 0.85)?;
            return is_exact.then(|| draft.about(term.end - 1));
        }
        let sentence = syntax.sentence(clause.head);
        let goes_on = syntax.document().paragraph_opened_by(sentence).is_none();
        let mut answer =
            syntax.tagged.sentence_tokens(sentence.checked_sub(1).filter(|_| goes_on)?);
        let wording = self.open("What is meant by").copy(term)?;

        answer.start += usize::from(syntax.is(answer.start, "then next finally so"));
        let is_definition = !syntax.is(answer.start, "before after if");
        is_definition.then(|| self.draft(What, wording, answer, 0.78))?
    }

    /// "Leaves have tiny holes called stomata."
    fn apposed_term(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let (called, term) =
            (clause.tokens.clone().filter(|&token| token != clause.verb && token > 0))
                .find_map(|token| Some((token, self.term_after(token)?)))?;
        let noun =
            syntax.head(called).filter(|&noun| syntax.upos(noun) == Upos::Noun && noun < called)?;
        // In "layers of rock called aquifers", it is the layers that are called so.
        let is_part = syntax.child(noun, Relation::Case).is_some_and(|it| syntax.key(it) == "of")
            && syntax
                .head(noun)
                .is_some_and(|it| syntax.is_plural(it) || syntax.is(it, "group layer"));
        let noun = if is_part { syntax.head(noun)? } else { noun };
        let phrase = syntax.phrase(noun);
        let start = (phrase.start..=noun).find(|&token| {
            syntax.is_content(token)
                && !syntax.is(token, "many several special")
                && syntax.upos(token) != Upos::Num
        })?;
        let described = syntax.trimmed(start..called);
        let is_exact = syntax.stems(described.clone()).len() >= 2
            && !syntax.has_verb(described.clone())
            && !syntax.holds(described.clone(), "in on from to with")
            && !syntax.has_lemma(noun, VAGUE_NOUNS)
            && !syntax.has(noun, &[Relation::Conj, Relation::Cop])
            && syntax.relation(called) == Relation::Acl;
        let verb = match (syntax.is_plural(noun), clause.is_past(syntax)) {
            (true, true) => "What were the",
            (true, false) => "What are the",
            (false, true) => "What was the",
            (false, false) => "What is the",
        };
        let wording = self.open(verb).whole(described).filter(|_| is_exact)?.say("called");
        Some(self.draft(What, wording, term.clone(), 0.75)?.about(term.end - 1))
    }

    /// "Ada Stone, the town's engineer, …"
    fn role(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let role = syntax.child(clause.subject, Relation::Appos)?;
        let (name, answer) = (syntax.phrase(clause.subject), syntax.phrase(role));
        let is_role = self.text.nouns.is_person_name(clause.subject)
            && self.text.nouns.class(role) == Class::Person
            && !syntax.is_name(role)
            && name.end < answer.start;
        let wording = self.open("Who is").copy(name).filter(|_| is_role)?;
        self.draft(Who, wording, answer, 0.62)
    }
}
