//! Searches in one level of the packed tree.

use std::hint::select_unpredictable;
use std::ops::Range;

use zerocopy::little_endian::F32;

use super::branches::Branches;

/// How many searches are made in step.
pub(super) const ABREAST: usize = 64;

/// A node that has been reached, and a number of the caller's that goes with it.
#[derive(Clone, Copy, Default)]
pub(super) struct Walk {
    pub(super) node: usize,
    pub(super) tag: usize,
}

/// The n-grams of one length past 1. Each is a node, whose parent is in the level below.
#[derive(Clone, Copy, Default)]
pub(super) struct Level<'a, const WIDTH: usize> {
    pub(super) branches: Branches<'a>,
    pub(super) words: &'a [[u8; WIDTH]],
    pub(super) codes: &'a [u8],
    pub(super) codebook: &'a [F32],
}

impl<const WIDTH: usize> Level<'_, WIDTH> {
    #[inline]
    fn id(bytes: [u8; WIDTH]) -> u32 {
        u32::from_le_bytes(std::array::from_fn(|i| bytes.get(i).copied().unwrap_or(0)))
    }

    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    #[inline]
    pub(super) fn weight(&self, node: usize) -> f32 {
        self.codes.get(node).map_or(0.0, |&code| self.codebook[usize::from(code)].get())
    }

    /// The nodes in a range, each with its last word.
    #[inline]
    pub(super) fn nodes(&self, range: Range<usize>) -> impl Iterator<Item = (usize, u32)> {
        let words = self.words.get(range.clone()).unwrap_or_default();
        (range.start..).zip(words.iter().map(|&word| Self::id(word)))
    }

    pub(super) fn child(&self, parent: usize, word: u32) -> Option<usize> {
        let mut walks = [Walk { node: parent, tag: 0 }];
        self.descend(&mut walks, |_| Some(word)).first().map(|walk| walk.node)
    }

    /// Moves up to [`ABREAST`] walks from the level below to the child that `word` gives for
    /// their tag, and keeps those that have one.
    ///
    /// The binary searches advance in step and without branches. None waits for another, so the
    /// processor overlaps their reads from memory.
    #[inline]
    pub(super) fn descend<'w>(
        &self,
        walks: &'w mut [Walk],
        word: impl Fn(usize) -> Option<u32>,
    ) -> &'w mut [Walk] {
        // For each search: how many nodes are left from its walk's on, and the word to find.
        let (mut searches, mut count, mut longest) = ([(0, 0); ABREAST], 0, 0);
        // Reading the starts in a short loop of their own keeps more reads under way.
        let mut starts = [0; ABREAST];
        starts
            .iter_mut()
            .zip(&*walks)
            .for_each(|(start, walk)| *start = self.branches.start(walk.node));
        for (place, &start) in starts[..walks.len()].iter().enumerate() {
            let Walk { node, tag } = walks[place];
            let (end, word) = (self.branches.start(node + 1).min(self.len()), word(tag));
            // Ids rise within a family, so none lies further in than its own number.
            let reach = word.unwrap_or_default().saturating_add(1) as usize;
            let length = end.saturating_sub(start).min(reach);
            walks[count] = Walk { node: start, tag };
            searches[count] = (length, word.unwrap_or_default());
            count += usize::from((length > 0) & word.is_some());
            longest = longest.max(length);
        }
        while longest > 1 {
            longest -= longest / 2;
            for (Walk { node, .. }, (length, word)) in walks[..count].iter_mut().zip(&mut searches)
            {
                let middle = *node + *length / 2;
                *length -= *length / 2;
                *node = select_unpredictable(self.word(middle) <= *word, middle, *node);
            }
        }
        let mut found = 0;
        for (place, &(_, word)) in searches[..count].iter().enumerate() {
            walks[found] = walks[place];
            found += usize::from(self.word(walks[place].node) == word);
        }
        &mut walks[..found]
    }

    #[inline]
    pub(super) fn word(&self, node: usize) -> u32 {
        self.words.get(node).map_or(0, |&word| Self::id(word))
    }

    /// Calls `each` with the parent and the node of every child of `parents` that ends in `word`.
    /// Their families lie together, and one scan of them is quicker than a search of each.
    pub(super) fn for_each_child_in(
        &self,
        parents: Range<usize>,
        word: u32,
        mut each: impl FnMut(usize, usize),
    ) {
        const RUN: usize = 32;
        let nodes = self.branches.start(parents.start)..self.branches.start(parents.end);
        let wanted: [u8; WIDTH] = std::array::from_fn(|i| word.to_le_bytes()[i]);
        let mut parent = parents.start;
        for (first, run) in
            (nodes.start..).step_by(RUN).zip(self.words.get(nodes).unwrap_or_default().chunks(RUN))
        {
            if run.iter().fold(false, |is_there, id| is_there | (*id == wanted)) {
                for (node, _) in (first..).zip(run).filter(|(_, id)| **id == wanted) {
                    parent = self.branches.parent(parent..parents.end, node);
                    each(parent, node);
                }
            }
        }
    }
}
