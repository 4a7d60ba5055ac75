//! The trained compressor.

mod features;
mod lattice;
mod network;
#[cfg(feature = "train")]
mod training;

use std::fmt;
use std::ops::Range;

use edu_text_core::grammar::{Parse, Tagged};
use edu_text_core::model::{Format, ModelError, ModelFile, WordTable};
use edu_text_core::support::serde_struct;
use lattice::Lattice;
use network::{EMBEDDING, Layout};
#[cfg(feature = "train")]
pub use training::{CompressorOptions, CompressorTrainer};

use crate::compressor::{Candidate, Compressor, MAX_SENTENCE_TOKENS};
use crate::quantised::Quantised;
use crate::tree::Tree;

/// The most candidates that are worked out for one sentence.
const MOST_CANDIDATES: usize = 1000;

/// A whole run of tokens that is kept or dropped, between two of the other kind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// Whether it is kept.
    pub kept: bool,
    /// Its marginal probability.
    pub probability: f64,
}

serde_struct!(Segment { range: Range { start, end }, kept, probability });

/// A semi-Markov CRF over a bidirectional LSTM that reads words, tags and the parse.
///
/// ```
/// # #[cfg(feature = "compressor")] {
/// use edu_summarize::{Compressor, CrfCompressor};
/// use edu_text_core::Document;
///
/// let document = Document::new("A storm closed the harbour on Monday, officials said.")?;
/// let tagged = document.tag();
/// let sentence = tagged.parse(0).unwrap();
///
/// let best = CrfCompressor::english().candidates(&tagged, &sentence, 3, Some(5));
/// let kept = sentence.tokens().filter(|&token| best[0].keep[token]);
/// let words: Vec<_> = kept.map(|token| tagged.word(token)).collect();
/// assert_eq!(words.join(" "), "A storm closed the harbour .");
/// # }
/// # Ok::<(), edu_summarize::Error>(())
/// ```
#[derive(Clone)]
pub struct CrfCompressor {
    file: ModelFile,
    words: WordTable<2>,
    embeddings: Quantised,
    layout: Layout,
    weights: Vec<f32>,
}

impl CrfCompressor {
    /// The kind and version of a compressor's file.
    pub const FORMAT: Format = Format { kind: "compressor", version: 1 };

    /// The embedded model, trained on Google's news sentences.
    #[cfg(feature = "compressor")]
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(CrfCompressor, edu_summarize_compressor::COMPRESSOR)
    }

    edu_text_core::file_methods!();

    /// The segments of a sentence whose probability is at least `least`, likeliest first.
    pub fn segments(&self, tagged: &Tagged<'_>, sentence: &Parse<'_>, least: f64) -> Vec<Segment> {
        let (tree, mut segments) = (Tree::new(tagged, sentence), Vec::new());
        self.with_lattice(&tree, |lattice| {
            lattice.for_each_segment(|tokens, kept, probability| {
                if probability >= least {
                    let range = tree[tokens.start].bytes.start..tree[tokens.end - 1].bytes.end;
                    segments.push(Segment { range, kept, probability });
                }
            });
        });
        segments.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        segments
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let hidden = <[u8; 2]>::try_from(&file.section("hidden")?[..]).map(u16::from_le_bytes);
        let hidden = hidden.ok().map(usize::from).filter(|&hidden| Layout::allows(hidden));
        let layout = Layout::new(hidden.ok_or(ModelError::Malformed("hidden"))?);
        let rows = features::UNKNOWN_WORD as usize + 1;
        Ok(Self {
            words: WordTable::read(&file)?,
            embeddings: Quantised::read(&file, "embeddings", rows * EMBEDDING)?,
            weights: Quantised::read(&file, "weights", layout.size)?.to_vec(),
            layout,
            file,
        })
    }

    /// `None` for a sentence that is too long.
    fn with_lattice<T>(&self, tree: &Tree<'_>, read: impl FnOnce(Lattice<'_>) -> T) -> Option<T> {
        (tree.len() <= MAX_SENTENCE_TOKENS).then(|| {
            let rows = features::rows(tree, |spelling| features::rank_in(&self.words, spelling));
            let input = network::embed(&rows, |row| self.embeddings.block(row));
            let scores = self.layout.scores(&self.weights, input);
            read(Lattice::new(&scores, &self.weights[self.layout.lengths.clone()]))
        })
    }
}

impl Compressor for CrfCompressor {
    fn keep_probabilities(&self, tagged: &Tagged<'_>, sentence: &Parse<'_>) -> Vec<f32> {
        let tree = Tree::new(tagged, sentence);
        self.with_lattice(&tree, |lattice| lattice.marginals())
            .unwrap_or_else(|| vec![1.0; tree.len()])
    }

    /// Exact, by dynamic programming, for a `count` of up to 1,000.
    fn candidates(
        &self,
        tagged: &Tagged<'_>,
        sentence: &Parse<'_>,
        count: usize,
        max_words: Option<usize>,
    ) -> Vec<Candidate> {
        let tree = Tree::new(tagged, sentence);
        let counted: Vec<bool> = (0..tree.len()).map(|token| tree.opens_word(token)).collect();
        let count = count.min(MOST_CANDIDATES);
        self.with_lattice(&tree, |lattice| lattice.best(count, &counted, max_words))
            .unwrap_or_default()
    }
}

impl fmt::Debug for CrfCompressor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CrfCompressor").field("hidden", &self.layout.hidden).finish_non_exhaustive()
    }
}
