//! Infers the kinds of blocks that have no markup to show them.

use super::boundary::flags_of;
use super::chars::{is_closer, is_space, is_stop, is_word_char};
use super::display::is_ruled_row;
use super::marker::is_roman;
use super::references::mark_references;
use super::verse::{is_title, mark_loose_verse};
use crate::ParagraphKind::{Caption, Heading, ListItem, Matter, Note, Prose, Table, Verse};
use crate::support::floor_boundary;
use crate::{Block, Language, ParagraphKind, WordFlags};

pub(super) const LONGEST_HEADING: usize = 80;
const LONGEST_CAPTION: usize = 400;

/// Gives a more exact kind to those of the body's blocks that show one.
pub(crate) fn infer_kinds(text: &str, blocks: &mut Vec<Block>, language: &dyn Language) {
    // A lone block is the text itself, whatever it looks like.
    if blocks.len() < 2 {
        return;
    }
    mark_gutenberg_matter(text, blocks);
    for block in blocks.iter_mut().filter(|block| matches!(block.kind, Prose | Heading)) {
        block.kind = apparatus_kind(&text[block.body()], language).unwrap_or(block.kind);
    }
    mark_references(text, blocks);
    mark_quantities(text, blocks);
    mark_loose_verse(text, blocks, language);

    let last_stop = blocks.iter().rposition(|block| text[block.body()].rfind(is_stop).is_some());
    let (stopped, rest) = blocks.split_at_mut(last_stop.unwrap_or(0));
    let is_early_reader = is_mostly_bare_lines(text, stopped, rest, language);
    for block in stopped {
        if is_early_reader && is_bare_line(text, block, language) {
            block.kind = Prose;
        } else if block.kind == Prose && is_heading(&text[block.body()]) {
            block.kind = Heading;
        }
    }
    // Early readers and poems may have no stops, and their titles must not be their only prose.
    let last_lines = rest.iter().rposition(|block| matches!(block.kind, Verse | ListItem));
    for block in &mut rest[..last_lines.unwrap_or(0)] {
        let body = &text[block.body()];
        if block.kind == Prose && is_heading(body) && is_title(body, language) {
            block.kind = Heading;
        }
    }
}

/// A clause with no stop and no marker, which may be a sentence all the same.
fn is_bare_line(text: &str, block: &Block, language: &dyn Language) -> bool {
    let body = &text[block.body()];
    matches!(block.kind, Prose | ListItem)
        && block.body() == block.range()
        && is_heading(body)
        && body.starts_with(char::is_alphabetic)
        && !is_title(body, language)
}

/// Whether such lines before the last stop far outweigh the rest, and so cannot be its headings.
fn is_mostly_bare_lines(
    text: &str,
    stopped: &[Block],
    rest: &[Block],
    language: &dyn Language,
) -> bool {
    let length = |block: &Block| block.body().len();
    let all = stopped.iter().chain(rest).filter(|it| matches!(it.kind, Prose | ListItem | Verse));
    let least = 2 * all.map(length).sum::<usize>() / 3;
    let short = stopped.iter().filter(|it| length(it) <= LONGEST_HEADING);
    let bare = short.clone().filter(|it| is_bare_line(text, it, language));
    short.map(length).sum::<usize>() > least
        && bare.clone().nth(2).is_some()
        && bare.map(length).sum::<usize>() > least
}

/// Makes a list of lines in a row such as "2 eggs" and "½ tsp. salt".
fn mark_quantities(text: &str, blocks: &mut [Block]) {
    let is_quantity = |block: &Block| {
        let body = &text[block.body()];
        block.kind == Prose
            && body.len() <= LONGEST_HEADING
            && body.starts_with(char::is_numeric)
            && !ends_sentence(body)
            && body.chars().find(|c| c.is_alphabetic()).is_some_and(char::is_lowercase)
    };
    for run in blocks.chunk_by_mut(|a, b| is_quantity(a) && is_quantity(b)) {
        if run.len() > 1 {
            run.iter_mut().for_each(|block| block.kind = ListItem);
        }
    }
}

pub(super) fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches(is_closer).ends_with(is_stop)
}

/// Whether it is short, and has no punctuation to make it a sentence or lead into one.
pub(super) fn is_heading(line: &str) -> bool {
    if line.len() > LONGEST_HEADING {
        return false;
    }
    let bare = line.trim_end_matches(is_closer);
    !bare.ends_with([',', ';', ':', '-', '—']) && !bare.ends_with(is_stop) && !bare.contains(". ")
}

/// The kind that a block's opening words give it.
fn apparatus_kind(body: &str, language: &dyn Language) -> Option<ParagraphKind> {
    if !matches!(
        body.as_bytes(),
        [b'[' | b'F' | b'P' | b'B' | b'b' | b'W' | b'I' | b'E' | b'R', ..]
            | [b'T', b'a' | b'A' | b'r' | b'H', ..]
            | [b'T', b'h', b'e', b' ', b'E' | b'e', ..]
            | [b'A' | b'S', b'C' | b'c', ..]
            | [b'C' | b'L' | b'|' | 0xc2, ..]
            | [0xe2, 0x94 | 0x95, ..]
    ) {
        return None;
    }
    let (first, rest) = body[..floor_boundary(body, LONGEST_HEADING)].split_once(is_space)?;
    match first.trim_end_matches(':') {
        "[Illustration" => Some(Caption),
        "[Footnote" | "[Sidenote" => Some(Note),
        "Figure" | "FIGURE" | "Fig." | "FIG." | "Table" | "TABLE" | "Plate" | "Photo" => {
            (body.len() <= LONGEST_CAPTION && opens_with_label(rest)).then_some(Caption)
        }
        "By" | "by" | "BY" => is_byline(body, rest, language).then_some(Matter),
        "Written" | "Illustrated" | "Translated" | "Edited" | "Retold" | "Posted" => {
            is_byline(body, rest.strip_prefix("by ")?, language).then_some(Matter)
        }
        "CHAPTER" | "Chapter" | "PART" | "BOOK" | "ACT" | "SCENE" | "Scene" => {
            (body.len() <= LONGEST_HEADING && is_division(first, rest, language)).then_some(Heading)
        }
        "©" | "Copyright" | "COPYRIGHT" | "ISBN" => {
            let is_notice = first == "©"
                || rest.starts_with(|c: char| c == '©' || c.is_ascii_digit())
                || rest.starts_with("(c)")
                || rest.starts_with("(C)");
            (is_notice && body.len() <= LONGEST_CAPTION).then_some(Matter)
        }
        "The" | "THE" => {
            let is_end = rest.trim_end_matches(is_stop).eq_ignore_ascii_case("end");
            is_end.then_some(Heading)
        }
        "Last" => {
            let is_stamp = ["updated", "modified", "Updated", "Modified"]
                .iter()
                .any(|word| rest.starts_with(word));
            let has_date = || rest.contains(|c: char| c.is_ascii_digit());
            (is_stamp && body.len() <= LONGEST_HEADING && has_date()).then_some(Matter)
        }
        // A table with a rule under each row comes as a block for each.
        _ => is_ruled_row(body).then_some(Table),
    }
}

/// "CHAPTER IV." or "Chapter 2. The Flood.", and not "Chapter 2 tells of the flood."
fn is_division(name: &str, rest: &str, language: &dyn Language) -> bool {
    let (label, title) = rest.split_once(is_space).unwrap_or((rest, ""));
    let number = label.trim_end_matches(['.', ':']);
    let is_number = number.parse::<u16>().is_ok()
        || number.split(['L', 'C']).all(|part| is_roman(part.as_bytes()));
    let is_shouted = !name.contains(char::is_lowercase);
    is_number
        && (1..label.len()).contains(&number.len())
        && (is_shouted || is_title(title, language))
}

/// "2.1. The delta", "3: Rainfall" or "4 A hive", and not "2 shows the delta".
fn opens_with_label(text: &str) -> bool {
    let Some((label, rest)) = text.split_once(is_space) else { return false };
    let rest = rest.trim_start_matches(|c| !is_word_char(c));
    label.starts_with(|c: char| c.is_ascii_digit())
        && !label.ends_with(',')
        && (label.ends_with([':', '.']) || rest.starts_with(char::is_uppercase))
}

/// "By Ada Moss", and not "By the River" or "By Monday it was over."
fn is_byline(body: &str, names: &str, language: &dyn Language) -> bool {
    if body.len() > LONGEST_HEADING || ends_sentence(body) || body.ends_with([',', ':', ';']) {
        return false;
    }
    let words = names.split(is_space).map(|word| word.trim_matches(|c| !is_word_char(c))).take(2);
    let flags: Vec<_> = words
        .take_while(|word| word.starts_with(char::is_uppercase))
        .map(|word| if word.len() == 1 { WordFlags::NAME } else { flags_of(word, language) })
        .collect();
    let is_name =
        |it: &WordFlags| it.contains(WordFlags::NAME) || !it.contains(WordFlags::DICTIONARY);
    flags.len() == 2 && !flags[0].contains(WordFlags::FUNCTION) && flags.iter().any(is_name)
}

/// Whether a line is one of those that Project Gutenberg puts before (`true`) or after a book.
#[inline]
pub(super) fn gutenberg_marker(line: &str) -> Option<bool> {
    if !matches!(line.as_bytes(), [b'*', ..] | [b'E', b'n' | b'N', ..]) {
        return None;
    }
    let words = line.trim_start_matches(['*', ' ']).as_bytes();
    let opens = |phrase: &str| {
        words.get(..phrase.len()).is_some_and(|it| it.eq_ignore_ascii_case(phrase.as_bytes()))
    };
    let starts = ["start of the project gutenberg", "start of this project gutenberg"];
    let ends = [
        "end of the project gutenberg",
        "end of this project gutenberg",
        "end of project gutenberg",
    ];
    if starts.into_iter().any(opens) || opens("end*the small print") {
        Some(true)
    } else {
        ends.into_iter().any(opens).then_some(false)
    }
}

fn mark_gutenberg_matter(text: &str, blocks: &mut [Block]) {
    const CREDITS: [&str; 4] =
        ["Produced by", "E-text prepared by", "This etext was", "This eBook was"];
    // Where the header that a start marker would close begins.
    let (mut header, mut is_past_book) = (Some(0), false);
    for at in 0..blocks.len() {
        match gutenberg_marker(&text[blocks[at].body()]) {
            Some(true) => {
                let credited = blocks.get(at + 1).is_some_and(|next| {
                    CREDITS.iter().any(|credit| text[next.body()].starts_with(credit))
                });
                // The credit runs to a blank line.
                let is_wrapped = |pair: &&[Block]| {
                    text[pair[0].range().end..pair[1].range().start].matches('\n').count() == 1
                };
                let wrapped = blocks[at + 1..].windows(2).take(2).take_while(is_wrapped).count();
                let last = if credited { at + 1 + wrapped } else { at };
                let matter = header.take().unwrap_or(at)..=last;
                blocks[matter].iter_mut().for_each(|block| block.kind = Matter);
                is_past_book = false;
            }
            Some(false) => is_past_book = true,
            None => {}
        }
        if is_past_book {
            blocks[at].kind = Matter;
        }
    }
}
