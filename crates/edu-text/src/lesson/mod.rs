//! A whole lesson from one text: its grade, a guided reading, words to learn and exercises.
//!
//! ```
//! # let text = include_str!("../../tests/volcanoes.txt");
//! use edu_text::lesson::{self, Edition};
//!
//! let lesson = lesson::plan(text, 6.0)?;
//! assert!(lesson.exercises().count() >= 2);
//! let page = lesson.page(Edition::Teacher);
//! # assert!(page.starts_with("<!DOCTYPE html>"));
//! # Ok::<(), lesson::Error>(())
//! ```

mod chapters;
mod data;
mod exercises;
mod marks;
mod page;
mod parts;
mod reading;
mod secrecy;
mod sections;
mod words;

pub use data::{Chapter, HardWord, Lesson, Level, Paragraph, Prompt, Section, Sentence};
#[doc(no_inline)]
pub use edu_formats::html::{HandIn, HandInError};
use edu_readability::Reader;
use edu_summarize::Summarizer;
use edu_text_core::support::without_ligatures;
use edu_text_core::{Document, OutOfRange, ParagraphKind, Passage, TooLong, Unreadable};
pub use exercises::warm_up;
pub use marks::{Item, Marker, Marks, Pupil, Stop, Thought};
pub use page::Edition;

/// The longest text that a lesson is made of: 16 MiB, about 2.7 million words.
pub const MAX_LESSON_BYTES: usize = 16 << 20;

/// Why a lesson could not be made or marked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is empty, or is not English.
    #[error("{0}; lessons are made from English prose")]
    Unreadable(Unreadable),
    /// An input is over its size limit.
    #[error(transparent)]
    TooLong(#[from] TooLong),
    /// A setting or a value is outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The text could not be graded.
    #[error(transparent)]
    Readability(edu_readability::Error),
    /// An exercise could not be marked.
    #[error(transparent)]
    Marking(edu_cloze::Error),
}

impl From<edu_readability::Error> for Error {
    fn from(error: edu_readability::Error) -> Self {
        match error {
            edu_readability::Error::OutOfRange(error) => error.into(),
            other => Self::Readability(other),
        }
    }
}

/// A lesson for readers of a school grade: [`Planner`] with its defaults.
///
/// # Errors
///
/// If a setting is out of range, or the text is too long, is empty or is not English.
pub fn plan(text: &str, grade: f64) -> Result<Lesson, Error> {
    Planner::for_grade(grade).plan(text)
}

/// The settings of a lesson.
///
/// ```
/// # let text = include_str!("../../tests/volcanoes.txt");
/// use edu_text::lesson::Planner;
///
/// let planner = Planner { ctest_difficulty: 0.35, quick: true, ..Planner::for_grade(9.0) };
/// let lesson = planner.plan(text)?;
/// assert!(lesson.chapters[0].ctest_difficulty.is_some_and(|rate| (rate - 0.35).abs() < 0.01));
/// # Ok::<(), edu_text::lesson::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Planner {
    /// The readers' school grade, from 0 to 19.
    pub grade: f64,
    /// The C-test's error rate among adult learners at B2 to C2. The default of 0.15 is about half
    /// that of a standard test.
    pub ctest_difficulty: f64,
    /// The title. `None` takes the text's own, or makes one.
    pub title: Option<String>,
    /// Orders the options of multiple choice.
    pub seed: u64,
    /// Whether to use the fast models alone. It is much faster, and its exercises,
    /// titles and meanings need more looking over.
    pub quick: bool,
}

impl Planner {
    /// The defaults, for readers of a school grade.
    pub fn for_grade(grade: f64) -> Self {
        Self { grade, ctest_difficulty: 0.15, title: None, seed: 0, quick: false }
    }

    /// Makes a lesson. A long text is done chapter by chapter, in linear time. An exercise that a
    /// chapter cannot support is left out, with a note. Inside a rayon pool it uses the pool's threads.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or the text is too long, is empty or is not English.
    pub fn plan(&self, text: &str) -> Result<Lesson, Error> {
        TooLong::check("one lesson", text.len(), MAX_LESSON_BYTES)?;
        self.plan_in(&Document::new(text)?)
    }

    /// [`Self::plan`], for a text that is analysed already, such as a file with its tables and verse.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or the text is too long, is empty or is not English.
    pub fn plan_in<'d>(&self, passage: impl Into<Passage<'d>>) -> Result<Lesson, Error> {
        self.plan_with_progress(passage, |_, _| {})
    }

    /// [`Self::plan_in`], telling `progress` how many chapters are done and how many there are:
    /// once at the start, and after each.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or the text is too long, is empty or is not English.
    pub fn plan_with_progress<'d>(
        &self,
        passage: impl Into<Passage<'d>>,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Lesson, Error> {
        let (book, reader) = (passage.into(), Reader::of_grade(self.grade)?);
        OutOfRange::check("the difficulty", self.ctest_difficulty, 0.0..=1.0)?;
        TooLong::check("one lesson", book.range().len(), MAX_LESSON_BYTES)?;
        book.check_language().map_err(Error::Unreadable)?;

        let (own_title, parts) = chapters::divide(book);
        let count = parts.len();
        progress(0, count);
        let title = self
            .title
            .clone()
            .or(own_title)
            .unwrap_or_else(|| chapters::made_title(self, parts[0].1));
        let mut chapters = Vec::new();
        for (name, part) in parts {
            let read = || reading::chapter(self, name.clone(), part, reader);
            let practise =
                || exercises::make(self, [&title, name.as_deref().unwrap_or_default()], part);
            // The encoder shares its own work among the threads of a pool.
            let (Chapter { exercises, ctest_difficulty, notes, .. }, reading) =
                match self.quick && rayon::current_thread_index().is_some() {
                    true => rayon::join(practise, read),
                    false => (practise(), read()),
                };
            chapters.push(Chapter { exercises, ctest_difficulty, notes, ..reading });
            progress(chapters.len(), count);
        }
        Ok(Lesson { version: Default::default(), title, grade: self.grade, chapters })
    }

    fn summarizer(&self) -> Summarizer<'static> {
        if self.quick { Summarizer::quick() } else { Summarizer::default() }
    }
}

fn kind(paragraph: Passage<'_>) -> ParagraphKind {
    paragraph.sentences()[0].kind()
}

/// Text on one line. A word that was broken across two keeps its hyphen.
fn unwrapped(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for piece in without_ligatures(text)
        .split(['\n', '\r'])
        .map(|piece| piece.trim().trim_start_matches('>'))
    {
        let is_broken = line.strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphabetic));
        for (at, word) in piece.split_whitespace().enumerate() {
            line.extend((!line.is_empty() && (at > 0 || !is_broken)).then_some(' '));
            line += word;
        }
    }
    line
}
