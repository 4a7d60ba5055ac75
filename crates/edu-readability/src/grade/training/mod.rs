//! Training of the grade model.

mod calibration;
mod cefr;
mod dataset;
mod fit;
pub(crate) mod rows;
mod trainer;
mod word_features;

pub use calibration::Calibration;
pub use trainer::{Emphasis, GradeTrainer};
pub use word_features::WordFeatures;
