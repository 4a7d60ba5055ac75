use std::fmt;
use std::sync::LazyLock;

use edu_text_core::model::{Bytes, Format, ModelError, ModelFile};

use super::features::{COUNT, Features};
use crate::linear::Tiers;

/// Weighs the evidence that one word can stand for another.
#[derive(Clone)]
pub struct SubstituteModel {
    file: ModelFile,
    weights: Tiers<COUNT>,
}

impl SubstituteModel {
    /// The kind and version of the model file.
    pub const FORMAT: Format = Format { kind: "word-substitutes", version: 1 };

    /// The embedded model.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<SubstituteModel> = LazyLock::new(|| {
            let bytes = edu_words_english::SUBSTITUTES;
            ModelFile::open_embedded(bytes, SubstituteModel::FORMAT)
                .and_then(SubstituteModel::from_file)
                .expect("the embedded substitute model is checked by a test")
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
        Ok(Self { weights: Tiers::read(&file)?, file })
    }

    pub(super) fn chance(&self, has_encoder: bool, features: &Features) -> f32 {
        1.0 / (1.0 + (-self.weights.score(has_encoder, features)).exp())
    }
}

impl fmt::Debug for SubstituteModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SubstituteModel").field("weights", &self.weights).finish_non_exhaustive()
    }
}
