//! A lesson as it is stored. It holds its own text and no offsets, so a teacher can edit it.

use edu_readability::Reason;
use edu_text_core::support::Version;
use edu_text_core::support::serde_struct;
use edu_text_core::{Cefr, Exercise, ParagraphKind};
use serde::{Deserialize, Serialize};

/// Everything for teaching one text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub(super) version: Version<2>,
    /// Its title.
    pub title: String,
    /// The readers' school grade.
    pub grade: f64,
    /// Its chapters. A text of up to 3,000 words has one.
    pub chapters: Vec<Chapter>,
}

impl Lesson {
    /// The exercises of every chapter, in order.
    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.chapters.iter().flat_map(|chapter| &chapter.exercises)
    }
}

/// A part of the text that is read at one sitting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Chapter {
    /// Its title, if it is one of several.
    pub title: Option<String>,
    /// How hard it is, if it is in English.
    pub level: Option<Level>,
    /// The words to learn, in the order of the text.
    pub words: Vec<HardWord>,
    /// Its text.
    pub sections: Vec<Section>,
    /// Questions, multiple choice, bundles and a C-test. None shows another's answers.
    pub exercises: Vec<Exercise>,
    /// The C-test's expected error rate among adult learners at B2 to C2.
    pub ctest_difficulty: Option<f64>,
    /// What the teacher should know, such as why an exercise is missing.
    pub notes: Vec<String>,
}

/// How hard a chapter is, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Level {
    /// Its school grade.
    pub grade: f64,
    /// The grades between which the true one lies four times in five.
    pub interval: [f64; 2],
    /// Its level for a second-language reader.
    pub cefr: Option<Cefr>,
    /// The share of its words that the readers are expected to know.
    pub known_share: f64,
    /// What moved the grade.
    pub reasons: Vec<Reason>,
    /// The grade at even steps from its start to its end.
    pub along: Vec<f64>,
}

/// A word that the readers probably do not know.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HardWord {
    /// The word. It is marked wherever it stands in the text.
    pub word: String,
    /// Its other forms, which are marked too.
    pub forms: Vec<String>,
    /// Its meaning in this text.
    pub meaning: String,
}

/// Paragraphs under one title.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Section {
    /// The text's own heading, or one that was made for it.
    pub title: Option<String>,
    /// Its school grade.
    pub grade: Option<f64>,
    /// Its paragraphs.
    pub paragraphs: Vec<Paragraph>,
}

/// A paragraph, list item, stanza, table or other block.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Paragraph {
    /// What it is, unless it is prose or a list item.
    pub kind: Option<ParagraphKind>,
    /// Its bullet or number, if it is a list item.
    pub marker: Option<String>,
    /// Its sentences. In verse, a line break in one or at its end is kept.
    pub sentences: Vec<Sentence>,
    /// The cells of each row of a table, or each line of code or maths as a row of one cell.
    pub rows: Vec<Vec<String>>,
}

serde_struct!(
    #[serde(deny_unknown_fields)]
    Paragraph {
        #[optional]
        kind,
        #[optional]
        marker,
        #[default]
        sentences,
        #[optional]
        rows
    }
);

/// A sentence of the reading.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sentence {
    /// Its text.
    pub text: String,
    /// Whether it is marked as one of the hardest for these readers.
    pub hard: bool,
    /// A question to stop at.
    pub prompt: Option<Prompt>,
}

serde_struct!(
    #[serde(deny_unknown_fields)]
    Sentence {
        #[default]
        text,
        #[optional]
        hard,
        #[optional]
        prompt
    }
);

/// An invitation to think aloud.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Prompt {
    /// What the reader is asked.
    pub question: String,
    /// The earlier sentence that this one builds on.
    pub earlier: String,
}
