//! Fits levels to a researcher's codes, and measures them on responses that were held out.

mod agreement;
mod cuts;

pub use agreement::Agreement;
use edu_text_core::OutOfRange;
use edu_text_core::support::statistics::pearson;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::levels::level;
use crate::{Assessment, CutPoints, Error, Strategy};

const LEAST_RESPONSES: usize = 10;
const MOST_FOLDS: usize = 100;

/// Which responses are held out to test the cut points of the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Split {
    /// Each of 2 to 100 random parts in turn.
    Folds(usize),
    /// One random share, between 0 and 1.
    Test(f64),
    /// Each group, such as a text, in turn. More than 100 are put into that many folds.
    Groups,
}

/// How well the levels of one strategy agree with codes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CalibrationReport {
    /// On the responses that were held out.
    pub test: Agreement,
    /// The same, with levels 1 and 2 as one: presence against absence.
    pub presence: Agreement,
    /// On the responses that the cut points were fitted to. With folds, that is all of them.
    pub train: Agreement,
    /// Pearson's correlation of all scores with the codes, which needs no cut points.
    pub score_correlation: f64,
}

#[derive(Clone, Copy, Debug)]
struct Coded {
    score: f32,
    code: u8,
    group: usize,
}

/// Scores beside the codes that people gave the same responses.
///
/// ```
/// use edu_protocol::{Calibration, Split, Strategy, Text};
///
/// let text = Text::new("Owls hunt mice at night. Soft feathers muffle their wings.")?;
/// let coded = [("feathers help owls to hunt mice", 2), ("their wings have soft feathers", 0)];
/// let mut calibration = Calibration::default();
/// for (response, code) in coded.repeat(5) {
///     calibration.add(&text.assess(1, response)?, Strategy::LocalBridge, code, 0)?;
/// }
/// assert_eq!(calibration.report(Strategy::LocalBridge, Split::Folds(5), 0)?.test.percent, 100.0);
///
/// let cuts = calibration.fit(&Default::default())?;
/// assert_eq!(text.assess(1, coded[0].0)?.with_cut_points(&cuts).local_bridge.level, 2);
/// # Ok::<(), edu_protocol::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Calibration([Vec<Coded>; 4]);

impl Calibration {
    /// Adds the code, from 0 to 2, that a response was given for one strategy.
    ///
    /// # Errors
    ///
    /// If the code is over 2, or the score is outside 0 to 1.
    pub fn add(
        &mut self,
        found: &Assessment,
        strategy: Strategy,
        code: u8,
        group: usize,
    ) -> Result<(), Error> {
        let score = found[strategy].score;
        if code > 2 || !(0.0..=1.0).contains(&score) {
            return Err(OutOfRange::new("a code", "0, 1 or 2, and its score from 0 to 1").into());
        }
        self.0[strategy as usize].push(Coded { score, code, group });
        Ok(())
    }

    /// The strategies that have codes.
    pub fn strategies(&self) -> impl Iterator<Item = Strategy> {
        Strategy::ALL.into_iter().filter(|&strategy| !self.0[strategy as usize].is_empty())
    }

    /// The cut points with the highest weighted kappa. A strategy without codes, or whose codes do
    /// not rise with its scores, keeps those of `otherwise`.
    ///
    /// # Errors
    ///
    /// If no strategy has codes that vary and rise with its scores.
    pub fn fit(&self, otherwise: &CutPoints) -> Result<CutPoints, Error> {
        let mut cuts = Strategy::ALL.map(|strategy| otherwise.of(strategy));
        let mut is_fitted = false;
        for strategy in self.strategies() {
            if let Some(found) = fit(self.coded(strategy)?.iter()) {
                (cuts[strategy as usize], is_fitted) = (found, true);
            }
        }
        let flat = Error::TooLittleData("no strategy has codes that vary and rise with its scores");
        if is_fitted { CutPoints::new(cuts) } else { Err(flat) }
    }

    /// Fits and tests the cut points of one strategy.
    ///
    /// # Errors
    ///
    /// If the strategy has too few codes for the split.
    pub fn report(
        &self,
        strategy: Strategy,
        split: Split,
        seed: u64,
    ) -> Result<CalibrationReport, Error> {
        let coded = self.coded(strategy)?;
        let folds = split.folds(coded, seed)?;
        let part = |keep: &dyn Fn(Option<usize>) -> bool| -> Vec<Coded> {
            coded.iter().zip(&folds).filter(|(_, fold)| keep(**fold)).map(|(c, _)| *c).collect()
        };
        let predict = |fitted: &[Coded], tested: &[Coded]| -> Vec<(u8, u8)> {
            let cuts = fit(fitted.iter()).unwrap_or(CutPoints::default().of(strategy));
            tested.iter().map(|coded| (level(cuts, coded.score), coded.code)).collect()
        };
        let test: Vec<_> = (0..=folds.iter().flatten().copied().max().unwrap_or(0))
            .flat_map(|out| predict(&part(&|f| f != Some(out)), &part(&|f| f == Some(out))))
            .collect();
        let train = part(&|fold| fold.is_none() || !matches!(split, Split::Test(_)));
        let presence: Vec<_> =
            test.iter().map(|&(level, code)| (level.min(1), code.min(1))).collect();
        let (scores, codes): (Vec<_>, Vec<_>) =
            coded.iter().map(|coded| (f64::from(coded.score), f64::from(coded.code))).unzip();
        Ok(CalibrationReport {
            test: Agreement::between(&test),
            presence: Agreement::between(&presence),
            train: Agreement::between(&predict(&train, &train)),
            score_correlation: pearson(&scores, &codes),
        })
    }

    fn coded(&self, strategy: Strategy) -> Result<&[Coded], Error> {
        let coded = Some(&self.0[strategy as usize][..]).filter(|c| c.len() >= LEAST_RESPONSES);
        coded.ok_or(Error::TooLittleData("a strategy needs at least 10 coded responses"))
    }
}

fn fit<'c>(coded: impl Iterator<Item = &'c Coded>) -> Option<[f32; 2]> {
    cuts::best_cuts(coded.map(|coded| (coded.score, coded.code)).collect())
}

impl Split {
    /// The fold in which each response is tested, if any.
    fn folds(self, coded: &[Coded], seed: u64) -> Result<Vec<Option<usize>>, Error> {
        let mut ranks: Vec<_> = (0..coded.len()).collect();
        ranks.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        let mut groups: Vec<_> = coded.iter().map(|coded| coded.group).collect();
        groups.sort_unstable();
        groups.dedup();
        Ok(match self {
            Self::Folds(count @ 2..=MOST_FOLDS) => ranks.iter().map(|r| Some(r % count)).collect(),
            Self::Test(share) if share > 0.0 && share < 1.0 => {
                let tested =
                    ((share * coded.len() as f64).round() as usize).clamp(1, coded.len() - 1);
                ranks.iter().map(|&rank| (rank < tested).then_some(0)).collect()
            }
            Self::Groups if groups.len() > 1 => {
                let fold =
                    |coded: &Coded| Some(groups.binary_search(&coded.group).ok()? % MOST_FOLDS);
                coded.iter().map(fold).collect()
            }
            Self::Folds(_) => {
                return Err(OutOfRange::new("the number of folds", "from 2 to 100").into());
            }
            Self::Test(_) => {
                return Err(OutOfRange::new("the test share", "between 0 and 1").into());
            }
            Self::Groups => {
                return Err(Error::TooLittleData("leaving a text out needs two or more"));
            }
        })
    }
}
