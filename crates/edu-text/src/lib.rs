#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! Text analysis ([`Document`], [`Vocabulary`], [`English`]) is at the top of this crate. Each task
//! is a module behind a feature of the same name, and `train` adds training to them all.
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "grading")]
pub mod check;
#[cfg(feature = "lesson")]
pub mod lesson;
#[cfg(feature = "tutor")]
pub mod tutor;

#[cfg(feature = "cloze")]
pub use edu_cloze as cloze;
#[cfg(feature = "ctest")]
pub use edu_ctest as ctest;
#[cfg(feature = "dictionary")]
pub use edu_dictionary as dictionary;
#[cfg(feature = "formats")]
pub use edu_formats as formats;
#[cfg(feature = "lm")]
pub use edu_lm as lm;
#[cfg(feature = "protocol")]
pub use edu_protocol as protocol;
#[cfg(feature = "grading")]
pub use edu_readability as readability;
#[cfg(feature = "summarize")]
pub use edu_summarize as summarize;
pub use edu_text_core::*;
#[cfg(feature = "multilingual")]
pub use edu_text_languages as languages;
#[cfg(feature = "words")]
pub use edu_words as words;

/// The licence of the code, and the terms and credits of the data behind every feature that is on,
/// for a program to ship or show.
///
/// ```
/// let file = Vec::from_iter(edu_text::notices()).join("\n\n");
/// assert!(file.contains("edu-text-english: ") && file.contains("CC BY-SA"));
/// ```
pub fn notices() -> std::collections::BTreeSet<&'static str> {
    let crates = [
        edu_text_core::notices(),
        #[cfg(feature = "cloze")]
        cloze::notices(),
        #[cfg(feature = "ctest")]
        ctest::notices(),
        #[cfg(feature = "dictionary")]
        dictionary::notices(),
        #[cfg(feature = "multilingual")]
        languages::notices(),
        #[cfg(feature = "lm")]
        lm::notices(),
        #[cfg(feature = "protocol")]
        protocol::notices(),
        #[cfg(feature = "grading")]
        readability::notices(),
        #[cfg(feature = "summarize")]
        summarize::notices(),
        #[cfg(feature = "words")]
        words::notices(),
    ];
    crates.into_iter().flatten().collect()
}

/// The manual, a page to a module.
#[cfg(all(doc, not(doctest), feature = "manual"))]
pub mod manual {
    edu_text_manual::pages!();
}

/// The examples in the README and the manual run as tests.
#[cfg(all(
    doctest,
    feature = "compressor",
    feature = "dictionary",
    feature = "documents",
    feature = "encoder",
    feature = "lesson",
    feature = "train",
    feature = "tutor",
    feature = "words"
))]
mod manual {
    #[doc = include_str!("../../../README.md")]
    mod readme {}
    #[doc = include_str!("../../../docs/classroom.md")]
    mod classroom {}
    #[doc = include_str!("../../../docs/check.md")]
    mod check {}
    #[doc = include_str!("../../../docs/cloze.md")]
    mod cloze {}
    #[doc = include_str!("../../../docs/dictionary.md")]
    mod dictionary {}
    #[doc = include_str!("../../../docs/embeddings.md")]
    mod embeddings {}
    #[doc = include_str!("../../../docs/exercises.md")]
    mod exercises {}
    #[doc = include_str!("../../../docs/gaps.md")]
    mod gaps {}
    #[doc = include_str!("../../../docs/grammar.md")]
    mod grammar {}
    #[doc = include_str!("../../../docs/questions.md")]
    mod questions {}
    #[doc = include_str!("../../../docs/readability.md")]
    mod readability {}
    #[doc = include_str!("../../../docs/text.md")]
    mod text {}
    #[doc = include_str!("../../../docs/formats.md")]
    mod formats {}
    #[doc = include_str!("../../../docs/tables.md")]
    mod tables {}
    #[doc = include_str!("../../../docs/exports.md")]
    mod exports {}
    #[cfg(all(feature = "detect-language", feature = "languages"))]
    #[doc = include_str!("../../../docs/languages.md")]
    mod languages {}
    #[doc = include_str!("../../../docs/lesson.md")]
    mod lesson {}
    #[cfg(feature = "basic")]
    #[doc = include_str!("../../../docs/licences.md")]
    mod licences {}
    #[doc = include_str!("../../../docs/ctest.md")]
    mod ctest {}
    #[doc = include_str!("../../../docs/protocol.md")]
    mod protocol {}
    #[doc = include_str!("../../../docs/search.md")]
    mod search {}
    #[doc = include_str!("../../../docs/titles.md")]
    mod titles {}
    #[doc = include_str!("../../../docs/transformers.md")]
    mod transformers {}
    #[doc = include_str!("../../../docs/words.md")]
    mod words {}
}
