/// Why some bytes could not be loaded as a model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The bytes do not begin as a model file does.
    #[error("this is not an edu-text model file")]
    NotAModel,
    /// The file ends early.
    #[error("the model file is cut short at {found} bytes of at least {expected}; copy it again")]
    Truncated {
        /// The length that the file needs.
        expected: u64,
        /// The length that it has.
        found: u64,
    },
    /// The file has changed since it was written.
    #[error("the model file is damaged (its checksum does not match); copy or train it again")]
    Damaged,
    /// The file holds a model for another job.
    #[error("the file holds a model of kind `{found}`, where `{expected}` is needed")]
    WrongKind {
        /// The kind that the loader reads.
        expected: &'static str,
        /// The kind in the file.
        found: String,
    },
    /// A later release wrote the file.
    #[error(
        "the model file has format version {found} and this release reads up to {supported}; \
         upgrade edu-text"
    )]
    TooNew {
        /// The newest version that this release reads.
        supported: u32,
        /// The version in the file.
        found: u32,
    },
    /// The checksum holds, but a section is missing or makes no sense.
    #[error("the model file's `{0}` section is missing or malformed; train the model again")]
    Malformed(&'static str),
}
