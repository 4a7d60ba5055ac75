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
mod key;
mod language;
mod language_check;
mod lookup;
pub mod model;
#[cfg(feature = "train")]
pub mod ridge;
mod segment;
mod vocabulary;
mod word;

pub use document::{Document, MAX_TEXT_BYTES, Paragraph, ParagraphKind, Sentence, TextTooLong};
pub use english::{English, SyllableModel};
pub use key::lookup_key;
pub use language::{Abbreviation, Language};
pub use language_check::Unreadable;
pub use segment::split_sentences;
pub use vocabulary::{
    Cefr, Entry, Vocabulary, VocabularyBuilder, VocabularyError, WordFacts, WordFlags,
};
pub use word::{Word, WordKind};
