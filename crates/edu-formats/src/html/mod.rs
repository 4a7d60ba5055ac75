//! The pieces of a self-contained page of exercises.
//!
//! ```
//! use edu_formats::{Audience, html};
//! use edu_text_core::{Exercise, Gap};
//!
//! let exercise = Exercise::new("Owls lay eggs.", vec![Gap::new(5..8)])?;
//! let body = format!("<h1>{}</h1>{}", html::escape("Q & A"), html::exercise(&exercise, 1, 2, Audience::Student));
//! assert!(!html::page("Owls", &body, "", "").contains("Owls lay"));
//! # Ok::<(), edu_text_core::ExerciseError>(())
//! ```

use edu_text_core::Exercise;

use crate::Audience;
use crate::export::parts::{Blank, Part, one_line, paragraphs, title};

/// Text that stays text in an element or a double-quoted attribute, in HTML and in XML.
pub fn escape(text: &str) -> String {
    quick_xml::escape::partial_escape(text).replace('"', "&quot;")
}

/// A page round some HTML, with the style and script that exercises need and any of your own. It
/// loads nothing, and its policy forbids it to.
pub fn page(title: &str, body: &str, style: &str, script: &str) -> String {
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>{}</title>
<style>
{}{style}</style>
</head>
<body>
{body}
<script type="module">
{}</script>
<script type="module">
{script}</script>
</body>
</html>
"#,
        escape(&one_line(title)),
        include_str!("page.css"),
        include_str!("marking.js"),
    )
}

/// An exercise as a form, under a heading of this level. A teacher's marks itself. `number` names
/// it if it has no title.
pub fn exercise(exercise: &Exercise, number: usize, level: u8, audience: Audience) -> String {
    let (mut passage, mut choices) = (String::new(), String::new());
    for parts in paragraphs(exercise) {
        passage += "<p>";
        for part in parts {
            match part {
                Part::Text(text) => passage += &escape(&text),
                Part::Blank(blank) => {
                    passage += &field(&blank, audience);
                    choices += &printed_choices(&blank);
                }
            }
        }
        passage += "</p>\n";
    }
    let controls = match audience {
        Audience::Teacher => {
            r#"<p class="controls"><button>Check answers</button> <button type="reset">Start again</button> <output aria-live="polite"></output></p>"#
        }
        Audience::Student => "",
    };
    let choices = if choices.is_empty() {
        choices
    } else {
        format!("<ol class=\"choices\">{choices}</ol>\n")
    };
    let (title, level) = (escape(&title(exercise, number)), level.clamp(1, 6));
    format!(
        "<form class=\"exercise\" autocomplete=\"off\" aria-label=\"{title}\">\n<h{level}>{title}</h{level}>\n\
         <p class=\"instructions\">{}</p>\n<div class=\"passage\">\n{passage}</div>\n{choices}{controls}</form>\n",
        escape(exercise.instructions()),
    )
}

/// The answers to an exercise, under a heading of this level.
pub fn key(exercise: &Exercise, number: usize, level: u8) -> String {
    let answers = exercise.answers().map(|answer| format!("<li>{}</li>", escape(&answer)));
    let level = level.clamp(1, 6);
    format!(
        "<h{level}>{}</h{level}>\n<ol class=\"answers\">{}</ol>\n",
        escape(&title(exercise, number)),
        answers.collect::<String>()
    )
}

/// A whole page of exercises.
pub(crate) fn worksheet(exercises: &[Exercise], audience: Audience) -> String {
    let (heading, level) = match exercises {
        [_] => ("", 1),
        _ => ("<h1>Exercises</h1>\n", 2),
    };
    let forms: String = exercises
        .iter()
        .zip(1..)
        .map(|(it, number)| exercise(it, number, level, audience))
        .collect();
    let keys =
        || exercises.iter().zip(1..).map(|(it, number)| key(it, number, 3)).collect::<String>();
    let keys = match audience {
        Audience::Teacher => {
            format!("<details class=\"key\"><summary><h2>Key</h2></summary>\n{}</details>", keys())
        }
        Audience::Student => String::new(),
    };
    let title = if let [only] = exercises { title(only, 1) } else { "Exercises".into() };
    page(&title, &format!("<main>\n{heading}{forms}{keys}</main>"), "", "")
}

fn field(blank: &Blank<'_>, audience: Audience) -> String {
    let (number, shown) = (blank.number, escape(blank.shown));
    let right: Vec<_> = match &blank.options[..] {
        [] => blank
            .answers
            .iter()
            .flat_map(|rest| [rest.clone(), format!("{}{rest}", blank.shown)])
            .collect(),
        options => {
            options.iter().filter(|(_, is_right)| *is_right).map(|(it, _)| it.clone()).collect()
        }
    };
    let answers = match audience {
        Audience::Teacher => {
            format!(" data-right=\"{}\"", escape(&serde_json::json!(right).to_string()))
        }
        Audience::Student => String::new(),
    };
    let mut label = format!("Gap {number}");
    label.extend((!shown.is_empty()).then(|| format!(", begins with {shown}")));
    label.extend(blank.length.map(|length| format!(", missing letters: {length}")));
    label.extend(blank.clue.iter().map(|clue| format!(", clue: {}", escape(clue))));

    let control = if blank.options.is_empty() {
        let length =
            blank.length.map(|length| format!(" class=\"counted\" style=\"--letters:{length}\""));
        format!(
            r#"<input aria-label="{label}"{answers}{} autocapitalize="none" autocorrect="off" spellcheck="false">"#,
            length.unwrap_or_default()
        )
    } else {
        let options =
            blank.options.iter().map(|(option, _)| format!("<option>{}</option>", escape(option)));
        format!(
            r#"<select aria-label="{label}"{answers}><option value=""></option>{}</select>"#,
            options.collect::<String>()
        )
    };
    let clue =
        blank.clue.as_ref().map(|clue| format!(" <i>[{}]</i>", escape(clue))).unwrap_or_default();
    format!(
        r#"<span class="gap"><sup aria-hidden="true">{number}</sup>{shown}{control}<b class="verdict" aria-hidden="true"></b></span>{clue}"#
    )
}

/// The options of a gap as they are printed, where a list cannot drop down.
fn printed_choices(blank: &Blank<'_>) -> String {
    let options = ('a'..)
        .zip(&blank.options)
        .map(|(letter, (it, _))| format!("<span>{letter}) {}</span>", escape(it)));
    match blank.options[..] {
        [] => String::new(),
        _ => format!("<li value=\"{}\">{}</li>", blank.number, options.collect::<String>()),
    }
}
