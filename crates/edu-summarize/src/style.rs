//! The kinds of title that can be asked for.

use serde::{Deserialize, Serialize};

/// The kind of title to write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// Whichever suits the section best. The quick selector gives a sentence only to news.
    #[default]
    Auto,
    /// A phrase: *Coral reefs*, or *How reefs grow*.
    Phrase,
    /// A shortened sentence, *Coral reefs shelter young fish*, or a phrase where none is safe.
    Sentence,
}
