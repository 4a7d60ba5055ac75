//! Cuts text into paragraphs, then sentences, then words.

mod boundary;
pub(crate) mod chars;
mod display;
mod kinds;
mod marker;
mod names;
mod paragraph;
mod plain_item;
mod references;
mod sentence;
mod verse;
mod word;

use std::ops::Range;

pub(crate) use kinds::infer_kinds;
pub(crate) use names::Names;
pub(crate) use sentence::sentences;
pub(crate) use word::WordScanner;

use crate::document::Standing;
use crate::support::floor_boundary;
use crate::{Block, Language, Layout, MAX_TEXT_BYTES, ParagraphKind};

/// A list item of this many words is taken as a sentence, with or without its stop.
const SENTENCE_WORDS: usize = 8;

/// The layout of plain text, which is within the limit of size.
pub(crate) fn layout(text: &str, language: &dyn Language) -> Layout {
    let mut blocks = Vec::with_capacity(text.len() / 256 + 1);
    paragraph::paragraphs(text, 0, language, &mut blocks);
    infer_kinds(text, &mut blocks, language);
    Layout { blocks, literals: display::literals(text) }
}

/// Reads prose that has line breaks in it as plain text, where they may part verse or paragraphs.
pub(crate) fn split_at_line_breaks(text: &str, blocks: &mut Vec<Block>, language: &dyn Language) {
    let is_broken =
        |block: &Block| block.kind == ParagraphKind::Prose && text[block.body()].contains('\n');
    if blocks.iter().any(is_broken) {
        for block in std::mem::take(blocks) {
            match block.body() {
                body if is_broken(&block) => {
                    paragraph::paragraphs(&text[..body.end], body.start, language, blocks);
                }
                _ => blocks.push(block),
            }
        }
    }
}

/// The claim that a block of so many words has to be prose.
#[inline]
pub(crate) fn standing(text: &str, block: &Block, words: usize) -> Standing {
    let body = || &text[block.body()];
    match block.kind {
        ParagraphKind::Prose => Standing::Prose,
        ParagraphKind::ListItem if words >= SENTENCE_WORDS || kinds::ends_sentence(body()) => {
            Standing::Prose
        }
        ParagraphKind::Verse if body().contains(chars::is_stop) => Standing::Prose,
        ParagraphKind::ListItem | ParagraphKind::Verse => Standing::Fragment,
        ParagraphKind::Heading => Standing::Heading,
        _ => Standing::Apparatus,
    }
}

/// The byte ranges of a text's sentences: those of a [`Document`](crate::Document), without the
/// cost of its words. Text past [`MAX_TEXT_BYTES`] is split in pieces of that size.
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
    let mut start = 0;
    while start < text.len() {
        let piece = &text[start..floor_boundary(text, start + MAX_TEXT_BYTES)];
        let Layout { blocks, literals } = layout(piece, language);
        for block in &blocks {
            sentences(piece, block, &literals, language, |it| {
                found.push(start + it.start..start + it.end)
            });
        }
        start += piece.len();
    }
    found
}
