//! Lists of numbers as sections of a model file.

use edu_text_core::model::{ModelError, ModelFile};

use crate::Scale;

/// Reads a section of finite little-endian `f64`s.
pub(crate) fn read_numbers(file: &ModelFile, name: &'static str) -> Result<Vec<f64>, ModelError> {
    let section = file.section(name)?;
    let (chunks, rest) = section.as_chunks();
    let numbers: Vec<f64> = chunks.iter().copied().map(f64::from_le_bytes).collect();
    let is_sound = rest.is_empty() && numbers.iter().all(|number| number.is_finite());
    is_sound.then_some(numbers).ok_or(ModelError::Malformed(name))
}

pub(crate) fn read_scale(file: &ModelFile) -> Result<Scale, ModelError> {
    let scale = match read_numbers(file, "scale")?[..] {
        [lowest, highest, count] => Scale::new(lowest, highest, count as usize),
        _ => None,
    };
    scale.ok_or(ModelError::Malformed("scale"))
}

#[cfg(feature = "train")]
pub(crate) fn number_bytes(numbers: impl IntoIterator<Item = f64>) -> Vec<u8> {
    numbers.into_iter().flat_map(f64::to_le_bytes).collect()
}

#[cfg(feature = "train")]
pub(crate) fn scale_bytes(scale: Scale) -> Vec<u8> {
    number_bytes([scale.lowest(), scale.highest(), scale.levels().len() as f64])
}
