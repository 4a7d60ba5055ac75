//! A second pass of the encoder, which reads the best candidates beside their section.

#[cfg(feature = "train-adapters")]
mod training;

use edu_lm::{Case, Judge};
use edu_text_core::model::{Format, ModelError, ModelFile};
#[cfg(feature = "train-adapters")]
pub use training::TitleJudgeTrainer;

use super::adapter::Reading;
use super::shortlist::shortlist;
use crate::drafts::{Form, Scored};
use crate::error::Error;
use crate::kernels::sigmoid;
use crate::tagged_prose::TaggedProse;

/// The outputs for a title: that it is printable, that it misleads or is no whole phrase, and
/// that it is on the main point. The last only helps training.
const PRINTABLE: usize = 0;
const FAULTY: usize = 1;
const OUTPUTS: usize = 3;
/// How many of the ranker's best candidates are read.
const JUDGED: usize = 12;
/// What the chances of the first two outputs add to the ranker's score.
const WEIGHTS: [f32; 2] = [2.0, -2.0];
/// How much of that is lost in a news report, as the judge has learned from few headlines.
const DOUBT_OF_NEWS: f32 = 0.8;
/// A proposal that is likelier than this to be faulty is dropped.
const MOST_FAULTY: f32 = 0.4;
/// What a candidate loses for not being read.
const UNREAD: f32 = 0.5;

/// The [adapter](edu_lm::Adapter) that makes the last choice of a [`TitleModel`](crate::TitleModel).
#[derive(Clone, Debug)]
pub struct TitleJudge {
    file: ModelFile,
    judge: Judge,
}

impl TitleJudge {
    /// The kind and version of its file.
    pub const FORMAT: Format = Format { kind: "title-judge", version: 1 };

    /// The embedded judge.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(TitleJudge, edu_summarize_english::TITLE_JUDGE)
    }

    edu_text_core::file_methods!();

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        Ok(Self { judge: Judge::from_file(&file, OUTPUTS)?, file })
    }

    /// Rescores the best candidates, and drops each proposal that it cannot vouch for.
    pub(super) fn rescore(
        &self,
        prose: &TaggedProse<'_>,
        reading: &Reading,
        scored: Vec<Scored>,
    ) -> Result<Vec<Scored>, Error> {
        let titled = best_first(prose, scored);
        let mut case = case_of(prose);
        for (title, _) in titled.iter().take(JUDGED).filter(|it| !it.1.0.is_doubtful) {
            case.iter_mut().for_each(|case| case.add_reply(title));
        }
        let mut verdicts = self.judge.read(case.as_slice())?.into_iter().flatten();
        let trust = 1.0 - DOUBT_OF_NEWS * reading.news;
        let rescored = |(_, (draft, score)): (String, Scored)| match verdicts.next().flatten() {
            Some(odds) => {
                let [printable, faulty] = [PRINTABLE, FAULTY].map(|it| sigmoid(odds[it]));
                // No model may judge a compression's grammar. Rules answer for it.
                let faulty = if draft.form == Form::Sentence { 0.0 } else { faulty };
                let score = score + trust * (WEIGHTS[0] * printable + WEIGHTS[1] * faulty);
                (!draft.is_proposal || faulty <= MOST_FAULTY).then_some((draft, score))
            }
            None => (!draft.is_proposal).then_some((draft, score - UNREAD)),
        };
        Ok(titled.into_iter().filter_map(rescored).collect())
    }
}

/// Each wording once, with its best draft. Doubtful ones come last.
fn best_first(prose: &TaggedProse<'_>, mut scored: Vec<Scored>) -> Vec<(String, Scored)> {
    scored.sort_by(|a, b| (a.0.is_doubtful.cmp(&b.0.is_doubtful)).then(b.1.total_cmp(&a.1)));
    let mut titled = Vec::<(String, Scored)>::new();
    for (draft, score) in scored {
        let title = draft.render_title(prose).text;
        match titled.iter_mut().find(|it| it.0 == title) {
            Some((_, (first, _))) => first.is_proposal &= draft.is_proposal || draft.is_doubtful,
            None => titled.push((title, (draft, score))),
        }
    }
    titled
}

/// The sentences that the adapter read.
fn case_of(prose: &TaggedProse<'_>) -> Option<Case> {
    let document = prose.tagged().document();
    let text = |sentence: usize| &document.text()[document.sentences()[sentence].range()];
    Case::new(&Vec::from_iter(shortlist(prose).into_iter().map(text)).join(" "))
}
