//! The contract of a model that says which words of a sentence matter.

use edu_text_core::grammar::{Parse, Tagged};
use serde::{Deserialize, Serialize};

/// A sentence of more tokens than this is never shortened.
pub const MAX_SENTENCE_TOKENS: usize = 256;

/// One way to shorten a sentence, before any rule of faithfulness.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// Whether each token of the sentence stays.
    pub keep: Vec<bool>,
    /// The natural logarithm of its probability.
    pub log_probability: f64,
}

/// Says which tokens of a sentence are worth keeping. The rules of faithfulness are applied to
/// its answer, so they hold for any compressor.
///
/// ```
/// use edu_summarize::{Compressor, Summarizer};
/// use edu_text_core::grammar::{Parse, Tagged, Upos};
///
/// struct NoAdverbs;
///
/// impl Compressor for NoAdverbs {
///     fn keep_probabilities(&self, tagged: &Tagged<'_>, sentence: &Parse<'_>) -> Vec<f32> {
///         sentence.tokens().map(|t| f32::from(tagged.tokens()[t].upos() != Upos::Adv)).collect()
///     }
/// }
///
/// let summarizer = Summarizer { compressor: Some(&NoAdverbs), ..Summarizer::default() };
/// let short = summarizer.compress("The cat quietly ate a fish and nearly choked.")?;
/// assert_eq!(short.compressed, "The cat ate a fish and nearly choked.");
/// # Ok::<(), edu_summarize::Error>(())
/// ```
pub trait Compressor: Send + Sync {
    /// For each of the sentence's tokens, the probability that a short form keeps it. NaN, or too
    /// few or too many numbers, gives the caller an [`Error::OutOfRange`](crate::Error::OutOfRange).
    fn keep_probabilities(&self, tagged: &Tagged<'_>, sentence: &Parse<'_>) -> Vec<f32>;

    /// The `count` likeliest short forms of at most `max_words` words, best first. Only
    /// re-ranking needs them, and by default there are none.
    fn candidates(
        &self,
        _tagged: &Tagged<'_>,
        _sentence: &Parse<'_>,
        _count: usize,
        _max_words: Option<usize>,
    ) -> Vec<Candidate> {
        Vec::new()
    }
}
