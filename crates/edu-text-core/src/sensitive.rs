use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use crate::model::{Card, Format, ModelFile};
use crate::{is_fit_for_children, lookup_key};

const FORMAT: Format = Format { kind: "sensitive-words", version: 1 };

/// Whether a word or phrase should not be suggested to a child, as a wrong option or a synonym:
/// it names death, violence, crime, illness, religion, politics, drink or the body, in any
/// inflection, or is not [fit for children](is_fit_for_children) at all.
///
/// Most such words, like *war*, are fine where a text uses them. The list is model-labelled.
///
/// ```
/// use edu_text_core::is_sensitive;
///
/// assert!(is_sensitive("Deaths") && is_sensitive("a fascist") && is_sensitive("moron"));
/// assert!(!is_sensitive("river bank"));
/// ```
pub fn is_sensitive(text: &str) -> bool {
    static WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let lines = ModelFile::open_embedded(edu_text_english::SENSITIVE_WORDS, FORMAT)
            .and_then(|file| file.section("words"));
        let lines = lines.expect("the embedded list is checked by a test");
        String::from_utf8_lossy(&lines).lines().map(String::from).collect()
    });
    lookup_key(text).split(|c: char| !c.is_alphabetic()).any(|word| WORDS.contains(word))
        || !is_fit_for_children(text)
}

/// The file that [`is_sensitive`] embeds, given each form of each word in lower case.
pub fn sensitive_words_file(words: BTreeSet<&str>, card: &Card) -> ModelFile {
    ModelFile::write(FORMAT, card, &[("words", Vec::from_iter(words).join("\n").as_bytes())])
}
