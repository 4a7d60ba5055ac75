use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::OutOfRange;

const ZIPF_STEPS: f32 = 25.0;
const AGE_STEPS: f32 = 10.0;

/// Set among the flags of a word that the vocabulary lists whole.
const LISTED: u16 = 1 << 15;

/// A level of the Common European Framework of Reference for Languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Cefr {
    /// Beginner.
    A1 = 1,
    /// Elementary.
    A2,
    /// Intermediate.
    B1,
    /// Upper intermediate.
    B2,
    /// Advanced.
    C1,
    /// Proficient.
    C2,
}

impl Cefr {
    /// The level numbered 1 (A1) to 6 (C2).
    pub fn from_number(number: u8) -> Option<Self> {
        let levels = [Self::A1, Self::A2, Self::B1, Self::B2, Self::C1, Self::C2];
        levels.get(usize::from(number).checked_sub(1)?).copied()
    }
}

impl FromStr for Cefr {
    type Err = OutOfRange;

    /// Reads a level's name, in any letter case.
    fn from_str(name: &str) -> Result<Self, OutOfRange> {
        let mut levels = (1..).map_while(Self::from_number);
        let found = levels.find(|level| level.to_string().eq_ignore_ascii_case(name.trim()));
        found.ok_or(OutOfRange::new("a CEFR level", "A1, A2, B1, B2, C1 or C2"))
    }
}

impl fmt::Display for Cefr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

bitflags::bitflags! {
    /// The lists and classes that a word belongs to.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct WordFlags: u16 {
        /// On the New Dale-Chall list, or a regular inflection of a word on it.
        const DALE_CHALL = 1;
        /// On the revised Spache list, or a regular inflection of a word on it.
        const SPACHE = 1 << 1;
        /// Reaches three syllables only through *-ed*, *-es* or joining short easy words, so
        /// Gunning does not count it as complex.
        const SHORT_PARTS = 1 << 2;
        /// An ordinary word of the language, as a dictionary would list it.
        const DICTIONARY = 1 << 3;
        /// An article, pronoun, preposition, conjunction or auxiliary.
        const FUNCTION = 1 << 4;
        /// Needs another word after it, as *the* and *of* do.
        const LINKING = 1 << 5;
        /// Nearly always written with a capital.
        const NAME = 1 << 6;
        /// When it has a capital, it usually opens a sentence.
        const OPENER = 1 << 7;
        /// Attributes speech, as *said* and *asked* do.
        const SPEECH_VERB = 1 << 8;
        /// Very common in some other language or, if unlisted, spelled with its letters.
        const FOREIGN = 1 << 9;
        /// Never proposed to children. English has a [`ChildFilter`](crate::ChildFilter) instead.
        const OFFENSIVE = 1 << 10;
    }
}

/// What is known about a word, as given to a [`VocabularyBuilder`](crate::VocabularyBuilder).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WordFacts {
    /// Its syllables. Zero leaves the count to [`Language::syllables`](crate::Language::syllables).
    pub syllables: u8,
    /// Log10 of its uses in a billion words, from 0 (unknown) to 10. Stored in steps of 0.04.
    pub zipf: f32,
    /// The age in years at which it is learned, from 0.1 to 25. Stored in steps of 0.1.
    pub age_of_acquisition: Option<f32>,
    /// The level at which second-language learners meet it.
    pub cefr: Option<Cefr>,
    /// Its lists and classes.
    pub flags: WordFlags,
}

/// [`WordFacts`], as they are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct PackedFacts {
    flags: [u8; 2],
    pub syllables: u8,
    zipf: u8,
    age: u8,
    cefr: u8,
}

impl PackedFacts {
    pub const BYTES: usize = 6;

    #[inline]
    pub fn from_bytes([low, high, syllables, zipf, age, cefr]: [u8; Self::BYTES]) -> Self {
        Self { flags: [low, high], syllables, zipf, age, cefr }
    }

    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        [self.flags[0], self.flags[1], self.syllables, self.zipf, self.age, self.cefr]
    }

    pub fn new(facts: WordFacts, is_listed: bool) -> Self {
        Self {
            flags: (facts.flags.intersection(WordFlags::all()).bits()
                | if is_listed { LISTED } else { 0 })
            .to_le_bytes(),
            syllables: facts.syllables,
            zipf: (facts.zipf * ZIPF_STEPS + 0.5) as u8,
            age: facts.age_of_acquisition.map_or(0, |age| (age * AGE_STEPS + 0.5) as u8),
            cefr: facts.cefr.map_or(0, |level| level as u8),
        }
    }
}

/// What a [`Vocabulary`](crate::Vocabulary) knows about a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    fingerprint: [u8; 8],
    pub(crate) packed: PackedFacts,
}

impl Entry {
    #[inline]
    pub(crate) fn new(fingerprint: u64, packed: PackedFacts) -> Self {
        Self { fingerprint: fingerprint.to_le_bytes(), packed }
    }

    #[cfg(feature = "english")]
    pub(crate) fn at_least_as_common_as(mut self, zipf: f32) -> Self {
        self.packed.zipf = self.packed.zipf.max((zipf * ZIPF_STEPS) as u8);
        self
    }

    /// Whether the vocabulary lists the word whole. If not, its facts come from its parts.
    #[inline]
    pub fn is_listed(self) -> bool {
        u16::from_le_bytes(self.packed.flags) & LISTED != 0
    }

    /// A hash of the word's [`lookup_key`](crate::lookup_key). It is the same in every vocabulary
    /// and release, and finds the word in a [`WordTable`](crate::model::WordTable).
    #[inline]
    pub fn fingerprint(self) -> u64 {
        u64::from_le_bytes(self.fingerprint)
    }

    /// Its syllables, in the main pronunciation.
    #[inline]
    pub fn syllables(self) -> u8 {
        self.packed.syllables
    }

    /// Log10 of its uses in a billion words: about 7.7 for *the*, 3 for *otter*, 0 if unknown.
    #[inline]
    pub fn zipf(self) -> f32 {
        f32::from(self.packed.zipf) * (1.0 / ZIPF_STEPS)
    }

    /// The age in years at which native speakers learn it.
    #[inline]
    pub fn age_of_acquisition(self) -> Option<f32> {
        (self.packed.age > 0).then(|| f32::from(self.packed.age) * (1.0 / AGE_STEPS))
    }

    /// The level at which second-language learners meet it.
    #[inline]
    pub fn cefr(self) -> Option<Cefr> {
        Cefr::from_number(self.packed.cefr)
    }

    /// Its lists and classes.
    #[inline]
    pub fn flags(self) -> WordFlags {
        WordFlags::from_bits_truncate(u16::from_le_bytes(self.packed.flags))
    }

    /// Whether it has any of `flags`.
    #[inline]
    pub fn is(self, flags: WordFlags) -> bool {
        self.flags().intersects(flags)
    }

    /// Everything known about it, unpacked.
    pub fn facts(self) -> WordFacts {
        WordFacts {
            syllables: self.packed.syllables,
            zipf: self.zipf(),
            age_of_acquisition: self.age_of_acquisition(),
            cefr: self.cefr(),
            flags: self.flags(),
        }
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entry").field(&self.facts()).finish()
    }
}
