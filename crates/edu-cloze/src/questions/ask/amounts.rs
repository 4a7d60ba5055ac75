//! How many, how much, how long and how old.

use std::ops::Range;

use edu_text_core::QuestionKind::HowMany;
use edu_text_core::grammar::{Penn, Relation, Upos};

use super::{Draft, Statement};

const DURATIONS: &str = "second minute hour day week month year decade century";
const LENGTHS: &str = "metre meter kilometre kilometer km mile foot inch centimetre centimeter cm";
const UNITS: &str = "percent % cent degree time pound dollar euro kilogram kilo kg gram ton tonne \
    litre liter point";
/// Words that may stand before a number in an answer.
const HEDGES: &str = "about around almost nearly over more less fewer than up to at least roughly \
    approximately only just some between and - an estimated";

impl Statement<'_> {
    pub(super) fn amounts(&self) -> impl Iterator<Item = Draft> + use<> {
        [
            self.count_of_subject(),
            self.count_of_object(),
            self.count_there(),
            self.share(),
            self.size(),
            self.measure(),
        ]
        .into_iter()
        .flatten()
    }

    /// The number that opens some tokens, with its hedges.
    pub(super) fn number(&self, tokens: Range<usize>) -> Option<Range<usize>> {
        let syntax = self.syntax;
        let is_number = |token: &usize| syntax.upos(*token) == Upos::Num;
        let run = tokens
            .clone()
            .take_while(|it| is_number(it) || syntax.is(*it, HEDGES) || syntax.is(*it, "$ £ €"));
        let last = run.filter(is_number).last()?;
        // "Three or four" is no one number.
        let is_modifier = syntax.is(last + 1, "or to") && is_number(&(last + 2))
            || syntax.key(last + 1) == "-"
            || syntax.key(last) == "one" && last == tokens.start;
        (!is_modifier).then_some(tokens.start..last + 1)
    }

    /// The number of a plural noun that is counted, and not a unit.
    fn count(&self, noun: usize) -> Option<Range<usize>> {
        let syntax = self.syntax;
        let mut phrase = syntax.phrase(noun);
        // The parser may take the "over" of "over 300" for a preposition.
        phrase.start -=
            usize::from(phrase.start > 0 && syntax.is(phrase.start - 1, "over under about around"));
        let number = self.number(phrase)?;
        let is_counted = syntax.penn(noun) == Penn::Nns
            && number.end <= noun
            && !syntax.holds(number.end..noun, "of % percent more other")
            && ![DURATIONS, LENGTHS, UNITS].iter().any(|units| syntax.has_lemma(noun, units))
            && !syntax.has(noun, &[Relation::Conj]);
        is_counted.then_some(number)
    }

    fn count_of_subject(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let is_told = !clause.complement().is_empty() && !clause.is_copular();
        let number =
            self.count(clause.subject).filter(|it| is_told && syntax.key(it.start) != "two")?;
        let wording = self.open("How many").copy(number.end..syntax.phrase(clause.subject).end)?;
        let wording =
            wording.copy(clause.adverbs.start..clause.verb + 1)?.whole(clause.complement())?;
        self.draft(HowMany, wording.setting(&(0..0))?, number, 0.72)
    }

    fn count_of_object(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let noun = clause.dependents(syntax, Relation::Obj).next()?;
        let (number, end) = (self.count(noun)?, syntax.short_phrase(noun).end.min(clause.end));
        let clause = &self.before_infinitive(end);
        let wording = Statement { clause, ..*self }.open("How many").copy(number.end..end)?;
        let has_clause = syntax.has_verb(end..clause.end);
        (!has_clause)
            .then(|| self.draft(HowMany, wording.without(number.start..end)?, number, 0.76))?
    }

    /// "There are eight planets in the solar system."
    fn count_there(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let noun = clause.dependents(syntax, Relation::Nsubj).next()?;
        let (number, end) = (self.count(noun)?, syntax.short_phrase(noun).end.min(clause.end));
        let is_placed = end == clause.end || syntax.upos(end) == Upos::Adp;
        if syntax.key(clause.subject) != "there" || clause.finite != clause.verb || !is_placed {
            return None;
        }
        let wording = self.open("How many").copy(number.end..end)?.say(syntax.key(clause.verb));
        let wording = wording.say("there").whole(end..clause.end)?.setting(&(0..0))?;
        (wording.shown.len() > 1).then(|| self.draft(HowMany, wording, number, 0.72))?
    }

    /// "About 97 percent of the water is salty."
    fn share(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let subject = syntax.phrase(clause.subject);
        let number = self.number(subject.clone())?;
        let is_share = syntax.is(number.end, "percent %") && syntax.key(number.end + 1) == "of";
        let wording = self.open("What percentage").whole(number.end + 1..subject.end)?;
        let wording =
            wording.copy(clause.adverbs.start..clause.verb + 1)?.whole(clause.complement())?;
        let answer = number.start..number.end + 1;
        is_share.then(|| self.draft(HowMany, wording.setting(&(0..0))?, answer, 0.76))?
    }

    /// "The tower is 300 metres tall."
    fn size(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let (number, last) = (self.number(clause.complement())?, clause.end - 1);
        let is_size = clause.is_copular()
            && last == number.end + 1
            && syntax.is(last, "old long tall high wide deep thick");
        let opener = format!("How {}", syntax.key(last));
        let wording = self.open(&opener).without(clause.complement()).filter(|_| is_size)?;
        self.draft(HowMany, wording, number.start..last, 0.7)
    }

    /// "… lasted six weeks", "… for two hours", "… weighs 40 kilograms" and "… cost £5".
    fn measure(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let start = clause.complement().find(|&token| {
            (token == clause.verb + 1 || syntax.key(token - 1) == "for")
                && self.number(token..clause.end).is_some()
        })?;
        let number = self.number(start..clause.end)?;
        let (unit, has_for) = (number.end, syntax.key(start - 1) == "for");
        let is_money = syntax.holds(number.clone(), "$ £ €");
        let verb_is = |verbs| !has_for && syntax.has_lemma(clause.verb, verbs);
        let opener = if syntax.has_lemma(unit, DURATIONS) && (has_for || verb_is("last take live"))
        {
            "How long"
        } else if syntax.has_lemma(unit, LENGTHS) && verb_is(TRAVELLING) {
            "How far"
        } else if (is_money || syntax.has_lemma(unit, UNITS))
            && verb_is("weigh cost pay raise spend earn")
        {
            "How much"
        } else {
            return None;
        };
        let answer = start..if is_money { unit } else { unit + 1 };
        let is_simple = !clause.is_copular()
            && answer.end <= clause.end
            && !syntax.has_verb(clause.verb + 1..start);
        let wording = self.open(opener).without(start - usize::from(has_for)..answer.end)?;
        is_simple.then(|| self.draft(HowMany, wording, answer, 0.76))?
    }
}

const TRAVELLING: &str = "travel fly walk swim run jump sail cycle drive";
