//! An exercise cut into the parts that every format writes.

use edu_text_core::support::{letters, without_heading_marks};
use edu_text_core::{Document, Exercise, Gap, lookup_key};

use super::Refusal;

/// A gap, as a format needs it.
pub(crate) struct Blank<'e> {
    /// From 1.
    pub(crate) number: usize,
    /// The letters before the box. Multiple choice shows none.
    pub(crate) shown: &'e str,
    /// What may be typed in the box, the text's own answer first.
    pub(crate) answers: Vec<String>,
    /// Each choice, and whether it is right.
    pub(crate) options: Vec<(String, bool)>,
    /// How many letters are missing, if the student is told.
    pub(crate) length: Option<usize>,
    pub(crate) clue: Option<String>,
}

impl<'e> Blank<'e> {
    fn new(
        exercise: &'e Exercise,
        number: usize,
        (gap, shown, hidden): (&Gap, &'e str, &'e str),
    ) -> Self {
        let shown = if gap.options.is_empty() { shown } else { "" };
        let rest_of = |word: &str| {
            let cut = letters(word).nth(letters(shown).count()).map_or(word.len(), |(at, _)| at);
            let is_continuation = lookup_key(&word[..cut]) == lookup_key(shown) && cut < word.len();
            one_line(if is_continuation { &word[cut..] } else { word })
        };
        let words = [&exercise.text()[gap.range.clone()]]
            .into_iter()
            .chain(gap.also_accepted.iter().map(String::as_str));
        let mut answers = Vec::new();
        for answer in words.map(|word| rest_of(word).replace('\u{ad}', "")) {
            // Teaching systems tell the two apostrophes apart, and keyboards type either.
            for answer in [answer.clone(), answer.replace('’', "'"), answer.replace('\'', "’")]
            {
                answers
                    .extend((!answer.is_empty() && !answers.contains(&answer)).then_some(answer));
            }
        }
        Self {
            number,
            shown,
            answers,
            options: gap
                .options
                .iter()
                .map(|it| (one_line(it), exercise.accepts(gap, it)))
                .collect(),
            length: (gap.hint.shows_length && gap.options.is_empty())
                .then(|| letters(hidden).count()),
            clue: gap.hint.clue.as_deref().map(one_line),
        }
    }

    /// What follows the box where the format has no other way to show it: "(4) [go]".
    pub(super) fn note(&self) -> String {
        let length = self.length.map(|length| format!(" ({length})"));
        length.into_iter().chain(self.clue.iter().map(|clue| format!(" [{clue}]"))).collect()
    }

    pub(super) fn refuse(&self, problem: &str) -> Refusal {
        format!("gap {} {problem}", self.number)
    }
}

pub(crate) enum Part<'e> {
    /// With each run of white space as one space.
    Text(String),
    Blank(Box<Blank<'e>>),
}

/// The parts of each paragraph.
pub(crate) fn paragraphs(exercise: &Exercise) -> Vec<Vec<Part<'_>>> {
    let text = exercise.text();
    let starts = Document::new(text)
        .map(|it| Vec::from_iter(it.paragraphs().iter().map(|it| it.range().start)));
    let mut starts = starts.unwrap_or_default().into_iter().skip(1).peekable();
    let (mut paragraphs, mut parts, mut at) = (Vec::new(), Vec::new(), 0);
    let blanks = exercise
        .blanks()
        .zip(1..)
        .map(|(blank, number)| (blank.0.range.clone(), Some(Blank::new(exercise, number, blank))));
    for (range, blank) in blanks.chain([(text.len()..text.len(), None)]) {
        while let Some(start) = starts.next_if(|&start| start <= range.start) {
            if start >= at {
                parts.push(Part::Text(spaced(text[at..start].trim_end())));
                paragraphs.push(std::mem::replace(&mut parts, Vec::with_capacity(1)));
                at = start;
            }
        }
        let before = &text[at..range.start];
        let before =
            if at == 0 { before.trim_start_matches('\u{feff}').trim_start() } else { before };
        parts.push(Part::Text(spaced(if blank.is_none() { before.trim_end() } else { before })));
        parts.extend(blank.map(|blank| Part::Blank(blank.into())));
        at = range.end;
    }
    paragraphs.push(parts);
    for parts in &mut paragraphs {
        if let Some(Part::Text(opening)) = parts.first_mut() {
            *opening = without_heading_marks(opening).into();
        }
    }
    paragraphs
}

/// Writes each paragraph, with `text` for its prose and `blank` for each box.
pub(super) fn write_paragraphs(
    exercise: &Exercise,
    text: impl Fn(&str) -> String,
    mut blank: impl FnMut(&Blank<'_>) -> Result<String, Refusal>,
) -> Result<Vec<String>, Refusal> {
    let mut part = |part: &Part<'_>| match part {
        Part::Text(prose) => Ok(text(prose)),
        Part::Blank(it) => Ok(text(&spaced(it.shown)) + &blank(it)? + &text(&it.note())),
    };
    paragraphs(exercise).iter().map(|parts| parts.iter().map(&mut part).collect()).collect()
}

/// The instructions, with what the numbers of [`Blank::note`] mean.
pub(super) fn instructions(exercise: &Exercise) -> String {
    let has_lengths =
        exercise.gaps().iter().any(|gap| gap.hint.shows_length && gap.options.is_empty());
    one_line(exercise.instructions())
        + if has_lengths { " The number of missing letters is in brackets." } else { "" }
}

pub(crate) fn title(exercise: &Exercise, number: usize) -> String {
    let title = exercise.title().map(one_line).filter(|title| !title.is_empty());
    title.unwrap_or_else(|| format!("Exercise {number}"))
}

/// What no teaching system takes.
pub(super) fn check(exercise: &Exercise) -> Result<(), Refusal> {
    let is_lost = |c: char| is_blank(c) && !c.is_whitespace();
    for (gap, number) in exercise.gaps().iter().zip(1..) {
        let others = gap.also_accepted.iter().chain(&gap.options).map(String::as_str);
        if others
            .chain([&exercise.text()[gap.range.clone()]])
            .any(|answer| answer.contains(is_lost))
        {
            return Err(format!("gap {number} has a control character"));
        }
    }
    if exercise.gaps().is_empty() { Err("there are no gaps".into()) } else { Ok(()) }
}

/// White space, and what XML cannot hold.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')
}

fn spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for c in text.chars() {
        match is_blank(c) {
            true if spaced.ends_with(' ') => {}
            true => spaced.push(' '),
            false => spaced.push(c),
        }
    }
    spaced
}

pub(crate) fn one_line(text: &str) -> String {
    spaced(text).trim().into()
}
