//! What a word must be, whatever the model says, to stand beside an answer.

use edu_text_core::grammar::Penn;
use edu_text_core::support::english::takes_an;
use edu_text_core::support::is_one_of;
use edu_text_core::{Cefr, is_fit_for_children, is_sensitive};

use super::Request;
use super::frame::is_mass_noun;
use super::function_words::NO_ARTICLE;
use crate::spelling;
use crate::words::{self, are_akin};

/// An option may be learned this many grades after both the answer and the reader's words.
const GRADES_ABOVE: f32 = 2.0;
/// Words that sort people or run them down. As wrong options they make a sentence a stereotype.
const LABELS: &str = "woman women man men girl girls boy boys lady ladies wife wives husband \
    husbands housewife housewives maid maids servant servants male males female females masculine \
    feminine manly black blacks white whites colored coloured ethnic race races native natives \
    tribe tribes tribal foreign foreigner foreigners immigrant immigrants minority minorities \
    peasant peasants beggar beggars disabled disability deaf blind elderly poor primitive inferior \
    backward uncivilized ignorant lazy filthy worthless useless foolish wicked evil mad skinny plump \
    bride brides groom grooms god gods goddess holy sacred divine church churches toilet toilets restroom bald blonde";
/// Prefixes that are sometimes written apart.
const PREFIXES: &str = "anti inter mid mini multi non pre pro semi sub trans ultra";

/// What every distractor of one gap must pass.
pub(super) struct Checks {
    answer: String,
    pub(super) is_grammar: bool,
    highest_level: Cefr,
    highest_grade: f32,
    /// Whether the gap follows *an*, if it follows *a* or *an*.
    follows_an: Option<bool>,
    is_singular: bool,
    pub(super) neighbours: [String; 2],
}

impl Checks {
    pub(super) fn new(
        Request { tagged, slot, .. }: Request<'_>,
        is_grammar: bool,
        highest_level: Cefr,
        grade: f32,
    ) -> Self {
        let neighbours = [-1, 1].map(|offset| slot.neighbour(tagged, offset));
        // An option two levels above the answer would be dismissed as unknown.
        let step_up = Cefr::from_number(words::level(&slot.word) as u8 + 1).unwrap_or(Cefr::C2);
        Self {
            answer: slot.word.clone(),
            is_grammar,
            highest_level: highest_level.min(if is_grammar { Cefr::C2 } else { step_up }),
            highest_grade: grade.max(words::grade(&slot.word)) + GRADES_ABOVE,
            follows_an: is_one_of(&neighbours[0], "a an").then(|| neighbours[0] == "an"),
            is_singular: slot.penn == Penn::Nn,
            neighbours,
        }
    }

    /// Whether a word may be shown beside the answer at all.
    pub(super) fn suits(&self, word: &str) -> bool {
        let agrees = |an| an == takes_an(word) && !(self.is_singular && is_mass_noun(word));
        let is_level = || {
            words::level(word) <= self.highest_level
                && (self.is_grammar || words::grade(word) <= self.highest_grade)
        };
        // Another form of the text's own word tells the class nothing new.
        let is_own = || self.is_grammar && words::share_lemma(word, &self.answer);
        word == NO_ARTICLE
            || (word != self.answer
                && words::is_plain_word(word)
                && is_level()
                && self.follows_an.is_none_or(agrees)
                && !self.neighbours.iter().any(|other| other == word)
                && (may_propose(word) || is_own()))
    }

    /// The checks that cost too much to make of every candidate.
    pub(super) fn may_join<'w>(
        &'w self,
        word: &str,
        chosen: impl Iterator<Item = &'w str>,
    ) -> bool {
        let [before, after] = &self.neighbours;
        let is_same = |other: &str| match self.is_grammar {
            true => spelling::variants(word).iter().any(|it| it == other),
            false => are_akin(other, word),
        };
        !chosen.chain([&*self.answer]).any(is_same)
            && is_fit_for_children(&format!("{before} {word} {after}"))
    }
}

/// Whether a word may be put before a class that the text did not show it to.
pub(crate) fn may_propose(word: &str) -> bool {
    !(is_sensitive(word) || is_one_of(word, LABELS) || is_one_of(word, PREFIXES))
}
