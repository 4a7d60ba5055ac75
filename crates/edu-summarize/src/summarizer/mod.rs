//! The options, and the entry points that share them.

mod choice;
mod compress;
mod coverage;
mod summary;
mod titles;

use std::fmt;
use std::ops::RangeInclusive;

pub use compress::Compression;
use edu_text_core::{ChildFilter, OutOfRange};
pub use summary::{KeyPhrase, KeySentence};
pub use titles::{Section, TitleKind};

use crate::compressor::Compressor;
use crate::error::Error;
use crate::rerank::Reranker;
use crate::selector::{Saliency, Selector, WordSelector};
use crate::shortener::Shortener;
use crate::style::Style;
use crate::tagged_prose::TaggedProse;
use crate::title_model::TitleModel;

/// Writes titles, shortens sentences and picks out what matters in a text.
///
/// ```
/// use edu_summarize::{Style, Summarizer};
///
/// let summarizer = Summarizer { style: Style::Phrase, whole: true, ..Summarizer::quick() };
/// let text = "Sand dunes move with the wind.\n\nGrass can hold sand dunes in place.";
/// assert_eq!(summarizer.titles(text)?[0].title, "Sand dunes");
/// # Ok::<(), edu_summarize::Error>(())
/// ```
#[derive(Clone)]
pub struct Summarizer<'m> {
    /// The kind of title.
    pub style: Style,
    /// Whether to take the whole text as one section.
    pub whole: bool,
    /// The most words in a title or a compression. `None` is 14 for a title, and no limit for a
    /// compression, which is longer anyway where nothing shorter is faithful.
    pub max_words: Option<usize>,
    /// Paragraphs of fewer words than the first are merged, and text of more than the second is split.
    pub section_words: RangeInclusive<usize>,
    /// Says which words matter, and so chooses the titles.
    pub selector: &'m dyn Selector,
    /// Says which words to keep. `None` is the embedded one, with the `compressor` feature.
    pub compressor: Option<&'m dyn Compressor>,
    /// Lets a language model choose among the compressor's candidates, with the `rerank` feature.
    pub reranker: Option<Reranker<'m>>,
    /// What written titles and key phrases must pass. `None` allows any word.
    pub child_filter: Option<&'m ChildFilter>,
}

impl Default for Summarizer<'_> {
    fn default() -> Self {
        Self { selector: TitleModel::english(), ..Self::quick() }
    }
}

impl<'m> Summarizer<'m> {
    /// The default settings with the quick selector, which needs no encoder. Its titles are plainer,
    /// and take a few hundredths of the time.
    pub fn quick() -> Self {
        Self {
            selector: WordSelector::english(),
            compressor: None,
            reranker: None,
            child_filter: Some(ChildFilter::english()),
            style: Style::Auto,
            whole: false,
            max_words: None,
            section_words: 40..=250,
        }
    }

    /// Checks the settings, as every other method does.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or [`Style::Sentence`] has no compressor.
    pub fn check(&self) -> Result<(), Error> {
        OutOfRange::unless(self.max_words != Some(0), "max_words", "at least 1")?;
        OutOfRange::unless(
            !self.section_words.is_empty() && *self.section_words.end() > 0,
            "the most words in a section",
            "at least 1, and no fewer than the least",
        )?;
        if self.style == Style::Sentence && self.shortener().is_none() {
            return Err(Error::NoCompressor);
        }
        Ok(())
    }

    fn shortener(&self) -> Option<Shortener<'m>> {
        Shortener::new(self.compressor, self.reranker)
    }

    /// The selector's answer, as one number from 0 to 1 for each word of the prose.
    fn saliency(&self, prose: &TaggedProse<'_>) -> Result<Saliency, Error> {
        let mut saliency = self.selector.prose_saliency(prose)?;
        saliency.words.iter_mut().for_each(|word| *word = word.clamp(0.0, 1.0));
        Ok(saliency)
    }

    fn is_fit(&self, text: &str) -> bool {
        self.child_filter.is_none_or(|filter| filter.is_fit_title(text))
    }
}

impl fmt::Debug for Summarizer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Summarizer");
        fields.field("style", &self.style).field("whole", &self.whole).finish_non_exhaustive()
    }
}
