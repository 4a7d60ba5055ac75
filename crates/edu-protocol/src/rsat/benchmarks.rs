//! The bags of words that a response is compared with.

use std::ops::{Index, IndexMut, Range};

use rustc_hash::FxHashSet;

use crate::prepared::shifted;
use crate::words::{Class, tokens};
use crate::{Error, Source, Strategy, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct BagWord {
    pub key: String,
    pub stem: u64,
    pub is_unknown: bool,
    pub range: Range<usize>,
    /// Set if it is from a [`Text`].
    pub sentence: Option<usize>,
}

impl BagWord {
    pub fn source(&self) -> Option<Source> {
        self.sentence.map(|sentence| Source { sentence, range: self.range.clone() })
    }
}

/// Content words, one for each stem.
///
/// ```
/// let bag = edu_protocol::Bag::new("The river floods, and the floods feed the soil.");
/// assert!(bag.words().eq(["river", "floods", "feed", "soil"]));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bag(pub(super) Vec<BagWord>);

impl Bag {
    /// The content words of some text, or of a list.
    pub fn new(text: &str) -> Self {
        Self::gather([(None, 0, text)])
    }

    /// Its words in lower case, in the order of first use.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(|word| word.key.as_str())
    }

    pub(super) fn stems(&self) -> FxHashSet<u64> {
        self.0.iter().map(|word| word.stem).collect()
    }

    /// From pieces of text, each with its sentence and the byte at which it begins.
    fn gather<'t>(pieces: impl IntoIterator<Item = (Option<usize>, usize, &'t str)>) -> Self {
        let (mut words, mut seen) = (Vec::new(), FxHashSet::default());
        for (sentence, start, text) in pieces {
            let content = tokens(text, None).into_iter().filter(|token| token.class.has_meaning());
            words.extend(content.filter(|token| seen.insert(token.stem)).map(|token| BagWord {
                stem: token.stem,
                is_unknown: token.class == Class::Unknown,
                range: shifted(&token.range, start),
                key: token.key.into(),
                sentence,
            }));
        }
        Self(words)
    }
}

/// The words that show one strategy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Benchmark {
    /// The words that a response may match.
    pub bag: Bag,
    /// The words that a [`Reduction`](crate::Reduction) took out, in the order that they went.
    pub removed: Vec<String>,
    /// Words whose meaning a matcher is to leave out of this benchmark's.
    pub projected_out: Bag,
}

impl Benchmark {
    /// A benchmark of your own, from prose or a list of words.
    pub fn new(text: &str) -> Self {
        Self { bag: Bag::new(text), ..Self::default() }
    }
}

/// A benchmark for each [`Strategy`], by which it is indexed.
///
/// ```
/// use edu_protocol::{Benchmark, Strategy, Text};
///
/// let mut benchmarks = Text::new("Rain fell for weeks. The river rose.")?.benchmarks(1)?;
/// assert!(benchmarks[Strategy::LocalBridge].bag.words().eq(["rain", "fell", "weeks"]));
/// benchmarks[Strategy::Elaboration] = Benchmark::new("flood, sandbags, evacuate");
/// # Ok::<(), edu_protocol::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Benchmarks {
    pub(super) target: usize,
    pub(super) each: [Benchmark; 4],
}

impl Index<Strategy> for Benchmarks {
    type Output = Benchmark;

    fn index(&self, strategy: Strategy) -> &Benchmark {
        &self.each[strategy as usize]
    }
}

impl IndexMut<Strategy> for Benchmarks {
    fn index_mut(&mut self, strategy: Strategy) -> &mut Benchmark {
        &mut self.each[strategy as usize]
    }
}

impl Text {
    /// R-SAT's benchmarks at sentence `target`: that sentence, the one before, all before that, and
    /// all that follow.
    ///
    /// # Errors
    ///
    /// If `target` is past the last sentence.
    pub fn benchmarks(&self, target: usize) -> Result<Benchmarks, Error> {
        self.0.sentence(target)?;
        let (sentences, previous) = (&self.0.sentences, target.saturating_sub(1));
        let parts =
            [target..target + 1, previous..target, 0..previous, target + 1..sentences.len()];
        let piece = |at: usize| (Some(at), sentences[at].start, &*sentences[at].text);
        let each = parts
            .map(|part| Benchmark { bag: Bag::gather(part.map(piece)), ..Benchmark::default() });
        Ok(Benchmarks { target, each })
    }
}
