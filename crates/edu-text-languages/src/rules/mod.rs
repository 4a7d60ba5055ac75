//! What each language is like, apart from its data. These need no feature.

mod dutch;
mod french;
mod german;
mod italian;
mod portuguese;
mod spanish;

use std::sync::LazyLock;

pub use dutch::DUTCH;
use edu_text_core::model::{Card, Format};
use edu_text_core::support::is_one_of;
use edu_text_core::{Abbreviation, Language, Vocabulary, VocabularyBuilder};
pub use french::FRENCH;
pub use german::GERMAN;
pub use italian::ITALIAN;
pub use portuguese::PORTUGUESE;
use rust_stemmers::Algorithm;
pub use spanish::SPANISH;

use crate::Formula;
use crate::numbers::Numerals;

/// The rules of every language.
pub static ALL: [&Rules; 6] = [&GERMAN, &FRENCH, &SPANISH, &ITALIAN, &PORTUGUESE, &DUTCH];

/// A language of which nothing is known: it has no word list, and only LIX and RIX.
pub const UNDETERMINED: Rules = Rules {
    code: "und",
    name: "undetermined",
    kinds: ["words-und", "grade-und"],
    stemmer: Algorithm::English,
    markers: "",
    abbreviations: Abbreviations::NONE,
    rarer_abbreviations: Abbreviations::NONE,
    elisions: "",
    endings: &[],
    base_endings: &[],
    linkers: &[],
    digraphs: &[],
    ordinal_endings: "",
    has_ordinal_stops: false,
    titles: None,
    is_hiatus: |_, _| false,
    respell: |_, _| None,
    numerals: Numerals::ONE_SYLLABLE_EACH,
    formulas: &[Formula::LIX, Formula::RIX],
};

/// The word lists and formulas of a language. Each list is of lookup keys, with spaces between.
///
/// Alone it is a [`Language`] that knows only the commonest abbreviations, and no word or syllable.
/// That is all that a C-test needs. For the rest, use a [`LanguagePack`](crate::LanguagePack).
///
/// ```
/// use edu_text_languages::rules::ITALIAN;
///
/// let sentences = edu_text_core::split_sentences("Il dott. Neri dorme. Fa freddo.", &ITALIAN);
/// assert_eq!(sentences.len(), 2);
/// ```
#[derive(Debug)]
pub struct Rules {
    pub(crate) code: &'static str,
    pub(crate) name: &'static str,
    /// The kinds of its two embedded files: of words, and of the grade model.
    pub(crate) kinds: [&'static str; 2],
    pub(crate) stemmer: Algorithm,
    /// Common in it, and not in its neighbours.
    pub(crate) markers: &'static str,
    pub(crate) abbreviations: Abbreviations,
    /// Those that only a language pack knows.
    pub(crate) rarer_abbreviations: Abbreviations,
    /// What stands before the apostrophe of *l'eau*.
    pub(crate) elisions: &'static str,
    /// The endings of inflected forms and diminutives.
    pub(crate) endings: &'static [&'static str],
    /// The endings that the commonest forms of a word have in their place.
    pub(crate) base_endings: &'static [&'static str],
    /// What may join the parts of a compound. Empty if compounds are not written as one word.
    pub(crate) linkers: &'static [&'static str],
    /// What people type for a letter that their keyboard lacks, and that letter.
    pub(crate) digraphs: &'static [(&'static str, &'static str)],
    /// The letters that make a number an ordinal.
    pub(crate) ordinal_endings: &'static str,
    /// Whether a full stop does, as in *am 3. Mai*.
    pub(crate) has_ordinal_stops: bool,
    /// If every noun has a capital, the titles that show a name.
    pub(crate) titles: Option<&'static str>,
    /// Whether two vowels in a row are usually two syllables.
    pub(crate) is_hiatus: fn(char, char) -> bool,
    /// Spells a word as it sounds, where its other letters or the vocabulary can tell.
    pub(crate) respell: fn(&str, &Vocabulary) -> Option<String>,
    pub(crate) numerals: Numerals,
    pub(crate) formulas: &'static [Formula],
}

/// A list for each kind of [`Abbreviation`].
#[derive(Debug)]
pub(crate) struct Abbreviations {
    pub leading: &'static str,
    pub before_number: &'static str,
    pub general: &'static str,
    pub trailing: &'static str,
}

impl Abbreviations {
    pub const NONE: Self = Self { leading: "", before_number: "", general: "", trailing: "" };

    pub fn lists(&self) -> [(&'static str, Abbreviation); 4] {
        [
            (self.leading, Abbreviation::Leading),
            (self.before_number, Abbreviation::BeforeNumber),
            (self.general, Abbreviation::General),
            (self.trailing, Abbreviation::Trailing),
        ]
    }
}

impl Rules {
    /// Its published formulas, the best known first, and then LIX and RIX.
    pub fn formulas(&self) -> &'static [Formula] {
        self.formulas
    }

    /// Whether `name` is its code, such as `de` or `de-AT`, or its English name, in any case.
    pub fn is_named(&self, name: &str) -> bool {
        let name = name.trim().split(['-', '_']).next().unwrap_or_default();
        name.eq_ignore_ascii_case(self.code) || name.eq_ignore_ascii_case(self.name)
    }

    /// Whether a word is common in it, and not in its neighbours.
    pub fn is_marker(&self, key: &str) -> bool {
        is_one_of(key, self.markers)
    }

    /// Whether this stands before an apostrophe for a word of its own, as *l* does in *l'eau*.
    pub fn is_elision(&self, key: &str) -> bool {
        is_one_of(key, self.elisions)
    }

    /// Whether a word is a title before a name, in a language whose nouns all have capitals.
    pub fn is_title(&self, key: &str) -> bool {
        self.titles.is_some_and(|titles| is_one_of(key, titles))
    }

    /// The *vögel* of *voegel*.
    #[doc(hidden)]
    pub fn without_digraphs(&self, key: &str) -> Option<String> {
        let typed = self.digraphs.iter().filter(|(digraph, _)| key.contains(digraph));
        typed.fold(None, |word: Option<String>, (digraph, letter)| {
            Some(word.as_deref().unwrap_or(key).replace(digraph, letter))
        })
    }

    /// What is left of a word without each ending that it may have.
    #[doc(hidden)]
    pub fn bases<'k>(&self, key: &'k str) -> impl Iterator<Item = &'k str> + use<'k> {
        // Most endings are ruled out by their last letter, without a call to compare them.
        let last = key.as_bytes().last();
        let likely = self.endings.iter().filter(move |ending| ending.as_bytes().last() == last);
        likely.filter_map(|ending| key.strip_suffix(ending)).filter(|base| base.len() >= 3)
    }

    /// The formats of its embedded files: of words, and of the grade model.
    #[doc(hidden)]
    pub fn formats(&self) -> [Format; 2] {
        self.kinds.map(|kind| Format { kind, version: 1 })
    }
}

impl Language for Rules {
    fn code(&self) -> &'static str {
        self.code
    }

    fn name(&self) -> &'static str {
        self.name
    }

    fn vocabulary(&self) -> &Vocabulary {
        static EMPTY: LazyLock<Vocabulary> =
            LazyLock::new(|| VocabularyBuilder::new().build(&Card::default()));
        &EMPTY
    }

    fn syllables(&self, _: &str) -> u8 {
        1
    }

    fn abbreviation(&self, key: &str) -> Option<Abbreviation> {
        let mut lists = self.abbreviations.lists().into_iter();
        lists.find(|(list, _)| is_one_of(key, list)).map(|(_, kind)| kind)
    }
}
