//! Who reads which text, with which titles, for which task.

use edu_text_core::OutOfRange;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::{Task, Titles};
use crate::error::Error;

/// Three kinds of titles for three tasks.
const BLOCK: usize = 9;
const MOST_TRIALS: usize = 1_000_000;

/// A counterbalanced plan. Readers come in blocks of nine who read the same texts in the same
/// order, and in a block each text is read once with each kind of titles for each task. A reader
/// sees no text twice, and meets the kinds of titles and the tasks equally often, to within one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Design {
    /// How many readers there are. A multiple of nine gives exact balance.
    pub readers: usize,
    /// How many texts there are.
    pub texts: usize,
    /// How many of them each reader reads; all by default.
    pub texts_each: usize,
    /// Fixes the order of the texts and of the readers in each block.
    pub seed: u64,
}

/// One reading. Readers, places and texts are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// Who reads.
    pub reader: usize,
    /// Its place among that reader's trials.
    pub order: usize,
    /// What is read.
    pub text: usize,
    /// What the reader is asked to do.
    pub task: Task,
    /// The titles that are shown.
    pub titles: Titles,
}

impl Design {
    /// A plan in which everyone reads every text.
    pub fn new(readers: usize, texts: usize) -> Self {
        Self { readers, texts, texts_each: texts, seed: 0 }
    }

    /// Every trial, by reader and then in order.
    ///
    /// # Errors
    ///
    /// If a number is 0, a reader has more texts than there are, or there are over a million trials.
    pub fn assign(&self) -> Result<Vec<Trial>, Error> {
        let Self { readers, texts, texts_each, seed } = *self;
        OutOfRange::unless((1..=MOST_TRIALS).contains(&texts), "texts", "from 1 to a million")?;
        OutOfRange::unless(
            (1..=texts).contains(&texts_each),
            "the number of texts for each reader",
            "from 1 to the number of texts",
        )?;
        let fits = (1..=MOST_TRIALS / texts_each).contains(&readers);
        OutOfRange::unless(fits, "readers", "at least 1, for at most a million trials")?;

        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut pool: Vec<usize> = (0..texts).collect();
        pool.shuffle(&mut random);
        let (mut pool, mut trials) = (pool.into_iter().cycle(), Vec::new());
        for first in (0..readers).step_by(BLOCK) {
            let mut read: Vec<usize> = pool.by_ref().take(texts_each).collect();
            read.shuffle(&mut random);
            // The rows of a Latin square, of which a short last block takes the first.
            let mut rows: Vec<usize> = (0..BLOCK.min(readers - first)).collect();
            rows.shuffle(&mut random);
            for (reader, row) in (first..).zip(rows) {
                trials.extend(read.iter().enumerate().map(|(order, &text)| Trial {
                    reader,
                    order,
                    text,
                    task: Task::ALL[(row + row / 3 + order + order / 3) % 3],
                    titles: Titles::ALL[(row + order) % 3],
                }));
            }
        }
        Ok(trials)
    }
}
