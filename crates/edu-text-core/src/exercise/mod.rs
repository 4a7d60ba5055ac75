mod anchor;
mod marking;
mod options;
mod question;
mod report;
mod stored;
mod worksheet;

use std::ops::Range;

pub use options::option_labels;
pub use question::{AnswerJudge, GapQuestion, QuestionKind, TypedAnswer};
pub use report::{Feedback, Report, Verdict};
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;
pub use worksheet::without_heading_marks;

use crate::lookup_key;
use crate::support::{one_line, serde_struct};

/// Options are lettered from a to z.
const MOST_OPTIONS: usize = 26;

/// Why some gaps do not make an exercise, or some answers cannot be marked. Gaps count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExerciseError {
    /// A gap is blank, outside the text or inside a character.
    #[error("gap {0} does not cover whole characters of the text")]
    BadRange(usize),
    /// A gap begins before the one before it ends.
    #[error("gap {0} overlaps the gap before it, or is out of order")]
    OutOfOrder(usize),
    /// A hint shows the whole answer.
    #[error("the hint of gap {0} leaves nothing to fill in")]
    NothingHidden(usize),
    /// A gap's options cannot be chosen among.
    #[error("the options of gap {0} must be 2 to 26 different choices that include its answer")]
    BadOptions(usize),
    /// A stored gap's answer is not in the text, or could be in several places.
    #[error(
        "gap {0} cannot be found: its `answer` must stand in the text, later than the gap before \
         it, and `after` must give the words just before it; if its word was edited out, remove the gap"
    )]
    Lost(usize),
    /// There are more answers than gaps.
    #[error("there are {answers} answers for {gaps} gaps")]
    TooManyAnswers {
        /// How many answers were given.
        answers: usize,
        /// How many gaps there are.
        gaps: usize,
    },
}

/// What a student is shown of a gap's answer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hint {
    /// How many of its first letters (graphemes) are shown.
    pub letters: usize,
    /// Whether the blank shows how many letters are missing.
    pub shows_length: bool,
    /// A clue in brackets after the blank, such as the verb to inflect.
    pub clue: Option<String>,
}

/// A part of the text for the student to supply.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    /// The bytes of the answer in the text.
    pub range: Range<usize>,
    /// Other answers that are right too.
    pub also_accepted: Vec<String>,
    /// The choices in the order shown, the answer among them; none for an open gap.
    pub options: Vec<String>,
    /// What is shown of the answer.
    pub hint: Hint,
    /// Present if it is the answer to a question, and not a part of a sentence.
    pub question: Option<GapQuestion>,
}

serde_struct!(
    #[serde(deny_unknown_fields)]
    Gap {
        range,
        #[default]
        also_accepted,
        #[default]
        options,
        #[default]
        hint,
        #[optional]
        question
    }
);

impl Gap {
    /// An open gap with no hint.
    pub fn new(range: Range<usize>) -> Self {
        let (also_accepted, options) = (Vec::new(), Vec::new());
        Self { range, also_accepted, options, hint: Hint::default(), question: None }
    }

    /// Accepts these answers too.
    #[must_use]
    pub fn accepting(self, answers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { also_accepted: answers.into_iter().map(Into::into).collect(), ..self }
    }

    /// Makes it multiple choice.
    #[must_use]
    pub fn with_options(self, options: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { options: options.into_iter().map(Into::into).collect(), ..self }
    }

    /// Shows a hint.
    #[must_use]
    pub fn with_hint(self, hint: Hint) -> Self {
        Self { hint, ..self }
    }

    /// Makes it the answer to the question that stands before it.
    #[must_use]
    pub fn with_question(self, question: GapQuestion) -> Self {
        Self { question: Some(question), ..self }
    }

    /// Whether it answers a question in the student's own words.
    pub fn is_open_question(&self) -> bool {
        self.question.is_some() && self.options.is_empty()
    }
}

/// A text with gaps: a cloze test, multiple choice, a C-test or questions. Its gaps are checked
/// when it is made and when it is read with serde.
///
/// ```
/// use edu_text_core::{Exercise, Gap};
///
/// let gaps = vec![Gap::new(5..8).with_options(["lie", "lay"]), Gap::new(17..22).accepting(["trees"])];
/// let exercise = Exercise::new("Owls lay eggs in nests.", gaps)?.with_title("Owls");
/// assert!(exercise.worksheet().contains("Owls (1) __________ eggs in (2) __________."));
/// assert!(exercise.key().contains("1. b) lay"));
/// assert_eq!(exercise.mark(&["lie", " Trees"])?.correct, 1);
/// # Ok::<(), edu_text_core::ExerciseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "stored::Stored", into = "stored::Stored")]
pub struct Exercise {
    title: Option<String>,
    instructions: Option<String>,
    text: String,
    gaps: Vec<Gap>,
}

impl Exercise {
    /// An exercise on `text`, which has every answer in place. The gaps must be in order.
    ///
    /// # Errors
    ///
    /// If a gap is blank, overlaps another or splits a character, if its hint shows the whole
    /// answer, or if its options repeat or lack the answer.
    pub fn new(text: impl Into<String>, gaps: Vec<Gap>) -> Result<Self, ExerciseError> {
        let (text, mut end) = (text.into(), 0);
        for (gap, number) in gaps.iter().zip(1..) {
            let answer =
                text.get(gap.range.clone()).filter(|answer| !comparable(answer).is_empty());
            let answer = answer.ok_or(ExerciseError::BadRange(number))?;
            if gap.range.start < std::mem::replace(&mut end, gap.range.end) {
                return Err(ExerciseError::OutOfOrder(number));
            }
            if comparable(split_hint(answer, &gap.hint).1).is_empty() {
                return Err(ExerciseError::NothingHidden(number));
            }
            if !gap.options.is_empty() && !are_sound_options(&gap.options, answer) {
                return Err(ExerciseError::BadOptions(number));
            }
        }
        Ok(Self { title: None, instructions: None, text, gaps })
    }

    /// The same text, title and instructions with other gaps.
    ///
    /// # Errors
    ///
    /// As [`Exercise::new`].
    pub fn with_gaps(self, gaps: Vec<Gap>) -> Result<Self, ExerciseError> {
        let Self { title, instructions, text, .. } = self;
        Ok(Self { title, instructions, ..Self::new(text, gaps)? })
    }

    /// Gives it a title.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Replaces the instructions that suit its kind of gap.
    #[must_use]
    pub fn with_instructions(self, instructions: impl Into<String>) -> Self {
        Self { instructions: Some(instructions.into()), ..self }
    }

    /// Its title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// What the student is asked to do.
    pub fn instructions(&self) -> &str {
        let all = |holds: fn(&Gap) -> bool| !self.gaps.is_empty() && self.gaps.iter().all(holds);
        match &self.instructions {
            Some(instructions) => instructions,
            None if all(|gap| gap.question.is_some()) => "Answer the questions.",
            None if all(|gap| !gap.options.is_empty()) => "Choose the word that fits each gap.",
            None if all(|gap| gap.hint.letters > 0) => "Complete the words.",
            None => "Fill in the gaps.",
        }
    }

    /// Its instructions, if it was given any in place of the usual ones.
    pub fn own_instructions(&self) -> Option<&str> {
        self.instructions.as_deref()
    }

    /// Whether it asks for one word: its gaps are open, share their answer and have a line each.
    pub fn is_bundle(&self) -> bool {
        let answer = |gap: &Gap| comparable(&self.text[gap.range.clone()]);
        let is_open = |gap: &Gap| gap.options.is_empty() && gap.question.is_none();
        self.gaps.len() > 1
            && self.gaps.iter().all(is_open)
            && self.gaps.windows(2).all(|pair| {
                self.text[pair[0].range.end..pair[1].range.start].contains('\n')
                    && answer(&pair[0]) == answer(&pair[1])
            })
    }

    /// The whole text, with every answer in place.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its gaps, in order.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    /// Whether a whole answer is right for one of its gaps, as [`Self::mark`] compares them.
    pub fn accepts(&self, gap: &Gap, answer: &str) -> bool {
        // The answer to a question may be written as a sentence.
        let is_stop = |c: char| gap.question.is_some() && (c.is_whitespace() || ".!".contains(c));
        let key = |answer: &str| comparable(answer.trim_end_matches(is_stop));
        let (own, answer) = (self.text.get(gap.range.clone()), key(answer));
        gap.also_accepted.iter().map(String::as_str).chain(own).any(|it| key(it) == answer)
    }

    /// Each gap with the parts of its answer that are shown and hidden.
    pub fn blanks(&self) -> impl Iterator<Item = (&Gap, &str, &str)> {
        self.gaps.iter().map(|gap| {
            let (shown, hidden) = split_hint(&self.text[gap.range.clone()], &gap.hint);
            (gap, shown, hidden)
        })
    }
}

/// The letters of an answer as a [`Hint`] counts them, each with its first byte. They are
/// graphemes, and a soft hyphen is not one.
///
/// ```
/// assert_eq!(edu_text_core::support::letters("cafe\u{301}").count(), 4);
/// ```
pub fn letters(answer: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_visible = |letter: &str| letter.is_ascii() || !lookup_key(letter).is_empty();
    answer.grapheme_indices(true).filter(move |(_, letter)| is_visible(letter))
}

fn split_hint<'a>(answer: &'a str, hint: &Hint) -> (&'a str, &'a str) {
    answer.split_at(letters(answer).nth(hint.letters).map_or(answer.len(), |(at, _)| at))
}

fn are_sound_options(options: &[String], answer: &str) -> bool {
    let keys: std::collections::BTreeSet<String> =
        options.iter().map(|option| comparable(option)).collect();
    (2..=MOST_OPTIONS).contains(&options.len())
        && keys.len() == options.len()
        && keys.contains(&comparable(answer))
        && !keys.contains("")
}

/// The form in which answers are compared.
fn comparable(answer: &str) -> String {
    one_line(&lookup_key(answer)).replace(" - ", "-")
}
