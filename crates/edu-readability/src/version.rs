use serde::{Deserialize, Serialize};

/// The `version` field of a type that is stored through serde. It reads no number but `N`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version<const N: u32>;

impl<const N: u32> From<Version<N>> for u32 {
    fn from(_: Version<N>) -> Self {
        N
    }
}

impl<const N: u32> TryFrom<u32> for Version<N> {
    type Error = String;

    fn try_from(found: u32) -> Result<Self, String> {
        (found == N).then_some(Self).ok_or_else(|| {
            format!("this was saved in version {found} of its format, and this release reads {N}")
        })
    }
}
