use serde::{Deserialize, Serialize};

use crate::{Document, Word, WordFlags, WordKind};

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
    #[error("the text is in another language")]
    OtherLanguage,
}

impl Document<'_> {
    /// Checks that the text is mainly in the language it was analysed as.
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
    /// # Ok::<(), edu_text_core::TextTooLong>(())
    /// ```
    pub fn check_language(&self) -> Result<(), Unreadable> {
        let words = self.words();
        if words.is_empty() {
            Err(Unreadable::Empty)
        } else if words.iter().all(|w| matches!(w.kind, WordKind::Number | WordKind::Address)) {
            Err(Unreadable::NoWords)
        } else if words.iter().map(evidence).sum::<i64>() > 0 {
            Ok(())
        } else {
            Err(Unreadable::OtherLanguage)
        }
    }
}

/// How strongly one word speaks for the language.
#[inline]
fn evidence(word: &Word) -> i64 {
    // A table, since the branches below are too irregular for the processor to predict.
    const WEIGHTS: [i8; 32] = {
        let mut weights = [0; 32];
        let mut i = 0;
        while i < weights.len() {
            weights[i] = weight(i & 1 != 0, i & 2 != 0, i & 4 != 0, i & 8 != 0, i & 16 != 0);
            i += 1;
        }
        weights
    };
    let entry = word.entry;
    let index = usize::from(entry.is(WordFlags::DICTIONARY))
        | usize::from(entry.is(WordFlags::FUNCTION)) << 1
        | usize::from(entry.is(WordFlags::FOREIGN)) << 2
        | usize::from(word.name) << 3
        | usize::from(entry.age_of_acquisition().is_some() | (entry.zipf() > 0.0)) << 4;
    match word.kind {
        WordKind::Letters => WEIGHTS[index].into(),
        WordKind::OtherScript => -8,
        WordKind::Number | WordKind::Address => 0,
    }
}

const fn weight(dictionary: bool, function: bool, foreign: bool, name: bool, known: bool) -> i8 {
    match (dictionary, foreign, name) {
        (true, true, _) => 1,
        (false, true, true) => -4,
        (false, true, false) => -24,
        (_, false, _) if function => 32,
        (true, false, true) => 4,
        (true, false, false) => 12,
        (false, false, true) if known => 1,
        (false, false, true) => -1,
        (false, false, false) if known => -2,
        (false, false, false) => -8,
    }
}
