//! Readability formulas, as their published coefficients.

/// A ratio of two counts of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Words in a sentence.
    WordsPerSentence,
    /// The inverse of [`Self::WordsPerSentence`].
    SentencesPerWord,
    /// Syllables in a word.
    SyllablesPerWord,
    /// Letters and digits in a word.
    LettersPerWord,
    /// The percentage of words with three or more syllables.
    PercentPolysyllables,
    /// The percentage of words with one syllable.
    PercentMonosyllables,
    /// The percentage of words with more than six letters.
    PercentLongWords,
    /// Words of more than six letters in a sentence.
    LongWordsPerSentence,
}

/// A formula: a constant, and a weight for each of some measures.
///
/// ```
/// use edu_text_languages::{Formula, Measure};
///
/// let of_a_text = |measure| if measure == Measure::WordsPerSentence { 12.0 } else { 20.0 };
/// assert_eq!(Formula::LIX.score(of_a_text), 32.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Formula {
    /// Its key in JSON, such as `amstad`.
    pub name: &'static str,
    /// Its name for a person.
    pub title: &'static str,
    /// How to read a score.
    pub scale: &'static str,
    /// The score when every measure is zero.
    pub constant: f64,
    /// What one unit of each measure adds.
    pub weights: &'static [(Measure, f64)],
}

impl Formula {
    /// Björnsson (1968), for any language.
    pub const LIX: Self = Self {
        name: "lix",
        title: "LIX",
        scale: "under 30 is very easy, over 60 very hard",
        constant: 0.0,
        weights: &[(Measure::WordsPerSentence, 1.0), (Measure::PercentLongWords, 1.0)],
    };

    /// Anderson (1983), for any language.
    pub const RIX: Self = Self {
        name: "rix",
        title: "RIX",
        scale: "long words in a sentence",
        constant: 0.0,
        weights: &[(Measure::LongWordsPerSentence, 1.0)],
    };

    /// A score from 0 (very hard) to 100 (very easy), as Flesch's is.
    pub(crate) const fn ease(
        name: &'static str,
        title: &'static str,
        constant: f64,
        weights: &'static [(Measure, f64)],
    ) -> Self {
        Self { name, title, scale: "0 is very hard, 100 very easy", constant, weights }
    }

    /// A year of school.
    pub(crate) const fn grade(
        name: &'static str,
        title: &'static str,
        constant: f64,
        weights: &'static [(Measure, f64)],
    ) -> Self {
        Self { name, title, scale: "grade", constant, weights }
    }

    /// The score of a text with these measures, neither rounded nor clamped.
    pub fn score(&self, measure: impl Fn(Measure) -> f64) -> f64 {
        self.weights.iter().fold(self.constant, |sum, &(of, weight)| sum + weight * measure(of))
    }
}
