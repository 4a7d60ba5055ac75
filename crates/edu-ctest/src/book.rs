//! Finds the passages of a long text that make the best tests.

use std::ops::Range;

use edu_text_core::support::statistics::{logistic, mean};
use edu_text_core::{OutOfRange, Passage, is_fit_for_children};

use crate::designer::{candidates, standard};
use crate::model::rate_checked;
use crate::rules::Finder;
use crate::{CTest, Designer, Error, TextLanguage};

const MOST_TESTS: usize = 100;
/// How many of the likeliest passages are built for each target.
const TRIES: usize = 8;
/// A passage has this many usable words for each gap, which leaves a strategy some choice.
const WORDS_PER_GAP: usize = 3;
/// The longest passage, in words for each gap. It passes over tables and run-on text.
const MOST_WORDS_PER_GAP: usize = 20;

/// What each flaw costs, beside the distance of a passage's standard test from the target.
const MID_PARAGRAPH: f64 = 0.1;
const EACH_RELIANCE: f64 = 0.15;
const EACH_BREAK: f64 = 0.02;
const EACH_INTERRUPTION: f64 = 0.3;
const OPEN_QUOTATION: f64 = 0.1;

/// A passage that might make a test.
struct Prospect<'d> {
    passage: Passage<'d>,
    /// The difficulty of its standard test.
    difficulty: f64,
    flaws: f64,
}

impl Designer<'_> {
    /// A test for each target, from passages of a book that do not overlap. Rising targets make a
    /// battery. A passage is preferred if it makes sense alone and its standard test is near the
    /// target. The field `difficulty` is not used.
    ///
    /// Ranges point into the book, and each test is rated as its passage alone.
    ///
    /// ```
    /// # let book = include_str!("../tests/ctest/almanac.txt");
    /// let battery = edu_ctest::Designer::default().battery(book, &[0.15, 0.3, 0.45])?;
    /// assert!(battery.is_sorted_by_key(|test| test.difficulty));
    /// assert_eq!(&book[battery[0].passage.clone()], battery[0].exercise.text());
    /// # Ok::<(), edu_ctest::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a setting or target is out of range, the book has too few passages, or the model fails or
    /// does not know the language.
    pub fn battery(&self, book: &str, targets: &[f64]) -> Result<Vec<CTest>, Error> {
        let (document, language) = TextLanguage::analyse_text(self.language, book)?;
        Self { language: Some(language), ..*self }.battery_in(&document, targets)
    }

    /// [`Self::battery`], for a text that is analysed already.
    ///
    /// # Errors
    ///
    /// If a setting or target is out of range, the book has too few passages, or the model fails or
    /// does not know the language.
    pub fn battery_in<'d>(
        &self,
        book: impl Into<Passage<'d>>,
        targets: &[f64],
    ) -> Result<Vec<CTest>, Error> {
        self.check()?;
        OutOfRange::check("the number of tests", targets.len(), 1..=MOST_TESTS)?;
        targets
            .iter()
            .try_for_each(|&target| OutOfRange::check("the difficulty", target, 0.0..=1.0))?;
        let book = book.into();
        let language = self.language.unwrap_or_else(|| TextLanguage::of(book));
        if !self.knows(language) {
            return Err(Error::UnknownLanguage(language));
        }
        let mut prospects = self.prospects(book, language)?;
        let mut tests = Vec::new();
        for &target in targets {
            let designer = Self { difficulty: Some(target), language: Some(language), ..*self };
            let Some(test) = designer.best_of(&mut prospects, target)? else {
                return Err(Error::TooFewPassages { found: tests.len(), wanted: targets.len() });
            };
            prospects.retain(|it| {
                let bytes = it.passage.range();
                bytes.end <= test.passage.start || test.passage.end <= bytes.start
            });
            tests.push(test);
        }
        Ok(tests)
    }

    /// The test of the best passage that reaches the target, or else the nearest of those tried.
    fn best_of(&self, prospects: &mut [Prospect<'_>], target: f64) -> Result<Option<CTest>, Error> {
        let cost = |it: &Prospect<'_>| (it.difficulty - target).abs() + it.flaws;
        prospects.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let miss = |test: &CTest| (test.difficulty.unwrap_or_default() - target).abs();
        let mut best: Option<CTest> = None;
        for prospect in prospects.iter().take(TRIES) {
            let test = self.generate_in(prospect.passage)?;
            if test.reached == Some(true) {
                return Ok(Some(test));
            }
            best = best.filter(|best| miss(best) <= miss(&test)).or(Some(test));
        }
        Ok(best)
    }

    fn prospects<'d>(
        &self,
        book: Passage<'d>,
        language: TextLanguage,
    ) -> Result<Vec<Prospect<'d>>, Error> {
        let (document, finder) = (book.document(), Finder::new(book, language, self));
        let (wanted, is_english) = (WORDS_PER_GAP * self.gaps, language == TextLanguage::English);
        let mut words_before = 0;
        let sentences: Vec<_> = book
            .prose_sentences()
            .map(|index| {
                let length = document.sentences()[index].words().len();
                words_before += length;
                ProseSentence {
                    index,
                    words: words_before - length..words_before,
                    usable: finder.in_sentence(index).count(),
                    opens_paragraph: document.paragraph_opened_by(index).is_some(),
                }
            })
            .collect();

        // Passages start some words apart, so that each word is rated only a few times.
        let (mut prospects, mut earliest_word) = (Vec::new(), 0);
        for (at, first) in sentences.iter().enumerate() {
            let wait = if first.opens_paragraph { 0 } else { wanted };
            if at > 0 && first.words.start < earliest_word + wait {
                continue;
            }
            earliest_word = first.words.start + self.gaps;
            let most_words = first.words.start + 100 + MOST_WORDS_PER_GAP * self.gaps;
            let mut later = sentences[at + 1..].iter().take_while(|it| it.words.end <= most_words);
            let mut found = 0;
            // The first sentence to begin after enough usable words is the last.
            let Some(inner) = later.position(|sentence| {
                found += sentence.usable;
                found - sentence.usable >= wanted
            }) else {
                continue;
            };
            let own = &sentences[at..=at + inner + 1];
            let passage = book.part(first.index..own[inner + 1].index + 1);
            if is_english
                && (passage.check_language().is_err()
                    || (!self.rules.unfit_words && !is_fit_for_children(passage.text())))
            {
                continue;
            }

            let slots = own[1..=inner].iter().flat_map(|it| finder.in_sentence(it.index));
            let slots: Vec<_> = slots.take(2 * self.gaps).collect();
            let gaps = candidates(&standard(&slots, self.gaps), passage.range());
            let ratings = rate_checked(self.model, document, &gaps, self.shows_length)?;
            let breaks = own[1..].iter().filter(|it| it.opens_paragraph).count();
            let quotes = passage.text().matches(['"', '“', '”', '„', '«', '»']).count();
            let reliances = if is_english { reliances(book, first.index) } else { 0 };
            prospects.push(Prospect {
                passage,
                difficulty: mean(ratings.iter().map(|it| logistic(it.log_odds() - self.ability))),
                flaws: MID_PARAGRAPH * f64::from(!first.opens_paragraph)
                    + EACH_RELIANCE * reliances as f64
                    + EACH_BREAK * breaks as f64
                    + EACH_INTERRUPTION * (passage.prose().count() - 1) as f64
                    + OPEN_QUOTATION * (quotes % 2) as f64,
            });
        }
        Ok(prospects)
    }
}

struct ProseSentence {
    /// Its place in the document.
    index: usize,
    /// Its place among the words of the prose.
    words: Range<usize>,
    /// How many of its words may be gaps.
    usable: usize,
    opens_paragraph: bool,
}

/// In how many ways a sentence depends on the text before it.
fn reliances(book: Passage<'_>, sentence: usize) -> usize {
    let tagged = book.part(sentence..sentence + 1).tag();
    tagged.parse(sentence).map_or(1, |parse| parse.reliances().len())
}
