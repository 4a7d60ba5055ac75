//! Each language's formulas, and the counts that they are computed from.

use std::borrow::Cow;
use std::collections::BTreeMap;

use edu_text_core::{Document, Language, Passage};
use edu_text_languages::{Formula, Measure, rules};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::model_language::check_readable;

/// Everything that the formulas are computed from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// Sentences.
    pub sentences: usize,
    /// Words, numbers included. *L'eau* and *dit-il* are one each.
    pub words: usize,
    /// Spoken syllables, with numbers as they are read aloud.
    pub syllables: usize,
    /// Letters and digits.
    pub characters: usize,
    /// Words of one syllable.
    pub monosyllables: usize,
    /// Words of three or more syllables.
    pub polysyllables: usize,
    /// Words of more than six characters.
    pub long_words: usize,
}

impl Counts {
    /// Counts a passage's prose.
    pub fn of<'d>(passage: impl Into<Passage<'d>>) -> Self {
        let passage = passage.into();
        let (sentences, words) = (passage.prose_sentences().count(), passage.prose_word_count());
        let mut counts = Self { sentences, words, ..Self::default() };
        passage.prose_words().for_each(|word| {
            counts.syllables += usize::from(word.syllables());
            counts.characters += usize::from(word.characters());
            counts.monosyllables += usize::from(word.syllables() == 1);
            counts.polysyllables += usize::from(word.syllables() >= 3);
            counts.long_words += usize::from(word.characters() > 6);
        });
        counts
    }

    /// One of the ratios that formulas weigh. It is 0 if there are no words.
    pub fn measure(&self, measure: Measure) -> f64 {
        let per_word = |count: usize| count as f64 / self.words.max(1) as f64;
        let per_sentence = |count: usize| count as f64 / self.sentences.max(1) as f64;
        match measure {
            Measure::WordsPerSentence => per_sentence(self.words),
            Measure::SentencesPerWord => per_word(self.sentences),
            Measure::SyllablesPerWord => per_word(self.syllables),
            Measure::LettersPerWord => per_word(self.characters),
            Measure::PercentPolysyllables => 100.0 * per_word(self.polysyllables),
            Measure::PercentMonosyllables => 100.0 * per_word(self.monosyllables),
            Measure::PercentLongWords => 100.0 * per_word(self.long_words),
            Measure::LongWordsPerSentence => per_sentence(self.long_words),
        }
    }
}

/// The score of each of a language's formulas by its [name](Formula::name), neither rounded nor
/// clamped. A language that is not one of the six has LIX and RIX.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Formulas(BTreeMap<Cow<'static, str>, f64>);

impl Formulas {
    /// Computes them from counts.
    pub fn of(counts: &Counts, language: &dyn Language) -> Self {
        let rules = rules::ALL.iter().find(|rules| rules.code() == language.code());
        let formulas = rules.map_or(&rules::UNDETERMINED, |rules| rules).formulas();
        let score = |it: &Formula| (it.name.into(), it.score(|measure| counts.measure(measure)));
        Self(formulas.iter().map(score).collect())
    }

    /// The score of the formula of this name, if the language has it.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.0.get(name).copied()
    }

    /// Each name and score, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|(name, score)| (&**name, *score))
    }
}

/// Computes a language's formulas, without the learned grade.
///
/// ```
/// # #[cfg(feature = "german")] {
/// use edu_readability::languages::{LanguagePack, formulas};
///
/// let scores = formulas("Der Igel frisst Käfer.", LanguagePack::german())?;
/// assert_eq!(scores.get("amstad"), Some(180.0 - 4.0 - 58.5 * 1.5));
/// assert_eq!(scores.get("flesch_kincaid"), None);
/// # }
/// # Ok::<(), edu_readability::Error>(())
/// ```
///
/// # Errors
///
/// If the text is too long, or has nothing in the language.
pub fn formulas(text: &str, language: &dyn Language) -> Result<Formulas, Error> {
    formulas_in(&Document::with_language(text, language)?)
}

/// [`formulas`], for a text that is analysed already.
///
/// # Errors
///
/// If the text has nothing in its language.
pub fn formulas_in<'d>(passage: impl Into<Passage<'d>>) -> Result<Formulas, Error> {
    let passage = passage.into();
    check_readable(passage)?;
    Ok(Formulas::of(&Counts::of(passage), passage.document().language()))
}
