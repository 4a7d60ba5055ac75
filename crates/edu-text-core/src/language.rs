use std::borrow::Cow;

use crate::{Vocabulary, Word, WordFacts, lookup_key};

/// What the full stop after an abbreviation means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abbreviation {
    /// It leads into the next word and never ends a sentence: *Dr.*, *e.g.*
    Leading,
    /// It leads into a number, and is an ordinary word elsewhere: *Fig.*, *No.*
    BeforeNumber,
    /// It ends a sentence only before a word that usually opens one: *U.S.*, *Inc.*
    General,
    /// It ends a sentence before any capital: *etc.*
    Trailing,
}

/// What analysis needs to know about a language. [`English`](crate::English) is built in.
///
/// Every `key` is a [`lookup_key`](crate::lookup_key).
///
/// ```
/// use edu_text_core::model::Card;
/// use edu_text_core::{Abbreviation, Document, Language, Vocabulary, VocabularyBuilder};
///
/// struct Italian(Vocabulary);
///
/// impl Language for Italian {
///     fn code(&self) -> &'static str {
///         "it"
///     }
///     fn vocabulary(&self) -> &Vocabulary {
///         &self.0
///     }
///     fn syllables(&self, key: &str) -> u8 {
///         key.matches(['a', 'e', 'i', 'o', 'u']).count() as u8
///     }
///     fn abbreviation(&self, key: &str) -> Option<Abbreviation> {
///         (key == "dott").then_some(Abbreviation::Leading)
///     }
/// }
///
/// let italian = Italian(VocabularyBuilder::new().build(&Card::default()));
/// let document = Document::with_language("Il dott. Neri dorme. Fa freddo.", &italian)?;
/// assert_eq!(document.sentences().len(), 2);
/// # Ok::<(), edu_text_core::TooLong>(())
/// ```
pub trait Language: Send + Sync {
    /// Its ISO 639 code, which a model compares with its own. By default `en`.
    fn code(&self) -> &'static str {
        "en"
    }

    /// Its name in English, for messages. By default `English` for `en`, or else the code.
    fn name(&self) -> &'static str {
        if self.code() == "en" { "English" } else { self.code() }
    }

    /// The words of the language.
    fn vocabulary(&self) -> &Vocabulary;

    /// The syllables of a run of letters, or of a number as it is read aloud, that the
    /// vocabulary lacks.
    fn syllables(&self, key: &str) -> u8;

    /// How `key` acts before a full stop, if it is an abbreviation. The key has no final stop.
    ///
    /// Initials and dotted forms such as *U.S.* are [`Abbreviation::General`] unless listed.
    fn abbreviation(&self, key: &str) -> Option<Abbreviation>;

    /// Splits off an ending such as *'s*: the word before it, and the syllables that it adds.
    fn split_clitic<'k>(&self, _key: &'k str) -> Option<(&'k str, u8)> {
        None
    }

    /// The stem that a word shares with its inflections. By default, the word itself.
    fn stem<'k>(&self, key: &'k str) -> Cow<'k, str> {
        Cow::Borrowed(key)
    }

    /// For a word that the vocabulary lacks, such as a compound: the part of its key that gives
    /// its fingerprint (*eau* of *l'eau*), and its facts. With `None`, the default, it has the
    /// facts of the parts between its hyphens.
    fn unlisted<'k>(&self, _key: &'k str) -> Option<(&'k str, WordFacts)> {
        None
    }

    /// A word of a text as a word list shows it. By default, its key.
    fn list_form<'w>(&self, word: &'w str) -> Cow<'w, str> {
        lookup_key(word)
    }

    /// Corrects which of a text's words are names, with [`Word::set_name`]. They come marked by
    /// their capitals, as in English.
    fn revise_names(&self, _text: &str, _words: &mut [Word]) {}

    /// Corrects the shared rules' decision, `ends`, on a stop that has white space after it.
    /// `sentence` runs to that space, and `rest` from it to the end of the paragraph.
    ///
    /// Gives how many bytes of `rest` still belong to the sentence, or `None` if it goes on. It is
    /// not asked about a full stop between an ordinary lower-case word and a capital.
    fn revise_sentence_end(&self, _sentence: &str, _rest: &str, ends: bool) -> Option<usize> {
        ends.then_some(0)
    }
}
