//! Reads a class's answers to an exercise.

use anyhow::{Context, Result, ensure};
use edu_text::formats::{Column, read_rows};

use crate::input::Source;

const MOST_GAPS: usize = 2000;
/// The headings of a column of students.
pub const STUDENT: [&str; 11] = [
    "student",
    "name",
    "student_name",
    "full_name",
    "pupil",
    "child",
    "learner",
    "reader",
    "participant",
    "id",
    "first_name",
];

/// One student's answers, in the order of the gaps.
pub struct Paper {
    pub student: String,
    pub answers: Vec<String>,
}

/// Reads a table with a row for each student and a column for each gap.
pub fn read(source: &Source, gaps: usize) -> Result<Vec<Paper>> {
    ensure!(gaps <= MOST_GAPS, "the exercise is over the limit of {MOST_GAPS} gaps");
    let class = source.read_text().and_then(|table| papers(&table, gaps));
    let class = class.with_context(|| source.to_string())?;
    for gap in (1..=gaps).filter(|gap| class.iter().all(|paper| paper.answers[gap - 1].is_empty()))
    {
        eprintln!(
            "edu-text: {source}: nobody answered gap {gap}; is its column headed {gap} or Q{gap}?"
        );
    }
    Ok(class)
}

fn papers(table: &str, gaps: usize) -> Result<Vec<Paper>> {
    // One more than there are gaps, to notice the answers to some other exercise.
    let columns: Vec<_> =
        [Column::required(&STUDENT)].into_iter().chain((1..=gaps + 1).map(gap_column)).collect();
    let mut class = Vec::new();
    for row in read_rows(table, &columns)? {
        let [student, answers @ .., extra] = &row[..] else { continue };
        ensure!(
            extra.text().is_empty(),
            "there are answers to gap {}, which the exercise does not have",
            gaps + 1
        );
        let answers = answers.iter().map(|cell| cell.text().into()).collect();
        class.push(Paper { student: student.text().into(), answers });
    }
    let has_answers =
        class.iter().flat_map(|paper| &paper.answers).any(|answer| !answer.is_empty());
    ensure!(has_answers, "there are no answers; head the gaps' columns 1, 2, 3 or Q1, Q2, Q3");
    Ok(class)
}

fn gap_column(number: usize) -> Column {
    Column::optional(
        &["", "q", "q_", "gap", "gap_", "question_", "answer_"]
            .map(|prefix| format!("{prefix}{number}")),
    )
}
