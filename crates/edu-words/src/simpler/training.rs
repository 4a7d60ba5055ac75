use std::ops::Range;

use edu_dictionary::Dictionary;
use edu_lm::MaskedModel;
use edu_text_core::Document;
use edu_text_core::model::{Card, ModelFile};

use super::features::{COUNT, Features, QUICK, features};
use super::{SubstituteModel, candidates, replaceable};
use crate::linear::Tiers;
use crate::term::check_ranges;
use crate::{Error, SenseModel};

/// Learns a [`SubstituteModel`] from the substitutes that people offered for words in sentences.
///
/// ```
/// use edu_dictionary::Dictionary;
/// use edu_lm::MaskedModel;
/// use edu_text_core::{Document, model::Card};
/// use edu_words::{SenseModel, SubstituteTrainer};
///
/// let mut trainer = SubstituteTrainer::new(Dictionary::english(), SenseModel::english(), MaskedModel::english());
/// trainer.add(&Document::new("We purchased a tent.")?, 3..12, &["buy", "get"])?;
/// let bytes_to_save = trainer.train(&Card::named("Shopping"))?.file().as_bytes().to_vec();
/// # Ok::<(), edu_words::Error>(())
/// ```
#[derive(Debug)]
pub struct SubstituteTrainer<'m> {
    dictionary: &'m Dictionary,
    senses: &'m SenseModel,
    encoder: &'m MaskedModel,
    /// Each candidate, and whether it was offered.
    rows: Vec<(Features, bool)>,
}

impl<'m> SubstituteTrainer<'m> {
    /// A trainer for a model that will be used with these.
    pub fn new(
        dictionary: &'m Dictionary,
        senses: &'m SenseModel,
        encoder: &'m MaskedModel,
    ) -> Self {
        Self { dictionary, senses, encoder, rows: Vec::new() }
    }

    /// Adds a word and the lemmas that can stand for it. One that the dictionary lacks is skipped.
    ///
    /// # Errors
    ///
    /// If the range is not whole words of the document, or the encoder fails.
    pub fn add(
        &mut self,
        document: &Document<'_>,
        range: Range<usize>,
        substitutes: &[impl AsRef<str>],
    ) -> Result<(), Error> {
        check_ranges(document, std::slice::from_ref(&range))?;
        let Some(term) = replaceable(document, range, self.dictionary) else { return Ok(()) };
        let chances = self.senses.weigh(&[&term], Some(self.encoder))?.concat();
        let candidates = candidates::related(&term, &chances, self.dictionary);
        let is_offered = |lemma: &str| substitutes.iter().any(|it| it.as_ref() == lemma);
        let labels = candidates.iter().map(|it| is_offered(&it.lemma) || is_offered(&it.word));
        self.rows.extend(features(&term, &candidates, Some(self.encoder))?.into_iter().zip(labels));
        Ok(())
    }

    /// Fits the weights, by logistic regression.
    ///
    /// # Errors
    ///
    /// If there are too few examples.
    pub fn train(&self, card: &Card) -> Result<SubstituteModel, Error> {
        let against_none = |&(row, is_offered): &(Features, bool)| {
            vec![(row, f32::from(is_offered)), ([0.0; COUNT], f32::from(!is_offered))]
        };
        let weights = Tiers::fit(self.rows.iter().map(against_none).collect(), QUICK)?;
        let sections = [(Tiers::<COUNT>::SECTION, &*weights.to_bytes())];
        let file = ModelFile::write(SubstituteModel::FORMAT, card, &sections);
        SubstituteModel::from_file(file).or(Err(Error::TooLittleData))
    }
}
