//! Cuts analysed text into the tokens that the models count.

use std::borrow::Cow;
use std::ops::Range;

use edu_text_core::{Document, Language, WordFlags, WordKind, lookup_key};

/// What a [`Token`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Letters.
    Word,
    /// A number, or letters mixed with digits.
    Number,
    /// Punctuation, or a possessive ending.
    Mark,
    /// A web address, or a blank of three or more underscores.
    Opaque,
}

/// A piece of text as the models see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// Its [`lookup_key`], with one spelling for each kind of quote and dash.
    pub key: &'a str,
    /// What it is made of.
    pub kind: TokenKind,
}

/// Calls `each` with the tokens in `bytes` of a document. A range that is not in it has none.
///
/// ```
/// use edu_text_core::Document;
///
/// let document = Document::new("“Mia’s well-fed cat can’t!”")?;
/// let mut keys = Vec::new();
/// edu_lm::for_each_token(&document, 0..document.text().len(), |t| keys.push(t.key.to_owned()));
/// assert_eq!(keys.join(" "), r#"" mia 's well - fed cat can't ! ""#);
/// # Ok::<(), edu_lm::Error>(())
/// ```
pub fn for_each_token(
    document: &Document<'_>,
    bytes: Range<usize>,
    mut each: impl FnMut(Token<'_>),
) {
    for_each_span(document, bytes, |text, kind| match kind {
        None => marks(text, &mut each),
        Some(WordKind::Address) => each(Token { key: text, kind: TokenKind::Opaque }),
        Some(_) if text.bytes().all(|byte| byte.is_ascii_lowercase()) => {
            each(Token { key: text, kind: TokenKind::Word });
        }
        Some(_) => {
            let word = unwrapped(text, document.language());
            parts(&lookup_key(&word), document.language(), &mut each);
        }
    });
}

/// Calls `each` with the words in `bytes`, and with what lies between them, which has no kind.
pub(crate) fn for_each_span<'t>(
    document: &Document<'t>,
    bytes: Range<usize>,
    mut each: impl FnMut(&'t str, Option<WordKind>),
) {
    let (text, words) = (document.text(), document.words());
    if text.get(bytes.clone()).is_none_or(str::is_empty) {
        return;
    }
    let first = words.partition_point(|word| word.range().end <= bytes.start);
    let mut at = bytes.start;
    for word in words[first..].iter().take_while(|word| word.range().start < bytes.end) {
        let (start, end) = (word.range().start.max(at), word.range().end.min(bytes.end));
        each(&text[at..start], None);
        each(&text[start..end], Some(word.kind()));
        at = end;
    }
    each(&text[at..bytes.end], None);
}

/// Rejoins a word that is broken across lines: "gar-den" loses its hyphen and "well-fed" keeps it.
pub(crate) fn unwrapped<'w>(word: &'w str, language: &dyn Language) -> Cow<'w, str> {
    if !word.contains(['\n', '\r']) {
        return word.into();
    }
    let joined: String = word.split_whitespace().collect();
    let closed = joined.replace(['-', '\u{2010}'], "");
    if language.vocabulary().get(&closed).is_some() { closed.into() } else { joined.into() }
}

/// The one spelling of a typographic quote or dash.
pub(crate) fn plain_mark(mark: char) -> char {
    match mark {
        '“' | '”' | '„' | '«' | '»' => '"',
        '‘' | '’' | 'ʼ' | '´' | '`' => '\'',
        '–' | '―' => '—',
        '\u{2010}' | '\u{2011}' => '-',
        _ => mark,
    }
}

/// Cuts a key at hyphens and other inner marks.
fn parts(key: &str, language: &dyn Language, each: &mut impl FnMut(Token<'_>)) {
    let mut rest = key;
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let (before, from_part) = rest.split_at(start);
        if before == "'" && matches!(from_part, "s") {
            // The gap before it holds the owner.
            return each(POSSESSIVE);
        }
        marks(before, each);
        let (part, after) = from_part.split_at(part_length(from_part));
        rest = after;
        let is_owner = |base: &&str| {
            language.split_clitic(part).is_some()
                && !language.vocabulary().get(base).is_some_and(|e| e.is(WordFlags::FUNCTION))
        };
        let owner = part.strip_suffix("'s").filter(is_owner);
        let kind =
            if part.contains(char::is_numeric) { TokenKind::Number } else { TokenKind::Word };
        each(Token { key: owner.unwrap_or(part), kind });
        if owner.is_some() {
            each(POSSESSIVE);
        }
    }
    marks(rest, each);
}

const POSSESSIVE: Token<'static> = Token { key: "'s", kind: TokenKind::Mark };

/// The length of the letters or the number that `key` begins with.
fn part_length(key: &str) -> usize {
    let ends_part = |&(at, c): &(usize, char)| {
        let (before, after) = (&key[..at], &key[at + c.len_utf8()..]);
        match c {
            '\'' => !after.starts_with(char::is_alphabetic),
            '.' | ',' | ':' => {
                !(before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric))
            }
            _ if c.is_ascii() => !c.is_ascii_alphanumeric(),
            _ => mark_key(c).is_some(),
        }
    };
    // The first may be both a letter and a mark, as the apostrophe of "ŉ" is.
    key.char_indices().skip(1).find(ends_part).map_or(key.len(), |(at, _)| at)
}

/// Finds the punctuation in text that holds no word.
fn marks(text: &str, each: &mut impl FnMut(Token<'_>)) {
    let mut rest = text.trim_ascii_start();
    while let Some(first) = rest.chars().next() {
        let run = rest.len() - rest.trim_start_matches(first).len();
        let key = match (first, run) {
            ('.', 3..) => Some("..."),
            ('-', 2..) => Some("—"),
            ('_', 3..) => Some("___"),
            _ => mark_key(first),
        };
        if let Some(key) = key {
            each(Token {
                key,
                kind: if first == '_' { TokenKind::Opaque } else { TokenKind::Mark },
            });
        }
        rest = &rest[run..];
    }
}

fn mark_key(mark: char) -> Option<&'static str> {
    const KEYS: [&str; 17] =
        [",", ".", "\"", "'", "-", "(", ")", "?", "!", ";", ":", "—", "/", "&", "¿", "¡", "।"];
    let mark = plain_mark(mark);
    if mark == '…' { Some("...") } else { KEYS.into_iter().find(|key| key.starts_with(mark)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str, from: usize) -> String {
        let mut keys = Vec::new();
        let document = Document::new(text).unwrap();
        for_each_token(&document, from..text.len(), |token| keys.push(token.key.to_owned()));
        keys.join(" ")
    }

    #[test]
    fn typography_does_not_change_the_tokens() {
        let clean = keys("\"It's the garden--well-fed...\" she said.", 0);
        assert_eq!(clean, "\" it's the garden — well - fed ... \" she said .");
        assert_eq!(keys("\u{feff}“IT’S the gar-\r\nden—well-\nfed…” *she*\r\nsaid.", 0), clean);
    }

    #[test]
    fn numbers_stay_whole_and_run_on_sentences_part() {
        assert_eq!(
            keys("It cost 1,200.50 there.Then ____ left", 0),
            "it cost 1,200.50 there . then ___ left"
        );
    }

    #[test]
    fn a_range_may_begin_at_a_possessive_ending() {
        assert_eq!(keys("The dog’s bowl", 7), "'s bowl");
    }
}
