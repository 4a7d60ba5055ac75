//! Shows gaps to a model: in the whole passage as a pupil sees it, or among their neighbours alone.

use std::ops::Range;

use edu_lm::{Checked, Gap, GapModel, Prediction};
use edu_text_core::grammar::Tagged;
use edu_text_core::support::Excerpt;
use edu_text_core::{Document, Language};

use crate::{Error, Slot};

/// How many words on each side of a gap are its neighbours.
pub(crate) const NEIGHBOURS: usize = 2;
/// How many words on each side are read for an option that takes passes of its own.
pub(crate) const CLAUSE: usize = 9;
/// Slots that are surveyed take turns to be hidden. Those of one turn have this many words each, on average.
const WORDS_FOR_A_MASK: usize = 12;
const MOST_TURNS: usize = 4;

/// A passage without its tables or the rest of its document, which the pupil does not see.
pub(crate) struct Sheet<'a> {
    model: &'a dyn GapModel,
    language: &'a dyn Language,
    excerpt: Excerpt,
    words: usize,
}

/// What a model expects at a slot.
pub(crate) struct Surveyed {
    pub(crate) prediction: Prediction,
    /// The log-probability of the slot's own word, unless that takes passes of its own.
    pub(crate) answer: Option<f32>,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(tagged: &Tagged<'a>, model: &'a dyn GapModel) -> Self {
        let (language, excerpt) = (tagged.document().language(), Excerpt::of(tagged.passage()));
        Self { model, language, excerpt, words: tagged.passage().word_indices().len() }
    }

    /// Predicts with all the gaps blank at once. Their ranges are bytes of the whole document.
    pub(crate) fn read(&self, mut gaps: Vec<Gap>, k: usize) -> Result<Vec<Prediction>, Error> {
        if gaps.is_empty() {
            return Ok(Vec::new());
        }
        gaps.iter_mut().for_each(|gap| gap.range = self.place(gap.range.clone()));
        Ok(Checked(self.model).predict_together(&self.document()?, &gaps, k)?)
    }

    pub(crate) fn document(&self) -> Result<Document<'_>, Error> {
        Ok(Document::with_language(self.excerpt.text(), self.language)?)
    }

    /// Where some bytes of the whole document are on the sheet.
    pub(crate) fn place(&self, bytes: Range<usize>) -> Range<usize> {
        self.excerpt.place(bytes)
    }

    /// The `k` best fillers of each slot, from a few passes that each hide a scattered share of them.
    pub(crate) fn survey(&self, slots: &[Slot], k: usize) -> Result<Vec<Surveyed>, Error> {
        let mut found = Vec::new();
        for turn in self.turns(&Vec::from_iter(slots)) {
            let gap = |&at: &usize| {
                let Slot { range, word, .. } = &slots[at];
                Gap::new(range.clone()).with_options(self.is_cheap(word).then_some(word))
            };
            let predictions = self.read(turn.iter().map(gap).collect(), k)?;
            found.extend(turn.into_iter().zip(predictions));
        }
        found.sort_by_key(|(at, _)| *at);
        let surveyed = |(_, prediction): (usize, Prediction)| Surveyed {
            answer: prediction.scores.first().copied(),
            prediction,
        };
        Ok(found.into_iter().map(surveyed).collect())
    }

    /// Deals slots, by their indices, into as few passes as leave each enough context.
    pub(crate) fn turns(&self, slots: &[&Slot]) -> Vec<Vec<usize>> {
        let mut order = Vec::from_iter(0..slots.len());
        order.sort_by_key(|&at| slots[at].range.start);
        let count = (slots.len() * WORDS_FOR_A_MASK).div_ceil(self.words.max(1));
        let count = count.clamp(slots.len().min(2), MOST_TURNS).min(slots.len());
        (0..count).map(|turn| order[turn..].iter().copied().step_by(count).collect()).collect()
    }

    pub(crate) fn is_cheap(&self, word: &str) -> bool {
        word.len() <= Gap::MAX_OPTION_BYTES && self.model.scores_cheaply(word)
    }
}

/// A gap with a few words of its sentence on each side.
pub(crate) struct Snippet<'a> {
    pub(crate) document: Document<'a>,
    pub(crate) gap: Range<usize>,
}

impl<'a> Snippet<'a> {
    pub(crate) fn new(tagged: &Tagged<'a>, slot: &Slot, each_side: usize) -> Result<Self, Error> {
        let (document, words) = (tagged.document(), tagged.document().words());
        let sentence = &document.sentences()[slot.sentence];
        let (first, end) = (slot.words.start.saturating_sub(each_side), slot.words.end + each_side);
        let (bytes, own) = (sentence.range(), sentence.words());
        let start = if first > own.start { words[first].range().start } else { bytes.start };
        let end = if end < own.end { words[end - 1].range().end } else { bytes.end };
        let (start, end) = (start.min(slot.range.start), end.max(slot.range.end));
        Ok(Self {
            document: Document::with_language(&document.text()[start..end], document.language())?,
            gap: slot.range.start - start..slot.range.end - start,
        })
    }

    /// The `k` best fillers, and one score for each option.
    pub(crate) fn read<'o>(
        &self,
        model: &dyn GapModel,
        options: impl IntoIterator<Item = &'o str>,
        k: usize,
    ) -> Result<Prediction, Error> {
        let gap = Gap::new(self.gap.clone()).with_options(options.into_iter().map(as_option));
        Ok(Checked(model).predict(&self.document, &[gap], k)?.remove(0))
    }
}

/// A word, cut to the length that a gap model takes.
pub(crate) fn as_option(word: &str) -> &str {
    (0..=word.len().min(Gap::MAX_OPTION_BYTES))
        .rev()
        .find_map(|end| word.get(..end))
        .unwrap_or_default()
}
