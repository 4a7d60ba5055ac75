//! The function words that learners confuse.
//!
//! Each class is a list of groups. Words of one group can often replace each other, and a model
//! cannot tell when, so a distractor never shares a group with its answer.

use edu_text_core::grammar::{Penn, Upos};
use edu_text_core::support::is_one_of;

use crate::Slot;
use crate::words::takes_an;

const PREPOSITIONS: &[&str] = &[
    "of",
    "in inside within into during throughout",
    "to into toward towards onto",
    "for during",
    "on upon onto",
    "at in",
    "with",
    "by near beside at with",
    "from",
    "about around round",
    "about on",
    "over above across on through",
    "through throughout across along in",
    "under below beneath",
    "between among",
    "as like",
    "against",
    "before after until till since",
    "than",
    "off from out",
];
const CONJUNCTIONS: &[&str] = &[
    "and or but yet so while",
    "because since as for when while if once after before until although though whereas unless",
    "that if whether because",
    "than as",
    "nor or",
    "despite",
    "during",
    "which that",
    "what",
    "whose",
];
const RELATIVES: &[&str] =
    &["who whom that which", "what which", "whose", "where when why how that"];
const DETERMINERS: &[&str] = &[
    "the this that these those some any no each every another all both either",
    "a an the this that each every another any no",
    "much",
    "many",
];
const INDEFINITES: &[&str] = &["every", "anywhere", "ever", "whose", "somehow", "else"];
const AUXILIARIES: &[&str] = &[
    "is was",
    "are were",
    "has had",
    "have had",
    "does did",
    "do did",
    "am was",
    "be",
    "been",
    "being",
    "having",
    "can could may might must shall should will would do does did",
    "is was has had",
    "are were have had",
];
const INFINITIVE: &[&str] = &["to", "for", "of", "at", "by", "that"];
const PERSONS: &[&str] = &[
    "me my mine myself",
    "you your yours yourself",
    "he him his himself",
    "she her hers herself",
    "it its itself",
    "we us our ours ourselves",
    "they them their theirs themselves",
];

/// The words to try against a function word, given the word after it.
pub(super) fn confusable_with(slot: &Slot, next: &str) -> Vec<&'static str> {
    let answer = &*slot.word;
    let groups = match (slot.upos, slot.penn) {
        (_, Penn::Wdt | Penn::Wp | Penn::WpPossessive | Penn::Wrb) => RELATIVES,
        (_, Penn::To) => INFINITIVE,
        (Upos::Pron, Penn::Prp | Penn::PrpPossessive) => return other_cases(answer),
        (Upos::Adp, _) => PREPOSITIONS,
        (Upos::Sconj, _)
            if PREPOSITIONS.iter().any(|group| is_one_of(answer, group))
                && !is_one_of(answer, CONJUNCTIONS[1]) =>
        {
            PREPOSITIONS
        }
        (Upos::Cconj | Upos::Sconj, _) => CONJUNCTIONS,
        (Upos::Pron, Penn::Nn) => INDEFINITES,
        (Upos::Det | Upos::Pron, _) => DETERMINERS,
        (Upos::Aux, _) => AUXILIARIES,
        _ => INFINITIVE,
    };
    let is_free = |word: &&str| {
        !groups.iter().any(|group| is_one_of(word, group) && is_one_of(answer, group))
    };
    let mut words = Vec::new();
    if is_one_of(answer, "a an the") {
        // The article that the next sound forbids is always wrong. The others rest on the model.
        words.push(if takes_an(next) { "a" } else { "an" });
        words.extend(["the", if takes_an(next) { "an" } else { "a" }]);
    }
    words.extend(groups.iter().filter_map(|group| group.split(' ').next()).filter(is_free));
    words
}

/// The same person in other cases, since another person is often grammatical too.
fn other_cases(pronoun: &str) -> Vec<&'static str> {
    let person = PERSONS.iter().find(|person| is_one_of(pronoun, person));
    let others = PERSONS
        .iter()
        .filter_map(|person| person.split(' ').find(|word| is_one_of(word, "theirs ours yours")));
    person.into_iter().flat_map(|person| person.split(' ')).chain(others.take(1)).collect()
}
