//! Word sense disambiguation.

mod context;
#[cfg(feature = "train")]
mod embedding;
mod features;
#[cfg(feature = "train")]
mod training;

use std::fmt;

use edu_dictionary::Sense;
use edu_lm::MaskedModel;
use edu_text_core::OutOfRange;
use edu_text_core::model::{Format, ModelError, ModelFile, WordTable};
use edu_text_core::support::read_f32s;
use edu_text_core::support::statistics::softmax;
pub(crate) use features::cue_strength;
use ndarray::{Array1, Array2, ArrayView1};
#[cfg(feature = "train")]
pub use training::SenseTrainer;

use crate::Error;
use crate::linear::Tiers;
use crate::plain::Plain;
use crate::term::Term;

/// How many terms are held and weighed at a time.
pub(crate) const TERMS_AT_ONCE: usize = 256;
/// The length of a sense's vector.
const DIMENSIONS: usize = 64;
/// What one cue beside a word adds to the log-odds of its technical sense.
const CUE_WEIGHT: f32 = 2.0;
const PROJECTION: &str = "projection";

/// Chooses among a word's senses, by their counts, their definitions, and a vector for each that
/// is compared with the encoder's for the word.
#[derive(Clone)]
pub struct SenseModel {
    file: ModelFile,
    weights: Tiers<{ features::COUNT }>,
    /// From the encoder's vector, with a 1 added, to the space of the senses.
    projection: Array2<f32>,
    vectors: WordTable<DIMENSIONS>,
}

impl SenseModel {
    /// The kind and version of the model file.
    pub const FORMAT: Format = Format { kind: "word-senses", version: 1 };

    /// The embedded model, for the embedded dictionary and encoder.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(SenseModel, edu_words_english::SENSES)
    }

    edu_text_core::file_methods!();

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let numbers = read_f32s(&file, PROJECTION)?;
        let projection = Array2::from_shape_vec((DIMENSIONS, numbers.len() / DIMENSIONS), numbers)
            .or(Err(ModelError::Malformed(PROJECTION)))?;
        Ok(Self {
            weights: Tiers::read(&file)?,
            projection,
            vectors: WordTable::read(&file)?,
            file,
        })
    }

    /// For each term, the probability of each of its senses.
    pub(crate) fn weigh(
        &self,
        terms: &[&Term<'_>],
        encoder: Option<&MaskedModel>,
    ) -> Result<Vec<Vec<f32>>, Error> {
        let mut contexts = Vec::new().into_iter();
        if let Some(encoder) = encoder.map(MaskedModel::encoder) {
            let fits = encoder.dimensions() + 1 == self.projection.ncols();
            OutOfRange::unless(fits, "encoder", "the one that the sense model was trained with")?;
            let open = terms.iter().filter(|term| term.senses.len() > 1);
            let uses = Vec::from_iter(open.map(|term| (term.document(), term.range())));
            contexts = context::vectors(encoder, &uses)?.into_iter();
        }
        let weigh = |term: &&Term<'_>| {
            if term.senses.len() <= 1 {
                return Ok(vec![1.0; term.senses.len()]);
            }
            let mut rows = features::features(term, |sense| sense.count())?;
            let scores = contexts.next().and_then(|it| self.scores(it.view(), &term.senses));
            for (row, &score) in rows.iter_mut().zip(scores.iter().flatten()) {
                features::add_encoder_score(row, score);
            }
            let score = |(row, &sense): (_, &Sense<'_>)| {
                let cues = Plain::of(sense).map_or(0.0, |it| cue_strength(it, term));
                self.weights.score(scores.is_some(), row) + CUE_WEIGHT * cues
            };
            Ok(softmax(rows.iter().zip(&term.senses).map(score).collect()))
        };
        terms.iter().map(weigh).collect()
    }

    /// How well each sense suits a vector of the encoder's. `None` if the model knows none of them.
    fn scores(&self, context: ArrayView1<'_, f32>, senses: &[Sense<'_>]) -> Option<Vec<f32>> {
        let query = query(&self.projection, context);
        let score = |&sense: &Sense<'_>| {
            let vector = self.vectors.get_word(&key(sense))?;
            Some(vector.iter().zip(&query).map(|(&a, b)| f32::from(a.cast_signed()) * b).sum())
        };
        relative(senses.iter().map(score).collect())
    }
}

/// A vector of the encoder's in the space of the senses.
fn query(projection: &Array2<f32>, context: ArrayView1<'_, f32>) -> Array1<f32> {
    projection.dot(&Array1::from_iter(context.iter().copied().chain([1.0])))
}

/// Scores less their mean, which a sense with no score is given.
fn relative(scores: Vec<Option<f32>>) -> Option<Vec<f32>> {
    let known = scores.iter().flatten().count();
    let mean = scores.iter().flatten().sum::<f32>() / known as f32;
    (known > 0).then(|| scores.iter().map(|score| score.map_or(0.0, |it| it - mean)).collect())
}

/// A sense's name in the table of vectors.
fn key(sense: Sense<'_>) -> String {
    format!("{} {}", sense.lemma(), sense.synset().id())
}

impl fmt::Debug for SenseModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SenseModel").field("weights", &self.weights).finish_non_exhaustive()
    }
}
