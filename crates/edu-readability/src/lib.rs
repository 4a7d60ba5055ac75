//! How hard an English text is: a school grade from an embedded model, and the classic formulas.
//!
//! ```
//! let easy = edu_readability::assess("The dog ran to me. I gave him a big hug. We had fun.")?;
//! let hard = edu_readability::assess(
//!     "Monetary authorities counteract inflationary expectations by constraining liquidity.",
//! )?;
//! assert!(easy.grade < 3.0 && hard.grade > 11.0);
//! assert_eq!(easy.counts.sentences, 3);
//! # Ok::<(), edu_readability::Error>(())
//! ```

mod assessment;
mod distribution;
mod error;
mod formulas;
mod grade;
#[cfg(feature = "train")]
mod labelled;
mod model;
mod passage;
mod sample;
mod stored;

pub use assessment::{Assessment, assess, assess_with};
pub use distribution::{Distribution, Scale};
pub use edu_text_core::{Cefr, Document, Unreadable};
pub use error::Error;
pub use formulas::{Counts, Formula, Formulas, Totals, UnknownFormula, formulas};
pub use grade::GradeModel;
#[cfg(feature = "train")]
pub use grade::{Calibration, Emphasis, GradeTrainer};
#[cfg(feature = "train")]
pub use labelled::{LabelledText, TextPair, TrainError};
pub use model::{Estimate, ReadabilityModel};
pub use passage::Passage;
