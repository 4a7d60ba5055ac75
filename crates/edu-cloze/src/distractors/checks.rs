//! What makes a distractor safe. The weights and limits were chosen on `peelle.train` and `coinco.train`.

use edu_lm::cosine;
use edu_lm::ndarray::Array1;
use edu_text_core::grammar::{Penn, inflect};
use edu_text_core::support::is_one_of;
use edu_text_core::{Cefr, is_fit_for_children};

use super::Request;
use crate::words::{self, share_lemma, share_root, takes_an};
use crate::{Error, spelling};

/// A word whose vector is closer than this to the answer's is too often a synonym.
const MOST_SIMILARITY: f32 = 0.55;
/// Words that pass the child filter, as a text may need them, but that would distract a class.
const AWKWARD: &str = "breast breasts bosom bra naked nude virgin lover lovers mistress kiss \
    kisses kissed kissing murder murders murdered murderer suicide corpse corpses slave slaves \
    drunk pregnant abortion terrorist terrorists jerk jerks freak freaks loser losers \
    cigarette cigarettes tobacco alcohol killer killers gender boyfriend girlfriend";
/// Prefixes that are sometimes written apart.
const PREFIXES: &str = "anti inter mid mini multi non pre pro semi sub trans ultra";

/// What every distractor of one gap must pass.
pub(super) struct Checks<'r> {
    request: Request<'r>,
    pub(super) is_grammar: bool,
    highest_level: Cefr,
    /// Whether the gap follows *an*, if it follows *a* or *an*.
    follows_an: Option<bool>,
    neighbours: [String; 2],
    spellings: Vec<String>,
    meaning: Option<Array1<f32>>,
}

impl<'r> Checks<'r> {
    pub(super) fn new(
        request: Request<'r>,
        is_grammar: bool,
        highest_level: Cefr,
    ) -> Result<Self, Error> {
        let Request { tagged, slot, models, .. } = request;
        let neighbours = [-1, 1].map(|offset| slot.neighbour(tagged, offset));
        // An option two levels above the answer would be passed over as unknown.
        let step_up = Cefr::from_number(words::level(&slot.word) as u8 + 1).unwrap_or(Cefr::C2);
        Ok(Self {
            request,
            is_grammar,
            highest_level: highest_level.min(if is_grammar { Cefr::C2 } else { step_up }),
            follows_an: is_one_of(&neighbours[0], "a an").then(|| neighbours[0] == "an"),
            neighbours,
            spellings: spelling::variants(&slot.word),
            meaning: if is_grammar { None } else { models.embeddings.word_vector(&slot.word)? },
        })
    }

    /// Whether a word may be shown beside the answer at all.
    pub(super) fn suits(&self, word: &str) -> bool {
        let answer = &self.request.slot.word;
        word != answer
            && self.follows_an.is_none_or(|an| an == takes_an(word) && !self.is_mass_noun(word))
            && words::is_plain_word(word)
            && !is_one_of(word, AWKWARD)
            && !is_one_of(word, PREFIXES)
            && words::level(word) <= self.highest_level
            && !self.neighbours.iter().chain(&self.spellings).any(|other| other == word)
    }

    /// Whether the gap needs a noun and this one is seldom plural, as in "an advice".
    fn is_mass_noun(&self, word: &str) -> bool {
        let Request { slot, models, .. } = self.request;
        slot.penn == Penn::Nn
            && !inflect(word, Penn::Nns).is_some_and(|plural| models.classes.is(&plural, Penn::Nns))
    }

    /// Roughly the log-odds that a person would accept a word in the gap, given its log-probability there
    /// and the answer's. The weights began as a logistic regression on people's answers.
    pub(super) fn risk(&self, word: &str, score: f32, answer: f32) -> Result<f32, Error> {
        if self.is_grammar {
            return Ok(score - answer - 1.0);
        }
        let vector = self.request.models.embeddings.word_vector(word)?;
        let similarity =
            self.meaning.as_ref().zip(vector).map_or(0.0, |(a, b)| cosine(a.view(), b.view()));
        // A rare word is unlikely anywhere, so what counts is how much likelier it is here.
        let lift = score - (words::zipf(word) - 9.0) * std::f32::consts::LN_10;
        let margin = (answer - score).clamp(0.0, 10.0);
        let risk = -2.0 + 0.35 * score + 0.3 * lift - 0.08 * margin + 6.0 * similarity;
        Ok(if similarity <= MOST_SIMILARITY { risk } else { f32::INFINITY })
    }

    /// The checks that cost too much to make of every candidate.
    pub(super) fn may_join(&self, word: &str, chosen: &[String]) -> bool {
        let [before, after] = &self.neighbours;
        let mut others = chosen.iter().chain([&self.request.slot.word]);
        others.all(|other| other != word && (self.is_grammar || !are_akin(other, word)))
            && is_fit_for_children(word)
            && is_fit_for_children(&format!("{before} {word} {after}"))
    }
}

fn are_akin(first: &str, second: &str) -> bool {
    share_root(first, second)
        || share_lemma(first, second)
        || spelling::variants(first).iter().any(|other| other == second)
}
