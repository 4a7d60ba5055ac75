//! What a check finds.

use std::fmt;
use std::ops::Range;

use edu_text_core::support::serde_struct;
use serde::{Deserialize, Serialize};

/// A kind of thing to fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A sentence well above the target, or the hardest of a paragraph that is above it.
    HardSentence,
    /// A sentence that is too long for the reader, whatever its words.
    LongSentence,
    /// A word that the reader is unlikely to know.
    HardWord,
    /// A phrase that fewer words would replace.
    WordyPhrase,
    /// A passive verb in a sentence above the target.
    Passive,
}

impl fmt::Display for Kind {
    /// Its name in JSON.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One thing to fix.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub kind: Kind,
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// Why, in a line for the writer.
    pub message: String,
    /// The ways to fix it that are safe, best first. Often there is none.
    pub suggestions: Vec<Suggestion>,
    /// For a sentence, the bytes at which a second sentence could begin, best first.
    pub splits: Vec<usize>,
    /// Whether it is inside quotation marks. Then nothing is suggested.
    pub is_quoted: bool,
}

serde_struct!(Finding {
    kind,
    range: Range { start, end },
    message,
    suggestions,
    splits,
    is_quoted
});

impl Finding {
    pub(super) fn new(kind: Kind, range: Range<usize>, message: String) -> Self {
        Self { kind, range, message, suggestions: vec![], splits: vec![], is_quoted: false }
    }
}

/// One way to fix a finding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion {
    /// What to show the writer: the finding's text as it would then read.
    pub wording: String,
    /// The change. It may reach past the finding, to fix *a* or *an*, or be a small part of it.
    pub edit: Edit,
}

/// A change to a text.
///
/// ```
/// use edu_readability::check::{Target, check};
///
/// let mut text = String::from("Residents evacuated due to the fact that the river rose.");
/// let report = check(&text, Target::Grade(4.0))?;
/// let edit = &report.findings.iter().find_map(|it| it.suggestions.first()).unwrap().edit;
/// text.replace_range(edit.range.clone(), &edit.text);
/// assert_eq!(text, "Residents evacuated because the river rose.");
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The bytes to take out.
    pub range: Range<usize>,
    /// What to put in their place.
    pub text: String,
}

serde_struct!(Edit { range: Range { start, end }, text });
