//! Fits a model to learners' error rates.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use edu_lm::GapModel;
use edu_text_core::model::{Card, ModelFile};
use edu_text_core::support::regression::{Example, fit_logistic};
use edu_text_core::support::serde_struct;
use edu_text_core::support::statistics::{covariance, mean};
use edu_text_core::{OutOfRange, Vocabulary, lookup_key};
use std::ops::Range;

use super::completions::Completions;
use super::features::{FEATURES, measure};
use super::predictor::{Parameters, default_context};
use super::{Predictor, Scope, neighbours, word_at};
use crate::designer::{candidates, check_placements};
use crate::rules::count_letters;
use crate::{Error, MAX_WORD_LETTERS, Placement, TextLanguage};

/// The features, and the count of neighbours.
const WEIGHTS: usize = FEATURES + 1;
/// The penalty on the square of a weight, for a feature of unit variance.
const PENALTY: f64 = 5.0;
/// How alike two answers to one gap are, beyond what the features explain. More takers add less
/// and less.
const INTRACLASS_CORRELATION: f64 = 0.15;
const FEWEST_GAPS: usize = 40;
/// Rarer words are left out of a vocabulary's list: no learner thinks of them.
const LEAST_ZIPF: f32 = 2.0;

/// How learners did on one gap.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    /// The gap.
    pub placement: Placement,
    /// The share of them who got it wrong.
    pub error_rate: f64,
    /// How many they were. It counts as 10 if unknown.
    pub takers: Option<u32>,
}

serde_struct!(Observation {
    placement: Placement { range: Range { start, end }, hint },
    error_rate,
    takers
});

#[derive(Clone)]
struct Row {
    features: [f64; WEIGHTS],
    cohort: usize,
    error_rate: f64,
    weight: f64,
}

/// Fits a [`Predictor`] to tests that learners have taken.
///
/// ```
/// use edu_ctest::{Observation, TextLanguage, PredictorTrainer};
/// use edu_text_core::model::Card;
///
/// # let text = include_str!("../../tests/ctest/harbour.txt");
/// let mut trainer = PredictorTrainer::english();
/// for (difficulty, error_rate) in [(0.15, 0.3), (0.5, 0.8)] {
///     let gaps = edu_ctest::generate_at(text, difficulty)?.gaps.into_iter();
///     let seen = gaps.map(|gap| Observation { placement: gap.placement, error_rate, takers: Some(25) });
///     trainer.add(text, &seen.collect::<Vec<_>>(), "Class 7b")?;
/// }
/// let saved = trainer.train(&Card::named("Year 7"))?.file().as_bytes().to_vec();
/// # assert!(edu_ctest::Predictor::from_bytes(saved).is_ok());
/// # Ok::<(), edu_ctest::Error>(())
/// ```
#[derive(Clone)]
pub struct PredictorTrainer {
    language: TextLanguage,
    shows_length: bool,
    sections: [(&'static str, Vec<u8>); 2],
    words: Completions,
    context: Option<Arc<dyn GapModel>>,
    rows: Vec<Row>,
    cohorts: BTreeMap<String, usize>,
    test_rates: Vec<f64>,
}

impl PredictorTrainer {
    /// A trainer with the words of the embedded English vocabulary.
    pub fn english() -> Self {
        let words = Vocabulary::english().starting_with("").map(|(word, it)| (word, it.zipf()));
        Self::new(TextLanguage::English, words.filter(|&(_, zipf)| zipf >= LEAST_ZIPF))
    }

    /// A trainer with a language's words and their Zipf frequencies (log10 of uses in a billion).
    pub fn new(
        language: TextLanguage,
        words: impl IntoIterator<Item = (impl AsRef<str>, f32)>,
    ) -> Self {
        let keys: Vec<_> = (words.into_iter())
            .map(|(word, zipf)| (lookup_key(word.as_ref()).into_owned(), zipf))
            .filter(|(key, _)| {
                count_letters(key).is_some_and(|n| (2..=MAX_WORD_LETTERS).contains(&n))
            })
            .collect();
        let sections = Completions::pack(keys.iter().map(|(key, zipf)| (&**key, *zipf)));
        let words = Completions::read(&write(&sections, &[], &Card::default()));
        Self {
            language,
            shows_length: true,
            words: words.expect("the sections were just written"),
            sections,
            context: default_context(language),
            rows: Vec::new(),
            cohorts: BTreeMap::new(),
            test_rates: Vec::new(),
        }
    }

    /// Reads the context of the tests added from now on with this model. Give the same one to
    /// [`Predictor::with_context`].
    #[must_use]
    pub fn with_context(self, model: impl GapModel + 'static) -> Self {
        Self { context: Some(Arc::new(model)), ..self }
    }

    /// Says that the takers of the tests added from now on could not see how long the blanks were.
    #[must_use]
    pub fn with_hidden_lengths(self) -> Self {
        Self { shows_length: false, ..self }
    }

    /// Adds a test. Each `cohort` of takers gets an ability of its own, and the model predicts for
    /// the average of them.
    ///
    /// # Errors
    ///
    /// If an error rate is outside 0 to 1, the gaps are not whole words in order, the text is in
    /// another language, or the context model fails.
    pub fn add(&mut self, text: &str, gaps: &[Observation], cohort: &str) -> Result<(), Error> {
        gaps.iter()
            .try_for_each(|gap| OutOfRange::check("an error rate", gap.error_rate, 0.0..=1.0))?;
        let placements: Vec<_> = gaps.iter().map(|gap| gap.placement.clone()).collect();
        check_placements(text, &placements)?;
        let seems = TextLanguage::analyse_text(None, text)?.1;
        if (seems == TextLanguage::English) != (self.language == TextLanguage::English) {
            return Err(Error::OtherLanguage(self.language));
        }
        let (document, context) = (self.language.document(text)?, self.context.as_deref());
        let facts = measure(
            &document,
            &candidates(&placements, 0..text.len()),
            &self.words,
            context,
            self.shows_length,
        )?;
        let words: Vec<_> =
            placements.iter().map(|gap| word_at(&document, gap.range.start)).collect();

        let unused = self.cohorts.len();
        let cohort = *self.cohorts.entry(cohort.into()).or_insert(unused);
        for ((gap, facts), neighbours) in gaps.iter().zip(facts).zip(neighbours(&words)) {
            let (features, takers) = (facts.features(), f64::from(gap.takers.unwrap_or(10).max(1)));
            self.rows.push(Row {
                features: std::array::from_fn(|at| {
                    (*features.get(at).unwrap_or(&neighbours)).into()
                }),
                cohort,
                error_rate: gap.error_rate,
                weight: takers / (1.0 + INTRACLASS_CORRELATION * (takers - 1.0)),
            });
        }
        self.test_rates.push(mean(gaps.iter().map(|gap| gap.error_rate)));
        Ok(())
    }

    /// Fits the model.
    ///
    /// # Errors
    ///
    /// If there are under 40 gaps or over 500 cohorts, or the rates do not determine a model.
    pub fn train(&self, card: &Card) -> Result<Predictor, Error> {
        if self.rows.len() < FEWEST_GAPS {
            return Err(Error::TooLittleData("training needs the error rates of at least 40 gaps"));
        }
        OutOfRange::check("the number of cohorts", self.cohorts.len(), 1..=500)?;
        // A weight that comes out negative is noise, and would make a longer hint harder.
        let mut is_used = [true; WEIGHTS];
        let fitted = loop {
            let fitted = self
                .fit(is_used)
                .ok_or(Error::TooLittleData("the error rates do not determine a model"))?;
            match (0..WEIGHTS).find(|&at| is_used[at] && fitted[at] < 0.0) {
                Some(at) => is_used[at] = false,
                None => break fitted,
            }
        };
        let mut rates = self.test_rates.clone();
        rates.sort_by(f64::total_cmp);
        let hardest = rates[rates.len() * 19 / 20];
        let parameters = Parameters {
            scope: Scope { language: self.language, hardest, shows_length: self.shows_length },
            base: mean(
                self.rows.iter().map(|row| fitted[WEIGHTS] + fitted[WEIGHTS + 1 + row.cohort]),
            ) as f32,
            weights: std::array::from_fn(|at| fitted[at] as f32),
            neighbour: fitted[FEATURES] as f32,
        };
        let parameters = serde_json::to_vec(&parameters).expect("parameters are plain data");
        let model = Predictor::from_file(write(&self.sections, &parameters, card))
            .map_err(|_| Error::TooLittleData("the error rates do not determine a model"))?;
        Ok(Predictor { context: self.context.clone(), ..model })
    }

    /// The weights, then an intercept, then an offset for each cohort.
    fn fit(&self, is_used: [bool; WEIGHTS]) -> Option<Vec<f64>> {
        let variances: [f64; WEIGHTS] = std::array::from_fn(|at| {
            let values: Vec<_> = self.rows.iter().map(|row| row.features[at]).collect();
            covariance(&values, &values).max(0.01)
        });
        let penalty = |at: usize| match variances.get(at) {
            Some(variance) => PENALTY * variance,
            None if at == WEIGHTS => 0.01,
            None => 1.0,
        };
        let example = |row: &Row| {
            let mut features = vec![0.0; WEIGHTS + 1 + self.cohorts.len()];
            (0..WEIGHTS).filter(|&at| is_used[at]).for_each(|at| features[at] = row.features[at]);
            (features[WEIGHTS], features[WEIGHTS + 1 + row.cohort]) = (1.0, 1.0);
            Example { features, target: row.error_rate, weight: row.weight }
        };
        fit_logistic(self.rows.iter().map(example), penalty)
    }
}

fn write(words: &[(&'static str, Vec<u8>); 2], parameters: &[u8], card: &Card) -> ModelFile {
    let [spellings, zipfs] = words.each_ref().map(|(name, body)| (*name, &body[..]));
    ModelFile::write(Predictor::FORMAT, card, &[("parameters", parameters), spellings, zipfs])
}

impl fmt::Debug for PredictorTrainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PredictorTrainer").field("gaps", &self.rows.len()).finish_non_exhaustive()
    }
}
