//! C-tests of any chosen difficulty: making them, predicting how hard they are, marking them and
//! following a learner's ability.
//!
//! ```
//! # let text = include_str!("../tests/ctest/harbour.txt");
//! let test = edu_ctest::generate_at(text, 0.3)?;
//! println!("{}\n{}", test.exercise.worksheet(), test.exercise.key());
//! assert!(test.difficulty.is_some_and(|error_rate| (error_rate - 0.3).abs() < 0.01));
//! # Ok::<(), edu_ctest::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Make a test | [`generate`], [`generate_at`], or a [`Designer`] with a [`Strategy`] |
//! | Rate your own gaps | [`Designer::predict`], with a [`DifficultyModel`] |
//! | Find passages in a book | [`Designer::battery`] |
//! | Mark answers | [`Marker`] |
//! | Follow learners | [`Ability`] for one, and [`Calibration`] for a class |

mod book;
mod class;
mod designer;
mod error;
mod language;
mod learner;
mod marking;
mod model;
mod rules;
mod strategy;
mod test;

pub use class::Calibration;
pub use designer::{Designer, generate, generate_at};
pub use edu_text_core::{Feedback, Report, Verdict};
pub use error::{Error, MAX_GAPS, MAX_WORD_LETTERS};
pub use language::TextLanguage;
pub use learner::{Ability, cronbach_alpha};
pub use marking::Marker;
pub use model::{Candidate, DifficultyModel, Predictor, Reason, Reasons, Scope};
#[cfg(feature = "train")]
pub use model::{Observation, PredictorTrainer};
pub use rules::Rules;
pub use strategy::{Choice, Joint, Menu, Selection, Size, Strategy};
pub use test::{CTest, Caution, Placement, RatedGap};

/// The terms and credits of all the data that this crate embeds, for a program to ship or show.
pub fn notices() -> std::collections::BTreeSet<&'static str> {
    let mut notices = edu_lm::notices();
    notices.insert(edu_ctest_english::NOTICE);
    notices
}
