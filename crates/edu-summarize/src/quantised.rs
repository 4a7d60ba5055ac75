//! Weights in a model file: blocks of signed bytes, each after the scale that they share.

use edu_text_core::model::{Bytes, ModelError, ModelFile};

pub(crate) const BLOCK: usize = 64;
const STORED: usize = size_of::<f32>() + BLOCK;

#[derive(Clone)]
pub(crate) struct Quantised(Bytes);

impl Quantised {
    /// The section `name`, which must hold at least `least` weights.
    pub fn read(file: &ModelFile, name: &'static str, least: usize) -> Result<Self, ModelError> {
        let bytes = file.section(name)?;
        let fits = bytes.len() % STORED == 0 && bytes.len() / STORED * BLOCK >= least;
        if fits { Ok(Self(bytes)) } else { Err(ModelError::Malformed(name)) }
    }

    /// One block of weights; zeros past the last, and for a scale that no training gives.
    #[inline]
    pub fn block(&self, index: usize) -> [f32; BLOCK] {
        let Some(stored) = self.0.as_chunks::<STORED>().0.get(index) else { return [0.0; BLOCK] };
        let scale = f32::from_le_bytes([stored[0], stored[1], stored[2], stored[3]]);
        let scale = if scale.abs() < 100.0 { scale } else { 0.0 };
        std::array::from_fn(|at| scale * f32::from(stored[4 + at].cast_signed()))
    }

    pub fn to_vec(&self) -> Vec<f32> {
        let blocks: Vec<_> = (0..self.0.len() / STORED).map(|index| self.block(index)).collect();
        blocks.into_flattened()
    }
}

/// The section that holds `weights`, which come in whole blocks.
#[cfg(feature = "train")]
pub(crate) fn quantise(weights: &[f32]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for block in weights.chunks(BLOCK) {
        let scale = block.iter().fold(0.0, |most: f32, weight| most.max(weight.abs())) / 127.0;
        bytes.extend(scale.to_le_bytes());
        bytes.extend(block.iter().map(|weight| ((weight / scale).round() as i8).cast_unsigned()));
    }
    bytes
}
