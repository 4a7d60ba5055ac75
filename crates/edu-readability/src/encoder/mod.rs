//! A grade model that also reads a vector of the whole text.

#[cfg(feature = "train")]
mod training;

use edu_lm::Embeddings;
use edu_text_core::model::{Bytes, Format, ModelError, ModelFile};

use crate::curve::Deviation;
use crate::linear::{Linear, onto_scale};
use crate::stored::read_numbers;
use crate::{Error, Estimate, GradeModel, Passage, ReadabilityModel};

/// The file keeps this sentence's vector, by which the encoder of training is known again.
const PROBE: &str = "A quiet river runs past the old stone bridge.";

/// A [`GradeModel`] whose answer is corrected by a text encoder, such as a transformer.
///
/// It is the most accurate model that can be trained here, and the slowest: every text goes
/// through the encoder. Its file does not hold the encoder, so give the same one when loading.
///
/// ```no_run
/// use edu_lm::Embeddings;
/// use edu_readability::{Document, EncoderModel, assess_with};
///
/// fn grade(text: &str, encoder: &dyn Embeddings) -> Result<f64, Box<dyn std::error::Error>> {
///     let model = EncoderModel::from_bytes(std::fs::read("levels.model")?, encoder)?;
///     Ok(assess_with(&Document::new(text)?, &model)?.grade)
/// }
/// ```
#[derive(Clone)]
pub struct EncoderModel<'e> {
    file: ModelFile,
    base: GradeModel,
    encoder: &'e dyn Embeddings,
    head: Linear,
    deviation: Deviation,
}

impl<'e> EncoderModel<'e> {
    /// The kind and version of an encoder model's file.
    pub const FORMAT: Format = Format { kind: "readability-encoder", version: 2 };

    /// Loads a saved model, with the checks of [`ModelFile::open`], and checks that `encoder` is
    /// the one that it was trained with.
    ///
    /// # Errors
    ///
    /// If the file is damaged or of another kind, or if `encoder` fails or is another one.
    pub fn from_bytes(bytes: impl Into<Bytes>, encoder: &'e dyn Embeddings) -> Result<Self, Error> {
        let file = ModelFile::open(bytes, Self::FORMAT)?;
        let (then, now) = (read_numbers(&file, "probe")?, encode(encoder, PROBE)?);
        if then.len() != now.len() || then.iter().zip(&now).any(|(a, b)| (a - b).abs() > 0.01) {
            return Err(Error::Model("it was trained with another encoder".into()));
        }
        Ok(Self::from_file(file, encoder)?)
    }

    /// The model file, for saving or for its card.
    pub fn file(&self) -> &ModelFile {
        &self.file
    }

    fn from_file(file: ModelFile, encoder: &'e dyn Embeddings) -> Result<Self, ModelError> {
        let head = Linear::from_numbers(&read_numbers(&file, "head")?);
        let (base, deviation) =
            (GradeModel::from_bytes(file.section("base")?)?, Deviation::read(&file)?);
        let inputs = 1 + base.feature_count() + encoder.dimensions();
        Ok(Self {
            head: head
                .filter(|head| head.weights.len() == inputs)
                .ok_or(ModelError::Malformed("head"))?,
            file,
            base,
            encoder,
            deviation,
        })
    }
}

impl ReadabilityModel for EncoderModel<'_> {
    fn estimate(&self, passage: Passage<'_>) -> Result<Estimate, Error> {
        let (base, scale) = (self.base.estimate(passage)?, self.base.scale());
        let grade = onto_scale(
            self.head.score(inputs(&self.base, base.grade, passage, self.encoder)?),
            scale,
        );
        let deviation = self.deviation.at(passage.prose_word_count(), grade);
        Ok(Estimate { cefr: base.cefr, ..Estimate::normal(grade, deviation, scale) })
    }
}

impl std::fmt::Debug for EncoderModel<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("EncoderModel").field("base", &self.base).finish_non_exhaustive()
    }
}

impl From<ModelError> for Error {
    fn from(error: ModelError) -> Self {
        Self::Model(error.to_string())
    }
}

/// The base model's grade, its features, and the vector of the text's prose.
fn inputs(
    base: &GradeModel,
    grade: f64,
    passage: Passage<'_>,
    encoder: &dyn Embeddings,
) -> Result<Vec<f64>, Error> {
    let prose: Vec<&str> = passage.prose().map(Passage::text).collect();
    Ok([vec![grade], base.features(passage), encode(encoder, &prose.join("\n\n"))?].concat())
}

fn encode(encoder: &dyn Embeddings, text: &str) -> Result<Vec<f64>, Error> {
    let vector = edu_lm::Checked(encoder).text_vector(text)?;
    Ok(vector.iter().copied().map(f64::from).collect())
}
