//! H5P: Fill in the Blanks where every gap is typed, and otherwise a Question Set. Blanks has no
//! escapes, so its marks are written as entities.

use std::collections::BTreeSet;

use edu_text_core::support::fingerprint;
use edu_text_core::{Exercise, ExerciseError};
use serde_json::{Value, json};

use super::item::{Item, Question, as_html, write_items, write_items_cut};
use super::key_words::key_words;
use super::parts::{Blank, title_of_all};
use super::passage::{Binding, instructions, passage_html, write_paragraphs};
use super::{Refusal, package, split};
use crate::html::escape;

/// A library's name and the minor part of its version. The first takes the other three.
type Library = (&'static str, u8);
const QUESTION_SET: Library = ("H5P.QuestionSet", 20);
const BLANKS: Library = ("H5P.Blanks", 14);
const MULTIPLE_CHOICE: Library = ("H5P.MultiChoice", 16);
const ESSAY: Library = ("H5P.Essay", 5);

const MOST_TEXTS_IN_BLANKS: usize = 31;
const MOST_TITLE_BYTES: usize = 255;

pub(super) fn write(exercises: &[Exercise]) -> Result<Vec<u8>, Refusal> {
    let mut gaps = exercises.iter().flat_map(Exercise::gaps);
    let is_typed = gaps.all(|gap| gap.options.is_empty() && gap.question.is_none());
    let (main, content, mut libraries) = match is_typed && exercises.len() <= MOST_TEXTS_IN_BLANKS {
        true => (BLANKS, all_blanks(exercises)?, BTreeSet::new()),
        false => {
            let (libraries, questions): (_, Vec<_>) =
                write_items_cut(exercises, one_choice_each, question)?.into_iter().unzip();
            let set = json!({
                "introPage": {"showIntroPage": false},
                "progressType": "textual",
                "passPercentage": 50,
                "randomQuestions": false,
                "questions": questions,
                "endGame": {"showResultPage": true, "showSolutionButton": true, "showRetryButton": true},
                "override": {"checkButton": true},
            });
            (QUESTION_SET, set, libraries)
        }
    };
    libraries.insert(main);
    let dependency =
        |(name, minor)| json!({"machineName": name, "majorVersion": 1, "minorVersion": minor});
    let definition = json!({
        "title": short(&title_of_all(exercises)),
        "language": "und",
        "mainLibrary": main.0,
        "embedTypes": ["iframe"],
        "license": "U",
        "preloadedDependencies": Vec::from_iter(libraries.into_iter().map(dependency)),
    });
    package::zip(&[
        ("h5p.json".into(), definition.to_string()),
        ("content/content.json".into(), content.to_string()),
    ])
}

fn short(title: &str) -> &str {
    &title[..title.floor_char_boundary(MOST_TITLE_BYTES)]
}

/// The typed gaps together, and each other with the sentences round it.
fn one_choice_each(exercise: Exercise) -> Result<Vec<Exercise>, ExerciseError> {
    let mut pieces = split::each_alone(&exercise, |gap| !gap.options.is_empty(), 1)?;
    pieces.extend(split::only(&exercise, true)?);
    Ok(pieces)
}

fn all_blanks(exercises: &[Exercise]) -> Result<Value, Refusal> {
    let tasks: BTreeSet<_> = exercises.iter().map(instructions).collect();
    let shared = tasks.first().filter(|_| tasks.len() == 1);
    let texts = write_items(exercises, |Item { exercise, .. }| match shared {
        Some(_) => gapped(exercise),
        None => passage_html(exercise, Binding::Styled, prose, gap),
    })?;
    Ok(blanks(shared.map_or("Fill in the gaps.", String::as_str), texts))
}

fn gapped(exercise: &Exercise) -> Result<String, Refusal> {
    Ok(as_html(&write_paragraphs(exercise, Binding::Styled, prose, gap)?, str::to_owned))
}

fn blanks(task: &str, texts: Vec<String>) -> Value {
    json!({
        "text": format!("<p>{}</p>", prose(task)),
        "questions": texts,
        "behaviour": {"caseSensitive": false, "acceptSpellingErrors": false, "enableRetry": true, "enableSolutionsButton": true},
    })
}

fn question(item: &Item) -> Result<(Library, Value), Refusal> {
    let exercise = &item.exercise;
    let (library, parameters) = match item.question() {
        Some(Question { stem, options, key }) if options.is_empty() => {
            let essay = json!({
                "taskDescription": as_html(&stem, escape),
                "solution": {"introduction": "", "sample": as_html(&key, escape)},
                "keywords": keywords(exercise),
                "behaviour": {"inputFieldSize": "3", "enableRetry": true, "ignoreScoring": false, "percentageMastering": 100, "percentagePassing": 50},
            });
            (ESSAY, essay)
        }
        Some(Question { stem, options, .. }) => choice(&as_html(&stem, escape), &options),
        None if exercise.gaps().iter().all(|gap| gap.options.is_empty()) => {
            (BLANKS, blanks(&instructions(exercise), vec![gapped(exercise)?]))
        }
        None => {
            let mut options = Vec::new();
            let stem = passage_html(exercise, Binding::None, escape, |blank| {
                options.clone_from(&blank.options);
                Ok("<strong>__________</strong>".into())
            })?;
            choice(&stem, &options)
        }
    };
    let (hash, number) = (fingerprint(exercise.text()) as u32, item.number);
    let question = json!({
        "library": format!("{} 1.{}", library.0, library.1),
        "params": parameters,
        "subContentId": format!("{hash:08x}-0000-4000-8000-{number:012x}"),
        "metadata": {"title": short(&item.title), "license": "U"},
    });
    Ok((library, question))
}

/// H5P has no marking by hand, so each key word of the answer earns a point. So does that of
/// another accepted answer, in its place.
fn keywords(question: &Exercise) -> Vec<Value> {
    let Some(gap) = question.gaps().first() else { return Vec::new() };
    let prompt = question.prompt(gap).unwrap_or_default();
    let others = gap.also_accepted.iter().filter_map(|it| key_words(it, prompt).into_iter().next());
    let others = Vec::from_iter(others.flatten());
    let keyword = |forms: Vec<String>| {
        let alternatives = Vec::from_iter(forms.iter().skip(1).chain(&others));
        let options = json!({"points": 1, "occurrences": 1, "caseSensitive": false, "forgiveMistakes": false});
        json!({"keyword": forms.first(), "alternatives": alternatives, "options": options})
    };
    key_words(&question.text()[gap.range.clone()], prompt).into_iter().map(keyword).collect()
}

fn choice(stem: &str, options: &[(String, bool)]) -> (Library, Value) {
    let answer = |(text, is_right): &(String, bool)| {
        json!({
            "text": format!("<div>{}</div>", escape(text)),
            "correct": is_right,
            "tipsAndFeedback": {"tip": "", "chosenFeedback": "", "notChosenFeedback": ""},
        })
    };
    let parameters = json!({
        "question": stem,
        "answers": Vec::from_iter(options.iter().map(answer)),
        "behaviour": {"type": "single", "singlePoint": true, "randomAnswers": false, "enableRetry": true, "enableSolutionsButton": true},
    });
    (MULTIPLE_CHOICE, parameters)
}

fn prose(text: &str) -> String {
    escape(text).replace('*', "&#42;")
}

fn gap(blank: &Blank<'_>) -> Result<String, Refusal> {
    let answers =
        blank.answers.iter().map(|it| prose(it).replace('/', "&#47;").replace(':', "&#58;"));
    Ok(format!("*{}*", answers.collect::<Vec<_>>().join("/")))
}
