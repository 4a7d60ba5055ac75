//! The contract of a matcher, and one that compares meanings.

use std::fmt;
use std::sync::Arc;

use edu_lm::{Checked, Embeddings, cosine};

use crate::words::{Vectors, english_vectors};
use crate::{Bag, Benchmark, Error, Link};

/// How much of a benchmark is in a response.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Match {
    /// From 0 to 1.
    pub score: f32,
    /// The words that matched, by their places in the response's bag and the benchmark's.
    pub pairs: Vec<(usize, usize, Link)>,
}

/// Compares responses with the benchmark that it was made for.
pub type Measure = Box<dyn Fn(&Bag) -> Result<Match, Error> + Send + Sync>;

/// A way to compare a response with a benchmark.
///
/// ```
/// use edu_protocol::{Bag, Benchmark, Matcher, VectorMatcher};
///
/// let measure = VectorMatcher::default().prepare(&Benchmark::new("The ocean is rising."))?;
/// assert!(measure(&Bag::new("higher seas"))?.score > measure(&Bag::new("cheap shoes"))?.score);
/// # Ok::<(), edu_protocol::Error>(())
/// ```
pub trait Matcher: Send + Sync {
    /// The name under which [`Levels`](crate::Levels) keeps its cut points.
    fn name(&self) -> &str;

    /// Does the work that all responses to a benchmark share.
    ///
    /// # Errors
    ///
    /// If the matcher fails. Wrap an error of your own with [`Error::external`].
    fn prepare(&self, benchmark: &Benchmark) -> Result<Measure, Error>;
}

/// The cosine of a response and a benchmark, in LSA or any other [`Embeddings`].
#[derive(Clone)]
pub struct VectorMatcher(Vectors);

impl VectorMatcher {
    /// Uses these embeddings. The default is the embedded word vectors.
    pub fn new(embeddings: &(impl Embeddings + Clone + 'static)) -> Self {
        Self(Arc::new(embeddings.clone()))
    }
}

impl Default for VectorMatcher {
    fn default() -> Self {
        Self(english_vectors())
    }
}

impl Matcher for VectorMatcher {
    fn name(&self) -> &str {
        "vectors"
    }

    fn prepare(&self, benchmark: &Benchmark) -> Result<Measure, Error> {
        let vectors = self.0.clone();
        let direction = move |bag: &Bag| {
            Checked(&*vectors).text_vector(&bag.words().collect::<Vec<_>>().join(" "))
        };
        let mut own = direction(&benchmark.bag)?;
        if benchmark.projected_out.words().len() > 0 {
            let other = direction(&benchmark.projected_out)?;
            let shared = cosine(own.view(), other.view());
            own.scaled_add(-shared, &other);
        }
        // What is left of a benchmark that says the same as the other is only rounding.
        let is_empty = benchmark.bag.0.is_empty() || own.dot(&own) < 1e-6;
        Ok(Box::new(move |response| {
            if is_empty || response.0.is_empty() {
                return Ok(Match::default());
            }
            let score = cosine(direction(response)?.view(), own.view()).max(0.0);
            Ok(Match { score, pairs: Vec::new() })
        }))
    }
}

impl fmt::Debug for VectorMatcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VectorMatcher").finish_non_exhaustive()
    }
}
