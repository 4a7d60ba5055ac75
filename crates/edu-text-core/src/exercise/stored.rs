//! The stored form of an exercise, which a teacher may edit.
//!
//! Each gap is stored with its answer and the words before it, so that it is found again when an
//! edit to the text has moved it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::anchor::Anchor;
use super::{Exercise, ExerciseError, Gap, GapQuestion, Hint};
use crate::support::{Ignored, Version, floor_boundary, serde_struct};

/// About how many bytes before a gap are stored with it.
const LEAD_BYTES: usize = 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stored {
    version: Version<1>,
    title: Option<String>,
    instructions: Option<String>,
    text: String,
    gaps: Vec<StoredGap>,
    /// What the command writes beside an exercise.
    #[serde(default, skip_serializing, rename = "file")]
    _file: Ignored,
    #[serde(default, skip_serializing, rename = "id")]
    _id: Ignored,
    #[serde(default, skip_serializing, rename = "missing")]
    _missing: Ignored,
}

struct StoredGap {
    answer: Option<String>,
    after: String,
    range: Option<Range<usize>>,
    also_accepted: Vec<String>,
    options: Vec<String>,
    hint: Hint,
    question: Option<GapQuestion>,
}

serde_struct!(
    #[serde(deny_unknown_fields)]
    StoredGap {
        answer,
        #[default]
        after,
        range,
        #[default]
        also_accepted,
        #[default]
        options,
        #[default]
        hint,
        #[optional]
        question
    }
);

impl From<Exercise> for Stored {
    fn from(Exercise { title, instructions, text, gaps }: Exercise) -> Self {
        let store = |Gap { range, also_accepted, options, hint, question }: Gap| {
            let lead =
                &text[floor_boundary(&text, range.start.saturating_sub(LEAD_BYTES))..range.start];
            let whole_words =
                lead.split_once(char::is_whitespace).filter(|_| lead.len() < range.start);
            let (answer, after) =
                (Some(text[range.clone()].into()), whole_words.map_or(lead, |it| it.1).into());
            StoredGap { answer, after, range: Some(range), also_accepted, options, hint, question }
        };
        let gaps = gaps.into_iter().map(store).collect();
        let (_file, _id, _missing) = Default::default();
        Self { version: Version, title, instructions, text, gaps, _file, _id, _missing }
    }
}

impl TryFrom<Stored> for Exercise {
    type Error = ExerciseError;

    fn try_from(
        Stored { title, instructions, text, gaps, .. }: Stored,
    ) -> Result<Self, ExerciseError> {
        let (mut found, mut free, mut drift) = (Vec::new(), 0, 0);
        let mut gaps = gaps.into_iter().zip(1..).peekable();
        while let Some((gap, number)) = gaps.next() {
            let next = gaps.peek().map(|(next, _)| next);
            let range = gap.find(&text, free, drift, next).ok_or(ExerciseError::Lost(number))?;
            drift = gap.range.map_or(drift, |old| range.start.wrapping_sub(old.start));
            free = range.end;
            found.push(Gap {
                range,
                also_accepted: gap.also_accepted,
                options: gap.options,
                hint: gap.hint,
                question: gap.question,
            });
        }
        Ok(Self { title, instructions, ..Self::new(text, found)? })
    }
}

impl StoredGap {
    /// Its place at or after the byte `free`, given how far the gap before it has moved.
    fn find(
        &self,
        text: &str,
        free: usize,
        drift: usize,
        next: Option<&Self>,
    ) -> Option<Range<usize>> {
        let Some(answer) = &self.answer else { return self.range.clone() };
        let start = self.range.as_ref().map(|range| range.start);
        // No words come before a gap that opened the text, so the next gap must have moved with it.
        let has_next_moved = |by: usize| {
            let next = next?;
            let rest = text.get(next.range.as_ref()?.start.checked_add(by)?..)?;
            Some(rest.starts_with(next.answer.as_ref()?))
        };
        let anchor = Anchor {
            answer,
            lead: &self.after,
            expected: start.map(|it| it.wrapping_add(drift)),
            ends_line: self.question.is_some(),
        };
        anchor.find(text, free, |to| start != Some(0) || has_next_moved(to) == Some(true))
    }
}
