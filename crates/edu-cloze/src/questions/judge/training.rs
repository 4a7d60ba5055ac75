//! Trains the question judge on graded drafts.

use edu_lm::{AdapterOptions, Chance, JudgeTrainer, Watcher};
use edu_text_core::Document;
use edu_text_core::model::{Card, ModelFile};

use super::{FAULTY, OUTPUTS, QuestionJudge, USABLE, case};
use crate::Error;
use crate::questions::ask::Text;
use crate::questions::nouns::Nouns;
use crate::questions::pronouns::Pronouns;
use crate::questions::question::Question;
use crate::questions::syntax::Syntax;

/// A case has one question, so each of its labels counts as this many.
const WEIGHT: f32 = 20.0;

/// What a reader made of a question and its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestionGrade {
    /// It is sound, and worth asking.
    Usable,
    /// It is sound, but on a trifle.
    Weak,
    /// It is unclear or ungrammatical, or its answer is wrong.
    Faulty,
}

/// Trains the adapter that judges questions.
#[derive(Debug)]
pub struct QuestionJudgeTrainer(JudgeTrainer);

impl QuestionJudgeTrainer {
    /// A trainer with no questions.
    ///
    /// # Errors
    ///
    /// If the encoder cannot be adapted.
    pub fn new() -> Result<Self, Error> {
        let options = AdapterOptions {
            outputs: OUTPUTS,
            batch_size: 8,
            learning_rate: 5e-4,
            ..Default::default()
        };
        Ok(Self(JudgeTrainer::new(usize::MAX, options)?))
    }

    /// Adds those of a text's drafts that `grade` knows by their question and open answer.
    ///
    /// # Errors
    ///
    /// If the encoder fails.
    pub fn add(
        &mut self,
        document: &Document<'_>,
        grade: impl Fn(&str, &str) -> Option<QuestionGrade>,
    ) -> Result<(), Error> {
        let tagged = document.tag();
        let syntax = Syntax::new(&tagged);
        let nouns = Nouns::new(&syntax);
        let pronouns = Pronouns::new(&syntax, &nouns);
        for draft in Text::new(&syntax, &nouns, &pronouns).drafts(None) {
            let Question { question, answer, .. } = Question::new(&syntax, &draft, None);
            if let Some((grade, case)) =
                grade(&question, &answer).and_then(|it| Some((it, case(&syntax, &draft)?)))
            {
                let chance = |(output, own)| Chance {
                    rival: 0,
                    output,
                    wanted: f32::from(grade == own),
                    weight: WEIGHT,
                };
                self.0.add(
                    case,
                    &[(USABLE, QuestionGrade::Usable), (FAULTY, QuestionGrade::Faulty)].map(chance),
                )?;
            }
        }
        Ok(())
    }

    /// The model file.
    ///
    /// # Errors
    ///
    /// If no question was added.
    pub fn train(&self, card: &Card, progress: Watcher<'_>) -> Result<ModelFile, Error> {
        Ok(self.0.train(QuestionJudge::FORMAT, card, progress)?)
    }
}
