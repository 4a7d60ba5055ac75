//! Learners and gaps on one scale, by the Rasch model: the log-odds of an error are the gap's
//! difficulty less the learner's ability.

use edu_text_core::OutOfRange;
use edu_text_core::support::statistics::{covariance, logistic, mean};
use serde::{Deserialize, Serialize};

use crate::{CTest, Error, Report};

/// The standard deviation, in logits, of what a whole test's prediction misses. It is shared by
/// the test's gaps, so twenty answers to one passage say less than twenty to many.
const TEST_SPREAD: f64 = 0.4;
/// The standard deviation of what one gap's prediction misses.
const GAP_SPREAD: f64 = 1.0;
/// That of a gap which has no prediction.
const UNRATED_GAP_SPREAD: f64 = 2.0;

/// What is known of a learner's ability, in logits. At 0 they are like the people whom the model
/// learned from, and each point less multiplies the odds of an error by 2.7.
///
/// ```
/// use edu_ctest::{Ability, Designer, Marker};
///
/// # let text = include_str!("../tests/ctest/harbour.txt");
/// let test = edu_ctest::generate(text)?;
/// let half: Vec<_> = test.exercise.blanks().take(10).map(|(_, _, hidden)| hidden).collect();
/// let ability = Ability::default().after(&test, &Marker::default().mark(&test, &half)?)?;
/// assert!(ability.estimate < 0.0 && ability.standard_error < 0.7);
///
/// let next = Designer { ability: ability.estimate, ..Designer::aiming_at(0.3) }.generate(text)?;
/// assert_eq!(next.reached, Some(true));
/// # Ok::<(), edu_ctest::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ability {
    /// The likeliest value.
    pub estimate: f64,
    /// How far off that may be.
    pub standard_error: f64,
}

impl Default for Ability {
    /// A learner of whom nothing is known.
    fn default() -> Self {
        Self { estimate: 0.0, standard_error: 1.0 }
    }
}

impl Ability {
    /// What is known once a test has been marked. A perfect or empty paper gives a finite estimate.
    ///
    /// # Errors
    ///
    /// If this ability is out of range, the test has no difficulties, or the report is of another
    /// test.
    pub fn after(self, test: &CTest, report: &Report) -> Result<Self, Error> {
        self.check()?;
        let gaps = test.log_odds()?;
        let errors = errors(report, test)?.sum();
        // The answers measure ability and the test's own offset together. Ability takes its share.
        let (own, offset) = (self.standard_error.powi(2), TEST_SPREAD.powi(2));
        let (shift, variance) =
            shift(gaps.iter().map(|gap| gap - self.estimate), errors, own + offset);
        let share = own / (own + offset);
        Ok(Self {
            estimate: self.estimate - share * shift,
            standard_error: (share * offset + share * share * variance).sqrt(),
        })
    }

    /// The error rate expected of this learner on a test.
    ///
    /// # Errors
    ///
    /// If this ability is out of range, or the test has no difficulties.
    pub fn error_rate(self, test: &CTest) -> Result<f64, Error> {
        self.check()?;
        Ok(mean(test.log_odds()?.iter().map(|gap| logistic(gap - self.estimate))))
    }

    /// The place of the test on which the expected error rate is nearest to the one wanted.
    ///
    /// # Errors
    ///
    /// If `error_rate` is outside 0 to 1, there are no tests, or one has no difficulties.
    pub fn next_test(self, tests: &[CTest], error_rate: f64) -> Result<usize, Error> {
        OutOfRange::check("the error rate", error_rate, 0.0..=1.0)?;
        let misses = tests.iter().map(|test| Ok((self.error_rate(test)? - error_rate).abs()));
        let misses = misses.collect::<Result<Vec<_>, Error>>()?;
        (0..tests.len())
            .min_by(|&a, &b| misses[a].total_cmp(&misses[b]))
            .ok_or(Error::TooLittleData("there are no tests to choose among"))
    }

    fn check(self) -> Result<(), Error> {
        OutOfRange::check("the ability", self.estimate, -50.0..=50.0)?;
        Ok(OutOfRange::check("the standard error", self.standard_error, 0.0..=50.0)?)
    }
}

impl CTest {
    /// The test with its difficulties moved towards what a class did. Each learner comes with what
    /// was known of them before it. A test with no prediction gets one, on the class's own scale.
    ///
    /// Only gaps that are harder or easier than the rest of the test are sure to be found: a low
    /// score on the whole is partly put down to the learners, the more so the less was known of them.
    ///
    /// # Errors
    ///
    /// If there are no answers, an ability is out of range, or a report is of another test.
    pub fn recalibrated(&self, class: &[(Ability, &Report)]) -> Result<Self, Error> {
        if class.is_empty() {
            return Err(Error::TooLittleData("there are no answers to recalibrate from"));
        }
        let (priors, spread) = match self.difficulty {
            Some(_) => (self.log_odds()?, GAP_SPREAD),
            None => (vec![0.0; self.gaps.len()], UNRATED_GAP_SPREAD),
        };
        let (mut by_learner, mut by_gap) = (Vec::new(), vec![0.0; priors.len()]);
        for (ability, report) in class {
            ability.check()?;
            by_learner.push(errors(report, self)?.sum());
            by_gap.iter_mut().zip(errors(report, self)?).for_each(|(sum, it)| *sum += it);
        }
        let mut gaps = priors.clone();
        for _ in 0..12 {
            let ability = |((prior, _), &errors): (&(Ability, &Report), &f64)| {
                let log_odds = gaps.iter().map(|gap| gap - prior.estimate);
                prior.estimate - shift(log_odds, errors, prior.standard_error.powi(2)).0
            };
            let abilities: Vec<_> = class.iter().zip(&by_learner).map(ability).collect();
            for ((gap, prior), &errors) in gaps.iter_mut().zip(&priors).zip(&by_gap) {
                let log_odds = abilities.iter().map(|ability| prior - ability);
                *gap = prior + shift(log_odds, errors, spread * spread).0;
            }
        }

        let mut test = Self { target: None, reached: None, reachable: None, ..self.clone() };
        for ((gap, new), old) in test.gaps.iter_mut().zip(gaps).zip(priors) {
            gap.difficulty = Some(logistic(new - self.ability));
            gap.reasons.iter_mut().for_each(|reasons| reasons.base += (new - old) as f32);
        }
        test.difficulty = Some(mean(test.gaps.iter().filter_map(|gap| gap.difficulty)));
        Ok(test)
    }

    /// Each gap's log-odds of an error at ability 0.
    fn log_odds(&self) -> Result<Vec<f64>, Error> {
        OutOfRange::check("the ability", self.ability, -10.0..=10.0)?;
        let of_gap = |gap: &crate::RatedGap| {
            let rate = gap.difficulty.ok_or(Error::UnknownLanguage(self.language))?;
            OutOfRange::check("a gap's difficulty", rate, 0.0..=1.0)?;
            let rate = rate.clamp(1e-9, 1.0 - 1e-9);
            Ok((rate / (1.0 - rate)).ln() + self.ability)
        };
        self.gaps.iter().map(of_gap).collect()
    }
}

/// 1 for each gap that was got wrong, and 0 for the others.
fn errors<'r>(
    report: &'r Report,
    test: &CTest,
) -> Result<impl Iterator<Item = f64> + use<'r>, Error> {
    let words = test.exercise.gaps().iter().map(|gap| &test.exercise.text()[gap.range.clone()]);
    if report.gaps.len() != test.gaps.len() || !words.eq(report.gaps.iter().map(|gap| &gap.answer))
    {
        return Err(Error::Mismatch("the marks are not those of this test's gaps"));
    }
    Ok(report.gaps.iter().map(|gap| f64::from(!gap.accepted)))
}

/// The likeliest amount to add to some log-odds, given how many errors there were and a normal
/// prior about 0; and its variance.
fn shift(
    log_odds: impl Iterator<Item = f64> + Clone,
    errors: f64,
    prior_variance: f64,
) -> (f64, f64) {
    let rates = |shift: f64| log_odds.clone().map(move |log_odds| logistic(log_odds + shift));
    let (mut low, mut high) = (-64.0, 64.0);
    for _ in 0..32 {
        let middle = (low + high) / 2.0;
        let is_low = middle < prior_variance * (errors - rates(middle).sum::<f64>());
        *(if is_low { &mut low } else { &mut high }) = middle;
    }
    let information: f64 = rates(low).map(|rate| rate * (1.0 - rate)).sum();
    (low, prior_variance / (1.0 + prior_variance * information))
}

/// Cronbach's alpha, from each learner's score on each passage. The gaps of a passage depend on one
/// another, so passages are the items.
///
/// ```
/// let scores = [[18.0, 15.0], [12.0, 11.0], [6.0, 4.0]];
/// assert!(edu_ctest::cronbach_alpha(&scores)? > 0.9);
/// # Ok::<(), edu_ctest::Error>(())
/// ```
///
/// # Errors
///
/// If a score is missing, or the scores are too few or do not vary.
pub fn cronbach_alpha(scores: &[impl AsRef<[f64]>]) -> Result<f64, Error> {
    let passages = scores.first().map_or(0, |first| first.as_ref().len());
    if scores.iter().any(|learner| learner.as_ref().len() != passages) {
        return Err(Error::Mismatch("every learner needs a score on every passage"));
    }
    let variance = |of_learner: &dyn Fn(&[f64]) -> f64| {
        let values: Vec<_> = scores.iter().map(|learner| of_learner(learner.as_ref())).collect();
        covariance(&values, &values)
    };
    let parts: f64 = (0..passages).map(|at| variance(&|scores| scores[at])).sum();
    let whole = variance(&|scores| scores.iter().sum());
    let alpha = passages as f64 / (passages as f64 - 1.0) * (1.0 - parts / whole);
    let needs = "alpha needs two passages or more, and learners whose totals differ";
    if alpha.is_finite() && whole > 1e-12 { Ok(alpha) } else { Err(Error::TooLittleData(needs)) }
}
