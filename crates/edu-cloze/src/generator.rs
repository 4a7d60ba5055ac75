//! Turns a text into an exercise.

use std::fmt;
use std::ops::RangeInclusive;

use edu_text_core::grammar::Tagged;
use edu_text_core::support::{Excerpt, one_line};
use edu_text_core::{Cefr, Exercise, Gap, Hint, OutOfRange, Passage};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::alternatives::alternatives;
use crate::choices::choices;
use crate::distractors::{Freedom, Setting};
use crate::error::{check_passage, passage};
use crate::giveaway::{self, Sightings};
use crate::placement::{Placement, Rules};
use crate::words;
use crate::{
    DistractorSource, Distractors, Error, GapSelector, Goal, Grammar, Mixed, Models, Slot,
    WorthLearning,
};

/// How gaps are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// Each has options to choose among.
    Choice,
    /// Each is a bare blank.
    Open,
    /// Each shows its first letter.
    FirstLetter,
    /// Each has the dictionary form of its answer as a clue.
    BaseForm,
    /// The answers are listed above the text, in alphabetical order.
    WordBank,
}

/// A multiple-choice exercise on the words of a text that are worth learning: [`Cloze`] with its defaults.
///
/// # Errors
///
/// As [`Cloze::generate`].
pub fn generate(text: &str) -> Result<Exercise, Error> {
    Cloze::default().generate(text)
}

/// The settings of an exercise. Those left as `None` come from the selector's [`Plan`](crate::Plan).
///
/// ```
/// use edu_cloze::{Cloze, WordClass};
///
/// let cloze = Cloze { gaps: Some(2), ..Cloze::selecting(&WordClass::VerbForms) };
/// let exercise = cloze.generate("Yesterday we went to the river and we caught a fish.")?;
/// assert!(exercise.worksheet().contains("we (1) __________ [go] to the river"));
/// # Ok::<(), edu_cloze::Error>(())
/// ```
#[derive(Clone)]
pub struct Cloze<'m> {
    /// Ranks the places for gaps.
    pub selector: &'m dyn GapSelector,
    /// How the gaps are shown.
    pub format: Option<Format>,
    /// The most gaps. There are fewer if no more are safe.
    pub gaps: Option<usize>,
    /// The fewest words left between two gaps.
    pub spacing: Option<usize>,
    /// The levels of the words that may be gaps. No distractor is above them.
    pub levels: RangeInclusive<Cefr>,
    /// The reader's school grade, from 0 to 20, which guides the choice of words and options.
    /// With `None` it comes from the highest of `levels` or, if that is C2, from the text.
    pub grade: Option<f32>,
    /// Other text that the reader sees, such as a title. None of its words is an answer, in any form.
    pub in_sight: Vec<String>,
    /// Proposes the wrong options of multiple choice.
    pub source: Option<&'m dyn DistractorSource>,
    /// How many wrong options each gap has, from 1 to 25. A grammar gap may have only two.
    pub distractors: usize,
    /// Orders the options, and draws distractors that are random.
    pub seed: u64,
    /// The models to ask.
    pub models: Models<'m>,
}

impl Default for Cloze<'_> {
    fn default() -> Self {
        Self::selecting(&WorthLearning)
    }
}

impl<'m> Cloze<'m> {
    /// The default settings, with this way of choosing gaps.
    pub fn selecting(selector: &'m dyn GapSelector) -> Self {
        Self {
            selector,
            format: None,
            gaps: None,
            spacing: None,
            levels: Cefr::A1..=Cefr::C2,
            grade: None,
            in_sight: Vec::new(),
            source: None,
            distractors: 3,
            seed: 0,
            models: Models::default(),
        }
    }

    /// Makes an exercise from a text.
    ///
    /// # Errors
    ///
    /// If the text is empty, too long or not English, a setting is out of range, no word makes a
    /// safe gap, or the selector, the source or a model fails.
    pub fn generate(&self, text: &str) -> Result<Exercise, Error> {
        self.generate_in(&passage(text)?)
    }

    /// Makes an exercise from a text that is analysed already. The exercise has the passage's
    /// prose, headings, lists and verse, and its gaps are bytes of its own text.
    ///
    /// # Errors
    ///
    /// As [`Self::generate`].
    pub fn generate_in<'d>(&self, passage: impl Into<Passage<'d>>) -> Result<Exercise, Error> {
        let passage = passage.into();
        self.check()?;
        check_passage(passage)?;
        let plan = self.selector.plan(passage.prose_word_count());
        let format = self.format.unwrap_or(plan.format);
        let goal =
            Goal { grade: self.grade_for(passage), gaps: self.gaps.unwrap_or(plan.gaps), format };
        let rules = Rules {
            gaps: goal.gaps,
            spacing: self.spacing.unwrap_or(plan.spacing),
            repeats: plan.repeats && format == Format::Open,
            spreads: !plan.repeats && plan.gaps != usize::MAX,
        };

        let tagged = passage.tag();
        let mut slots = self.selector.rank_for(&tagged, self.models, goal)?;
        if !slots.iter().all(|slot| slot.is_of(&tagged)) {
            return Err(Error::ForeignSlot);
        }
        // A selector that is after particular words or forms takes them even if they are repeated.
        let is_free = plan.format == Format::Choice && !plan.tests_form;
        let sightings = is_free.then(|| Sightings::new(passage));
        let in_sight = giveaway::words_of(&self.in_sight)?;
        slots.retain(|slot| {
            let level = slot.word.split(' ').map(words::level).max().unwrap_or(Cefr::A1);
            self.levels.contains(&level)
                && match format {
                    Format::FirstLetter => slot.word.chars().count() > 2,
                    Format::BaseForm => plan.tests_form || slot.lemma != slot.word,
                    _ => true,
                }
                && !sightings.as_ref().is_some_and(|seen| seen.gives_away(slot))
                && (slot.is_function_word()
                    || in_sight.is_empty()
                    || !giveaway::shows(&in_sight, slot))
        });

        let mut gaps = if format == Format::Choice {
            let distractors = Distractors {
                source: self.source.unwrap_or(if plan.tests_form { &Grammar } else { &Mixed }),
                count: self.distractors,
                highest_level: *self.levels.end(),
                seed: self.seed,
                models: self.models,
            };
            let setting = Setting::new(&tagged, distractors, goal.grade);
            let choices = |freedom, rules| choices(&setting, &slots, rules, freedom);
            match plan.gaps {
                usize::MAX => choices(Freedom::Given, rules)?,
                _ => match choices(Freedom::Free, rules)? {
                    none if none.is_empty() => choices(Freedom::Given, Rules { gaps: 1, ..rules })?,
                    gaps => gaps,
                },
            }
        } else {
            open_gaps(&tagged, &slots, rules, format, self.models)?
        };
        if gaps.is_empty() {
            return Err(Error::NoGaps);
        }
        gaps.sort_by_key(|gap| gap.range.start);
        let exercise = Excerpt::of(passage).exercise(gaps)?;
        Ok(match format {
            Format::BaseForm => {
                exercise.with_instructions("Write the right form of each word in brackets.")
            }
            Format::WordBank => with_word_bank(exercise),
            _ => exercise,
        })
    }

    /// Checks the settings, as every other method does. The selector's own are checked when it ranks.
    ///
    /// # Errors
    ///
    /// If a setting is out of range.
    pub fn check(&self) -> Result<(), Error> {
        OutOfRange::unless(self.gaps != Some(0), "the number of gaps", "at least 1")?;
        let is_grade = self.grade.is_none_or(|grade| (0.0..=20.0).contains(&grade));
        OutOfRange::unless(is_grade, "the reader's grade", "from 0 to 20")?;
        OutOfRange::unless(!self.levels.is_empty(), "levels", "from a lower level to a higher")?;
        Ok(OutOfRange::check("the number of distractors", self.distractors, 1..=25)?)
    }

    fn grade_for(&self, passage: Passage<'_>) -> f32 {
        self.grade.unwrap_or_else(|| match self.levels.end() {
            Cefr::A1 => 1.0,
            Cefr::A2 => 2.5,
            Cefr::B1 => 5.0,
            Cefr::B2 => 8.0,
            Cefr::C1 => 11.0,
            Cefr::C2 => words::text_grade(passage),
        })
    }
}

/// The first slots that keep to the rules, each with the other answers that fit it.
fn open_gaps(
    tagged: &Tagged<'_>,
    slots: &[Slot],
    rules: Rules,
    format: Format,
    models: Models<'_>,
) -> Result<Vec<Gap>, Error> {
    let mut placement = Placement::new(rules);
    let slots = Vec::from_iter(slots.iter().filter(|slot| placement.place(slot)).take(rules.gaps));
    let gap = |(slot, others): (&&Slot, Vec<String>)| {
        let hint = match format {
            Format::FirstLetter => Hint { letters: 1, ..Hint::default() },
            Format::BaseForm => Hint { clue: Some(slot.lemma.clone()), ..Hint::default() },
            _ => Hint::default(),
        };
        Gap::new(slot.range.clone()).accepting(others).with_hint(hint)
    };
    Ok(slots.iter().zip(alternatives(tagged, &slots, format, models)?).map(gap).collect())
}

/// Random numbers that depend on a slot's word and place, and not on how the text is laid out.
pub(crate) fn random_for(slot: &Slot, seed: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(
        slot.word.bytes().fold(slot.words.start as u64, |sum, byte| {
            sum.wrapping_mul(31).wrapping_add(byte.into())
        }),
    );
    random
}

fn with_word_bank(exercise: Exercise) -> Exercise {
    // In lower case, since a capital would show which word opens a sentence.
    let answer =
        |gap: &Gap| one_line(&edu_text_core::lookup_key(&exercise.text()[gap.range.clone()]));
    let mut bank: Vec<_> = exercise.gaps().iter().map(answer).collect();
    bank.sort();
    exercise.with_instructions(format!("Fill in the gaps with these words: {}.", bank.join(", ")))
}

impl fmt::Debug for Cloze<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cloze")
            .field("format", &self.format)
            .field("gaps", &self.gaps)
            .finish_non_exhaustive()
    }
}
