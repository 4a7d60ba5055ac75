//! One input of the network.

use std::ops::Range;

/// Added to a score, this leaves its key no attention.
const UNSEEN: f32 = -1e4;

/// One input, with its special tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequence {
    /// The tokens' ids: those of the text, and then those of each branch.
    pub ids: Vec<u32>,
    /// How many positions belong to the first segment.
    pub first_segment: usize,
    /// The tokens whose vectors are wanted. The last layer computes no others.
    pub wanted: Vec<usize>,
    /// Its branches, in order.
    pub branches: Vec<Branch>,
}

/// Tokens that attend to the text and to each other, and that nothing else attends to. So one pass
/// reads many alternatives, and what it makes of each does not depend on the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// Its tokens in the sequence.
    pub tokens: Range<usize>,
    /// The text's tokens that it stands in for, and does not see. Its positions start at theirs.
    pub replaces: Range<usize>,
}

impl Sequence {
    /// How many tokens come before the branches.
    pub fn text_length(&self) -> usize {
        self.branches.first().map_or(self.ids.len(), |branch| branch.tokens.start)
    }

    /// The position of each token.
    pub fn positions(&self) -> impl Iterator<Item = usize> {
        let own = |it: &Branch| it.replaces.start..it.replaces.start + it.tokens.len();
        (0..self.text_length()).chain(self.branches.iter().flat_map(own))
    }

    /// For some tokens, a row to add to their scores for all. It is empty if there is no branch.
    pub fn mask(&self, tokens: impl Iterator<Item = usize>) -> Vec<f32> {
        let mut mask = Vec::new();
        for token in tokens.take_while(|_| !self.branches.is_empty()) {
            let start = mask.len();
            mask.resize(start + self.ids.len(), UNSEEN);
            let row = &mut mask[start..];
            row[..self.text_length()].fill(0.0);
            if let Some(branch) = self.branches.iter().find(|it| it.tokens.contains(&token)) {
                row[branch.replaces.clone()].fill(UNSEEN);
                row[branch.tokens.clone()].fill(0.0);
            }
        }
        mask
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_branch_takes_the_place_of_what_it_replaces_and_is_seen_by_nothing_else() {
        let branches =
            vec![Branch { tokens: 3..5, replaces: 1..2 }, Branch { tokens: 5..6, replaces: 3..3 }];
        let sequence = Sequence { ids: vec![0; 6], first_segment: 3, wanted: vec![], branches };
        assert!(sequence.positions().eq([0, 1, 2, 1, 2, 3]));
        let sees = |token: usize| {
            let row = sequence.mask([token].into_iter());
            Vec::from_iter((0..6).filter(|&key| row[key] == 0.0))
        };
        assert_eq!(
            [sees(1), sees(4), sees(5)],
            [vec![0, 1, 2], vec![0, 2, 3, 4], vec![0, 1, 2, 5]]
        );
    }
}
