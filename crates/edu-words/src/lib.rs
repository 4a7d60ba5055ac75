//! Help with hard words: what one means in its sentence, simpler words for it, and a glossary.
//!
//! ```
//! let text = "The sailors had to abandon their ship.";
//! let meaning = edu_words::define(text, 19..26)?.unwrap();
//! assert_eq!(meaning.meaning, "to leave and not come back to");
//! assert_eq!(edu_words::simpler(text, 19..26)?[0].word, "leave");
//! # Ok::<(), edu_words::Error>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `train` | `SenseTrainer` and `SubstituteTrainer` |

mod difficulty;
mod error;
mod glossary;
mod in_text;
mod linear;
mod meaning;
mod options;
mod plain;
mod senses;
mod simpler;
mod term;
mod wording;

pub use error::Error;
pub use glossary::{glossary, glossary_in, hard_words_in, technical_words_in};
pub use meaning::{Meaning, define, define_in};
pub use options::Options;
pub use senses::SenseModel;
#[cfg(feature = "train")]
pub use senses::SenseTrainer;
#[cfg(feature = "train")]
pub use simpler::SubstituteTrainer;
pub use simpler::{Substitute, SubstituteModel, simpler, simpler_in};

/// The terms and credits of all the data that this crate embeds, for a program to ship or show.
pub fn notices() -> std::collections::BTreeSet<&'static str> {
    let mut notices = edu_lm::notices();
    notices.extend(edu_dictionary::notices());
    notices.insert(edu_words_english::NOTICE);
    notices
}
