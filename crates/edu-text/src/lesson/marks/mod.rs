//! Marks what a class handed in.

mod page;
mod papers;
mod tables;

use std::collections::{BTreeMap, HashMap, hash_map};

use edu_formats::html::{HandIn, HandedPart};
use edu_protocol::{Assessment, Judge, Text};
use edu_text_core::{Exercise, Report, Verdict};
use serde::{Deserialize, Serialize};
pub use tables::Item;

use super::parts::{Part, Task};
use super::{Error, Lesson};

/// How a lesson's hand-ins are marked.
///
/// ```
/// # let text = include_str!("../../../tests/volcanoes.txt");
/// use edu_text::formats::html::code;
/// use edu_text::lesson::{HandIn, Marker, Planner};
///
/// let lesson = Planner { quick: true, ..Planner::for_grade(6.0) }.plan(text)?;
/// # let exercise = lesson.exercises().last().unwrap();
/// # let (_, _, rest) = exercise.blanks().next().unwrap();
/// # let file = format!("[hand-in] [name] Ana [part 1-{}] [1] {rest} [end]", code(exercise));
/// let hand_ins = HandIn::read_all(&file).into_iter().collect::<Result<Vec<_>, _>>()?;
/// let marks = Marker::default().mark(&lesson, &hand_ins)?;
/// assert_eq!((&*marks.pupils[0].name, marks.pupils[0].correct), ("Ana", 1));
/// let (csv, page) = (marks.csv_by_pupil(), marks.page());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marker {
    /// Whether a misspelling that is not another word earns the point.
    pub accept_misspellings: bool,
    /// Whether typed answers to questions are judged without the encoder.
    pub quick: bool,
}

/// A class's marks for a lesson. They cover the exercises and prompts that anyone answered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Marks {
    /// The lesson's title.
    pub title: String,
    /// The exercises. In a book, each title begins with the chapter's.
    pub exercises: Vec<Exercise>,
    /// The think-aloud prompts.
    pub stops: Vec<Stop>,
    /// The pupils, by name.
    pub pupils: Vec<Pupil>,
    /// What the teacher should know, such as that two pupils have one name.
    pub notes: Vec<String>,
    /// What was handed in and could not be marked, and why.
    pub unmarked: Vec<String>,
}

/// A place where readers were asked to think aloud.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stop {
    /// What the page calls it.
    pub title: String,
    /// The sentence that had just been read.
    pub sentence: String,
    /// What was asked.
    pub question: String,
}

/// One pupil's marks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pupil {
    /// Their name.
    #[serde(rename = "student")]
    pub name: String,
    /// How many of their answers earned the point.
    pub correct: usize,
    /// How many wait for the teacher, being partly right or doubtful. They have no point yet.
    pub to_check: usize,
    /// A report for each of [`Marks::exercises`], unless they left it.
    pub reports: Vec<Option<Report>>,
    /// What they wrote at each of [`Marks::stops`].
    pub thoughts: Vec<Option<Thought>>,
}

/// An answer to a think-aloud prompt. It earns no points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thought {
    /// What the pupil wrote.
    pub response: String,
    /// The reading strategies in it, unless it or its chapter could not be read.
    pub assessment: Option<Assessment>,
}

fn is_to_check(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::ToCheck | Verdict::PartlyRight)
}

/// An exercise with the gaps that earn points: a bundle asks for one word, however many it shows.
fn asked(exercise: &Exercise) -> Exercise {
    let first = exercise.gaps().first().filter(|_| exercise.is_bundle());
    let one = first.and_then(|gap| exercise.clone().with_gaps(vec![gap.clone()]).ok());
    one.unwrap_or_else(|| exercise.clone())
}

/// One pupil's answers to each part of the lesson, by that part's place.
type Answers<'h> = HashMap<usize, &'h BTreeMap<usize, String>>;

impl Marker {
    /// Marks a class. Since it was handed out, the lesson may have had its key, options and titles
    /// changed, and exercises moved or removed. Answers to a text that has changed are listed as
    /// [`Marks::unmarked`], and are never marked against another.
    ///
    /// # Errors
    ///
    /// If an exercise of the lesson cannot be marked.
    pub fn mark(&self, lesson: &Lesson, hand_ins: &[HandIn]) -> Result<Marks, Error> {
        let parts: Vec<_> = lesson.parts().collect();
        let mut places = HashMap::<&str, Vec<usize>>::new();
        parts.iter().enumerate().for_each(|(at, it)| places.entry(&it.code).or_default().push(at));
        let place = |handed: &HandedPart| {
            let alike = places.get(&*handed.code)?.iter().copied();
            alike.min_by_key(|&at| parts[at].chapter.abs_diff(handed.chapter))
        };

        let (mut notes, mut unmarked) = (Vec::new(), Vec::new());
        let (own, foreign): (Vec<_>, Vec<_>) = hand_ins.iter().partition(|hand_in| {
            hand_in.parts.is_empty() || hand_in.parts.iter().any(|it| place(it).is_some())
        });
        unmarked.extend(foreign.iter().map(|HandIn { name, title, .. }| {
            format!("{name} handed in “{title}”, which is another lesson or another version of this one.")
        }));
        let mut class = Vec::new();
        for paper in papers::sort(&own, &mut notes) {
            let mut answers = Answers::new();
            for handed in paper.parts {
                let fits = |&at: &usize| {
                    let count = parts[at].exercise().map_or(1, |it| it.gaps().len());
                    handed.answers.keys().all(|number| (1..=count).contains(number))
                };
                match place(handed).filter(fits) {
                    Some(at) => _ = answers.insert(at, &handed.answers),
                    None => unmarked.push(format!(
                        "{} answered “{}”, which has been changed or removed since.",
                        paper.name, handed.title
                    )),
                }
            }
            class.push((paper.name, answers));
        }
        let pupil = |(name, _): &(String, _)| Pupil {
            name: name.clone(),
            correct: 0,
            to_check: 0,
            reports: Vec::new(),
            thoughts: Vec::new(),
        };
        let mut marks = Marks {
            title: lesson.title.clone(),
            exercises: Vec::new(),
            stops: Vec::new(),
            pupils: class.iter().map(pupil).collect(),
            notes,
            unmarked,
        };
        let mut texts = HashMap::new();
        for (at, part) in parts.iter().enumerate() {
            let answers: Vec<_> = class.iter().map(|(_, own)| own.get(&at).copied()).collect();
            if answers.iter().any(Option::is_some) {
                self.add(&mut marks, lesson, part, &answers, texts.entry(part.chapter))?;
            }
        }
        Ok(marks)
    }

    /// Adds every pupil's answers to one part. `text` keeps its chapter, once it is prepared.
    fn add(
        &self,
        marks: &mut Marks,
        lesson: &Lesson,
        part: &Part<'_>,
        answers: &[Option<&BTreeMap<usize, String>>],
        text: hash_map::Entry<'_, usize, Option<Text>>,
    ) -> Result<(), Error> {
        let chapter = &lesson.chapters[part.chapter - 1];
        let titled = |own: String| match &chapter.title {
            _ if lesson.chapters.len() == 1 => own,
            Some(name) => format!("{name}: {own}"),
            None => format!("Part {}: {own}", part.chapter),
        };
        match part.task {
            Task::Exercise(exercise) => {
                let own = exercise.title().map_or(format!("Exercise {}", part.number), Into::into);
                let exercise = &asked(exercise).with_title(titled(own));
                marks.exercises.push(exercise.clone());
                for (pupil, answers) in marks.pupils.iter_mut().zip(answers) {
                    let report = answers.map(|it| self.report(exercise, it)).transpose()?;
                    let gaps = report.iter().flat_map(|report| &report.gaps);
                    pupil.correct += gaps.clone().filter(|gap| gap.accepted).count();
                    pupil.to_check += gaps.filter(|gap| is_to_check(gap.verdict)).count();
                    pupil.reports.push(report);
                }
            }
            Task::Prompt(target, sentence, prompt) => {
                marks.stops.push(Stop {
                    title: titled(format!("Stop {}", part.number)),
                    sentence: super::unwrapped(&sentence.text),
                    question: prompt.question.clone(),
                });
                let text = text.or_insert_with(|| {
                    Text::from_sentences(&Vec::from_iter(chapter.sentences().map(|it| &it.text)))
                        .ok()
                });
                for (pupil, answers) in marks.pupils.iter_mut().zip(answers) {
                    pupil.thoughts.push(answers.and_then(|it| it.get(&1)).map(|response| {
                        Thought {
                            assessment: text
                                .as_ref()
                                .and_then(|it| it.assess(target, response).ok()),
                            response: response.clone(),
                        }
                    }));
                }
            }
        }
        Ok(())
    }

    fn report(
        &self,
        exercise: &Exercise,
        answers: &BTreeMap<usize, String>,
    ) -> Result<Report, Error> {
        let answer = |number| answers.get(&number).map_or("", String::as_str);
        let answers: Vec<_> = (1..=exercise.gaps().len()).map(answer).collect();
        let marker = edu_cloze::Marker { accept_misspellings: self.accept_misspellings };
        let report = marker.mark(exercise, &answers).map_err(Error::Marking)?;
        if !report.gaps.iter().any(|gap| gap.verdict == Verdict::ToCheck) {
            return Ok(report);
        }
        Ok(exercise.judge(report, &if self.quick { Judge::quick() } else { Judge::default() }))
    }
}
