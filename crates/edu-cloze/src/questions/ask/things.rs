//! Who and what.

use edu_text_core::QuestionKind::{What, Who};
use edu_text_core::grammar::{Penn, Relation, Upos};

use super::{Draft, Statement};
use crate::questions::nouns::Class;

/// Verbs that say too little for a question on their object or subject.
const LIGHT_VERBS: &str = "be have do take get give go come become include mean say tell ask seem \
    let keep put turn set hold show involve play reach leave call name feel look face offer provide \
    represent remain begin start try allow help follow see hear watch thank enter pass run share \
    raise shake nod open close add lack experience present describe consider require receive";
/// Verbs by which one thing acts on another, so that their subject is worth asking for.
const FORCEFUL_VERBS: &str = "cause affect produce release absorb carry protect prevent control \
    destroy create heat warm cool pull push drive power slow reduce increase disrupt damage threaten \
    trigger form help keep allow make block attract pump transport store trap break convert \
    determine regulate supply blow hold move stop connect separate spread melt";
/// Verbs whose object is worth asking for with no more than their subject.
const TELLING_VERBS: &str = "eat need contain produce invent discover build study cause measure hunt \
    sell lose forget win buy steal design prevent absorb release teach";
/// Nouns that say too little to be an answer.
pub(in crate::questions) const VAGUE_NOUNS: &str = "thing way lot kind type sort part number variety range role time place \
    form process factor amount example result effect use bit one people other rest fact idea problem reason feature";
/// Verbs and adjectives, each with a preposition that can end a question.
const STRANDED: [&str; 12] = [
    "of made consist consists composed afraid",
    "from made protect protects protected suffer suffered",
    "on depend depends rely relies relied depended feed feeds",
    "into turn turns turned change changes changed divided converted convert converts develops",
    "for look looks looked looking search searched searching used famous known waiting",
    "with covered filled",
    "by caused powered surrounded eaten formed produced destroyed controlled",
    "after named",
    "about worried worry dreamed",
    "to lead leads led",
    "in covered",
    "against protect protects",
];

impl Statement<'_> {
    pub(super) fn things(&self) -> impl Iterator<Item = Draft> + use<> {
        [
            self.doer(),
            self.force(),
            self.agent(),
            self.object(),
            self.stranded(),
            self.instrument(),
            self.function(),
            self.thought(),
            self.remark(),
        ]
        .into_iter()
        .flatten()
    }

    /// Whether a noun's phrase names something that a reader could give as an answer.
    fn is_telling(&self, noun: usize) -> bool {
        let syntax = self.syntax;
        syntax.is_noun(noun)
            && !syntax.has_lemma(noun, VAGUE_NOUNS)
            && self.text.nouns.class(noun) != Class::Time
            && !syntax
                .holds(syntax.phrase(noun).start..noun, "other another same more no any each every")
    }

    /// "Who found the skeleton?"
    fn doer(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let noun = syntax.apposed_name(clause.subject).unwrap_or(clause.subject);
        let (answer, wording) = (syntax.phrase(noun), self.open("Who").predicate()?);
        let is_light = syntax.has_lemma(clause.verb, LIGHT_VERBS);
        let is_deed = !clause.is_copular()
            && !clause.is_passive(syntax)
            && syntax.has(clause.head, &[Relation::Obj, Relation::Obl])
            && !syntax.has_finite(clause.complement())
            && !syntax.has_lemma(
                clause.verb,
                "have contain include like love want need stand sit see look go come bark purr wag",
            )
            && wording.detail()
                >= 2 + usize::from(is_light || !syntax.has(clause.head, &[Relation::Obj]));
        let is_somebody = self.subject_class() == Class::Person
            && self.is_telling(noun)
            && (syntax.is_name(noun) || !syntax.is_plural(noun))
            && !syntax.is(answer.start, "a an one our your their")
            && !syntax.holds(answer.clone(), "or staff")
            && syntax.penn(clause.finite) != Penn::Md;
        let is_gesture = syntax.penn(clause.verb + 1) == Penn::PrpPossessive;
        let is_notable =
            syntax.is_name(noun) && !is_gesture && syntax.has(clause.head, &[Relation::Obj]);
        let merit = if is_notable { 0.66 } else { 0.54 };
        (is_deed && is_somebody)
            .then(|| Some(self.draft(Who, wording, answer, merit)?.about(noun)))?
    }

    /// "What causes the tides?"
    fn force(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let (noun, object) = (clause.subject, clause.dependents(syntax, Relation::Obj).next()?);
        let (answer, wording) = (syntax.phrase(noun), self.open("What").predicate()?);
        let is_cause = syntax.has_lemma(clause.verb, "cause");
        let is_force = syntax.has_lemma(clause.verb, FORCEFUL_VERBS)
            && matches!(self.subject_class(), Class::Thing | Class::Abstract | Class::Animal)
            && self.is_telling(noun)
            && syntax.penn(object + 1) != Penn::Vbg
            && wording.detail() >= 3 - usize::from(is_cause)
            && ![noun, object].iter().any(|&it| syntax.has(it, &[Relation::Nummod]))
            && !syntax.holds(clause.complement(), "its their his her themselves");
        let merit = if is_cause { 0.85 } else { 0.66 };
        is_force.then(|| Some(self.draft(What, wording, answer, merit)?.about(noun)))?
    }

    /// "The bridge was designed by Ada Stone."
    fn agent(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let noun = clause.dependents(syntax, Relation::Obl).find(|&noun| {
            syntax.key(syntax.subtree(noun).start) == "by" && self.text.nouns.is_person_name(noun)
        })?;
        let is_simple =
            clause.is_passive(syntax) && clause.is_past(syntax) && clause.finite + 1 == clause.verb;
        let past = edu_text_core::grammar::inflect(&syntax.lemma(clause.verb), Penn::Vbd)?;
        let mut wording = self.open("Who").say(&past).subject()?;
        wording.shown.push(clause.verb);
        let is_next = syntax.is(clause.verb + 1, "by in");
        let draft = self.draft(Who, wording, syntax.short_phrase(noun), 0.8)?;
        (is_simple && is_next).then(|| draft.about(noun))
    }

    /// "What do otters eat?"
    fn object(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let noun = clause.dependents(syntax, Relation::Obj).next()?;
        let (mut answer, class) =
            (clause.clip(syntax, syntax.phrase(noun)), self.text.nouns.class(noun));
        // A place or time that the parser hung on the object makes the question more exact.
        let short = syntax.short_phrase(noun);
        let is_sent = syntax.key(short.end) == "to"
            && syntax.has_lemma(clause.verb, "return send give bring carry sell");
        let is_setting = (is_sent || syntax.is(short.end, "in on at into under during through"))
            && class != Class::Abstract
            && !syntax.has_verb(short.end..answer.end);
        if is_setting {
            answer.end = short.end;
        }
        let is_given = syntax.has_lemma(clause.verb, "give put see take get hear")
            && matches!(class, Class::Thing | Class::Animal)
            && (answer.end < clause.end || answer.start > clause.verb + 1 || self.text.is_story);
        let is_plain = self.is_telling(noun)
            && !syntax.has(clause.head, &[Relation::Xcomp, Relation::Ccomp])
            && clause.dependents(syntax, Relation::Obj).count() == 1
            && (is_given || !syntax.has_lemma(clause.verb, LIGHT_VERBS))
            && !syntax.has_lemma(clause.verb, "use spend")
            && (class == Class::Person || !syntax.has_lemma(clause.verb, "meet marry invite"))
            && !(syntax.has_lemma(clause.verb, "make") && class == Class::Abstract)
            && !clause.is_passive(syntax)
            && syntax.penn(answer.start) != Penn::PrpPossessive
            && self.number(answer.clone()).is_none()
            && answer.len() <= 12
            && !(answer.end + 1 == clause.end && syntax.has_lemma(clause.verb, "see hear"))
            && !syntax.holds(clause.verb..noun, "like")
            && !(noun..answer.end).any(|it| syntax.penn(it + 1) == Penn::Vbg && syntax.is_noun(it))
            && (class != Class::Person || syntax.is_name(noun))
            && (syntax.holds(answer.clone(), "that who")
                || !answer.clone().any(|it| syntax.penn(it) == Penn::Vb))
            && (answer.end == clause.end
                || matches!(syntax.upos(answer.end), Upos::Adp | Upos::Sconj))
            && !syntax.is(answer.end, "like as by");
        let (kind, opener) = if class == Class::Person { (Who, "Who") } else { (What, "What") };
        let merit = match class {
            _ if syntax.has_lemma(clause.verb, TELLING_VERBS) => 0.64,
            Class::Unknown | Class::Place | Class::Group | Class::Abstract => 0.38,
            Class::Person => 0.5,
            _ if answer.end == clause.end && clause.opening.is_empty() => 0.6,
            _ => 0.66,
        };
        let wording = self.open(opener).without(answer.clone()).filter(|_| is_plain)?;
        let is_vague = wording.detail() <= 2 && !syntax.has_lemma(clause.verb, TELLING_VERBS);
        Some(
            self.draft(kind, wording, answer, if is_vague { merit - 0.15 } else { merit })?
                .about(noun),
        )
    }

    /// "What is glass made from?"
    fn stranded(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let preposition = clause.head + 1 + usize::from(syntax.opens(clause.head, "made up of"));
        let is_listed = STRANDED
            .iter()
            .filter_map(|entry| entry.split_once(' '))
            .any(|(own, heads)| syntax.key(preposition) == own && syntax.is(clause.head, heads));
        let noun = syntax.head(preposition).filter(|&noun| is_listed && self.is_telling(noun))?;
        let answer = preposition + 1..clause.end;
        let wording = self.open("What").without(answer.clone())?;
        let draft = self.draft(What, wording, answer, 0.78)?;
        let is_idiom = syntax.key(clause.head) == "made" && self.subject_class() == Class::Abstract;
        (self.text.nouns.class(noun) != Class::Person && !is_idiom).then(|| draft.about(noun))
    }

    /// "What do otters use to open shells?"
    fn instrument(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let noun = clause.dependents(syntax, Relation::Obj).next()?;
        let to = clause.complement().find(|&token| syntax.is_infinitive(token))?;
        let is_tool = syntax.has_lemma(clause.verb, "use need")
            && noun < to
            && self.is_telling(noun)
            && !syntax.has_verb(noun..to)
            && !syntax.has_lemma(to - 1, VAGUE_NOUNS);
        let wording = self.open("What").without(clause.verb + 1..to).filter(|_| is_tool)?;
        Some(self.draft(What, wording, clause.verb + 1..to, 0.82)?.about(noun))
    }

    /// "Copper is used to make wires."
    fn function(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let is_use = syntax.key(clause.verb) == "used"
            && clause.is_passive(syntax)
            && clause.finite + 1 == clause.verb
            && syntax.key(clause.verb + 2) != "mean"
            && syntax.is_infinitive(clause.verb + 1);
        let wording = self.open("What").inverted().filter(|_| is_use)?.say("for");
        self.draft(What, wording.setting(&(0..0))?, clause.complement(), 0.8)
    }

    /// "What did the study find?" and "What did Mia decide to do?"
    fn thought(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let (next, end) = (clause.verb + 1, syntax.unbroken(clause.verb..clause.tokens.end).end);
        let is_finding = syntax.key(next) == "that"
            && syntax.has_lemma(
                clause.verb,
                "find discover realise realize notice learn conclude warn fear hope show",
            )
            && syntax.has_finite(next..end)
            && !syntax.is(next + 1, "if when although , while");
        let is_plan = syntax.key(next) == "to"
            && syntax.has_lemma(clause.verb, "decide plan hope promise want agree")
            && syntax.penn(next + 1) == Penn::Vb
            && !syntax.has_lemma(next + 1, "be have know become see")
            && syntax.stems(next + 1..clause.end).len()
                >= 2 + usize::from(syntax.has_lemma(clause.verb, "want"));
        let wording = self.open("What").inverted().filter(|_| !clause.is_passive(syntax))?;
        match (is_finding, is_plan) {
            (true, _) => self.draft(What, wording.setting(&(0..0))?, next..end, 0.72),
            (_, true) => {
                self.draft(What, wording.say("to do").setting(&(0..0))?, next + 1..clause.end, 0.7)
            }
            _ => None,
        }
    }

    /// "What did the mayor say about the bridge?"
    fn remark(&self) -> Option<Draft> {
        let (syntax, clause) = (self.syntax, self.clause);
        let said = syntax.child(clause.head, Relation::Ccomp).filter(|&said| said > clause.verb)?;
        let topic = syntax.child(said, Relation::Nsubj).filter(|&topic| self.is_telling(topic))?;
        let (words, named) =
            (syntax.unbroken(clause.verb + 1..clause.tokens.end), syntax.short_phrase(topic));
        let is_remark = syntax.has_lemma(clause.verb, "say think believe argue claim")
            && named.start <= words.start + usize::from(syntax.key(words.start) == "that")
            && words.contains(&said)
            && syntax.stems(named.end..words.end).len() >= 2
            && syntax.key(words.end) != ","
            && !syntax.is(named.start, "a an some many most all")
            && !syntax.has(topic, &[Relation::Nummod]);
        let wording =
            self.open("What").inverted().filter(|_| is_remark)?.say("about").whole(named)?;
        self.draft(What, wording, words, 0.7)
    }
}
