//! The function words that learners confuse, the likeliest mistake first. The model then says
//! which of them are wrong in a given gap.

use edu_text_core::grammar::{Dependency, Penn, Relation, Tagged, Upos};
use edu_text_core::support::english::{Pronoun, indefinite_article};
use edu_text_core::support::is_one_of;

use crate::Slot;

/// The option that leaves an article out.
pub(crate) const NO_ARTICLE: &str = "(no article)";

/// Some answers, and the words to try against them. An empty list of answers stands for any other.
type Confusions = &'static [(&'static str, &'static str)];

const PREPOSITIONS: Confusions = &[
    ("at", "in on to for of by"),
    ("in", "on at to of for by"),
    ("on", "in at to of for by"),
    ("to", "at in for on of with"),
    ("for", "to of at on with from by"),
    ("of", "from for to in at on with"),
    ("with", "by to of for at from on"),
    ("by", "with from of on in at for"),
    ("from", "of to by at for in"),
    ("about", "of for on with at to from"),
    ("into", "at on to of for onto"),
    ("since", "for from during by at"),
    ("during", "while for since between at on"),
    ("until till", "by since to for during at"),
    ("before after", "after before during until since while"),
    ("between", "among of from through at"),
    ("among", "between along during of at"),
    ("as", "like than so for of"),
    ("like", "as than so of for"),
    ("than", "as then that from of"),
    ("through across along", "between among during at of on"),
    ("", "at in on to for of from"),
];
/// Before a length of time.
const DURATIONS: Confusions = &[("for", "since during from in at"), ("in", "on at since during")];
pub(super) const PARTICLES: &str = "up on off out down over in away back";
const CONJUNCTIONS: Confusions = &[
    ("and", "but or so because although"),
    ("but", "so because or unless if"),
    ("or", "but so because nor"),
    ("so", "because but although unless or"),
    ("because", "so although but unless until"),
    ("although though", "because despite unless so until"),
    ("if", "unless although so until whether"),
    ("unless", "if because although while"),
    ("whether", "unless although until because"),
    ("while", "during until unless so because"),
    ("that", "what which than who"),
    ("than", "as then that from"),
    ("", "unless although until while because so"),
];
const RELATIVES: Confusions =
    &[("where when why how", "which what who whose where why"), ("", "who which what whose where")];
const DETERMINERS: Confusions = &[
    ("this that", "these those them"),
    ("these those", "this that them"),
    ("some any no", "any some much none a"),
    ("each every", "all both whole"),
    ("all both", "every each whole"),
    ("another", "other others else"),
    ("", "much many every an"),
];
const AUXILIARIES: Confusions = &[
    ("is", "are does has be do"),
    ("are", "is do have be does"),
    ("am", "is are do have"),
    ("was", "were did had has"),
    ("were", "was did had have"),
    ("has", "have is does was"),
    ("have", "has are do were"),
    ("had", "was did were is"),
    ("does", "do is has are"),
    ("do", "does are have is"),
    ("did", "was were had has"),
    ("be been being", "be been being have"),
    ("", "is are has have was does"),
];
const INDEFINITES: &str = "anything nothing everything something anyone nobody everyone someone";
const INFINITIVE: &str = "for of at that by";
const THIRD_PERSONS: [Pronoun; 4] = [Pronoun::He, Pronoun::They, Pronoun::It, Pronoun::She];
const TIME_UNITS: &str = "second minute hour day week month year decade century time while age";

/// The words to try against a function word.
pub(super) fn confusable_with(tagged: &Tagged<'_>, slot: &Slot) -> Vec<&'static str> {
    let (answer, next) = (&*slot.word, &slot.neighbour(tagged, 1));
    let head = dependency(tagged, slot).and_then(|it| it.head);
    let is_duration = head.is_some_and(|it| is_one_of(&tagged.lemma(it), TIME_UNITS));
    let listed = |table: Confusions| {
        let row =
            table.iter().find(|(answers, _)| answers.is_empty() || is_one_of(answer, answers));
        row.map_or("", |(_, others)| others)
    };
    let is_preposition = || PREPOSITIONS[..10].iter().any(|(word, _)| *word == answer);
    let words = match (slot.upos, slot.penn) {
        _ if is_article(slot) => return vec![rival_article(answer, next), "a", "an", NO_ARTICLE],
        (_, Penn::Wdt | Penn::Wp | Penn::WpPossessive | Penn::Wrb) => listed(RELATIVES),
        (_, Penn::Rp) => PARTICLES,
        (Upos::Pron, Penn::Prp | Penn::PrpPossessive) => return other_pronouns(tagged, slot),
        (Upos::Adp, _) if is_duration && is_one_of(answer, "for in") => listed(DURATIONS),
        (Upos::Adp, _) => listed(PREPOSITIONS),
        (Upos::Sconj, _) if is_preposition() => listed(PREPOSITIONS),
        (Upos::Cconj | Upos::Sconj, _) => listed(CONJUNCTIONS),
        (Upos::Pron, Penn::Nn) => INDEFINITES,
        (Upos::Det | Upos::Pron, _) => listed(DETERMINERS),
        (Upos::Aux, _) => listed(AUXILIARIES),
        _ => INFINITIVE,
    };
    words.split(' ').collect()
}

pub(crate) fn is_article(slot: &Slot) -> bool {
    slot.upos == Upos::Det && is_one_of(&slot.word, "a an the")
}

/// *The* for *a* or *an*, and for *the* whichever of them suits the next sound.
pub(super) fn rival_article(answer: &str, next: &str) -> &'static str {
    match answer {
        "the" => indefinite_article(next),
        _ => "the",
    }
}

/// The other third persons in the same case, and then the same person in other cases.
fn other_pronouns(tagged: &Tagged<'_>, slot: &Slot) -> Vec<&'static str> {
    let Some(person) = person_of(&slot.word) else { return Vec::new() };
    let is_subject = dependency(tagged, slot).is_some_and(|it| it.relation == Relation::Nsubj);
    let usual = if slot.penn == Penn::PrpPossessive { 2 } else { usize::from(!is_subject) };
    let mut cases = [usual].into_iter().chain(0..5);
    let case = cases.find(|&case| person.forms()[case] == slot.word).unwrap_or(usual);
    let others = THIRD_PERSONS.into_iter().filter(|_| person.is_third_person());
    // Nobody writes a possessive for a subject.
    let cases =
        person.forms().into_iter().take(if case == 0 && person.is_third_person() { 2 } else { 5 });
    let forms = others.map(|other| other.forms()[case]).chain(cases);
    forms.filter(|form| *form != "i").collect()
}

fn person_of(word: &str) -> Option<Pronoun> {
    let stem = || word.split_once("sel").and_then(|(stem, _)| Pronoun::of(stem));
    Pronoun::of(word).or_else(stem)
}

/// Whether one pronoun is another person's than the other, and so is grammatical in its place.
pub(super) fn is_other_person(first: &str, second: &str) -> bool {
    person_of(first).zip(person_of(second)).is_some_and(|(first, second)| first != second)
}

fn dependency(tagged: &Tagged<'_>, slot: &Slot) -> Option<Dependency> {
    tagged.parse(slot.sentence)?.dependency(slot.tokens.start)
}

/// Whether a gap tests nothing that learners get wrong, as *and* between two nouns does.
pub(super) fn is_routine(tagged: &Tagged<'_>, slot: &Slot) -> bool {
    let head = dependency(tagged, slot).and_then(|it| it.head);
    let form = head.map(|head| tagged.tokens()[head].penn());
    let joins_clauses = || {
        let parse = tagged.parse(slot.sentence);
        parse.zip(head).is_some_and(|(parse, head)| parse.child(head, Relation::Nsubj).is_some())
    };
    let before = slot.tokens.start.checked_sub(1).map(|at| tagged.tokens()[at].upos());
    let sentence = tagged.sentence_tokens(slot.sentence);
    let uses = sentence.clone().filter(|&it| tagged.word(it).eq_ignore_ascii_case(&slot.word));
    let next = tagged.tokens().get(slot.tokens.end).map(|it| it.penn());
    match (slot.upos, &*slot.word) {
        _ if !slot.is_function_word() => false,
        // The sentence shows the answer.
        _ if !is_article(slot) && uses.count() > 1 => true,
        (Upos::Adp, "as" | "like" | "than") => true,
        (Upos::Adp, _) if next == Some(Penn::Cc) => true,
        (Upos::Sconj, _) if next == Some(Penn::Vbg) => true,
        (Upos::Cconj, _) if slot.tokens.start == sentence.start => true,
        (Upos::Det, "the") => form != Some(Penn::Nn),
        (Upos::Adp, "of") => !matches!(before, Some(Upos::Verb | Upos::Adj)),
        (Upos::Cconj, word) => word == "and" || !joins_clauses(),
        (Upos::Sconj, word) => {
            is_one_of(word, "that as like of for in to by with on at from about")
        }
        (Upos::Aux, _) => slot.penn == Penn::Md,
        (Upos::Pron, word) => {
            is_one_of(word, "i you we this that") || matches!(slot.penn, Penn::Nn | Penn::Dt)
        }
        _ => false,
    }
}
