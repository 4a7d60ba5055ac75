//! Chooses among a compressor's candidates by how well they read.

use edu_lm::NgramModel;
use edu_text_core::grammar::{Parse, Tagged};
use edu_text_core::{Document, OutOfRange};

use crate::compressor::Compressor;
use crate::error::Error;
use crate::faithful::{Cuts, Rendered};

const CANDIDATES: usize = 10;
/// The weight of a candidate's mean log-probability for each token, beside the compressor's score.
const FLUENCY: f64 = 2.0;

/// Re-ranks the ten best compressions with an n-gram model. US patent 11,263,394 claims such a
/// step, so one can be made only with the `rerank` feature, and runs only when it is given to a
/// [`Summarizer`](crate::Summarizer).
///
/// ```
/// # #[cfg(all(feature = "compressor", feature = "rerank"))] {
/// use edu_summarize::{Reranker, Summarizer};
///
/// let summarizer = Summarizer { reranker: Some(Reranker::english()), ..Summarizer::default() };
/// let short = summarizer.compress("A storm closed the harbour on Monday, officials said.")?;
/// assert_eq!(short.compressed, "A storm closed the harbour.");
/// # }
/// # Ok::<(), edu_summarize::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reranker<'m>(&'m NgramModel);

impl<'m> Reranker<'m> {
    /// With the embedded n-grams.
    #[cfg(feature = "rerank")]
    pub fn english() -> Self {
        Self(NgramModel::english())
    }

    /// With your own n-grams.
    #[cfg(feature = "rerank")]
    pub fn new(model: &'m NgramModel) -> Self {
        Self(model)
    }

    /// The best candidate once each is made faithful; `None` if the compressor offers none.
    pub(crate) fn choose(
        &self,
        compressor: &dyn Compressor,
        (tagged, parse): (&Tagged<'_>, &Parse<'_>),
        cuts: &Cuts<'_>,
        max_words: usize,
    ) -> Result<Option<Vec<bool>>, Error> {
        let candidates = compressor.candidates(tagged, parse, CANDIDATES, Some(max_words));
        let is_sound = candidates
            .iter()
            .all(|it| it.keep.len() == cuts.tree.len() && !it.log_probability.is_nan());
        OutOfRange::unless(
            is_sound,
            "a compressor's candidate",
            "a number, and a choice for each token",
        )?;
        let scored = candidates.into_iter().filter_map(|candidate| {
            let wanted: Vec<f32> = candidate.keep.iter().map(|&kept| f32::from(kept)).collect();
            let keep = cuts.choose(&wanted, max_words);
            let text = Rendered::new(cuts.tree, &keep, &[], tagged.document().text()).text;
            let perplexity = self.0.perplexity(&Document::new(&text).ok()?)?;
            Some((candidate.log_probability - FLUENCY * perplexity.ln(), keep))
        });
        Ok(scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, keep)| keep))
    }
}
