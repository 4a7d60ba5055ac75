//! The text analysis under every edu-text crate: a [`Document`] of paragraphs, sentences and
//! words, the [`Vocabulary`] that knows about each word, and the [`model`] container.
//!
//! ```
//! use edu_text_core::Document;
//!
//! let document = Document::new("Dr. Amin keeps bees. They make wonderful honey.")?;
//! assert_eq!(document.sentences().len(), 2);
//!
//! let word = &document.words()[6];
//! assert_eq!(&document.text()[word.range()], "wonderful");
//! assert_eq!(word.syllables(), 3);
//! # Ok::<(), edu_text_core::TextTooLong>(())
//! ```

mod document;
mod english;
mod exercise;
#[cfg(feature = "grammar")]
pub mod grammar;
mod key;
mod key_words;
mod language;
mod language_check;
mod lookup;
pub mod model;
#[cfg(feature = "train")]
pub mod ridge;
mod segment;
pub mod statistics;
mod suitability;
mod table;
mod totals;
mod version;
mod vocabulary;
mod word;

pub use document::{Document, MAX_TEXT_BYTES, Paragraph, ParagraphKind, Sentence, TextTooLong};
pub use english::{English, SyllableModel};
pub use exercise::{
    Exercise, ExerciseError, Feedback, Gap, Hint, Mark, Marks, Report, Verdict, letters,
    without_heading_marks,
};
pub use key::{lookup_key, without_accents};
pub use key_words::KeyWord;
pub use language::{Abbreviation, Language};
pub use language_check::Unreadable;
pub use segment::split_sentences;
pub use suitability::{ChildFilter, is_fit_for_children};
pub use table::fingerprint;
pub use totals::Totals;
pub use version::Version;
pub use vocabulary::{
    Cefr, Entry, Vocabulary, VocabularyBuilder, VocabularyError, WordFacts, WordFlags,
};
pub use word::{Word, WordKind};
