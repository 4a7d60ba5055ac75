//! The reading: a chapter's text, with its words to learn and its prompts.

use edu_formats::html::{self, escape};
use edu_text_core::ParagraphKind;

use crate::lesson::words::WordFinder;
use crate::lesson::{Chapter, HardWord, Paragraph, Prompt, Sentence, unwrapped};

/// `number` is the chapter's, and `level` that of its headings.
pub(super) fn reading(chapter: &Chapter, number: usize, level: u8) -> String {
    let mut text =
        Text { words: &chapter.words, finder: WordFinder::new(&chapter.words), number, stops: 0 };
    let mut page = text.words_to_learn(level);
    if chapter.sentences().any(|sentence| sentence.hard) {
        page += "<p class=\"legend\"><span class=\"hard\"><span aria-hidden=\"true\">▲ </span>A sentence marked like this</span> is a hard one. Take it slowly.</p>\n";
    }
    for section in &chapter.sections {
        page.extend(
            section.title.iter().map(|title| format!("<h{level}>{}</h{level}>\n", escape(title))),
        );
        page.extend(section.paragraphs.iter().map(|it| text.paragraph(it)));
    }
    page
}

struct Text<'c> {
    words: &'c [HardWord],
    finder: WordFinder,
    number: usize,
    /// The prompts so far.
    stops: usize,
}

impl Text<'_> {
    fn meaning_id(&self, word: usize) -> String {
        format!("meaning-{}-{word}", self.number)
    }

    /// The list, and the meanings that open when a word of the text is tapped.
    fn words_to_learn(&self, level: u8) -> String {
        if self.words.is_empty() {
            return String::new();
        }
        let (mut items, mut meanings) = (String::new(), String::new());
        for (at, HardWord { word, meaning, .. }) in self.words.iter().enumerate() {
            let entry = format!("<b>{}</b> {}", escape(word), escape(meaning));
            items += &format!("<li>{entry}</li>");
            meanings.extend((!meaning.is_empty()).then(|| {
                format!("<p class=\"meaning\" id=\"{}\" popover>{entry}</p>\n", self.meaning_id(at))
            }));
        }
        let advice = match meanings.is_empty() {
            true => "",
            false => {
                "<p class=\"legend unprinted\">In the text, tap an underlined word to see its meaning.</p>\
                <p class=\"legend\"><small>Definitions adapted from Open English WordNet (CC BY 4.0).</small></p>"
            }
        };
        format!(
            "<div class=\"words\"><h{level}>Words to learn</h{level}><ul>{items}</ul>{advice}</div>\n{meanings}"
        )
    }

    /// A paragraph, and then its prompts.
    fn paragraph(&mut self, paragraph: &Paragraph) -> String {
        if !paragraph.rows.is_empty() {
            return rows(paragraph);
        }
        let (mut text, mut boxes) =
            (Vec::from_iter(paragraph.marker.as_deref().map(escape)), String::new());
        for sentence in &paragraph.sentences {
            let mut marked = self.with_words_marked(sentence.text.trim_end());
            if sentence.hard {
                marked = format!(
                    "<span class=\"hard\"><span role=\"img\" aria-label=\"Hard sentence:\">▲&nbsp;</span>{marked}</span>"
                );
            }
            if let Some(asked) = &sentence.prompt {
                self.stops += 1;
                marked += &format!("&nbsp;<span class=\"stop\">Stop {}</span>", self.stops);
                boxes += &prompt(self.stops, sentence, asked);
            }
            text.push(marked + &sentence.text[sentence.text.trim_end().len()..]);
        }
        let class = match paragraph.kind {
            Some(ParagraphKind::Verse) => "text verse",
            Some(ParagraphKind::Caption | ParagraphKind::Note) => "aside",
            _ if paragraph.marker.is_some() => "text item",
            _ => "text",
        };
        format!("<p class=\"{class}\">{}</p>\n{boxes}", text.join(" "))
    }

    fn with_words_marked(&self, text: &str) -> String {
        let (mut marked, mut copied) = (String::new(), 0);
        for (range, word) in self.finder.uses(text) {
            let written = escape(&text[range.clone()]);
            marked += &escape(&text[std::mem::replace(&mut copied, range.end)..range.start]);
            marked += &match self.words[word].meaning.is_empty() {
                true => format!("<b>{written}</b>"),
                false => format!(
                    "<button class=\"word\" popovertarget=\"{}\">{written}</button>",
                    self.meaning_id(word)
                ),
            };
        }
        marked + &escape(&text[copied..])
    }
}

fn prompt(number: usize, sentence: &Sentence, Prompt { question, earlier }: &Prompt) -> String {
    let hint = (!earlier.is_empty()).then(|| {
        format!(
            "<details><summary>Need a hint? Look back</summary><p>{}</p></details>",
            escape(earlier)
        )
    });
    format!(
        "<form class=\"prompt\" autocomplete=\"off\" data-title=\"Stop {number}\" data-code=\"{}\">\
         <p><span class=\"stop\">Stop {number}</span> <q>{}</q></p><label>{}{}</label>{}</form>\n",
        sentence.code(),
        escape(&unwrapped(&sentence.text)),
        escape(question),
        html::long_answer(1),
        hint.unwrap_or_default()
    )
}

/// A table with its first row as the header, or lines of code or maths.
fn rows(paragraph: &Paragraph) -> String {
    let cells = |row: &Vec<String>| row.iter().map(|cell| escape(cell)).collect::<Vec<_>>();
    let rows = paragraph.rows.iter().map(cells);
    if paragraph.kind != Some(ParagraphKind::Table) {
        let lines: Vec<_> = rows.map(|row| row.join("\t")).collect();
        return format!("<pre class=\"wide\" tabindex=\"0\">{}</pre>\n", lines.join("\n"));
    }
    let row = |(cells, at): (Vec<String>, usize)| {
        let tag = |cell: &str| if at == 0 && !cell.is_empty() { "th" } else { "td" };
        let cells: String = cells.iter().map(|it| format!("<{0}>{it}</{0}>", tag(it))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    let rows: String = rows.zip(0..).map(row).collect();
    format!("<div class=\"wide\" tabindex=\"0\"><table>\n{rows}</table></div>\n")
}
