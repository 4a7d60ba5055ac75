//! Moodle XML, with embedded answers. Each answer is escaped for the gap, then HTML, then XML.

use edu_text_core::Exercise;

use super::parts::{Blank, instructions, title, write_paragraphs};
use super::{Refusal, each};
use crate::html::escape;

pub(super) fn write(exercises: &[Exercise]) -> Result<String, Refusal> {
    let questions = each(exercises, question)?.concat();
    Ok(format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n{questions}</quiz>\n"))
}

fn question(exercise: &Exercise, number: usize) -> Result<String, Refusal> {
    // Prose must not look like a gap, or like the {#1} that Moodle puts in a gap's place.
    let prose = |text: &str| escape(text).replace('{', "&#123;");
    let paragraphs = write_paragraphs(exercise, prose, gap)?.join("</p>\n<p>");
    let html = format!("<p>{}</p>\n<p>{paragraphs}</p>", prose(&instructions(exercise)));
    Ok(format!(
        "  <question type=\"cloze\">\n    <name><text>{}</text></name>\n    \
         <questiontext format=\"html\"><text>{}</text></questiontext>\n  </question>\n",
        escape(&title(exercise, number)),
        escape(&html),
    ))
}

fn gap(blank: &Blank<'_>) -> Result<String, Refusal> {
    let answer = |text: &str, is_right: bool| {
        // Moodle keeps the backslash of "\~", and takes any other before these as an escape.
        if text.contains('~')
            || text.ends_with('\\')
            || ["\\}", "\\#", "\\*"].iter().any(|it| text.contains(it))
        {
            return Err(blank.refuse("has a ~ or a backslash that Moodle would misread"));
        }
        let credit = match is_right {
            true => "=",
            false if text.starts_with(['=', '%']) => "%0%",
            false => "",
        };
        Ok(format!("{credit}{}", escape(&text.replace('}', "\\}").replace('#', "\\#"))))
    };
    let (kind, answers): (_, Result<Vec<_>, _>) = match &blank.options[..] {
        [] => (
            "SHORTANSWER",
            blank.answers.iter().map(|it| Ok(without_wildcards(&answer(it, true)?))).collect(),
        ),
        options => {
            ("MULTICHOICE", options.iter().map(|(it, is_right)| answer(it, *is_right)).collect())
        }
    };
    Ok(format!("{{1:{kind}:{}}}", answers?.join("~")))
}

/// In a typed answer, a bare `*` matches anything.
pub(super) fn without_wildcards(answer: &str) -> String {
    answer.replace('*', "\\*")
}
