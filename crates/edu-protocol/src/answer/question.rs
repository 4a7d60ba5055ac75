//! A question with its references, prepared once for any number of responses.

use std::borrow::Borrow;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use edu_lm::Embeddings;
use edu_text_core::{OutOfRange, TooLong, Verdict};

use super::combination::Combination;
use super::comparison::{Chances, Comparison, Judged};
use super::figures::Figures;
use super::fit::{self, Fit, Reference, Response};
use super::meaning::{self, AnswerAdapter};
use super::model::{AnswerModel, Measured};
use super::quantity::{Quantity, is_other_notation, quantities};
use super::rewritten::{Edit, Rewritten};
use super::statement::Statement;
use crate::words::{Speller, Vectors, english_vectors, tokens};
use crate::{Error, MAX_REFERENCES, MAX_RESPONSE_BYTES};

/// How many references the encoder reads, of those that are most like the response.
const SHORTLIST: usize = 3;
/// The first of those counts, unless another makes the response this likely to be right.
const ENOUGH: f32 = 0.75;
/// The chance that a copy of the reference or its value is right, and that another value is wrong.
const CERTAIN: f32 = 0.98;

/// Compares a response with reference answers. If there is a question, give it to [`Question`].
///
/// # Errors
///
/// As [`Question::new`] and [`Question::compare`].
pub fn compare(references: &[impl AsRef<str>], response: &str) -> Result<Comparison, Error> {
    Question::new("", references)?.compare(response)
}

/// A question and its reference answers, prepared once for any number of responses.
///
/// ```
/// use edu_protocol::Question;
///
/// let question = Question::new("Why does the puddle vanish?", &["The water evaporates."])?;
/// let right = question.compare("becuase the water evaperated")?;
/// let echo = question.compare("the puddle vanishes")?;
/// assert!(right.score > 0.5 && echo.score < 0.3);
/// assert_eq!(echo.missing.last(), Some(&(10..20)));
/// # Ok::<(), edu_protocol::Error>(())
/// ```
pub struct Question {
    pub(super) asked: Statement,
    /// What the encoder reads of it.
    pub(super) part: String,
    quantities: Vec<Quantity>,
    /// Whether it may want the items of a list in their order.
    is_ordered: bool,
    /// Those that have words.
    references: Vec<Reference>,
    speller: Speller,
    vectors: Vectors,
    model: Option<AnswerModel>,
    /// `None` is the embedded pair, which is opened only if it is needed.
    meaning: Option<(AnswerAdapter, Combination)>,
}

impl Question {
    /// Prepares a question, which may be empty. Each reference is a whole right answer.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 200 references, one with words in it, and all is within the size
    /// limits.
    pub fn new(question: &str, references: &[impl AsRef<str>]) -> Result<Self, Error> {
        Self::prepare(question, references, english_vectors())
    }

    /// [`Self::new`], with other word vectors. They will need an answer model of their own.
    ///
    /// # Errors
    ///
    /// As [`Self::new`], or if the embeddings fail.
    pub fn with_embeddings(
        question: &str,
        references: &[impl AsRef<str>],
        embeddings: &(impl Embeddings + Clone + 'static),
    ) -> Result<Self, Error> {
        Self::prepare(question, references, Arc::new(embeddings.clone()))
    }

    fn prepare(
        question: &str,
        references: &[impl AsRef<str>],
        vectors: Vectors,
    ) -> Result<Self, Error> {
        TooLong::check("a question", question.len(), MAX_RESPONSE_BYTES)?;
        let length = references.iter().map(|reference| reference.as_ref().len()).sum();
        TooLong::check("a list of references", length, MAX_RESPONSE_BYTES)?;
        let mut speller = Speller::default();
        let mut read = |text: &str, asked: Option<&Statement>| {
            let tokens = tokens(text, None);
            tokens.iter().for_each(|token| speller.add(token));
            Statement::new(&tokens, asked, &vectors)
        };
        let (asked, quantities, mut kept) =
            (read(question, None)?, quantities(question), Vec::new());
        for (index, text) in references.iter().map(AsRef::as_ref).enumerate().take(MAX_REFERENCES) {
            let statement = read(text, Some(&asked))?;
            if !statement.terms.is_empty() {
                let figures = Figures::new(text, &quantities);
                kept.push(Reference {
                    index,
                    text: text.into(),
                    statement,
                    figures,
                    points: fit::points(text),
                });
            }
        }
        if kept.is_empty() || references.len() > MAX_REFERENCES {
            let allowed = "from 1 to 200 answers with words in them";
            return Err(OutOfRange::new("the references", allowed).into());
        }
        let (part, references) = (meaning::question_part(question), kept);
        Ok(Self {
            asked,
            part,
            quantities,
            is_ordered: fit::asks_for_order(question),
            references,
            speller,
            vectors,
            model: None,
            meaning: None,
        })
    }

    /// Scores from the fast models alone, which see words and values but little of their meaning.
    #[must_use]
    pub fn quick(self) -> Self {
        self.with_model(AnswerModel::english())
    }

    /// Scores with a model of your own.
    #[must_use]
    pub fn with_model(self, model: impl Borrow<AnswerModel>) -> Self {
        Self { model: Some(model.borrow().clone()), ..self }
    }

    /// Reads responses with an adapter of your own, and the combination that was fitted to it.
    #[must_use]
    pub fn with_adapter(self, adapter: &AnswerAdapter, combination: &Combination) -> Self {
        Self { meaning: Some((adapter.clone(), combination.clone())), ..self }
    }

    /// Compares a response with the references. One with no words gets zeros.
    ///
    /// # Errors
    ///
    /// If the response is too long, or a model fails.
    pub fn compare(&self, response: &str) -> Result<Comparison, Error> {
        let is_quick = self.model.as_ref().is_some_and(AnswerModel::is_quick);
        let fits = self.fits(response)?;
        let similarity = fits.iter().map(|fit| fit.similarity).fold(0.0, f32::max);
        let mut all = self.judge(fits, is_quick)?;
        if let Some(model) = &self.model {
            all.iter_mut()
                .for_each(|judged| judged.chances = model.chances(&Measured::new(judged)));
        }
        let best = all.into_iter().reduce(|best, next| {
            if next.chances.score() > best.chances.score() { next } else { best }
        });
        let Some(best) = best else { return Ok(Comparison::blank(self.references[0].index)) };
        let mut found = Comparison::new(best, similarity, response);
        let has_its_value = |it: &Reference| is_other_notation(&self.part, &it.text, response);
        if found.verdict == Verdict::Wrong && self.references.iter().any(has_its_value) {
            (found.verdict, found.confidence) = (Verdict::ToCheck, found.confidence.min(0.5));
            (found.contradicted, found.contradicting) = Default::default();
        }
        Ok(found)
    }

    /// The default chances of the closest fits. If `is_quick`, all the fits, with only what is certain.
    pub(super) fn judge<'q>(
        &self,
        fits: Vec<Fit<'q>>,
        is_quick: bool,
    ) -> Result<Vec<Judged<'q>>, Error> {
        let fits = if is_quick { fits } else { shortlist(fits).collect() };
        let mut all = Vec::new();
        for fit in fits {
            let (reading, chances) = match fit.certainty {
                Some(true) => (None, Chances::of_right(CERTAIN)),
                Some(false) => (None, Chances::of_right(1.0 - CERTAIN)),
                None if is_quick => (None, Chances::of_right(0.5)),
                None => {
                    let (adapter, combination) = match &self.meaning {
                        Some((adapter, combination)) => (adapter, combination),
                        None => (AnswerAdapter::english(), Combination::english()),
                    };
                    let reading = adapter.read(&self.part, &fit)?;
                    let chances = combination.chances(&self.asked, &fit, &reading);
                    (Some(reading), chances)
                }
            };
            // The best of several doubtful readings is mostly luck.
            let is_enough = chances.right >= ENOUGH;
            if is_quick || is_enough || all.is_empty() {
                all.push(Judged { fit, reading, chances });
            }
            if is_enough {
                break;
            }
        }
        Ok(all)
    }

    /// A fit for each reference, with the closest first. A response with no words has none.
    pub(super) fn fits(&self, typed: &str) -> Result<Vec<Fit<'_>>, Error> {
        TooLong::check("a response", typed.len(), MAX_RESPONSE_BYTES)?;
        let words = tokens(typed, Some(&self.speller));
        if words.is_empty() {
            return Ok(Vec::new());
        }
        let corrections = words.iter().filter(|word| word.is_corrected);
        let corrections: Vec<Edit> =
            corrections.map(|word| (word.range.clone(), word.key.to_string())).collect();
        let statement = Statement::new(&words, Some(&self.asked), &self.vectors)?;
        let plain =
            Rc::new(Response { spelt: Rewritten::new(typed, corrections.clone()), statement });
        let has_figures = self.references.iter().any(|reference| !reference.figures.is_empty());
        let said = if has_figures { quantities(typed) } else { Vec::new() };

        let mut fits = Vec::with_capacity(self.references.len());
        for reference in &self.references {
            let tally = reference.figures.tally([&reference.text, typed], &self.quantities, &said);
            let response = match tally.edits.is_empty() {
                true => plain.clone(),
                false => self.respelt(typed, [&tally.edits[..], &corrections].concat())?.into(),
            };
            fits.push(Fit::new(reference, response, tally, self.is_ordered));
        }
        fits.sort_by(|a, b| b.similarity().total_cmp(&a.similarity()));
        Ok(fits)
    }

    fn respelt(&self, typed: &str, edits: Vec<Edit>) -> Result<Response, Error> {
        let spelt = Rewritten::new(typed, edits);
        let mut words = tokens(&spelt.text, None);
        words.iter_mut().for_each(|word| word.range = spelt.original(word.range.clone()));
        Ok(Response { statement: Statement::new(&words, Some(&self.asked), &self.vectors)?, spelt })
    }
}

/// The fits that the encoder reads: any that is certainly right, and then those of best quick score.
pub(super) fn shortlist(mut fits: Vec<Fit<'_>>) -> impl Iterator<Item = Fit<'_>> {
    let rank = |fit: &Fit<'_>| fit.certainty.map_or_else(|| fit.quick_score(), f32::from);
    fits.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    fits.into_iter().take(SHORTLIST)
}

impl fmt::Debug for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Question")
            .field("references", &self.references.len())
            .finish_non_exhaustive()
    }
}
