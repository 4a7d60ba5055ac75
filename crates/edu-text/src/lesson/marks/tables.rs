//! A class's marks by item, and as CSV.

use std::collections::BTreeMap;

use edu_formats::to_csv;
use edu_protocol::Strategy;
use edu_text_core::support::one_line;
use edu_text_core::{Exercise, Feedback, Verdict};
use serde::{Deserialize, Serialize};

use super::{Marks, Pupil, Thought, is_to_check};

/// How a class did on one gap or question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    /// Its exercise's place in [`Marks::exercises`].
    pub exercise: usize,
    /// Its number on the page, from 1.
    pub number: usize,
    /// What it asks, if it is a question.
    pub question: Option<String>,
    /// The key's answer.
    pub answer: String,
    /// How many pupils earned the point.
    pub correct: usize,
    /// How many did its exercise.
    pub takers: usize,
    /// How many of those left it blank.
    pub blank: usize,
    /// How many gave an answer that waits for the teacher.
    pub to_check: usize,
    /// The answers that earned no point, each with its count, the commonest first.
    pub others: Vec<(String, usize)>,
}

pub(super) fn percent(part: usize, whole: usize) -> String {
    if whole == 0 { String::new() } else { format!("{:.0}", 100.0 * part as f64 / whole as f64) }
}

pub(super) fn title(exercise: &Exercise) -> &str {
    exercise.title().unwrap_or_default()
}

/// What a pupil wrote, as a whole word where they finished one.
pub(super) fn given(exercise: &Exercise, at: usize, mark: &Feedback) -> String {
    let shown =
        exercise.blanks().nth(at).filter(|it| it.0.options.is_empty()).map_or("", |it| it.1);
    match mark.given.to_lowercase().starts_with(&shown.to_lowercase()) {
        true => one_line(&mark.given),
        false => one_line(&format!("{shown}{}", mark.given)),
    }
}

impl Item {
    /// "steam (3), fog"
    pub(super) fn other_answers(&self, most: usize) -> String {
        let counted = |(answer, count): &(String, usize)| match count {
            1 => answer.clone(),
            _ => format!("{answer} ({count})"),
        };
        self.others.iter().take(most).map(counted).collect::<Vec<_>>().join("; ")
    }
}

impl Thought {
    /// What is wrong with it, or else the strategies that it shows as a whole idea or in part.
    pub(super) fn summary(&self) -> String {
        let Some(found) = &self.assessment else { return String::new() };
        let used = Strategy::ALL.into_iter().filter_map(|strategy| match found[strategy].level {
            0 => None,
            1 => Some(format!("some {strategy}")),
            _ => Some(strategy.to_string()),
        });
        let flag = found.flag.map(|flag| flag.to_string());
        flag.into_iter().chain(used).collect::<Vec<_>>().join(", ")
    }
}

impl Marks {
    /// How many points there are to earn.
    pub fn out_of(&self) -> usize {
        self.exercises.iter().map(|exercise| exercise.gaps().len()).sum()
    }

    /// How the class did on each gap and question.
    pub fn items(&self) -> Vec<Item> {
        let mut items = Vec::new();
        for (place, exercise) in self.exercises.iter().enumerate() {
            for (at, gap) in exercise.gaps().iter().enumerate() {
                let reports = self.pupils.iter().filter_map(|it| it.reports.get(place)?.as_ref());
                let marks: Vec<_> = reports.filter_map(|report| report.gaps.get(at)).collect();
                let mut others = BTreeMap::<String, usize>::new();
                for mark in marks.iter().filter(|it| !it.accepted && it.verdict != Verdict::Blank) {
                    *others.entry(given(exercise, at, mark).to_lowercase()).or_default() += 1;
                }
                let mut others = Vec::from_iter(others);
                others.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
                items.push(Item {
                    exercise: place,
                    number: at + 1,
                    question: exercise.prompt(gap).map(one_line),
                    answer: one_line(&exercise.text()[gap.range.clone()]),
                    correct: marks.iter().filter(|it| it.accepted).count(),
                    takers: marks.len(),
                    blank: marks.iter().filter(|it| it.verdict == Verdict::Blank).count(),
                    to_check: marks.iter().filter(|it| is_to_check(it.verdict)).count(),
                    others,
                });
            }
        }
        items
    }

    /// A row for each pupil: their total, a column for each item, and their think-aloud answers.
    /// An item is 1, 0, `?` for the teacher to check, or empty where it was left blank.
    pub fn csv_by_pupil(&self) -> String {
        let mut head =
            Vec::from(["student", "correct", "out_of", "percent", "to_check"].map(String::from));
        head.extend(self.items().iter().map(|item| {
            format!("{} {}: {}", title(&self.exercises[item.exercise]), item.number, item.answer)
        }));
        head.extend(
            self.stops.iter().flat_map(|it| [it.title.clone(), format!("{} shows", it.title)]),
        );
        let out_of = self.out_of();
        let row = |Pupil { name, correct, to_check, reports, thoughts }: &Pupil| {
            let mut row = vec![name.clone(), correct.to_string(), out_of.to_string()];
            row.extend([percent(*correct, out_of), to_check.to_string()]);
            for (exercise, report) in self.exercises.iter().zip(reports) {
                let cell =
                    |at| match report.as_ref().and_then(|report| report.gaps.get::<usize>(at)) {
                        Some(mark) if mark.accepted => "1",
                        Some(mark) if is_to_check(mark.verdict) => "?",
                        Some(mark) if mark.verdict != Verdict::Blank => "0",
                        _ => "",
                    };
                row.extend((0..exercise.gaps().len()).map(cell).map(String::from));
            }
            row.extend(thoughts.iter().flat_map(|thought| {
                thought.as_ref().map(|it| [it.response.clone(), it.summary()]).unwrap_or_default()
            }));
            row
        };
        to_csv([head].into_iter().chain(self.pupils.iter().map(row)))
    }

    /// A row for each of [`Self::items`].
    pub fn csv_by_item(&self) -> String {
        let head =
            "exercise item question answer correct takers percent to_check blank other_answers";
        let row = |item: Item| {
            vec![
                title(&self.exercises[item.exercise]).into(),
                item.number.to_string(),
                item.question.clone().unwrap_or_default(),
                item.answer.clone(),
                item.correct.to_string(),
                item.takers.to_string(),
                percent(item.correct, item.takers),
                item.to_check.to_string(),
                item.blank.to_string(),
                item.other_answers(usize::MAX),
            ]
        };
        let head = head.split(' ').map(String::from).collect();
        to_csv([head].into_iter().chain(self.items().into_iter().map(row)))
    }
}
