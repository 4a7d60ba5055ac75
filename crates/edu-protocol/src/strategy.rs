//! The reading strategies.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A way of making sense of a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    /// Restating the sentence just read.
    Paraphrase,
    /// Linking it to the sentence before.
    LocalBridge,
    /// Linking it to any sentence before that.
    DistalBridge,
    /// Bringing in something relevant that the text has not said so far.
    Elaboration,
}

impl Strategy {
    /// The strategies, in the order of every array that has an item for each.
    pub const ALL: [Self; 4] =
        [Self::Paraphrase, Self::LocalBridge, Self::DistalBridge, Self::Elaboration];

    /// Its name in data, such as `local_bridge`.
    pub fn name(self) -> &'static str {
        ["paraphrase", "local_bridge", "distal_bridge", "elaboration"][self as usize]
    }

    /// Whether a reader of sentence `target` has what this strategy needs behind them.
    pub(crate) fn is_possible_at(self, target: usize) -> bool {
        target >= [0, 1, 2, 0][self as usize]
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name().replace('_', " "))
    }
}
