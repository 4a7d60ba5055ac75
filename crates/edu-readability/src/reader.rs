use std::ops::Range;

use edu_text_core::{OutOfRange, Passage};
use serde::{Deserialize, Serialize};

use crate::role::{Role, is_common};
use crate::unfamiliar::Met;
use crate::{Acquisition, AcquisitionModel, Error};

/// A word is one to learn if fewer readers of the grade than this know it.
const WELL_KNOWN: f64 = 0.7;

/// A word of a text that a reader probably does not know yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WordToLearn {
    /// Its shortest form in the text, in lower case but for a German noun.
    pub word: String,
    /// The chance that the reader knows it.
    pub known: f64,
    /// The bytes of each use, in any unfamiliar form with the same stem.
    pub ranges: Vec<Range<usize>>,
}

/// A typical reader of some grade.
///
/// ```
/// use edu_readability::{Document, Reader};
///
/// let document = Document::new("Leaves use chlorophyll to catch light. Chlorophyll is green.")?;
/// let reader = Reader::of_grade(3.0)?;
/// assert_eq!(reader.words_to_learn(&document, 5)[0].word, "chlorophyll");
/// assert!(reader.known_share(&document) < Reader::of_grade(10.0)?.known_share(&document));
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reader<'m> {
    grade: f64,
    model: &'m AcquisitionModel,
}

impl<'m> Reader<'m> {
    /// A reader who knows words as the embedded [`AcquisitionModel`] says.
    ///
    /// # Errors
    ///
    /// If `grade` is not a school grade.
    pub fn of_grade(grade: f64) -> Result<Self, Error> {
        Self::with_model(grade, AcquisitionModel::english())
    }

    /// A reader who knows words as `model` says.
    ///
    /// # Errors
    ///
    /// If `grade` is out of range for the model.
    pub fn with_model(grade: f64, model: &'m AcquisitionModel) -> Result<Self, Error> {
        let (lowest, highest) = (model.scale().lowest(), model.scale().highest());
        let reach = lowest - model.scale().step()..=highest + (highest - lowest) / 2.0;
        OutOfRange::unless(
            reach.contains(&grade),
            "grade",
            "on the scale of the model: for school grades, from 0 to 19",
        )?;
        Ok(Self { grade, model })
    }

    /// The reader's grade.
    pub fn grade(&self) -> f64 {
        self.grade
    }

    /// The expected share of the text's words that the reader knows. Names and numbers count as
    /// known.
    pub fn known_share<'d>(&self, passage: impl Into<Passage<'d>>) -> f64 {
        self.meet(passage.into()).known_share
    }

    /// The `count` words that the reader should learn first: those that most often stand in the
    /// way here, and will be of most use elsewhere. None is unfit for children.
    pub fn words_to_learn<'d>(
        &self,
        passage: impl Into<Passage<'d>>,
        count: usize,
    ) -> Vec<WordToLearn> {
        self.meet(passage.into()).words_to_learn(count)
    }

    /// Refuses a passage in another language than that of the words that the model has fitted.
    pub(crate) fn check_language(&self, passage: Passage<'_>) -> Result<(), Error> {
        self.model.check_fitted_language(passage)
    }

    /// Goes through a passage's words once.
    pub(crate) fn meet<'d>(&self, passage: Passage<'d>) -> Met<'d> {
        // Words of one age are known alike, and the normal curve is slow to compute.
        let mut latest = [(Acquisition { mean: f64::NAN, deviation: 0.0 }, 0.0); 128];
        let (document, mut unknown, mut unfamiliar) = (passage.document(), 0.0, Vec::new());
        for words in passage.prose().map(Passage::words) {
            for word in words.iter().filter(|word| is_common(word)) {
                let learned = self.model.of(word, document);
                let (same, known) = &mut latest[(10.0 * learned.mean + 128.5) as usize % 128];
                if *same != learned {
                    (*same, *known) = (learned, learned.known_at(self.grade));
                }
                unknown += 1.0 - *known;
                if *known < WELL_KNOWN && Role::of(word) == Role::Content && word.characters() > 2 {
                    unfamiliar.push((word, *known));
                }
            }
        }
        let known_share = 1.0 - unknown / passage.prose_word_count().max(1) as f64;
        Met { document, known_share, unfamiliar }
    }
}
