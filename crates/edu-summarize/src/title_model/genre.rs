//! The kinds of text that the adapter learns to tell apart.

/// What a training title is a title of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TitleGenre {
    /// A section of any other text.
    #[default]
    General,
    /// Part of a story.
    Story,
    /// A news report, from its first sentence on.
    News,
    /// A section whose title only names its topic, as a textbook's often does.
    Topic,
}
