//! Chooses among a section's candidate titles with the encoder.

mod adapter;
mod ranker;

use std::fmt;

use edu_text_core::Passage;
pub(crate) use adapter::Reading;
pub use adapter::TitleAdapter;
#[cfg(feature = "train-adapters")]
pub use adapter::TitleAdapterTrainer;
pub use ranker::TitleRanker;
#[cfg(feature = "train")]
pub use ranker::TitleRankerTrainer;

use crate::drafts::{Draft, Drafter, Register, Scored};
use crate::error::Error;
use crate::selector::{Saliency, Selector, WordSelector};
use crate::tagged_prose::TaggedProse;

/// The encoder reads this many words of a section: its opening, and then its most salient sentences.
const WORDS_READ: usize = 200;
const OPENING_SENTENCES: usize = 2;

/// What a training title is a title of.
#[cfg(feature = "train")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TitleGenre {
    /// A section of any other text.
    #[default]
    General,
    /// Part of a story.
    Story,
    /// A news report, from its first sentence on.
    News,
    /// A section whose title only names its topic, as a textbook's often does.
    Topic,
}

/// The default [`Selector`]. An adapter on the embedded encoder reads a section once, and a ranker
/// scores each whole candidate by how well its words fit a heading. It leaves summaries and key
/// phrases to the embedded [`WordSelector`].
///
/// ```
/// use edu_summarize::{Summarizer, TitleAdapter, TitleModel, TitleRanker};
///
/// let model = TitleModel::new(TitleAdapter::english().clone(), TitleRanker::english().clone());
/// let summarizer = Summarizer { selector: &model, ..Summarizer::default() };
/// let text = "Sand dunes move with the wind. Grass can hold sand dunes in place.";
/// assert!(summarizer.titles(text)?[0].title.contains("dunes"));
/// # Ok::<(), edu_summarize::Error>(())
/// ```
#[derive(Clone)]
pub struct TitleModel {
    /// `None` is the embedded pair, which is opened for the first title.
    own: Option<(TitleAdapter, TitleRanker)>,
}

impl TitleModel {
    /// The embedded model.
    pub fn english() -> &'static Self {
        static ENGLISH: TitleModel = TitleModel { own: None };
        &ENGLISH
    }

    /// An adapter, and the ranker that was trained on it.
    pub fn new(adapter: TitleAdapter, ranker: TitleRanker) -> Self {
        Self { own: Some((adapter, ranker)) }
    }
}

impl Selector for TitleModel {
    fn saliency(&self, passage: &Passage<'_>) -> Saliency {
        WordSelector::english().saliency(passage)
    }

    fn prose_saliency(&self, prose: &TaggedProse<'_>) -> Result<Saliency, Error> {
        WordSelector::english().prose_saliency(prose)
    }

    fn scored_titles(&self, prose: &TaggedProse<'_>, drafter: &Drafter<'_>) -> Option<Result<Vec<Scored>, Error>> {
        let (adapter, ranker) = match &self.own {
            Some((adapter, ranker)) => (adapter, ranker),
            None => (TitleAdapter::english(), TitleRanker::english()),
        };
        Some(read(adapter, prose, drafter).map(|(reading, drafts)| {
            let scored = |draft: Draft| {
                let score = ranker.score(prose, &reading, &draft) - f32::from(draft.is_doubtful) / 2.0 - 0.15*f32::from(draft.content(prose).count()<2);
                (draft, score)
            };
            drafts.into_iter().map(scored).collect()
        }))
    }
}

/// What the adapter makes of a section, and the candidates of the sentences that it read.
fn read(
    adapter: &TitleAdapter,
    prose: &TaggedProse<'_>,
    drafter: &Drafter<'_>,
) -> Result<(Reading, Vec<Draft>), Error> {
    let sentences = shortlist(prose);
    let reading = adapter.read(prose, &sentences)?;
    let register = match (reading.news > 0.5, reading.story > 0.5) {
        (true, _) => Register::News,
        (_, true) => Register::Story,
        _ => Register::Plain,
    };
    let drafts = drafter.drafts(prose, &sentences, Some((&reading.used, register)))?;
    Ok((reading, drafts))
}

fn shortlist(prose: &TaggedProse<'_>) -> Vec<usize> {
    if prose.words().len() <= WORDS_READ {
        return prose.sentences().into();
    }
    let (opening, mut words) = (prose.sentences().iter().take(OPENING_SENTENCES).copied(), 0);
    let ranked = WordSelector::english().of_prose(prose).by_best_words(prose);
    let rest = ranked.into_iter().filter(|&it| !opening.clone().any(|first| first == it));
    let has_room = |&sentence: &usize| {
        let before = words;
        words += prose.words_in(sentence).len();
        before == 0 || words <= WORDS_READ
    };
    let mut chosen: Vec<_> = opening.clone().chain(rest).take_while(has_room).collect();
    chosen.sort_unstable();
    chosen
}

impl fmt::Debug for TitleModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TitleModel").finish_non_exhaustive()
    }
}
