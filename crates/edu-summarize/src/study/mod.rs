//! Experiments on whether titles help readers: [`Design`] says who reads what, and [`analyse`]
//! compares their results with those of reading with no titles.
//!
//! ```
//! use edu_summarize::study::{Design, Measure, Observation, Titles, analyse};
//!
//! let trials = Design::new(18, 6).assign()?;
//! let results = trials.iter().map(|trial| Observation {
//!     reader: trial.reader.to_string(),
//!     task: trial.task,
//!     titles: trial.titles,
//!     measure: Measure::Seconds,
//!     value: if trial.titles == Titles::Generated { 70.0 } else { 90.0 } + trial.text as f64,
//! });
//! let effects = analyse(&results.collect::<Vec<_>>())?;
//! let generated = effects.iter().find(|effect| effect.titles == Titles::Generated).unwrap();
//! assert!(generated.difference < -15.0 && generated.test.unwrap().adjusted_p < 0.01);
//! # Ok::<(), edu_summarize::Error>(())
//! ```

mod analysis;
mod design;

pub use analysis::{Effect, Observation, Test, analyse};
pub use design::{Design, Trial};
use serde::{Deserialize, Serialize};

macro_rules! named {
    ($(#[$doc:meta])* $set:ident { $($variant:ident = $name:literal: $meaning:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $set {
            $(#[doc = $meaning] $variant,)*
        }

        impl $set {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in tables and in JSON.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

named! {
    /// The titles that a text is shown with.
    Titles {
        None = "none": "The baseline.",
        Human = "human": "A person wrote them.",
        Generated = "generated": "A program wrote them.",
    }
}

named! {
    /// What a reader is asked to do.
    Task {
        Retention = "retention": "Read, and then answer questions with the text out of sight.",
        Retrieval = "retrieval": "Read the questions, and then find the answers in the text.",
        Comprehension = "comprehension": "Read, and then write a summary.",
    }
}

named! {
    /// What is measured of one reading.
    Measure {
        Accuracy = "accuracy": "The share of the questions answered rightly.",
        Seconds = "seconds": "The time taken.",
        SummaryWords = "summary_words": "The length of the reader's summary.",
        Readability = "readability": "The rating of how well that summary reads.",
        Relevance = "relevance": "The rating of how well it covers the text.",
    }
}
