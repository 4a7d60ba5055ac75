//! The complementation that a gap asks of its word, such as an object, a clause or a preposition.

use edu_text_core::grammar::{Morphology, Penn, Relation, Tagged, Upos};
use edu_text_core::lookup_key;
use edu_text_core::support::is_one_of;

use super::contrasts::Contrasts;
use super::vocabulary::Headword;
use crate::Slot;

/// How many tokens after a verb may hold its preposition.
const REACH: usize = 5;

/// The listed patterns of an answer that its sentence uses. `data/patterns.txt` in
/// `edu-cloze-english` explains the codes.
pub(crate) struct Patterns {
    class: Upos,
    form: Penn,
    needed: Vec<String>,
}

impl Patterns {
    pub(crate) fn of(tagged: &Tagged<'_>, slot: &Slot) -> Self {
        let Headword { lemma, class, form } = Headword::of(slot);
        let own = Contrasts::english().patterns(&lemma, class).unwrap_or_default();
        // A pattern that the answer lacks is an adjunct or a wrong parse.
        let mut needed = used(tagged, slot, class, form);
        needed.retain(|code| is_one_of(code, own));
        Self { class, form, needed }
    }

    /// Whether a word in the answer's form has all of them. One that is not listed may.
    pub(crate) fn allow(&self, word: &str) -> bool {
        let lemma = Morphology::english().lemma(word, self.form);
        let own = Contrasts::english().patterns(&lemma, self.class);
        own.is_none_or(|own| self.needed.iter().all(|code| is_one_of(code, own)))
    }
}

/// The codes of the patterns that a slot seems to stand in.
fn used(tagged: &Tagged<'_>, slot: &Slot, class: Upos, form: Penn) -> Vec<String> {
    let (parse, token) = (tagged.parse(slot.sentence), slot.tokens.start);
    let child = |relation| parse.as_ref().and_then(|it| it.child(token, relation));
    let key = |token| lookup_key(tagged.word(token));
    let penn = |token: usize| tagged.tokens().get(token).map(|it| it.penn());
    let (next, end) = (slot.tokens.end, tagged.sentence_tokens(slot.sentence).end);
    let is_infinitive = |to: usize| key(to) == "to" && penn(to + 1) == Some(Penn::Vb);
    let is_preposition = |&it: &usize| {
        matches!(penn(it), Some(Penn::In | Penn::Rp | Penn::To)) && !is_infinitive(it)
    };
    let helper =
        (token.saturating_sub(3)..token).rfind(|&it| tagged.tokens()[it].upos() == Upos::Aux);
    let is_passive = form == Penn::Vbn && helper.is_none_or(|it| tagged.lemma(it) != "have");
    let has_object = child(Relation::Obj).is_some();
    let has_clause = key(next) == "that" && penn(next) == Some(Penn::In);

    let mut codes = Vec::from_iter(has_clause.then_some("THAT"));
    let mut reach = 1;
    match class {
        Upos::Verb => {
            let complement = child(Relation::Xcomp).map(|it| (it, tagged.tokens()[it].upos()));
            let is_verb = |(_, upos): (usize, Upos)| upos == Upos::Verb;
            codes.push(match () {
                _ if has_clause && !is_passive => "THAT",
                _ if is_infinitive(next) && is_passive => "OINF",
                _ if is_infinitive(next) => "INF",
                _ if is_one_of(&key(next), "how what whether why") => "WH",
                _ if has_object && complement.is_some_and(is_verb) => "OINF",
                _ if child(Relation::Iobj).is_some() => "D",
                _ if has_object || is_passive => "T",
                _ if child(Relation::Ccomp).is_some() => "THAT",
                _ if penn(next) == Some(Penn::Vbg) => "ING",
                _ if complement.is_some() => "L",
                _ => "I",
            });
            reach = if has_object { REACH } else { 2 };
        }
        Upos::Adj if slot.is_attributive(tagged) => codes.push("A"),
        Upos::Adj => codes.extend(["P"].into_iter().chain(is_infinitive(next).then_some("INF"))),
        _ => {
            let determiner = child(Relation::Det).map(key);
            let is_bare = determiner.is_none()
                && child(Relation::Nmod).is_none_or(|it| it > token)
                && !matches!(penn(next), Some(Penn::Nn | Penn::Nns));
            let is_counted = determiner.is_some_and(|it| is_one_of(&it, "a an each every another"));
            let is_counted = is_counted || form == Penn::Nns;
            codes.extend(if is_counted { Some("C") } else { is_bare.then_some("U") });
            codes.extend(is_infinitive(next).then_some("INF"));
        }
    }
    let following =
        (next..end.min(next + reach)).take_while(|&it| tagged.tokens()[it].upos() != Upos::Punct);
    let preposition = following.filter(is_preposition).take(1).map(|it| key(it).into_owned());
    codes.into_iter().map(String::from).chain(preposition).collect()
}
