//! Bundles: several sentences that share one missing word.

mod contexts;
mod index;
mod search;

pub use contexts::{Context, SentenceFilter};
use edu_lm::{ContextModel, GapModel, MaskedModel, NgramModel};
use edu_text_core::{Exercise, Gap, OutOfRange, lookup_key};
pub use index::{IndexBuilder, SentenceIndex};
use serde::{Deserialize, Serialize};

use crate::{Error, spelling};

/// Sentences that together leave one word for their gaps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bundle {
    /// The missing word, in lower case.
    pub word: String,
    /// The sentences, in the order that they were chosen.
    pub sentences: Vec<Context>,
    /// The natural log of how much likelier the word is than its rival, in all the gaps at once.
    pub disambiguation: f32,
    /// The next likeliest word.
    pub rival: String,
}

impl Bundle {
    /// The bundle as an exercise, with a sentence on each line.
    ///
    /// # Errors
    ///
    /// If a sentence's range was edited so that it no longer holds a word.
    pub fn exercise(&self) -> Result<Exercise, Error> {
        let (mut text, mut gaps) = (String::new(), Vec::new());
        for Context { text: sentence, range } in &self.sentences {
            let range =
                text.len().saturating_add(range.start)..text.len().saturating_add(range.end);
            gaps.push(Gap::new(range).accepting(spelling::variants(&self.word)));
            text.extend([sentence, "\n"]);
        }
        Ok(Exercise::new(text, gaps)?.with_instructions("Find the one word that fits every gap."))
    }
}

/// Makes bundles, by adding greedily the sentence that most raises the word's odds against its rivals. Near ties
/// go to the sentence where the word is likelier.
///
/// ```
/// use edu_cloze::{Bundler, SentenceIndex};
///
/// let index = SentenceIndex::new([
///     "Students take notes in class. The race will take place on Friday. \
///      Please take care of my dog. Some people take the bus.",
/// ])?;
/// let bundle = Bundler { size: 2, ..Bundler::default() }.bundle(&index, "take")?;
/// assert!(bundle.disambiguation > 4.0);
/// assert!(!bundle.exercise()?.worksheet().contains("take"));
/// # Ok::<(), edu_cloze::Error>(())
/// ```
#[derive(Clone)]
pub struct Bundler<'m> {
    /// How many sentences, from 1 to 20. The default is 4.
    pub size: usize,
    /// A bundle with less disambiguation is refused. The default is 4.
    pub threshold: f32,
    /// Which sentences are candidates.
    pub filter: SentenceFilter,
    /// Says which words fit each gap. The default is the embedded encoder.
    pub model: &'m dyn GapModel,
    /// A fast model that first picks the most promising candidates, so that `model` reads only
    /// those. The default is the embedded n-grams. With `None`, `model` reads them all.
    pub screen: Option<&'m dyn GapModel>,
}

impl Default for Bundler<'_> {
    fn default() -> Self {
        Self {
            size: 4,
            threshold: 4.0,
            filter: SentenceFilter::default(),
            model: MaskedModel::english(),
            screen: Some(NgramModel::english()),
        }
    }
}

impl Bundler<'_> {
    /// The default settings, with the fast models alone.
    pub fn quick() -> Self {
        Self { model: ContextModel::english(), ..Self::default() }
    }

    /// The best bundle for a word from a corpus.
    ///
    /// # Errors
    ///
    /// As [`SentenceIndex::contexts`] and [`Self::bundle_from`].
    pub fn bundle(&self, index: &SentenceIndex, word: &str) -> Result<Bundle, Error> {
        self.bundle_from(&index.contexts(word, &self.filter)?)
    }

    /// The best bundle from your own sentences, which must all hide one word. The filter is not used.
    ///
    /// # Errors
    ///
    /// If the size is out of range, the candidates are too few or hide different words, the best
    /// bundle is under the threshold, or a model fails.
    pub fn bundle_from(&self, candidates: &[Context]) -> Result<Bundle, Error> {
        OutOfRange::check("the size of a bundle", self.size, 1..=20)?;
        let too_few = |found| Error::TooFewSentences { found, wanted: self.size };
        let hidden = |context: &Context| {
            context.text.get(context.range.clone()).map(|word| lookup_key(word).into_owned())
        };
        let word = hidden(candidates.first().ok_or(too_few(0))?).ok_or(Error::NotAWord)?;
        if candidates.iter().any(|context| hidden(context).as_ref() != Some(&word)) {
            return Err(Error::NotAWord);
        }
        let bundle = search::best_bundle(self, word, candidates)?;
        if bundle.sentences.len() < self.size {
            return Err(too_few(bundle.sentences.len()));
        }
        if bundle.disambiguation < self.threshold {
            let Bundle { rival, disambiguation, .. } = bundle;
            return Err(Error::Ambiguous { rival, disambiguation, threshold: self.threshold });
        }
        Ok(bundle)
    }
}

impl std::fmt::Debug for Bundler<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bundler")
            .field("size", &self.size)
            .field("filter", &self.filter)
            .finish_non_exhaustive()
    }
}
