use std::fmt;
use std::sync::Arc;

use edu_lm::{GapModel, NgramModel};
use edu_text_core::Document;
use edu_text_core::model::{Format, ModelError, ModelFile};
use serde::{Deserialize, Serialize};

use super::completions::Completions;
use super::features::{FEATURES, Facts, measure};
use super::{Candidate, DifficultyModel, Reason, Reasons, Scope};
use crate::{Error, TextLanguage};

/// The fitted part of a model.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Parameters {
    pub(super) scope: Scope,
    pub(super) base: f32,
    pub(super) weights: [f32; FEATURES],
    pub(super) neighbour: f32,
}

/// The built-in [`DifficultyModel`]: a logistic regression on the [`Reasons`], with a word list.
///
/// ```
/// use edu_ctest::{Designer, Placement, Predictor};
/// use edu_lm::NgramModel;
///
/// let model = Predictor::english().clone().with_context(NgramModel::english().clone());
/// let designer = Designer::using(&model);
/// let test = designer.predict("We heard the thunder.", &[Placement { range: 13..20, hint: 2 }])?;
/// assert!(test.gaps[0].reasons.is_some_and(|reasons| reasons.share.value < 0.5));
/// # Ok::<(), edu_ctest::Error>(())
/// ```
#[derive(Clone)]
pub struct Predictor {
    pub(super) file: ModelFile,
    pub(super) words: Completions,
    pub(super) parameters: Parameters,
    pub(super) context: Option<Arc<dyn GapModel>>,
}

impl Predictor {
    /// The kind and version of the model file.
    pub const FORMAT: Format = Format { kind: "ctest", version: 1 };

    /// The embedded English model.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(Predictor, edu_ctest_english::DIFFICULTY)
    }

    edu_text_core::file_methods!(|file| {
        let model = Self::from_file(file)?;
        model.words.verify().map(|()| model)
    });

    /// Reads the context with another model, such as a transformer. Without one, an English
    /// model reads it with the embedded n-grams, and any other does not read it.
    #[must_use]
    pub fn with_context(self, model: impl GapModel + 'static) -> Self {
        Self { context: Some(Arc::new(model)), ..self }
    }

    pub(crate) fn has_word(&self, key: &str) -> bool {
        self.words.contains(key)
    }

    pub(super) fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let parameters: Parameters = serde_json::from_slice(&file.section("parameters")?)
            .map_err(|_| ModelError::Malformed("parameters"))?;
        let context = default_context(parameters.scope.language);
        Ok(Self { words: Completions::read(&file)?, file, parameters, context })
    }

    fn reasons(&self, facts: &Facts) -> Reasons {
        let (Parameters { base, weights, .. }, features) = (self.parameters, facts.features());
        let [frequency, missing_letters, share, context, occurrences, spelling] =
            std::array::from_fn(|at| Reason {
                value: facts.0[at],
                effect: weights[at] * features[at],
            });
        let neighbours = Reason::default();
        Reasons {
            base,
            frequency,
            missing_letters,
            share,
            context,
            occurrences,
            spelling,
            neighbours,
        }
    }
}

pub(super) fn default_context(language: TextLanguage) -> Option<Arc<dyn GapModel>> {
    (language == TextLanguage::English).then(|| Arc::new(NgramModel::english().clone()) as _)
}

impl DifficultyModel for Predictor {
    fn scope(&self) -> Scope {
        self.parameters.scope
    }

    fn rate(
        &self,
        document: &Document<'_>,
        words: &[Candidate],
        shows_length: bool,
    ) -> Result<Vec<Reasons>, Error> {
        let facts = measure(document, words, &self.words, self.context.as_deref(), shows_length)?;
        Ok(facts.iter().map(|facts| self.reasons(facts)).collect())
    }

    fn neighbour_effect(&self) -> f32 {
        self.parameters.neighbour
    }
}

impl fmt::Debug for Predictor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Predictor").field("parameters", &self.parameters).finish_non_exhaustive()
    }
}
