//! Predicts how well each candidate would serve as its section's title.

mod features;
#[cfg(feature = "train")]
mod training;

use std::fmt;

use edu_lm::Encoder;
use edu_text_core::model::{Format, ModelError, ModelFile};
use edu_text_core::support::read_f32s;
use edu_text_core::support::statistics::dot;
use features::{CROSSED, Context};
#[cfg(feature = "train")]
pub use training::TitleRankerTrainer;

use super::adapter::Reading;
use crate::drafts::{Draft, Scored};
use crate::tagged_prose::TaggedProse;

/// The linear ranker of a [`TitleModel`](crate::TitleModel).
#[derive(Clone)]
pub struct TitleRanker {
    file: ModelFile,
    weights: Vec<f32>,
}

impl TitleRanker {
    /// The kind and version of its file.
    pub const FORMAT: Format = Format { kind: "title-ranker", version: 3 };

    /// The embedded ranker.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(TitleRanker, edu_summarize_english::TITLE_RANKER)
    }

    edu_text_core::file_methods!();

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let weights = read_f32s(&file, "weights")?;
        let is_sound = weights.len() == feature_count();
        if is_sound { Ok(Self { file, weights }) } else { Err(ModelError::Malformed("weights")) }
    }

    /// Each draft with its expected rating, but for a constant of the section. A doubtful one is a
    /// last resort.
    pub(crate) fn score(
        &self,
        prose: &TaggedProse<'_>,
        reading: &Reading,
        drafts: Vec<Draft>,
    ) -> Vec<Scored> {
        let context = Context::new(prose, reading);
        let scored = |draft: Draft| {
            let score =
                dot(&context.features(&draft), &self.weights) - f32::from(draft.is_doubtful);
            (draft, score)
        };
        drafts.into_iter().map(scored).collect()
    }
}

fn feature_count() -> usize {
    CROSSED + Encoder::english().dimensions()
}

impl fmt::Debug for TitleRanker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TitleRanker").finish_non_exhaustive()
    }
}
