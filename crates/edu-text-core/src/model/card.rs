use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Where a model came from. Every model file carries one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    /// What the model is, in a few words.
    pub name: String,
    /// The data it learned from.
    pub sources: Vec<Source>,
    /// The command that rebuilds it.
    pub command: String,
    /// Measured scores, by the name of the measure.
    pub scores: BTreeMap<String, f64>,
}

impl Card {
    /// A card that holds only a name.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// A data set that a model learned from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The data and who made it.
    pub credit: String,
    /// Its terms of use.
    pub licence: String,
}
