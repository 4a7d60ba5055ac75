//! Trains and scores the languages other than English.

mod evaluation;
mod grades;
mod levels;
mod lists;
mod sets;
mod syllables;
mod words;

use anyhow::Result;
use edu_text_core::Language;
use edu_text_core::model::ModelFile;
pub use evaluation::evaluate;
pub use grades::train as train_grades;
pub use words::train as train_words;

/// Hands in a language's model of `words` or of the `grade`.
fn write_model(language: &dyn Language, name: &str, file: &ModelFile) -> Result<()> {
    let package = format!("edu-text-{}", language.name().to_lowercase());
    crate::data::write_model(&package, &format!("{name}-{}", language.code()), file)
}
