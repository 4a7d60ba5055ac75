//! Asks a compressor, and a re-ranker if there is one, what a sentence's tokens are worth.

use edu_text_core::OutOfRange;
use edu_text_core::grammar::{Parse, Tagged};

use crate::compressor::{Compressor, MAX_SENTENCE_TOKENS};
use crate::error::Error;
use crate::faithful::Cuts;
use crate::rerank::Reranker;

#[derive(Clone, Copy)]
pub(crate) struct Shortener<'m> {
    pub compressor: &'m dyn Compressor,
    pub reranker: Option<Reranker<'m>>,
}

impl<'m> Shortener<'m> {
    /// With no compressor given, it has the embedded one, if that is built.
    pub fn new(
        compressor: Option<&'m dyn Compressor>,
        reranker: Option<Reranker<'m>>,
    ) -> Option<Self> {
        #[cfg(feature = "compressor")]
        let compressor = compressor.or_else(|| Some(crate::crf::CrfCompressor::english()));
        compressor.map(|compressor| Self { compressor, reranker })
    }

    /// For each token, the probability that it is kept.
    pub fn worth(
        &self,
        tagged: &Tagged<'_>,
        parse: &Parse<'_>,
        cuts: &Cuts<'_>,
        max_words: usize,
    ) -> Result<Vec<f32>, Error> {
        if let Some(reranker) = self.reranker
            && let Some(keep) =
                reranker.choose(self.compressor, (tagged, parse), cuts, max_words)?
        {
            return Ok(keep.into_iter().map(f32::from).collect());
        }
        let worth = self.compressor.keep_probabilities(tagged, parse);
        let is_sound = worth.len() == cuts.tree.len() && worth.iter().all(|it| it.is_finite());
        OutOfRange::unless(is_sound, "a compressor's answer", "one finite number for each token")?;
        Ok(worth)
    }
}

/// Whether a sentence is English, and not too long.
pub(crate) fn may_shorten(tagged: &Tagged<'_>, sentence: usize) -> bool {
    (1..=MAX_SENTENCE_TOKENS).contains(&tagged.sentence_tokens(sentence).len())
        && tagged.passage().part(sentence..sentence + 1).check_language().is_ok()
}
