//! Trains the adapter that reads a response beside a reference.

use edu_lm::ndarray::{Array2, ArrayView2};
use edu_lm::{AdapterOptions, AdapterTrainer, Encoder, Target};
use edu_text_core::OutOfRange;
use edu_text_core::model::Card;
use edu_text_core::support::statistics::logistic;

use crate::answer::meaning::input::{Input, Side};
use crate::answer::meaning::{AnswerAdapter, AnswerKind, FAULT, KINDS, kind_chances};
use crate::words::{Token, tokens};
use crate::{Error, Question};

/// The weight of the loss on single pieces, beside that on the kind.
const FAULT_WEIGHT: f32 = 1.0;
/// A response with no more changed words than this is a copy with a fault in those words.
const FEW_WORDS: usize = 4;

/// Learns an [`AnswerAdapter`] from responses of known kinds. It needs thousands of them.
///
/// ```no_run
/// use edu_lm::AdapterOptions;
/// use edu_protocol::{AnswerAdapterTrainer, AnswerKind, Question};
/// use edu_text_core::model::Card;
///
/// let question = Question::new("What do like poles do?", &["They repel."])?;
/// let mut trainer = AnswerAdapterTrainer::new(AdapterOptions::default())?;
/// trainer.add(&question, "they push apart", &[AnswerKind::Right])?;
/// trainer.add(&question, "they attract", &[AnswerKind::Contradictory])?;
/// let adapter = trainer.train(&Card::named("Magnets"), |_| {})?;
/// # Ok::<(), edu_protocol::Error>(())
/// ```
#[derive(Debug)]
pub struct AnswerAdapterTrainer {
    trainer: AdapterTrainer,
    pieces: usize,
}

impl AnswerAdapterTrainer {
    /// A trainer on the embedded encoder. It sets the `outputs` and `pooling` of `options` itself.
    ///
    /// # Errors
    ///
    /// If an option is out of range.
    pub fn new(options: AdapterOptions) -> Result<Self, Error> {
        let options = AdapterOptions { outputs: KINDS + 1, pooling: None, ..options };
        Ok(Self { trainer: AdapterTrainer::new(Encoder::english(), options)?, pieces: 0 })
    }

    /// Adds a response that is one of `kinds`, against the reference that it is most like.
    ///
    /// # Errors
    ///
    /// If `kinds` is empty, or the response is too long.
    pub fn add(
        &mut self,
        question: &Question,
        response: &str,
        kinds: &[AnswerKind],
    ) -> Result<(), Error> {
        OutOfRange::unless(!kinds.is_empty(), "the kinds", "one or more")?;
        let Some(fit) = question.fits(response)?.into_iter().next() else { return Ok(()) };
        let (reference, response) = (&fit.reference.text, &fit.response.spelt.text);
        let input = Input::new(Encoder::english(), &question.part, reference, response)?;
        let words = [tokens(reference, None), tokens(response, None)];
        let is_given = |word: &Token<'_>| question.asked.terms.find(word.stem).is_some();
        let mut faults = Vec::new();
        for side in [Side::Reference, Side::Response] {
            let labels = word_faults(&words, side, kinds, &is_given);
            let own = &words[side as usize];
            faults.extend(input.pieces(side).filter_map(|(row, range)| {
                let word = own.iter().position(|word| word.range.contains(&(range.end - 1)))?;
                Some((row, labels[word]?))
            }));
        }
        self.pieces += input.encoding.pieces().len();
        let label = Label { kinds: kinds.to_vec(), shares: input.shares(), faults };
        Ok(self.trainer.add(input.encoding, label)?)
    }

    /// The word pieces of all the examples. Training takes time in step with them.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// Trains, with a call to `report` after each step.
    ///
    /// # Errors
    ///
    /// If there are no examples, or the loss is not finite.
    pub fn train(
        &self,
        card: &Card,
        report: impl FnMut(edu_lm::Step<'_>),
    ) -> Result<AnswerAdapter, Error> {
        AnswerAdapter::new(&self.trainer.train_with_progress(card, report)?)
    }
}

/// Whether each word of one side is at fault, where the kind of response shows it: missing or
/// contradicted in the reference, and contradicting in the response.
fn word_faults(
    words: &[Vec<Token<'_>>; 2],
    side: Side,
    kinds: &[AnswerKind],
    is_given: &dyn Fn(&Token<'_>) -> bool,
) -> Vec<Option<bool>> {
    let (own, other) = (&words[side as usize], &words[1 - side as usize]);
    let is_shared = |word: &Token<'_>| other.iter().any(|it| it.stem == word.stem);
    let is_new = |word: &Token<'_>| word.class.has_meaning() && !is_given(word) && !is_shared(word);
    match (kinds, side) {
        ([AnswerKind::Right], _)
        | ([AnswerKind::Partial | AnswerKind::Irrelevant], Side::Response) => {
            vec![Some(false); own.len()]
        }
        ([AnswerKind::Partial | AnswerKind::Irrelevant], Side::Reference) => {
            // A part in the pupil's own words may stand for any of the reference's.
            let is_plain = kinds == [AnswerKind::Irrelevant]
                || other
                    .iter()
                    .all(|it| !it.class.has_meaning() || own.iter().any(|w| w.stem == it.stem));
            let label = |word| if is_new(word) { is_plain.then_some(true) } else { Some(false) };
            own.iter().map(label).collect()
        }
        ([AnswerKind::Contradictory], _) => {
            let changed = [unaligned(own, other), unaligned(other, own)];
            let count = |changed: &[bool]| changed.iter().filter(|&&is| is).count();
            if changed.iter().all(|it| count(it) <= FEW_WORDS.min(it.len().div_ceil(2))) {
                return changed[0].iter().copied().map(Some).collect();
            }
            let is_plain = own.iter().filter(|word| is_new(word)).count() == 1;
            own.iter().map(|word| (is_plain && is_new(word)).then_some(true)).collect()
        }
        _ => vec![None; own.len()],
    }
}

/// Whether each of `own` is outside a longest common subsequence with `other`.
fn unaligned(own: &[Token<'_>], other: &[Token<'_>]) -> Vec<bool> {
    let mut longest = Array2::<u32>::zeros((own.len() + 1, other.len() + 1));
    for (i, word) in own.iter().enumerate().rev() {
        for (j, theirs) in other.iter().enumerate().rev() {
            let both = longest[[i + 1, j + 1]] + u32::from(word.stem == theirs.stem);
            longest[[i, j]] = both.max(longest[[i + 1, j]]).max(longest[[i, j + 1]]);
        }
    }
    let (mut changed, mut i, mut j) = (vec![true; own.len()], 0, 0);
    while i < own.len() && j < other.len() {
        if own[i].stem == other[j].stem {
            changed[i] = false;
            (i, j) = (i + 1, j + 1);
        } else if longest[[i + 1, j]] >= longest[[i, j + 1]] {
            i += 1;
        } else {
            j += 1;
        }
    }
    changed
}

struct Label {
    kinds: Vec<AnswerKind>,
    /// See [`Input::shares`].
    shares: Vec<f32>,
    /// The rows that are known to be at fault, or not to be.
    faults: Vec<(usize, bool)>,
}

impl Target for Label {
    /// The cross-entropy of the set of kinds, and that of each known piece.
    fn loss(&self, outputs: ArrayView2<'_, f32>) -> Result<(f32, Array2<f32>), edu_lm::Error> {
        let chances = kind_chances(outputs, &self.shares);
        let is_allowed = |kind: usize| self.kinds.iter().any(|&it| it as usize == kind);
        let allowed: f32 =
            (0..KINDS).filter(|&kind| is_allowed(kind)).map(|kind| chances[kind]).sum();
        let mut gradient = Array2::from_shape_fn(outputs.dim(), |(row, kind)| match kind {
            FAULT => 0.0,
            _ => self.shares[row] * chances[kind] * (1.0 - f32::from(is_allowed(kind)) / allowed),
        });
        let mut loss = -allowed.ln();
        let weight = FAULT_WEIGHT / self.faults.len().max(8) as f32;
        for &(row, is_fault) in &self.faults {
            let chance = logistic(outputs[[row, FAULT]].into()) as f32;
            loss -= weight * (if is_fault { chance } else { 1.0 - chance }).max(1e-7).ln();
            gradient[[row, FAULT]] = weight * (chance - f32::from(is_fault));
        }
        Ok((loss, gradient))
    }
}
