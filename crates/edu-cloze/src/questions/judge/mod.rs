//! The adapter that reads a question and its answer against their evidence.

#[cfg(feature = "train-adapters")]
pub(crate) mod training;

use edu_lm::{Case, Judge};
use edu_text_core::model::{Format, ModelError, ModelFile};
use edu_text_core::support::statistics::logistic;

use super::ask::Draft;
use super::question::Question;
use super::syntax::Syntax;
use crate::Error;

/// The outputs: that a question is sound and worth asking, and that it or its answer is faulty.
const USABLE: usize = 0;
const FAULTY: usize = 1;
const OUTPUTS: usize = 2;
/// How many words before the evidence are read, from the start of a sentence.
const WORDS_BEFORE: usize = 30;

/// The chances of the two outputs.
#[derive(Clone, Copy)]
pub(super) struct Rating {
    pub usable: f32,
    pub faulty: f32,
}

pub(super) struct QuestionJudge(Judge);

impl QuestionJudge {
    const FORMAT: Format = Format { kind: "question-judge", version: 1 };

    pub(super) fn english() -> &'static Self {
        edu_text_core::embedded!(QuestionJudge, edu_cloze_english::QUESTION_JUDGE)
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        Judge::from_file(&file, OUTPUTS).map(Self)
    }

    /// `None` if the draft or its evidence is too long to read.
    pub(super) fn rate(&self, syntax: &Syntax<'_>, draft: &Draft) -> Result<Option<Rating>, Error> {
        let verdicts = self.0.read(case(syntax, draft).as_slice())?;
        Ok(verdicts.into_iter().flatten().flatten().next().map(|odds| {
            let [usable, faulty] = [USABLE, FAULTY].map(|it| logistic(odds[it].into()) as f32);
            Rating { usable, faulty }
        }))
    }
}

/// A question with its open answer, beside its evidence and a little of what comes before.
fn case(syntax: &Syntax<'_>, draft: &Draft) -> Option<Case> {
    let (document, (first, last)) = (syntax.document(), draft.evidence(syntax).into_inner());
    let sentences = document.sentences();
    let is_near = |&at: &usize| {
        sentences[at].words().start + WORDS_BEFORE >= sentences[first].words().start
            && sentences[at].kind().is_body()
    };
    let earlier = (syntax.tagged.passage().sentence_indices().start..first).rev();
    let start = earlier.take_while(is_near).last().unwrap_or(first);
    let mut case =
        Case::new(&document.text()[sentences[start].range().start..sentences[last].range().end])?;
    let Question { question, answer, .. } = Question::new(syntax, draft, None);
    case.add_reply(&format!("{question} {answer}"));
    Some(case)
}
