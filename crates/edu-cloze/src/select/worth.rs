//! The default choice of gaps.

use edu_dictionary::Dictionary;
use edu_text_core::grammar::{Penn, Tagged, Upos};
use edu_text_core::support::is_one_of;
use edu_text_core::{WordFlags, is_sensitive};
use rustc_hash::FxHashMap;

use super::{GapSelector, Goal, Plan, best_first};
use crate::distractors::{Headword, may_propose};
use crate::giveaway::Sightings;
use crate::meaning::{agreement, synsets};
use crate::sheet::{NEIGHBOURS, Sheet, Snippet, Surveyed};
use crate::words::{self, has_flag, is_plain_word};
use crate::{Error, Format, Models, Slot};

/// How many words the model reads for each gap that is wanted.
const SHORTLISTED: usize = 4;
const WORDS_FOR_A_GAP: usize = 23;
/// From this grade on, a word as common as this tests nothing.
const FLUENT_GRADE: f32 = 4.0;
const EVERYDAY_ZIPF: f32 = 5.4;

/// Words that are worth learning or that need the passage: its key terms, words near the reader's
/// grade, and words that the wider context decides. The default.
///
/// ```
/// use edu_cloze::{Cloze, WorthLearning};
///
/// let text = "Bees fly from flower to flower, and sip a sweet juice called nectar.";
/// assert!(Cloze::selecting(&WorthLearning).generate(text)?.key().contains("nectar"));
/// # Ok::<(), edu_cloze::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct WorthLearning;

impl GapSelector for WorthLearning {
    fn rank(&self, tagged: &Tagged<'_>, models: Models<'_>) -> Result<Vec<Slot>, Error> {
        let passage = tagged.passage();
        let gaps = self.plan(passage.prose_word_count()).gaps;
        self.rank_for(
            tagged,
            models,
            Goal { grade: words::text_grade(passage), gaps, format: Format::Open },
        )
    }

    fn rank_for(
        &self,
        tagged: &Tagged<'_>,
        models: Models<'_>,
        goal: Goal,
    ) -> Result<Vec<Slot>, Error> {
        let mut uses = FxHashMap::default();
        for term in tagged.passage().key_words(usize::MAX) {
            uses.extend(term.ranges.iter().map(|range| (range.start, term.ranges.len())));
        }
        let worth = |slot: &Slot| {
            let is_key_term = uses.get(&slot.range.start).is_some_and(|&uses| uses > 1);
            worth(tagged, slot, goal.grade, is_key_term)
        };
        let sightings = Sightings::new(tagged.passage());
        let slots = Slot::all(tagged).into_iter().filter(|slot| is_candidate(tagged, slot, models));
        let slots =
            slots.filter(|slot| goal.format != Format::Choice || has_contrasts(tagged, slot));
        let slots = slots
            .filter(|slot| goal.grade < FLUENT_GRADE || words::zipf(&slot.lemma) < EVERYDAY_ZIPF);
        let shortlist: Vec<_> = best_first(slots.map(|slot| (worth(&slot), slot)))
            .into_iter()
            .filter(|slot| !sightings.gives_away(slot))
            .take(goal.gaps.saturating_add(1).saturating_mul(SHORTLISTED))
            .collect();
        if goal.format == Format::Choice {
            // Whether the passage decides such a gap depends on its options.
            return Ok(shortlist);
        }

        let surveyed = Sheet::new(tagged, models.gaps).survey(&shortlist, 20)?;
        let mut scored = Vec::new();
        for (slot, surveyed) in shortlist.into_iter().zip(surveyed) {
            scored.push((worth(&slot) + need_of_context(tagged, &slot, &surveyed, models)?, slot));
        }
        Ok(best_first(scored))
    }

    fn plan(&self, words: usize) -> Plan {
        Plan { gaps: words.div_ceil(WORDS_FOR_A_GAP), ..Plan::for_words(words) }
    }
}

/// Whether a word is a noun, verb or adjective whose tag can be trusted.
pub(super) fn is_candidate(tagged: &Tagged<'_>, slot: &Slot, models: Models<'_>) -> bool {
    let is_usual_form = models.classes.is(&slot.word, slot.penn)
        || (models.classes.forms(&slot.word).next().is_none()
            && words::zipf(&slot.word) < 3.7
            && synsets(&slot.word, slot.upos).next().is_some());
    let opens_sentence =
        tagged.document().sentences()[slot.sentence].words().start == slot.words.start;
    let has_odd_capital =
        !opens_sentence && tagged.word(slot.tokens.start).starts_with(char::is_uppercase);
    matches!(slot.upos, Upos::Noun | Upos::Verb | Upos::Adj)
        && is_plain_word(&slot.word)
        && is_usual_form
        && !has_odd_capital
        && !has_flag(&slot.word, WordFlags::FUNCTION | WordFlags::SPEECH_VERB)
        && !is_one_of(&slot.word, "according concerning including regarding")
        && !is_sensitive(&slot.word)
}

/// Whether a word has a contrast list that suits its use here, or is a term that its sentence defines.
fn has_contrasts(tagged: &Tagged<'_>, slot: &Slot) -> bool {
    // "Premises" are not several of a premise.
    let is_own_word = || {
        slot.penn == Penn::Nns && !Dictionary::english().lemma_senses(&slot.word, None).is_empty()
    };
    let is_measure = is_one_of(&slot.lemma, "sort kind type lot bit piece")
        && slot.neighbour(tagged, 1) == "of"
        || slot.word == "rest" && slot.neighbour(tagged, -1) == "the";
    // Few other words make a compound with the same partner.
    let is_noun = |at: usize| tagged.tokens().get(at).is_some_and(|it| it.upos() == Upos::Noun);
    let [before, after] = [slot.tokens.start.wrapping_sub(1), slot.tokens.end];
    let is_compound = slot.upos == Upos::Noun && (is_noun(before) || is_noun(after))
        || slot.upos == Upos::Adj && is_noun(after) && is_noun(after + 1);
    slot.is_defined(tagged)
        || !is_compound
            && Headword::of(slot).is_listed()
            && may_propose(&slot.word)
            && !is_measure
            && !is_own_word()
}

/// How much a word is worth asking of a reader, whatever its context.
fn worth(tagged: &Tagged<'_>, slot: &Slot, grade: f32, is_key_term: bool) -> f32 {
    let ahead = words::grade(&slot.word) - grade;
    let level = if ahead < 0.0 { 0.5 * ahead.max(-6.0) } else { -0.6 * (ahead - 3.0).max(0.0) };
    let commonness = (words::zipf(&slot.lemma).max(words::zipf(&slot.word)) - 4.8).max(0.0);
    let class = match slot.upos {
        // The first noun of a compound is either fixed by the second, or could be any.
        Upos::Noun
            if tagged.tokens().get(slot.tokens.end).is_some_and(|it| it.upos() == Upos::Noun) =>
        {
            -0.5
        }
        Upos::Noun => 0.8,
        _ if slot.is_attributive(tagged) => -1.0,
        _ => 0.0,
    };
    level - 2.0 * commonness
        + class
        + 0.5 * f32::from(is_key_term)
        + 2.0 * f32::from(slot.is_defined(tagged))
}

/// How well the passage decides a word's meaning, and how little its neighbours do.
fn need_of_context(
    tagged: &Tagged<'_>,
    slot: &Slot,
    surveyed: &Surveyed,
    models: Models<'_>,
) -> Result<f32, Error> {
    let decided = 3.0 * agreement(&slot.word, &surveyed.prediction.fillers, &models.vectors())?;
    let Some(wide) = surveyed.answer else { return Ok(decided + 0.5) };
    let snippet = Snippet::new(tagged, slot, NEIGHBOURS)?;
    let near = snippet.read(models.gaps, [&*slot.word], 0)?.scores[0];
    Ok(decided + 0.2 * (wide + 2.0).clamp(-6.0, 0.0) + 0.45 * (-near - 4.5).clamp(-4.5, 3.0))
}
