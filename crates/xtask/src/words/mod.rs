//! Trains and scores the choice of senses and of simpler words.

mod senses;
mod simpler;

use std::ops::Range;

use edu_lm::Gap;
use edu_words::Options;
pub use senses::{evaluate as evaluate_senses, train as train_senses};
pub use simpler::{evaluate as evaluate_simpler, train as train_substitutes};

const PACKAGE: &str = "edu-words-english";

/// The default models and the quick ones, each with its name.
fn tiers() -> [(&'static str, Options<'static>); 2] {
    [("Default", Options::default()), ("Quick", Options::quick())]
}

/// Whether a tagged range is whole words, and not the *n't* of one.
fn is_whole(text: &str, range: &Range<usize>) -> bool {
    Gap::check_all(text, &[Gap::new(range.clone())]).is_ok()
}

/// The share of some outcomes that are true.
fn share(outcomes: impl IntoIterator<Item = bool>) -> f64 {
    let (right, all) =
        outcomes.into_iter().fold((0, 0), |(right, all), it| (right + u32::from(it), all + 1));
    f64::from(right) / f64::from(all.max(1))
}
