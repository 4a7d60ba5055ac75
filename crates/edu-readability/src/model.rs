use edu_text_core::Cefr;
use serde::{Deserialize, Serialize};

use crate::{Distribution, Error, Passage, Reason, Scale, Stretch};

/// An 80% interval reaches this many standard deviations to each side.
pub(crate) const INTERVAL_DEVIATIONS: f64 = 1.281_551_565_544_6;

/// Anything that can say how hard a passage is.
///
/// ```
/// use edu_readability::{Document, Error, Estimate, Passage, ReadabilityModel, Scale, assess_with};
///
/// struct ByLongestWord;
///
/// impl ReadabilityModel for ByLongestWord {
///     fn estimate(&self, passage: Passage<'_>) -> Result<Estimate, Error> {
///         let longest = passage.words().iter().map(|word| word.characters()).max();
///         Ok(Estimate::normal(longest.unwrap_or(1).into(), 2.0, Scale::GRADES))
///     }
/// }
///
/// assert_eq!(assess_with(&Document::new("I see an otter.")?, &ByLongestWord)?.grade, 5.0);
/// # Ok::<(), edu_readability::Error>(())
/// ```
pub trait ReadabilityModel: Send + Sync {
    /// Grades a passage, which may be as short as one word, or empty.
    ///
    /// # Errors
    ///
    /// If the model fails. Wrap an error of your own with [`Error::external`].
    fn estimate(&self, passage: Passage<'_>) -> Result<Estimate, Error>;

    /// What moved the passage's grade, with what raised it most first. None, by default.
    fn reasons(&self, _passage: Passage<'_>) -> Vec<Reason> {
        Vec::new()
    }

    /// The grade and reasons for a passage, and the grades of parts of it. By default each is asked for in
    /// turn; a model that can share the work between them does so here.
    ///
    /// # Errors
    ///
    /// If the model fails. Wrap an error of your own with [`Error::external`].
    fn survey(&self, whole: Passage<'_>, parts: &[Passage<'_>]) -> Result<Survey, Error> {
        survey_each(self, whole, parts)
    }

    /// The probability that `first` is harder than `second`. By default, the chance that a grade
    /// drawn from its distribution is the higher, with a tie counting half.
    ///
    /// # Errors
    ///
    /// If the model fails. Wrap an error of your own with [`Error::external`].
    fn chance_harder(&self, first: Passage<'_>, second: Passage<'_>) -> Result<f64, Error> {
        let (first, second) = (checked_estimate(self, first)?, checked_estimate(self, second)?);
        Ok(first.distribution.chance_above(&second.distribution))
    }
}

/// What [`ReadabilityModel::survey`] finds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// The grade of the whole passage.
    pub whole: Estimate,
    /// What moved the whole passage's grade, with what raised it most first.
    pub reasons: Vec<Reason>,
    /// The grade of each part, in the order that they were given.
    pub parts: Vec<Stretch>,
}

/// Asks a model, which may be a user's, and checks its answer.
pub(crate) fn checked_estimate(
    model: &(impl ReadabilityModel + ?Sized),
    passage: Passage<'_>,
) -> Result<Estimate, Error> {
    let estimate = model.estimate(passage)?;
    estimate.check().map(|()| estimate)
}

/// [`checked_estimate`], for a survey.
pub(crate) fn checked_survey(
    model: &dyn ReadabilityModel,
    whole: Passage<'_>,
    parts: &[Passage<'_>],
) -> Result<Survey, Error> {
    let survey = model.survey(whole, parts)?;
    if !survey.parts.iter().map(|it| it.range.clone()).eq(parts.iter().map(|it| it.range())) {
        return Err(Error::InvalidOutput("one grade for each part, in order"));
    }
    survey.whole.check()?;
    check_finite(survey.reasons.iter().map(|it| &it.grades))?;
    check_finite(survey.parts.iter().flat_map(|it| it.interval.iter().chain([&it.grade])))?;
    Ok(survey)
}

fn check_finite<'n>(numbers: impl IntoIterator<Item = &'n f64>) -> Result<(), Error> {
    let are_finite = numbers.into_iter().all(|number| number.is_finite());
    are_finite.then_some(()).ok_or(Error::InvalidOutput("finite numbers, not NaN or infinity"))
}

pub(crate) fn survey_each(
    model: &(impl ReadabilityModel + ?Sized),
    whole: Passage<'_>,
    parts: &[Passage<'_>],
) -> Result<Survey, Error> {
    let stretch = |&part| model.estimate(part).map(|it| Stretch::new(part, it.grade, it.interval));
    let parts = parts.iter().map(stretch).collect::<Result<_, _>>()?;
    Ok(Survey { whole: model.estimate(whole)?, reasons: model.reasons(whole), parts })
}

/// The 80% interval of a grade whose error is normal, as far as the scale goes.
pub(crate) fn interval(grade: f64, deviation: f64, scale: Scale) -> [f64; 2] {
    let reach = INTERVAL_DEVIATIONS * deviation.max(0.0);
    [(grade - reach).max(scale.lowest()), (grade + reach).min(scale.ceiling()).max(grade)]
}

/// A model's answer. A model trained on labels other than school grades answers on their scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The school grade.
    pub grade: f64,
    /// The grades between which the true one lies four times in five.
    pub interval: [f64; 2],
    /// The level for a second-language reader, if the model gives one.
    pub cefr: Option<Cefr>,
    /// The chance of each grade.
    pub distribution: Distribution,
}

impl Estimate {
    fn check(&self) -> Result<(), Error> {
        let Distribution { lowest, step, probabilities } = &self.distribution;
        if probabilities.is_empty() {
            return Err(Error::InvalidOutput("a probability for each level"));
        }
        check_finite(
            [&self.grade, lowest, step].into_iter().chain(&self.interval).chain(probabilities),
        )
    }

    /// The mean of a distribution, with the levels that cut off a tenth of it at each end.
    pub fn from_distribution(distribution: Distribution) -> Self {
        let grade = distribution.mean();
        let low = distribution.quantile(0.1).max(distribution.lowest).min(grade);
        Self {
            grade,
            interval: [low, distribution.quantile(0.9).max(grade)],
            cefr: None,
            distribution,
        }
    }

    /// A grade whose error is normal, with this standard deviation. Neither the grade nor its
    /// interval goes below the scale, and the interval stops at the scale's ceiling.
    pub fn normal(grade: f64, deviation: f64, scale: Scale) -> Self {
        // `max` would hide a NaN, which the callers of a model refuse.
        let is_nan = grade.is_nan() || deviation.is_nan();
        let grade = if is_nan { f64::NAN } else { grade.max(scale.lowest()) };
        Self {
            grade,
            interval: interval(grade, deviation, scale),
            cefr: None,
            distribution: Distribution::normal(grade, deviation, scale),
        }
    }
}
