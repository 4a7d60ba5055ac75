//! Reads a response beside a reference, with an adapter on the embedded encoder.

pub(super) mod input;

use std::ops::Range;

use edu_lm::ndarray::{ArrayView2, Axis, aview1};
use edu_lm::{Adapter, Encoder};
use edu_text_core::model::{Bytes, Format, ModelError, ModelFile};
use edu_text_core::support::statistics::logistic;
pub(super) use input::question_part;
use input::{Input, Side};
use serde::{Deserialize, Serialize};

use super::fit::Fit;
use crate::Error;

/// The head has an output for each [`AnswerKind`], and then one for a piece that is at fault.
pub(super) const KINDS: usize = 5;
pub(super) const FAULT: usize = KINDS;

/// How a response stands to a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AnswerKind {
    /// It says what the reference does, in any words.
    Right,
    /// It says a part of that, and nothing against it.
    Partial,
    /// It says something that cannot be so if the reference is.
    Contradictory,
    /// It does not answer the question, or only repeats it.
    Irrelevant,
    /// It has the reference's words, but is no statement.
    WordHeap,
}

/// An [`Adapter`] that tells the [`AnswerKind`] of a response, and the words that are at fault.
///
/// ```
/// let card = edu_protocol::AnswerAdapter::english().file().card()?;
/// assert!(card.sources[0].credit.contains("SemEval"));
/// # Ok::<(), edu_text_core::model::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnswerAdapter {
    file: ModelFile,
    adapter: Adapter,
}

/// What the adapter makes of a response.
pub(super) struct Reading {
    chances: [f32; KINDS],
    /// For the reference and for the response as typed, each piece's chance of being at fault.
    pub faults: [Vec<(Range<usize>, f32)>; 2],
    /// Whether either was too long to read to its end.
    pub is_cut: bool,
}

impl Reading {
    pub fn chance(&self, kind: AnswerKind) -> f32 {
        self.chances[kind as usize]
    }
}

impl AnswerAdapter {
    /// The kind and version of the model file.
    pub const FORMAT: Format = Format { kind: "answer-adapter", version: 1 };

    /// The embedded adapter, learned from pupils' answers and from model-written ones.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(AnswerAdapter, edu_protocol_english::ANSWER_ADAPTER)
    }

    /// Loads a saved adapter for the embedded encoder, with the checks of [`ModelFile::open`].
    ///
    /// # Errors
    ///
    /// If the file is damaged, is of another kind or was trained on another encoder.
    pub fn from_bytes(bytes: impl Into<Bytes>) -> Result<Self, Error> {
        Self::from_file(ModelFile::open(bytes, Self::FORMAT).map_err(model_error)?)
    }

    /// The model file, for saving or for its card.
    pub fn file(&self) -> &ModelFile {
        &self.file
    }

    /// Packs an adapter from `AnswerAdapterTrainer`, such as that of a step in its training.
    ///
    /// # Errors
    ///
    /// If the adapter has another head, or was trained on another encoder.
    #[cfg(feature = "train-adapters")]
    pub fn new(adapter: &Adapter) -> Result<Self, Error> {
        let card = adapter.file().card().map_err(model_error)?;
        let sections = [("adapter", adapter.file().as_bytes())];
        Self::from_file(ModelFile::write(Self::FORMAT, &card, &sections))
    }

    fn from_file(file: ModelFile) -> Result<Self, Error> {
        let section = file.section("adapter").map_err(model_error)?;
        Ok(Self { adapter: Adapter::from_bytes(section, Encoder::english())?, file })
    }

    /// `question` is from [`question_part`].
    pub(super) fn read(&self, question: &str, fit: &Fit<'_>) -> Result<Reading, Error> {
        let spelt = &fit.response.spelt;
        let input = Input::new(self.adapter.encoder(), question, &fit.reference.text, &spelt.text)?;
        let outputs = self.adapter.outputs(std::slice::from_ref(&input.encoding))?.remove(0);
        if outputs.dim() != (input.encoding.pieces().len(), KINDS + 1) {
            return Err(model_error(ModelError::Malformed("adapter")));
        }
        let faults = [Side::Reference, Side::Response].map(|side| {
            let fault = |(row, range)| {
                let range = if side == Side::Response { spelt.original(range) } else { range };
                (range, logistic(outputs[[row, FAULT]].into()) as f32)
            };
            input.pieces(side).map(fault).collect()
        });
        let chances = kind_chances(outputs.view(), &input.shares());
        Ok(Reading { chances, faults, is_cut: input.is_cut })
    }
}

/// The softmax of the pieces' outputs, pooled by their shares.
pub(super) fn kind_chances(outputs: ArrayView2<'_, f32>, shares: &[f32]) -> [f32; KINDS] {
    let logits = aview1(shares).dot(&outputs.split_at(Axis(1), KINDS).0);
    let most = logits.fold(f32::MIN, |most, &logit| most.max(logit));
    let odds: [f32; KINDS] = std::array::from_fn(|kind| (logits[kind] - most).exp().max(1e-12));
    odds.map(|own| own / odds.iter().sum::<f32>())
}

fn model_error(error: ModelError) -> Error {
    Error::Model(error.into())
}
