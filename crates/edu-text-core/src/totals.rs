use serde::{Deserialize, Serialize};

use crate::document::Standing;
use crate::language_check::{NAME_DISCOUNT, evidence};
use crate::segment::{self, WordScanner};
use crate::{Document, Language, Layout, LayoutError, Passage, TooLong, Unreadable, Word};

/// How many sentences, words and syllables a text's [prose](Passage) has.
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
    /// Sentences.
    pub sentences: usize,
    /// Words, numbers included.
    pub words: usize,
    /// Syllables, with numbers as they are read aloud.
    pub syllables: usize,
}

impl Totals {
    /// Counts a text that is analysed already.
    pub fn of<'d>(passage: impl Into<Passage<'d>>) -> Self {
        let passage = passage.into();
        Self {
            sentences: passage.prose_sentences().count(),
            words: passage.prose_word_count(),
            syllables: passage.prose_words().map(|word| usize::from(word.syllables())).sum(),
        }
    }

    /// Counts a text without keeping its words, and gives [`Document::check_language`]'s objection
    /// to it, if there is one.
    ///
    /// # Errors
    ///
    /// If the text is over [`MAX_TEXT_BYTES`](crate::MAX_TEXT_BYTES).
    pub fn count(
        text: &str,
        language: &dyn Language,
    ) -> Result<(Self, Option<Unreadable>), TooLong> {
        Ok(Self::count_blocks(text, &Layout::of(text, language)?, language))
    }

    /// [`Self::count`], for text whose blocks are known.
    ///
    /// # Errors
    ///
    /// If the text is too long, or the blocks overlap, are out of order or do not fit the text.
    pub fn count_with_layout(
        text: &str,
        layout: &Layout,
        language: &dyn Language,
    ) -> Result<(Self, Option<Unreadable>), LayoutError> {
        layout.check(text)?;
        Ok(Self::count_blocks(text, layout, language))
    }

    fn count_blocks(
        text: &str,
        layout: &Layout,
        language: &dyn Language,
    ) -> (Self, Option<Unreadable>) {
        let (mut totals, mut least_evidence, mut best) = (Self::default(), 0, Standing::Heading);
        let mut scanner = WordScanner::new(text, &layout.literals, language);
        let mut words = Vec::<Word>::with_capacity(32);
        for block in layout.blocks.iter().filter(|block| block.kind().is_body()) {
            let (mut own, mut own_evidence) = (Self::default(), 0);
            segment::sentences(text, block, &layout.literals, language, |range| {
                words.clear();
                scanner.scan_sentence(range, &mut words);
                own.sentences += usize::from(!words.is_empty());
                own.words += words.len();
                for word in &words {
                    own.syllables += usize::from(word.syllables());
                    own_evidence += evidence(word) - NAME_DISCOUNT * i64::from(word.capitalised);
                }
            });
            let standing = segment::standing(text, block, own.words);
            if standing < best && own.words > 0 {
                (totals, least_evidence, best) = (own, own_evidence, standing);
            } else if standing == best {
                totals.sentences += own.sentences;
                totals.words += own.words;
                totals.syllables += own.syllables;
                least_evidence += own_evidence;
            }
        }
        // Names are not marked here, so only a text that passes whichever words are names is spared
        // the full check.
        let full_check = || Document::analyse(text, layout, language).check_language().err();
        (totals, if least_evidence > 0 { None } else { full_check() })
    }
}
