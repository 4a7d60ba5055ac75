use serde::{Deserialize, Serialize};

use crate::document::check_length;
use crate::language_check::{NAME_DISCOUNT, evidence};
use crate::segment::{self, WordScanner};
use crate::{Document, Language, TooLong, Unreadable, Word};

/// How many sentences, words and syllables a text has.
///
/// ```
/// use edu_text_core::{English, Totals};
///
/// let (totals, unreadable) = Totals::count("Otters swim. They eat fish.", English::embedded())?;
/// assert_eq!((totals.sentences, totals.words, totals.syllables, unreadable), (2, 5, 6, None));
/// # Ok::<(), edu_text_core::TooLong>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// Sentences, headings and list items.
    pub sentences: usize,
    /// Words, numbers included.
    pub words: usize,
    /// Syllables, with numbers as they are read aloud.
    pub syllables: usize,
}

impl Totals {
    /// Counts a text that is analysed already.
    pub fn of(document: &Document<'_>) -> Self {
        let syllables = document.words().iter().map(|word| usize::from(word.syllables())).sum();
        Self { sentences: document.sentences().len(), words: document.words().len(), syllables }
    }

    /// Counts a text without keeping its words, and gives [`Document::check_language`]'s objection
    /// to it, if there is one.
    pub fn count(
        text: &str,
        language: &dyn Language,
    ) -> Result<(Self, Option<Unreadable>), TooLong> {
        check_length(text)?;
        let (mut totals, mut least_evidence) = (Self::default(), 0);
        let (mut scanner, mut words) =
            (WordScanner::new(text, language), Vec::<Word>::with_capacity(32));
        segment::paragraphs(text, language, |block| {
            segment::sentences(text, block.body..block.range.end, language, |range| {
                words.clear();
                scanner.scan_sentence(range, &mut words);
                totals.sentences += usize::from(!words.is_empty());
                totals.words += words.len();
                for word in &words {
                    totals.syllables += usize::from(word.syllables());
                    least_evidence += evidence(word) - NAME_DISCOUNT * i64::from(word.capitalised);
                }
            });
        });
        // Names are not marked here, so only a text that passes whichever words are names is spared
        // the full check.
        let is_certain = least_evidence > 0;
        Ok((
            totals,
            if is_certain {
                None
            } else {
                Document::with_language(text, language)?.check_language().err()
            },
        ))
    }
}
