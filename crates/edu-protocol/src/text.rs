//! A text that is prepared once for any number of responses.

use std::fmt;
use std::sync::Arc;

use edu_lm::Embeddings;
use edu_text_core::{Document, Passage, TooLong};

use crate::align::Alignment;
use crate::prepared::{Prepared, Sentence};
use crate::screen::Response;
use crate::words::{Vectors, english_vectors};
use crate::{Assessment, Error, Levels, MAX_PASSAGE_BYTES, Source, Strategy, StrategyModel};

/// Finds the strategies in a response to sentence `target` of a text, counted from 0.
///
/// For more than one response, prepare a [`Text`].
///
/// # Errors
///
/// As [`Text::new`] and [`Text::assess`].
pub fn assess(text: &str, target: usize, response: &str) -> Result<Assessment, Error> {
    Text::new(text)?.assess(target, response)
}

/// The sentences that students read, ready for their responses. Clones share the work.
///
/// ```
/// use edu_protocol::{Strategy, Text};
///
/// let passage = "Beavers build dams of mud and logs. A deep pond forms. Wolves cannot cross it.";
/// let response = "the dams made of logs keep the wolfs away";
/// let found = Text::new(passage)?.assess(2, response)?;
///
/// let word = &found.evidence[0];
/// assert_eq!((&response[word.range.clone()], word.strategy), ("dams", Strategy::DistalBridge));
/// assert_eq!(word.source.clone().map(|source| &passage[source.range]), Some("dams"));
/// # Ok::<(), edu_protocol::Error>(())
/// ```
#[derive(Clone)]
pub struct Text(pub(crate) Arc<Prepared>);

impl Text {
    /// The name of the default method in [`Levels`].
    pub const METHOD: &str = "alignment";

    /// Prepares English prose. Only the sentences of its [prose](Passage) are counted.
    ///
    /// # Errors
    ///
    /// If the text is too long, is empty or is not English.
    pub fn new(text: &str) -> Result<Self, Error> {
        TooLong::check("a text", text.len(), MAX_PASSAGE_BYTES)?;
        Self::from_document(&Document::new(text)?)
    }

    /// [`Self::new`], for a text that is analysed already.
    ///
    /// # Errors
    ///
    /// If the text is too long, is empty or is not English.
    pub fn from_document<'d>(passage: impl Into<Passage<'d>>) -> Result<Self, Error> {
        let passage = passage.into();
        TooLong::check("a text", passage.range().len(), MAX_PASSAGE_BYTES)?;
        passage.check_language()?;
        let text = passage.document().text();
        let ranges = passage.prose().flat_map(Passage::sentences).map(|sentence| sentence.range());
        Self::prepare(ranges.map(|range| (range.start, &text[range])), english_vectors())
    }

    /// Prepares a text in the pieces that it is shown in. Each counts as one sentence.
    ///
    /// # Errors
    ///
    /// If the text is too long, is empty or is not English.
    pub fn from_sentences(sentences: &[impl AsRef<str>]) -> Result<Self, Error> {
        let sentences = sentences.iter().map(AsRef::as_ref);
        let length = sentences.clone().map(|sentence| sentence.len() + 1).sum();
        TooLong::check("a text", length, MAX_PASSAGE_BYTES)?;
        Document::new(&sentences.clone().collect::<Vec<_>>().join(" "))?.check_language()?;
        Self::prepare(sentences.map(|sentence| (0, sentence)), english_vectors())
    }

    /// The same text with other word vectors. Its scores will need cut points of their own.
    ///
    /// # Errors
    ///
    /// If the embeddings fail, or return NaN or a wrong length.
    pub fn with_embeddings(
        &self,
        embeddings: &(impl Embeddings + Clone + 'static),
    ) -> Result<Self, Error> {
        Self::prepare(
            self.0.sentences.iter().map(|s| (s.start, &*s.text)),
            Arc::new(embeddings.clone()),
        )
    }

    /// Its sentences, which a `target` counts from 0.
    pub fn sentences(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.sentences.iter().map(|sentence| &*sentence.text)
    }

    /// The word that some evidence came from, as it is written in this text.
    pub fn word(&self, source: &Source) -> Option<&str> {
        let Sentence { text, start, .. } = self.0.sentences.get(source.sentence)?;
        text.get(source.range.start.checked_sub(*start)?..source.range.end.checked_sub(*start)?)
    }

    /// Finds the strategies in a response to sentence `target`.
    ///
    /// # Errors
    ///
    /// If `target` is past the last sentence, the response is too long, or the embeddings fail.
    pub fn assess(&self, target: usize, response: &str) -> Result<Assessment, Error> {
        self.assess_with(target, response, StrategyModel::english())
    }

    /// [`Self::assess`], with weights of your own. Its scores will need cut points of their own.
    ///
    /// # Errors
    ///
    /// If `target` is past the last sentence, the response is too long, or the embeddings fail.
    pub fn assess_with(
        &self,
        target: usize,
        response: &str,
        model: &StrategyModel,
    ) -> Result<Assessment, Error> {
        self.0.sentence(target)?;
        let response = Response::read(&self.0, target, response)?;
        let alignment = Alignment::new(&self.0, target, &response)?;
        let findings = model.findings(alignment.measures());
        let flag = alignment.flag(findings.scores[Strategy::Elaboration as usize]);
        let cuts = Levels::english().get(Self::METHOD).unwrap_or_default();
        Ok(Assessment::new(target, findings, flag, &cuts))
    }

    fn prepare<'s>(
        pieces: impl Iterator<Item = (usize, &'s str)>,
        vectors: Vectors,
    ) -> Result<Self, Error> {
        Ok(Self(Prepared::new(pieces, vectors)?.into()))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Text ")?;
        f.debug_list().entries(self.sentences()).finish()
    }
}
