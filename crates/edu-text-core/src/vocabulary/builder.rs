use std::collections::BTreeMap;

use super::{PackedFacts, Vocabulary, WordFacts};
use crate::model::{Card, ModelFile};
use crate::{lookup_key, table};

/// Why a word could not be added to a vocabulary.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum VocabularyError {
    /// The word is empty or holds white space.
    #[error("{0:?} is not a single word")]
    NotAWord(String),
    /// A number is outside what a vocabulary can store.
    #[error("the {fact} of {word:?} is {found}, and must be from {least} to {most}")]
    OutOfRange {
        /// The word.
        word: String,
        /// The field of [`WordFacts`].
        fact: &'static str,
        /// The value given.
        found: f32,
        /// The least value allowed.
        least: f32,
        /// The greatest value allowed.
        most: f32,
    },
}

/// Makes a [`Vocabulary`], from nothing or on top of another.
///
/// ```
/// use edu_text_core::model::Card;
/// use edu_text_core::{Vocabulary, VocabularyBuilder, WordFacts};
///
/// let mut builder = VocabularyBuilder::new();
/// builder.insert("quokka", WordFacts { syllables: 2, zipf: 1.8, ..WordFacts::default() })?;
/// let vocabulary = builder.build(&Card::named("Marsupials"));
///
/// let saved = vocabulary.file().as_bytes().to_vec();
/// assert_eq!(Vocabulary::from_bytes(saved)?.get("Quokka").unwrap().syllables(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct VocabularyBuilder {
    words: BTreeMap<String, WordFacts>,
}

impl VocabularyBuilder {
    /// Starts with no words.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a word, or replaces the one with the same [`lookup_key`].
    ///
    /// # Errors
    ///
    /// If `word` is not one word, or a fact is outside its range.
    pub fn insert(&mut self, word: &str, facts: WordFacts) -> Result<(), VocabularyError> {
        let key = lookup_key(word.trim());
        if key.is_empty() || key.contains(char::is_whitespace) {
            return Err(VocabularyError::NotAWord(word.to_owned()));
        }
        for (fact, found, least, most) in [
            ("zipf", Some(facts.zipf), 0.0, 10.0),
            ("age_of_acquisition", facts.age_of_acquisition, 0.1, 25.0),
        ] {
            if let Some(found) = found.filter(|found| !(least..=most).contains(found)) {
                let word = word.to_owned();
                return Err(VocabularyError::OutOfRange { word, fact, found, least, most });
            }
        }
        self.words.insert(key.into_owned(), facts);
        Ok(())
    }

    /// Packs the words into a model file that carries `card`.
    pub fn build(&self, card: &Card) -> Vocabulary {
        let words = fst::Set::from_iter(self.words.keys()).expect("the keys are sorted");
        let entries = self
            .words
            .iter()
            .map(|(word, &facts)| (word.as_str(), PackedFacts::new(facts, true).to_bytes()));
        let (pilots, slots) = table::build(entries);
        let sections =
            [("words", words.as_fst().as_bytes()), ("pilots", &pilots), ("slots", &slots)];
        Vocabulary::from_file(ModelFile::write(Vocabulary::FORMAT, card, &sections))
            .expect("the sections were just written")
    }
}

impl From<&Vocabulary> for VocabularyBuilder {
    /// Starts with every word of `vocabulary`.
    fn from(vocabulary: &Vocabulary) -> Self {
        let words = vocabulary.starting_with("").map(|(word, entry)| (word, entry.facts()));
        Self { words: words.collect() }
    }
}
