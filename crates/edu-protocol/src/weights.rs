//! The weights of a linear model, as a section of a model file.

use edu_text_core::model::{ModelError, ModelFile};
use edu_text_core::support::read_f32s;
#[cfg(feature = "train")]
pub(crate) use edu_text_core::support::regression::{self, Example};
use edu_text_core::support::statistics::{dot, logistic};

#[derive(Clone, Debug)]
pub(crate) struct Weights<const N: usize> {
    slopes: [f32; N],
    intercept: f32,
}

impl<const N: usize> Weights<N> {
    /// Reads a weight for each feature, and then the intercept.
    pub fn read(file: &ModelFile, section: &'static str) -> Result<Self, ModelError> {
        let stored = read_f32s(file, section)?;
        match stored.split_first_chunk() {
            Some((&slopes, &[intercept])) if stored.iter().all(|it| it.abs() < 1e6) => {
                Ok(Self { slopes, intercept })
            }
            _ => Err(ModelError::Malformed(section)),
        }
    }

    /// The logistic curve of the weighted sum.
    pub fn chance(&self, features: &[f32; N]) -> f32 {
        logistic(f64::from(dot(features, &self.slopes) + self.intercept)) as f32
    }
}

/// A weight for each feature and then the intercept, by logistic regression with an L2 penalty.
#[cfg(feature = "train")]
pub(crate) fn fit_logistic(examples: &[Example], penalty: f64) -> Option<Vec<f64>> {
    let size = examples.first()?.features.len();
    let with_intercept =
        |it: &Example| Example { features: [&it.features[..], &[1.0]].concat(), ..*it };
    regression::fit_logistic(examples.iter().map(with_intercept), |at| {
        if at < size { penalty } else { 0.01 }
    })
}

/// The bytes that [`Weights::read`] takes.
#[cfg(feature = "train")]
pub(crate) fn section(weights: impl IntoIterator<Item = f64>) -> Vec<u8> {
    edu_text_core::support::f32_bytes(weights.into_iter().map(|weight| weight as f32))
}
