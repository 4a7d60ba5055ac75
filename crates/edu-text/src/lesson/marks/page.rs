//! A class's marks as one page for the teacher.

use edu_formats::html::{self, escape};
use edu_text_core::{Exercise, Feedback, Report, Verdict};

use super::tables::{given, percent, title};
use super::{Item, Marks, Pupil, is_to_check};

/// With more exercises than this, as in a book, the table of pupils has only their totals.
const MOST_COLUMNS: usize = 6;
const OTHER_ANSWERS: usize = 4;

/// [`wide_table`], with a fixed number of columns.
fn table<const N: usize>(head: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    wide_table(&head, rows.map(Vec::from))
}

/// The cells of `rows` are HTML. With no rows there is no table.
fn wide_table(head: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let row = |cells: Vec<String>| format!("<tr><td>{}</td></tr>\n", cells.join("</td><td>"));
    let rows: String = rows.map(row).collect();
    let head: String = head.iter().map(|name| format!("<th>{}</th>", escape(name))).collect();
    if rows.is_empty() {
        return rows;
    }
    format!(
        "<div class=\"wide\" tabindex=\"0\"><table><thead><tr>{head}</tr></thead><tbody>\n{rows}</tbody></table></div>\n"
    )
}

/// "7 of 10", on a bar of that length.
fn share(part: usize, whole: usize) -> String {
    let percent = percent(part, whole.max(1));
    format!("<span class=\"share\" style=\"--share:{percent}%\">{part} of {whole}</span>")
}

/// A count that stands beside a share, unless it is 0.
fn beside(count: usize, label: &str) -> String {
    if count == 0 { String::new() } else { format!(" <small>{count} {label}</small>") }
}

fn section(level: u8, heading: &str, content: String) -> String {
    match content.is_empty() {
        true => content,
        false => format!("<h{level}>{}</h{level}>\n{content}", escape(heading)),
    }
}

impl Marks {
    /// One HTML page that loads nothing: the marks by pupil and by item, the answers that wait for
    /// the teacher, the think-aloud answers, and each pupil's mistakes.
    pub fn page(&self) -> String {
        let heading = format!("Marks: {}", self.title);
        let list = |notes: &[String]| match notes {
            [] => String::new(),
            _ => {
                let items = notes.iter().map(|note| format!("<li>{}</li>", escape(note)));
                format!("<ul>{}</ul>\n", items.collect::<String>())
            }
        };
        let content = [
            format!("<h1>{}</h1>\n", escape(&heading)),
            section(2, "Not marked", list(&self.unmarked)),
            section(2, "By pupil", self.by_pupil() + &list(&self.notes)),
            section(2, "For you to check", self.to_check()),
            section(2, "By item", self.by_item()),
            section(2, "Thinking aloud", self.thoughts()),
            section(2, "Each pupil’s mistakes", self.mistakes()),
        ];
        let body = html::with_running_head(&heading, "", &content.concat());
        html::page(&heading, &format!("<main>\n{body}</main>"), include_str!("page.css"), "")
    }

    fn by_pupil(&self) -> String {
        let columns = if self.exercises.len() > MOST_COLUMNS { 0 } else { self.exercises.len() };
        let mut head = vec!["Pupil", "Total", "%"];
        head.extend(self.exercises.iter().take(columns).map(title));
        let out_of = self.out_of();
        let row = |pupil: &Pupil| {
            let total = share(pupil.correct, out_of) + &beside(pupil.to_check, "to check");
            let mut row = vec![escape(&pupil.name), total, percent(pupil.correct, out_of)];
            row.extend(pupil.reports.iter().take(columns).map(|report| match report {
                Some(report) => format!("{}&nbsp;of&nbsp;{}", report.correct, report.gaps.len()),
                None => "not done".into(),
            }));
            row
        };
        wide_table(&head, self.pupils.iter().map(row))
    }

    /// Each of a pupil's marks, with its exercise's place and its own.
    fn marks_of(pupil: &Pupil) -> impl Iterator<Item = (usize, usize, &Feedback)> {
        let reports = pupil.reports.iter().enumerate();
        reports.flat_map(|(place, report)| {
            let marks = report.iter().flat_map(|report| report.gaps.iter().enumerate());
            marks.map(move |(at, mark)| (place, at, mark))
        })
    }

    fn to_check(&self) -> String {
        let all = self.pupils.iter().flat_map(|it| Self::marks_of(it).map(move |mark| (mark, it)));
        let mut doubtful: Vec<_> =
            all.filter(|((.., mark), _)| is_to_check(mark.verdict)).collect();
        doubtful.sort_by_key(|&((place, at, _), _)| (place, at));
        let rows = doubtful.into_iter().filter_map(|((place, at, mark), pupil)| {
            let exercise = self.exercises.get(place)?;
            let question = exercise.gaps().get(at).and_then(|gap| exercise.prompt(gap));
            let seems =
                if mark.verdict == Verdict::PartlyRight { "partly right" } else { "unsure" };
            Some(
                [question.unwrap_or_default(), &mark.answer, &pupil.name, &mark.given, seems]
                    .map(escape),
            )
        });
        table(["Question", "Key", "Pupil", "Answer", "Seems"], rows)
    }

    fn by_item(&self) -> String {
        let of_exercise = |items: &[Item]| {
            let rows = items.iter().map(|item| {
                let question = item.question.as_ref().map(|it| format!("{} ", escape(it)));
                let (number, answer) = (item.number, escape(&item.answer));
                [
                    format!("{number}. {}<b>{answer}</b>", question.unwrap_or_default()),
                    share(item.correct, item.takers)
                        + &beside(item.to_check, "to check")
                        + &beside(item.blank, "blank"),
                    escape(&item.other_answers(OTHER_ANSWERS)),
                ]
            });
            let table = table(["Item", "Right", "Commonest other answers"], rows);
            section(3, title(&self.exercises[items[0].exercise]), table)
        };
        self.items().chunk_by(|a, b| a.exercise == b.exercise).map(of_exercise).collect()
    }

    fn thoughts(&self) -> String {
        let stops = self.stops.iter().enumerate().map(|(at, stop)| {
            let rows = self.pupils.iter().filter_map(|pupil| {
                let thought = pupil.thoughts.get(at)?.as_ref()?;
                Some([&*pupil.name, &thought.response, &thought.summary()].map(escape))
            });
            let asked =
                format!("<p><q>{}</q> {}</p>\n", escape(&stop.sentence), escape(&stop.question));
            section(3, &stop.title, asked + &table(["Pupil", "Wrote", "Seems to show"], rows))
        });
        stops.collect()
    }

    fn mistakes(&self) -> String {
        let of_paper = |pupil: &Pupil, exercise: &Exercise, report: &Report| {
            let (mut wrong, mut blank) = (Vec::new(), Vec::new());
            for (at, mark) in report.gaps.iter().enumerate() {
                if mark.verdict == Verdict::Blank {
                    blank.push((at + 1).to_string());
                } else if !mark.accepted && !is_to_check(mark.verdict) {
                    let [given, answer] = [&*given(exercise, at, mark), &mark.answer].map(escape);
                    wrong.push(format!("{}.&nbsp;{given} (for <b>{answer}</b>)", at + 1));
                }
            }
            let row =
                [escape(&pupil.name), escape(title(exercise)), wrong.join("; "), blank.join(", ")];
            (wrong.len() + blank.len() > 0).then_some(row)
        };
        let rows = self.pupils.iter().flat_map(|pupil| {
            let papers = self.exercises.iter().zip(&pupil.reports);
            papers.filter_map(move |(exercise, report)| of_paper(pupil, exercise, report.as_ref()?))
        });
        table(["Pupil", "Exercise", "Wrote", "Left blank"], rows)
    }
}
