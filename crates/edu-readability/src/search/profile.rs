//! Profiles, after Kim, Collins-Thompson, Bennett and Dumais (2012).

use std::collections::BTreeMap;

use edu_text_core::OutOfRange;
use edu_text_core::support::Version;
use edu_text_core::support::serde_struct;

use super::Level;
use crate::{Distribution, Error, Scale};

/// Sums are whole numbers of millionths, so that their order cannot change them.
const UNIT: f64 = 1e6;
const GRADES: usize = 13;

/// The levels and topics of one page, or of all that a site holds or a user has read.
///
/// Merging is exactly associative and commutative, and the default profile is empty.
///
/// ```
/// use edu_readability::search::{Level, Profile};
///
/// let story = Profile::from(Level::of("The pup dug a hole. He hid his bone.")?);
/// let paper = Profile::from(Level::of("Canine caching behaviour reflects ancestral scarcity.")?);
/// let site: Profile =
///     [story.with_topics([("pets", 1.0)])?, paper.with_topics([("science", 1.0)])?].iter().sum();
/// assert_eq!((site.pages(), site.topic_entropy()), (2, Some(1.0)));
/// assert!(site.distribution().is_some_and(|levels| levels.variance() > 10.0));
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    version: Version<1>,
    pages: u64,
    /// The pages' chances of each grade.
    levels: [u64; GRADES],
    /// The sum of the pages' grades, and of their squares.
    moments: [u64; 2],
    topics: BTreeMap<String, u64>,
}

serde_struct!(Profile {
    version,
    pages,
    levels,
    moments,
    #[optional]
    topics
});

fn units(share: f64) -> u64 {
    (share * UNIT).round() as u64
}

impl From<Level> for Profile {
    /// The profile of one page.
    fn from(level: Level) -> Self {
        let chances = Distribution::normal(level.grade(), level.variance().sqrt(), Scale::GRADES);
        Self {
            pages: 1,
            levels: std::array::from_fn(|i| units(chances.probabilities[i])),
            moments: [level.grade(), level.grade().powi(2)].map(units),
            ..Self::default()
        }
    }
}

impl Profile {
    /// Gives its pages this distribution over your own topics. The weights need not sum to one.
    ///
    /// # Errors
    ///
    /// If a weight is negative or not finite.
    pub fn with_topics(
        mut self,
        topics: impl IntoIterator<Item = (impl Into<String>, f64)>,
    ) -> Result<Self, Error> {
        let mut weights = BTreeMap::<String, f64>::new();
        for (topic, weight) in topics {
            OutOfRange::unless(
                (0.0..1e100).contains(&weight),
                "topics",
                "weighted by numbers from 0",
            )?;
            *weights.entry(topic.into()).or_default() += weight;
        }
        let total: f64 = weights.values().sum();
        let shares = weights.into_iter().map(|(topic, weight)| (topic, weight / total));
        self.topics = shares
            .map(|(topic, share)| (topic, units(share).saturating_mul(self.pages)))
            .filter(|&(_, sum)| sum > 0)
            .collect();
        Ok(self)
    }

    /// Takes in the pages of another profile.
    pub fn merge(&mut self, other: &Self) {
        let add = |sum: &mut u64, more: &u64| *sum = sum.saturating_add(*more);
        add(&mut self.pages, &other.pages);
        self.levels.iter_mut().zip(&other.levels).for_each(|(sum, more)| add(sum, more));
        self.moments.iter_mut().zip(&other.moments).for_each(|(sum, more)| add(sum, more));
        for (topic, more) in &other.topics {
            add(self.topics.entry(topic.clone()).or_default(), more);
        }
    }

    /// How many pages it describes.
    pub fn pages(&self) -> u64 {
        self.pages
    }

    /// The chance of each grade from 1 to 13+, with its mean, variance and entropy. `None` if there
    /// are no pages.
    pub fn distribution(&self) -> Option<Distribution> {
        let total: f64 = self.levels.iter().map(|&sum| sum as f64).sum();
        (total > 0.0).then(|| Distribution {
            lowest: Scale::GRADES.lowest(),
            step: Scale::GRADES.step(),
            probabilities: self.levels.iter().map(|&sum| sum as f64 / total).collect(),
        })
    }

    /// The variance of the pages' grades, without the doubt about each. `None` if there are no pages.
    pub fn variance_across_pages(&self) -> Option<f64> {
        let [mean, square] = self.moments.map(|sum| sum as f64 / UNIT / self.pages as f64);
        (self.pages > 0)
            .then(|| if self.pages == 1 { 0.0 } else { (square - mean * mean).max(0.0) })
    }

    /// Each topic with its share, largest first.
    pub fn topics(&self) -> Vec<(&str, f64)> {
        let total: f64 = self.topics.values().map(|&sum| sum as f64).sum();
        let present = self.topics.iter().filter(|&(_, &sum)| sum > 0);
        let mut shares: Vec<_> =
            present.map(|(topic, &sum)| (topic.as_str(), sum as f64 / total)).collect();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        shares
    }

    /// How widely it ranges over topics, in bits. `None` if no page was given any.
    pub fn topic_entropy(&self) -> Option<f64> {
        let topics = self.topics();
        (!topics.is_empty()).then(|| topics.iter().map(|(_, p)| p * p.recip().log2()).sum())
    }
}

impl<P: std::borrow::Borrow<Self>> std::iter::Sum<P> for Profile {
    fn sum<I: Iterator<Item = P>>(profiles: I) -> Self {
        let mut sum = Self::default();
        profiles.for_each(|profile| sum.merge(profile.borrow()));
        sum
    }
}
