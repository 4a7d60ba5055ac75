//! Ways to choose gaps.

mod list;
mod worth;

use edu_text_core::OutOfRange;
use edu_text_core::grammar::{Penn, Tagged, Upos};
pub use list::WordList;
use rustc_hash::FxHashMap;
pub use worth::WorthLearning;

use crate::distractors::is_article;
use crate::words::is_plain_word;
use crate::{Error, Format, Models, Slot, clarity};

/// The settings that suit a way of choosing gaps, for those that the user leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The most gaps.
    pub gaps: usize,
    /// The fewest words left between two gaps.
    pub spacing: usize,
    /// How the gaps are shown.
    pub format: Format,
    /// Whether one content word may be the answer to several open gaps.
    pub repeats: bool,
    /// Whether the wrong options of a content word are its other forms.
    pub tests_form: bool,
}

impl Plan {
    /// Multiple choice, with a gap for about every twenty of a text's words.
    pub fn for_words(words: usize) -> Self {
        Self {
            gaps: words.div_ceil(20),
            spacing: 5,
            format: Format::Choice,
            repeats: false,
            tests_form: false,
        }
    }
}

/// Who an exercise is for, and how long it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    /// The reader's school grade.
    pub grade: f32,
    /// The most gaps.
    pub gaps: usize,
    /// How they are shown.
    pub format: Format,
}

/// Ranks the places for gaps. [`Cloze`](crate::Cloze) takes them in turn, and skips any that
/// are too close together, of the wrong level, or unsafe.
///
/// ```
/// use edu_cloze::{Cloze, Error, Format, GapSelector, Models, Slot};
/// use edu_text_core::grammar::Tagged;
///
/// struct Longest;
///
/// impl GapSelector for Longest {
///     fn rank(&self, tagged: &Tagged<'_>, _: Models<'_>) -> Result<Vec<Slot>, Error> {
///         let mut slots = Slot::all(tagged);
///         slots.sort_by_key(|slot| std::cmp::Reverse(slot.word.len()));
///         Ok(slots)
///     }
/// }
///
/// let cloze = Cloze { format: Some(Format::Open), ..Cloze::selecting(&Longest) };
/// let exercise = cloze.generate("We ate our dinner in the kitchen.")?;
/// assert!(exercise.key().contains("kitchen"));
/// # Ok::<(), Error>(())
/// ```
pub trait GapSelector: Send + Sync {
    /// The slots worth hiding, best first.
    ///
    /// # Errors
    ///
    /// If a setting is out of range or a model fails. Wrap an error of your own with [`Error::external`].
    fn rank(&self, tagged: &Tagged<'_>, models: Models<'_>) -> Result<Vec<Slot>, Error>;

    /// [`Self::rank`], for a selector that suits its choice to the reader or the number of gaps.
    ///
    /// # Errors
    ///
    /// As [`Self::rank`].
    fn rank_for(
        &self,
        tagged: &Tagged<'_>,
        models: Models<'_>,
        _goal: Goal,
    ) -> Result<Vec<Slot>, Error> {
        self.rank(tagged, models)
    }

    /// The settings that suit it, for a text of so many words.
    fn plan(&self, words: usize) -> Plan {
        Plan::for_words(words)
    }
}

fn clearest_first(
    tagged: &Tagged<'_>,
    slots: Vec<Slot>,
    models: Models<'_>,
) -> Result<Vec<Slot>, Error> {
    let scores = clarity(tagged, &slots, models.gaps)?.into_iter().map(|it| it.score);
    Ok(best_first(scores.zip(slots)))
}

fn best_first(scored: impl IntoIterator<Item = (f32, Slot)>) -> Vec<Slot> {
    let mut scored = Vec::from_iter(scored);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, slot)| slot).collect()
}

/// The nouns, verbs and adjectives that their contexts constrain most, however easy they are.
#[derive(Clone, Copy, Debug, Default)]
pub struct LeastAmbiguous;

impl GapSelector for LeastAmbiguous {
    fn rank(&self, tagged: &Tagged<'_>, models: Models<'_>) -> Result<Vec<Slot>, Error> {
        let mut slots = Slot::all(tagged);
        slots.retain(|slot| {
            worth::is_candidate(tagged, slot, models) && !slot.is_attributive(tagged)
        });
        clearest_first(tagged, slots, models)
    }
}

/// Every nth word, as open gaps: the classic cloze test. A text of three sentences or more keeps
/// its first whole. Where the nth word must be left alone, the next is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EveryNth(pub usize);

impl GapSelector for EveryNth {
    fn rank(&self, tagged: &Tagged<'_>, _: Models<'_>) -> Result<Vec<Slot>, Error> {
        OutOfRange::check("the step between gaps", self.0, 2..=1000)?;
        let (passage, mut slots) = (tagged.passage(), Slot::all(tagged));
        let Some(first) = slots.first().map(|slot| slot.sentence) else { return Ok(slots) };
        let has_lead_in = passage.prose_sentences().filter(|&at| at >= first).nth(2).is_some();
        let counted = passage.prose_sentences().filter(|&at| at > first || !has_lead_in);
        let mut words = counted.flat_map(|at| passage.document().sentences()[at].words());
        let mut due = words.nth(self.0 - 1);
        slots.retain(|slot| {
            let is_due = due.is_some_and(|due| slot.words.start >= due);
            if is_due {
                due = words.by_ref().filter(|&word| word >= slot.words.end).nth(self.0 - 1);
            }
            is_due
        });
        Ok(slots)
    }

    fn plan(&self, _: usize) -> Plan {
        Plan {
            gaps: usize::MAX,
            spacing: 1,
            format: Format::Open,
            repeats: true,
            tests_form: false,
        }
    }
}

/// The words of one class, least ambiguous first. Each word comes once before any comes again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WordClass {
    /// *a*, *an* and *the*.
    Articles,
    /// Prepositions and particles.
    Prepositions,
    /// Pronouns, possessive ones included.
    Pronouns,
    /// Coordinating and subordinating conjunctions.
    Conjunctions,
    /// Auxiliaries and modals.
    Auxiliaries,
    /// Inflected verbs and those in the present simple, each with its base form as a clue.
    VerbForms,
    /// Common nouns.
    Nouns,
    /// Main verbs.
    Verbs,
    /// Adjectives.
    Adjectives,
    /// Adverbs.
    Adverbs,
}

impl WordClass {
    fn holds(self, slot: &Slot) -> bool {
        match self {
            Self::Articles => is_article(slot),
            Self::Prepositions => slot.upos == Upos::Adp,
            Self::Pronouns => slot.upos == Upos::Pron && slot.penn != Penn::Ex,
            Self::Conjunctions => matches!(slot.upos, Upos::Cconj | Upos::Sconj),
            Self::Auxiliaries => slot.upos == Upos::Aux,
            Self::VerbForms => {
                let is_verb =
                    slot.upos == Upos::Verb || (slot.lemma == "be" && slot.penn.is_finite());
                is_verb && (slot.word != slot.lemma || slot.penn == Penn::Vbp)
            }
            Self::Nouns => slot.upos == Upos::Noun,
            Self::Verbs => slot.upos == Upos::Verb,
            Self::Adjectives => slot.upos == Upos::Adj,
            Self::Adverbs => slot.upos == Upos::Adv,
        }
    }
}

impl GapSelector for WordClass {
    fn rank(&self, tagged: &Tagged<'_>, models: Models<'_>) -> Result<Vec<Slot>, Error> {
        Ok(self.in_turn(clearest_first(tagged, self.slots(tagged, models), models)?))
    }

    fn rank_for(
        &self,
        tagged: &Tagged<'_>,
        models: Models<'_>,
        goal: Goal,
    ) -> Result<Vec<Slot>, Error> {
        match goal.format {
            // Whether such a gap is ambiguous depends on its options.
            Format::Choice => Ok(self.in_turn(scattered(self.slots(tagged, models)))),
            _ => self.rank(tagged, models),
        }
    }

    fn plan(&self, words: usize) -> Plan {
        let tests_form = *self == Self::VerbForms;
        let format = if tests_form { Format::BaseForm } else { Format::Choice };
        Plan { gaps: words.div_ceil(12), spacing: 3, format, repeats: false, tests_form }
    }
}

impl WordClass {
    fn slots(self, tagged: &Tagged<'_>, models: Models<'_>) -> Vec<Slot> {
        let mut slots = Slot::all(tagged);
        slots.retain(|slot| {
            self.holds(slot)
                && is_plain_word(&slot.word)
                && (slot.is_function_word()
                    || self == Self::VerbForms
                    || models.classes.is(&slot.word, slot.penn))
        });
        slots
    }

    fn in_turn(self, slots: Vec<Slot>) -> Vec<Slot> {
        let mut uses = FxHashMap::<String, f32>::default();
        let in_turn = |slot: Slot| {
            let earlier = uses.entry(slot.word.clone()).or_default();
            *earlier += 1.0;
            // A verb that is its own clue is the easiest to get right.
            let is_clue = self == Self::VerbForms && slot.word == slot.lemma;
            (-*earlier - 0.5 * f32::from(is_clue), slot)
        };
        best_first(slots.into_iter().map(in_turn))
    }
}

/// Slots in an order whose every opening is spread over the text.
fn scattered(slots: Vec<Slot>) -> Vec<Slot> {
    best_first((0_u16..=u16::MAX).cycle().map(|at| -f32::from(at.reverse_bits())).zip(slots))
}

/// The words most typical of the text, each at its least ambiguous use.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyTerms;

impl GapSelector for KeyTerms {
    fn rank(&self, tagged: &Tagged<'_>, models: Models<'_>) -> Result<Vec<Slot>, Error> {
        let mut ranks = FxHashMap::default();
        for (rank, term) in tagged.passage().key_words(usize::MAX).into_iter().enumerate() {
            ranks.extend(term.ranges.into_iter().map(|range| (range.start, rank)));
        }
        let mut slots = Slot::all(tagged);
        slots.retain(|slot| {
            matches!(slot.upos, Upos::Noun | Upos::Verb | Upos::Adj)
                && ranks.contains_key(&slot.range.start)
        });
        // Clarity is slow to find, and a use with no rival needs none.
        let key = |slot: &Slot| ranks[&slot.range.start];
        let mut uses = FxHashMap::<_, usize>::default();
        slots.iter().for_each(|slot| *uses.entry(key(slot)).or_default() += 1);
        let (rivals, mut slots): (Vec<_>, _) =
            slots.into_iter().partition(|slot| uses[&key(slot)] > 1);
        slots.extend(clearest_first(tagged, rivals, models)?);
        slots.sort_by_key(|slot| ranks[&slot.range.start]);
        Ok(slots)
    }

    fn plan(&self, words: usize) -> Plan {
        Plan { format: Format::WordBank, ..Plan::for_words(words) }
    }
}
