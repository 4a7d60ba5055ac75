//! Trains the option judge on labelled options.

use edu_lm::{AdapterOptions, Chance, JudgeTrainer, Watcher};
use edu_text_core::Document;
use edu_text_core::model::{Card, ModelFile};

use super::{Label, LabelledGap};
use crate::Error;
use crate::distractors::judge::{ALSO_RIGHT, IMPLAUSIBLE, OUTPUTS, OptionJudge, TRIVIAL, cases};

/// A second answer is rare, and the worst fault.
const ALSO_RIGHT_WEIGHT: f32 = 1.5;

/// Trains the adapter that judges options in their gaps.
#[derive(Debug)]
pub struct OptionJudgeTrainer(JudgeTrainer);

impl OptionJudgeTrainer {
    /// A trainer with no texts.
    ///
    /// # Errors
    ///
    /// If the encoder cannot be adapted.
    pub fn new() -> Result<Self, Error> {
        let options = AdapterOptions { outputs: OUTPUTS, batch_size: 2, ..Default::default() };
        Ok(Self(JudgeTrainer::new(usize::MAX, options)?))
    }

    /// Adds a text and its labelled gaps.
    ///
    /// # Errors
    ///
    /// If the encoder fails.
    pub fn add(&mut self, document: &Document<'_>, gaps: &[LabelledGap<'_>]) -> Result<(), Error> {
        for (case, members) in
            cases(document, &Vec::from_iter(gaps.iter().map(LabelledGap::docket)))
        {
            let (mut labels, mut rivals) = (Vec::new(), 0..);
            let mut add = |faults: &[(usize, bool, f32)]| {
                let rival = rivals.next().unwrap_or_default();
                let chance = |&(output, is_so, weight)| Chance {
                    rival,
                    output,
                    wanted: f32::from(is_so),
                    weight,
                };
                labels.extend(faults.iter().map(chance));
            };
            for gap in members.into_iter().map(|at| &gaps[at]) {
                add(&[(TRIVIAL, gap.is_trivial, 1.0)]);
                for &(_, label) in &gap.options {
                    add(&[
                        (ALSO_RIGHT, label == Label::AlsoRight, ALSO_RIGHT_WEIGHT),
                        (IMPLAUSIBLE, label == Label::Implausible, 1.0),
                    ]);
                }
            }
            self.0.add(case, &labels)?;
        }
        Ok(())
    }

    /// The model file.
    ///
    /// # Errors
    ///
    /// If no gap was added.
    pub fn train(&self, card: &Card, progress: Watcher<'_>) -> Result<ModelFile, Error> {
        Ok(self.0.train(OptionJudge::FORMAT, card, progress)?)
    }
}
