#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! | To | Use |
//! |---|---|
//! | Grade a text | [`assess`], or [`formulas()`] and [`Formula`] alone |
//! | See where and why it is hard | [`explain`], [`along`], [`Reader`] |
//! | Find what to fix, for a writer | [`check`] |
//! | Sort its words by CEFR level | [`word_profile`] |
//! | Compare two sentences | [`chance_harder`] |
//! | Grade another language | `languages`, with a feature such as `german` |
//! | Use another model | [`assess_with`], [`UnigramModel`], [`AcquisitionModel`] |
//! | Train on your own labels | `GradeTrainer` and the other trainers, with the `train` feature |
//! | Make labels from judges' comparisons | [`Ranking`] |
//! | Fit search results to a reader | [`search`] |
//! | Choose texts that teach a topic's words | [`learning`] |
#![cfg_attr(all(doc, not(doctest), feature = "manual"), doc = edu_text_manual::guide!("readability"))]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "grade")]
mod acquisition;
#[cfg(feature = "grade")]
mod assessment;
#[cfg(feature = "grade")]
pub mod check;
#[cfg(feature = "grade")]
mod curve;
#[cfg(feature = "grade")]
mod distribution;
#[cfg(feature = "embeddings")]
mod encoder;
mod error;
#[cfg(feature = "grade")]
mod explanation;
#[cfg(feature = "grade")]
mod former_words;
mod formulas;
#[cfg(feature = "grade")]
mod grade;
#[cfg(feature = "multilingual")]
pub mod languages;
#[cfg(feature = "learning")]
pub mod learning;
#[cfg(feature = "grade")]
mod linear;
#[cfg(feature = "grade")]
mod model;
#[cfg(feature = "grade")]
mod model_language;
#[cfg(feature = "grade")]
mod profile;
#[cfg(feature = "grade")]
mod ranking;
#[cfg(feature = "grade")]
mod reader;
#[cfg(feature = "grade")]
mod role;
mod sample;
#[cfg(feature = "search")]
pub mod search;
#[cfg(feature = "grade")]
mod stored;
#[cfg(feature = "grade")]
mod stray;
#[cfg(feature = "grade")]
mod stretches;
#[cfg(feature = "train")]
mod training;
#[cfg(feature = "grade")]
mod unfamiliar;
#[cfg(feature = "grade")]
mod unigram;

#[cfg(feature = "grade")]
#[doc(no_inline)]
pub use edu_text_core::FamiliarTerms;
#[doc(no_inline)]
pub use edu_text_core::{Cefr, Document, English, Passage, Totals, Unreadable};
#[cfg(feature = "embeddings")]
pub use encoder::EncoderModel;
pub use error::Error;
pub use formulas::{Counts, Formula, Formulas, UnknownFormula};
#[cfg(feature = "train")]
#[doc(hidden)]
pub use training::HELD_OUT_ERROR;
#[cfg(feature = "train")]
pub use {
    acquisition::AcquisitionTrainer,
    grade::{Calibration, Emphasis, GradeTrainer, WordFeatures},
    training::{LabelledText, TextPair},
    unigram::UnigramTrainer,
};
#[cfg(feature = "grade")]
pub use {
    acquisition::{Acquisition, AcquisitionModel},
    assessment::{Assessment, assess, assess_in, assess_with, chance_harder},
    distribution::{Distribution, Scale},
    explanation::{Explanation, Factor, Reason, assess_and_explain, explain, explain_with},
    formulas::formulas,
    grade::GradeModel,
    model::{Estimate, ReadabilityModel, Survey},
    profile::{LevelWords, WordProfile, WordUses, word_profile, word_profile_in},
    ranking::{Judgement, RankedItem, Ranking, RatedJudge},
    reader::{Reader, WordToLearn},
    stretches::{Stretch, Unit, along, hardest_sentences},
    unigram::UnigramModel,
};

/// The terms and credits of all the data that this crate embeds, for a program to ship or show.
pub fn notices() -> std::collections::BTreeSet<&'static str> {
    let crates = [
        edu_text_core::notices(),
        #[cfg(feature = "grade")]
        [edu_readability_english::NOTICE].into(),
        #[cfg(feature = "embeddings")]
        edu_lm::notices(),
        #[cfg(feature = "multilingual")]
        edu_text_languages::notices(),
    ];
    crates.into_iter().flatten().collect()
}
