//! What a class's marks say of its learners and of its tests.

use serde::{Deserialize, Serialize};

use crate::{Ability, CTest, Error, Report, cronbach_alpha};

/// A class and its tests, on one scale.
///
/// ```
/// use edu_ctest::{Calibration, Marker};
///
/// # let text = include_str!("../tests/ctest/harbour.txt");
/// let test = edu_ctest::generate(text)?;
/// let key: Vec<_> = test.exercise.blanks().map(|(_, _, hidden)| hidden).collect();
/// let paper = |right: usize| Marker::default().mark(&test, &key[..right]).map(|it| [Some(it)]);
/// let papers = [paper(18)?, paper(9)?];
/// let class = Calibration::of(&[test], &papers)?;
/// assert!(class.abilities[0].unwrap().estimate > class.abilities[1].unwrap().estimate);
/// # Ok::<(), edu_ctest::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Calibration {
    /// Each learner's ability. It is unknown while no test that they took has a difficulty.
    pub abilities: Vec<Option<Ability>>,
    /// Each test, [recalibrated](CTest::recalibrated) by those who took it, if anyone did.
    pub tests: Vec<CTest>,
    /// [Cronbach's alpha](cronbach_alpha) among those who took every test, where it is defined.
    pub alpha: Option<f64>,
}

impl Calibration {
    /// From each learner's report on each test, or `None` where they were absent. The class is
    /// first taken to be what its first test was made for, and each test is recalibrated by what
    /// the other tests say of its takers.
    ///
    /// # Errors
    ///
    /// If a learner lacks an entry for a test, or a report does not match its test.
    pub fn of(tests: &[CTest], learners: &[impl AsRef<[Option<Report>]>]) -> Result<Self, Error> {
        let learners: Vec<_> = learners.iter().map(AsRef::as_ref).collect();
        if learners.iter().any(|reports| reports.len() != tests.len()) {
            return Err(Error::Mismatch("every learner needs a report, or none, for every test"));
        }
        let estimate = tests.first().map_or(0.0, |test| test.ability);
        let prior = Ability { estimate, ..Ability::default() };
        let ability_apart_from = |reports: &[Option<Report>], left_out: Option<usize>| {
            let mut known = None;
            for (at, (test, report)) in tests.iter().zip(reports).enumerate() {
                if let Some(report) = report
                    && Some(at) != left_out
                    && test.difficulty.is_some()
                {
                    known = Some(known.unwrap_or(prior).after(test, report)?);
                }
            }
            Ok::<_, Error>(known)
        };
        let recalibrate = |(at, test): (usize, &CTest)| {
            let mut takers = Vec::new();
            for reports in &learners {
                let known = ability_apart_from(reports, Some(at))?.unwrap_or(prior);
                takers.extend(reports[at].as_ref().map(|report| (known, report)));
            }
            if takers.is_empty() { Ok(test.clone()) } else { test.recalibrated(&takers) }
        };
        let scores = |reports: &&[Option<Report>]| {
            reports.iter().map(|report| Some(report.as_ref()?.score)).collect()
        };
        let complete: Vec<Vec<f64>> = learners.iter().filter_map(scores).collect();
        let abilities = learners.iter().map(|reports| ability_apart_from(reports, None));
        Ok(Self {
            abilities: abilities.collect::<Result<_, _>>()?,
            tests: tests.iter().enumerate().map(recalibrate).collect::<Result<_, _>>()?,
            alpha: cronbach_alpha(&complete).ok(),
        })
    }
}
