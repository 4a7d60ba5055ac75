use edu_text_core::model::{ModelError, ModelFile};
use edu_text_core::support::as_chunks;

use crate::stored::read_numbers;

/// A function made of straight lines between knots, and level beyond them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Curve(Vec<[f64; 2]>);

impl Curve {
    /// `None` unless there is a knot and they do not fall in x.
    pub fn new(knots: Vec<[f64; 2]>) -> Option<Self> {
        (!knots.is_empty() && knots.is_sorted_by(|a, b| a[0] <= b[0])).then_some(Self(knots))
    }

    pub fn read(file: &ModelFile, name: &'static str) -> Result<Self, ModelError> {
        Self::new(as_chunks(&read_numbers(file, name)?).0.to_vec())
            .ok_or(ModelError::Malformed(name))
    }

    #[cfg(feature = "train")]
    pub fn bytes(&self) -> Vec<u8> {
        crate::stored::number_bytes(self.0.iter().flatten().copied())
    }

    #[cfg(all(feature = "train", feature = "embeddings"))]
    pub fn times(&self, factor: f64) -> Self {
        Self(self.0.iter().map(|&[x, y]| [x, factor * y]).collect())
    }

    pub fn at(&self, x: f64) -> f64 {
        let above = self.0.partition_point(|knot| knot[0] <= x);
        let [x0, y0] = self.0[above.saturating_sub(1)];
        let [x1, y1] = self.0[above.min(self.0.len() - 1)];
        if x1 > x0 { y0 + (y1 - y0) * (x - x0) / (x1 - x0) } else { y0 }
    }
}

/// The standard deviation of a model's error, which falls with a passage's length and differs
/// along the scale.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Deviation {
    /// From the logarithm of the passage's words.
    pub by_length: Curve,
    /// A factor, from the model's answer.
    pub by_level: Curve,
    /// The deviation of the training labels themselves, from the model's answer.
    pub of_labels: Option<Curve>,
}

impl Deviation {
    const SECTIONS: [&str; 2] = ["deviation-by-length", "deviation-by-level"];
    const OF_LABELS: &str = "deviation-of-labels";

    pub fn read(file: &ModelFile) -> Result<Self, ModelError> {
        let [by_length, by_level] = Self::SECTIONS.map(|name| Curve::read(file, name));
        let of_labels =
            file.section(Self::OF_LABELS).ok().map(|_| Curve::read(file, Self::OF_LABELS));
        Ok(Self { by_length: by_length?, by_level: by_level?, of_labels: of_labels.transpose()? })
    }

    #[cfg(feature = "train")]
    pub fn sections(&self) -> Vec<(&'static str, Vec<u8>)> {
        let own = Self::SECTIONS.into_iter().zip([&self.by_length, &self.by_level]);
        let of_labels = self.of_labels.iter().map(|curve| (Self::OF_LABELS, curve));
        own.chain(of_labels).map(|(name, curve)| (name, curve.bytes())).collect()
    }

    pub fn at(&self, words: usize, level: f64) -> f64 {
        let own = self.by_length.at((words.max(1) as f64).ln()) * self.by_level.at(level);
        self.of_labels.as_ref().map_or(own, |it| (own.powi(2) + it.at(level).powi(2)).sqrt())
    }
}
