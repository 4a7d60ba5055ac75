//! Retrieval for learning, after Syed and Collins-Thompson (2017): the texts that teach a topic's
//! words to one learner for the least effort.
//!
//! ```
//! use edu_readability::Document;
//! use edu_readability::learning::{Learner, Planner, Topic};
//!
//! let topic = Topic::from_words(["magma", "basalt"])?;
//! let mut learner = Learner::of_grade(4.0)?;
//! let texts = ["We went to the beach.", "Magma is hot rock. When magma cools, it can form basalt."];
//!
//! let mut planner = Planner::new(&topic, &learner);
//! for text in texts {
//!     planner.offer(&Document::new(text)?)?;
//! }
//! assert_eq!(planner.plan().readings[0].index, 1);
//!
//! let before = learner.knows("magma");
//! learner.read(&topic, &Document::new(texts[1])?);
//! assert!(learner.knows("magma") > before);
//! # Ok::<(), edu_readability::Error>(())
//! ```

mod choice;
mod cover;
mod exposures;
mod learner;
mod level;
mod outcomes;
mod planner;
mod topic;
mod words;

pub use learner::Learner;
pub use level::Attempt;
#[doc(hidden)]
pub use level::LOGITS_PER_GRADE;
pub use outcomes::{Gain, Outcomes};
pub use planner::{Goal, Planner, Reading, ReadingList};
pub use topic::{Term, Topic};
