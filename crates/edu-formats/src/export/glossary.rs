//! Words and their meanings as Anki notes.

use serde::{Deserialize, Serialize};

use super::anki::field;
use super::parts::one_line;

/// A word to learn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GlossaryEntry {
    /// The word or phrase.
    pub word: String,
    /// What it means.
    pub meaning: String,
    /// A sentence that uses it in that sense, or nothing.
    pub example: String,
}

/// A text file for Anki to import, with a Basic note for each entry: the word and its example on
/// the front, and its meaning on the back. An entry with no meaning is left out, and so is a repeat.
///
/// ```
/// use edu_formats::{GlossaryEntry, glossary_to_anki};
///
/// let entry = GlossaryEntry { word: "kelp".into(), meaning: "a giant seaweed".into(), ..Default::default() };
/// assert!(glossary_to_anki(&[entry]).ends_with("\"<b>kelp</b>\"\t\"a giant seaweed\"\t\"edu-text\"\n"));
/// ```
pub fn glossary_to_anki(entries: &[GlossaryEntry]) -> String {
    let mut notes = String::from("#separator:tab\n#html:true\n#notetype:Basic\n#tags column:3\n");
    let mut met = std::collections::HashSet::new();
    for entry in entries {
        let [word, meaning, example] =
            [&entry.word, &entry.meaning, &entry.example].map(|text| field(&one_line(text)));
        if !word.is_empty() && !meaning.is_empty() && met.insert((word.clone(), meaning.clone())) {
            let example =
                if example.is_empty() { example } else { format!("<p><i>{example}</i></p>") };
            notes += &format!("\"<b>{word}</b>{example}\"\t\"{meaning}\"\t\"edu-text\"\n");
        }
    }
    notes
}
