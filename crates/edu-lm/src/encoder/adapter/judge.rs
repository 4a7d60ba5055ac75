//! Adapters that judge many rival words or phrases against one text, in one pass.

use std::ops::Range;

use edu_text_core::model::{ModelError, ModelFile};
use ndarray::{Array1, Axis};

use crate::{Adapter, Encoder, Encoding, Error};

/// The most bytes in a text that are cut into pieces.
const LONGEST_TEXT: usize = 8000;
/// The most pieces in a rival. A text leaves that many positions free.
const RIVAL_PIECES: usize = 64;
pub(super) const SECTION: &str = "adapter";

/// A text and the rivals to judge against it. Each is a branch of the encoder's input, so its
/// verdict does not depend on the others.
#[derive(Clone, Debug)]
pub struct Case {
    pub(super) input: Encoding,
    /// The rows of each rival. It has none if it could not be read.
    pub(super) rivals: Vec<Range<usize>>,
}

impl Case {
    /// `None` if the text is too long for the embedded encoder.
    pub fn new(text: &str) -> Option<Self> {
        let encoder = Encoder::english();
        let input = (text.len() <= LONGEST_TEXT).then(|| encoder.tokenize(text).ok())??;
        (input.pieces().len() + RIVAL_PIECES <= encoder.max_pieces())
            .then_some(Self { input, rivals: Vec::new() })
    }

    /// Adds some bytes of the text itself.
    pub fn add_own(&mut self, bytes: Range<usize>) {
        self.rivals.push(self.input.rows(0, bytes));
    }

    /// Adds words in the place of some bytes.
    pub fn add_substitute(&mut self, bytes: Range<usize>, words: &str) {
        self.add_branch(words, Some(self.input.rows(0, bytes)));
    }

    /// Adds a second text, such as a title or a question.
    pub fn add_reply(&mut self, text: &str) {
        self.add_branch(text, None);
    }

    fn add_branch(&mut self, text: &str, replaces: Option<Range<usize>>) {
        let tokenizer = &Encoder::english().tokenizer;
        let rows = self.input.add_branch(tokenizer, text, replaces, RIVAL_PIECES);
        self.rivals.push(rows.unwrap_or_default());
    }
}

/// An [`Adapter`] on the embedded encoder that gives log-odds for each rival of a [`Case`].
#[derive(Clone, Debug)]
pub struct Judge(Adapter);

impl Judge {
    /// Opens what a `JudgeTrainer` made, with this many outputs.
    ///
    /// # Errors
    ///
    /// If it holds no such adapter for the embedded encoder.
    pub fn from_file(file: &ModelFile, outputs: usize) -> Result<Self, ModelError> {
        let adapter = Adapter::from_bytes(file.section(SECTION)?, Encoder::english()).ok();
        let adapter = adapter.filter(|it| it.bias.len() == outputs && it.pooling.is_none());
        adapter.map(Self).ok_or(ModelError::Malformed(SECTION))
    }

    /// For each case, the outputs for each of its rivals that could be read.
    ///
    /// # Errors
    ///
    /// If the encoder fails.
    pub fn read(&self, cases: &[Case]) -> Result<Vec<Vec<Option<Array1<f32>>>>, Error> {
        let inputs = Vec::from_iter(cases.iter().map(|case| case.input.clone()));
        let verdicts = cases.iter().zip(self.0.outputs(&inputs)?).map(|(case, outputs)| {
            let mean = |rows: &Range<usize>| {
                let mean = outputs.slice_axis(Axis(0), rows.clone().into()).mean_axis(Axis(0));
                mean.filter(|it| it.iter().all(|odds| odds.is_finite()))
            };
            case.rivals.iter().map(mean).collect()
        });
        Ok(verdicts.collect())
    }
}
