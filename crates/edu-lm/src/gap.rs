//! The contract of a model that knows which words fit a gap.

use std::ops::Range;

use edu_text_core::Document;
use edu_text_core::support::serde_struct;
use serde::{Deserialize, Serialize};

use crate::math::{Mass, log_softmax};
use crate::{Checked, Error};

/// Bytes of a text to hide, and any words to try in their place.
///
/// The range may cover a word, several words, a blank such as `____`, or nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gap {
    /// The hidden bytes.
    pub range: Range<usize>,
    /// Words or short phrases to score. One with no letter or digit, such as `/`, means "no word".
    pub options: Vec<String>,
}

serde_struct!(Gap {
    range: Range { start, end },
    #[default]
    options
});

impl Gap {
    /// The longest option, in bytes.
    pub const MAX_OPTION_BYTES: usize = 200;

    /// A gap with no options.
    pub fn new(range: Range<usize>) -> Self {
        Self { range, options: Vec::new() }
    }

    /// The same gap, with these words or phrases to score.
    #[must_use]
    pub fn with_options(self, options: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { options: options.into_iter().map(Into::into).collect(), ..self }
    }

    /// A gap for each run of three or more underscores.
    pub fn blanks(text: &str) -> Vec<Self> {
        let (mut gaps, mut start) = (Vec::new(), 0);
        for run in text.as_bytes().chunk_by(|a, b| a == b) {
            gaps.extend(run.starts_with(b"___").then(|| Self::new(start..start + run.len())));
            start += run.len();
        }
        gaps
    }

    /// Checks gaps as every [`GapModel`] must before it uses them.
    ///
    /// # Errors
    ///
    /// With the first gap that has a [`GapProblem`].
    pub fn check_all(text: &str, gaps: &[Self]) -> Result<(), Error> {
        gaps.iter().enumerate().try_for_each(|(index, gap)| {
            gap.check(text).map_err(|problem| Error::Gap {
                index,
                range: gap.range.clone(),
                problem,
            })
        })
    }

    /// Analyses each option in the language of `document`, and scores it.
    pub(crate) fn map_options<T>(
        &self,
        document: &Document<'_>,
        score: impl Fn(&Document<'_>) -> T,
    ) -> Result<Vec<T>, Error> {
        let analyse = |option: &String| {
            let words = if option.contains(char::is_alphanumeric) { option } else { "" };
            Ok(score(&Document::with_language(words, document.language())?))
        };
        self.options.iter().map(analyse).collect()
    }

    fn check(&self, text: &str) -> Result<(), GapProblem> {
        if self.range.start > self.range.end {
            return Err(GapProblem::Reversed);
        }
        if self.range.end > text.len() {
            return Err(GapProblem::PastTheEnd(text.len()));
        }
        for edge in [self.range.start, self.range.end] {
            let (before, after) = text.split_at_checked(edge).ok_or(GapProblem::InsideCharacter)?;
            if before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic) {
                return Err(GapProblem::InsideWord);
            }
        }
        let too_long = self.options.iter().position(|option| option.len() > Self::MAX_OPTION_BYTES);
        too_long.map_or(Ok(()), |place| Err(GapProblem::LongOption(place)))
    }
}

/// What is wrong with a [`Gap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GapProblem {
    /// Its start is after its end.
    #[error("ends before it starts")]
    Reversed,
    /// It runs past the text, whose length this is.
    #[error("runs past the end of the text, which has {0} bytes")]
    PastTheEnd(usize),
    /// It starts or ends between the bytes of one character.
    #[error("cuts a character in two; offsets count UTF-8 bytes")]
    InsideCharacter,
    /// It starts or ends between two letters.
    #[error("cuts a word in two; offsets count UTF-8 bytes, and a gap hides whole words")]
    InsideWord,
    /// The option at this place, from 0, is too long.
    #[error("has an option (number {0}, from 0) of over {max} bytes", max = Gap::MAX_OPTION_BYTES)]
    LongOption(usize),
}

/// A word that fits a gap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filler {
    /// The word, in lower case.
    pub word: String,
    /// Its probability, given that the gap holds one word.
    pub p: f32,
}

/// What a model expects in one gap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prediction {
    /// The likeliest words, best first.
    pub fillers: Vec<Filler>,
    /// The entropy in bits of the whole distribution, not only of `fillers`.
    pub entropy: f32,
    /// The natural log of the probability of each of the gap's options, in their order. It is
    /// finite even for a word that the model has never met.
    pub scores: Vec<f32>,
}

serde_struct!(Prediction {
    fillers,
    entropy,
    #[optional]
    scores
});

impl Prediction {
    /// Turns the scores of the best words and the options into probabilities, by the mass of all.
    pub(crate) fn from_scores(best: Vec<(&str, f32)>, options: Vec<f32>, mass: &Mass) -> Self {
        let filler = |(word, score): (&str, f32)| Filler {
            word: word.into(),
            p: mass.log_probability(score).exp(),
        };
        Self {
            fillers: best.into_iter().map(filler).collect(),
            entropy: mass.entropy_bits(),
            scores: options.into_iter().map(|score| mass.log_probability(score)).collect(),
        }
    }
}

/// A distribution over the words that fit a gap, given the text on both sides.
///
/// Each gap is hidden in turn, with the others left as they are. What a gap covers is not read.
///
/// ```
/// # #[cfg(feature = "english-gaps")] {
/// use edu_lm::{ContextModel, Gap, GapModel};
/// use edu_text_core::Document;
///
/// let model: &dyn GapModel = ContextModel::english();
/// let document = Document::new("She poured a cup of ____ and sat down.")?;
/// let gap = Gap::new(20..24).with_options(["tea", "gravel"]);
/// let prediction = &model.predict(&document, &[gap], 3)?[0];
/// assert!(prediction.fillers.iter().any(|filler| filler.word == "coffee"));
/// assert!(prediction.scores[0] > prediction.scores[1]);
/// # }
/// # Ok::<(), edu_lm::Error>(())
/// ```
pub trait GapModel: Send + Sync {
    /// For each gap: its `k` likeliest fillers, its entropy and the scores of its options.
    ///
    /// # Errors
    ///
    /// If a gap fails [`Gap::check_all`], or the model fails.
    fn predict(
        &self,
        document: &Document<'_>,
        gaps: &[Gap],
        k: usize,
    ) -> Result<Vec<Prediction>, Error>;

    /// For each gap: the log-probability of each option, given that one of the options fills it.
    ///
    /// No other word need be scored, so this is often much faster than [`predict`](Self::predict).
    ///
    /// # Errors
    ///
    /// If a gap fails [`Gap::check_all`], or the model fails.
    fn compare(&self, document: &Document<'_>, gaps: &[Gap]) -> Result<Vec<Vec<f32>>, Error> {
        let predictions = Checked(self).predict(document, gaps, 0)?.into_iter();
        Ok(predictions.map(|prediction| log_softmax(prediction.scores)).collect())
    }

    /// Like [`predict`](Self::predict), but with all the gaps hidden at once, as on a worksheet.
    ///
    /// A transformer then reads a passage once for many gaps.
    ///
    /// # Errors
    ///
    /// If a gap fails [`Gap::check_all`], or the model fails.
    fn predict_together(
        &self,
        document: &Document<'_>,
        gaps: &[Gap],
        k: usize,
    ) -> Result<Vec<Prediction>, Error> {
        Gap::check_all(document.text(), gaps)?;
        let (text, gaps) = blanked(document.text(), gaps);
        self.predict(&Document::with_language(&text, document.language())?, &gaps, k)
    }

    /// Whether a lower-case word is scored as an option at no extra cost. A transformer takes
    /// more passes for a word of several pieces.
    fn scores_cheaply(&self, _word: &str) -> bool {
        true
    }
}

impl<M: GapModel + ?Sized> GapModel for Box<M> {
    fn predict(
        &self,
        document: &Document<'_>,
        gaps: &[Gap],
        k: usize,
    ) -> Result<Vec<Prediction>, Error> {
        (**self).predict(document, gaps, k)
    }

    fn compare(&self, document: &Document<'_>, gaps: &[Gap]) -> Result<Vec<Vec<f32>>, Error> {
        (**self).compare(document, gaps)
    }

    fn predict_together(
        &self,
        document: &Document<'_>,
        gaps: &[Gap],
        k: usize,
    ) -> Result<Vec<Prediction>, Error> {
        (**self).predict_together(document, gaps, k)
    }

    fn scores_cheaply(&self, word: &str) -> bool {
        (**self).scores_cheaply(word)
    }
}

/// The text with a blank for each gap, and the gaps in that text. Gaps that overlap share a blank.
fn blanked(text: &str, gaps: &[Gap]) -> (String, Vec<Gap>) {
    const BLANK: &str = "____";
    let mut moved = gaps.to_vec();
    let mut in_order = Vec::from_iter(&mut moved);
    in_order.sort_by_key(|gap| (gap.range.start, gap.range.end));
    let (mut blanked, mut at) = (String::new(), 0);
    for gap in in_order {
        if let Some(between) = text.get(at..gap.range.start) {
            blanked.extend([between, BLANK]);
        }
        at = at.max(gap.range.end);
        gap.range = blanked.len() - BLANK.len()..blanked.len();
    }
    (blanked + &text[at..], moved)
}

/// The sentence that a gap is in or follows, and the bytes of the two together.
pub(crate) fn sentence_around(document: &Document<'_>, gap: &Gap) -> (usize, Range<usize>) {
    let sentences = document.sentences();
    let last_starting_by = |byte| {
        sentences.partition_point(|sentence| sentence.range().start <= byte).saturating_sub(1)
    };
    let first = last_starting_by(gap.range.start);
    let last = last_starting_by(gap.range.end.saturating_sub(1).max(gap.range.start));
    let whole_text = 0..document.text().len();
    let bytes = |index: usize| sentences.get(index).map_or(whole_text.clone(), |s| s.range());
    (first, bytes(first).start.min(gap.range.start)..bytes(last).end.max(gap.range.end))
}

/// The parts of `bounds` before and after a gap, cut to `words` words each.
pub(crate) fn sides(
    document: &Document<'_>,
    gap: &Gap,
    bounds: Range<usize>,
    words: usize,
) -> [Range<usize>; 2] {
    // Bounds the work for a gap in a very long run of letters or marks.
    let reach = words.saturating_mul(256);
    let (text, all) = (document.text(), document.words());
    let before = all.partition_point(|word| word.range().start < gap.range.start);
    let after = all.partition_point(|word| word.range().end <= gap.range.end);
    let start =
        before.checked_sub(words + 1).map_or(0, |i| all[i].range().end.min(gap.range.start));
    let end =
        all.get(after + words).map_or(text.len(), |word| word.range().start.max(gap.range.end));
    let start = start.max(bounds.start).max(gap.range.start.saturating_sub(reach));
    let end = end.min(bounds.end).min(gap.range.end.saturating_add(reach));
    [text.floor_char_boundary(start)..gap.range.start, gap.range.end..text.floor_char_boundary(end)]
}
