//! Writes a draft out.

use std::ops::Range;

use edu_text_core::grammar::Upos;
use edu_text_core::support::english::capitalised;
use edu_text_core::support::{one_line, overlapping};
use edu_text_core::{Word, WordFlags};

use super::{Draft, Part};
use crate::faithful::Rendered;
use crate::tagged_prose::TaggedProse;
use crate::tagged_prose::is_content;

impl Draft {
    /// In lower case, but for names and words such as *DNA*.
    pub(crate) fn render(&self, prose: &TaggedProse<'_>) -> Rendered {
        let source = |part: &Part| match part {
            Part::Text(bytes) | Part::Inflected(bytes, _) => Some(bytes.clone()),
            Part::Added(_) => None,
        };
        let piece = |part: &Part| match part {
            Part::Text(bytes) => in_sentence_case(prose, bytes.clone()),
            Part::Inflected(_, word) => word.clone(),
            Part::Added(word) => (*word).into(),
        };
        let text = self.written.clone().unwrap_or_else(|| {
            self.parts
                .iter()
                .map(piece)
                .collect::<Vec<_>>()
                .join(" ")
                .replace(" ,", ",")
                .replace(" ?", "?")
                .replace(" 's ", "'s ")
        });
        Rendered { text, sources: self.parts.iter().filter_map(source).collect() }
    }

    pub(crate) fn render_title(&self, prose: &TaggedProse<'_>) -> Rendered {
        let rendered = self.render(prose);
        Rendered { text: capitalised(&rendered.text), ..rendered }
    }
}

pub(super) fn in_sentence_case(prose: &TaggedProse<'_>, bytes: Range<usize>) -> String {
    let (source, mut text, mut done) =
        (prose.tagged().document().text(), String::new(), bytes.start);
    let words = overlapping(prose.words(), bytes.clone(), Word::range);
    for word in words.clone() {
        let own = prose.words()[word].range();
        if own.start >= done && own.end <= bytes.end {
            text.extend([&source[done..own.start], &cased(prose, word, words.end)]);
            done = own.end;
        }
    }
    one_line(&(text + &source[done..bytes.end]))
}

/// A word of a phrase that stops before the word `end`.
fn cased(prose: &TaggedProse<'_>, at: usize, end: usize) -> String {
    let (word, text) = (&prose.words()[at], prose.text(at));
    let is_upper = |at: usize| !prose.text(at).contains(char::is_lowercase);
    let is_shouted = (at.saturating_sub(2)..at + 3).all(is_upper);
    let has_inner_capital = text.chars().skip(1).any(char::is_uppercase);
    let opens_sentence = at == 0
        || !matches!(prose.marks_after(at - 1), "" | ",")
        || prose.tagged().document().text()[..word.range().start].ends_with('\n');
    // In a heading, "River Otters" cannot be told from "Bill Gates", so both keep their capitals.
    let leads_title = is_content(word)
        && prose.words()[at + 1..end].iter().any(|later| {
            later.is_capitalised()
                && !later.is_name()
                && is_content(later)
                && later.characters() > 1
        });
    let leads_name = is_content(word)
        && at + 1 < end
        && prose.words()[at + 1].is_name()
        && prose.tags(at).upos() == Upos::Propn;
    if text == "I" {
        text.into()
    } else if is_shouted && word.entry().is(WordFlags::NAME) && text.len() > 3 {
        capitalised(&text.to_lowercase())
    } else if is_shouted && word.entry().is(WordFlags::DICTIONARY | WordFlags::FUNCTION)
        || opens_sentence
            && !has_inner_capital
            && !word.is_name()
            && !leads_name
            && !leads_title
            && (word.entry().is_listed() || text.contains('-'))
    {
        text.to_lowercase()
    } else {
        text.into()
    }
}
