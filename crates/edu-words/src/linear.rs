//! A choice among candidates by a weighted sum of their features: conditional logistic regression.

use edu_text_core::model::{ModelError, ModelFile};
use edu_text_core::support::read_f32s;
#[cfg(feature = "train")]
use edu_text_core::support::regression::{Choice, fit_choices};
use edu_text_core::support::statistics::dot;

/// Weights for the fast models alone, and for them with the encoder.
#[derive(Clone, Debug)]
pub(crate) struct Tiers<const N: usize> {
    pub quick: [f32; N],
    pub full: [f32; N],
}

impl<const N: usize> Tiers<N> {
    pub const SECTION: &'static str = "weights";

    pub fn read(file: &ModelFile) -> Result<Self, ModelError> {
        match read_f32s(file, Self::SECTION)?.as_chunks() {
            (&[quick, full], []) => Ok(Self { quick, full }),
            _ => Err(ModelError::Malformed(Self::SECTION)),
        }
    }

    /// Fits both tiers. The features before the place `quick` need no encoder.
    #[cfg(feature = "train")]
    pub fn fit(mut choices: Vec<Choice<N>>, quick: usize) -> Result<Self, crate::Error> {
        let fit = |choices: &[_]| fit_choices(choices, 1.0).ok_or(crate::Error::TooLittleData);
        let full = fit(&choices)?;
        choices.iter_mut().flatten().for_each(|(row, _)| row[quick..].fill(0.0));
        Ok(Self { quick: fit(&choices)?, full })
    }

    #[cfg(feature = "train")]
    pub fn to_bytes(&self) -> Vec<u8> {
        edu_text_core::support::f32_bytes(self.quick.into_iter().chain(self.full))
    }

    pub fn score(&self, has_encoder: bool, features: &[f32; N]) -> f32 {
        dot(if has_encoder { &self.full } else { &self.quick }, features)
    }
}
