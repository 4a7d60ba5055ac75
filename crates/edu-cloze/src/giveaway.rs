//! Finds gaps whose answer a student could copy from the sheet.

use std::ops::Range;

use edu_text_core::{Document, ParagraphKind, Passage, WordFlags, lookup_key};

use crate::words::{are_akin, inflections, is_plain_word};
use crate::{Error, Slot};

/// An answer that stands this near its gap, in words, is in plain sight.
const IN_SIGHT: usize = 100;

/// The words that a student sees while filling a gap.
pub(crate) struct Sightings {
    /// Each content word, by its index in the document.
    words: Vec<(usize, String)>,
    /// Each heading's first word in the document, and its content words.
    headings: Vec<(usize, Vec<(usize, String)>)>,
}

impl Sightings {
    pub(crate) fn new(passage: Passage<'_>) -> Self {
        let document = passage.document();
        let before = &document.sentences()[..passage.sentence_indices().start];
        let is_heading = |it: &&edu_text_core::Sentence| it.kind() == ParagraphKind::Heading;
        let headings = before
            .iter()
            .rfind(is_heading)
            .into_iter()
            .chain(passage.sentences().iter().filter(is_heading));
        let headings = headings.map(|it| (it.words().start, content_words(document, it.words())));
        Self {
            words: content_words(document, passage.word_indices()),
            headings: headings.collect(),
        }
    }

    /// Whether a content word, or one akin to it, is near its gap, in the title, or in a heading
    /// of the same page.
    pub(crate) fn gives_away(&self, slot: &Slot) -> bool {
        const PAGE: usize = 600;
        if slot.is_function_word() {
            return false;
        }
        let at = |word: usize| self.words.partition_point(|(index, _)| *index < word);
        let before = at(slot.words.start.saturating_sub(IN_SIGHT))..at(slot.words.start);
        let after = at(slot.words.end)..at(slot.words.end + IN_SIGHT);
        let near = self.words[before].iter().chain(&self.words[after]);
        let place = |word: usize| self.headings.partition_point(|(start, _)| *start < word);
        let page = place(slot.words.start.saturating_sub(PAGE)).saturating_sub(1)
            ..place(slot.words.start + PAGE);
        let headings = self.headings[page].iter().chain(self.headings.first());
        shows(near.chain(headings.flat_map(|(_, words)| words)).map(|(_, word)| word), slot)
    }
}

/// The content words of some texts, such as a title.
pub(crate) fn words_of(texts: &[String]) -> Result<Vec<String>, Error> {
    let mut words = Vec::new();
    for text in texts {
        let document = Document::new(text)?;
        words
            .extend(content_words(&document, 0..document.words().len()).into_iter().map(|it| it.1));
    }
    words.sort();
    words.dedup();
    Ok(words)
}

/// Whether any word that is seen tells a student the answer.
pub(crate) fn shows<'w>(seen: impl IntoIterator<Item = &'w String>, slot: &Slot) -> bool {
    let forms = Vec::from_iter(inflections(&slot.lemma));
    seen.into_iter().any(|word| {
        let may_be_akin = word.bytes().take(3).eq(slot.word.bytes().take(3))
            || word.contains(&slot.lemma)
            || slot.word.contains(word);
        // As "honeybee" shows "bee".
        let is_compound = word
            .strip_suffix(&slot.lemma)
            .is_some_and(|first| first.len() > 3 && is_plain_word(first));
        forms.contains(word) || is_compound || (may_be_akin && are_akin(word, &slot.word))
    })
}

/// The content words among some, in lower case and by their indices. A hyphen parts two.
fn content_words(document: &Document<'_>, words: Range<usize>) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    for (at, word) in words.clone().zip(document.words().get(words).unwrap_or_default()) {
        if !word.entry().is(WordFlags::FUNCTION) {
            let key = lookup_key(&document.text()[word.range()]);
            let parts = key.split(['-', '\'']).filter(|part| part.len() > 1);
            found.extend(parts.map(|part| (at, part.to_owned())));
        }
    }
    found
}
