//! Shortens sentences.

use std::ops::Range;

use edu_text_core::grammar::Tagged;
use edu_text_core::{Document, Passage};
use serde::{Deserialize, Serialize};

use super::Summarizer;
use crate::error::Error;
use crate::faithful::{Cuts, Purpose, Rendered, is_quoted, reads_as_statement};
use crate::shortener::{Shortener, may_shorten};
use crate::tree::Tree;

/// A text with its less important words deleted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Compression {
    /// The words that are left, with a capital first letter and *a* or *an* put right.
    pub compressed: String,
    /// The bytes of the text that were kept, in order.
    pub kept: Vec<Range<usize>>,
}

impl Summarizer<'_> {
    /// Shortens each sentence of a text's prose, without changing what it claims. A heading, and a
    /// sentence that is not English or is over [`MAX_SENTENCE_TOKENS`](crate::MAX_SENTENCE_TOKENS), is left whole.
    ///
    /// # Errors
    ///
    /// As for [`Self::titles`], and if there is no compressor.
    pub fn compress(&self, text: &str) -> Result<Compression, Error> {
        self.compress_in(&Document::new(text)?)
    }

    /// [`Self::compress`], for a document that is analysed already.
    ///
    /// # Errors
    ///
    /// As for [`Self::compress`].
    pub fn compress_in<'d>(&self, passage: impl Into<Passage<'d>>) -> Result<Compression, Error> {
        self.check()?;
        let shortener = self.shortener().ok_or(Error::NoCompressor)?;
        let passage = passage.into();
        let (document, tagged, mut all) =
            (passage.document(), passage.tag(), Compression::default());
        for paragraph in passage.paragraphs().filter(|it| it.sentences()[0].kind().is_body()) {
            let mut space = if all.kept.is_empty() { "" } else { "\n\n" };
            for sentence in paragraph.sentence_indices() {
                let has_spare_word =
                    passage.is_prose(sentence) && document.sentences()[sentence].words().len() > 2;
                let shortened = match has_spare_word && may_shorten(&tagged, sentence) {
                    true => self.shortened(shortener, &tagged, sentence)?,
                    false => None,
                };
                let range = document.sentences()[sentence].range();
                let Rendered { text, sources } = shortened.unwrap_or_else(|| Rendered {
                    text: document.text()[range.clone()].into(),
                    sources: vec![range],
                });
                all.compressed.extend([std::mem::replace(&mut space, " "), &text]);
                all.kept.extend(sources);
            }
        }
        Ok(all)
    }

    /// `None` if the sentence stays as it is.
    fn shortened(
        &self,
        shortener: Shortener<'_>,
        tagged: &Tagged<'_>,
        sentence: usize,
    ) -> Result<Option<Rendered>, Error> {
        let Some(parse) = tagged.parse(sentence) else { return Ok(None) };
        let tree = Tree::new(tagged, &parse);
        let cuts = Cuts::of(&tree, Purpose::Compression);
        let Some(cuts) = cuts.filter(|it| !it.is_empty() && !is_quoted(tagged, sentence)) else {
            return Ok(None);
        };
        let limit = self.max_words.unwrap_or(usize::MAX);
        let keep = cuts.choose(&shortener.worth(tagged, &parse, &cuts, limit)?, limit);
        let short = Rendered::new(&tree, &keep, &[], tagged.document().text());
        let is_sound = keep.contains(&false)
            && reads_as_statement(&short.text, tree.key(cuts.clause.verb), tagged.tagger());
        Ok(is_sound.then_some(short))
    }
}
