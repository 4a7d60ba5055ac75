mod abbreviations;
#[cfg(feature = "basic")]
pub(crate) mod basic;
mod numbers;
#[cfg(feature = "train")]
mod syllable_training;
mod syllables;

use std::borrow::Cow;
use std::collections::BTreeMap;

use rust_stemmers::{Algorithm, Stemmer};
pub use syllables::SyllableModel;

use crate::{Abbreviation, Language, Vocabulary, lookup_key};

/// English, with the embedded vocabulary and syllable model unless you give your own.
///
/// ```
/// use edu_text_core::{Abbreviation, Document, English};
///
/// let text = "Ask Cllr. Webb about the park.";
/// let english = English::new().with_abbreviation("Cllr.", Abbreviation::Leading);
/// assert_eq!(Document::with_language(text, &english)?.sentences().len(), 1);
/// # Ok::<(), edu_text_core::TooLong>(())
/// ```
#[derive(Clone, Debug)]
pub struct English {
    vocabulary: Held<Vocabulary>,
    syllable_model: Held<SyllableModel>,
    abbreviations: BTreeMap<String, Abbreviation>,
}

/// A model that is opened when it is first used, or one that was given.
#[derive(Clone, Debug)]
enum Held<M: 'static> {
    #[cfg(feature = "english")]
    Embedded(fn() -> &'static M),
    Own(M),
}

impl<M> Held<M> {
    fn get(&self) -> &M {
        match self {
            #[cfg(feature = "english")]
            Self::Embedded(open) => open(),
            Self::Own(model) => model,
        }
    }
}

#[cfg(feature = "english")]
impl Default for English {
    fn default() -> Self {
        Self::new()
    }
}

impl English {
    /// English as it is built in, ready to be changed.
    #[cfg(feature = "english")]
    pub const fn new() -> Self {
        Self {
            vocabulary: Held::Embedded(Vocabulary::english),
            syllable_model: Held::Embedded(SyllableModel::english),
            abbreviations: BTreeMap::new(),
        }
    }

    /// A shared instance of English as it is built in.
    #[cfg(feature = "english")]
    pub fn embedded() -> &'static Self {
        static ENGLISH: English = English::new();
        &ENGLISH
    }

    /// Adds an abbreviation, or changes a built-in one. Case and the final stop do not matter.
    #[must_use]
    pub fn with_abbreviation(mut self, word: &str, kind: Abbreviation) -> Self {
        self.abbreviations.insert(lookup_key(word.trim().trim_end_matches('.')).into(), kind);
        self
    }

    /// Replaces the vocabulary.
    #[must_use]
    pub fn with_vocabulary(mut self, vocabulary: Vocabulary) -> Self {
        self.vocabulary = Held::Own(vocabulary);
        self
    }

    /// Replaces the model that counts the syllables of words outside the vocabulary.
    #[must_use]
    pub fn with_syllable_model(mut self, model: SyllableModel) -> Self {
        self.syllable_model = Held::Own(model);
        self
    }
}

impl Language for English {
    fn vocabulary(&self) -> &Vocabulary {
        self.vocabulary.get()
    }

    fn syllables(&self, key: &str) -> u8 {
        if key.starts_with(char::is_alphabetic) {
            self.syllable_model.get().count(key)
        } else {
            numbers::syllables(key)
        }
    }

    fn abbreviation(&self, key: &str) -> Option<Abbreviation> {
        self.abbreviations.get(key).copied().or_else(|| abbreviations::built_in(key))
    }

    fn split_clitic<'k>(&self, key: &'k str) -> Option<(&'k str, u8)> {
        let (base, ending) = key.rsplit_once('\'')?;
        let ends_with_any = |endings: &[&str]| endings.iter().any(|end| base.ends_with(end));
        let after_consonant = !base.ends_with(['a', 'e', 'i', 'o', 'u', 'y', 'w']);
        let (base, is_sounded) = match ending {
            "s" => (base, ends_with_any(&["s", "x", "z", "ch", "sh", "ce", "se", "ze", "ge"])),
            "d" => (base, ends_with_any(&["t", "d"])),
            "ll" | "ve" | "re" => (base, after_consonant),
            "t" => (base.strip_suffix('n')?, !ends_with_any(&["an", "on", "en", "in"])),
            _ => return None,
        };
        Some((base, u8::from(is_sounded)))
    }

    fn stem<'k>(&self, key: &'k str) -> Cow<'k, str> {
        Stemmer::create(Algorithm::English).stem(key)
    }
}
