//! Turns the fit of a response and a reference into a score.

use std::sync::LazyLock;

use edu_text_core::model::{Bytes, Format, ModelError, ModelFile};
use edu_text_core::support::statistics::logistic;
use zerocopy::FromBytes;
use zerocopy::little_endian::F32;

use super::pair::FEATURES;

/// A logistic regression that tells how well a response does what a reference does.
///
/// ```
/// let card = edu_protocol::AnswerModel::english().file().card()?;
/// assert!(card.sources[0].credit.contains("SemEval"));
/// # Ok::<(), edu_text_core::model::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnswerModel {
    file: ModelFile,
    /// One for each feature, and then the intercept.
    weights: [f32; FEATURES + 1],
}

impl AnswerModel {
    /// The kind and version of the model file.
    pub const FORMAT: Format = Format { kind: "answer-weights", version: 1 };

    /// The embedded model, learned from school science and electronics answers.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<AnswerModel> = LazyLock::new(|| {
            let bytes = include_bytes!("../../models/answers.model");
            ModelFile::open_embedded(bytes, AnswerModel::FORMAT)
                .and_then(AnswerModel::from_file)
                .expect("the embedded answer model is checked by a test")
        });
        &ENGLISH
    }

    /// Loads a saved model, with the checks of [`ModelFile::open`].
    pub fn from_bytes(bytes: impl Into<Bytes>) -> Result<Self, ModelError> {
        Self::from_file(ModelFile::open(bytes, Self::FORMAT)?)
    }

    /// The model file, for saving or for its card.
    pub fn file(&self) -> &ModelFile {
        &self.file
    }

    pub(super) fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let weights = <[F32; FEATURES + 1]>::read_from_bytes(&file.section("weights")?).ok();
        let weights = weights.map(|weights| weights.map(F32::get));
        let weights = weights.filter(|weights| weights.iter().all(|weight| weight.abs() < 1e6));
        Ok(Self { weights: weights.ok_or(ModelError::Malformed("weights"))?, file })
    }

    pub(super) fn score(&self, features: &[f32; FEATURES]) -> f32 {
        let sum: f32 = features.iter().zip(&self.weights).map(|(x, weight)| x * weight).sum();
        logistic(f64::from(sum + self.weights[FEATURES])) as f32
    }
}
