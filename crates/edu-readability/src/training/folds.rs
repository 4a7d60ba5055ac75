use std::collections::{HashMap, HashSet};

use super::LabelledText;

/// Deals texts into folds for cross-validation, keeping each group together.
pub(crate) struct Folds<'t> {
    /// `None` if there are too few groups to hold any out.
    by_group: Option<HashMap<&'t str, usize>>,
    dealt: usize,
}

impl<'t> Folds<'t> {
    const MOST: usize = 10;
    const FEWEST_GROUPS: usize = 5;

    pub fn new(texts: impl Iterator<Item = &'t LabelledText>) -> Self {
        let groups: HashSet<_> = texts.map(|text| text.group.as_deref()).collect();
        Self { by_group: (groups.len() >= Self::FEWEST_GROUPS).then(HashMap::new), dealt: 0 }
    }

    pub fn next(&mut self, text: &'t LabelledText) -> usize {
        let mut deal = || {
            self.dealt += 1;
            (self.dealt - 1) % Self::MOST
        };
        match (&mut self.by_group, &text.group) {
            (Some(by_group), Some(group)) => *by_group.entry(group).or_insert_with(deal),
            _ => deal(),
        }
    }

    /// How many groups, or lone texts, have been dealt.
    pub fn sources(&self) -> usize {
        self.dealt
    }

    pub fn count(&self) -> usize {
        self.dealt.min(Self::MOST)
    }
}
