//! Questions on how two statements are linked. Each quotes one, and its answer is the other.

use std::ops::Range;

use edu_text_core::QuestionKind::{self, How, Reference, What, Why};
use edu_text_core::grammar::{Penn, Relation, Upos};

use super::{Draft, Text};

/// Verbs that tell what a statement leads to.
const EFFECTS: &str = "make mean cause allow let help keep leave give prevent stop reduce increase \
    create produce force enable lower raise protect turn save encourage slow lead destroy trap send";
/// The merit of a pattern that errs one time in three, and so needs the judge.
const UNSURE: f32 = 0.55;
const FOR_A_REASON: &str = "What reason is given for this?";

impl Text<'_> {
    /// The questions on a statement, which is a sentence without its opening connective and its stop.
    pub(super) fn linked(&self, tokens: Range<usize>) -> impl Iterator<Item = Draft> + use<> {
        let patterns = [
            Self::inference,
            Self::opening_reason,
            Self::aim,
            Self::method,
            Self::effect,
            Self::effect_in_next,
            Self::condition,
            Self::contrast,
            Self::explanation,
            Self::pointer,
        ];
        patterns.map(|pattern| pattern(self, tokens.clone())).into_iter().flatten()
    }

    fn asking(
        &self,
        (kind, question, merit): (QuestionKind, &str, f32),
        statement: Range<usize>,
        answer: Range<usize>,
    ) -> Option<Draft> {
        let prompt = format!("“{}.” {question}", self.quoted(statement.clone()));
        self.cue_draft(kind, prompt, statement, answer, merit)
    }

    /// The whole statement that begins at a token.
    fn statement_from(&self, start: usize, end: usize) -> Option<Range<usize>> {
        let syntax = self.syntax;
        let is_subject = syntax.is_noun(start)
            || matches!(syntax.upos(start), Upos::Pron | Upos::Det | Upos::Adj | Upos::Num);
        let own = (start < end && is_subject).then(|| self.rest(start..end))?;
        self.statement_before(own.start, own.end).filter(|it| it.start == start)
    }

    /// The comma that closes the opening clause or phrase of some tokens.
    fn end_of_opening(&self, tokens: Range<usize>) -> Option<usize> {
        tokens.into_iter().find(|&it| self.syntax.key(it) == "," && self.syntax.is_break(it))
    }

    /// "…, so …".
    fn inference(&self, tokens: Range<usize>) -> Option<Draft> {
        let syntax = self.syntax;
        let comma =
            tokens.clone().find(|&it| syntax.opens(it, ", so") || syntax.opens(it, ", and so"))?;
        let start = comma + if syntax.key(comma + 1) == "and" { 3 } else { 2 };
        let result =
            self.statement_from(start, tokens.end).filter(|_| syntax.key(start) != "that")?;
        self.asking((Why, FOR_A_REASON, 0.75), result, self.statement_before(tokens.start, comma)?)
    }

    /// "Because …, …".
    fn opening_reason(&self, tokens: Range<usize>) -> Option<Draft> {
        let syntax = self.syntax;
        let comma = self.end_of_opening(tokens.clone())?;
        let is_reason = syntax.key(tokens.start) == "because"
            || syntax.key(tokens.start) == "since" && syntax.has_finite(tokens.start..comma);
        let result = self.statement_from(comma + 1, tokens.end).filter(|_| is_reason)?;
        self.asking((Why, FOR_A_REASON, 0.8), result, tokens.start..comma)
    }

    /// "To …, …", "… in order to …" and "… so that …".
    fn aim(&self, tokens: Range<usize>) -> Option<Draft> {
        let (syntax, asked) = (self.syntax, (Why, "What is the purpose of this?", UNSURE));
        if syntax.is_infinitive(tokens.start) {
            let comma = self.end_of_opening(tokens.clone())?;
            return self.asking(
                asked,
                self.statement_from(comma + 1, tokens.end)?,
                tokens.start..comma,
            );
        }
        let cue = tokens.clone().skip(3).find(|&it| {
            syntax.opens(it, "so that")
                || syntax.opens(it, "in order to")
                || syntax.is_infinitive(it)
                    && syntax.relation(it + 1) == Relation::Advcl
                    && syntax.upos(it - 1) == Upos::Noun
                    && !syntax.holds(tokens.start..it, "too enough it takes took")
        })?;
        self.asking(asked, self.statement_before(tokens.start, cue)?, self.rest(cue..tokens.end))
    }

    /// "… by …ing" and "By …ing, …".
    fn method(&self, tokens: Range<usize>) -> Option<Draft> {
        let (syntax, asked) = (self.syntax, (How, "How is this done?", UNSURE));
        let by = tokens
            .clone()
            .find(|&it| syntax.key(it) == "by" && syntax.penn(it + 1) == Penn::Vbg)?;
        if by == tokens.start {
            let comma = self.end_of_opening(tokens.clone())?;
            return self.asking(asked, self.statement_from(comma + 1, tokens.end)?, by..comma);
        }
        self.asking(asked, self.statement_before(tokens.start, by)?, self.rest(by..tokens.end))
    }

    /// "…, which makes …" and "…, leaving …".
    fn effect(&self, tokens: Range<usize>) -> Option<Draft> {
        let syntax = self.syntax;
        let verb = tokens.clone().skip(4).find(|&it| {
            let is_linked = syntax.opens(it - 2, ", which")
                && matches!(syntax.penn(it), Penn::Vbz | Penn::Vbd)
                || syntax.key(it - 1) == "," && syntax.penn(it) == Penn::Vbg;
            is_linked && syntax.has_lemma(it, EFFECTS)
        })?;
        let comma = (tokens.start..verb).rfind(|&it| syntax.key(it) == ",")?;
        let statement = self.statement_before(tokens.start, comma)?;
        self.asking(
            (What, self.asks_result(&statement), UNSURE),
            statement,
            self.rest(verb..tokens.end),
        )
    }

    /// "… . This makes …" and "… . As a result, …".
    fn effect_in_next(&self, tokens: Range<usize>) -> Option<Draft> {
        let (syntax, next) = (self.syntax, self.next_statement(&tokens)?);
        let verb =
            next.start + 1 + usize::from(syntax.is(next.start + 1, "can may will also often"));
        let start = match syntax.is(next.start, "this that")
            && syntax.has_lemma(verb, EFFECTS)
            && !syntax.is_noun(verb)
        {
            true => next.start + 1,
            false => syntax.opens(next.start, "as a result ,").then_some(next.start + 4)?,
        };
        let statement = self.statement_before(tokens.start, tokens.end)?;
        self.asking(
            (What, self.asks_result(&statement), UNSURE),
            statement,
            self.rest(start..next.end),
        )
    }

    fn asks_result(&self, statement: &Range<usize>) -> &'static str {
        match statement.clone().any(|token| self.syntax.penn(token) == Penn::Vbd) {
            true => "What was the result?",
            false => "What is the result?",
        }
    }

    /// The next sentence without its stop, if it is a statement of the same paragraph.
    fn next_statement(&self, tokens: &Range<usize>) -> Option<Range<usize>> {
        let (syntax, start) = (self.syntax, tokens.end + 1);
        let next = (start < syntax.tagged.tokens().len()).then(|| syntax.sentence_tokens(start))?;
        let is_next = next.start == start
            && next.len() > 4
            && syntax.key(next.end - 1) == "."
            && syntax.paragraph(start) == syntax.paragraph(tokens.start);
        is_next.then(|| start..next.end - 1)
    }

    /// "If …, …", of what holds at any time.
    fn condition(&self, tokens: Range<usize>) -> Option<Draft> {
        let syntax = self.syntax;
        let opening = tokens.start..self.end_of_opening(tokens.clone())?;
        let outcome = self.statement_from(opening.end + 1, tokens.end)?;
        let is_general = syntax.is(opening.start, "if when once whenever")
            && (4..=14).contains(&opening.len())
            && syntax.has_finite(opening.clone())
            && !syntax
                .holds(opening.clone(), "i we he she it they them him her this these that my our")
            && !syntax.holds(outcome.clone(), "you should must i")
            && !tokens.clone().any(|token| syntax.penn(token) == Penn::Vbd);
        let prompt = format!("What happens {}?", syntax.text(opening.clone()));
        is_general.then(|| self.cue_draft(What, prompt, opening, outcome, UNSURE))?
    }

    /// "Frogs …, while toads …".
    fn contrast(&self, tokens: Range<usize>) -> Option<Draft> {
        let syntax = self.syntax;
        let cue = tokens
            .clone()
            .skip(3)
            .find(|&it| syntax.key(it) == "whereas" || syntax.opens(it - 1, ", while"))?;
        let [first, second] = [tokens.start, cue + 1].map(|start| {
            let term = self.term(start..tokens.end)?;
            (syntax.penn(term.end).is_finite() && syntax.penn(term.end) != Penn::Vbd)
                .then_some(term)
        });
        let (first, second) = (first?, second?);
        let [one, other] = [&first, &second].map(|it| syntax.text(it.clone()));
        let prompt = format!("According to the text, how do {one} and {other} differ?");
        let draft = self.cue_draft(How, prompt, first, tokens, UNSURE)?;
        Some(Draft { shown: draft.shown.iter().copied().chain(second).collect(), ..draft })
    }

    /// "…: …", where a statement follows the colon.
    fn explanation(&self, tokens: Range<usize>) -> Option<Draft> {
        let colon = tokens.clone().skip(4).find(|&it| self.syntax.key(it) == ":")?;
        let answer = self.statement_from(colon + 1, tokens.end)?;
        let asked = (How, "How does the text explain this?", UNSURE);
        self.asking(asked, self.statement_before(tokens.start, colon)?, answer)
    }

    /// A *this* that stands for the whole sentence before it.
    fn pointer(&self, tokens: Range<usize>) -> Option<Draft> {
        let (syntax, next) = (self.syntax, self.next_statement(&tokens)?);
        let (quoted, answer) =
            (syntax.unbroken(next), self.statement_before(tokens.start, tokens.end)?);
        let is_pointer = syntax.key(quoted.start) == "this"
            && syntax.penn(quoted.start + 1).is_finite()
            && (4..=14).contains(&quoted.len())
            && !syntax.holds(quoted.clone(), "because called known why");
        let prompt = format!("In “{}”, what does “This” refer to?", syntax.quote(quoted.clone()));
        is_pointer.then(|| self.cue_draft(Reference, prompt, quoted, answer, UNSURE))?
    }
}
