//! Keeps each model, and each English formula, to text in its own language.

use edu_text_core::Passage;
use edu_text_core::model::ModelFile;

use crate::Error;

pub(crate) const ENGLISH: &str = "en";
/// Holds a language's code. A file without it is English.
pub(crate) const SECTION: &str = "language";

/// The code of the language that a model was trained on.
#[derive(Clone, Debug)]
pub(crate) struct ModelLanguage(Box<str>);

impl ModelLanguage {
    pub fn read(file: &ModelFile) -> Self {
        Self(file.section(SECTION).map_or(ENGLISH.into(), |it| String::from_utf8_lossy(&it).into()))
    }

    pub fn code(&self) -> &str {
        &self.0
    }

    pub fn check(&self, passage: Passage<'_>) -> Result<(), Error> {
        match passage.document().language().code() {
            text if text == self.code() => Ok(()),
            text => Err(Error::WrongLanguage { model: self.code().into(), text }),
        }
    }
}

pub(crate) fn is_english(passage: Passage<'_>) -> bool {
    passage.document().language().code() == ENGLISH
}

/// [`Passage::check_language`], with an error that names the language.
pub(crate) fn check_readable(passage: Passage<'_>) -> Result<(), Error> {
    passage
        .check_language()
        .map_err(|reason| Error::unreadable_in(passage.document().language(), reason))
}
