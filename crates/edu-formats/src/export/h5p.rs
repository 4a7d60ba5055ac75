//! H5P Fill in the Blanks. The format has no escapes, so its marks are written as entities.

use edu_text_core::Exercise;
use serde_json::json;

use super::parts::{Blank, instructions, title, write_paragraphs};
use super::{Refusal, each, package};
use crate::html::escape;

const MOST_QUESTIONS: usize = 31;

pub(super) fn write(exercises: &[Exercise]) -> Result<Vec<u8>, Refusal> {
    if exercises.len() > MOST_QUESTIONS {
        return Err(format!("there are over {MOST_QUESTIONS} exercises"));
    }
    let Some(first) = exercises.first() else { return Err("there are no gaps".into()) };
    let is_one_task =
        exercises.iter().all(|exercise| instructions(exercise) == instructions(first));
    let questions = each(exercises, |exercise, _| {
        let own = (!is_one_task).then(|| prose(&instructions(exercise)));
        let paragraphs = own.into_iter().chain(write_paragraphs(exercise, prose, gap)?);
        Ok(paragraphs.map(|paragraph| format!("<p>{paragraph}</p>")).collect::<String>())
    })?;
    let task = if is_one_task { prose(&instructions(first)) } else { "Fill in the gaps.".into() };
    let definition = json!({
        "title": title(first, 1).chars().take(255).collect::<String>(),
        "language": "und",
        "mainLibrary": "H5P.Blanks",
        "embedTypes": ["iframe"],
        "preloadedDependencies": [{"machineName": "H5P.Blanks", "majorVersion": 1, "minorVersion": 14}],
    });
    let content = json!({
        "text": format!("<p>{task}</p>"),
        "questions": questions,
        "behaviour": {"caseSensitive": false, "acceptSpellingErrors": false, "enableRetry": true, "enableSolutionsButton": true},
    });
    package::zip(&[
        ("h5p.json".into(), definition.to_string()),
        ("content/content.json".into(), content.to_string()),
    ])
}

fn prose(text: &str) -> String {
    escape(text).replace('*', "&#42;")
}

fn gap(blank: &Blank<'_>) -> Result<String, Refusal> {
    if !blank.options.is_empty() {
        return Err(blank.refuse("is multiple choice"));
    }
    let answers =
        blank.answers.iter().map(|it| prose(it).replace('/', "&#47;").replace(':', "&#58;"));
    Ok(format!("*{}*", answers.collect::<Vec<_>>().join("/")))
}
