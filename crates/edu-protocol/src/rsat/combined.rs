//! The matcher that uses both words and vectors.

use crate::{Benchmark, Error, Match, Matcher, Measure, VectorMatcher, WordMatcher};

/// The mean of [`WordMatcher`] and a [`VectorMatcher`].
#[derive(Clone, Debug, Default)]
pub struct CombinedMatcher(pub VectorMatcher);

impl Matcher for CombinedMatcher {
    fn name(&self) -> &str {
        "combined"
    }

    fn prepare(&self, benchmark: &Benchmark) -> Result<Measure, Error> {
        let (words, vectors) = (WordMatcher.prepare(benchmark)?, self.0.prepare(benchmark)?);
        Ok(Box::new(move |response| {
            let Match { score, pairs } = words(response)?;
            Ok(Match { score: f32::midpoint(score, vectors(response)?.score), pairs })
        }))
    }
}
