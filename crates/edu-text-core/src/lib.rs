#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! A [`Document`] holds a text's paragraphs, sentences and words. The [`Vocabulary`] knows about each
//! word, and [`model`] is the file format of every model.
#![cfg_attr(all(doc, not(doctest), feature = "manual"), doc = edu_text_manual::guide!("text"))]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod document;
mod english;
mod error;
mod excerpt;
mod exercise;
#[cfg(feature = "english")]
mod familiar;
#[cfg(feature = "grammar")]
pub mod grammar;
/// Lemmas alone, which need no tagger.
#[cfg(all(feature = "english", not(feature = "grammar")))]
#[allow(dead_code)]
mod grammar {
    mod headword;
    mod morphology;
    mod rewriter;
    mod tags;

    pub use headword::headword;
    use morphology::Morphology;
    use tags::Penn;
}
mod key;
mod key_words;
mod language;
mod language_check;
mod layout;
mod lookup;
pub mod model;
mod passage;
mod segment;
#[cfg(feature = "english")]
mod sensitive;
#[cfg(feature = "english")]
mod suitability;
#[doc(hidden)]
pub mod support;
mod table;
mod totals;
mod version;
mod vocabulary;
mod word;

pub use document::{Document, MAX_TEXT_BYTES, Paragraph, Sentence};
pub use english::{English, SyllableModel};
pub use error::{OutOfRange, SharedError, TooLong};
pub use exercise::{
    AnswerJudge, Exercise, ExerciseError, Feedback, Gap, GapQuestion, Hint, QuestionKind, Report,
    TypedAnswer, Verdict,
};
#[cfg(feature = "english")]
pub use familiar::FamiliarTerms;
pub use key::lookup_key;
pub use key_words::KeyWord;
pub use language::{Abbreviation, Language};
pub use language_check::Unreadable;
pub use layout::{Block, Layout, LayoutError, ParagraphKind};
pub use passage::Passage;
pub use segment::split_sentences;
#[cfg(feature = "english")]
pub use sensitive::is_sensitive;
#[cfg(feature = "english")]
pub use suitability::{ChildFilter, is_fit_for_children};
pub use totals::Totals;
pub use vocabulary::{
    Cefr, Entry, Vocabulary, VocabularyBuilder, VocabularyError, WordFacts, WordFlags,
};
pub use word::{Word, WordKind};

/// The licence of the code, and the terms and credits of the data that this crate embeds, for a
/// program to ship or show.
pub fn notices() -> std::collections::BTreeSet<&'static str> {
    [
        include_str!("../LICENSE"),
        #[cfg(feature = "english")]
        edu_text_english::NOTICE,
        #[cfg(feature = "basic")]
        edu_text_english_basic::NOTICE,
    ]
    .into()
}
