//! Turns the measures of a response into scores.

use edu_text_core::model::{Format, ModelError, ModelFile};

use super::LEAST_ELABORATION;
use super::comments::COMMENTING;
use super::measures::{BRIDGING, Measures, RESTATING};
use crate::Strategy;
use crate::assessment::Findings;
use crate::weights::Weights;

/// The weights of the default method: a logistic regression for each [`Strategy`].
///
/// ```
/// let card = edu_protocol::StrategyModel::english().file().card()?;
/// assert!(card.sources[0].credit.contains("model-labelled"));
/// # Ok::<(), edu_text_core::model::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct StrategyModel {
    file: ModelFile,
    paraphrase: Weights<RESTATING>,
    bridges: [Weights<BRIDGING>; 2],
    elaboration: Weights<COMMENTING>,
}

impl StrategyModel {
    /// The kind and version of the model file.
    pub const FORMAT: Format = Format { kind: "strategy-weights", version: 1 };

    /// The embedded weights, fitted to model-written, model-labelled responses.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(StrategyModel, edu_protocol_english::STRATEGIES)
    }

    edu_text_core::file_methods!();

    pub(crate) fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let [paraphrase, local, distal, elaboration] = Strategy::ALL.map(Strategy::name);
        Ok(Self {
            paraphrase: Weights::read(&file, paraphrase)?,
            bridges: [Weights::read(&file, local)?, Weights::read(&file, distal)?],
            elaboration: Weights::read(&file, elaboration)?,
            file,
        })
    }

    /// The best sentence of a response gives its elaboration, so adding others cannot add up.
    pub(crate) fn findings(&self, measures: Measures) -> Findings {
        let Measures { paraphrase, bridges, comments, mut evidence } = measures;
        let paraphrase = paraphrase.map_or(0.0, |it| self.paraphrase.chance(&it));
        let [local, distal] =
            [0, 1].map(|at| bridges[at].map_or(0.0, |it| self.bridges[at].chance(&it)));
        let mut elaboration = 0.0_f32;
        for comment in comments {
            let score = self.elaboration.chance(&comment.measures);
            elaboration = elaboration.max(score);
            evidence.extend(comment.evidence.into_iter().filter(|_| score >= LEAST_ELABORATION));
        }
        Findings { scores: [paraphrase, local, distal, elaboration], evidence }
    }
}
