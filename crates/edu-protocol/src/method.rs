//! A way of scoring responses, with its name and its cut points.

use std::fmt;
use std::sync::Arc;

use edu_lm::{Embeddings, WordVectors};
use serde::{Deserialize, Serialize};

use crate::{
    Benchmarks, CombinedMatcher, CutPoints, Error, Levels, Matcher, Reduction, Rsat, Text,
    VectorMatcher, WordMatcher,
};

/// The built-in matchers of R-SAT.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MatcherKind {
    /// [`WordMatcher`]
    Words,
    /// [`VectorMatcher`]
    Vectors,
    /// [`CombinedMatcher`]
    Combined,
}

/// How responses are scored. The default aligns words, as [`Text::assess`] does.
///
/// ```
/// use edu_protocol::{MatcherKind, Method, Text};
///
/// let matcher = Some(MatcherKind::Vectors);
/// let method = Method { matcher, reductions: vec!["R3T4".parse()?], embeddings: None };
/// assert_eq!(method.name(), "vectors R3T4");
///
/// let text = Text::new("Farmers grew wheat by the river. Each spring the river flooded.")?;
/// let found = method.rsat(&text, text.benchmarks(1)?)?.assess("it floods in spring")?;
/// assert!(found.with_cut_points(&method.cut_points(None)?).paraphrase.level > 0);
/// # Ok::<(), edu_protocol::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Method {
    /// What compares a response with benchmarks. `None` is the default method, which has none.
    pub matcher: Option<MatcherKind>,
    /// What is done to the benchmarks first, in order.
    pub reductions: Vec<Reduction>,
    /// An LSA space or other vectors, in place of the embedded ones.
    pub embeddings: Option<Arc<dyn Embeddings>>,
}

impl Method {
    /// The name that its cut points have in [`Levels`], such as `alignment` or `vectors R3T4`.
    pub fn name(&self) -> String {
        let add = |name, reduction| format!("{name} {reduction}");
        self.reductions.iter().fold(self.base_name(), add)
    }

    /// Its cut points in `levels`, which must have them. With `None`, the embedded ones for its matcher.
    ///
    /// # Errors
    ///
    /// If `levels` was not fitted to this method.
    pub fn cut_points(&self, levels: Option<&Levels>) -> Result<CutPoints, Error> {
        let Some(levels) = levels else {
            return Ok(Levels::english().get(&self.base_name()).unwrap_or_default());
        };
        levels.get(&self.name()).ok_or_else(|| Error::OtherMethod {
            wanted: self.name(),
            fitted: levels.methods().collect::<Vec<_>>().join(", "),
        })
    }

    /// The rows of the paper's table: this method with no more reduction, and then with each of the
    /// paper's and ours; word matching; and the default. Its matcher defaults to `Vectors`.
    pub fn table(&self) -> Vec<(String, Self)> {
        let matcher = self.matcher.or(Some(MatcherKind::Vectors));
        let mut rows = vec![("ORG".into(), Self { matcher, ..self.clone() })];
        let names = ["R1", "R2", "R3", "R3T1", "R3T2", "R3T3", "R3T4", "duplicates", "projection"];
        for name in names {
            let reductions = self.reductions.iter().copied().chain(name.parse()).collect();
            rows.push((name.into(), Self { matcher, reductions, ..self.clone() }));
        }
        let others = [Some(MatcherKind::Words), None].into_iter().filter(|other| *other != matcher);
        let others = others.map(|matcher| Self { matcher, ..self.clone() });
        rows.extend(others.map(|other| (other.base_name(), other)));
        rows
    }

    /// Applies its reductions.
    ///
    /// # Errors
    ///
    /// If the embeddings fail, or return NaN or a wrong length.
    pub fn reduce(&self, benchmarks: &mut Benchmarks) -> Result<(), Error> {
        let embeddings = self.embeddings.as_deref().unwrap_or(WordVectors::english());
        self.reductions.iter().try_for_each(|&how| benchmarks.reduce(how, embeddings))
    }

    /// Reduces some benchmarks and prepares them for its matcher, or with none for `Combined`.
    ///
    /// # Errors
    ///
    /// If the benchmarks are not of a sentence of `text`, or the embeddings fail.
    pub fn rsat(&self, text: &Text, mut benchmarks: Benchmarks) -> Result<Rsat, Error> {
        self.reduce(&mut benchmarks)?;
        Rsat::new(text, benchmarks, &*self.built(self.matcher.unwrap_or(MatcherKind::Combined)))
    }

    fn base_name(&self) -> String {
        self.matcher.map_or(Text::METHOD.into(), |kind| self.built(kind).name().into())
    }

    fn built(&self, kind: MatcherKind) -> Box<dyn Matcher> {
        let vectors = || self.embeddings.as_ref().map(VectorMatcher::new).unwrap_or_default();
        match kind {
            MatcherKind::Words => Box::new(WordMatcher),
            MatcherKind::Vectors => Box::new(vectors()),
            MatcherKind::Combined => Box::new(CombinedMatcher(vectors())),
        }
    }
}

impl fmt::Debug for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Method").field(&self.name()).finish()
    }
}
