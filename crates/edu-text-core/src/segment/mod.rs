//! Cuts text into paragraphs, then sentences, then words.

mod boundary;
pub(crate) mod chars;
mod marker;
mod names;
mod paragraph;
mod sentence;
mod word;

use std::ops::Range;

pub(crate) use names::Names;
pub(crate) use paragraph::paragraphs;
pub(crate) use sentence::sentences;
pub(crate) use word::WordScanner;

use crate::Language;

/// The byte ranges of a text's sentences: those of a [`Document`](crate::Document), without the
/// cost of its words.
///
/// ```
/// use edu_text_core::{English, split_sentences};
///
/// let text = "“Is it 5 p.m. yet?” asked Mrs. Vega. It was.";
/// let sentences = split_sentences(text, English::embedded());
/// assert_eq!(&text[sentences[1].clone()], "It was.");
/// ```
pub fn split_sentences(text: &str, language: &dyn Language) -> Vec<Range<usize>> {
    let mut found = Vec::with_capacity(text.len() / 64);
    paragraphs(text, language, |block| {
        sentences(text, block.body..block.range.end, language, |range| found.push(range));
    });
    found
}
