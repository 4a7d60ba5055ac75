//! Lists of numbers as sections of a model file.

use edu_text_core::model::{ModelError, ModelFile};
use edu_text_core::support::as_chunks;

use crate::Scale;

/// Reads a section of little-endian `f64`s, none infinite or so large that sums of them could be.
pub(crate) fn read_numbers(file: &ModelFile, name: &'static str) -> Result<Vec<f64>, ModelError> {
    let section = file.section(name)?;
    let (chunks, rest) = as_chunks(&section);
    let numbers: Vec<f64> = chunks.iter().copied().map(f64::from_le_bytes).collect();
    let is_sound = rest.is_empty() && numbers.iter().all(|number| number.abs() < 1e30);
    is_sound.then_some(numbers).ok_or(ModelError::Malformed(name))
}

/// Reads a section of exactly `N` numbers.
pub(crate) fn read_array<const N: usize>(
    file: &ModelFile,
    name: &'static str,
) -> Result<[f64; N], ModelError> {
    read_numbers(file, name)?.try_into().or(Err(ModelError::Malformed(name)))
}

pub(crate) fn read_scale(file: &ModelFile) -> Result<Scale, ModelError> {
    let [lowest, highest, count] = read_array(file, "scale")?;
    Scale::new(lowest, highest, count as usize).ok_or(ModelError::Malformed("scale"))
}

#[cfg(feature = "train")]
pub(crate) fn number_bytes(numbers: impl IntoIterator<Item = f64>) -> Vec<u8> {
    numbers.into_iter().flat_map(f64::to_le_bytes).collect()
}

/// Writes a model's scale, its word table and its other sections.
#[cfg(feature = "train")]
pub(crate) fn write_model<const N: usize>(
    format: edu_text_core::model::Format,
    card: &edu_text_core::model::Card,
    language: &dyn edu_text_core::Language,
    scale: Scale,
    words: &edu_text_core::model::WordTable<N>,
    sections: impl IntoIterator<Item = (&'static str, Vec<u8>)>,
) -> ModelFile {
    let scale = number_bytes([scale.lowest(), scale.highest(), scale.levels().len() as f64]);
    let mut owned: Vec<_> = sections.into_iter().chain([("scale", scale)]).collect();
    if language.code() != crate::model_language::ENGLISH {
        owned.push((crate::model_language::SECTION, language.code().into()));
    }
    let sections = owned.iter().map(|(name, bytes)| (*name, &bytes[..])).chain(words.sections());
    ModelFile::write(format, card, &sections.collect::<Vec<_>>())
}
