//! Tells expert sites and users from others, by logistic regression over their profiles.

use edu_text_core::model::{Format, ModelError, ModelFile};
use edu_text_core::support::statistics::dot;
use edu_text_core::support::statistics::logistic;
use serde::{Deserialize, Serialize};

use super::Profile;
use crate::stored::read_numbers;

/// How many of a profile's topics describe it.
const TOP_TOPICS: usize = 5;
/// The inputs before the topics: a constant, the level, two entropies, and whether there are topics.
const FIXED_INPUTS: usize = 5;

/// The four features that set experts apart: they read harder text, on fewer topics.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExpertiseFeatures {
    /// The expected grade.
    pub level: f64,
    /// The entropy of the distribution over grades, in bits.
    pub level_entropy: f64,
    /// The five largest topics, with their shares.
    pub top_topics: Vec<(String, f64)>,
    /// The entropy of the distribution over topics, in bits, if there are any.
    pub topic_entropy: Option<f64>,
}

impl ExpertiseFeatures {
    /// `None` if the profile has no pages.
    pub fn of(profile: &Profile) -> Option<Self> {
        let levels = profile.distribution()?;
        let top = profile.topics().into_iter().take(TOP_TOPICS);
        Some(Self {
            level: levels.mean(),
            level_entropy: levels.entropy(),
            top_topics: top.map(|(topic, share)| (topic.into(), share)).collect(),
            topic_entropy: profile.topic_entropy(),
        })
    }

    fn inputs(&self, topics: &[String]) -> Vec<f64> {
        let fixed: [f64; FIXED_INPUTS] = [
            1.0,
            self.level,
            self.level_entropy,
            self.topic_entropy.unwrap_or(0.0),
            self.topic_entropy.is_some().into(),
        ];
        let share = |wanted: &String| {
            self.top_topics.iter().find(|(topic, _)| topic == wanted).map_or(0.0, |found| found.1)
        };
        fixed.into_iter().chain(topics.iter().map(share)).collect()
    }
}

/// A classifier of sites or users as expert or not. None is embedded, as the topics are your own:
/// make one with `ExpertiseModel::train`, under the `train` feature.
#[derive(Clone, Debug)]
pub struct ExpertiseModel {
    file: ModelFile,
    topics: Vec<String>,
    weights: Vec<f64>,
}

impl ExpertiseModel {
    /// The kind and version of an expertise model's file.
    pub const FORMAT: Format = Format { kind: "readability-expertise", version: 1 };

    edu_text_core::file_methods!();

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        // Each name ends in a byte that UTF-8 never holds.
        let topics: Option<Vec<String>> = (file.section("topics")?)
            .split_inclusive(|&byte| byte == 0xff)
            .map(|name| Some(std::str::from_utf8(name.strip_suffix(&[0xff])?).ok()?.into()))
            .collect();
        let topics = topics.ok_or(ModelError::Malformed("topics"))?;
        let weights = read_numbers(&file, "weights")?;
        if weights.len() != FIXED_INPUTS + topics.len() {
            return Err(ModelError::Malformed("weights"));
        }
        Ok(Self { file, topics, weights })
    }

    /// The probability that the site or user is expert. `None` if the profile has no pages.
    pub fn chance_expert(&self, profile: &Profile) -> Option<f64> {
        Some(logistic(dot(&self.weights, &ExpertiseFeatures::of(profile)?.inputs(&self.topics))))
    }
}

#[cfg(feature = "train")]
mod training {
    use std::collections::BTreeMap;

    use edu_text_core::OutOfRange;
    use edu_text_core::model::Card;
    use edu_text_core::support::regression::{Example, fit_logistic};

    use super::*;
    use crate::Error;
    use crate::stored::number_bytes;

    /// Only the commonest topics get weights.
    const MOST_TOPICS: usize = 200;
    const PENALTY: f64 = 1.0;

    impl ExpertiseModel {
        /// Learns from profiles, each with whether it is expert. Empty profiles are skipped.
        ///
        /// ```
        /// use edu_readability::search::{ExpertiseModel, Level, Profile};
        ///
        /// let site = |grade| Level::new(grade, 2.0).map(Profile::from);
        /// let sites = [(site(4.0)?, false), (site(7.0)?, false), (site(12.0)?, true)];
        /// let model = ExpertiseModel::train(&sites)?;
        /// assert!(model.chance_expert(&site(13.0)?) > Some(0.5));
        /// # Ok::<(), edu_readability::Error>(())
        /// ```
        ///
        /// # Errors
        ///
        /// Unless there are profiles of both experts and others.
        pub fn train(examples: &[(Profile, bool)]) -> Result<Self, Error> {
            let described: Vec<_> = (examples.iter())
                .filter_map(|(profile, expert)| Some((ExpertiseFeatures::of(profile)?, *expert)))
                .collect();
            let has = |wanted| described.iter().any(|&(_, expert)| expert == wanted);
            OutOfRange::unless(has(true) && has(false), "examples", "of both experts and others")?;

            let topics = commonest_topics(described.iter().map(|(features, _)| features));
            let rows = described.iter().map(|(features, expert)| Example {
                features: features.inputs(&topics),
                target: f64::from(*expert),
                weight: 1.0,
            });
            let weights = fit_logistic(rows, |input| if input == 0 { 1e-6 } else { PENALTY })
                .ok_or(Error::TooLittleData("the examples do not determine a model"))?;
            let names: Vec<u8> = topics.iter().flat_map(|t| t.bytes().chain([0xff])).collect();
            let sections = [("topics", &names[..]), ("weights", &number_bytes(weights.clone()))];
            let file = ModelFile::write(Self::FORMAT, &Card::named("expertise"), &sections);
            Ok(Self { file, topics, weights })
        }
    }

    fn commonest_topics<'f>(all: impl Iterator<Item = &'f ExpertiseFeatures>) -> Vec<String> {
        let mut totals = BTreeMap::<&String, f64>::new();
        for (topic, share) in all.flat_map(|features| &features.top_topics) {
            *totals.entry(topic).or_default() += share;
        }
        let mut totals = Vec::from_iter(totals);
        totals.sort_by(|a, b| b.1.total_cmp(&a.1));
        totals.into_iter().take(MOST_TOPICS).map(|(topic, _)| topic.clone()).collect()
    }
}
