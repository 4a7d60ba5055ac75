//! Which words of a text may be gaps.

use std::collections::HashSet;
use std::ops::Range;

use edu_text_core::support::{headword, is_one_of, letters, without_accents, without_ligatures};
use edu_text_core::{
    Abbreviation, Document, Passage, Sentence, Vocabulary, Word, WordFlags, WordKind,
    is_fit_for_children, lookup_key,
};
use edu_text_languages::rules::GERMAN;
use serde::{Deserialize, Serialize};

use crate::{Designer, MAX_WORD_LETTERS, TextLanguage};

const APOSTROPHES: [char; 6] = ['\'', '’', '‘', 'ʼ', '´', '`'];
const HYPHENS: [char; 3] = ['-', '\u{2010}', '\u{2011}'];
/// How far a word with a capital is looked for in the middle of a sentence, in words.
const NAME_REACH: usize = 2000;

/// Which words may be gaps. Numbers, abbreviations, one-letter words and contractions never are.
/// Of *region's* the gap is *region*, and of the French *l'année* it is *année*.
///
/// A word that is skipped is not counted either, so every second usable word is a gap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// Whether names may.
    pub names: bool,
    /// Whether the last part of a hyphenated word may.
    pub compounds: bool,
    /// Whether English words that are kept from children may.
    pub unfit_words: bool,
}

/// A word that may be a gap.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub(crate) range: Range<usize>,
    pub(crate) letters: usize,
    /// Its place in [`Document::words`].
    pub(crate) word: usize,
}

impl Slot {
    pub(crate) fn standard_hint(&self) -> usize {
        self.letters / 2
    }
}

impl Rules {
    /// The rules of Lee, Schwan and Meyer's study.
    pub const STUDY: Self = Self { names: true, compounds: false, unfit_words: true };
}

/// Applies the rules to one text.
pub(crate) struct Finder<'d> {
    passage: Passage<'d>,
    document: &'d Document<'d>,
    language: TextLanguage,
    rules: Rules,
    /// The fingerprints of words that have a capital in the middle of a sentence.
    capitalised: HashSet<u64>,
    /// The lemmas of the words that stay whole.
    spared: HashSet<String>,
}

impl<'d> Finder<'d> {
    pub(crate) fn new(
        passage: Passage<'d>,
        language: TextLanguage,
        designer: &Designer<'_>,
    ) -> Self {
        let (rules, spared) =
            (designer.rules, designer.spared.iter().map(|word| headword(word)).collect());
        let document = passage.document();
        let mut finder =
            Self { passage, document, language, rules, spared, capitalised: HashSet::new() };
        if !matches!(language, TextLanguage::English | TextLanguage::German) {
            let inner =
                passage.prose_sentences().flat_map(|at| document.sentences()[at].words().skip(1));
            let words = inner.take(NAME_REACH).map(|at| &document.words()[at]);
            let names = words.filter(|word| word.is_capitalised() && !finder.opens_speech(word));
            finder.capitalised = names.map(|word| word.entry().fingerprint()).collect();
        }
        finder
    }

    /// The slots between the first and last sentences of the prose.
    pub(crate) fn between_ends(&self) -> impl Iterator<Item = Slot> {
        let mut sentences = self.passage.prose_sentences();
        sentences.next();
        sentences.next_back();
        sentences.flat_map(|sentence| self.in_sentence(sentence))
    }

    pub(crate) fn in_sentence(&self, sentence: usize) -> impl Iterator<Item = Slot> {
        let sentence = &self.document.sentences()[sentence];
        let is_shouted = !self.document.text()[sentence.range()].contains(char::is_lowercase);
        sentence.words().filter_map(move |at| self.slot(at, sentence, is_shouted))
    }

    fn slot(&self, at: usize, sentence: &Sentence, is_shouted: bool) -> Option<Slot> {
        let word = &self.document.words()[at];
        if !matches!(word.kind(), WordKind::Letters | WordKind::OtherScript)
            || usize::from(word.characters()) > MAX_WORD_LETTERS
        {
            return None;
        }
        let range = self.part_to_hide(word)?;
        let part = &self.document.text()[range.clone()];
        let letters = count_letters(part)?;
        let is_skipped = letters < 2
            || (!self.spared.is_empty() && self.spared.contains(&headword(part)))
            || is_inside_word(self.document.text(), &range)
            || (!is_shouted && part.chars().skip(1).any(char::is_uppercase))
            || self.is_abbreviation(part, range.end, at + 1 == sentence.words().end)
            || (!self.rules.names && self.is_name(at, sentence))
            || (!self.rules.unfit_words
                && self.language == TextLanguage::English
                && !is_fit_for_children(part));
        (!is_skipped).then_some(Slot { range, letters, word: at })
    }

    fn part_to_hide(&self, word: &Word) -> Option<Range<usize>> {
        let whole = &self.document.text()[word.range()];
        let mut from_part = match whole.rsplit_once(HYPHENS) {
            None => whole,
            Some((_, last)) if self.rules.compounds => last,
            Some(_) => return None,
        };
        let mut part = from_part;
        if let Some((before, after)) = part.split_once(APOSTROPHES) {
            let key = lookup_key(before);
            if self.language.lists().is_some_and(|lists| lists.is_elision(&key)) {
                (from_part, part) = (after, after);
            } else if self.language == TextLanguage::English && after.eq_ignore_ascii_case("s") {
                let is_function = |entry: edu_text_core::Entry| entry.is(WordFlags::FUNCTION);
                let is_contraction = is_one_of(&key, "let here there how")
                    || Vocabulary::english().get(&key).is_some_and(is_function);
                part = Some(before).filter(|_| !is_contraction)?;
            }
        }
        let start = word.range().end - from_part.len();
        Some(start..start + part.len())
    }

    fn is_abbreviation(&self, part: &str, end: usize, ends_sentence: bool) -> bool {
        let key = lookup_key(part);
        let has_stop = self.document.text()[end..].strip_prefix('.');
        let is_dotted = has_stop.is_some_and(|rest| !rest.starts_with('.'))
            && (self.document.language().abbreviation(&key))
                .is_some_and(|kind| kind != Abbreviation::BeforeNumber || !ends_sentence);
        // Units and titles are often written with no stop: "km", "Mrs".
        let lacks_vowel = key.is_ascii()
            && !key.contains(['a', 'e', 'i', 'o', 'u', 'y'])
            && self.language != TextLanguage::Other;
        is_dotted || lacks_vowel
    }

    fn is_name(&self, at: usize, sentence: &Sentence) -> bool {
        let word = &self.document.words()[at];
        let written = &self.document.text()[word.range()];
        match self.language {
            TextLanguage::English => word.is_name(),
            TextLanguage::German => {
                word.is_capitalised() && self.is_german_name(sentence.words().start..at)
            }
            // The capital of "l'Europe" is inside the word.
            _ if written.chars().skip(1).any(char::is_uppercase) => {
                written.ends_with(char::is_lowercase)
            }
            _ => {
                word.is_capitalised()
                    && ((at > sentence.words().start && !self.opens_speech(word))
                        || self.capitalised.contains(&word.entry().fingerprint())
                        || (is_known_name(written) && word.characters() > 3))
            }
        }
    }

    /// Every noun has a capital, so a name is a word after a title, or one that is known as a
    /// name and has no article or adjective before it.
    fn is_german_name(&self, before: Range<usize>) -> bool {
        let (text, words) = (self.document.text(), self.document.words());
        let word = &text[words[before.end].range()];
        let previous = before.last().map_or("", |at| &text[words[at].range()]);
        let key = lookup_key(previous);
        let is_declined = is_one_of(&key, "die das im am zum zur vom beim ins")
            || (key.ends_with("ein") && key.len() <= 4)
            || (previous == key
                && ["e", "en", "er", "es", "em"].iter().any(|end| key.ends_with(end)));
        GERMAN.is_title(&key) || (!is_declined && word.len() > 3 && is_known_name(word))
    }

    fn opens_speech(&self, word: &Word) -> bool {
        let before = self.document.text()[..word.range().start].trim_end();
        before.ends_with(['"', '“', '„', '«', '‘', ':', '—', '–', '¿', '¡'])
    }
}

/// Names travel between languages, so the English vocabulary knows the common ones.
fn is_known_name(word: &str) -> bool {
    Vocabulary::english().get(&without_accents(word)).is_some_and(|entry| {
        entry.is(WordFlags::NAME) && !entry.is(WordFlags::FOREIGN) && entry.zipf() >= 3.5
    })
}

/// Whether a letter touches these bytes, as one of another script may.
pub(crate) fn is_inside_word(text: &str, bytes: &Range<usize>) -> bool {
    text[..bytes.start].ends_with(char::is_alphabetic)
        || text[bytes.end..].starts_with(char::is_alphabetic)
}

/// How many letters a word has, if it holds nothing else. A ligature counts as its letters.
pub(crate) fn count_letters(word: &str) -> Option<usize> {
    if word.is_ascii() {
        return word.bytes().all(|byte| byte.is_ascii_alphabetic()).then_some(word.len());
    }
    let is_letter = |letter: &str| {
        letter.starts_with(|first: char| first.is_alphabetic() && !APOSTROPHES.contains(&first))
    };
    letters(&without_ligatures(word))
        .try_fold(0, |count, (_, letter)| is_letter(letter).then_some(count + 1))
}
