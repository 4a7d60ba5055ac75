//! Turns labelled texts into rows of features: whole, and cut to every length that users bring.

use edu_text_core::{Document, Language};

use super::features::measure;
use super::heads::{Form, shares};
use crate::{Passage, TrainError};

/// The lengths, in words, of the fragments cut from a text. The fragment head learns from the
/// shorter ones; the longest only shows how the error falls with length.
const FRAGMENT_LENGTHS: [usize; 4] = [4, 10, 25, 60];
const LONGEST_TAUGHT: usize = 25;
/// Fragments and sentences are taken at these quarters of a text.
const QUARTERS: [usize; 3] = [1, 2, 3];

/// A measured piece of text.
#[derive(Clone)]
pub(super) struct Example {
    pub features: Vec<f64>,
    pub shares: [f64; 3],
    pub words: usize,
    /// The head that learns from it.
    pub teaches: Option<Form>,
}

impl Example {
    fn new(passage: Passage<'_>, teaches: Option<Form>) -> Self {
        let words = passage.words().len();
        Self { features: measure(passage), shares: shares(passage), words, teaches }
    }

    /// A text as it stands, or `None` if it has no English.
    pub fn whole(text: &str, language: &dyn Language) -> Result<Option<Self>, TrainError> {
        let document = Document::with_language(text, language)?;
        Ok(document.check_language().is_ok().then(|| Self::new((&document).into(), None)))
    }
}

/// The whole text first, then fragments and sentences of it. Nothing, if it has no English.
pub(super) fn cut(text: &str, language: &dyn Language) -> Result<Vec<Example>, TrainError> {
    let document = Document::with_language(text, language)?;
    if document.check_language().is_err() {
        return Ok(Vec::new());
    }
    let whole = Example::new((&document).into(), Some(Form::Passage));
    let mut examples = vec![whole.clone()];

    let words = document.words();
    for length in FRAGMENT_LENGTHS.into_iter().filter(|&length| length < words.len()) {
        for quarter in QUARTERS {
            let first = (words.len() - length) * quarter / 4;
            let fragment = &text[words[first].range().start..words[first + length - 1].range().end];
            let fragment = Document::with_language(fragment, language)?;
            let teaches = (length <= LONGEST_TAUGHT).then_some(Form::Fragment);
            examples.push(Example::new((&fragment).into(), teaches));
        }
    }
    if words.len() <= FRAGMENT_LENGTHS[0] {
        examples.push(Example { teaches: Some(Form::Fragment), ..whole });
    }

    let mut sentences = QUARTERS.map(|quarter| document.sentences().len() * quarter / 4).to_vec();
    sentences.dedup();
    let sentence = |i: usize| Example::new(Passage::new(&document, i..i + 1), Some(Form::Sentence));
    examples.extend(sentences.into_iter().map(sentence));
    Ok(examples)
}
