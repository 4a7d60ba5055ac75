//! Finds the places in a paragraph where a sentence might end.

use std::ops::Range;

use memchr::{memchr2, memchr3};

use super::boundary::sentence_end;
use super::chars::{is_blank, is_stop, is_word_char};
use crate::support::{floor_boundary, overlapping};
use crate::{Block, Language, ParagraphKind};

/// Calls `found` with each sentence of a block. Every one holds a letter or digit.
pub(crate) fn sentences(
    text: &str,
    block: &Block,
    literals: &[Range<usize>],
    language: &dyn Language,
    mut found: impl FnMut(Range<usize>),
) {
    let body = block.body();
    let is_by_lines = match block.kind() {
        ParagraphKind::Table | ParagraphKind::Code | ParagraphKind::Maths => true,
        ParagraphKind::Verse => !text[body.clone()].contains(is_stop),
        _ => false,
    };
    if !is_by_lines {
        return running_sentences(text, body, literals, language, found);
    }
    let mut start = body.start;
    for line in text[body].split_inclusive(['\n', '\r']) {
        if line.contains(is_word_char) {
            let rest = line.trim_start_matches(is_blank);
            let first = start + line.len() - rest.len();
            found(first..first + rest.trim_end_matches(is_blank).len());
        }
        start += line.len();
    }
}

fn running_sentences(
    text: &str,
    paragraph: Range<usize>,
    literals: &[Range<usize>],
    language: &dyn Language,
    mut found: impl FnMut(Range<usize>),
) {
    let text = &text[..paragraph.end];
    let mut start = paragraph.start;
    let mut first_word = text[start..].find(is_word_char).map(|offset| start + offset);
    while let Some(word) = first_word {
        let mut end = find_end(text, word, literals, language);
        let rest = text[end..].trim_start_matches(|c| is_blank(c) || c == '>');
        let next_start = text.len() - rest.len();
        first_word = rest.find(is_word_char).map(|offset| next_start + offset);
        if first_word.is_none() {
            end = text.len();
        }
        found(start..end);
        start = next_start;
    }
}

#[inline]
fn find_end(
    text: &str,
    first_word: usize,
    literals: &[Range<usize>],
    language: &dyn Language,
) -> usize {
    let mut from = first_word;
    while let Some(hit) = next_candidate(text.as_bytes(), from) {
        if let [literal] = &literals[overlapping(literals, hit..hit + 1, Range::clone)] {
            from = literal.end;
            continue;
        }
        match sentence_end(text, first_word, floor_boundary(text, hit), language) {
            Ok(end) => return end,
            Err(resume) => from = resume.max(hit + 1),
        }
    }
    text.len()
}

/// The next byte that may belong to a stop: ASCII ones, a colon, and the last
/// bytes of `…`, `。`, `！` and `？`.
#[inline]
fn next_candidate(bytes: &[u8], from: usize) -> Option<usize> {
    // A window bounds the bytes that are searched again when a later pass finds an earlier place.
    const WINDOW: usize = 256;
    bytes.get(from..)?.chunks(WINDOW).enumerate().find_map(|(index, window)| {
        let at = memchr3(b'.', b'!', b'?', window).unwrap_or(window.len());
        let at = memchr3(b':', 0xa6, 0x82, &window[..at]).unwrap_or(at);
        let at = memchr2(0x81, 0x9f, &window[..at]).unwrap_or(at);
        (at < window.len()).then_some(from + index * WINDOW + at)
    })
}
