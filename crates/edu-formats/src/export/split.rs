//! Cuts an exercise into smaller ones.

use std::ops::Range;

use edu_text_core::support::{letters, overlapping};
use edu_text_core::{English, Exercise, ExerciseError, Gap, split_sentences};

/// How much of a very long sentence is kept on each side of a gap, in bytes.
const REACH: usize = 500;

type Pieces = Result<Vec<Exercise>, ExerciseError>;

/// An exercise for each gap, on the gap's own sentence or question. Other gaps in it stay hidden,
/// but for their hints. A [bundle](Exercise::is_bundle) stays whole, with one gap to fill.
///
/// ```
/// use edu_text_core::{Exercise, Gap};
///
/// let exercise = Exercise::new("Owls hunt. Mice hide.", vec![Gap::new(5..9), Gap::new(16..20)])?;
/// assert_eq!(edu_formats::one_gap_each(&exercise)?[1].text(), "Mice hide.");
/// # Ok::<(), edu_text_core::ExerciseError>(())
/// ```
///
/// # Errors
///
/// If a piece is not a valid exercise.
pub fn one_gap_each(exercise: &Exercise) -> Pieces {
    if exercise.is_bundle() {
        let (whole, last) = (0..exercise.text().len(), exercise.gaps().last());
        let piece = excerpt(exercise, whole, |gap| Some(gap) == last, "____")?;
        // A blank line keeps each sentence apart, now that the gaps do not.
        let (text, mut gaps) = (piece.text(), piece.gaps().to_vec());
        let added = |at: usize| at + text[..at].matches('\n').count();
        gaps.iter_mut().for_each(|it| it.range = added(it.range.start)..added(it.range.end));
        return Ok(vec![in_manner_of(exercise, Exercise::new(text.replace('\n', "\n\n"), gaps)?)]);
    }
    let alone = each_alone(exercise, |_| true, 0)?.into_iter().zip(1..);
    Ok(alone.map(|(piece, number)| numbered(piece, number)).collect())
}

/// An exercise for each wanted gap, on its sentence and this many on each side.
pub(super) fn each_alone(
    exercise: &Exercise,
    is_wanted: fn(&Gap) -> bool,
    around: usize,
) -> Pieces {
    let text = exercise.text();
    let sentences = split_sentences(text, English::embedded());
    let alone = |gap: &Gap| {
        let (Range { start, end }, reach) = (gap.range.clone(), REACH * (1 + around));
        let index = |byte| sentences.partition_point(|it| it.end <= byte);
        let first = sentences.get(index(start).saturating_sub(around)).map_or(start, |it| it.start);
        let last = sentences.get(index(end - 1) + around).or(sentences.last());
        let from = first.clamp(text.floor_char_boundary(start.saturating_sub(reach)), start);
        let to = last.map_or(end, |it| it.end.clamp(end, text.floor_char_boundary(end + reach)));
        let bytes = if gap.question.is_some() { prompt_start(text, gap)..end } else { from..to };
        excerpt(exercise, bytes, |other| other.range == gap.range, "…")
    };
    exercise.gaps().iter().filter(|gap| is_wanted(gap)).map(alone).collect()
}

/// Each question as an exercise of its own, with any text before it, and each run of other gaps.
pub(super) fn questions_apart(exercise: &Exercise) -> Pieces {
    let (text, gaps) = (exercise.text(), exercise.gaps());
    let runs: Vec<_> = gaps.chunk_by(|a, b| a.question.is_none() && b.question.is_none()).collect();
    if runs.len() < 2 {
        return Ok(vec![exercise.clone()]);
    }
    let (mut pieces, mut from, mut number) = (Vec::new(), 0, 1);
    for (at, run) in runs.iter().enumerate() {
        let last = &run[run.len() - 1];
        let to = match runs.get(at + 1).map(|next| &next[0]) {
            None => text.len(),
            Some(next) if last.question.is_none() => prompt_start(text, next).max(last.range.end),
            Some(next) => {
                let between = &text[last.range.end..next.range.start];
                last.range.end + between.find('\n').unwrap_or(0)
            }
        };
        pieces.push(numbered(excerpt(exercise, from..to, |_| true, "")?, number));
        (from, number) = (to, number + run.len());
    }
    Ok(pieces)
}

/// The whole text with only the gaps that are typed, or only those that are chosen, if it has any.
pub(super) fn only(exercise: &Exercise, typed: bool) -> Result<Option<Exercise>, ExerciseError> {
    let is_wanted = |gap: &Gap| gap.options.is_empty() == typed;
    let whole = || excerpt(exercise, 0..exercise.text().len(), is_wanted, "…");
    exercise.gaps().iter().any(is_wanted).then(whole).transpose()
}

/// Where the line of a question begins.
pub(super) fn prompt_start(text: &str, gap: &Gap) -> usize {
    text[..gap.range.start].trim_end().rfind('\n').map_or(0, |at| at + 1)
}

fn numbered(piece: Exercise, number: usize) -> Exercise {
    let is_question = piece.gaps().iter().any(|gap| gap.question.is_some());
    let title = piece.title().unwrap_or(if is_question { "Question" } else { "Gap" });
    let title = format!("{title} {number}");
    piece.with_title(title)
}

/// Some bytes of an exercise. A gap that is not kept shows its hint, and `mask` for the rest.
fn excerpt(
    exercise: &Exercise,
    bytes: Range<usize>,
    is_kept: impl Fn(&Gap) -> bool,
    mask: &str,
) -> Result<Exercise, ExerciseError> {
    let (whole, all) = (exercise.text(), exercise.gaps());
    let (mut text, mut gaps, mut at) = (String::new(), Vec::new(), bytes.start);
    for gap in &all[overlapping(all, bytes.clone(), |gap| gap.range.clone())] {
        text += &whole[at..gap.range.start.max(at)];
        at = gap.range.end.min(bytes.end);
        let answer = &whole[gap.range.clone()];
        if is_kept(gap) {
            let mut moved = gap.clone();
            moved.range = text.len()..text.len() + answer.len();
            gaps.push(moved);
            text += answer;
            continue;
        }
        let mut hidden = letters(answer).map(|(_, letter)| letter);
        let is_typed = gap.options.is_empty();
        text.extend(hidden.by_ref().take(if is_typed { gap.hint.letters } else { 0 }));
        match gap.hint.shows_length && is_typed {
            true => text += &vec!["_"; hidden.count()].join("\u{a0}"),
            false => text += mask,
        }
    }
    Ok(in_manner_of(exercise, Exercise::new(text + &whole[at..bytes.end], gaps)?))
}

/// A piece with the title and instructions of its exercise.
fn in_manner_of(exercise: &Exercise, mut piece: Exercise) -> Exercise {
    if let Some(title) = exercise.title() {
        piece = piece.with_title(title);
    }
    match exercise.own_instructions() {
        Some(instructions) => piece.with_instructions(instructions),
        None => piece,
    }
}
