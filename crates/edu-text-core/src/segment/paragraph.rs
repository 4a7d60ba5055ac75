//! Finds paragraphs. A blank line always ends one. A single line break may end one too, or may
//! only wrap it: the words on either side and the widths of the lines nearby decide.

use std::ops::Range;

use super::boundary::{flags_of, sentence_end};
use super::chars::{is_blank, is_closer, is_space, is_stop, is_word_char};
use super::marker::{Marker, marker};
use crate::{Language, ParagraphKind, WordFlags};

/// Lines longer than this were not wrapped to a width.
const WIDEST_WRAP: usize = 160;
/// A full line this long is taken as wrapped even when no line nearby plainly is.
const USUAL_WRAP: usize = 50;
/// Three or more lines this short, with no stop among them, are a list.
const WIDEST_LIST: usize = 32;
/// How many lines on each side show the width.
const NEARBY: usize = 3;
const LONGEST_HEADING: usize = 80;

pub(crate) struct Block {
    pub range: Range<usize>,
    /// Where the words begin, after any marker.
    pub body: usize,
    pub kind: ParagraphKind,
}

struct Line {
    /// Without the space, or the `>` of a quotation, at its edges.
    range: Range<usize>,
    marker: Option<(Marker, usize)>,
    ending: Ending,
}

/// What the words around a line break say about it.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    SentenceEnds,
    SentenceGoesOn,
    Unclear,
}

/// Calls `found` with each paragraph, in order.
pub(crate) fn paragraphs(text: &str, language: &dyn Language, mut found: impl FnMut(Block)) {
    let mut lines: Vec<Line> = Vec::new();
    let (mut start, mut has_wrapped) = (0, false);
    while start < text.len() {
        let rest = &text[start..];
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let line = rest[..length].trim_start_matches(|c| is_blank(c) || c == '>');
        let line_start = start + length - line.len();
        let line = line.trim_end_matches(is_blank);
        if line.contains(is_word_char) || (!lines.is_empty() && is_stray_punctuation(line)) {
            if let Some(last) = lines.last_mut() {
                last.ending = ending(&text[..line_start + line.len()], &last.range, line, language);
                has_wrapped |= last.ending == Ending::SentenceGoesOn;
            }
            let range = line_start..line_start + line.len();
            lines.push(Line { range, marker: marker(line), ending: Ending::Unclear });
        } else {
            group(text, &lines, has_wrapped, &mut found);
            lines.clear();
        }
        start += length + line_break_length(&rest.as_bytes()[length..]);
    }
    group(text, &lines, has_wrapped, &mut found);
}

/// One break is LF, CR, CRLF, or the CR CR LF that converting CRLF twice leaves.
fn line_break_length(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        _ => 1,
    }
}

/// Punctuation that a wrap left on a line of its own. A rule such as `* * *` parts paragraphs.
fn is_stray_punctuation(line: &str) -> bool {
    line.starts_with(|c| is_stop(c) || (is_closer(c) && c != '*' && c != '_'))
}

fn ending(text: &str, line: &Range<usize>, next: &str, language: &dyn Language) -> Ending {
    let bare = text[line.clone()].trim_end_matches(is_closer);
    if bare.ends_with(is_stop) {
        let stop = line.start + bare.trim_end_matches(is_stop).len();
        return match sentence_end(text, line.start, stop, language) {
            Ok(end) if end <= line.end => Ending::SentenceEnds,
            _ => Ending::SentenceGoesOn,
        };
    }
    let last_word = bare.rsplit(is_space).next().unwrap_or_default();
    let goes_on = next.trim_start_matches(|c| !is_word_char(c)).starts_with(char::is_lowercase)
        || is_stray_punctuation(next) && !next.contains(is_word_char)
        || last_word.starts_with(char::is_lowercase)
            && (last_word.ends_with('-')
                || flags_of(last_word, language).contains(WordFlags::LINKING));
    if goes_on { Ending::SentenceGoesOn } else { Ending::Unclear }
}

/// Groups the lines between two blank lines into paragraphs.
fn group(text: &str, lines: &[Line], has_wrapped: bool, found: &mut impl FnMut(Block)) {
    let mut first = 0;
    for i in 0..lines.len() {
        if i + 1 < lines.len() && wraps(text, lines, first, i, has_wrapped) {
            continue;
        }
        let range = lines[first].range.start..lines[i].range.end;
        let (kind, marker_length) = match lines[first].marker {
            Some((Marker::Heading, length)) => (ParagraphKind::Heading, length),
            Some((_, length)) => (ParagraphKind::ListItem, length),
            None if is_heading(text, &range) => (ParagraphKind::Heading, 0),
            None => (ParagraphKind::Prose, 0),
        };
        found(Block { body: range.start + marker_length, range, kind });
        first = i + 1;
    }
}

fn is_heading(text: &str, range: &Range<usize>) -> bool {
    let bare = text[range.clone()].trim_end_matches(is_closer);
    range.len() <= LONGEST_HEADING
        && !bare.ends_with([',', ';', ':', '-', '—'])
        && !bare.ends_with(is_stop)
        && !bare.contains(". ")
        && text[range.end..].contains(is_word_char)
}

/// Whether the paragraph that began at line `first` goes on after line `i`. `has_wrapped` says
/// that some sentence so far has run over a line break.
fn wraps(text: &str, lines: &[Line], first: usize, i: usize, has_wrapped: bool) -> bool {
    let (line, next) = (&lines[i], &lines[i + 1]);
    if matches!(line.marker, Some((Marker::Heading, _))) {
        return false;
    }
    let around = |reach: usize| lines[i.saturating_sub(reach)..].iter().take(2 * reach + 1);
    let width = around(NEARBY).map(|line| line.range.len()).max().unwrap_or(0);
    let next_word = text[next.range.clone()].split(is_space).next().map_or(0, str::len);
    // The next word would not have fitted, allowing for type in which letters differ in width.
    let is_full = width <= WIDEST_WRAP && (line.range.len() + 1 + next_word) * 4 > width * 3;
    let wraps_nearby = around(3 * NEARBY).any(|line| line.ending == Ending::SentenceGoesOn);

    match next.marker {
        Some((Marker::Heading | Marker::Bullet, _)) => return false,
        Some((Marker::Doubtful, _)) => {
            let in_list = lines[first].marker.is_some()
                || lines[i + 2..].iter().take(NEARBY).any(|line| line.marker.is_some());
            let introduced = text[line.range.clone()].ends_with(':');
            return is_full && line.ending != Ending::SentenceEnds && !in_list && !introduced;
        }
        None => {}
    }
    let is_one_word = |line: &Line| !text[line.range.clone()].contains(is_space);
    let has_stop = |line: &Line| text[line.range.clone()].contains(|c| is_stop(c) || c == ',');
    let is_list =
        (is_one_word(line) && is_one_word(next) && next.range.len() > 2 && !has_stop(next))
            || (width <= WIDEST_LIST && lines.len() > 2 && !around(2 * NEARBY).any(has_stop));
    if is_list
        && lines[first].marker.is_none()
        && !text[line.range.clone()].ends_with(['-', '\u{ad}'])
    {
        return false;
    }
    match line.ending {
        Ending::SentenceGoesOn => true,
        Ending::SentenceEnds => is_full && has_wrapped,
        Ending::Unclear => {
            let after_comma = text[line.range.clone()].ends_with([',', ';']);
            is_full && (wraps_nearby || after_comma || line.range.len() >= USUAL_WRAP)
        }
    }
}
