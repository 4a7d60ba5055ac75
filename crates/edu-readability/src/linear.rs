//! Linear scores, and how they are kept on a scale.

use crate::Scale;

/// A score for typical features, and a weight for each one's distance from its mean.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Linear {
    pub typical: f64,
    pub weights: Vec<f64>,
    pub means: Vec<f64>,
}

impl Linear {
    pub fn from_numbers(numbers: &[f64]) -> Option<Self> {
        let (&typical, rest) = numbers.split_first()?;
        let (weights, means) = rest.split_at(rest.len() / 2);
        Some(Self { typical, weights: weights.to_vec(), means: means.to_vec() })
    }

    #[cfg(all(feature = "train", any(feature = "embeddings", feature = "multilingual")))]
    pub fn bytes(&self) -> Vec<u8> {
        crate::stored::number_bytes([&[self.typical], &self.weights[..], &self.means].concat())
    }

    /// What each feature adds to the typical score.
    pub fn effects<'a>(
        &'a self,
        features: impl IntoIterator<Item = f64> + 'a,
    ) -> impl Iterator<Item = f64> + 'a {
        self.weights
            .iter()
            .zip(&self.means)
            .zip(features)
            .map(|((weight, mean), x)| weight * (x - mean))
    }

    pub fn score(&self, features: impl IntoIterator<Item = f64>) -> f64 {
        self.typical + self.effects(features).sum::<f64>()
    }
}

/// Bends a linear score onto the scale, so that very easy and very hard texts keep their order.
pub(crate) fn onto_scale(score: f64, scale: Scale) -> f64 {
    let floored = soft_floor(score, scale.lowest(), scale.step() / 4.0).min(scale.highest());
    if score > scale.highest() {
        soft_ceiling(score, scale.highest(), scale.ceiling())
    } else {
        floored
    }
}

/// Nearly `score`, if that is well above `floor`, and never below `floor`.
pub(crate) fn soft_floor(score: f64, floor: f64, softness: f64) -> f64 {
    let above = (score - floor) / softness;
    floor + softness * (above.max(0.0) + (-above.abs()).exp().ln_1p())
}

/// `score` up to `knee`, and never above `ceiling`.
#[inline]
pub(crate) fn soft_ceiling(score: f64, knee: f64, ceiling: f64) -> f64 {
    let room = ceiling - knee;
    if score > knee { knee + room * ((score - knee) / room).tanh() } else { score }
}
