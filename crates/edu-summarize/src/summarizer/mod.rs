//! The options, and the entry points that share them.

mod compress;
mod sentence;
mod summary;
mod titles;

use std::fmt;

use edu_text_core::ChildFilter;
use edu_text_core::grammar::Tagger;
use serde::{Deserialize, Serialize};

use crate::{Compressor, Error, Passage, Saliency, Selector, WordSelector};
pub use compress::Compression;
pub use summary::{KeyPhrase, KeySentence};
pub use titles::{Section, TitleKind};

/// The kind of title to write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// A sentence for a section that reports news, and a phrase for any other.
    #[default]
    Auto,
    /// A key phrase: *Coral reefs*.
    Phrase,
    /// A shortened sentence, *Coral reefs shelter young fish*, or a phrase where none is safe.
    Sentence,
}

/// Writes titles, shortens sentences and picks out what matters in a text.
///
/// ```
/// use edu_summarize::{Style, Summarizer};
///
/// let summarizer = Summarizer::builder().style(Style::Phrase).whole(true).build()?;
/// let text = "Sand dunes move with the wind.\n\nGrass can hold sand dunes in place.";
/// assert_eq!(summarizer.titles(text)?[0].title, "Sand dunes");
/// # Ok::<(), edu_summarize::Error>(())
/// ```
#[derive(Clone)]
pub struct Summarizer<'m> {
    selector: &'m dyn Selector,
    /// `None` stands for the embedded one, which is not opened until it is needed.
    compressor: Option<&'m dyn Compressor>,
    #[cfg(feature = "rerank")]
    reranker: Option<crate::Reranker<'m>>,
    tagger: &'m Tagger,
    child_filter: Option<&'m ChildFilter>,
    style: Style,
    whole: bool,
    max_words: Option<usize>,
    section_words: (usize, usize),
}

/// The options of a [`Summarizer`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SummarizerBuilder<'m>(Summarizer<'m>);

impl Default for Summarizer<'_> {
    fn default() -> Self {
        Self {
            selector: WordSelector::english(),
            compressor: None,
            #[cfg(feature = "rerank")]
            reranker: None,
            tagger: Tagger::english(),
            child_filter: Some(ChildFilter::english()),
            style: Style::Auto,
            whole: false,
            max_words: None,
            section_words: (40, 250),
        }
    }
}

impl<'m> Summarizer<'m> {
    /// Starts from the defaults.
    pub fn builder() -> SummarizerBuilder<'m> {
        SummarizerBuilder(Self::default())
    }

    fn compressor(&self) -> Option<&'m dyn Compressor> {
        #[cfg(feature = "compressor")]
        return Some(self.compressor.unwrap_or_else(|| crate::CrfCompressor::english()));
        #[cfg(not(feature = "compressor"))]
        self.compressor
    }

    /// The selector's answer, made safe: one number from 0 to 1 for each word.
    fn saliency(&self, passage: &Passage<'_>) -> Saliency {
        let mut saliency = self.selector.saliency(passage);
        saliency.words.resize(passage.words().len(), 0.0);
        for word in &mut saliency.words {
            *word = if word.is_nan() { 0.0 } else { word.clamp(0.0, 1.0) };
        }
        saliency
    }

    fn is_fit(&self, text: &str) -> bool {
        self.child_filter.is_none_or(|filter| filter.is_fit(text))
    }
}

impl<'m> SummarizerBuilder<'m> {
    /// The kind of title; [`Style::Auto`] by default.
    pub fn style(self, style: Style) -> Self {
        Self(Summarizer { style, ..self.0 })
    }

    /// Whether to take the whole text as one section.
    pub fn whole(self, whole: bool) -> Self {
        Self(Summarizer { whole, ..self.0 })
    }

    /// The most words in a title (14 by default) or a compression (no limit by default). A
    /// compression is longer where nothing shorter is faithful.
    pub fn max_words(self, max_words: usize) -> Self {
        Self(Summarizer { max_words: Some(max_words), ..self.0 })
    }

    /// Paragraphs of under `min` words are merged, and text of over `max` is split: 40 and 250 by
    /// default.
    pub fn section_words(self, min: usize, max: usize) -> Self {
        Self(Summarizer { section_words: (min, max), ..self.0 })
    }

    /// Replaces the embedded selector.
    pub fn selector(self, selector: &'m dyn Selector) -> Self {
        Self(Summarizer { selector, ..self.0 })
    }

    /// Replaces the embedded compressor.
    pub fn compressor(self, compressor: &'m dyn Compressor) -> Self {
        Self(Summarizer { compressor: Some(compressor), ..self.0 })
    }

    /// Lets a language model choose among the compressor's candidates.
    #[cfg(feature = "rerank")]
    pub fn reranker(self, reranker: crate::Reranker<'m>) -> Self {
        Self(Summarizer { reranker: Some(reranker), ..self.0 })
    }

    /// Replaces the embedded tagger and parser.
    pub fn tagger(self, tagger: &'m Tagger) -> Self {
        Self(Summarizer { tagger, ..self.0 })
    }

    /// Replaces the filter that written titles and key phrases must pass. `None` allows any word.
    pub fn child_filter(self, child_filter: Option<&'m ChildFilter>) -> Self {
        Self(Summarizer { child_filter, ..self.0 })
    }

    /// Checks the options.
    pub fn build(self) -> Result<Summarizer<'m>, Error> {
        let ((min, max), summarizer) = (self.0.section_words, self.0);
        Error::unless(summarizer.max_words != Some(0), "max_words", "at least 1")?;
        Error::unless(
            min <= max && max > 0,
            "section_words",
            "a least, and then a most of 1 or more",
        )?;
        if summarizer.style == Style::Sentence && summarizer.compressor().is_none() {
            return Err(Error::NoCompressor);
        }
        Ok(summarizer)
    }
}

impl fmt::Debug for Summarizer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Summarizer");
        fields.field("style", &self.style).field("whole", &self.whole).finish_non_exhaustive()
    }
}
