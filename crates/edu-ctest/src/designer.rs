//! Turns a text into a test, and rates tests that others made.

use std::fmt;
use std::ops::Range;

use edu_text_core::support::statistics::{logistic, mean};
use edu_text_core::support::{Excerpt, Version, letters, without_ligatures};
use edu_text_core::{ExerciseError, Gap, Hint, OutOfRange, Passage};

use crate::model::{LATER_WORDS, neighbours, rate_checked, word_at};
use crate::rules::{Finder, Slot, is_inside_word};
use crate::{
    CTest, Candidate, Caution, DifficultyModel, Error, Joint, MAX_GAPS, MAX_WORD_LETTERS, Menu,
    Placement, Predictor, RatedGap, Reason, Reasons, Rules, Strategy, TextLanguage,
};

/// A test this near to its target has reached it.
const TOLERANCE: f64 = 0.01;
/// A text is cut after its gaps only if more than this many words would go.
const SHORT_TAIL_WORDS: usize = 150;

/// The standard C-test of a text: [`Designer`] with its defaults.
///
/// # Errors
///
/// If the text has too few usable words, or is too long.
pub fn generate(text: &str) -> Result<CTest, Error> {
    Designer::default().generate(text)
}

/// A C-test on which upper-intermediate to advanced adults get this share of the gaps wrong.
///
/// # Errors
///
/// If `difficulty` is outside 0 to 1, or the text is too short, too long or not English.
pub fn generate_at(text: &str, difficulty: f64) -> Result<CTest, Error> {
    Designer::aiming_at(difficulty).generate(text)
}

/// The settings of a test.
///
/// ```
/// use edu_ctest::{Designer, Size};
///
/// # let text = include_str!("../tests/ctest/harbour.txt");
/// let designer = Designer { gaps: 12, strategy: &Size, ..Designer::aiming_at(0.99) };
/// let test = designer.generate(text)?;
/// assert_eq!((test.gaps.len(), test.reached), (12, Some(false)));
/// assert_eq!(test.difficulty, test.reachable.map(|[_, hardest]| hardest));
/// # Ok::<(), edu_ctest::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Designer<'m> {
    /// The error rate to aim at, from 0 to 1. `None` makes the standard test.
    pub difficulty: Option<f64>,
    /// How many gaps there are, up to [`MAX_GAPS`].
    pub gaps: usize,
    /// Moves the test towards its difficulty.
    pub strategy: &'m dyn Strategy,
    /// Which words may be gaps.
    pub rules: Rules,
    /// Words that are never gaps in any inflection, such as those that a title would give away.
    pub spared: &'m [String],
    /// Whether a blank shows how many letters are missing.
    pub shows_length: bool,
    /// The learners' [`Ability`](crate::Ability), from -10 to 10. At 0 they are like those whom
    /// the model learned from.
    pub ability: f64,
    /// The language of the text. `None` tells it from the words.
    pub language: Option<TextLanguage>,
    /// Predicts how hard each gap is.
    pub model: &'m dyn DifficultyModel,
}

impl Default for Designer<'_> {
    fn default() -> Self {
        Self::using(Predictor::english())
    }
}

impl<'m> Designer<'m> {
    /// The defaults, with another model.
    pub fn using(model: &'m dyn DifficultyModel) -> Self {
        Self {
            difficulty: None,
            gaps: 20,
            strategy: &Joint,
            rules: Rules::default(),
            spared: &[],
            shows_length: true,
            ability: 0.0,
            language: None,
            model,
        }
    }

    /// The defaults, with an error rate to aim at.
    pub fn aiming_at(difficulty: f64) -> Self {
        Self { difficulty: Some(difficulty), ..Self::default() }
    }

    /// Makes a test from the start of a text. A long text is cut a few sentences after the last gap.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the text has too few usable words, or the model fails or
    /// cannot predict a wanted difficulty in its language.
    pub fn generate(&self, text: &str) -> Result<CTest, Error> {
        let (document, language) = TextLanguage::analyse_text(self.language, text)?;
        Self { language: Some(language), ..*self }.generate_in(&document)
    }

    /// [`Self::generate`], for a text that is analysed already: in another language than English,
    /// by [`TextLanguage::document`].
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the text has too few usable words, or the model fails or
    /// cannot predict a wanted difficulty in its language.
    pub fn generate_in<'d>(&self, passage: impl Into<Passage<'d>>) -> Result<CTest, Error> {
        self.check()?;
        let passage = passage.into();
        let language = self.language.unwrap_or_else(|| TextLanguage::of(passage));
        let most = self.gaps.saturating_mul(self.strategy.words_per_gap().max(2));
        let slots: Vec<_> =
            Finder::new(passage, language, self).between_ends().take(most).collect();
        if slots.len() < 2 * self.gaps {
            return Err(Error::TooShort { gaps: self.gaps, found: slots.len() });
        }
        if !self.knows(language) {
            if self.difficulty.is_some() {
                return Err(Error::UnknownLanguage(language));
            }
            let gaps = standard(&slots, self.gaps);
            return self.assemble(shown(passage, &gaps), language, &gaps, None);
        }

        let visible = passage.range();
        let every_hint = |slot: &Slot| Candidate {
            range: slot.range.clone(),
            hints: 1..slot.letters,
            visible: visible.clone(),
        };
        let words: Vec<_> = slots.iter().map(every_hint).collect();
        let ratings = rate_checked(self.model, passage.document(), &words, self.shows_length)?;
        let menu =
            Menu::new(slots, ratings, self.model.neighbour_effect(), self.ability, self.gaps);
        let aim = |target| menu.aim(self.strategy, target);
        let chosen = self.difficulty.map_or_else(|| Ok(menu.standard()), aim)?;
        let gaps: Vec<_> =
            chosen.iter().map(|gap| placed(&menu.slots[gap.word], gap.hint)).collect();
        let ratings = chosen.iter().map(|&gap| menu.reasons(gap)).collect();
        let test = self.assemble(shown(passage, &gaps), language, &gaps, Some(ratings))?;

        let difficulty = test.difficulty.unwrap_or_default();
        let (easiest, hardest) = (menu.difficulty(&aim(0.0)?), menu.difficulty(&aim(1.0)?));
        Ok(CTest {
            target: self.difficulty,
            reached: self.difficulty.map(|target| (difficulty - target).abs() <= TOLERANCE),
            reachable: Some([easiest.min(difficulty), hardest.max(difficulty)]),
            ..test
        })
    }

    /// Rates gaps of your own, which must be whole words in order. The difficulties are `None` if
    /// the model does not know the language.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the gaps are not whole words in order, or the model fails.
    pub fn predict(&self, text: &str, gaps: &[Placement]) -> Result<CTest, Error> {
        self.check()?;
        check_placements(text, gaps)?;
        let (document, language) = TextLanguage::analyse_text(self.language, text)?;
        let words = candidates(gaps, 0..text.len());
        let rate = || rate_checked(self.model, &document, &words, self.shows_length);
        let ratings = self.knows(language).then(rate).transpose()?;
        self.assemble((&document).into(), language, gaps, ratings)
    }

    /// Checks the settings, as every other method does.
    ///
    /// # Errors
    ///
    /// If a setting is out of range.
    pub fn check(&self) -> Result<(), Error> {
        OutOfRange::check("the difficulty", self.difficulty.unwrap_or_default(), 0.0..=1.0)?;
        OutOfRange::check("the ability", self.ability, -10.0..=10.0)?;
        Ok(OutOfRange::check("the number of gaps", self.gaps, 1..=MAX_GAPS)?)
    }

    pub(crate) fn knows(&self, language: TextLanguage) -> bool {
        self.model.scope().language.covers(language)
    }

    /// `ratings` are those of each gap alone.
    fn assemble(
        &self,
        passage: Passage<'_>,
        language: TextLanguage,
        placements: &[Placement],
        ratings: Option<Vec<Reasons>>,
    ) -> Result<CTest, Error> {
        let words: Vec<_> =
            placements.iter().map(|gap| word_at(passage.document(), gap.range.start)).collect();
        let rate = |(at, (placement, value)): (usize, (&Placement, f32))| {
            let neighbours = Reason { value, effect: value * self.model.neighbour_effect() };
            let reasons = ratings.as_ref().map(|ratings| Reasons { neighbours, ..ratings[at] });
            let difficulty = reasons.map(|reasons| logistic(reasons.log_odds() - self.ability));
            RatedGap { placement: placement.clone(), difficulty, reasons }
        };
        let gaps: Vec<_> =
            placements.iter().zip(neighbours(&words)).enumerate().map(rate).collect();
        let is_rated = ratings.is_some();
        Ok(CTest {
            version: Version,
            difficulty: is_rated.then(|| mean(gaps.iter().filter_map(|gap| gap.difficulty))),
            target: None,
            reached: None,
            reachable: None,
            extrapolating: if is_rated { self.cautions(&gaps) } else { Vec::new() },
            ability: self.ability,
            language,
            exercise: Excerpt::of(passage).exercise(blanks(placements, self.shows_length))?,
            passage: passage.outer_range(),
            gaps,
        })
    }

    fn cautions(&self, gaps: &[RatedGap]) -> Vec<Caution> {
        let scope = self.model.scope();
        let rates = gaps.iter().filter_map(|gap| Some(logistic(gap.reasons?.log_odds())));
        let has_bare_blank = gaps.iter().any(|gap| gap.placement.hint == 0);
        let cautions = [
            (mean(rates) > scope.hardest, Caution::HarderThanData),
            (self.shows_length != scope.shows_length || has_bare_blank, Caution::OtherBlanks),
            (self.ability.abs() > 1.0, Caution::OtherLearners),
        ];
        cautions.into_iter().filter_map(|(holds, caution)| holds.then_some(caution)).collect()
    }
}

fn placed(slot: &Slot, hint: usize) -> Placement {
    Placement { range: slot.range.clone(), hint }
}

pub(crate) fn standard(slots: &[Slot], gaps: usize) -> Vec<Placement> {
    let every_second = slots.iter().skip(1).step_by(2).take(gaps);
    every_second.map(|slot| placed(slot, slot.standard_hint())).collect()
}

pub(crate) fn candidates(gaps: &[Placement], visible: Range<usize>) -> Vec<Candidate> {
    let candidate = |gap: &Placement| Candidate {
        range: gap.range.clone(),
        hints: gap.hint..gap.hint + 1,
        visible: visible.clone(),
    };
    gaps.iter().map(candidate).collect()
}

/// The passage up to where it no longer bears on the gaps, with an intact sentence after them.
fn shown<'d>(passage: Passage<'d>, gaps: &[Placement]) -> Passage<'d> {
    let document = passage.document();
    let last = gaps.last().map_or(0, |gap| word_at(document, gap.range.start));
    let words = |sentence: usize| document.sentences()[sentence].words();
    let (mut later, mut count) = (passage.prose_sentences().filter(|&at| words(at).end > last), 0);
    let closing = later.find(|&at| {
        count += words(at).end - words(at).start.max(last);
        words(at).start > last && count > LATER_WORDS
    });
    let mut tail = later.flat_map(words);
    closing
        .filter(|_| tail.nth(SHORT_TAIL_WORDS).is_some())
        .map_or(passage, |at| passage.part(0..at + 1))
}

fn blanks(gaps: &[Placement], shows_length: bool) -> impl Iterator<Item = Gap> {
    gaps.iter().map(move |gap| {
        Gap::new(gap.range.clone()).with_hint(Hint { letters: gap.hint, shows_length, clue: None })
    })
}

pub(crate) fn check_placements(text: &str, gaps: &[Placement]) -> Result<(), Error> {
    OutOfRange::check("the number of gaps", gaps.len(), 1..=MAX_GAPS)?;
    for (gap, number) in gaps.iter().zip(1..) {
        let is_word = text.get(gap.range.clone()).is_some_and(|word| {
            word.len() <= 16 * MAX_WORD_LETTERS
                && word.contains(char::is_alphanumeric)
                && !word.contains(char::is_whitespace)
                && letters(word).count() <= MAX_WORD_LETTERS
                && !is_inside_word(text, &gap.range)
        });
        if !is_word {
            return Err(Error::NotAWord(number));
        }
    }
    let mut end = 0;
    for (gap, number) in gaps.iter().zip(1..) {
        if gap.range.start < std::mem::replace(&mut end, gap.range.end) {
            return Err(ExerciseError::OutOfOrder(number).into());
        }
        if gap.hint >= letters(&without_ligatures(&text[gap.range.clone()])).count() {
            return Err(ExerciseError::NothingHidden(number).into());
        }
    }
    Ok(())
}

impl fmt::Debug for Designer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Designer").field("difficulty", &self.difficulty))
            .field("gaps", &self.gaps)
            .finish_non_exhaustive()
    }
}
