//! The loaders that every model type shares.

use crate::model::{ModelError, ModelFile};
use crate::support::as_chunks;

/// The body of `english()`: opens compiled-in bytes once, with the type's `FORMAT` and `from_file`.
#[doc(hidden)]
#[macro_export]
macro_rules! embedded {
    ($model:ty, $bytes:expr) => {{
        static MODEL: ::std::sync::LazyLock<$model> = ::std::sync::LazyLock::new(|| {
            let file = $crate::model::ModelFile::open_embedded($bytes, <$model>::FORMAT);
            let model = file.ok().and_then(|file| <$model>::from_file(file).ok());
            model.expect(concat!("a test opens the embedded ", stringify!($model)))
        });
        &*MODEL
    }};
}

/// Writes `from_bytes` and `file` for a type with `FORMAT`, `from_file` and a `file` field. The
/// argument, if any, takes the place of `from_file`, to check or migrate what is not embedded.
#[doc(hidden)]
#[macro_export]
macro_rules! file_methods {
    () => {
        $crate::file_methods!(Self::from_file);
    };
    ($load:expr) => {
        /// Loads what [`Self::file`] saved, from a `Vec<u8>` or a static slice. The checksum finds
        /// accidents, not forgery, so load only files that you trust.
        ///
        /// # Errors
        ///
        /// If the file is damaged, holds another kind of model or comes from a later release.
        pub fn from_bytes(
            bytes: impl Into<$crate::model::Bytes>,
        ) -> Result<Self, $crate::model::ModelError> {
            $crate::model::ModelFile::open(bytes, Self::FORMAT).and_then($load)
        }

        /// The model file, for saving or for its card.
        pub fn file(&self) -> &$crate::model::ModelFile {
            &self.file
        }
    };
}

/// A section of little-endian `f32`s.
///
/// # Errors
///
/// If the section is missing or cut short, or a number is not finite.
pub fn read_f32s(file: &ModelFile, name: &'static str) -> Result<Vec<f32>, ModelError> {
    let section = file.section(name)?;
    let (numbers, rest) = as_chunks(&section);
    let numbers = Vec::from_iter(numbers.iter().map(|&it| f32::from_le_bytes(it)));
    let is_sound = rest.is_empty() && numbers.iter().all(|it| it.is_finite());
    is_sound.then_some(numbers).ok_or(ModelError::Malformed(name))
}

/// The section that [`read_f32s`] reads.
pub fn f32_bytes(numbers: impl IntoIterator<Item = f32>) -> Vec<u8> {
    numbers.into_iter().flat_map(f32::to_le_bytes).collect()
}
