//! The questions of a teaching system, each made of an exercise or a part of one.

use edu_text_core::{Exercise, ExerciseError};

use super::parts::{Part, check, one_line, paragraphs, title};
use super::{Refusal, split};

/// A text with gaps, or one question.
pub(super) struct Item {
    pub(super) exercise: Exercise,
    /// From 1, among all the items.
    pub(super) number: usize,
    pub(super) title: String,
    /// What a error says first, so that the item can be found.
    place: String,
}

/// A question that is answered apart from its wording.
pub(super) struct Question {
    /// Its paragraphs: any instructions and text, and then the question.
    pub(super) stem: Vec<String>,
    /// Each choice, and whether it is right. An open question has none.
    pub(super) options: Vec<(String, bool)>,
    /// The paragraphs of its key: the answer, and any evidence.
    pub(super) key: Vec<String>,
}

impl Item {
    pub(super) fn question(&self) -> Option<Question> {
        let [gap] = self.exercise.gaps() else { return None };
        let evidence = one_line(&gap.question.as_ref()?.evidence);
        let (mut stem, mut options) = (Vec::new(), Vec::new());
        stem.extend(self.exercise.own_instructions().map(one_line));
        for part in paragraphs(&self.exercise).into_iter().flatten() {
            match part {
                Part::Text(text) => stem.push(one_line(&text)),
                Part::Blank(blank) => options = blank.options,
            }
        }
        stem.retain(|paragraph| !paragraph.is_empty());
        let answers = [&self.exercise.text()[gap.range.clone()]].into_iter();
        let answers = answers.chain(gap.also_accepted.iter().map(String::as_str)).map(one_line);
        let mut key = vec![format!("Answer: {}", answers.collect::<Vec<_>>().join("; or "))];
        key.extend((!evidence.is_empty()).then(|| format!("Text: {evidence}")));
        Some(Question { stem, options, key })
    }
}

/// Writes an item for each question and each text with gaps.
pub(super) fn write_items<T>(
    exercises: &[Exercise],
    write: impl Fn(&Item) -> Result<T, Refusal>,
) -> Result<Vec<T>, Refusal> {
    write_items_cut(exercises, |piece| Ok(vec![piece]), write)
}

/// [`write_items`], for a format that needs texts with gaps to be `cut` further.
pub(super) fn write_items_cut<T>(
    exercises: &[Exercise],
    cut: impl Fn(Exercise) -> Result<Vec<Exercise>, ExerciseError>,
    write: impl Fn(&Item) -> Result<T, Refusal>,
) -> Result<Vec<T>, Refusal> {
    let mut items = Vec::new();
    for (exercise, number) in exercises.iter().zip(1..) {
        let place =
            if exercises.len() > 1 { format!("in exercise {number}, ") } else { String::new() };
        check(exercise).map_err(|problem| format!("{place}{problem}"))?;
        let pieces = split::questions_apart(exercise).map_err(|error| error.to_string())?;
        let is_whole = pieces.len() == 1;
        for piece in pieces {
            let title = title(&piece, number);
            let place = if is_whole { place.clone() } else { format!("{place}in “{title}”, ") };
            let is_question = piece.gaps().iter().any(|gap| gap.question.is_some());
            let pieces = if is_question { Ok(vec![piece]) } else { cut(piece) };
            for exercise in pieces.map_err(|error| error.to_string())? {
                let (title, place) = (title.clone(), place.clone());
                items.push(Item { exercise, number: items.len() + 1, title, place });
            }
        }
    }
    // A question bank lists by name, and answers come back by number.
    if !items.is_sorted_by(|a, b| a.title < b.title) {
        let digits = items.len().to_string().len();
        items.iter_mut().for_each(|it| it.title = format!("{:0digits$}. {}", it.number, it.title));
    }
    items.iter().map(|it| write(it).map_err(|problem| format!("{}{problem}", it.place))).collect()
}

/// Paragraphs as HTML, each written by `prose`.
pub(super) fn as_html(paragraphs: &[String], prose: impl Fn(&str) -> String) -> String {
    paragraphs.iter().map(|paragraph| format!("<p>{}</p>", prose(paragraph))).collect()
}
