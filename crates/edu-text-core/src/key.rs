use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The form in which a word is looked up: lower case, Unicode NFKC, with plain apostrophes and
/// hyphens, and without soft hyphens or other invisible characters.
///
/// ```
/// assert_eq!(edu_text_core::lookup_key("Wasn’t"), "wasn't");
/// assert_eq!(edu_text_core::lookup_key("ﬁre\u{ad}ﬂy"), "firefly");
/// ```
pub fn lookup_key(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase() && byte != b'`') {
        return Cow::Borrowed(word);
    }
    let mut key = String::with_capacity(word.len());
    write_key(word, &mut key);
    Cow::Owned(key)
}

/// [`lookup_key`], into a buffer that is reused.
pub(crate) fn write_key(word: &str, key: &mut String) {
    key.clear();
    if word.is_ascii() && !word.contains('`') {
        key.push_str(word);
        return key.make_ascii_lowercase();
    }
    if write_latin_key(word, key).is_some() {
        return;
    }
    key.clear();
    let plain = word.chars().filter(|&c| !is_invisible(c)).map(|c| match c {
        '’' | '‘' | 'ʼ' | '´' | '`' | '′' => '\'',
        '\u{2010}' | '\u{2011}' => '-',
        _ => c,
    });
    key.extend(plain.clone());
    if key.is_ascii() {
        key.make_ascii_lowercase();
    } else {
        key.clear();
        key.extend(plain.nfkc().flat_map(char::to_lowercase));
    }
}

/// The key of a word in Latin-1 letters, which are normalised already. `None` for any other.
#[inline]
fn write_latin_key(word: &str, key: &mut String) -> Option<()> {
    for c in word.chars() {
        key.push(match c {
            '’' | '`' => '\'',
            _ => latin_letter(c).or(c.is_ascii().then_some(c))?,
        });
    }
    Some(())
}

/// The lower case of a letter of Latin-1, or of *œ*.
#[inline]
pub(crate) fn latin_letter(c: char) -> Option<char> {
    match c {
        'a'..='z' | 'ß'..='ö' | 'ø'..='ÿ' | 'œ' => Some(c),
        'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ' => Some(char::from(c as u8 + 0x20)),
        _ => None,
    }
}

/// A word without its accents and other combining marks.
///
/// ```
/// assert_eq!(edu_text_core::support::without_accents("señora"), "senora");
/// ```
pub fn without_accents(key: &str) -> String {
    key.nfd().filter(|&c| !is_combining_mark(c)).collect()
}

/// Text with each ligature as its letters.
///
/// ```
/// assert_eq!(edu_text_core::support::without_ligatures("Oﬃce ﬂoor"), "Office floor");
/// ```
pub fn without_ligatures(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains(is_ligature) {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        if is_ligature(c) { plain.extend(c.nfkc()) } else { plain.push(c) }
    }
    Cow::Owned(plain)
}

#[inline]
pub(crate) fn is_ligature(c: char) -> bool {
    matches!(c, 'ﬀ'..='ﬆ')
}

/// Soft hyphens, byte-order marks, zero-width spaces and joiners, and direction marks.
#[inline]
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latin_shortcut_agrees_with_full_normalisation() {
        for c in ('\0'..'\u{180}').chain(['’']) {
            // An invisible character rules the shortcut out.
            assert_eq!(lookup_key(&format!("é{c}")), lookup_key(&format!("é{c}\u{ad}")), "{c:?}");
        }
    }
}
