use std::fmt;

use edu_text_core::model::{Format, ModelError, ModelFile};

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
        edu_text_core::embedded!(SubstituteModel, edu_words_english::SUBSTITUTES)
    }

    edu_text_core::file_methods!();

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
