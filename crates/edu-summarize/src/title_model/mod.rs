//! Chooses among a section's candidate titles with the encoder.

mod adapter;
#[cfg(feature = "train")]
mod genre;
mod judge;
mod ranker;
mod shortlist;

use std::fmt;

pub use adapter::TitleAdapter;
#[cfg(feature = "train-adapters")]
pub use adapter::TitleAdapterTrainer;
use edu_text_core::Passage;
#[cfg(feature = "train")]
pub use genre::TitleGenre;
pub use judge::TitleJudge;
#[cfg(feature = "train-adapters")]
pub use judge::TitleJudgeTrainer;
pub use ranker::TitleRanker;
#[cfg(feature = "train")]
pub use ranker::TitleRankerTrainer;

use crate::drafts::{Drafter, Scored};
use crate::error::Error;
use crate::selector::{Saliency, Selector, WordSelector};
use crate::tagged_prose::TaggedProse;

/// The judge learned from sections of 30 words and more, so far shorter ones are left to the ranker.
const FEWEST_JUDGED_WORDS: usize = 20;

/// The default [`Selector`]. An adapter on the embedded encoder reads a section, a ranker shortlists
/// its whole candidates, and a judge reads those beside the section and predicts how a reader would
/// rate each as its heading. It leaves summaries and key phrases to the embedded [`WordSelector`].
///
/// ```
/// use edu_summarize::{Summarizer, TitleAdapter, TitleJudge, TitleModel, TitleRanker};
///
/// let model = TitleModel::new(TitleAdapter::english().clone(), TitleRanker::english().clone())
///     .with_judge(TitleJudge::english().clone());
/// let summarizer = Summarizer { selector: &model, ..Summarizer::default() };
/// let text = "Sand dunes move with the wind. Grass can hold sand dunes in place.";
/// assert!(summarizer.titles(text)?[0].title.contains("dunes"));
/// # Ok::<(), edu_summarize::Error>(())
/// ```
#[derive(Clone)]
pub struct TitleModel {
    /// `None` is the embedded pair, which is opened for the first title.
    own: Option<(TitleAdapter, TitleRanker)>,
    /// The embedded pair has the embedded judge, unless this is another.
    judge: Option<TitleJudge>,
}

impl TitleModel {
    /// The embedded model.
    pub fn english() -> &'static Self {
        static ENGLISH: TitleModel = TitleModel { own: None, judge: None };
        &ENGLISH
    }

    /// An adapter, and the ranker that was trained on it. With no judge it is faster, and has
    /// fewer candidates.
    pub fn new(adapter: TitleAdapter, ranker: TitleRanker) -> Self {
        Self { own: Some((adapter, ranker)), judge: None }
    }

    /// The same, with this judge.
    #[must_use]
    pub fn with_judge(self, judge: TitleJudge) -> Self {
        Self { judge: Some(judge), ..self }
    }
}

impl Selector for TitleModel {
    fn saliency(&self, passage: &Passage<'_>) -> Saliency {
        WordSelector::english().saliency(passage)
    }

    fn prose_saliency(&self, prose: &TaggedProse<'_>) -> Result<Saliency, Error> {
        WordSelector::english().prose_saliency(prose)
    }

    fn scored_titles(
        &self,
        prose: &TaggedProse<'_>,
        drafter: &Drafter<'_>,
    ) -> Option<Result<Vec<Scored>, Error>> {
        let (adapter, ranker) = match &self.own {
            Some((adapter, ranker)) => (adapter, ranker),
            None => (TitleAdapter::english(), TitleRanker::english()),
        };
        let judge = self.judge.as_ref().or_else(|| self.own.is_none().then(TitleJudge::english));
        let judge = judge.filter(|_| prose.words().len() >= FEWEST_JUDGED_WORDS);
        let found = shortlist::candidates(adapter, prose, drafter, judge.is_some());
        Some(found.and_then(|(reading, drafts)| {
            let scored = ranker.score(prose, &reading, drafts);
            match judge {
                Some(judge) => judge.rescore(prose, &reading, scored),
                None => Ok(scored),
            }
        }))
    }
}

impl fmt::Debug for TitleModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TitleModel").finish_non_exhaustive()
    }
}
