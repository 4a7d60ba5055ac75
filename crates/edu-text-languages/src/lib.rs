//! German, Spanish, French, Italian, Portuguese and Dutch, each a [`Language`](edu_text_core::Language)
//! behind a feature of its name.
//!
//! ```
//! # #[cfg(feature = "german")] {
//! use edu_text_core::Document;
//! use edu_text_languages::LanguagePack;
//!
//! let text = "Am 3. Oktober ist z. B. keine Schule. Wir schlafen aus.";
//! let document = Document::with_language(text, LanguagePack::german())?;
//! assert_eq!(document.sentences().len(), 2);
//! # }
//! # Ok::<(), edu_text_core::TooLong>(())
//! ```

mod built_in;
#[cfg(feature = "detect")]
mod detect;
mod formula;
mod names;
mod numbers;
mod pack;
pub mod rules;
mod sentences;
mod words;

pub use built_in::{UnknownLanguage, notices};
#[cfg(feature = "detect")]
pub use detect::{Detected, detect};
pub use formula::{Formula, Measure};
pub use pack::LanguagePack;
