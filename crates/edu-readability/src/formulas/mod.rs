mod counts;

use std::fmt;
use std::str::FromStr;

pub use counts::Counts;
#[cfg(feature = "grade")]
use edu_text_core::English;
use edu_text_core::{Document, Language, Totals, Unreadable};
use serde::{Deserialize, Serialize};

use crate::Error;

/// Declares each formula's variant, field, title and description once.
macro_rules! declare_formulas {
    ($($(#[$doc:meta])* $variant:ident, $field:ident, $title:literal;)*) => {
        /// One of the classic formulas.
        ///
        /// ```
        /// use edu_readability::Formula;
        ///
        /// let score = Formula::FleschKincaid.score("The fox slipped past the barn.")?;
        /// assert_eq!(score, 0.39 * 6.0 + 11.8 * 1.0 - 15.59);
        /// assert_eq!("gunning_fog".parse(), Ok(Formula::GunningFog));
        /// # Ok::<(), edu_readability::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Formula {
            $($(#[$doc])* $variant,)*
        }

        impl Formula {
            /// Every formula.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its field in [`Formulas`], which is also its key in JSON.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($field),)*
                }
            }
        }

        impl fmt::Display for Formula {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $title,)*
                })
            }
        }

        /// The scores of all the formulas, neither rounded nor clamped.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(try_from = "StoredFormulas")]
        #[non_exhaustive]
        pub struct Formulas {
            $($(#[$doc])* pub $field: f64,)*
        }

        /// Scores as they were stored, with NaN for any that is missing.
        #[derive(Deserialize)]
        #[serde(rename = "Formulas")]
        struct StoredFormulas {
            $(#[serde(default = "missing")] $field: f64,)*
        }

        impl TryFrom<StoredFormulas> for Formulas {
            type Error = String;

            fn try_from(stored: StoredFormulas) -> Result<Self, String> {
                let scores = Self { $($field: stored.$field,)* }.with_new_dale_chall();
                match Formula::ALL.iter().find(|&&formula| scores.get(formula).is_nan()) {
                    Some(formula) => Err(format!("missing field `{}`", formula.name())),
                    None => Ok(scores),
                }
            }
        }

        impl Formulas {
            /// Computes every formula from counts, which must have a word and a sentence.
            ///
            /// # Errors
            ///
            /// If there is no word or no sentence.
            pub fn of(counts: &Counts) -> Result<Self, Error> {
                Ok(Self { $($field: Formula::$variant.of(counts)?,)* })
            }

            /// The score of one formula.
            pub fn get(&self, formula: Formula) -> f64 {
                match formula {
                    $(Formula::$variant => self.$field,)*
                }
            }
        }
    };
}

declare_formulas! {
    /// Flesch (1948). Higher is easier: 100 is very easy and 0 very hard.
    FleschReadingEase, flesch_reading_ease, "Flesch Reading Ease";
    /// Kincaid and others (1975). A grade.
    FleschKincaid, flesch_kincaid, "Flesch-Kincaid";
    /// Gunning (1952). A grade.
    GunningFog, gunning_fog, "Gunning Fog";
    /// McLaughlin (1969). A grade.
    Smog, smog, "SMOG";
    /// Smith and Senter's Automated Readability Index (1967). A grade.
    Ari, ari, "ARI";
    /// Coleman and Liau (1975). A grade.
    ColemanLiau, coleman_liau, "Coleman-Liau";
    /// Linsear Write, in the form that gives a grade.
    LinsearWrite, linsear_write, "Linsear Write";
    /// Dale and Chall's equation of 1948, with their word list of 1995. Under 5 is grade 4 or below;
    /// 9 is college.
    DaleChall, dale_chall, "Dale-Chall 1948";
    /// Spache (1974). A grade, made for grades 1 to 4.
    Spache, spache, "Spache";
    /// Björnsson (1968). Under 30 is very easy and over 60 very hard.
    Lix, lix, "LIX";
    /// Anderson (1983). Long words in a sentence: 1.8 is grade 6 and 7.2 is college.
    Rix, rix, "RIX";
    /// McAlpine's EFLAW, for foreign readers. Up to 20 is very easy and 30 or more confusing.
    McalpineEflaw, mcalpine_eflaw, "McAlpine EFLAW";
    /// Chall and Dale's cloze score of 1995. Higher is easier: 58 is grade 1, 40 to 44 grades 5 and
    /// 6, and under 22 college.
    NewDaleChall, new_dale_chall, "New Dale-Chall 1995";
}

fn missing() -> f64 {
    f64::NAN
}

impl Formulas {
    /// Release 0.1.0 stored twelve scores. They hold both numbers that the thirteenth is made of.
    fn with_new_dale_chall(mut self) -> Self {
        if self.new_dale_chall.is_nan() {
            let (ease, grade) = (206.835 - self.flesch_reading_ease, self.flesch_kincaid + 15.59);
            let length = (84.6 * grade - 11.8 * ease) / (84.6 * 0.39 - 11.8 * 1.015);
            let rest = self.dale_chall - 0.0496 * length;
            let percent_hard = if rest > 3.6365 { rest - 3.6365 } else { rest } / 0.1579;
            self.new_dale_chall = new_dale_chall(percent_hard, length);
        }
        self
    }
}

fn new_dale_chall(percent_hard: f64, sentence_length: f64) -> f64 {
    64.0 - 0.95 * percent_hard - 0.69 * sentence_length
}

/// Computes all the formulas for English text, without the learned grade.
///
/// ```
/// let formulas = edu_readability::formulas("Volcanoes erupt. Lava flows down to the sea.")?;
/// assert_eq!(formulas.rix, 0.5);
/// # Ok::<(), edu_readability::Error>(())
/// ```
///
/// # Errors
///
/// If the text is too long, is empty or is not English.
#[cfg(feature = "grade")]
pub fn formulas(text: &str) -> Result<Formulas, Error> {
    Formulas::of(&Formula::count_for(Formula::ALL, text, English::embedded())?)
}

impl Formula {
    /// Scores English text, counting only what this formula needs.
    ///
    /// # Errors
    ///
    /// If the text is too long, is empty or is not English.
    #[cfg(feature = "grade")]
    pub fn score(self, text: &str) -> Result<f64, Error> {
        self.of(&Self::count_for(&[self], text, English::embedded())?)
    }

    /// Counts as much of a text as `formulas` need. Sentences, words and syllables are always
    /// counted; other counts may be left at zero.
    ///
    /// # Errors
    ///
    /// If the text is too long, is empty or is not in `language`.
    pub fn count_for(
        formulas: &[Self],
        text: &str,
        language: &dyn Language,
    ) -> Result<Counts, Error> {
        if language.code() != "en" {
            return Err(Error::EnglishFormulas(language.name()));
        }
        if formulas.iter().all(|formula| formula.needs_only_totals()) {
            let (totals, unreadable) = Totals::count(text, language)?;
            return unreadable.map_or(Ok(totals.into()), |reason| Err(reason.into()));
        }
        let document = Document::with_language(text, language)?;
        document.check_language()?;
        Ok(Counts::of(&document))
    }

    /// Whether the [`Totals`] are all that it is computed from.
    pub fn needs_only_totals(self) -> bool {
        matches!(self, Self::FleschReadingEase | Self::FleschKincaid)
    }

    /// Computes the formula from counts, which must have a word and a sentence.
    ///
    /// # Errors
    ///
    /// If there is no word or no sentence.
    #[inline]
    pub fn of(self, counts: &Counts) -> Result<f64, Error> {
        if counts.words == 0 || counts.sentences == 0 {
            return Err(Unreadable::Empty.into());
        }
        let per_word = |count: usize| count as f64 / counts.words as f64;
        let percent = |count: usize| 100.0 * per_word(count);
        let per_sentence = |count: usize| count as f64 / counts.sentences as f64;
        let length = per_sentence(counts.words);
        Ok(match self {
            Self::FleschReadingEase => 206.835 - 1.015 * length - 84.6 * per_word(counts.syllables),
            Self::FleschKincaid => 0.39 * length + 11.8 * per_word(counts.syllables) - 15.59,
            Self::GunningFog => 0.4 * (length + percent(counts.complex_words)),
            Self::Smog => 1.043 * (30.0 * per_sentence(counts.polysyllables)).sqrt() + 3.1291,
            Self::Ari => 4.71 * per_word(counts.characters) + 0.5 * length - 21.43,
            Self::ColemanLiau => {
                0.0588 * percent(counts.characters) - 0.296 * percent(counts.sentences) - 15.8
            }
            Self::LinsearWrite => {
                let points = per_sentence(counts.words + 2 * counts.linsear_hard_words);
                if points > 20.0 { points / 2.0 } else { points / 2.0 - 1.0 }
            }
            Self::DaleChall => {
                let is_above_five_percent = 20 * counts.dale_chall_hard_words > counts.words;
                let constant = if is_above_five_percent { 3.6365 } else { 0.0 };
                0.1579 * percent(counts.dale_chall_hard_words) + 0.0496 * length + constant
            }
            Self::NewDaleChall => new_dale_chall(percent(counts.dale_chall_hard_words), length),
            Self::Spache => 0.121 * length + 0.082 * percent(counts.spache_hard_words) + 0.659,
            Self::Lix => length + percent(counts.long_words),
            Self::Rix => per_sentence(counts.long_words),
            Self::McalpineEflaw => per_sentence(counts.words + counts.mini_words),
        })
    }
}

/// A name that is not one of [`Formula::name`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no formula `{0}`; choose from {names}", names = all_names())]
pub struct UnknownFormula(String);

fn all_names() -> String {
    Formula::ALL.iter().map(|formula| formula.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Formula {
    type Err = UnknownFormula;

    /// Reads a formula's name, in any case and with hyphens or underscores.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let wanted = name.trim().to_ascii_lowercase().replace('-', "_");
        let found = Self::ALL.iter().find(|formula| formula.name() == wanted);
        found.copied().ok_or_else(|| UnknownFormula(name.to_owned()))
    }
}
