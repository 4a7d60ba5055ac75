//! Sums up many responses.

use std::collections::BTreeMap;
use std::ops::Index;

use edu_text_core::support::Version;
use serde::{Deserialize, Serialize};

use crate::{Assessment, Flag, Strategy};

/// With fewer chances than this, a strategy is not called under-used.
const LEAST_CHANCES: u64 = 3;

/// How often one strategy was used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// How many responses had level 0, 1 and 2, of those in which the strategy was possible.
    pub levels: [u32; 3],
}

impl Usage {
    /// The responses in which the strategy was possible.
    pub fn chances(&self) -> u64 {
        self.levels.into_iter().map(u64::from).sum()
    }

    /// The mean level, from 0 to 2, if there was any chance.
    pub fn mean_level(&self) -> Option<f64> {
        let total = f64::from(self.levels[1]) + 2.0 * f64::from(self.levels[2]);
        (self.chances() > 0).then(|| total / self.chances() as f64)
    }
}

/// The habits of a reader, or of a class. It may be saved with serde and added to later.
///
/// ```
/// use edu_protocol::{Profile, Strategy, Text};
///
/// let text = Text::new("Owls hunt mice at night. Soft feathers muffle their wings.")?;
/// let mut profile = Profile::default();
/// for _ in 0..3 {
///     profile.add(&text.assess(1, "their wings are muffled by feathers that are soft")?);
/// }
/// assert_eq!(profile[Strategy::Paraphrase].mean_level(), Some(2.0));
/// assert_eq!(profile.under_used(), [Strategy::LocalBridge, Strategy::Elaboration]);
/// # Ok::<(), edu_protocol::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    version: Version<1>,
    paraphrase: Usage,
    local_bridge: Usage,
    distal_bridge: Usage,
    elaboration: Usage,
    flags: BTreeMap<Flag, u32>,
}

impl Profile {
    /// The mean level below which a strategy is under-used. It is a convention, and no norm.
    pub const UNDER_USED: f64 = 0.5;

    /// Counts a response. One that was copied shows no strategy.
    pub fn add(&mut self, found: &Assessment) {
        let Self { paraphrase, local_bridge, distal_bridge, elaboration, flags, .. } = self;
        let usages = [paraphrase, local_bridge, distal_bridge, elaboration];
        let count = |count: &mut u32| *count = count.saturating_add(1);
        for (strategy, usage) in Strategy::ALL.into_iter().zip(usages) {
            let level = if found.flag == Some(Flag::Copied) { 0 } else { found[strategy].level };
            if strategy.is_possible_at(found.target) {
                count(&mut usage.levels[usize::from(level.min(2))]);
            }
        }
        if let Some(flag) = found.flag {
            count(flags.entry(flag).or_default());
        }
    }

    /// How many responses were counted.
    pub fn responses(&self) -> u64 {
        self.paraphrase.chances()
    }

    /// How many responses had each flag.
    pub fn flags(&self) -> &BTreeMap<Flag, u32> {
        &self.flags
    }

    /// The strategies with a mean level below [`Self::UNDER_USED`], in three chances or more.
    pub fn under_used(&self) -> Vec<Strategy> {
        self.below(Self::UNDER_USED)
    }

    /// [`Self::under_used`], by a standard of your own.
    pub fn below(&self, mean_level: f64) -> Vec<Strategy> {
        let is_low = |usage: Usage| {
            usage.chances() >= LEAST_CHANCES && usage.mean_level().is_some_and(|m| m < mean_level)
        };
        Strategy::ALL.into_iter().filter(|&strategy| is_low(self[strategy])).collect()
    }
}

impl Default for Profile {
    fn default() -> Self {
        let [paraphrase, local_bridge, distal_bridge, elaboration] = Default::default();
        let flags = BTreeMap::new();
        Self { version: Version, paraphrase, local_bridge, distal_bridge, elaboration, flags }
    }
}

impl Index<Strategy> for Profile {
    type Output = Usage;

    fn index(&self, strategy: Strategy) -> &Usage {
        match strategy {
            Strategy::Paraphrase => &self.paraphrase,
            Strategy::LocalBridge => &self.local_bridge,
            Strategy::DistalBridge => &self.distal_bridge,
            Strategy::Elaboration => &self.elaboration,
        }
    }
}
