//! N-gram models: exact ones to train and exchange, and packed ones to query.

mod arpa;
mod backoff;
mod branches;
mod fillers;
mod index;
mod level;
#[cfg(feature = "train")]
mod training;
mod tree;
mod trie;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use backoff::BackoffModel;
use edu_text_core::model::{Format, ModelError, ModelFile};
use edu_text_core::{Document, lookup_key};
pub(crate) use fillers::Surroundings;
use index::FillerIndex;
#[cfg(feature = "train")]
pub use training::{NgramOptions, NgramTrainer};
use trie::{PackedTrie, with_trie};

use crate::lexicon::Lexicon;
use crate::{Token, TokenKind, for_each_token};

/// The first words of every model, in the order of their ids.
const RESERVED: [&str; 3] = ["<unk>", "<s>", "</s>"];
pub(crate) const UNKNOWN: u32 = 0;
const START: u32 = 1;
const END: u32 = 2;

/// Stands for every number.
const NUMBER: &str = "<num>";

/// A packed n-gram model, read in place, and the fastest [`GapModel`](crate::GapModel).
///
/// It reads only the few words on each side of a gap, within the sentence.
///
/// ```
/// # #[cfg(feature = "english-ngrams")] {
/// use edu_lm::{Gap, GapModel, NgramModel};
/// use edu_text_core::Document;
///
/// let document = Document::new("Once upon a ____, a fox lived here.")?;
/// let predictions = NgramModel::english().predict(&document, &[Gap::new(12..16)], 5)?;
/// assert_eq!(predictions[0].fillers[0].word, "time");
/// # }
/// # Ok::<(), edu_lm::Error>(())
/// ```
#[derive(Clone)]
pub struct NgramModel {
    file: ModelFile,
    lexicon: Lexicon,
    trie: PackedTrie,
    /// Built for the first search, and shared by clones.
    index: Arc<OnceLock<FillerIndex>>,
}

impl NgramModel {
    /// The kind and version of the model file.
    pub const FORMAT: Format = Format { kind: "ngrams", version: 1 };

    /// The most tokens in an n-gram.
    pub const MAX_ORDER: usize = 6;

    /// The embedded English model.
    #[cfg(feature = "english-ngrams")]
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(NgramModel, edu_lm_ngrams::MODEL)
    }

    edu_text_core::file_methods!();

    /// How many n-grams it has of each length, from 1 to its order.
    pub fn counts(&self) -> Vec<usize> {
        self.trie.counts()
    }

    /// Its tokens: words, marks, `<num>`, `<unk>`, `<s>` and `</s>`.
    pub fn tokens(&self) -> impl ExactSizeIterator<Item = &str> {
        self.lexicon.words()
    }

    /// The natural log of the probability of a sentence that is cut into tokens already, its end
    /// included. A token that the model lacks counts as `<unk>`.
    pub fn log_probability<'t>(&self, tokens: impl IntoIterator<Item = &'t str>) -> f32 {
        let mut ids = Vec::with_capacity(64);
        self.push_sentence(tokens, &mut ids);
        self.weigh(&ids)
    }

    /// The [`log_probability`](Self::log_probability) of each of many sentences, which is faster
    /// than asking for them one by one.
    pub fn log_probabilities<'t>(
        &self,
        sentences: impl IntoIterator<Item = impl IntoIterator<Item = &'t str>>,
    ) -> Vec<f32> {
        let (mut ids, mut owners, mut totals) =
            (Vec::with_capacity(128), Vec::with_capacity(128), Vec::new());
        let mut sentences = sentences.into_iter().peekable();
        while let Some(tokens) = sentences.next() {
            self.push_sentence(tokens, &mut ids);
            owners.resize(ids.len(), totals.len());
            totals.push(0.0);
            if ids.len() > 4096 || sentences.peek().is_none() {
                with_trie!(self.trie, |trie| trie
                    .weigh(&ids, |place, weight| totals[owners[place]] += weight));
                ids.clear();
                owners.clear();
            }
        }
        totals
    }

    /// The perplexity of a text for each token and sentence end, or `None` if it has no sentence.
    pub fn perplexity(&self, document: &Document<'_>) -> Option<f64> {
        let (mut total, mut count) = (0.0, 0);
        for sentence in document.sentences() {
            let ids = [&[START], &self.ids(document, sentence.range())[..], &[END]].concat();
            total += f64::from(self.weigh(&ids));
            count += ids.len() - 1;
        }
        (count > 0).then(|| (-total / count as f64).exp())
    }

    pub(crate) fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// The sum of the weights of all the n-grams within `ids`.
    fn weigh(&self, ids: &[u32]) -> f32 {
        let mut total = 0.0;
        with_trie!(self.trie, |trie| trie.weigh(ids, |_, weight| total += f64::from(weight)));
        total as f32
    }

    fn push_sentence<'t>(&self, tokens: impl IntoIterator<Item = &'t str>, ids: &mut Vec<u32>) {
        let id = |token| self.lexicon.id(token).or_else(|| self.lexicon.id(&lookup_key(token)));
        ids.push(START);
        ids.extend(tokens.into_iter().map(|token| id(token).unwrap_or(UNKNOWN)));
        ids.push(END);
    }

    /// Marks that the model lacks are skipped: it may have been trained without any.
    pub(crate) fn ids(&self, document: &Document<'_>, bytes: Range<usize>) -> Vec<u32> {
        let mut ids = Vec::with_capacity(16);
        for_each_token(document, bytes, |token| {
            let id = self.lexicon.id(class(token)).or_else(|| self.lexicon.id(token.key));
            ids.extend(id.or((token.kind != TokenKind::Mark).then_some(UNKNOWN)));
        });
        ids
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let lexicon = Lexicon::read(&file)?;
        if !lexicon.words().take(RESERVED.len()).eq(RESERVED) {
            return Err(ModelError::Malformed("letters"));
        }
        let trie = PackedTrie::read(&file, lexicon.len())?;
        Ok(Self { file, lexicon, trie, index: Arc::default() })
    }
}

/// What a token is counted as.
fn class(token: Token<'_>) -> &str {
    match token.kind {
        TokenKind::Word | TokenKind::Mark => token.key,
        TokenKind::Number => NUMBER,
        TokenKind::Opaque => RESERVED[UNKNOWN as usize],
    }
}

impl fmt::Debug for NgramModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NgramModel").field("counts", &self.counts()).finish_non_exhaustive()
    }
}
