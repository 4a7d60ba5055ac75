//! Wrong options: sources propose them, and one set of checks decides which are safe.

mod checks;
mod contrasts;
mod features;
mod frame;
mod function_words;
mod grammar;
mod item;
mod judge;
mod patterns;
mod scores;
#[cfg(feature = "train")]
pub mod training;
mod vocabulary;

use std::fmt;
use std::ops::Range;

pub(crate) use checks::may_propose;
pub(crate) use contrasts::Contrasts;
use edu_lm::Gap;
use edu_text_core::grammar::Tagged;
use edu_text_core::{Cefr, OutOfRange, Passage};
pub(crate) use function_words::is_article;
pub use grammar::Grammar;
pub(crate) use item::{Choice, Freedom, Item, Setting};
pub(crate) use patterns::Patterns;
use rustc_hash::FxHashSet;
pub(crate) use vocabulary::Headword;
pub use vocabulary::{Challenging, PlainVocabulary};

use crate::error::{check_passage, passage};
use crate::sheet::{CLAUSE, Snippet};
use crate::{Error, Models, Slot, words};

/// The gap that distractors are wanted for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request<'r> {
    /// The text.
    pub tagged: &'r Tagged<'r>,
    /// The answer.
    pub slot: &'r Slot,
    /// The models to ask.
    pub models: Models<'r>,
    /// For any random choice.
    pub seed: u64,
    /// How many candidates are enough to choose from. A source need not add poor ones beyond that.
    pub wanted: usize,
}

impl<'r> Request<'r> {
    /// A request with the embedded models, for trying a source alone.
    pub fn new(tagged: &'r Tagged<'r>, slot: &'r Slot) -> Self {
        Self { tagged, slot, models: Models::default(), seed: 0, wanted: 20 }
    }
}

/// Words to try as wrong options. From at most 5,000, the first 30 that suit the gap are scored,
/// and two more for each option.
pub type Candidates<'r> = Box<dyn Iterator<Item = String> + 'r>;

/// Proposes wrong options. [`Distractors`] checks that each is safe, but leaves its part of speech to the source.
///
/// ```
/// use edu_cloze::{Candidates, DistractorSource, Distractors, Error, Request};
///
/// struct ThisWeek;
///
/// impl DistractorSource for ThisWeek {
///     fn propose<'r>(&'r self, _: Request<'r>) -> Result<Candidates<'r>, Error> {
///         Ok(Box::new(["coffee", "shoe", "zzz"].into_iter().map(String::from)))
///     }
/// }
///
/// let distractors = Distractors { source: &ThisWeek, ..Distractors::default() };
/// assert_eq!(distractors.find("She drank a cup of tea.", &[19..22])?, [["shoe"]]);
/// # Ok::<(), Error>(())
/// ```
pub trait DistractorSource: Send + Sync {
    /// Candidates, best first, in the form that the gap needs.
    ///
    /// # Errors
    ///
    /// If a model fails. Wrap an error of your own with [`Error::external`].
    fn propose<'r>(&'r self, request: Request<'r>) -> Result<Candidates<'r>, Error>;

    /// Whether the gap tests grammar, so that candidates may be akin to the answer.
    fn tests_grammar(&self, _slot: &Slot) -> bool {
        false
    }

    /// Whether the first safe candidates are to be taken. If not, the most tempting are.
    fn is_in_order(&self, _slot: &Slot) -> bool {
        true
    }
}

/// [`Grammar`] for function words, and [`Challenging`] for the rest. The default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mixed;

impl DistractorSource for Mixed {
    fn propose<'r>(&'r self, request: Request<'r>) -> Result<Candidates<'r>, Error> {
        if self.tests_grammar(request.slot) {
            Grammar.propose(request)
        } else {
            Challenging.propose(request)
        }
    }

    fn tests_grammar(&self, slot: &Slot) -> bool {
        slot.is_function_word()
    }

    fn is_in_order(&self, slot: &Slot) -> bool {
        self.tests_grammar(slot)
    }
}

/// Finds wrong options that are safe: real words of a suitable level that agree with their gap,
/// are fit for children, and neither mean the same as the answer nor fit in its place.
///
/// ```
/// use edu_cloze::Distractors;
///
/// let found = Distractors::default().find("They waited for half an hour in the rain.", &[24..28])?;
/// assert_eq!(found[0].len(), 3);
/// assert!(found[0].iter().all(|word| word.starts_with(['a', 'e', 'h', 'i', 'o', 'u'])));
/// # Ok::<(), edu_cloze::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Distractors<'m> {
    /// Proposes the candidates.
    pub source: &'m dyn DistractorSource,
    /// The most for each gap, from 1 to 25.
    pub count: usize,
    /// No distractor is of a higher level.
    pub highest_level: Cefr,
    /// Draws distractors that are random.
    pub seed: u64,
    /// The models to ask.
    pub models: Models<'m>,
}

impl Default for Distractors<'_> {
    fn default() -> Self {
        Self {
            source: &Mixed,
            count: 3,
            highest_level: Cefr::C2,
            seed: 0,
            models: Models::default(),
        }
    }
}

impl Distractors<'_> {
    /// The distractors for each of a text's gaps, given as the bytes of their answers. Each is
    /// checked with the other gaps blank. Names and numbers get none, and no content word's
    /// distractor is another gap's answer.
    ///
    /// # Errors
    ///
    /// If the text is empty, too long or not English, `count` is out of range, a gap does not hold
    /// whole words, or the source or a model fails.
    pub fn find(&self, text: &str, gaps: &[Range<usize>]) -> Result<Vec<Vec<String>>, Error> {
        self.find_in(&passage(text)?, gaps)
    }

    /// [`Self::find`], for a text that is analysed already.
    ///
    /// # Errors
    ///
    /// As [`Self::find`].
    pub fn find_in<'d>(
        &self,
        passage: impl Into<Passage<'d>>,
        gaps: &[Range<usize>],
    ) -> Result<Vec<Vec<String>>, Error> {
        let passage = passage.into();
        check_passage(passage)?;
        OutOfRange::check("the number of distractors", self.count, 1..=25)?;
        Gap::check_all(
            passage.document().text(),
            &gaps.iter().cloned().map(Gap::new).collect::<Vec<_>>(),
        )?;
        let tagged = passage.tag();
        let slots: Vec<_> = gaps.iter().map(|gap| Slot::at(&tagged, gap.clone())).collect();
        let answers: FxHashSet<_> = slots.iter().flatten().map(|slot| &*slot.word).collect();
        let setting = Setting::new(&tagged, *self, words::text_grade(passage));
        let items = slots.iter().flatten().map(|slot| Item::new(&setting, slot, Freedom::Given));
        let items = items.collect::<Result<Vec<_>, _>>()?;
        // A gap in a table or a caption is on no sheet, and is read in its own sentence.
        let is_shown = |slot: &Slot| setting.shows(slot);
        let placed = items.iter().zip(slots.iter().flatten());
        let shown = placed.clone().filter(|(_, slot)| is_shown(slot)).map(|(item, _)| item);
        let mut on_sheet = setting.read(&Vec::from_iter(shown))?.into_iter();
        let predict = |(item, slot): (&Item, &Slot)| {
            if is_shown(slot) {
                return Ok(on_sheet.next().flatten());
            }
            let (snippet, options) = (Snippet::new(&tagged, slot, CLAUSE)?, item.gap().options);
            let read =
                || snippet.read(self.models.gaps, options.iter().map(|it| &**it), Item::FILLERS);
            setting.needs_reading(item).then(read).transpose()
        };
        let predictions = placed.map(predict).collect::<Result<Vec<_>, Error>>()?;
        setting.judge(items.iter().zip(&predictions))?;
        let mut read = items.iter().zip(predictions);
        let find = |slot: &Option<Slot>| match slot.as_ref().and_then(|_| read.next()) {
            Some((item, prediction)) => {
                let is_free = |word: &str| !answers.contains(word);
                Ok(item.choose(prediction.as_ref(), &setting, &is_free)?.options)
            }
            None => Ok(Vec::new()),
        };
        slots.iter().map(find).collect()
    }
}

impl fmt::Debug for Distractors<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distractors").field("count", &self.count).finish_non_exhaustive()
    }
}
