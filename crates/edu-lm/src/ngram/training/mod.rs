//! Trains an interpolated modified Kneser-Ney model.

mod count;
mod prune;
mod smooth;

use std::fmt;

use edu_text_core::{Document, OutOfRange};
use serde::{Deserialize, Serialize};

use super::{BackoffModel, END, NgramModel, RESERVED, START, UNKNOWN, class};
use crate::lexicon::Interner;
use crate::{Error, for_each_token};

/// The shape of the model that an [`NgramTrainer`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NgramOptions {
    /// The most tokens in an n-gram, from 1 to 6. The default is 4.
    pub order: usize,
    /// How many of the commonest tokens are kept, up to a million; the others become `<unk>`.
    /// The default, 65,000, keeps ids to two bytes.
    pub max_words: usize,
    /// Prunes the model until its packed file, less the card, is no longer than this.
    pub max_bytes: Option<usize>,
}

impl Default for NgramOptions {
    fn default() -> Self {
        Self { order: 4, max_words: 65_000, max_bytes: None }
    }
}

/// Gathers a corpus one document at a time, in four bytes for each token, and then counts it.
///
/// The language may be any that puts spaces between words.
///
/// ```
/// use edu_lm::{Gap, GapModel, NgramOptions, NgramTrainer};
/// use edu_text_core::Document;
/// use edu_text_core::model::Card;
///
/// let mut trainer = NgramTrainer::new(NgramOptions { order: 3, ..NgramOptions::default() })?;
/// for text in ["Il gatto beve il latte. Il cane dorme.", "La nonna beve il tè."] {
///     trainer.add(&Document::new(text)?)?;
/// }
/// let model = trainer.train()?.pack(&Card::named("A little Italian"));
///
/// let document = Document::new("Il cane ____ il latte.")?;
/// assert_eq!(model.predict(&document, &[Gap::new(8..12)], 1)?[0].fillers[0].word, "beve");
/// # Ok::<(), edu_lm::Error>(())
/// ```
pub struct NgramTrainer {
    options: NgramOptions,
    words: Interner,
    corpus: Corpus,
}

/// Sentences as ids, each from `<s>` to `</s>`.
#[derive(Default)]
struct Corpus {
    ids: Vec<u32>,
    /// The weight of each sentence.
    weights: Vec<u8>,
}

impl Corpus {
    fn sentences(&self) -> impl Iterator<Item = (&[u32], u8)> {
        self.ids.split_inclusive(|&id| id == END).zip(self.weights.iter().copied())
    }
}

impl NgramTrainer {
    /// The most tokens in a corpus, counting two more for each sentence.
    pub const MAX_TOKENS: usize = 2_000_000_000;

    /// The highest weight of a document.
    pub const MAX_WEIGHT: u8 = 15;

    /// A trainer with no text yet.
    ///
    /// # Errors
    ///
    /// If an option is outside its range.
    pub fn new(options: NgramOptions) -> Result<Self, Error> {
        OutOfRange::check("the order", options.order, 1..=NgramModel::MAX_ORDER)?;
        OutOfRange::check("the number of words", options.max_words, 1..=1_000_000)?;
        let mut words = Interner::default();
        for word in RESERVED {
            words.id(word);
        }
        Ok(Self { options, words, corpus: Corpus::default() })
    }

    /// Adds a document's sentences.
    ///
    /// # Errors
    ///
    /// If the corpus grows past its size limit.
    pub fn add(&mut self, document: &Document<'_>) -> Result<(), Error> {
        self.add_weighted(document, 1)
    }

    /// Adds a document that matters `weight` times as much as a plain one. Unlike adding it
    /// several times, this does not make its rare n-grams look well attested.
    ///
    /// # Errors
    ///
    /// If `weight` is outside 1 to [`Self::MAX_WEIGHT`], or the corpus grows past its size limit.
    pub fn add_weighted(&mut self, document: &Document<'_>, weight: u8) -> Result<(), Error> {
        OutOfRange::check("a document's weight", weight.into(), 1..=Self::MAX_WEIGHT.into())?;
        document.sentences().iter().try_for_each(|sentence| {
            self.corpus.ids.push(START);
            for_each_token(document, sentence.range(), |token| self.push(class(token)));
            self.end_sentence(weight)
        })
    }

    /// Adds one sentence that is cut into tokens already. They are taken as they are, but for
    /// `<s>` and `</s>`, which are skipped, and any with white space, which count as `<unk>`.
    ///
    /// # Errors
    ///
    /// If the corpus grows past its size limit.
    pub fn add_tokens<'t>(
        &mut self,
        tokens: impl IntoIterator<Item = &'t str>,
    ) -> Result<(), Error> {
        self.corpus.ids.push(START);
        tokens.into_iter().for_each(|token| self.push(token));
        self.end_sentence(1)
    }

    /// Counts, prunes and smooths.
    ///
    /// # Errors
    ///
    /// If the corpus has no words, or the size budget is too small for its vocabulary.
    pub fn train(mut self) -> Result<BackoffModel, Error> {
        if self.corpus.ids.len() == 2 * self.corpus.weights.len() {
            return Err(Error::TooLittleData("the corpus has no words"));
        }
        let words = self.renumber();
        let (levels, counts) = count::count(self.corpus, words.len(), self.options.order);
        let (levels, entries) = match self.options.max_bytes {
            None => {
                let entries = smooth::estimate(&levels, &counts, |_, _| true);
                (levels, entries)
            }
            Some(budget) => prune::estimate_within(budget, &words, &levels, &counts)?,
        };
        Ok(BackoffModel { words, levels, entries })
    }

    #[inline]
    fn push(&mut self, token: &str) {
        match self.words.id(token) {
            START | END => {}
            id => self.corpus.ids.push(id),
        }
    }

    fn end_sentence(&mut self, weight: u8) -> Result<(), Error> {
        self.corpus.ids.push(END);
        self.corpus.weights.push(weight);
        Ok(OutOfRange::check("the number of tokens", self.corpus.ids.len(), 0..=Self::MAX_TOKENS)?)
    }

    /// Keeps the commonest words, and gives them the lowest ids.
    fn renumber(&mut self) -> Vec<String> {
        let mut uses = vec![0_u64; self.words.len()];
        for (sentence, weight) in self.corpus.sentences() {
            sentence.iter().for_each(|&id| uses[id as usize] += u64::from(weight));
        }
        let word = |id: u32| self.words.word(id);
        let is_printable =
            |&id: &u32| !word(id).is_empty() && !word(id).contains(char::is_whitespace);
        let mut kept: Vec<u32> = (0..uses.len() as u32).filter(is_printable).collect();
        kept[RESERVED.len()..].sort_by_key(|&id| (std::cmp::Reverse(uses[id as usize]), word(id)));
        kept.truncate(RESERVED.len() + self.options.max_words);

        let mut new_ids = vec![UNKNOWN; uses.len()];
        (0..).zip(&kept).for_each(|(new, &old)| new_ids[old as usize] = new);
        self.corpus.ids.iter_mut().for_each(|id| *id = new_ids[*id as usize]);
        kept.into_iter().map(|id| word(id).into()).collect()
    }
}

impl fmt::Debug for NgramTrainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("NgramTrainer").field("options", &self.options))
            .field("sentences", &self.corpus.weights.len())
            .finish_non_exhaustive()
    }
}
