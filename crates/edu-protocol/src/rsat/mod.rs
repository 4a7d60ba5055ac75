//! Scoring by benchmarks, after Mylavarapu, Levinstein, Boonthum, Magliano and Millis.

mod benchmarks;
mod combined;
mod matcher;
mod reduction;
mod word_matcher;

use std::fmt;

pub use benchmarks::{Bag, Benchmark, Benchmarks};
pub use combined::CombinedMatcher;
pub use matcher::{Match, Matcher, Measure, VectorMatcher};
pub use reduction::Reduction;
pub use word_matcher::WordMatcher;

use crate::assessment::Findings;
use crate::{Assessment, CutPoints, Error, Evidence, Flag, Levels, Strategy, Text};

/// Scores responses to one sentence by comparing them with each benchmark in turn.
///
/// Unlike [`Text::assess`], this credits a word to every benchmark that has it.
///
/// ```
/// use edu_lm::WordVectors;
/// use edu_protocol::{Reduction, Rsat, Text, WordMatcher};
///
/// let text = Text::new("Farmers grew wheat by the river. Each spring the river flooded.")?;
/// let mut benchmarks = text.benchmarks(1)?;
/// benchmarks.reduce(Reduction::Duplicates, WordVectors::english())?;
/// let found = Rsat::new(&text, benchmarks, &WordMatcher)?.assess("the river floods every spring")?;
/// assert_eq!((found.paraphrase.level, found.local_bridge.level), (2, 0));
/// # Ok::<(), edu_protocol::Error>(())
/// ```
pub struct Rsat {
    text: Text,
    benchmarks: Benchmarks,
    measures: Vec<Measure>,
    cuts: CutPoints,
}

impl Rsat {
    /// Prepares the benchmarks of one of a text's sentences.
    ///
    /// # Errors
    ///
    /// If the benchmarks are not of a sentence of `text`, or the matcher fails.
    pub fn new(text: &Text, benchmarks: Benchmarks, matcher: &dyn Matcher) -> Result<Self, Error> {
        text.0.sentence(benchmarks.target)?;
        let measures = benchmarks.each.iter().map(|benchmark| matcher.prepare(benchmark));
        let measures = measures.collect::<Result<_, _>>()?;
        let cuts = Levels::english().get(matcher.name()).unwrap_or_default();
        Ok(Self { text: text.clone(), benchmarks, measures, cuts })
    }

    /// The benchmarks, with the words that were removed from them.
    pub fn benchmarks(&self) -> &Benchmarks {
        &self.benchmarks
    }

    /// Finds the strategies in a response.
    ///
    /// # Errors
    ///
    /// If the response is too long, or the matcher fails or returns NaN.
    pub fn assess(&self, response: &str) -> Result<Assessment, Error> {
        let target = self.benchmarks.target;
        let mut flag = self.text.assess(target, response)?.flag;
        let (bag, mut findings) = (Bag::new(response), Findings::default());
        let stems = bag.stems();
        for (strategy, measure) in Strategy::ALL.into_iter().zip(&self.measures) {
            let (Match { score, pairs }, offered) =
                (measure(&bag)?, &self.benchmarks[strategy].bag.0);
            if !score.is_finite() {
                return Err(Error::InvalidOutput("a finite score"));
            }
            if pairs.iter().any(|&(word, place, _)| word >= bag.0.len() || place >= offered.len()) {
                return Err(Error::InvalidOutput("pairs of words that are in the two bags"));
            }
            findings.scores[strategy as usize] = score;
            findings.evidence.extend(pairs.into_iter().map(|(word, place, link)| Evidence {
                range: bag.0[word].range.clone(),
                strategy,
                link,
                source: offered[place].source(),
            }));
            // A teacher's own words are on the topic, whatever the text says.
            let has_own =
                || offered.iter().any(|w| w.sentence.is_none() && stems.contains(&w.stem));
            flag.take_if(|flag| matches!(flag, Flag::OffTopic | Flag::Garbage) && has_own());
        }
        Ok(Assessment::new(target, findings, flag, &self.cuts))
    }
}

impl fmt::Debug for Rsat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rsat").field("benchmarks", &self.benchmarks).finish_non_exhaustive()
    }
}
