//! English that has learned from no share-alike data.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{English, Held, SyllableModel};
use crate::Vocabulary;
use crate::model::{Card, Format, ModelError, ModelFile};

const FORMAT: Format = Format { kind: "basic-english", version: 1 };

impl English {
    /// English for counts and classic formulas, with no share-alike data behind it. It knows
    /// fewer words than the embedded English, and none of their levels, so do not grade with it.
    ///
    /// ```
    /// use edu_text_core::{Document, English};
    ///
    /// let document = Document::with_language("Dr. Amin keeps wonderful bees.", English::basic())?;
    /// assert_eq!((document.sentences().len(), document.words()[3].syllables()), (1, 3));
    /// # Ok::<(), edu_text_core::TooLong>(())
    /// ```
    pub fn basic() -> &'static Self {
        static BASIC: LazyLock<English> =
            LazyLock::new(|| open().expect("the basic English is checked by a test"));
        &BASIC
    }
}

fn open() -> Result<English, ModelError> {
    let file = ModelFile::open_embedded(edu_text_english_basic::MODEL, FORMAT)?;
    Ok(English {
        vocabulary: Held::Own(Vocabulary::from_bytes(file.section("vocabulary")?)?),
        syllable_model: Held::Own(SyllableModel::from_bytes(file.section("syllables")?)?),
        abbreviations: BTreeMap::new(),
    })
}

/// The file that [`English::basic`] embeds.
pub fn basic_english_file(
    vocabulary: &Vocabulary,
    syllables: &SyllableModel,
    card: &Card,
) -> ModelFile {
    let parts = [("vocabulary", vocabulary.file()), ("syllables", syllables.file())];
    ModelFile::write(FORMAT, card, &parts.map(|(name, file)| (name, file.as_bytes())))
}
