use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Entry;

/// What a word is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WordKind {
    /// Latin letters, perhaps with apostrophes or hyphens.
    Letters,
    /// A number, or anything that mixes letters and digits: *$3.50*, *1990s*, *H2O*.
    Number,
    /// A web or email address, or a piece of inline code or maths: what is copied and not read.
    Address,
    /// Letters of a script other than Latin.
    OtherScript,
}

/// An item between white space or dashes that holds a letter or digit, without the punctuation
/// around it. *Well-fed*, *can't* and *$3.50* are one word each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) entry: Entry,
    pub(crate) characters: u16,
    pub(crate) kind: WordKind,
    pub(crate) capitalised: bool,
    pub(crate) name: bool,
    /// Whether `name` was settled by its other uses in the text.
    pub(crate) named_elsewhere: bool,
}

impl Word {
    /// Its bytes in the text.
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// What the vocabulary knows about it. A possessive has the facts of its base, a compound
    /// those of its hardest part, and an unknown word only its syllables.
    #[inline]
    pub fn entry(&self) -> Entry {
        self.entry
    }

    /// Its syllables, from 1 to 255. Numbers count as they are read aloud.
    #[inline]
    pub fn syllables(&self) -> u8 {
        self.entry.syllables()
    }

    /// Its letters and digits, up to 65,535.
    #[inline]
    pub fn characters(&self) -> u16 {
        self.characters
    }

    /// What it is made of.
    #[inline]
    pub fn kind(&self) -> WordKind {
        self.kind
    }

    /// Whether it begins with a capital.
    #[inline]
    pub fn is_capitalised(&self) -> bool {
        self.capitalised
    }

    /// Whether it is a proper name here, judged by its capital, its place and the vocabulary.
    #[inline]
    pub fn is_name(&self) -> bool {
        self.name
    }

    /// [`Self::is_name`], judged without the rest of the text. An ordinary word that opens a
    /// sentence, as in "Pip ran", is not a name then.
    #[inline]
    pub fn is_name_in_its_sentence(&self) -> bool {
        self.name & !self.named_elsewhere
    }

    /// Marks it as a name or not, in [`Language::revise_names`](crate::Language::revise_names).
    #[inline]
    pub fn set_name(&mut self, is_name: bool) {
        (self.name, self.named_elsewhere) = (is_name, false);
    }
}
