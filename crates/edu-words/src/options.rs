use edu_dictionary::Dictionary;
use edu_lm::MaskedModel;
use edu_text_core::{Cefr, OutOfRange};

use crate::{SenseModel, SubstituteModel};

/// The reader, how sure an answer must be, and the models.
///
/// ```
/// use edu_text_core::Document;
/// use edu_words::{Options, simpler_in};
///
/// let options = Options { grade: Some(3.0), ..Options::quick() };
/// let found = simpler_in(&Document::new("We will purchase a tent.")?, &[8..16], &options)?;
/// assert_eq!(found[0][0].word, "buy");
/// # Ok::<(), edu_words::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Options<'m> {
    /// The reader's US school grade, from 0 to 18.
    pub grade: Option<f64>,
    /// The level of a reader who is learning English. It takes the place of `grade`.
    pub cefr: Option<Cefr>,
    /// The least confidence of an answer, from 0 to 1. With `None`, each call has its own.
    pub min_confidence: Option<f32>,
    /// Reads each word's sentence. With `None`, only the fast models do.
    pub encoder: Option<&'m MaskedModel>,
    /// Gives the senses and their related words.
    pub dictionary: &'m Dictionary,
    /// Chooses among a word's senses. It must have been trained with `encoder`.
    pub senses: &'m SenseModel,
    /// Ranks simpler words.
    pub substitutes: &'m SubstituteModel,
}

impl Options<'_> {
    /// The least confidence of a meaning that was asked for, unless another is set.
    pub const MEANING_CONFIDENCE: f32 = 0.3;
    /// The same for a glossary. Nobody asked about its words, so it must be surer.
    pub const GLOSSARY_CONFIDENCE: f32 = 0.55;
    /// The same for the first of some simpler words. The others need half of it.
    pub const SUBSTITUTE_CONFIDENCE: f32 = 0.15;
    /// A better least for suggestions that nobody asked for, as in going through a whole text.
    pub const UNASKED_SUBSTITUTE_CONFIDENCE: f32 = 0.35;

    /// The embedded models without the encoder: faster, and wrong more often.
    pub fn quick() -> Self {
        Self {
            grade: None,
            cefr: None,
            min_confidence: None,
            encoder: None,
            dictionary: Dictionary::english(),
            senses: SenseModel::english(),
            substitutes: SubstituteModel::english(),
        }
    }

    /// Rejects a setting that is out of range, as every call does.
    ///
    /// # Errors
    ///
    /// If `grade` is outside 0 to 18, or `min_confidence` outside 0 to 1.
    pub fn check(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("grade", self.grade.unwrap_or_default(), 0.0..=18.0)?;
        OutOfRange::check("min_confidence", self.min_confidence.unwrap_or_default(), 0.0..=1.0)
    }
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { encoder: Some(MaskedModel::english()), ..Self::quick() }
    }
}
