//! Moodle's GIFT.

use edu_text_core::Exercise;

use super::moodle::without_wildcards;
use super::parts::{Blank, instructions, title, write_paragraphs};
use super::{Refusal, each};

pub(super) fn write(exercises: &[Exercise]) -> Result<String, Refusal> {
    Ok(each(exercises, question)?.join("\n"))
}

fn question(exercise: &Exercise, number: usize) -> Result<String, Refusal> {
    if let gaps @ 2.. = exercise.gaps().len() {
        return Err(format!(
            "there are {gaps} gaps, and a question has one unless the exercise is split"
        ));
    }
    let mut text = write_paragraphs(exercise, escape, gap)?.join("\\n");
    // Moodle draws the blank only if text follows it. An escaped brace is text.
    if exercise.gaps().iter().all(|gap| exercise.text()[gap.range.end..].trim().is_empty()) {
        let opening =
            text.match_indices('{').map(|(at, _)| at).find(|&at| !is_escaped(&text[..at]));
        if let Some(at) = opening.filter(|_| text.ends_with('}')) {
            text.insert_str(at, "_____ ");
        }
    }
    Ok(format!(
        "::{}::[plain]{}\\n{text}\n",
        escape(&title(exercise, number)),
        escape(&instructions(exercise))
    ))
}

fn is_escaped(before: &str) -> bool {
    (before.len() - before.trim_end_matches('\\').len()) % 2 == 1
}

fn gap(blank: &Blank<'_>) -> Result<String, Refusal> {
    let answer = |text: &str, is_right: bool| {
        if text.starts_with(['%', '['])
            || (blank.options.is_empty() && (text.contains("->") || text.contains("\\\\*")))
        {
            return Err(blank.refuse("has an answer that would be read as markup"));
        }
        Ok(format!("{}{}", if is_right { '=' } else { '~' }, escape(text)))
    };
    if !blank.options.is_empty() && blank.options.iter().all(|(_, is_right)| *is_right) {
        return Err(blank.refuse("has no wrong option"));
    }
    let answers: Result<Vec<_>, _> = match &blank.options[..] {
        [] => blank.answers.iter().map(|it| answer(&without_wildcards(it), true)).collect(),
        options => options.iter().map(|(it, is_right)| answer(it, *is_right)).collect(),
    };
    Ok(format!("{{{}}}", answers?.join(" ")))
}

fn escape(text: &str) -> String {
    let escaped =
        text.chars().flat_map(|c| "\\~=#{}:".contains(c).then_some('\\').into_iter().chain([c]));
    escaped.collect()
}
