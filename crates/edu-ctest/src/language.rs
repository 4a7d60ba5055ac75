//! The languages that tests are built in, and what tells their sentences and names.

use std::fmt;
use std::str::FromStr;

use edu_text_core::{Document, English, Language, Passage, TooLong, Unreadable, lookup_key};
use edu_text_languages::rules::{self, Rules};
use serde::{Deserialize, Serialize};

/// The language of a text. It is stored as `en`, `de`, `fr`, `es`, `it`, `pt`, `nl` or `other`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TextLanguage {
    /// English.
    #[serde(rename = "en")]
    English,
    /// German.
    #[serde(rename = "de")]
    German,
    /// French.
    #[serde(rename = "fr")]
    French,
    /// Spanish.
    #[serde(rename = "es")]
    Spanish,
    /// Any other with spaces between its words. None of its abbreviations is known.
    #[serde(rename = "other")]
    Other,
    /// Italian.
    #[serde(rename = "it")]
    Italian,
    /// Portuguese.
    #[serde(rename = "pt")]
    Portuguese,
    /// Dutch.
    #[serde(rename = "nl")]
    Dutch,
}

/// Of two with as many marker words in a text, the later one is chosen.
static RULES: [(TextLanguage, &Rules); 7] = [
    (TextLanguage::Dutch, &rules::DUTCH),
    (TextLanguage::Portuguese, &rules::PORTUGUESE),
    (TextLanguage::Italian, &rules::ITALIAN),
    (TextLanguage::German, &rules::GERMAN),
    (TextLanguage::French, &rules::FRENCH),
    (TextLanguage::Spanish, &rules::SPANISH),
    (TextLanguage::Other, &rules::UNDETERMINED),
];

/// How many words decide among the languages other than English.
const SAMPLE_WORDS: usize = 400;

impl TextLanguage {
    /// Analyses a text in `language`, or in the one that it seems to be in. `analyse` is given
    /// the rules of a language, and may be called twice.
    ///
    /// ```
    /// use edu_ctest::TextLanguage;
    /// use edu_text_core::Document;
    ///
    /// let text = "Der Hund liegt im Garten und schläft.";
    /// let (_, language) = TextLanguage::analyse(None, |rules| Document::with_language(text, rules))?;
    /// assert_eq!(language, TextLanguage::German);
    /// # Ok::<(), edu_text_core::TooLong>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `analyse` fails.
    pub fn analyse<'t, E>(
        language: Option<Self>,
        analyse: impl Fn(&'static dyn Language) -> Result<Document<'t>, E>,
    ) -> Result<(Document<'t>, Self), E> {
        let language = match language {
            Some(language) => language,
            None => {
                let document = analyse(English::embedded())?;
                match Self::of((&document).into()) {
                    Self::English => return Ok((document, Self::English)),
                    other => other,
                }
            }
        };
        Ok((analyse(language.rules())?, language))
    }

    pub(crate) fn analyse_text(
        language: Option<Self>,
        text: &str,
    ) -> Result<(Document<'_>, Self), TooLong> {
        Self::analyse(language, |rules| Document::with_language(text, rules))
    }

    /// Cuts a text into sentences and words as this language is written.
    ///
    /// # Errors
    ///
    /// If the text is too long.
    pub fn document(self, text: &str) -> Result<Document<'_>, TooLong> {
        Document::with_language(text, self.rules())
    }

    /// Whether a model for this language rates tests in `other`. One for [`Self::Other`] may have
    /// been trained on Italian, Portuguese or Dutch.
    pub fn covers(self, other: Self) -> bool {
        self == other
            || self == Self::Other
                && matches!(other, Self::Italian | Self::Portuguese | Self::Dutch)
    }

    /// Its word lists, unless it is English.
    pub(crate) fn lists(self) -> Option<&'static Rules> {
        RULES.iter().find(|(language, _)| *language == self).map(|(_, rules)| *rules)
    }

    fn rules(self) -> &'static dyn Language {
        self.lists().map_or(English::embedded(), |rules| rules)
    }

    /// The language that a text seems to be in.
    pub(crate) fn of(passage: Passage<'_>) -> Self {
        let (document, analysed) = (passage.document(), passage.document().language());
        let may_be_english = analysed.code() == "en" && !analysed.vocabulary().is_empty();
        if may_be_english && passage.check_language() != Err(Unreadable::OtherLanguage) {
            return Self::English;
        }
        let words = passage.prose_words().take(SAMPLE_WORDS);
        let keys: Vec<_> = words.map(|word| lookup_key(&document.text()[word.range()])).collect();
        let count = |rules: &Rules| keys.iter().filter(|key| rules.is_marker(key)).count();
        let best = RULES.iter().max_by_key(|(_, rules)| count(rules));
        best.filter(|(_, rules)| 16 * count(rules) >= keys.len()).map_or(Self::Other, |it| it.0)
    }
}

impl fmt::Display for TextLanguage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Other => f.pad("this language"),
            _ => fmt::Debug::fmt(self, f),
        }
    }
}

impl FromStr for TextLanguage {
    type Err = &'static str;

    /// Reads a code such as `de` or `de-AT`, or an English name.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.trim().to_lowercase().split(['-', '_']).next() {
            Some("en" | "english") => Ok(Self::English),
            Some("other") => Ok(Self::Other),
            _ => (RULES.iter().find(|(_, rules)| rules.is_named(name)).map(|it| it.0))
                .ok_or("the language must be en, de, fr, es, it, pt, nl or other"),
        }
    }
}
