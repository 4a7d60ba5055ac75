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

mod fields;
mod hand_in;

use edu_text_core::Exercise;
use edu_text_core::support::fingerprint;
#[doc(hidden)]
pub use fields::long_answer;
pub use hand_in::{HandIn, HandInError, HandedPart};

use crate::Audience;
use crate::export::parts::{Part, one_line, paragraphs, title, title_of_all};

/// The form on which a pupil gives their name, and gets a [`HandIn`] as a file or as text.
#[doc(hidden)]
pub const HAND_IN: &str = r#"<form class="hand-in" autocomplete="off">
<p class="unanswered"></p>
<label>Your full name <input required pattern=".*\S.*" maxlength="200" spellcheck="false"></label>
<p class="controls"><button>Save my answers as a file</button> <button class="copy">Copy them as text</button></p>
<p><output aria-live="polite"></output></p>
<label>What you hand in <textarea readonly rows="8" placeholder=" "></textarea></label>
</form>
"#;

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
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>{}</title>
<style>
{}{style}</style>
</head>
<body>
{body}
<script type="module">
{}{}</script>
<script type="module">
{script}</script>
</body>
</html>
"#,
        escape(&one_line(title)),
        include_str!("page.css"),
        include_str!("marking.js"),
        include_str!("answers.js"),
    )
}

/// The body of a [`page`] whose answers the browser keeps, with a button that clears them. Pages
/// with one `name` share their answers, where the browser lets them.
#[doc(hidden)]
pub fn with_kept_answers(name: &str, body: &str) -> String {
    let button =
        r#"<button type="button" class="forget">Clear answers from this computer</button>"#;
    format!(
        "<aside class=\"controls returning\" data-store=\"{}\" hidden><span></span> {button}</aside>\n{body}\n\
         <footer class=\"controls kept\"><span>Your answers are kept in this browser, and are sent nowhere.</span> {button}</footer>",
        code_of(name)
    )
}

/// Some HTML with a line of text that heads each of its printed pages, on the left and the right.
#[doc(hidden)]
pub fn with_running_head(left: &str, right: &str, content: &str) -> String {
    format!(
        "<div class=\"sheet\"><div class=\"running\"><p><span>{}</span> <span>{}</span></p></div><div>\n{content}</div></div>\n",
        escape(left),
        escape(right)
    )
}

/// What an exercise is known by in a [`HandIn`]. It depends on the text that a student sees, and
/// not on the answers, the options or the title.
pub fn code(exercise: &Exercise) -> String {
    code_of(&fields::visible_text(exercise))
}

/// The [`code`] of any text. The answers in a `<form data-code="…" data-title="…">` of your own are
/// kept and handed in, if its fields are named `a1`, `a2` and so on.
#[doc(hidden)]
pub fn code_of(text: &str) -> String {
    format!("{:08x}", fingerprint(&one_line(text)) >> 32)
}

/// An exercise as a form, under a heading of this level. A teacher's marks itself. `number` names
/// it if it has no title.
pub fn exercise(exercise: &Exercise, number: usize, level: u8, audience: Audience) -> String {
    let (mut passage, mut choices) = (String::new(), String::new());
    let is_bundle = exercise.is_bundle();
    for parts in paragraphs(exercise) {
        let mut line = String::new();
        let mut last_gap = None;
        for part in parts {
            let blank = match part {
                Part::Text(text) => {
                    // A comma or stop stays on the line of its gap.
                    let rest =
                        text.trim_start_matches(['.', ',', ';', ':', '!', '?', ')', '”', '’']);
                    match last_gap.take().filter(|_| rest.len() < text.len()) {
                        Some(start) => {
                            line.insert_str(start, "<span class=\"bound\">");
                            line.extend([
                                &text[..text.len() - rest.len()],
                                "</span>",
                                &escape(rest),
                            ]);
                        }
                        None => line += &escape(&text),
                    }
                    continue;
                }
                Part::Blank(blank) => blank,
            };
            if blank.question.is_some() {
                passage += &fields::question(&std::mem::take(&mut line), &blank, audience);
            } else {
                // A bundle's boxes all show one word, which is marked once.
                let is_echo = is_bundle && blank.number > 1;
                last_gap = Some(line.len());
                line += &fields::gap(&blank, if is_echo { Audience::Student } else { audience });
                choices += &fields::printed_choices(&blank);
            }
        }
        passage += &paragraph(&line);
    }
    let check = match audience {
        Audience::Teacher => "<button>Check answers</button> ",
        Audience::Student => "",
    };
    let choices = if choices.is_empty() {
        choices
    } else {
        format!("<ol class=\"choices\">{choices}</ol>\n")
    };
    let (title, level) = (escape(&title(exercise, number)), level.clamp(1, 6));
    format!(
        "<form class=\"exercise{}\" autocomplete=\"off\" aria-label=\"{title}\" data-title=\"{title}\" data-code=\"{}\">\n\
         <h{level}>{title}</h{level}>\n<p class=\"instructions\">{}</p>\n<div class=\"passage\">\n{passage}</div>\n{choices}\
         <p class=\"controls\">{check}<button type=\"button\" class=\"again\">Start again</button> \
         <output class=\"score\" aria-live=\"polite\"></output></p></form>\n",
        if is_bundle { " bundle" } else { "" },
        code(exercise),
        escape(exercise.instructions()),
    )
}

fn paragraph(html: &str) -> String {
    if html.trim().is_empty() { String::new() } else { format!("<p>{html}</p>\n") }
}

/// The answers to an exercise, under a heading of this level, with the evidence for any questions.
pub fn key(exercise: &Exercise, number: usize, level: u8) -> String {
    let answers = exercise.answers().zip(exercise.gaps()).map(|(answer, gap)| {
        let evidence = gap.question.iter().filter(|it| !it.evidence.is_empty());
        let evidence = evidence.map(|it| format!("<q>{}</q>", escape(&it.evidence)));
        format!("<li>{}{}</li>", escape(&answer), evidence.collect::<String>())
    });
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
    let title = title_of_all(exercises);
    let sheet = with_running_head(&title, "", &format!("{heading}{forms}{keys}"));
    let codes: String = exercises.iter().map(code).collect();
    page(&title, &with_kept_answers(&codes, &format!("<main>\n{sheet}</main>")), "", "")
}
