//! A class's answers, as a teacher types them or a form or Moodle exports them.

mod heading;
mod layout;
mod moodle;
mod rows;
mod wording;

use std::collections::{BTreeMap, BTreeSet};

use edu_text_core::support::{is_one_of, one_line};
use edu_text_core::{Exercise, Gap, Verdict, lookup_key};
use serde::{Deserialize, Serialize};

use super::cell::parse_number;
use crate::{Problem, TableError};

/// The most gaps that a table of answers may have.
const MOST_GAPS: usize = 2000;
/// The most answers in a table, blank ones included.
const MOST_ANSWERS: usize = 2_000_000;
/// What teachers call a row of figures or right answers.
const SUMMARIES: &str = "total, totals, subtotal, grand total, class total, average, class average, \
    overall average, group average, mean, median, maximum, minimum, key, answer key, answers, \
    correct, correct answer, correct answers, right answers";
/// What marks a row of numbers as figures, though a student might have it in their name.
const FIGURES: &str = "total totals average avg mean median max min sum count correct right wrong \
    errors score percent percentage";
/// What teachers write in place of answers.
const ABSENCES: &str = "absent abs excused";

/// The answers in one table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// One for each student's row, in order.
    pub papers: Vec<Paper>,
    /// Why each other row could not be read.
    pub bad_rows: Vec<TableError>,
    /// What the teacher should know of how the table was read.
    pub notes: Vec<ClassNote>,
}

/// One student's answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Paper {
    /// Their name, followed by their email address or number where that tells two students apart.
    pub student: String,
    /// Whether another row has the same `student`: a namesake, or a second attempt.
    pub has_namesake: bool,
    /// The line on which the row begins, from 1.
    pub line: usize,
    /// For each exercise, an answer for each gap. A bundle may have only one, for all its gaps.
    pub answers: Vec<Vec<String>>,
}

/// Something about a table that did not stop any student being marked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClassNote {
    /// The row on this line, with this name, holds totals or the key.
    #[error("line {0}: “{1}” is not taken for a student")]
    Summary(usize, String),
    /// The row on this line, with this name, is blank.
    #[error("line {0}: “{1}” gave no answers")]
    NoAnswers(usize, String),
    /// The row on this line, with this name, says that the student was absent.
    #[error("line {0}: “{1}” was absent, and is not marked")]
    Absent(usize, String),
    /// The answers on this line, with this name, would do much better one gap along.
    #[error("line {0}: the answers of “{1}” seem to be one column out of place")]
    Shifted(usize, String),
    /// Several rows have this name.
    #[error("“{0}” has several rows, which are marked apart")]
    Namesakes(String),
    /// No column has this gap's number.
    #[error("no column is headed {0} or Q{0}, so gap {0} is blank for everyone")]
    NoColumn(usize),
    /// Hardly any answer to the exercise with this number is right, as when columns are out of order.
    #[error(
        "almost no answer to exercise {0} is right; check that the columns are its gaps, in order"
    )]
    HardlyAnyRight(usize),
    /// A form's questions have no numbers, and their wording does not place them all. This is the
    /// first heading that it does not.
    #[error(
        "the heading “{0}” does not show which gap it asks for, so such columns are taken in order"
    )]
    InOrder(String),
}

/// A row that names someone.
struct Row {
    line: usize,
    name: String,
    account: String,
    /// By the number of their column.
    answers: BTreeMap<usize, String>,
}

/// The form in which students' names are compared: letter case, spacing and Unicode form aside.
///
/// ```
/// use edu_formats::student_key;
///
/// assert_eq!(student_key("Jose\u{301}  Ng"), student_key("JOSÉ Ng"));
/// assert_ne!(student_key("Jose Ng"), student_key("José Ng"));
/// ```
pub fn student_key(name: &str) -> String {
    one_line(&lookup_key(name))
}

/// Reads a class's answers to some exercises, from a table with a row for each student. It takes the
/// exports of Google Forms, Microsoft Forms and Moodle as they come. A bad row costs only itself.
///
/// Columns are numbered straight through the exercises.
///
/// ```
/// use edu_text_core::{Exercise, Gap};
///
/// let exercise = Exercise::new("Owls lay eggs in nests.", vec![Gap::new(5..8), Gap::new(17..22)])?;
/// let table = "First name,Last name,Response 1\n\
///              Sam,Ng,part 1: lay; part 2: nests\n\
///              ,,part 1: lie; part 2: trees\n";
/// let class = edu_formats::read_class(table, std::slice::from_ref(&exercise))?;
/// assert_eq!(class.papers[0].student, "Sam Ng");
/// assert_eq!(exercise.mark(&class.papers[0].answers[0])?.correct, 2);
/// assert_eq!(class.bad_rows[0].line, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the table cannot be read, or has no column of names or of answers.
pub fn read_class(text: &str, exercises: &[Exercise]) -> Result<Class, TableError> {
    // A bundle asks for one word, though a teaching system gives each of its gaps a box.
    let boxes: Vec<_> = exercises.iter().map(|it| it.gaps().len()).collect();
    let words: Vec<_> =
        exercises.iter().map(|it| if it.is_bundle() { 1 } else { it.gaps().len() }).collect();
    let mut class = match read_columns(text, exercises, &words) {
        Err(_) if boxes != words => read_columns(text, exercises, &boxes),
        class => class,
    }?;
    for (at, exercise) in exercises.iter().enumerate() {
        let reports = class.papers.iter().filter_map(|it| exercise.mark(&it.answers[at]).ok());
        let (right, wrong) = reports.fold((0, 0), |(right, wrong), report| {
            let own = report.gaps.iter().filter(|gap| gap.verdict == Verdict::Wrong).count();
            (right + report.correct, wrong + own)
        });
        class.notes.extend((wrong >= 10 + 20 * right).then_some(ClassNote::HardlyAnyRight(at + 1)));
        let shifted = class.papers.iter().filter(|it| looks_shifted(exercise, &it.answers[at]));
        class.notes.extend(shifted.map(|it| ClassNote::Shifted(it.line, it.student.clone())));
    }
    Ok(class)
}

/// Reads a table that has this many columns for each exercise.
fn read_columns(text: &str, exercises: &[Exercise], sizes: &[usize]) -> Result<Class, TableError> {
    let each = exercises.iter().zip(sizes);
    let asked = each.flat_map(|(it, &size)| it.gaps()[..size].iter().map(move |gap| (it, gap)));
    let asked: Vec<_> = asked.collect();
    let gaps = asked.len();
    if gaps > MOST_GAPS {
        return Err(Problem::TooMany { limit: MOST_GAPS, of: "gaps" }.at(1));
    }
    let rows::Table { line, mut rows, is_moodle, mut class } =
        rows::read(text.trim_start_matches('\u{feff}'), &asked)?;
    let answer =
        |(exercise, gap): &(&Exercise, &Gap)| student_key(&exercise.text()[gap.range.clone()]);
    let takes_numbers = gaps < 3
        || asked.iter().any(|it| !it.1.options.is_empty() || answer(it).contains(char::is_numeric));
    let takes_absent = asked.iter().any(|it| is_one_of(&answer(it), ABSENCES));
    rows.retain(|row| {
        class.notes.push(match row {
            _ if row.is_summary(takes_numbers) => ClassNote::Summary(row.line, row.name.clone()),
            _ if row.is_absent() && !takes_absent => ClassNote::Absent(row.line, row.name.clone()),
            _ => return true,
        });
        false
    });
    if is_moodle {
        moodle::spread_parts(&mut rows, gaps, &mut class.bad_rows).map_err(|it| it.at(line))?;
    }
    class.bad_rows.sort_by_key(|error| error.line);
    if rows.iter().all(Row::is_blank) {
        return Err(class.bad_rows.into_iter().next().unwrap_or(Problem::NoAnswers.at(line)));
    }
    if rows.iter().any(|row| row.answers.get(&(gaps + 1)).is_some_and(|it| !it.is_empty())) {
        return Err(Problem::NoSuchGap(gaps + 1).at(line));
    }
    let has_column = |gap: &usize| rows.iter().any(|row| row.answers.contains_key(gap));
    for gap in (1..=gaps).filter(|gap| !has_column(gap)) {
        // More likely the table answers only one of the exercises.
        if exercises.len() > 1 {
            return Err(Problem::MissingGap(gap).at(line));
        }
        class.notes.push(ClassNote::NoColumn(gap));
    }
    let blank = rows.iter().filter(|row| row.is_blank());
    class.notes.extend(blank.map(|row| ClassNote::NoAnswers(row.line, row.name.clone())));

    add_accounts(&mut rows);
    let mut counts = BTreeMap::new();
    for row in &rows {
        let count = counts.entry(student_key(&row.name)).or_insert(0);
        *count += 1;
        class.notes.extend((*count == 2).then(|| ClassNote::Namesakes(row.name.clone())));
    }
    for Row { line, name, mut answers, .. } in rows {
        let mut answers = (1..).map(|gap| answers.remove(&gap).unwrap_or_default());
        class.papers.push(Paper {
            has_namesake: counts.get(&student_key(&name)) > Some(&1),
            student: name,
            line,
            answers: sizes.iter().map(|&size| answers.by_ref().take(size).collect()).collect(),
        });
    }
    Ok(class)
}

/// Adds their accounts to the names that several accounts share.
fn add_accounts(rows: &mut [Row]) {
    let mut accounts: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for row in rows.iter() {
        accounts.entry(student_key(&row.name)).or_default().insert(student_key(&row.account));
    }
    for row in rows.iter_mut().filter(|row| !row.account.is_empty()) {
        if accounts.get(&student_key(&row.name)).is_some_and(|all| all.len() > 1) {
            row.name = format!("{} ({})", row.name, row.account);
        }
    }
}

impl Row {
    fn is_blank(&self) -> bool {
        self.answers.values().all(String::is_empty)
    }

    fn is_absent(&self) -> bool {
        let is_absence = |it: &String| is_one_of(student_key(it).trim_end_matches('.'), ABSENCES);
        !self.is_blank() && self.answers.values().all(|it| it.is_empty() || is_absence(it))
    }

    /// `takes_numbers` is whether a student might answer with numbers alone.
    fn is_summary(&self, takes_numbers: bool) -> bool {
        let name = student_key(&self.name);
        let name = name.trim_matches(|c: char| !c.is_alphanumeric());
        let is_number = |it: &String| parse_number(it.trim_end_matches('%')).is_some();
        let is_named_so = name.split(' ').any(|word| is_one_of(word, FIGURES));
        let is_figures = self.answers.values().all(is_number) && (is_named_so || !takes_numbers);
        self.account.is_empty()
            && (is_figures
                || SUMMARIES.split(", ").any(|it| it == name)
                || (name.is_empty() && self.is_blank()))
    }
}

/// Whether many more of a student's answers would be right one gap earlier or later.
fn looks_shifted(exercise: &Exercise, answers: &[String]) -> bool {
    let right = |answers: &[String]| exercise.mark(answers).map_or(0, |report| report.correct);
    // Options' letters fit any gap, so they are often right by chance.
    if answers.len() < 5 || answers.iter().all(|it| it.len() < 2) {
        return false;
    }
    let later = [&[String::new()], &answers[..answers.len() - 1]].concat();
    let own = right(answers);
    2 * own < answers.len() && right(&answers[1..]).max(right(&later)) >= 2 * own + 4
}
