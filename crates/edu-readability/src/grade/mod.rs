//! The default model: linear heads over vocabulary and grammar, calibrated to school grades.

#[cfg(feature = "train")]
mod calibration;
mod curve;
#[cfg(feature = "train")]
mod dataset;
#[cfg(feature = "train")]
mod examples;
mod features;
#[cfg(feature = "train")]
mod fit;
mod heads;
mod tally;
#[cfg(feature = "train")]
mod trainer;

use std::sync::LazyLock;

use edu_text_core::Cefr;
use edu_text_core::model::{Bytes, Format, ModelError, ModelFile};

#[cfg(feature = "train")]
pub use calibration::Calibration;
#[cfg(feature = "train")]
pub use trainer::{Emphasis, GradeTrainer};

use crate::stored::{read_numbers, read_scale};
use crate::{Estimate, Passage, ReadabilityModel, Scale};
use curve::Curve;
use features::FEATURES;
use heads::{Heads, Linear};

/// The default [`ReadabilityModel`].
///
/// ```
/// use edu_readability::{Document, GradeModel, ReadabilityModel};
///
/// let saved = GradeModel::english().file().as_bytes().to_vec();
/// let model = GradeModel::from_bytes(saved)?;
/// let document = Document::new("We fed the ducks. Then we went home.")?;
/// assert!(model.estimate((&document).into()).grade < 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GradeModel {
    file: ModelFile,
    scale: Scale,
    heads: Heads,
    /// From the heads' score to the grade.
    link: Curve,
    /// From the logarithm of a passage's words to the standard deviation of its error.
    deviation: Curve,
    /// For passages, and for anything shorter.
    cefr: Option<[Linear; 2]>,
}

impl GradeModel {
    /// The kind and version of a grade model's file.
    pub const FORMAT: Format = Format { kind: "readability-grade", version: 1 };

    /// The embedded model.
    pub fn english() -> &'static Self {
        static BYTES: &[u8] = include_bytes!("../../models/grade.model");
        static ENGLISH: LazyLock<GradeModel> = LazyLock::new(|| {
            ModelFile::open_embedded(BYTES, GradeModel::FORMAT)
                .and_then(GradeModel::from_file)
                .expect("the embedded grade model is checked by a test")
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

    /// The levels that it answers in.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let linear = |name| {
            let head = Linear::from_numbers(&read_numbers(&file, name)?);
            head.filter(|head| head.weights.len() == FEATURES).ok_or(ModelError::Malformed(name))
        };
        let curve = |name| {
            Curve::from_numbers(&read_numbers(&file, name)?).ok_or(ModelError::Malformed(name))
        };
        Ok(Self {
            scale: read_scale(&file)?,
            heads: Heads([linear("passage")?, linear("fragment")?, linear("sentence")?]),
            link: curve("link")?,
            deviation: curve("deviation")?,
            cefr: match file.section("cefr-passage")?.is_empty() {
                true => None,
                false => Some([linear("cefr-passage")?, linear("cefr-sentence")?]),
            },
            file,
        })
    }
}

impl ReadabilityModel for GradeModel {
    fn estimate(&self, passage: Passage<'_>) -> Estimate {
        let features = features::measure(passage);
        let shares = heads::shares(passage);
        let grade = self.link.at(self.heads.score(&features, shares));
        let deviation = self.deviation.at((passage.words().len() as f64).ln());
        let cefr = self.cefr.as_ref().and_then(|[long, short]| {
            let level =
                shares[0] * long.score(&features) + (1.0 - shares[0]) * short.score(&features);
            Cefr::from_number(level.round().clamp(1.0, 6.0) as u8)
        });
        Estimate { cefr, ..Estimate::normal(grade, deviation, self.scale) }
    }
}
