//! What is found in a response.

use std::fmt;
use std::ops::{Index, Range};

use edu_text_core::support::serde_struct;
use serde::{Deserialize, Serialize};

use crate::{CutPoints, Strategy};

/// Why a response needs another try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Flag {
    /// Too few words to hold an idea. They are still scored.
    Short,
    /// Taken word for word from the text. Only paraphrase is scored.
    Copied,
    /// Only about the reading, as "I don't get it" is. Nothing is scored.
    Metacognitive,
    /// About something else. Nothing is scored.
    OffTopic,
    /// Mostly not English words. Nothing is scored.
    Garbage,
    /// The text's words, with no statement made of them. Nothing is scored.
    WordHeap,
}

impl Flag {
    fn allows(self, strategy: Strategy) -> bool {
        self == Self::Short || (self == Self::Copied && strategy == Strategy::Paraphrase)
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [
            "too short",
            "copied",
            "only metacognitive",
            "off topic",
            "garbage",
            "a heap of words",
        ];
        f.pad(names[*self as usize])
    }
}

/// How far a response shows one strategy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    /// From 0 to 1.
    pub score: f32,
    /// 0 if it is absent, 1 for a word or concept, and 2 for a whole idea.
    pub level: u8,
}

/// How a word of a response stands to the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Link {
    /// It is a form of its source.
    Same,
    /// It is a misspelling of its source.
    Misspelt,
    /// It is close to its source in meaning.
    Related,
    /// It has no source in what was read.
    New,
}

/// A word of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Its sentence, from 0.
    pub sentence: usize,
    /// Its bytes in the string that was given: the text, or that one of a list of sentences.
    pub range: Range<usize>,
}

serde_struct!(Source { sentence, range: Range { start, end } });

/// A word of a response that counted towards a strategy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evidence {
    /// Its bytes in the response.
    pub range: Range<usize>,
    /// What it counted towards.
    pub strategy: Strategy,
    /// How it stands to its source.
    pub link: Link,
    /// None for a new word, or for a match with a benchmark of your own.
    pub source: Option<Source>,
}

serde_struct!(Evidence { range: Range { start, end }, strategy, link, source });

/// The strategies in one response. Index it by [`Strategy`] to loop over them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assessment {
    /// The sentence that had just been read, from 0.
    pub target: usize,
    /// See [`Strategy::Paraphrase`].
    pub paraphrase: Rating,
    /// See [`Strategy::LocalBridge`].
    pub local_bridge: Rating,
    /// See [`Strategy::DistalBridge`].
    pub distal_bridge: Rating,
    /// See [`Strategy::Elaboration`].
    pub elaboration: Rating,
    /// What is wrong with the response, if anything.
    pub flag: Option<Flag>,
    /// The words that counted, in the order of the response.
    pub evidence: Vec<Evidence>,
}

/// What a method finds, before flags and levels.
#[derive(Default)]
pub(crate) struct Findings {
    pub scores: [f32; 4],
    pub evidence: Vec<Evidence>,
}

impl Assessment {
    pub(crate) fn new(
        target: usize,
        Findings { scores, mut evidence }: Findings,
        flag: Option<Flag>,
        cuts: &CutPoints,
    ) -> Self {
        let counts = |strategy: Strategy| {
            flag.is_none_or(|flag| flag.allows(strategy)) && scores[strategy as usize] > 0.0
        };
        let [paraphrase, local_bridge, distal_bridge, elaboration] =
            Strategy::ALL.map(|strategy| {
                let score = if counts(strategy) { scores[strategy as usize].min(1.0) } else { 0.0 };
                Rating { score, level: cuts.level(strategy, score) }
            });
        evidence.retain(|word| counts(word.strategy));
        evidence.sort_by_key(|word| word.range.start);
        Self { target, paraphrase, local_bridge, distal_bridge, elaboration, flag, evidence }
    }

    /// The same scores, with levels by other cut points.
    #[must_use]
    pub fn with_cut_points(self, cuts: &CutPoints) -> Self {
        let scores = Strategy::ALL.map(|strategy| self[strategy].score);
        Self::new(self.target, Findings { scores, evidence: self.evidence }, self.flag, cuts)
    }
}

impl Index<Strategy> for Assessment {
    type Output = Rating;

    fn index(&self, strategy: Strategy) -> &Rating {
        [&self.paraphrase, &self.local_bridge, &self.distal_bridge, &self.elaboration]
            [strategy as usize]
    }
}
