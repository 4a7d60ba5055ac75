use edu_text_core::OutOfRange;
use serde::{Deserialize, Serialize};

use super::{Level, UserLevel};
use crate::{Error, Scale};

/// A snippet this many grades easier than its page promises what the page does not give.
const MISLEADING_GAP: f64 = 3.0;

/// One result of a search engine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// The engine's score, such as BM25: 0 for no match, and higher for a better one.
    pub relevance: f64,
    /// The page's level. A page without one never rises.
    pub page: Option<Level>,
    /// The level of the snippet that is shown for it.
    pub snippet: Option<Level>,
    /// Whether it is on the query's topic, if you can tell by other means than its score.
    pub on_topic: Option<bool>,
}

impl Hit {
    /// A result with the engine's score and the page's stored level.
    pub fn new(relevance: f64, page: impl Into<Option<Level>>) -> Self {
        Self { relevance, page: page.into(), snippet: None, on_topic: None }
    }

    /// The same result, with its snippet's level.
    #[must_use]
    pub fn with_snippet(self, snippet: impl Into<Option<Level>>) -> Self {
        Self { snippet: snippet.into(), ..self }
    }

    /// The same result, with your own verdict on its topic.
    #[must_use]
    pub fn with_on_topic(self, on_topic: impl Into<Option<bool>>) -> Self {
        Self { on_topic: on_topic.into(), ..self }
    }

    /// How many grades harder the page is than its snippet.
    pub fn snippet_gap(&self) -> Option<f64> {
        Some(self.page?.grade() - self.snippet?.grade())
    }

    /// Whether the snippet is three grades or more easier than the page. Users soon leave such pages.
    pub fn snippet_misleads(&self) -> bool {
        // Past the last grade, all text is alike for adults.
        let grade = |level: Level| level.grade().min(Scale::GRADES.highest());
        let both = self.page.zip(self.snippet);
        both.is_some_and(|(page, snippet)| grade(page) - grade(snippet) >= MISLEADING_GAP)
    }
}

/// A result in its new place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ranked {
    /// Its index among the hits that were given.
    pub index: usize,
    /// Its relevance, with what it gained for its fit.
    pub score: f64,
    /// How well it suits the user, from 0 to 1, if both levels are known.
    pub fit: Option<f64>,
}

/// Orders results by relevance and fit, without drifting from the topic.
///
/// A page scores its relevance times `1 + lift × fit × confidence`, so it never passes one that is
/// more relevant by more than the lift. The lift is small unless the page is known to be on the
/// topic, and nothing if it is known to be off it.
///
/// ```
/// use edu_readability::search::{Hit, Level, Reranker, UserLevel};
///
/// let hit = |relevance, grade| Level::new(grade, 0.0).map(|page| Hit::new(relevance, page));
/// // The second is easy, but may be about the video game of that name. The third is science.
/// let hits = [hit(10.0, 13.0)?, hit(8.5, 4.0)?, hit(8.0, 4.0)?.with_on_topic(true)];
/// let ranked = Reranker::default().rerank(&hits, &UserLevel::of_grade(4.0)?)?;
/// assert_eq!(ranked.iter().map(|result| result.index).collect::<Vec<_>>(), [2, 0, 1]);
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reranker {
    /// The share that a perfect fit adds to a page's relevance, up to 100. The default of 0.03 suits BM25.
    pub lift: f64,
    /// The lift of a page that is known to be on the topic, where it is more. The default is 1.
    pub on_topic_lift: f64,
}

impl Default for Reranker {
    fn default() -> Self {
        Self { lift: 0.03, on_topic_lift: 1.0 }
    }
}

impl Reranker {
    /// Checks the settings, as [`Self::rerank`] does.
    ///
    /// # Errors
    ///
    /// If a lift is outside 0 to 100.
    pub fn check(&self) -> Result<(), Error> {
        OutOfRange::check("lift", self.lift, 0.0..=100.0)?;
        Ok(OutOfRange::check("on_topic_lift", self.on_topic_lift, 0.0..=100.0)?)
    }

    /// All the hits, best first. Ties keep their order, and so do hits in order of relevance when
    /// nothing is known of the user.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or a hit's relevance is negative or not finite.
    pub fn rerank(&self, hits: &[Hit], user: &UserLevel) -> Result<Vec<Ranked>, Error> {
        self.check()?;
        let is_sound = |hit: &Hit| (0.0..1e300).contains(&hit.relevance);
        OutOfRange::unless(
            hits.iter().all(is_sound),
            "relevance",
            "0 or more, and higher for a better match",
        )?;
        let confidence = user.confidence();
        let rank = |(index, hit): (usize, &Hit)| {
            let fit = hit.page.and_then(|page| user.fit(page));
            let lift = match hit.on_topic {
                Some(true) => self.on_topic_lift.max(self.lift),
                Some(false) => 0.0,
                None => self.lift,
            };
            let score = hit.relevance * (1.0 + lift * confidence * fit.unwrap_or(0.0));
            Ranked { index, score, fit }
        };
        let mut ranked: Vec<Ranked> = hits.iter().enumerate().map(rank).collect();
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok(ranked)
    }
}

/// Orders results for a user with the default [`Reranker`].
///
/// # Errors
///
/// If a hit's relevance is negative or not finite.
pub fn rerank(hits: &[Hit], user: &UserLevel) -> Result<Vec<Ranked>, Error> {
    Reranker::default().rerank(hits, user)
}
