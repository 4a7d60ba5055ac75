//! How well a word goes with a gap's object, preposition or article, by the n-grams.

use edu_text_core::WordFlags;
use edu_text_core::grammar::{Penn, Relation, Tagged, Upos};
use edu_text_core::support::english::takes_an;
use edu_text_core::support::is_one_of;

use crate::Slot;
use crate::words::{association, has_flag};

/// A word goes with a cue if they are this many nats likelier together than apart, or nearly as
/// likely as the answer is with it.
const GOES_WITH: f32 = 0.2;
const SLACK: f32 = 0.7;

/// A word that stands for what comes before or after the gap.
#[derive(Clone)]
enum Cue {
    Before(String),
    After(String),
}

impl Cue {
    fn association(&self, word: &str) -> f32 {
        match self {
            Self::Before(cue) => association(cue, word),
            Self::After(cue) => association(word, cue),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Frame {
    /// Each with the least association that a word must have with it.
    cues: Vec<(Cue, f32)>,
    /// Whether a singular noun must be a mass noun, or must not be.
    is_mass: Option<bool>,
}

impl Frame {
    pub(super) fn of(tagged: &Tagged<'_>, slot: &Slot) -> Self {
        let Some(parse) = tagged.parse(slot.sentence) else { return Self::default() };
        let (token, next) = (slot.tokens.start, slot.neighbour(tagged, 1));
        let has = |relation| parse.child(token, relation).is_some();
        let next_class = tagged.tokens().get(slot.tokens.end).map(|it| it.upos());
        let is_governed = has_flag(&next, WordFlags::FUNCTION)
            && matches!(next_class, Some(Upos::Adp | Upos::Part | Upos::Sconj | Upos::Adv));
        let is_perfect = parse.children(token).any(|(child, _)| tagged.lemma(child) == "have")
            && !parse.children(token).any(|(child, _)| tagged.word(child) == "been");
        let is_modifier = parse
            .dependency(token)
            .is_some_and(|it| matches!(it.relation, Relation::Compound | Relation::Amod));
        let is_determined = parse
            .children(token)
            .any(|(child, relation)| child < token && relation == Relation::Nmod);
        // "Listen to the radio" is not "try to go".
        let is_preposition = next == "to" && next_class == Some(Upos::Adp);
        let next = if is_preposition { "to the".into() } else { next };
        let mut cues = Vec::from_iter(is_governed.then_some(Cue::After(next)));
        cues.extend(match slot.upos {
            _ if is_modifier => None,
            Upos::Verb if has(Relation::Obj) => Some(Cue::After("the".into())),
            Upos::Verb if slot.penn == Penn::Vbn && !is_perfect => Some(Cue::Before("be".into())),
            Upos::Verb if has(Relation::Ccomp) => Some(Cue::After("that".into())),
            Upos::Verb if !is_governed => Some(Cue::After(".".into())),
            // A bare noun, as in "go to bed" or "by bus".
            Upos::Noun
                if slot.penn == Penn::Nn
                    && parse.child(token, Relation::Case).is_some_and(|it| it + 1 == token) =>
            {
                Some(Cue::Before(slot.neighbour(tagged, -1)))
            }
            Upos::Adj => Some(Cue::Before("is".into())),
            _ => None,
        });
        let least = |cue: Cue| {
            let least = GOES_WITH.min(cue.association(&slot.word) - SLACK);
            (cue, least)
        };
        let article = parse.child(token, Relation::Det).map(|it| tagged.word(it).to_lowercase());
        let is_mass = match article {
            _ if slot.penn != Penn::Nn || is_modifier => None,
            Some(article) => is_one_of(&article, "a an each every another").then_some(false),
            None => (!is_determined && is_mass_noun(&slot.word)).then_some(true),
        };
        Self { cues: cues.into_iter().map(least).collect(), is_mass }
    }

    /// By how many nats a word misses the association that it needs most.
    pub(super) fn shortfall(&self, word: &str) -> f32 {
        let missed = self.cues.iter().map(|(cue, least)| least + SLACK - cue.association(word));
        missed.fold(0.0, f32::max).min(5.0)
    }

    pub(super) fn takes(&self, word: &str) -> bool {
        self.is_mass.is_none_or(|is_mass| is_mass == is_mass_noun(word))
            && self.cues.iter().all(|(cue, least)| cue.association(word) >= *least)
    }
}

/// Whether a singular noun seldom follows *a* or *an*.
pub(super) fn is_mass_noun(word: &str) -> bool {
    association(if takes_an(word) { "an" } else { "a" }, word)
        < if takes_an(word) { 2.0 } else { 0.5 }
}
