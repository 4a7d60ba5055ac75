use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The `version` field of stored JSON. It is written as `NEWEST`, and refuses a higher number.
///
/// ```
/// use edu_text_core::support::Version;
///
/// assert!(serde_json::from_str::<Version<2>>("1").is_ok());
/// assert!(serde_json::from_str::<Version<2>>("3").unwrap_err().to_string().contains("upgrade"));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Version<const NEWEST: u32>;

impl<const NEWEST: u32> Serialize for Version<NEWEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(NEWEST)
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            found if found > NEWEST => Err(de::Error::custom(format!(
                "this has format version {found} and this release reads up to {NEWEST}; upgrade edu-text"
            ))),
            _ => Ok(Self),
        }
    }
}
