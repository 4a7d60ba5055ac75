//! The places where a gap may go.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Tagged, Upos};
use edu_text_core::support::{is_one_of, one_line};
use edu_text_core::{
    ParagraphKind, Passage, Word, WordFlags, WordKind, is_fit_for_children, lookup_key,
};

use crate::classes::class_of;

/// A word or phrase of a text that could be hidden, with its grammar.
///
/// ```
/// use edu_cloze::Slot;
/// use edu_text_core::Document;
///
/// let document = Document::new("Then Amina fed 12 geese.")?;
/// let lemmas: Vec<_> = Slot::all(&document.tag()).into_iter().map(|slot| slot.lemma).collect();
/// assert_eq!(lemmas, ["then", "feed", "goose"]);
/// # Ok::<(), edu_cloze::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// Its lookup key.
    pub word: String,
    /// Its dictionary form, in lower case.
    pub lemma: String,
    /// The part of speech of its first token.
    pub upos: Upos,
    /// The form of its first token.
    pub penn: Penn,
    /// Its part of the tagged text's tokens.
    pub tokens: Range<usize>,
    /// Its part of the document's words.
    pub words: Range<usize>,
    /// The index of its sentence.
    pub sentence: usize,
}

impl Slot {
    /// Every word that may be a gap, in order. Only prose has any, and its names, numbers, code,
    /// abbreviations, contractions, words unfit for children and sentences in other languages are left alone.
    pub fn all(tagged: &Tagged<'_>) -> Vec<Self> {
        let document = tagged.document();
        Self::gappable_sentences(tagged.passage())
            .flat_map(Passage::words)
            .filter(|word| is_ordinary(document.text(), word))
            .filter_map(|word| Self::at(tagged, word.range()))
            .filter(|slot| {
                slot.is_one_word() && !slot.is_name_or_number() && is_fit_for_children(&slot.word)
            })
            .collect()
    }

    /// The slot at some bytes of the text, if they hold a word.
    pub fn at(tagged: &Tagged<'_>, range: Range<usize>) -> Option<Self> {
        let document = tagged.document();
        let word = one_line(&lookup_key(document.text().get(range.clone())?));
        let tokens = tagged.tokens_in(range.clone());
        let first = tagged.tokens().get(tokens.clone())?.first()?;
        let words = document.words_in(range.clone());
        let lemma = if tokens.len() == 1 {
            lookup_key(&tagged.lemma(tokens.start)).into_owned()
        } else {
            word.clone()
        };
        let sentence = document.sentences_in(range.clone()).start;
        (!words.is_empty() && !word.is_empty()).then(|| Self {
            range,
            word,
            lemma,
            upos: first.upos(),
            penn: first.penn(),
            tokens,
            words,
            sentence,
        })
    }

    /// Whether it belongs to a closed class, as articles, prepositions and auxiliaries do.
    pub fn is_function_word(&self) -> bool {
        !self.upos.is_content() || class_of(self.penn).is_none()
    }

    /// The English sentences of a passage's prose. Headings never stand in for it.
    pub(crate) fn gappable_sentences(passage: Passage<'_>) -> impl Iterator<Item = Passage<'_>> {
        passage.prose_sentences().map(move |at| passage.part(at..at + 1)).filter(|sentence| {
            sentence.sentences()[0].kind() != ParagraphKind::Heading
                && sentence.check_language().is_ok()
        })
    }

    /// Whether its ranges and its sentence agree with a text.
    pub(crate) fn is_of(&self, tagged: &Tagged<'_>) -> bool {
        let place = |it: &Self| (it.tokens.clone(), it.words.clone(), it.sentence);
        Self::at(tagged, self.range.clone()).is_some_and(|own| place(&own) == place(self))
    }

    pub(crate) fn is_one_word(&self) -> bool {
        self.tokens.len() == 1
    }

    /// Whether it is an adjective before its noun, where almost any other would do.
    pub(crate) fn is_attributive(&self, tagged: &Tagged<'_>) -> bool {
        let next = tagged.tokens().get(self.tokens.end).map(|token| token.upos());
        self.upos == Upos::Adj && matches!(next, Some(Upos::Noun | Upos::Propn | Upos::Adj))
    }

    /// Whether its sentence gives it as the name of something: "This is called ___".
    pub(crate) fn is_defined(&self, tagged: &Tagged<'_>) -> bool {
        let before = (1..=4).map(|back| self.neighbour(tagged, -back));
        let mut before = before.filter(|word| !is_one_of(word, "a an the this it these them \" '"));
        let next = tagged.tokens().get(self.tokens.end).map(|token| token.upos());
        let is_named = match before.next().unwrap_or_default().as_str() {
            "as" => before.next().is_some_and(|word| word == "known"),
            word => is_one_of(word, "call called termed"),
        };
        is_named && self.upos == Upos::Noun && next != Some(Upos::Noun)
    }

    pub(crate) fn is_name_or_number(&self) -> bool {
        matches!(self.upos, Upos::Propn | Upos::Num | Upos::Sym | Upos::X | Upos::Punct)
            || is_one_of(
                &self.lemma,
                "third fourth fifth sixth seventh eighth ninth tenth hundred thousand million billion",
            )
    }

    /// The key of the token that lies `offset` before its first token or after its last.
    pub(crate) fn neighbour(&self, tagged: &Tagged<'_>, offset: isize) -> String {
        let from = if offset < 0 { self.tokens.start } else { self.tokens.end - 1 };
        let token = from
            .checked_add_signed(offset)
            .filter(|t| tagged.sentence_tokens(self.sentence).contains(t));
        token.map(|token| lookup_key(tagged.word(token)).into_owned()).unwrap_or_default()
    }
}

fn is_ordinary(text: &str, word: &Word) -> bool {
    let written = &text[word.range()];
    let is_name = word.is_name() || (word.is_capitalised() && word.entry().is(WordFlags::NAME));
    let is_acronym =
        written.chars().skip(1).any(char::is_uppercase) && !word.entry().is(WordFlags::DICTIONARY);
    word.kind() == WordKind::Letters
        && !is_name
        && !is_acronym
        && lookup_key(written).chars().all(char::is_alphabetic)
        && (word.characters() > 1 || written.eq_ignore_ascii_case("a"))
}
