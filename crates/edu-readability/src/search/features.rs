use edu_text_core::Document;
use serde::{Deserialize, Serialize};

use super::{Hit, Level, UserLevel};
use crate::{Error, GradeModel, ReadabilityModel};

/// What a query says about who wrote it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Query {
    /// Its length in words.
    pub words: usize,
    /// Its length in characters, without the space around it.
    pub characters: usize,
    /// Its level, unless it has no English.
    pub level: Option<Level>,
}

impl Query {
    /// Measures a query with the embedded model.
    ///
    /// # Errors
    ///
    /// If the text is too long.
    pub fn new(text: &str) -> Result<Self, Error> {
        Ok(Self::with_model(&Document::new(text)?, GradeModel::english()))
    }

    /// Measures a query that is analysed already, with any model of its language.
    pub fn with_model(query: &Document<'_>, model: &dyn ReadabilityModel) -> Self {
        Self {
            words: query.words().len(),
            characters: query.text().trim().chars().count(),
            level: Level::with_model(query, model).ok(),
        }
    }
}

/// Declares the fields, their names and their order once.
macro_rules! features {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// The inputs for a ranker of your own. One that cannot be known is `None`.
        ///
        /// ```
        /// use edu_readability::search::{Features, Hit, Level, Query, UserLevel};
        ///
        /// let hit = Hit::new(7.5, Level::new(9.0, 4.0)?).with_snippet(Level::new(5.0, 6.0)?);
        /// let features = Features::of(&Query::new("insect diet")?, &hit, &UserLevel::default());
        /// assert_eq!((features.snippet_gap, features.user_level), (Some(4.0), None));
        /// let row: Vec<f64> = features.iter().map(|(_, value)| value.unwrap_or(f64::NAN)).collect();
        /// assert_eq!(row[0], 7.5);
        /// # Ok::<(), edu_readability::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct Features {
            $($(#[$doc])* pub $name: Option<f64>,)*
        }

        impl Features {
            /// Each feature's name and value, in the order of the fields.
            pub fn iter(&self) -> impl Iterator<Item = (&'static str, Option<f64>)> + use<> {
                [$((stringify!($name), self.$name),)*].into_iter()
            }
        }
    };
}

features! {
    /// The engine's score.
    relevance,
    /// The page's grade.
    page_level,
    /// The variance of the page's grade.
    page_variance,
    /// The snippet's grade.
    snippet_level,
    /// The variance of the snippet's grade.
    snippet_variance,
    /// The page's grade less the snippet's.
    snippet_gap,
    /// The variance of that gap, if the two errors are independent.
    snippet_gap_variance,
    /// The query's length in words.
    query_words,
    /// The query's length in characters.
    query_characters,
    /// The query's grade.
    query_level,
    /// The variance of the query's grade.
    query_variance,
    /// The user's grade.
    user_level,
    /// The variance of the user's grade.
    user_variance,
    /// The satisfied clicks that the user's grade rests on.
    satisfied_clicks,
    /// The page's grade less the user's.
    user_gap,
    /// The variance of that gap.
    user_gap_variance,
    /// How well the page suits the user, from 0 to 1.
    fit,
}

impl Features {
    /// The features of one result, for this query and user.
    pub fn of(query: &Query, hit: &Hit, user: &UserLevel) -> Self {
        let page_variance = hit.page.map(Level::variance);
        let with_page = |variance: Option<f64>| Some(page_variance? + variance?);
        Self {
            relevance: Some(hit.relevance).filter(|relevance| relevance.is_finite()),
            page_level: hit.page.map(Level::grade),
            page_variance,
            snippet_level: hit.snippet.map(Level::grade),
            snippet_variance: hit.snippet.map(Level::variance),
            snippet_gap: hit.snippet_gap(),
            snippet_gap_variance: with_page(hit.snippet.map(Level::variance)),
            query_words: Some(query.words as f64),
            query_characters: Some(query.characters as f64),
            query_level: query.level.map(Level::grade),
            query_variance: query.level.map(Level::variance),
            user_level: user.grade(),
            user_variance: user.variance(),
            satisfied_clicks: Some(user.satisfied_clicks() as f64),
            user_gap: hit.page.zip(user.grade()).map(|(page, user)| page.grade() - user),
            user_gap_variance: with_page(user.variance()),
            fit: hit.page.and_then(|page| user.fit(page)),
        }
    }
}
