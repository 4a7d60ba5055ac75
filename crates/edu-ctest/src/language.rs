//! The languages that tests are built in, and what tells their sentences and names.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use edu_text_core::model::Card;
use edu_text_core::support::is_one_of;
use edu_text_core::{
    Abbreviation, Document, English, Language, Passage, TooLong, Unreadable, Vocabulary,
    VocabularyBuilder, lookup_key,
};
use serde::{Deserialize, Serialize};

/// The language of a text. It is stored as `en`, `de`, `fr`, `es` or `other`.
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
}

/// A language that is known by a few lists of words.
struct Lists {
    language: TextLanguage,
    /// Common in it, and not in its neighbours.
    markers: &'static str,
    /// Abbreviations that never end a sentence.
    leading: &'static str,
    before_number: &'static str,
    trailing: &'static str,
}

static LISTS: [Lists; 4] = [
    Lists {
        language: TextLanguage::German,
        markers: "der das und ist nicht ein eine einen mit auf für sich von zu im dem auch sie wird \
            sind nach bei aus wir ich hat",
        leading: "dr prof hr hrn fr frl st bzw ca vgl ggf evtl inkl exkl sog z b z.b d.h u.a z.t v.a \
            geb gest bspw zzgl dipl ing mio mrd",
        before_number: "nr abb abs art bd kap s tel str tab",
        trailing: "usw etc usf jh jhd chr",
    },
    Lists {
        language: TextLanguage::French,
        markers: "les et est une dans pour qui sur pas au aux avec ce cette sont ils elle du nous \
            vous mais très leur",
        leading: "m mm mme mmes mlle dr pr me st ste cf ex env av bd apr c.-à-d",
        before_number: "p pp no art chap fig vol tél",
        trailing: "etc j.-c",
    },
    Lists {
        language: TextLanguage::Spanish,
        markers: "el los las y sus pero muy fue hay están también cuando más ellos había unos",
        leading: "sr sra srta sres dr dra d dña ud uds vd vds prof lic ing av avda ej aprox sto sta ee",
        before_number: "p pág págs núm art cap fig vol tel",
        trailing: "etc uu ee.uu",
    },
    Lists {
        language: TextLanguage::Other,
        markers: "",
        leading: "",
        before_number: "",
        trailing: "",
    },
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

    fn rules(self) -> &'static dyn Language {
        LISTS.iter().find(|lists| lists.language == self).map_or(English::embedded(), |lists| lists)
    }

    /// The language that a text seems to be in.
    pub(crate) fn of(passage: Passage<'_>) -> Self {
        let document = passage.document();
        // Only English is analysed with a vocabulary.
        let may_be_english = !document.language().vocabulary().is_empty();
        if may_be_english && passage.check_language() != Err(Unreadable::OtherLanguage) {
            return Self::English;
        }
        let words = passage.prose_words().take(SAMPLE_WORDS);
        let keys: Vec<_> = words.map(|word| lookup_key(&document.text()[word.range()])).collect();
        let count = |lists: &Lists| keys.iter().filter(|key| is_one_of(key, lists.markers)).count();
        let best = LISTS.iter().max_by_key(|lists| count(lists));
        best.filter(|lists| 16 * count(lists) >= keys.len()).map_or(Self::Other, |it| it.language)
    }
}

impl Language for Lists {
    fn vocabulary(&self) -> &Vocabulary {
        static EMPTY: LazyLock<Vocabulary> =
            LazyLock::new(|| VocabularyBuilder::new().build(&Card::default()));
        &EMPTY
    }

    /// No C-test counts syllables.
    fn syllables(&self, _: &str) -> u8 {
        1
    }

    fn abbreviation(&self, key: &str) -> Option<Abbreviation> {
        let kinds = [
            (self.leading, Abbreviation::Leading),
            (self.before_number, Abbreviation::BeforeNumber),
            (self.trailing, Abbreviation::Trailing),
        ];
        kinds.into_iter().find(|(list, _)| is_one_of(key, list)).map(|(_, kind)| kind)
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
            Some("de" | "german") => Ok(Self::German),
            Some("fr" | "french") => Ok(Self::French),
            Some("es" | "spanish") => Ok(Self::Spanish),
            Some("other") => Ok(Self::Other),
            _ => Err("the language must be en, de, fr, es or other"),
        }
    }
}
