//! Predicts how like a person's title each candidate is, from what the adapter made of its words.

#[cfg(feature = "train")]
mod training;
pub(crate) mod features;

use std::fmt;

use edu_text_core::model::{Format, ModelError, ModelFile};
#[cfg(feature = "train")]
pub use training::TitleRankerTrainer;

use super::Reading;
use crate::TaggedProse;
use crate::drafts::{Draft, Form};

const FEATURES: usize = 33;
/// The words of a usual heading, a headline and a topic's name.
const HEADING_WORDS: f32 = 5.5;
const HEADLINE_WORDS: f32 = 9.5;
const TOPIC_WORDS: f32 = 3.0;

/// The linear ranker of a [`TitleModel`](crate::TitleModel).
#[derive(Clone)]
pub struct TitleRanker {
    file: ModelFile,
    weights: Vec<f32>,
}

impl TitleRanker {
    /// The kind and version of its file.
    pub const FORMAT: Format = Format { kind: "title-ranker", version: 1 };

    /// The embedded ranker.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(TitleRanker, edu_summarize_english::TITLE_RANKER)
    }

    edu_text_core::file_methods!();

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let bytes = file.section("weights")?;
        let weights: Vec<_> =
            bytes.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)).collect();
        let is_sound = weights.len() == FEATURES && weights.iter().all(|it| it.is_finite());
        if is_sound { Ok(Self { file, weights }) } else { Err(ModelError::Malformed("weights")) }
    }

    /// The draft's ROUGE-1 against a person's title, but for a constant of the section.
    pub(crate) fn score(&self, prose: &TaggedProse<'_>, reading: &Reading, draft: &Draft) -> f32 {
        features(prose, reading, draft).iter().zip(&self.weights).map(|(a, b)| a * b).sum()
    }
}

impl fmt::Debug for TitleRanker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TitleRanker").finish_non_exhaustive()
    }
}

/// The chance that is expected of a draft's words, by the length that suits the section.
fn fit(prose: &TaggedProse<'_>, reading: &Reading, draft: &Draft, chances: &[f32]) -> f32 {
    let usual = HEADING_WORDS + reading.news * (HEADLINE_WORDS - HEADING_WORDS);
    draft.expected_f1(prose, chances, usual)
}

/// The features that are not themselves an expected F1 are scaled to have a like spread.
fn features(prose: &TaggedProse<'_>, reading: &Reading, draft: &Draft) -> [f32; FEATURES] {
    let Reading { used, topic, in_stretch, news, story, .. } = reading;
    let content = || draft.content(prose);
    let (length, count) = (draft.len() as f32 / 6.0, content().count().max(1) as f32);
    let is = |form: Form| f32::from(draft.form == form);
    let has_name = f32::from(content().any(|word| prose.words()[word].is_name()));
    let is_first = f32::from(draft.sentence == prose.sentences()[0]);
    let [first, last, whole] = reading.edges(&draft.words);
    let best =
        used.iter().zip(prose.words()).filter(|(_, word)| crate::tagged_prose::is_content(word));
    let best = best.fold(0.01, |best: f32, (&chance, _)| best.max(chance));
    let expected = [
        fit(prose, reading, draft, used),
        fit(prose, reading, draft, in_stretch),
        draft.expected_f1(prose, topic, TOPIC_WORDS),
    ];
    let others = [
        content().map(|word| used[word]).sum::<f32>() / count,
        content().map(|word| used[word]).fold(1.0, f32::min),
        content().map(|word| used[word]).fold(0.0, f32::max) / best,
        first / 4.0,
        last / 4.0,
        whole.max(-12.0) / 6.0,
        length,
        length * length / 2.0,
        length * news,
        f32::from(count == 1.0),
        f32::from(draft.is_narrowed),
        f32::from(draft.added > 0),
        has_name,
        has_name * story,
        is_first,
        is_first * news,
        is_first * story,
        is(Form::Described),
        is(Form::Pair),
        is(Form::Pair) * story,
        is(Form::Placed),
        is(Form::Action),
        is(Form::Explanation),
        is(Form::Command),
        is(Form::Sentence),
        is(Form::Sentence) * reading.sentence,
        is(Form::Sentence) * news,
        is(Form::Sentence) * story,
        is(Form::Sentence) * length,
        is(Form::Noun) * length,
    ];
    std::array::from_fn(|at| expected.get(at).copied().unwrap_or_else(|| 0.1 * others[at - 3]))
}
