//! Terms that a text's readers know, however rare they are elsewhere.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::table::fingerprint;
use crate::{Document, TooLong, Word, WordFlags, lookup_key};

/// The most that a list of terms may hold: some hundred thousand of them.
const MAX_LIST_BYTES: usize = 4 << 20;
const MAX_TERM_BYTES: usize = 256;
/// Words learned before this age are easier than any name, and are left as they are.
const EASY_AGE: f32 = 7.0;
/// A familiar term counts as a name that is at least this common.
const ZIPF: f32 = 4.5;

/// Words and phrases that your readers know. See [`Document::with_familiar`].
///
/// ```
/// use edu_text_core::{Document, FamiliarTerms};
///
/// let terms = FamiliarTerms::from_list("# Our terms\nkubelet\nload balancer\n")?;
/// let document = Document::new("Two load balancers restart.")?.with_familiar(&terms);
/// assert!(document.words()[2].is_name());
/// # Ok::<(), edu_text_core::TooLong>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FamiliarTerms {
    /// For the hash of each run of words that opens a term, whether it is a whole term.
    runs: HashMap<u64, bool>,
}

impl FamiliarTerms {
    /// Reads a list of up to 4 MiB. Line breaks, commas, semicolons and tabs separate terms, and a
    /// line that opens with `#` is a comment.
    ///
    /// # Errors
    ///
    /// If the list or one of its terms is too long.
    pub fn from_list(list: &str) -> Result<Self, TooLong> {
        TooLong::check("a list of terms", list.len(), MAX_LIST_BYTES)?;
        let lines = list.trim_start_matches('\u{feff}').split(['\n', '\r']);
        let lines = lines.filter(|line| !line.trim_start().starts_with('#'));
        let mut terms = Self::default();
        lines.flat_map(|line| line.split([',', ';', '\t'])).try_for_each(|it| terms.insert(it))?;
        Ok(terms)
    }

    /// Adds a word or phrase of up to 256 bytes. It is found in any letter case, with a regular
    /// ending, and with hyphens or spaces between its words.
    ///
    /// # Errors
    ///
    /// If the term is too long.
    pub fn insert(&mut self, term: &str) -> Result<(), TooLong> {
        TooLong::check("a term", term.len(), MAX_TERM_BYTES)?;
        let document = Document::new(term)?;
        let words = Vec::from_iter(document.words().iter().map(|it| lookup_key(&term[it.range()])));
        if words.is_empty() {
            return Ok(());
        }
        for form in inflections(&words.join(" ")) {
            for spelling in [form.replace('-', " "), form.replace(' ', "-"), form] {
                let mut run = 0;
                for word in spelling.split(' ') {
                    run = extended(run, fingerprint(word));
                    self.runs.entry(run).or_default();
                }
                self.runs.insert(run, true);
            }
        }
        Ok(())
    }

    /// Marks the uses of the terms among a sentence's words.
    pub(crate) fn mark(&self, words: &mut [Word]) {
        for first in 0..words.len() {
            let mut run = 0;
            let opened = words[first..].iter().map_while(|word| {
                run = extended(run, word.entry.fingerprint());
                self.runs.get(&run)
            });
            let length = (1..).zip(opened).filter(|(_, is_whole)| **is_whole).last();
            for word in &mut words[first..first + length.map_or(0, |(length, _)| length)] {
                let is_easy = word.entry.age_of_acquisition().is_some_and(|age| age < EASY_AGE);
                if !is_easy && !word.entry.is(WordFlags::FUNCTION) {
                    (word.name, word.named_elsewhere) = (true, false);
                    word.entry = word.entry.at_least_as_common_as(ZIPF);
                }
            }
        }
    }
}

fn extended(run: u64, word: u64) -> u64 {
    run.rotate_left(23).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ word
}

/// A term with each regular ending. Forms that English lacks do no harm, as no text has them.
fn inflections(term: &str) -> Vec<String> {
    let mut forms = ["", "s", "es", "'s", "ed", "ing"].map(|end| format!("{term}{end}")).to_vec();
    for (old, new) in [("e", "ed"), ("e", "ing"), ("y", "ies"), ("y", "ied"), ("is", "es")] {
        forms.extend(term.strip_suffix(old).map(|stem| format!("{stem}{new}")));
    }
    // A list may give a term in the plural.
    for (plural, singular) in [("ies", "y"), ("s", "")] {
        forms.extend(term.strip_suffix(plural).map(|stem| format!("{stem}{singular}")));
    }
    forms
}
