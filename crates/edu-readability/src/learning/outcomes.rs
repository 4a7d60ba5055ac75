use edu_text_core::OutOfRange;
use serde::{Deserialize, Serialize};

use crate::Error;

/// What a later test shows against the pre-test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gain {
    /// The items that were wrong before and are right now.
    pub absolute: usize,
    /// The items that were right before and are wrong now. They are not taken off the gain.
    pub lost: usize,
    /// The gain as a share of the items that were wrong before. `None` if none was.
    pub realised_potential: Option<f64>,
    /// The gain for each 1,000 words read. `None` if nothing was read.
    pub per_thousand_words: Option<f64>,
}

/// What one learner gained from reading.
///
/// ```
/// use edu_readability::learning::Outcomes;
///
/// let pre = [true, false, false, false, false];
/// let post = [true, true, true, false, false];
/// let delayed = [true, true, false, false, false];
/// let outcomes = Outcomes::of(&pre, &post, Some(&delayed), 500)?;
/// assert_eq!((outcomes.immediate.absolute, outcomes.immediate.realised_potential), (2, Some(0.5)));
/// assert_eq!((outcomes.immediate.per_thousand_words, outcomes.retained), (Some(4.0), Some(0.5)));
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcomes {
    /// The gain at the post-test.
    pub immediate: Gain,
    /// The gain at the delayed test, if there was one.
    pub delayed: Option<Gain>,
    /// The share of the items gained at the post-test that were still right at the delayed test.
    pub retained: Option<f64>,
}

fn ratio(count: usize, out_of: usize) -> Option<f64> {
    (out_of > 0).then(|| count as f64 / out_of as f64)
}

impl Outcomes {
    /// From whether each item was right in each test, in one order, and the words that were read.
    ///
    /// # Errors
    ///
    /// If the tests differ in length.
    pub fn of(
        pre: &[bool],
        post: &[bool],
        delayed: Option<&[bool]>,
        words_read: usize,
    ) -> Result<Self, Error> {
        let is_alike =
            post.len() == pre.len() && delayed.is_none_or(|test| test.len() == pre.len());
        OutOfRange::unless(is_alike, "tests", "of the same items, and so of one length")?;
        let count = |holds: &dyn Fn(usize) -> bool| (0..pre.len()).filter(|&i| holds(i)).count();
        let gain = |later: &[bool]| {
            let absolute = count(&|i| !pre[i] && later[i]);
            Gain {
                absolute,
                lost: count(&|i| pre[i] && !later[i]),
                realised_potential: ratio(absolute, count(&|i| !pre[i])),
                per_thousand_words: ratio(1000 * absolute, words_read),
            }
        };
        let immediate = gain(post);
        let kept = |delayed: &[bool]| count(&|i| !pre[i] && post[i] && delayed[i]);
        Ok(Self {
            immediate,
            delayed: delayed.map(gain),
            retained: delayed.and_then(|delayed| ratio(kept(delayed), immediate.absolute)),
        })
    }
}
