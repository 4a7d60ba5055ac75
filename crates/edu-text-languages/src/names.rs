//! Tells names from other words where capitals are not used as in English.

use edu_text_core::{Entry, Vocabulary, Word, WordFlags, WordKind, lookup_key};

use crate::LanguagePack;

/// What opens speech, a question or an exclamation, whose first word has a capital.
const OPENERS: [char; 9] = ['¿', '¡', '«', '»', '‹', '„', '‚', '—', '–'];
/// The endings of an article or adjective before a noun, where nouns have capitals.
const DECLINED: [&str; 5] = ["e", "en", "er", "es", "em"];
const NOUN_ENDINGS: [&str; 14] = [
    "ung", "ungen", "heit", "keit", "schaft", "tion", "tionen", "ität", "ismus", "logie", "ose",
    "yse", "tum", "oxid",
];
/// No title is longer, nor any elision with its apostrophe.
const SHORT: usize = 12;

impl LanguagePack {
    pub(crate) fn mark_names(&self, text: &str, words: &mut [Word]) {
        let has_elisions = !self.rules.elisions.is_empty();
        for at in 0..words.len() {
            let word = &words[at];
            let is_elided = has_elisions && !word.entry().is_listed();
            if !(word.is_name() || is_elided) || word.kind() != WordKind::Letters {
                continue;
            }
            let is_name = if self.rules.titles.is_some() {
                self.is_name_among_nouns(text, word, words[..at].last())
            } else if let Some(main) =
                is_elided.then(|| after_elision(&text[word.range()])).flatten()
            {
                // The capital of "l'Europe" is inside the word.
                main.starts_with(char::is_uppercase)
                    && (main.contains(char::is_lowercase) || !is_ordinary(word))
            } else if is_shouted_noun(text, word, words[..at].last())
                || is_ordinary(word) && text[..word.range().start].trim_end().ends_with(OPENERS)
            {
                false
            } else {
                continue;
            };
            words[at].set_name(is_name);
        }
    }

    /// Where every noun has a capital, a name is a word that is known as one or follows a title,
    /// or an unknown word with no article or adjective before it.
    fn is_name_among_nouns(&self, text: &str, word: &Word, before: Option<&Word>) -> bool {
        if word.entry().is(WordFlags::NAME) {
            return true;
        }
        let Some(before) = before else { return !is_noun(text, word) };
        let (written, gap) = (&text[before.range()], &text[before.range().end..word.range().start]);
        let is_next = || gap.trim_start().is_empty();
        if before.is_capitalised()
            && written.len() <= SHORT
            && !before.entry().is(WordFlags::FUNCTION)
        {
            let is_titled = is_next() || (written.len() <= 4 && before.entry().zipf() < 5.5);
            if is_titled && self.rules.is_title(&lookup_key(written)) {
                return true;
            }
        }
        let is_declined = || {
            let is_adjective = !before.is_capitalised()
                && !before.entry().is(WordFlags::FUNCTION)
                && DECLINED.iter().any(|ending| written.ends_with(ending))
                && !written.ends_with("te");
            is_next() && (is_adjective || is_article(before))
        };
        !is_ordinary(word) && !is_declined() && !is_noun(text, word)
    }
}

fn is_ordinary(word: &Word) -> bool {
    word.entry().flags() & (WordFlags::DICTIONARY | WordFlags::NAME) == WordFlags::DICTIONARY
}

/// Whether a word is ordinary, ends as nouns do, or is a term that English shares.
fn is_noun(text: &str, word: &Word) -> bool {
    let key = lookup_key(&text[word.range()]);
    let is_term = |it: Entry| it.is(WordFlags::DICTIONARY) && !it.is(WordFlags::NAME);
    is_ordinary(word)
        || NOUN_ENDINGS.iter().any(|ending| key.ends_with(ending))
        || Vocabulary::english().get_key(&key).is_some_and(is_term)
}

/// A long word after an article, in text that is all capitals.
fn is_shouted_noun(text: &str, word: &Word, before: Option<&Word>) -> bool {
    let is_shouted = |word: &Word| !text[word.range()].contains(char::is_lowercase);
    word.characters() > 6
        && before.is_some_and(|it| is_article(it) && is_shouted(it))
        && is_shouted(word)
}

/// Articles lead into a noun, as prepositions do, and the vocabulary has both as linking words.
fn is_article(word: &Word) -> bool {
    word.entry().is(WordFlags::LINKING)
}

fn after_elision(written: &str) -> Option<&str> {
    let mut start = written.char_indices().take_while(|&(at, _)| at < SHORT);
    let (at, mark) = start.find(|(_, c)| matches!(c, '\'' | '’' | '‘' | 'ʼ' | '´' | '`'))?;
    Some(&written[at + mark.len_utf8()..])
}
