use serde::{Deserialize, Serialize};

use crate::{Document, Passage, Word, WordFlags, WordKind};

/// Why a text offers nothing to a model of its [`Language`](crate::Language).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unreadable {
    /// It is empty, or only white space and punctuation.
    #[error("the text is empty")]
    Empty,
    /// It holds only numbers, codes and addresses.
    #[error("the text has only numbers, codes or addresses")]
    NoWords,
    /// Its words are of some other language, or of none.
    #[error("the text is in another language, or its words are unknown")]
    OtherLanguage,
    /// It holds only tables, captions, code, maths, notes, or front or back matter.
    #[error("the text has no prose, only tables, code, notes or front matter")]
    NoProse,
}

impl Document<'_> {
    /// Checks that the text's prose is mainly in the language it was analysed as.
    ///
    /// Function and dictionary words speak for the language; other languages' commonest words,
    /// other scripts and unknown words speak against it. Names say almost nothing, and jargon is
    /// outweighed by the small words between it.
    ///
    /// ```
    /// use edu_text_core::{Document, Unreadable};
    ///
    /// assert_eq!(Document::new("Ngozi pipetted the oligonucleotides.")?.check_language(), Ok(()));
    /// assert_eq!(
    ///     Document::new("Der Hund liegt im Garten.")?.check_language(),
    ///     Err(Unreadable::OtherLanguage)
    /// );
    /// # Ok::<(), edu_text_core::TooLong>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is empty, has no prose or no words, or is in another language.
    pub fn check_language(&self) -> Result<(), Unreadable> {
        Passage::from(self).check_language()
    }
}

impl Passage<'_> {
    /// [`Document::check_language`], for this passage.
    ///
    /// # Errors
    ///
    /// If the text is empty, has no prose or no words, or is in another language.
    pub fn check_language(self) -> Result<(), Unreadable> {
        let runs = self.prose().map(Passage::words);
        let is_figure = |word: &Word| matches!(word.kind, WordKind::Number | WordKind::Address);
        if self.words().is_empty() {
            Err(Unreadable::Empty)
        } else if self.prose_sentences().next().is_none() {
            Err(Unreadable::NoProse)
        } else if runs.clone().flatten().all(is_figure) {
            Err(Unreadable::NoWords)
        } else if runs.clone().flatten().map(evidence).sum::<i64>() > 0
            || runs.map(evidence_outside_names).sum::<i64>() > 0
        {
            Ok(())
        } else {
            Err(Unreadable::OtherLanguage)
        }
    }
}

/// The evidence without the foreign words in names, as in "Juan de la Cruz" and "Los Angeles".
fn evidence_outside_names(words: &[Word]) -> i64 {
    let is_particle = |word: &Word| word.entry.is(WordFlags::FOREIGN) && word.characters <= 3;
    let is_known_name =
        |at: usize| words.get(at).is_some_and(|w| w.name && w.entry.is(WordFlags::NAME));
    let (mut sum, mut at) = (0, 0_usize);
    for run in words.chunk_by(|a, b| is_particle(a) && is_particle(b)) {
        let is_in_name = is_particle(&run[0])
            && (run[0].capitalised || is_known_name(at.wrapping_sub(1)))
            && is_known_name(at + run.len());
        sum += if is_in_name { 0 } else { run.iter().map(evidence).sum() };
        at += run.len();
    }
    sum
}

/// The most that a word's evidence falls by when it is marked as a name.
pub(crate) const NAME_DISCOUNT: i64 = 11;

/// How strongly one word speaks for the language.
#[inline]
pub(crate) fn evidence(word: &Word) -> i64 {
    // A table, since the branches of `weight` are too irregular for the processor to predict.
    const WEIGHTS: [i8; 128] = {
        let mut weights = [0; 128];
        let mut traits = 0;
        while traits < weights.len() {
            weights[traits] = weight(traits);
            traits += 1;
        }
        weights
    };
    let entry = word.entry;
    let traits = usize::from(entry.flags().bits() >> FIRST_FLAG)
        & (DICTIONARY | FUNCTION | FOREIGN)
        | (NAME * usize::from(word.name))
        | (LISTED * usize::from(entry.is_listed()))
        | (SHORT * usize::from(entry.syllables() == 1));
    match word.kind {
        WordKind::Letters => WEIGHTS[traits].into(),
        WordKind::OtherScript => -6,
        WordKind::Number | WordKind::Address => 0,
    }
}

/// A word's traits keep the places that they have among its flags, from this one on.
const FIRST_FLAG: u32 = WordFlags::DICTIONARY.bits().ilog2();
const DICTIONARY: usize = 1;
const FUNCTION: usize = WordFlags::FUNCTION.bits() as usize >> FIRST_FLAG;
const FOREIGN: usize = WordFlags::FOREIGN.bits() as usize >> FIRST_FLAG;
const NAME: usize = 1 << 2;
const LISTED: usize = 1 << 3;
const SHORT: usize = 1 << 4;

const fn weight(traits: usize) -> i8 {
    match (traits & DICTIONARY != 0, traits & FOREIGN != 0, traits & NAME != 0) {
        (true, true, _) => 2,
        (false, true, true) if traits & LISTED != 0 => -12,
        (false, true, true) => -2,
        (false, true, false) if traits & LISTED == 0 => -16,
        (false, true, false) => -28,
        _ if traits & FUNCTION != 0 => 32,
        (true, false, true) => 1,
        // Languages share their long words ("hospital") more than their short ones.
        (true, false, false) if traits & SHORT != 0 => 12,
        (true, false, false) => 8,
        (false, false, true) if traits & LISTED != 0 => 1,
        (false, false, true) => -1,
        (false, false, false) if traits & LISTED != 0 => -2,
        (false, false, false) => -6,
    }
}
