//! Cuts a book into chapters.

use std::ops::Range;

use edu_summarize::Summarizer;
use edu_text_core::{Document, Paragraph, ParagraphKind};

use super::unwrapped;

/// A text of up to this many words is one chapter, and so are the parts of an overlong chapter.
const SITTING_WORDS: usize = 3000;
const LONGEST_CHAPTER_WORDS: usize = 8000;
/// A shorter chapter, such as a title page, joins the next.
const SHORTEST_CHAPTER_WORDS: usize = 150;

/// A chapter's title, and its bytes.
type Titled = (Option<String>, Range<usize>);

/// The text's own title, and its chapters. Titles are not among the bytes.
pub(super) fn divide(document: &Document<'_>) -> (Option<String>, Vec<Titled>) {
    let all = document.paragraphs();
    let ranks: Vec<_> = all.iter().map(|paragraph| rank(document, paragraph)).collect();
    // A first heading is the title unless it is one of a row of chapters.
    let has_title = ranks.len() > 1
        && ranks[0].is_some_and(|first| first == UNMARKED || !ranks[1..].contains(&Some(first)));
    let (title, first) = (has_title.then(|| heading(document, &all[0])), usize::from(has_title));
    let bytes = |sentences: Range<usize>| {
        let start_of = |sentence: usize| {
            let opened = all.binary_search_by_key(&sentence, |it| it.sentences().start);
            let inside = || {
                document
                    .sentences()
                    .get(sentence)
                    .map_or(document.text().len(), |it| it.range().start)
            };
            opened.map_or_else(|_| inside(), |at| all[at].range().start)
        };
        start_of(sentences.start)..start_of(sentences.end)
    };
    let sentence_at = |paragraph: usize| {
        all.get(paragraph).map_or(document.sentences().len(), |it| it.sentences().start)
    };
    let word_at = |sentence: usize| {
        document.sentences().get(sentence).map_or(document.words().len(), |it| it.words().start)
    };
    if document.words().len() <= SITTING_WORDS {
        return (title, vec![(None, bytes(sentence_at(first)..sentence_at(all.len())))]);
    }

    // Chapters begin at the highest rank of heading that makes them short enough on average.
    let count = |rank: usize| ranks[first..].iter().flatten().filter(|&&it| it <= rank).count();
    let enough = document.words().len().div_ceil(LONGEST_CHAPTER_WORDS).max(2);
    let highest = (1..UNMARKED).find(|&rank| count(rank) >= enough).unwrap_or(UNMARKED);
    let words = |from: usize, to: usize| word_at(sentence_at(to)) - word_at(sentence_at(from));
    let mut starts = vec![first];
    for at in (first + 1..all.len()).filter(|&at| ranks[at].is_some_and(|rank| rank <= highest)) {
        if words(starts[starts.len() - 1], at).min(words(at, all.len())) >= SHORTEST_CHAPTER_WORDS {
            starts.push(at);
        }
    }
    starts.push(all.len());

    let mut chapters = Vec::new();
    for pair in starts.windows(2) {
        let own = ranks[pair[0]].map(|_| heading(document, &all[pair[0]]));
        let (mut start, end) =
            (sentence_at(pair[0] + usize::from(own.is_some())), sentence_at(pair[1]));
        let is_whole = own.is_some() && word_at(end) - word_at(start) <= LONGEST_CHAPTER_WORDS;
        for number in 1.. {
            let pieces = (word_at(end) - word_at(start)).div_ceil(SITTING_WORDS);
            let goal = word_at(start) + (word_at(end) - word_at(start)) / pieces.max(1);
            let cut = document
                .sentences()
                .partition_point(|it| it.words().start < goal)
                .clamp(start, end);
            let tidy = sentence_at(all.partition_point(|it| it.sentences().start < cut));
            let cut = if is_whole {
                end
            } else if word_at(tidy) < goal + SITTING_WORDS / 4 {
                tidy
            } else {
                cut
            };
            let name = match &own {
                Some(own) if number == 1 && cut == end => own.clone(),
                Some(own) => format!("{own}, part {number}"),
                None => format!("Part {}", chapters.len() + 1),
            };
            chapters.push((Some(name), bytes(start..cut)));
            start = cut;
            if start >= end {
                break;
            }
        }
    }
    (title, chapters)
}

const UNMARKED: usize = 7;

/// The level of a heading, from 1.
fn rank(document: &Document<'_>, paragraph: &Paragraph) -> Option<usize> {
    let line = &document.text()[paragraph.range()];
    let names_chapter =
        line.len() < 100 && (line.starts_with("CHAPTER ") || line.starts_with("Chapter "));
    match line.len() - line.trim_start_matches('#').len() {
        _ if paragraph.kind() != ParagraphKind::Heading => (names_chapter
            && line.split_whitespace().nth(1).is_some_and(|it| it.ends_with('.')))
        .then_some(2),
        0 if names_chapter => Some(2),
        0 => Some(UNMARKED),
        marks => Some(marks.min(UNMARKED - 1)),
    }
}

pub(super) fn heading(document: &Document<'_>, paragraph: &Paragraph) -> String {
    unwrapped(document.text()[paragraph.range()].trim_matches('#'))
}

/// A title for a text that has none, from its opening.
pub(super) fn made_title(document: &Document<'_>) -> String {
    let end =
        document.words().get(SITTING_WORDS).map_or(document.text().len(), |it| it.range().start);
    let summarizer = Summarizer { whole: true, ..Summarizer::default() };
    let sections = summarizer.titles(&document.text()[..end]).unwrap_or_default();
    sections.into_iter().next().map_or_else(|| "Reading lesson".into(), |section| section.title)
}
